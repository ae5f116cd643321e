//! Feedback lists with timing.

mod files;
mod kinds;
mod timing;
mod twins;

use crate::{parts, support::*};
use fyrox_stagehand::{
    feel::{kinds::*, Cue, CueContext, FeedbackKind, FeelHandle, Impact, Subject},
    prelude::*,
    tween::Tween,
};

/// A kind with some of its fields set.
macro_rules! kind {
    ($kind:ident { $($field:ident: $value:expr),* }) => {{
        let mut kind = $kind::default();
        $(kind.$field = $value;)*
        Cue::new(kind)
    }};
}
use kind;

feedback_data! {
    /// Adds a letter and the intensity to the target's tag.
    Stamp "7b1d2c60-0d0e-4c52-8d7e-0000000020a2" {
        /// The letter.
        letter: String,
        /// A prefab that it would like loaded.
        prefab: Option<ModelResource>,
    }
}

impl FeedbackKind for Stamp {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let target = ctx.scene.graph.try_get_node_mut(ctx.impact.target)?;
        let has_prefab = self.prefab.as_ref().is_some_and(|prefab| prefab.is_ok());
        let tag = format!("{}{}{}", target.tag(), self.letter, if has_prefab { "+" } else { "" });
        target.set_tag(tag);
        Ok(())
    }
}

#[derive(Visit, Reflect, Debug, Clone)]
struct Game;

impl fyrox::plugin::Plugin for Game {
    fn register(&self, ctx: fyrox::plugin::PluginRegistrationContext) -> GameResult {
        Cue::register_kind::<Stamp>(&ctx);
        ctx.serialization_context.script_constructors.add::<Holder>("Holder");
        Ok(())
    }
}

script! {
    /// Holds a list.
    Holder "7b1d2c60-0d0e-4c52-8d7e-0000000020a3" {
        /// The list.
        on_hit: Vec<Cue>,
    }
}

impl ScriptTrait for Holder {}

fn stamp(letter: &str) -> Cue {
    Cue::own(Stamp { letter: letter.to_owned(), prefab: None }).unwrap()
}

/// A stage with the game's kind, and a node to act on.
fn stage() -> (Stage, Handle<Node>) {
    let mut stage = Stage::bare();
    stage.run.engine.add_plugin(Game);
    let target = stage.add(named("Target"));
    (stage, target)
}

fn blow(target: Handle<Node>) -> Impact {
    Impact { target, direction: Vector3::x() * 3.0, ..Impact::default() }
}

fn play_at(stage: &mut Stage, cues: &[Cue], impact: Impact, intensity: f32) -> FeelHandle {
    let cues = cues.to_vec();
    stage.act(move |ctx| ctx.feel().sequence(&cues, impact).intensity(intensity).number(5.0).go())
}

fn play(stage: &mut Stage, cues: &[Cue], target: Handle<Node>) -> FeelHandle {
    play_at(stage, cues, blow(target), 1.0)
}

fn tag(stage: &mut Stage, node: Handle<Node>) -> String {
    stage.graph()[node].tag_owned()
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 2e-3, "{found} is not {expected}");
}
