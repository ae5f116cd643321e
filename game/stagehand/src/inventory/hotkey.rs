//! A bag window that needs no code.

use super::BagWindow;
use crate::{macros::derives::*, screen::ScreenResource};
use fyrox::{
    event::{Event, WindowEvent},
    gui::{key::KeyBinding, message::KeyCode},
    keyboard::PhysicalKey,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
    utils::translate_key_to_ui,
};

script! {
    /// Opens and closes the player's bag at a key. The game goes on meanwhile; to pause it or to show a
    /// chest, open a [`BagWindow`] from a status instead.
    BagHotkey "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6010" {
        /// The key that opens and closes the window.
        key: KeyBinding = KeyBinding::Some(KeyCode::KeyE),
        /// The .ui file of the window. Empty means the kit's own.
        screen: Option<ScreenResource>,
        /// Whether the window is open. The key switches this, and so can a script.
        open: bool,
    }
    running {
        window: Option<BagWindow>,
    }
}

impl ScriptTrait for BagHotkey {
    fn on_os_event(&mut self, event: &Event<()>, _: &mut ScriptContext) -> GameResult {
        if let Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. } = event {
            let ours = matches!(event.physical_key, PhysicalKey::Code(key) if *self.key == translate_key_to_ui(key));
            *self.open ^= ours && event.state.is_pressed() && !event.repeat;
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if *self.open {
            let window =
                self.window.get_or_insert_with(|| BagWindow::open(&self.screen, None, ctx));
            *self.open = !window.update(ctx);
        }
        if let Some(mut window) = self.window.take_if(|_| !*self.open) {
            window.close();
        }
        Ok(())
    }
}
