//! A bag window that needs no code.

use super::BagWindow;
use crate::screen::ScreenResource;
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    event::{Event, WindowEvent},
    gui::{key::KeyBinding, message::KeyCode},
    keyboard::PhysicalKey,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
    utils::translate_key_to_ui,
};

/// Opens and closes the player's bag at a key. The game goes on meanwhile; to pause it or to show a
/// chest, open a [`BagWindow`] from a status instead.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6010")]
#[visit(optional)]
pub struct BagHotkey {
    /// The key that opens and closes the window.
    pub key: InheritableVariable<KeyBinding>,
    /// The .ui file of the window. Empty means the kit's own.
    pub screen: InheritableVariable<Option<ScreenResource>>,
    /// Whether the window is open. The key switches this, and so can a script.
    pub open: InheritableVariable<bool>,

    #[visit(skip)]
    #[reflect(hidden)]
    window: Option<BagWindow>,
}

impl Default for BagHotkey {
    fn default() -> Self {
        Self {
            key: KeyBinding::Some(KeyCode::KeyE).into(),
            screen: None.into(),
            open: false.into(),
            window: None,
        }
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
