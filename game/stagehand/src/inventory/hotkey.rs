//! Keys for the bag window and the hotbar, which need no code.

use super::{BagWindow, InventoryAccess, ItemError, Panel};
use crate::{
    macros::derives::*,
    screen::{ScreenAccess, ScreenResource},
};
use fyrox::{
    event::{Event, WindowEvent},
    gui::{key::KeyBinding, message::KeyCode},
    keyboard::PhysicalKey,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
    utils::translate_key_to_ui,
};

script! {
    /// Opens and closes the player's bag at a key. The game goes on meanwhile; to pause it, open a
    /// [`BagWindow`] from a status instead.
    BagHotkey "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6010" {
        /// The key that opens and closes the window.
        key: KeyBinding = KeyBinding::Some(KeyCode::KeyE),
        /// The .ui file of the window. Empty means the kit's own.
        screen: Option<ScreenResource>,
        /// What the window shows beside the bag.
        panels: Vec<Panel> = vec![Panel::equipment()],
        /// Whether the window is open. The key switches this, and so can a script.
        open: bool,
    }
    running {
        window: Option<BagWindow>,
    }
}

impl ScriptTrait for BagHotkey {
    fn on_os_event(&mut self, event: &Event<()>, _: &mut ScriptContext) -> GameResult {
        *self.open ^= is_press_of(&self.key, event);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if *self.open {
            let window = self
                .window
                .get_or_insert_with(|| BagWindow::with_panels(&self.screen, &self.panels, ctx));
            *self.open = !window.update(ctx);
        }
        if let Some(mut window) = self.window.take_if(|_| !*self.open) {
            window.close();
        }
        Ok(())
    }
}

script! {
    /// Uses and drops what the player holds in the hotbar, each at a key.
    #[non_exhaustive]
    HotbarKeys "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c602d" {
        /// The key that uses the held item.
        use_key: KeyBinding = KeyBinding::Some(KeyCode::KeyF),
        /// The key that drops one of it. That needs a Dropper script too.
        drop_key: KeyBinding = KeyBinding::Some(KeyCode::KeyQ),
    }
}

impl ScriptTrait for HotbarKeys {
    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        // The engine sends events to a paused level too.
        #[cfg(feature = "time")]
        if crate::context::plugin::<crate::clock::Clock>(&ctx.plugins)
            .is_some_and(|it| it.is_paused())
        {
            return Ok(());
        }
        let inventories = ctx.inventories();
        let result = if is_press_of(&self.use_key, event) {
            inventories.use_held()
        } else if is_press_of(&self.drop_key, event) {
            inventories.drop_held(1)
        } else {
            Ok(())
        };
        if let Some(error) = result.err().filter(|error| *error != ItemError::EmptySlot) {
            ctx.screens().notify(inventories.explain(&error));
        }
        Ok(())
    }
}

fn is_press_of(binding: &KeyBinding, event: &Event<()>) -> bool {
    let Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. } = event else {
        return false;
    };
    let is_ours = matches!(event.physical_key, PhysicalKey::Code(key) if *binding == translate_key_to_ui(key));
    is_ours && event.state.is_pressed() && !event.repeat
}
