//! The plugin that gives the input to a game as an enum of its own.

use super::{
    event::{name_of, Event},
    feed::Coded,
    source::Source,
    widgets::WidgetEvent,
    Action, Actions, Bindings, Control, Controls, InputEvent, ReplayError,
};
use crate::{clock::ClockWatch, context::Context, owner::Owner, shared::Shared};
use fyrox::{
    asset::manager::ResourceManager,
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginContext},
};
use serde_json::Value;
use std::path::Path;

/// The first player's input as the actions `A`, with bindings that are code. An input map needs none
/// of this, and works beside it: an action of the map that serde names alike is the same action.
///
/// Add it to the executor after the kit, and after any plugin that sends it events. A clone shares the
/// same input.
///
/// ```
/// use fyrox_stagehand::{input::Action, prelude::*};
///
/// #[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
/// enum Move { Left, Right }
///
/// impl Action for Move {
///     const ALL: &'static [Self] = &[Self::Left, Self::Right];
/// }
///
/// fn walk(ctx: &mut ScriptContext) {
///     let step = ctx.input().actions().axis(Move::Left, Move::Right) * ctx.dt;
///     ctx.scene.graph[ctx.handle].local_transform_mut().offset(Vector3::x() * step);
/// }
/// ```
#[derive(Visit, Reflect, Debug, Clone)]
pub struct Input<A: Action> {
    #[visit(skip)]
    #[reflect(hidden)]
    state: Shared<State<A>>,
    #[visit(skip)]
    #[reflect(hidden)]
    controls: Controls,
}

struct State<A> {
    /// What was set with `set_bindings`, and what scripts have put above it, the latest last.
    bindings: Bindings<A>,
    owned_bindings: Vec<(Owner, Bindings<A>)>,
    actions: Actions<A>,
    clock_watch: ClockWatch,
}

impl<A> Default for State<A> {
    fn default() -> Self {
        Self {
            bindings: Bindings::default(),
            owned_bindings: Vec::new(),
            actions: Actions::default(),
            clock_watch: ClockWatch::default(),
        }
    }
}

impl<A: Action> Default for Input<A> {
    fn default() -> Self {
        Self::driving(Controls::connected(&Default::default(), &Default::default(), None))
    }
}

impl Controls {
    pub(crate) fn has_driver(&self) -> bool {
        self.state().has_driver
    }
}

impl<A: Action> Input<A> {
    pub(crate) fn driving(controls: Controls) -> Self {
        let mut state = controls.state();
        state.has_driver = true;
        state.coded_actions = A::ALL.iter().copied().map(name_of).collect();
        drop(state);
        Self { state: Shared::default(), controls }
    }

    /// What is held and pressed in this frame.
    pub fn actions(&self) -> Actions<A> {
        self.state.borrow().actions
    }

    /// Changes what the devices do. A control that is down keeps its action until it is let go.
    pub fn set_bindings(&self, bindings: Bindings<A>) {
        self.state.borrow_mut().bindings = bindings;
    }

    /// Puts the calling script's bindings above those of [`Self::set_bindings`] and of earlier callers,
    /// until its status exits, or its node or lease ends. Then those below apply again.
    pub fn push_bindings(&self, bindings: Bindings<A>, ctx: &mut impl Context) {
        let caller = Owner::of(ctx);
        let state = &mut *self.state.borrow_mut();
        state.owned_bindings.retain(|(owner, _)| !owner.is_same_script(&caller));
        state.owned_bindings.push((caller, bindings));
    }

    /// The bindings that apply now.
    pub fn bindings(&self) -> Bindings<A> {
        let state = &mut *self.state.borrow_mut();
        state.owned_bindings.retain(|(owner, _)| !owner.term_has_ended());
        state.owned_bindings.last().map_or(state.bindings, |owned| owned.1)
    }

    /// As [`Controls::set_look_speed`].
    pub fn set_look_speed(&self, speed: f32) {
        self.controls.set_look_speed(speed);
    }

    /// As [`Controls::frame`].
    pub fn frame(&self) -> u64 {
        self.controls.frame()
    }

    /// As [`Controls::skip_frame`].
    pub fn skip_frame(&self) {
        self.controls.skip_frame();
    }

