//! The menu of save slots.

use super::{prelude::*, save_details, saved_game};
use crate::save::{SaveAccess, SaveError, SaveInfo, SaveSlot, Saves, SlotState};
use fyrox::core::log::Log;

status! {
    /// An overlay that creates, loads and deletes saves.
    #[non_exhaustive]
    SavesMenu "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cd006" {
        /// A .ui file with a button save-1, save-2 and so on for each slot, the buttons load, delete,
        /// confirm and back, and the text hint. It may have the text details and the image thumbnail.
        /// Empty means the kit's own, which has 8 slots.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
        /// What a used slot is called. {0} is its number.
        slot_name: String = "Slot {0}".to_owned(),
        /// Whether it closes once a save has been loaded or deleted.
        closes: bool,
    }
    running {
        menu: Menu,
        slots: Vec<(SaveSlot, SlotState)>,
        chosen: Option<SaveSlot>,
        is_confirming: bool,
        /// One for each slot.
        infos: Vec<Option<SaveInfo>>,
        /// The place of the slot whose details are shown.
        detailed: Option<usize>,
        /// What was asked of the saves is done as the next frame begins.
        is_waiting: bool,
        /// A save has been loaded or deleted, or that is waiting.
        is_finished: bool,
    }
}

impl SavesMenu {
    /// Returns whether it worked. Failures reach the player as notices from the save service.
    fn act(
        &mut self,
        ctx: &mut ScriptContext,
        act: impl FnOnce(&mut Saves) -> Result<(), SaveError>,
    ) -> bool {
        let mut has_worked = false;
        let after = ctx.saves().with(|saves| {
            has_worked = act(saves).is_ok();
            let slots = saves.slots();
            let infos = slots.iter().map(|&(slot, _)| saves.info(slot)).collect();
            (saves.current_slot(), slots, infos)
        });
        let (current, slots, infos) = after.unwrap_or_default();
        self.infos = infos;
        self.detailed = None;
        self.is_waiting = saved_game::is_waiting(ctx);
        if let Some(current) = current {
            ctx.player_settings().edit(|settings| settings.last_slot = current);
        }
        if let Some(slot) = self.chosen.take() {
            self.menu.focus(&format!("save-{slot}"));
        }
        self.slots = slots;
        self.is_confirming = false;
        has_worked
    }

    fn choose(&mut self, button: &str, ctx: &mut ScriptContext) {
        match self.slots.iter().find(|(slot, _)| button == format!("save-{slot}")) {
            Some(&(slot, SlotState::Empty)) => {
                self.chosen = Some(slot);
                self.act(ctx, |saves| saves.switch_to(slot));
            }
            Some(&(slot, _)) => {
                self.chosen = Some(slot);
                self.is_confirming = false;
                self.menu.focus("load");
            }
            None => (),
        }
    }

    /// Of the slot that has the focus, or else the chosen one, or else the one being played.
    fn show_details(&mut self) {
        let place =
            |is_it: &dyn Fn(&(SaveSlot, SlotState)) -> bool| self.slots.iter().position(is_it);
        let at = place(&|(slot, _)| self.menu.focused() == format!("save-{slot}"))
            .or_else(|| place(&|(slot, _)| self.chosen == Some(*slot)))
            .or_else(|| place(&|(_, state)| *state == SlotState::Current))
            .unwrap_or(0);
        if self.detailed.replace(at) != Some(at) {
            save_details::show(self.infos.get(at).and_then(Option::as_ref), self.menu.screen());
        }
    }

    fn show(&self) {
        let screen = self.menu.screen();
        let name = |slot: SaveSlot| screen.say(&self.slot_name, &[&slot]);
        for &(slot, ref state) in &self.slots {
            let label = match state {
                SlotState::Empty => screen.say("No save", &[]),
                SlotState::Saved => name(slot),
                SlotState::Current => screen.say("{0}   ·   playing", &[&name(slot)]),
                SlotState::Damaged => screen.say("{0}   ·   damaged", &[&name(slot)]),
                SlotState::Refused(_) => screen.say("{0}   ·   cannot be read", &[&name(slot)]),
            };
            screen.set_text(&format!("save-{slot}-label"), label);
        }
        let spare = (self.slots.len() + 1..).map(|slot| format!("save-{slot}"));
        for button in spare.take_while(|button| screen.has(button)) {
            screen.set_visible(&button, false);
        }
        let hint = match self.chosen {
            Some(slot) if self.is_confirming => screen.say("Delete {0} for good?", &[&name(slot)]),
            Some(slot) => name(slot),
            None => screen.say("Choose an empty slot to begin a new game.", &[]),
        };
        screen.set_text("hint", hint);
        screen.set_visible("load", self.chosen.is_some() && !self.is_confirming);
        screen.set_visible("delete", self.chosen.is_some() && !self.is_confirming);
        screen.set_visible("confirm", self.is_confirming);
    }
}

impl Status for SavesMenu {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let file = built_in::SAVES.unless(&self.screen, ctx.resource_manager);
        self.menu = Menu::open(&file, ctx).with_back("back");
        self.chosen = None;
        self.is_finished = false;
        if !ctx.saves().is_open() {
            Log::err(
                "The Saves Menu has no slots. Give the runner `with_saves`, or open the saves.",
            );
        }
        self.act(ctx, |_| Ok(()));
        self.show();
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.is_waiting {
            self.act(ctx, |_| Ok(()));
            self.show();
        }
        if self.is_finished && *self.closes && !self.is_waiting {
            ctx.statuses().pop();
            return Ok(());
        }
        // A level that a load has started has opened its own screens.
        if ctx.levels().is_busy() {
            ctx.screens().raise(self.menu.screen());
        }
        let pressed = self.menu.update(ctx);
        self.show_details();
        let Some(button) = pressed else { return Ok(()) };
        match (button.as_str(), self.chosen) {
            ("back", _) => ctx.statuses().pop(),
            ("load", Some(slot)) => {
                self.is_finished = self.act(ctx, |saves| saves.switch_to(slot));
            }
            ("confirm", Some(slot)) => {
                self.is_finished = self.act(ctx, |saves| saves.delete(slot));
            }
            ("delete", Some(_)) => {
                self.is_confirming = true;
                self.menu.show_destructive("confirm");
                // Not the confirmation, so that a second press of the same key deletes nothing.
                self.menu.focus("back");
            }
            (slot, _) => self.choose(slot, ctx),
        }
        self.show();
        Ok(())
    }
}
