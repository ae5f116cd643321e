//! Playing, stopping and awaiting feedback lists.

use super::{kinds, Cue, Feel, FeelPlugin, Impact};
use crate::{
    clock::Routine,
    context::{plugin, required, Caller, Context},
    space::current_position,
};
use fyrox::{core::pool::Handle, scene::node::Node};

/// Names one playing of a feedback list. The default one names none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeelHandle(pub(super) u64);

/// A playing of a list that is being described. Get it from [`Feel::sequence`].
#[must_use = "nothing is played until `go`"]
pub struct Sequence<'a> {
    caller: Caller<'a>,
    cues: &'a [Cue],
    impact: Impact,
    intensity: f32,
    number: f32,
}

impl Sequence<'_> {
    /// How strongly it is played, from 0 to 100. 1 is as designed, and at 0 nothing is played.
    pub fn intensity(self, intensity: f32) -> Self {
        Self { intensity: if intensity > 0.0 { intensity.min(100.0) } else { 0.0 }, ..self }
    }

    /// The number that its floating texts show, such as the damage.
    pub fn number(self, number: f32) -> Self {
        Self { number: if number.is_finite() { number } else { 0.0 }, ..self }
    }

    /// Plays the entries that have no delay now, and the others in their time. The list goes on when
    /// the calling script has gone, and ends with the scene.
    pub fn go(mut self) -> FeelHandle {
        match required::<FeelPlugin>(self.caller.plugins) {
            Some(feel) if !self.cues.is_empty() && self.intensity > 0.0 => {
                feel.begin(self.cues, self.impact, [self.intensity, self.number], &mut self.caller)
            }
            _ => FeelHandle::default(),
        }
    }
}

impl Feel<'_> {
    /// Describes a playing of `cues`. End the description with [`Sequence::go`].
    ///
    /// ```
    /// use fyrox_stagehand::{feel::{Cue, Impact}, prelude::*};
    ///
    /// fn hurt(on_hit: &[Cue], impact: Impact, damage: f32, ctx: &mut ScriptContext) {
    ///     ctx.feel().sequence(on_hit, impact).intensity(damage / 10.0).number(damage).go();
    /// }
    /// ```
    pub fn sequence<'a>(&'a mut self, cues: &'a [Cue], impact: Impact) -> Sequence<'a> {
        Sequence { caller: self.0.caller(), cues, impact, intensity: 1.0, number: 0.0 }
    }

    /// An impact with no direction, at `node`, and with that as its target.
    pub fn impact_on(&self, node: Handle<Node>) -> Impact {
        let at = current_position(&self.0.scene.graph, node).unwrap_or_default();
        Impact { at, target: node, ..Impact::default() }
    }

    /// [`Self::impact_on`] the calling script's own node.
    pub fn impact_on_self(&self) -> Impact {
        self.impact_on(self.0.node)
    }

    /// Floats a number over `node`, with the defaults of [`kinds::Text`].
    pub fn show_number(&mut self, node: Handle<Node>, number: f32) {
        let impact = self.impact_on(node);
        self.sequence(&[Cue::new(kinds::Text::default())], impact).number(number).go();
    }

    /// Floats a text over `node`.
    pub fn show_text(&mut self, node: Handle<Node>, text: &str) {
        let (impact, text) = (self.impact_on(node), text.to_owned());
        self.sequence(&[Cue::new(kinds::Text { text, ..Default::default() })], impact).go();
    }

    /// Ends a playing: the entries that are to come, and the tweens, flashes, sounds, effects and slow
    /// motions that it has begun. Hit-stops, rumble and floating texts run their course.
    pub fn stop(&mut self, play: FeelHandle) {
        if let Some(feel) = plugin::<FeelPlugin>(self.0.plugins) {
            feel.stop(play, &mut self.0);
        }
    }

    /// Whether a playing has entries to come, or anything that it has begun goes on.
    pub fn is_playing(&mut self, play: FeelHandle) -> bool {
        plugin::<FeelPlugin>(self.0.plugins).is_some_and(|feel| feel.is_playing(play))
    }
}

impl Routine {
    /// Waits until a playing of a feedback list has ended or been stopped.
    pub async fn join_feedback(&self, play: FeelHandle) {
        self.until(|world| !Feel(world.caller()).is_playing(play)).await;
    }
}
