//! Playing, stopping and awaiting tweens.

use super::{
    place::Objects,
    run::{Run, Step},
    Progress, Repeat, Tween, Tweens,
};
use crate::{
    clock::Routine,
    context::{plugin, required, Caller, Context},
    owner::Owner,
};
use fyrox::{
    core::{pool::Handle, ImmutableString},
    graph::SceneGraph,
    gui::{UiContainer, UiNode, UserInterface},
    scene::node::Node,
};

/// Names one playing of a tween or a list of them. The default one names none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TweenHandle(pub(super) u64);

/// What a tween is played on. A node's handle converts to one.
#[derive(Debug, Clone, PartialEq)]
pub struct TweenTarget(Aim);

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Aim {
    Node(Handle<Node>),
    Widget(Handle<UserInterface>, Handle<UiNode>),
    WidgetNamed(ImmutableString),
}

impl From<Handle<Node>> for TweenTarget {
    fn from(node: Handle<Node>) -> Self {
        Self(Aim::Node(node))
    }
}

impl TweenTarget {
    /// A widget of a user interface.
    pub fn widget(ui: Handle<UserInterface>, widget: Handle<UiNode>) -> Self {
        Self(Aim::Widget(ui, widget))
    }

    /// The widget of this name in any user interface. Of several, a visible one is chosen.
    pub fn widget_named(name: &str) -> Self {
        Self(Aim::WidgetNamed(name.trim().into()))
    }
}

impl Aim {
    pub fn find_widget(&mut self, uis: &UiContainer) {
        let Self::WidgetNamed(name) = self else { return };
        let widgets = uis
            .pair_iter()
            .flat_map(|(handle, ui)| ui.nodes().iter().map(move |widget| (handle, widget)));
        let named = widgets.filter(|(_, widget)| widget.name() == name.as_str());
        if let Some((ui, widget)) = named.max_by_key(|(_, widget)| widget.is_globally_visible()) {
            *self = Self::Widget(ui, widget.handle());
        }
    }

    /// A node is watched through its lease.
    pub fn is_there(&self, objects: &Objects) -> bool {
        let Self::Widget(ui, widget) = *self else { return true };
        objects.uis.try_get(ui).is_ok_and(|ui| ui.is_valid_handle(widget))
    }
}

/// The tweens of the calling script. Get it from [`Services::tweens`](crate::Services::tweens).
///
/// A tween ends early with its target, and with the calling script's node, lease or status.
///
/// ```
/// use fyrox_stagehand::{prelude::*, tween::{Ease, Tween}};
///
/// fn open(door: Handle<Node>, ctx: &mut ScriptContext) {
///     ctx.tweens().play(door, Tween::by("position.y", 3.0).seconds(0.8).ease(Ease::BounceOut));
/// }
/// ```
pub struct TweenControl<'a>(Caller<'a>);

pub(crate) trait TweenAccess: Context {
    fn tweens(&mut self) -> TweenControl<'_> {
        TweenControl(self.caller())
    }
}

impl<T: Context + ?Sized> TweenAccess for T {}

impl TweenControl<'_> {
    /// Plays one tween, from the next frame. A mistake in it is logged once.
    pub fn play(&mut self, target: impl Into<TweenTarget>, tween: Tween) -> TweenHandle {
        self.play_all(target, &[tween], Repeat::ONCE)
    }

    /// Plays tweens one after another. For several at once, play each by itself.
    pub fn play_all(
        &mut self,
        target: impl Into<TweenTarget>,
        tweens: &[Tween],
        repeat: Repeat,
    ) -> TweenHandle {
        let owner = Owner::of(&mut self.0);
        self.start(target.into(), tweens, Some(owner), |progress| progress.repeat = repeat)
    }

    /// Plays a tween that outlasts the calling script, and should have begun `late` seconds ago.
    pub(crate) fn play_detached(
        &mut self,
        target: TweenTarget,
        tween: Tween,
        strength: f32,
        late: f64,
    ) -> TweenHandle {
        self.start(target, &[tween], None, |progress| {
            progress.strength = strength;
            progress.age = late;
        })
    }

    fn start(
        &mut self,
        TweenTarget(aim): TweenTarget,
        tweens: &[Tween],
        owner: Option<Owner>,
        adjust: impl FnOnce(&mut Progress),
    ) -> TweenHandle {
        let Some(plugin) = required::<Tweens>(self.0.plugins) else {
            return TweenHandle::default();
        };
        let lease = match aim {
            Aim::Node(node) => Some(Owner::of_node(node, &mut self.0)),
            _ => None,
        };
        let state = &mut *plugin.state();
        let mut steps = state.spare_steps.pop().unwrap_or_default();
        steps.extend(tweens.iter().map(|tween| Step { tween: tween.clone(), from: None }));
        let mut progress = Progress { steps, strength: 1.0, ..Progress::default() };
        adjust(&mut progress);
        let handle = state.next_handle();
        let run = Run::new(handle, self.0.scene_handle, aim, progress);
        state.runs.push(Run { owner, lease, born: state.clock.pace().update(), ..run });
        handle
    }

    /// Ends a tween. What lasts stays as far as it has got, and what passes is taken off.
    pub fn stop(&mut self, tween: TweenHandle) {
        if let Some(plugin) = plugin::<Tweens>(self.0.plugins) {
            plugin.stop(tween);
        }
    }

    /// Ends every tween on a node of this scene, whoever has started it.
    pub fn stop_all_on(&mut self, node: Handle<Node>) {
        let Some(plugin) = plugin::<Tweens>(self.0.plugins) else { return };
        for run in &mut plugin.state().runs {
            run.is_over |= run.scene == self.0.scene_handle && run.node() == Some(node);
        }
    }

    /// Whether a tween has yet to end.
    pub fn is_playing(&mut self, tween: TweenHandle) -> bool {
        let Some(plugin) = plugin::<Tweens>(self.0.plugins) else { return false };
        plugin.state().run_mut(tween).is_some_and(|run| match run.scene == self.0.scene_handle {
            true => run.is_alive_in(self.0.scene),
            false => !run.is_over,
        })
    }
}

impl Routine {
    /// Plays a tween, and waits for its end.
    ///
    /// ```
    /// use fyrox_stagehand::{prelude::*, tween::Tween};
    ///
    /// fn vanish(ctx: &mut ScriptContext) {
    ///     let node = ctx.handle;
    ///     ctx.routines().start(move |routine| async move {
    ///         routine.tween(node, Tween::to("scale", 0.0)).await;
    ///         routine.with(|world| world.pools().release_self());
    ///     });
    /// }
    /// ```
    pub async fn tween(&self, target: impl Into<TweenTarget>, tween: Tween) {
        let tween = self.with(|world| world.tweens().play(target, tween));
        self.join_tween(tween).await;
    }

    /// Waits until a tween has ended or been stopped.
    pub async fn join_tween(&self, tween: TweenHandle) {
        self.until(|world| !world.tweens().is_playing(tween)).await;
    }
}
