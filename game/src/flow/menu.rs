//! The main menu.

use super::{prelude::*, Destination, Loading, LOADING, SAVES, SETTINGS};
use crate::{progress::Player, run::Mode};
use fyrox::gui::widget::WidgetMessage;
use fyrox_stagehand::clock::RoutineHandle;

/// The title, then the buttons, in the order that they appear.
const WIDGETS: [&str; 7] = ["title", "arena", "explore", "codex", "settings", "saves", "quit"];

#[derive(Debug, Clone, Default)]
struct State {
    buttons: Buttons,
    reveal: RoutineHandle,
    caption: String,
}

script! {
    /// The main menu.
    Menu "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1003" with State {
        /// A .ui file with the widgets title, arena, explore, codex, settings, saves, quit, caption and failure.
        screen: Option<ScreenResource>,
        /// Seconds between the appearance of the title and of each button.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        interval: f32 = 0.65,
    }
}

/// A hidden widget keeps its place, so that the others do not move as it appears.
fn reveal(screen: &Screen, name: &str, shown: bool) {
    screen.send(name, WidgetMessage::Opacity((!shown).then_some(0.0)));
    screen.send(name, WidgetMessage::HitTestVisibility(shown));
}

impl Status for Menu {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.levels().unload();
        let mut buttons = Buttons::open(&self.screen, &WIDGETS[1..], ctx);
        let loading =
            ctx.scene.graph.linear_iter().find_map(|node| node.try_get_script::<Loading>());
        for (button, mode) in [("arena", Mode::Arena), ("explore", Mode::Galaxy)] {
            buttons.set_enabled(
                button,
                loading.is_some_and(|loading| loading.scene_of(mode).is_some()),
            );
        }
        buttons.set_enabled("codex", false);
        buttons.screen.set_text("failure", ctx.game().failure.clone().unwrap_or_default());

        let (screen, interval) = (buttons.screen.clone(), *self.interval);
        WIDGETS.iter().for_each(|name| reveal(&screen, name, false));
        let reveal = ctx.routines().start(|routine| async move {
            for (at, name) in WIDGETS.iter().enumerate() {
                if at > 0 {
                    routine.real_seconds(interval).await;
                }
                reveal(&screen, name, true);
            }
        });
        self.state = State { buttons, reveal, caption: String::new() };
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let actions = ctx.game().actions;
        let skipped =
            (actions.any_key || actions.any_click) && ctx.routines().cancel(self.state.reveal);
        if skipped {
            WIDGETS.iter().for_each(|name| reveal(&self.state.buttons.screen, name, true));
        }
        self.show_caption(ctx);
        // The key that skips the wait does nothing else.
        if skipped && actions.any_key {
            return Ok(());
        }
        let mode = match self.state.buttons.update(ctx).as_deref() {
            Some("arena") => Mode::Arena,
            Some("explore") => Mode::Galaxy,
            other => {
                match other {
                    Some("settings") => ctx.statuses().push(SETTINGS),
                    Some("saves") => ctx.statuses().push(SAVES),
                    Some("quit") => ctx.game().quit = true,
                    _ => (),
                }
                return Ok(());
            }
        };
        ctx.game().destination = Destination::Mode(mode);
        ctx.statuses().change(LOADING);
        Ok(())
    }

    fn exit(&mut self, _: &mut ScriptContext) -> GameResult {
        self.state.buttons.screen.close();
        Ok(())
    }
}

impl Menu {
    fn show_caption(&mut self, ctx: &mut ScriptContext) {
        let saved = ctx
            .saves()
            .with(|saves| Some((saves.current_slot()?, saves.get::<Player>().ok()?.best_wave)));
        let mut caption = super::shortened(&ctx.game().settings().profile);
        if let Some((slot, best_wave)) = saved.flatten() {
            caption += &format!("   ·   Sector {slot}");
            if best_wave > 0 {
                caption += &format!("   ·   Best wave {best_wave}");
            }
        }
        if caption != self.state.caption {
            self.state.buttons.screen.set_text("caption", &caption);
            self.state.caption = caption;
        }
    }
}

status_script!(Menu);
