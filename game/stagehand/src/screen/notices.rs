//! Short messages to the player, shown one after another.

use super::{Screen, ScreenResource};
use crate::{
    built_in::NOTICE,
    context::{Hooks, Kit},
    frame::Stopwatch,
    macros::derives::*,
    screen::ScreenAccess,
};
use fyrox::{
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

script! {
    /// Shows what is sent with [`Screens::notify`](super::Screens::notify). Put it in the boot scene, or
    /// beside a Status Manager.
    Notices "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c8000" {
        /// A .ui file with a text widget named notice. Empty means the kit's own.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// Seconds that a notice stays, apart from the time to read it.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
        seconds: f32 = 1.5,
        /// Letters that the player is taken to read in a second.
        #[reflect(min_value = 1.0, max_value = 1000.0, step = 1.0)]
        reading_speed: f32 = 20.0,
    }
    running {
        shown: Screen,
        left: f32,
        stopwatch: Stopwatch,
        has_successor: bool,
    }
}

impl Notices {
    /// A copy that takes its place in the lasting scene, as a level's scripts rest while a menu is open.
    pub(crate) fn hand_over(&mut self) -> Self {
        let successor = self.clone();
        self.has_successor = true;
        successor
    }
}

impl ScriptTrait for Notices {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.has_successor {
            return Ok(());
        }
        self.left -= self.stopwatch.lap(Kit::pace(&ctx.plugins), ctx.dt);
        if self.left > 0.0 {
            ctx.screens().raise(&self.shown);
            return Ok(());
        }
        self.shown.close();
        if let Some(notice) = ctx.screens().next_notice() {
            self.left = *self.seconds + notice.chars().count() as f32 / self.reading_speed.max(1.0);
            self.shown = Screen::open(&NOTICE.unless(&self.screen, ctx.resource_manager), ctx);
            self.shown.set_text("notice", notice);
        }
        Ok(())
    }
}
