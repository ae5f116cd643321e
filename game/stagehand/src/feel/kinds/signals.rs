//! The kinds that tell another system: the clock, a gamepad or a chart.

use super::prelude::*;
use crate::{
    clock,
    context::{Hooks, Kit},
    feel::Feel,
};

kind! {
    /// Freezes game time, then lets the attacker's animation make up for it.
    HitStop "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5029" {
        /// The length of the stop, in sixtieths of a second of real time.
        #[reflect(min_value = 0.0, max_value = 120.0, step = 1.0)]
        frames: u32 = 3,
    }
}

impl FeedbackKind for HitStop {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let (feel, attacker) = (ctx.feel, ctx.impact.attacker);
        let frames = (self.frames as f32 * ctx.intensity).round();
        Feel(ctx.caller()).hit_stop(feel, frames as u32, attacker);
        ctx.note(Started::Wait { left: f64::from(frames) / 60.0, is_real: true });
        Ok(())
    }
}

kind! {
    /// Slows game time for a while. Its times are real seconds, not counting pauses.
    SlowMotion "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c502a" {
        /// The speed of game time meanwhile.
        #[reflect(min_value = 0.0, max_value = 4.0, step = 0.05)]
        speed: f32 = 0.25,
        /// Seconds from its start to its end.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
        seconds: f32 = 0.6,
        /// Seconds in which it slows down.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
        ease_in: f32 = 0.05,
        /// Seconds in which it speeds up again.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
        ease_out: f32 = 0.2,
    }
}

impl FeedbackKind for SlowMotion {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let motion = clock::SlowMotion::to(self.speed.powf(ctx.intensity));
        let motion = motion.for_seconds(self.seconds).easing(self.ease_in, self.ease_out);
        let hold = ctx.feel.state().clock.slow_with_scene(motion, ctx.scene_handle);
        ctx.note(Started::SlowMotion(hold));
        Ok(())
    }
}

kind! {
    /// Shakes a player's gamepad.
    Rumble "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c502b" {
        /// From 0 to 1.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        strength: f32 = 0.5,
        /// Seconds of real time.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        seconds: f32 = 0.15,
        /// The number of the player, from 0.
        #[reflect(min_value = 0.0, max_value = 7.0, step = 1.0)]
        player: u32,
    }
}

impl FeedbackKind for Rumble {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        Kit::rumble(ctx.plugins, self.player as usize, self.strength * ctx.intensity, self.seconds);
        ctx.note(Started::Wait { left: self.seconds.into(), is_real: true });
        Ok(())
    }
}

kind! {
    /// Sends an event to a chart.
    ChartEvent "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c502c" {
        /// The chart is on this node, or else on a child of it, or else on the nearest node above.
        on: Subject,
        /// The name of the event.
        event: String,
    }
}

impl FeedbackKind for ChartEvent {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let node = ctx.node(&self.on);
        if node.is_some() && ctx.feel.rehearsing().is_none() {
            Kit::tell_chart(ctx.caller(), node, self.event.trim());
        }
        Ok(())
    }
}
