//! What an entry can reach as it happens, and how a game adds a kind of its own.

use super::{
    plays::{Occasion, Started},
    Cue, FeelPlugin, Impact, Subject,
};
use crate::{
    context::{Caller, Context},
    tween::{Tween, TweenAccess, TweenTarget},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    graph::SceneGraph,
    plugin::{error::GameResult, PluginContainer},
    scene::{node::Node, Scene},
    script::ScriptMessageSender,
};

/// Declares a struct that is a kind of feedback. It is written like a [`row!`](crate::row). Scenes and
/// files refer to it and to its fields by name, so do not rename them.
///
/// ```
/// use fyrox::plugin::PluginRegistrationContext;
/// use fyrox_stagehand::{feel::{Cue, CueContext, FeedbackKind}, prelude::*, tween::Tween};
///
/// feedback_data! {
///     /// Spins the target once, and leaves it as it was.
///     Twirl "6f3b2a1c-8d4e-4b7a-9c21-5e0f7d3a9b14" {
///         /// How long it takes.
///         seconds: f32 = 0.4,
///     }
/// }
///
/// impl FeedbackKind for Twirl {
///     fn play(&self, ctx: &mut CueContext) -> GameResult {
///         ctx.tween(ctx.impact.target, Tween::by("rotation.y", 360.0).seconds(self.seconds));
///         Ok(())
///     }
/// }
///
/// /// Call this from the `register` of the game's plugin.
/// fn register(ctx: &PluginRegistrationContext) {
///     Cue::register_kind::<Twirl>(ctx);
/// }
/// ```
#[macro_export]
macro_rules! feedback_data {
    ($($declaration:tt)*) => {
        $crate::file_struct! { $($declaration)* }
    };
}

/// Something that an entry of a feedback list can do. The kit's own kinds have this too.
pub trait FeedbackKind: 'static {
    /// Does it. An error is logged once, and the list goes on.
    fn play(&self, ctx: &mut CueContext) -> GameResult;
}

/// A list is being tried in the editor, where only what is below `parent` may change.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rehearsing {
    pub parent: Handle<Node>,
    pub camera: Handle<Node>,
}

/// What an entry can reach: the scene, the impact, and the kit's `Services`.
pub struct CueContext<'a> {
    /// The scene that the list is played in.
    pub scene: &'a mut Scene,
    /// The handle of that scene.
    pub scene_handle: Handle<Scene>,
    /// The node of the script that played the list, or the scene's root if that has ended since.
    pub handle: Handle<Node>,
    /// The engine's resources.
    pub resource_manager: &'a ResourceManager,
    /// Sends messages to scripts.
    pub message_sender: &'a ScriptMessageSender,
    /// Its direction has a length of 1 or 0. A node that has been removed or released since is none.
    pub impact: Impact,
    /// How strongly the list is played. 1 is as designed.
    pub intensity: f32,
    /// The number that the list is played with, such as the damage.
    pub number: f32,
    pub(super) plugins: &'a [PluginContainer],
    pub(super) script: usize,
    pub(super) is_in_script: bool,
    pub(super) feel: &'a FeelPlugin,
    pub(super) occasion: Occasion,
}

impl CueContext<'_> {
    /// The node that `subject` stands for. It is none if that has gone.
    pub fn node(&self, subject: &Subject) -> Handle<Node> {
        let (graph, target) = (&self.scene.graph, self.impact.target);
        let node = match subject {
            Subject::Target => target,
            Subject::Attacker => self.impact.attacker,
            Subject::Caller if self.occasion.has_caller => self.handle,
            Subject::Part(name) if graph.is_valid_handle(target) => {
                let part = graph.find_by_name(target, name.trim()).map(|(part, _)| part);
                part.unwrap_or_else(|| {
                    let target = graph[target].name();
                    self.feel.log_once(format!(
                        "Feedback on node \"{target}\" is left out: it has no part called \"{name}\"."
                    ));
                    Handle::NONE
                })
            }
            _ => Handle::NONE,
        };
        Some(node).filter(|&node| graph.is_valid_handle(node)).unwrap_or_default()
    }

    /// Plays a tween as part of the list: at its intensity, on the entry's time, and stopped with it.
    pub fn tween(&mut self, target: impl Into<TweenTarget>, tween: Tween) {
        self.tween_with(target.into(), tween, self.intensity);
    }

    /// Plays more entries as part of the list. Their delays count from now.
    pub fn play(&mut self, cues: &[Cue]) {
        for (index, cue) in cues.iter().enumerate() {
            self.play_one(cue, index);
        }
    }

    /// Says that what this entry has begun takes `seconds`, so that the list counts as playing meanwhile.
    pub fn lasts(&mut self, seconds: f32) {
        let (left, is_real) = (f64::from(seconds) - self.occasion.late, self.occasion.is_real);
        self.note(Started::Wait { left, is_real });
    }

    pub(super) fn play_one(&mut self, cue: &Cue, index: usize) {
        let (feel, occasion) = (self.feel, self.occasion.within(index));
        feel.schedule(cue, occasion, &mut self.caller());
    }

    pub(super) fn tween_with(&mut self, target: TweenTarget, mut tween: Tween, strength: f32) {
        if target == Handle::<Node>::NONE.into() {
            return;
        }
        tween.real_time |= self.occasion.is_real;
        let late = self.occasion.late;
        let tween = self.tweens().play_detached(target, tween, strength, late);
        self.note(Started::Tween(tween));
    }

    pub(super) fn note(&mut self, started: Started) {
        self.feel.note_started(self.occasion.play, started);
    }
}

impl Context for CueContext<'_> {
    fn caller(&mut self) -> Caller<'_> {
        Caller {
            plugins: self.plugins,
            scene: self.scene,
            scene_handle: self.scene_handle,
            resources: self.resource_manager,
            sender: self.message_sender,
            node: self.handle,
            script: self.script,
            is_in_script: self.is_in_script,
        }
    }
}
