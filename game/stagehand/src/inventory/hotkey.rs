//! Keys for the bag window and the hotbar, which need no code.

use super::{BagWindow, InventoryAccess, ItemError, Panel};
#[cfg(feature = "actions")]
use crate::{context::plugin, input::Controls};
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
    utils::{translate_key_from_ui, translate_key_to_ui},
};

script! {
    /// Opens and closes the player's bag at a key. The game goes on meanwhile; to pause it, use a
    /// Bag Menu status instead.
    BagHotkey "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6010" {
        /// The key that opens and closes the window.
        key: KeyBinding = KeyBinding::Some(KeyCode::KeyE),
        /// If the input map has this action, it does so in place of the key. Give it the context "menu"
/// too, so that it closes the window.
        action: String = "bag".to_owned(),
        /// The .ui file of the window. Empty means the kit's own.
        #[reflect(tag = "start")]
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
    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        *self.open ^= is_press_of(&self.key, event, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        *self.open ^= was_pressed(&self.key, &self.action, ctx);
        if *self.open {
            let window = self
                .window
                .get_or_insert_with(|| BagWindow::with_panels(&self.screen, &self.panels, ctx));
            window.closes_at_back = true;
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
        /// If the input map has this action, it uses the item in place of the key.
        use_action: String = "use".to_owned(),
        /// If the input map has this action, it drops one in place of the key.
        drop_action: String = "drop".to_owned(),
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
        let uses = is_press_of(&self.use_key, event, ctx);
        act_on_held(uses, is_press_of(&self.drop_key, event, ctx), ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let uses = was_pressed(&self.use_key, &self.use_action, ctx);
        act_on_held(uses, was_pressed(&self.drop_key, &self.drop_action, ctx), ctx);
        Ok(())
    }
}

fn act_on_held(uses: bool, drops: bool, ctx: &mut ScriptContext) {
    let result = match (uses, drops) {
        (true, _) => ctx.inventories().use_held(),
        (_, true) => ctx.inventories().drop_held(1),
        _ => return,
    };
    if let Some(error) = result.err().filter(|error| *error != ItemError::EmptySlot) {
        let sentence = ctx.inventories().explain(&error);
        ctx.screens().notify(sentence);
    }
}

/// Whether the kit's input, which is recorded, has had the action or else the key.
fn was_pressed(key: &KeyBinding, action: &str, ctx: &ScriptContext) -> bool {
    #[cfg(feature = "actions")]
    if let Some(controls) = plugin::<Controls>(&ctx.plugins) {
        let of_key = || matches!(*key, KeyBinding::Some(key) if controls.key_pressed(translate_key_from_ui(key)));
        return controls.action_pressed(action).unwrap_or_else(of_key);
    }
    false
}

/// For a game that does not have the kit's input.
fn is_press_of(binding: &KeyBinding, event: &Event<()>, ctx: &ScriptContext) -> bool {
    #[cfg(feature = "actions")]
    if plugin::<Controls>(&ctx.plugins).is_some() {
        return false;
    }
    let Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. } = event else {
        return false;
    };
    let is_ours = matches!(event.physical_key, PhysicalKey::Code(key) if *binding == translate_key_to_ui(key));
    is_ours && event.state.is_pressed() && !event.repeat
}
