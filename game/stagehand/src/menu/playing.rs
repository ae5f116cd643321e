//! The status in which the level is played.

use super::prelude::*;
use crate::save::{SaveAccess, Saves};

row! {
    /// An action that opens an overlay.
    #[non_exhaustive]
    OverlayKey "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cd009" {
        /// An action of the input map.
        action: String,
        /// The status that it pushes.
        #[reflect(tag = "stagehand-status")]
        status: String,
    }
}

status! {
    /// Lets the level run, and opens the overlays that the player asks for.
    #[non_exhaustive]
    Playing "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cd003" {
        /// A .ui file that is shown meanwhile, if any. In its texts, {jump} is that action's control.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// The context of the input map that applies. Empty leaves it as it is.
        #[reflect(tag = "start")]
        context: String,
        /// The overlay that Escape and Start open. Empty means none.
        #[reflect(tag = "stagehand-status")]
        pause: String = "Pause".to_owned(),
        /// Whether that opens when the window loses the focus, too.
        pause_when_away: bool = true,
        /// Other overlays, and the actions that open them.
        overlays: Vec<OverlayKey>,
        /// If the input map has this action, it makes a quick save.
        quick_save_action: String = "quick_save".to_owned(),
        /// If the input map has this action, it loads the quick save.
        quick_load_action: String = "quick_load".to_owned(),
    }
}

impl Status for Playing {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.screen.is_some() {
            Screen::open(&self.screen, ctx);
        }
        if !self.context.is_empty() {
            ctx.controls().push_context(&self.context, ctx);
        }
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let controls = ctx.controls();
        let is_away = *self.pause_when_away && controls.has_lost_focus();
        let is_pressed = |key: &&OverlayKey| {
            controls.players().iter().any(|player| player.pressed_now(&key.action))
        };
        if !self.pause.is_empty() && (controls.wants_pause() || is_away) {
            ctx.statuses().push(&self.pause);
        } else if let Some(key) = self.overlays.iter().find(is_pressed) {
            ctx.statuses().push(&key.status);
        } else if controls.action_pressed_now(&self.quick_save_action) {
            if let Some(Ok(())) = ctx.saves().with(Saves::quick_save) {
                ctx.screens().notify("Game saved.");
            }
        } else if controls.action_pressed_now(&self.quick_load_action) {
            ctx.saves().with(Saves::quick_load);
        }
        Ok(())
    }
}