    /// Adds an event to the next counted frame.
    pub fn send(&self, event: InputEvent<A>) {
        self.controls.state().add_to_next_frame((0, event.into()));
    }

    /// Adds the events of a replay file, each to the frame that it names. It refuses an action that is
    /// neither in `A` nor in the input map that is set now.
    pub fn play(&self, path: impl AsRef<Path>) -> Result<(), ReplayError> {
        let replay = super::replay::read(path.as_ref(), own_name::<A>)?;
        let maps = [self.controls.map()];
        replay.check_names(&self.controls.state().coded_actions, &maps)?;
        self.controls.state().add_replay(replay);
        Ok(())
    }

    /// Like [`Self::play`], before the project is open. Call what it returns once that is, to check
    /// the names against every input map there.
    pub(crate) fn play_unchecked(&self, path: &Path) -> Result<ReplayCheck, ReplayError> {
        let replay = super::replay::read(path, own_name::<A>)?;
        let (names, controls) = (replay.names(), self.controls.clone());
        self.controls.state().add_replay(replay);
        Ok(Box::new(move |resources| {
            let mut maps = super::map::all_maps(resources);
            maps.push(controls.map());
            names.check_names(&controls.state().coded_actions, &maps)
        }))
    }

    /// As [`Controls::is_playing`].
    pub fn is_playing(&self) -> bool {
        self.controls.is_playing()
    }

    /// As [`Controls::record`].
    pub fn record(&self, path: impl AsRef<Path>) -> Result<(), ReplayError> {
        self.controls.record(path)
    }

    /// As [`Controls::stop_recording`].
    pub fn stop_recording(&self) -> Result<(), ReplayError> {
        self.controls.stop_recording()
    }

    fn apply(&self, event: Event, actions: &mut Actions<A>) {
        let named = |name: &str| {
            let at = self.controls.state().coded_actions.iter().position(|it| it == name)?;
            A::ALL.get(at).copied()
        };
        match event {
            Event::Press(name) => match named(&name) {
                Some(action) => actions.press(action),
                None => actions.any_key = true,
            },
            Event::Release(name) => {
                if let Some(action) = named(&name) {
                    actions.release(action);
                }
            }
            Event::Look(degrees) => actions.look += degrees,
            Event::Heard(Source::Mouse(_) | Source::Wheel(_)) => (),
            Event::Heard(_) | Event::Menu(_) | Event::Widget(WidgetEvent::Text(_)) => {
                actions.any_key = true;
            }
            // On release, so that the same click does not land on what it reveals.
            Event::Widget(WidgetEvent::Button(_, false)) | Event::Gesture(_) => {
                actions.any_click = true;
            }
            _ => (),
        }
    }
}

pub(crate) type ReplayCheck = Box<dyn FnOnce(&ResourceManager) -> Result<(), ReplayError>>;

fn own_name<A: Action>(action: &Value) -> Option<String> {
    A::deserialize(action).ok().map(name_of)
}

impl<A: Action> Plugin for Input<A> {
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.state.borrow_mut().owned_bindings.retain(|(owner, _)| owner.is_alive(ctx.scenes));
        let Bindings { action, hotbar, look } = self.bindings();
        let action = |source| Control::of(source).and_then(action).map(name_of);
        let clock = self.controls.state().clock.clone();
        let was_pointing = self.controls.state().pointer.is_busy();
        let update = self.controls.state().update(Coded { action: &action, hotbar, look }, ctx);

        let mut state = self.state.borrow_mut();
        state.clock_watch.check(&clock, "Input");
        state.actions.next_frame(update.has_consumed);
        if let Some(inherited) = &update.inherited {
            state.actions.take_up(inherited);
        }
        if update.is_counted {
            for (_, event) in update.events.into_iter().filter(|(player, _)| *player == 0) {
                self.apply(event, &mut state.actions);
            }
            state.actions.any_click |= was_pointing;
            state.actions.align_with_frames(update.is_extra);
        }
        drop(state);
        clock.input_has_updated(ctx);
        Ok(())
    }

    fn on_os_event(&mut self, event: &fyrox::event::Event<()>, ctx: PluginContext) -> GameResult {
        self.controls.hear(event, ctx.user_interfaces);
        Ok(())
    }

    fn on_deinit(&mut self, _: PluginContext) -> GameResult {
        self.controls.shut_down();
        Ok(())
    }
}
