//! The menu of save slots.

use super::prelude::*;
use fyrox_stagehand::save::{SaveError, SaveSlot, Saves, SlotState};

const BUTTONS: [&str; 7] = ["save-1", "save-2", "save-3", "load", "delete", "confirm", "back"];

/// A click within this many seconds and pixels of the one on Delete is the rest of a double click.
const DOUBLE_CLICK: (f64, f32) = (1.0, 12.0);

#[derive(Debug, Clone, Default)]
struct State {
    buttons: Buttons,
    slots: Vec<(SaveSlot, SlotState)>,
    chosen: Option<SaveSlot>,
    confirming: bool,
    /// When Delete was pressed, and where the pointer was.
    asked: (f64, Vector2<f32>),
}

status! {
    /// Creates, loads and deletes saves.
    SavesMenu "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a100a" {
        /// A .ui file with the buttons save-1 to save-3, load, delete, confirm and back, and the text hint.
        screen: Option<ScreenResource>,
    }
    running {
        state: State,
    }
}

impl State {
    /// Failures reach the player as notices from the save service.
    fn act(
        &mut self,
        ctx: &mut ScriptContext,
        act: impl FnOnce(&mut Saves) -> Result<(), SaveError>,
    ) {
        let after = ctx.saves().with(|saves| {
            let _ = act(saves);
            (saves.current_slot(), saves.slots())
        });
        let (current, slots) = after.unwrap_or_default();
        ctx.game()
            .edit_settings(|settings| settings.last_slot = current.unwrap_or(settings.last_slot));
        if let Some(slot) = self.chosen.take() {
            self.buttons.focus(&format!("save-{slot}"));
        }
        (self.slots, self.confirming) = (slots, false);
    }

    fn choose(&mut self, button: &str, ctx: &mut ScriptContext) {
        match self.slots.iter().find(|(slot, _)| button == format!("save-{slot}")) {
            Some(&(slot, SlotState::Empty)) => {
                self.chosen = Some(slot);
                self.act(ctx, |saves| saves.switch_to(slot));
            }
            Some(&(slot, _)) => {
                (self.chosen, self.confirming) = (Some(slot), false);
                self.buttons.focus("load");
            }
            None => (),
        }
    }

    /// The confirmation appears under the pointer, where a double click would answer it unread.
    fn is_double_click(&self, ctx: &mut ScriptContext) -> bool {
        let (time, pointer) = time_and_pointer(ctx);
        !ctx.actions().pressed_now(Action::Jump)
            && time - self.asked.0 < DOUBLE_CLICK.0
            && (pointer - self.asked.1).norm() < DOUBLE_CLICK.1
    }

    fn show(&mut self) {
        for (slot, state) in &self.slots {
            let label = match state {
                SlotState::Empty => "No save".to_owned(),
                SlotState::Saved => format!("Sector {slot}"),
                SlotState::Current => format!("Sector {slot}   ·   playing"),
                SlotState::Damaged => format!("Sector {slot}   ·   damaged"),
                SlotState::Refused(_) => format!("Sector {slot}   ·   cannot be read"),
            };
            self.buttons.screen.set_text(&format!("save-{slot}-label"), label);
        }
        let hint = match self.chosen {
            Some(slot) if self.confirming => format!("Delete Sector {slot} for good?"),
            Some(slot) => format!("Sector {slot}"),
            None => "Choose an empty slot to begin a new game.".to_owned(),
        };
        self.buttons.screen.set_text("hint", hint);
        self.buttons.set_shown("load", self.chosen.is_some() && !self.confirming);
        self.buttons.set_shown("delete", self.chosen.is_some() && !self.confirming);
        self.buttons.set_shown("confirm", self.confirming);
    }
}

fn time_and_pointer(ctx: &mut ScriptContext) -> (f64, Vector2<f32>) {
    let (time, ui) = (ctx.clock().real_time(), ctx.screens().ui());
    (time, ctx.user_interfaces.try_get(ui).map_or(Vector2::zeros(), |ui| ui.cursor_position()))
}

impl Status for SavesMenu {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state =
            State { buttons: Buttons::open(&self.screen, &BUTTONS, ctx), ..State::default() };
        self.state.act(ctx, |_| Ok(()));
        self.state.show();
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let state = &mut self.state;
        let escape = ctx.actions().pressed_now(Action::Pause).then(|| "back".to_owned());
        let Some(button) = state.buttons.update(ctx).or(escape) else {
            return Ok(());
        };
        match (button.as_str(), state.chosen) {
            ("back", _) => ctx.statuses().pop(),
            ("load", Some(slot)) => state.act(ctx, |saves| saves.switch_to(slot)),
            ("confirm", _) if state.is_double_click(ctx) => state.buttons.focus("back"),
            ("confirm", Some(slot)) => state.act(ctx, |saves| saves.delete(slot)),
            ("delete", Some(_)) => {
                state.confirming = true;
                state.asked = time_and_pointer(ctx);
                // Not the confirmation, so that a second press of the same key deletes nothing.
                state.buttons.focus("back");
            }
            (slot, _) => state.choose(slot, ctx),
        }
        state.show();
        Ok(())
    }
}
