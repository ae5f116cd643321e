//! The main menu.

use super::{prelude::*, Destination, Loading, CODEX, LOADING, SAVES, SETTINGS};
use crate::{progress::Player, run::Mode};
use fyrox::gui::widget::WidgetMessage;
use fyrox_stagehand::{clock::RoutineHandle, level::LevelState};

/// The title, then the buttons, in the order that they appear.
const WIDGETS: [&str; 8] =
    ["title", "continue", "arena", "explore", "codex", "settings", "saves", "quit"];

/// Seconds in which the picture gives way to the galaxy.
const UNVEILING: f32 = 0.5;

#[derive(Debug, Clone, Default)]
struct State {
    buttons: Buttons,
    reveal: RoutineHandle,
    caption: String,
    /// The generation of the save whose galaxy is behind the menu.
    generation: Option<u64>,
    /// How much of the picture that stands in for the galaxy has faded, from 0 to 1.
    unveiled: f32,
}

status! {
    /// The main menu.
    Menu "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1003" {
        /// A .ui file with the widgets picture, title, arena, explore, codex, settings, saves, quit, caption and failure, and perhaps continue.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// Seconds between the appearance of the title and of each button.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        #[reflect(tag = "start")]
        interval: f32 = 0.65,
    }
    running {
        state: State,
    }
}

/// A hidden widget keeps its place, so that the others do not move as it appears.
fn reveal(screen: &Screen, name: &str, shown: bool) {
    if name == "continue" && !screen.has(name) {
        return;
    }
    screen.send(name, WidgetMessage::Opacity((!shown).then_some(0.0)));
    screen.send(name, WidgetMessage::HitTestVisibility(shown));
}

fn loading<'a>(ctx: &'a ScriptContext) -> Option<&'a Loading> {
    ctx.scene.graph.linear_iter().find_map(|node| node.try_get_script::<Loading>())
}

impl Status for Menu {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let mut buttons = Buttons::open(&self.screen, ctx);
        let loading = loading(ctx);
        for (button, mode) in [("arena", Mode::Arena), ("explore", Mode::Galaxy)] {
            buttons.set_enabled(
                button,
                loading.is_some_and(|loading| loading.scene_of(mode).is_some()),
            );
        }
        buttons.screen().set_text("failure", ctx.game().failure.clone().unwrap_or_default());

        let (screen, interval) = (buttons.screen().clone(), *self.interval);
        WIDGETS.iter().for_each(|name| reveal(&screen, name, false));
        let reveal = ctx.routines().start(|routine| async move {
            routine.until(|world| !world.levels().is_busy()).await;
            for (at, name) in WIDGETS.iter().enumerate() {
                // Continue comes with the title.
                if at > 1 {
                    routine.real_seconds(interval).await;
                }
                reveal(&screen, name, true);
            }
        });
        self.state = State { buttons, reveal, ..State::default() };
        self.load_backdrop(ctx);
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if ctx.saves().with(|saves| saves.generation()) != self.state.generation {
            self.load_backdrop(ctx);
        }
        self.unveil(ctx);
        let actions = ctx.actions();
        let skipped =
            (actions.any_key || actions.any_click) && ctx.routines().cancel(self.state.reveal);
        if skipped {
            WIDGETS.iter().for_each(|name| reveal(self.state.buttons.screen(), name, true));
        }
        self.show_caption(ctx);
        // The key that skips the wait does nothing else.
        if skipped && actions.any_key {
            return Ok(());
        }
        let mode = match self.state.buttons.update(ctx).as_deref() {
            Some("continue") => {
                ctx.game().continues = true;
                Mode::Arena
            }
            Some("arena") => Mode::Arena,
            Some("explore") => Mode::Galaxy,
            other => {
                match other {
                    Some("codex") => ctx.statuses().push(CODEX),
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
}

impl Menu {
    fn load_backdrop(&mut self, ctx: &mut ScriptContext) {
        let galaxy =
            loading(ctx).and_then(|loading| Some(loading.scene_of(Mode::Galaxy)?.to_owned()));
        ctx.levels().unload();
        ctx.game().galaxy.end(true);
        ctx.game().arena.open_chest = None;
        if let Some(scene) = galaxy {
            ctx.saved_world().load_preview(scene);
        }
        self.offer_continue(ctx);
        self.state.generation = ctx.saves().with(|saves| saves.generation());
        self.state.unveiled = 0.0;
        self.state.buttons.screen().send("picture", WidgetMessage::Opacity(None));
        self.state.buttons.screen().set_visible("picture", true);
        self.state.buttons.set_enabled("codex", false);
    }

    fn offer_continue(&mut self, ctx: &mut ScriptContext) {
        let arena = loading(ctx).and_then(|it| Some(it.scene_of(Mode::Arena)?.to_owned()));
        let was_left =
            ctx.saves().with(|saves| saves.get::<Player>().is_ok_and(|it| it.is_in_arena));
        let can_continue = was_left == Some(true)
            && arena.is_some_and(|arena| ctx.saved_world().has_visited(arena));
        let buttons = &mut self.state.buttons;
        if buttons.screen().has("continue") {
            buttons.screen().set_visible("continue", can_continue);
            buttons.focus(if can_continue { "continue" } else { "arena" });
        }
    }

    fn unveil(&mut self, ctx: &mut ScriptContext) {
        let state = &mut self.state;
        if state.unveiled < 1.0 && ctx.levels().state() == LevelState::Ready {
            state.buttons.set_enabled("codex", ctx.game().galaxy.is_backdrop());
            state.unveiled = (state.unveiled + ctx.dt / UNVEILING).min(1.0);
            state.buttons.screen().set_visible("picture", state.unveiled < 1.0);
            state
                .buttons
                .screen()
                .send("picture", WidgetMessage::Opacity(Some(1.0 - state.unveiled)));
        }
    }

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
            self.state.buttons.screen().set_text("caption", &caption);
            self.state.caption = caption;
        }
    }
}
