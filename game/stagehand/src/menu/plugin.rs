//! What the menus add to the engine, and what they share.

use super::*;
use crate::{
    built_in,
    context::{service, Context},
    level::Levels,
    macros::derives::*,
    shared::shared_plugin,
};
use fyrox::{
    gui::inspector::editors::{
        inherit::InheritablePropertyEditorDefinition, PropertyEditorDefinitionContainer,
    },
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
};
use std::{path::PathBuf, sync::Arc};

shared_plugin! {
    /// Registers the ready-made screens, and keeps their style.
    Menus(State)
}

#[derive(Default)]
struct State {
    style: Option<MenuStyle>,
    wants_quitting: bool,
}

pub(super) trait MenuAccess: Context {
    fn menus(&mut self) -> Menus {
        service(self.caller().plugins)
    }

    fn levels(&mut self) -> Levels {
        service(self.caller().plugins)
    }

    fn player_settings(&mut self) -> PlayerSettings {
        service(self.caller().plugins)
    }
}

impl<T: Context + ?Sized> MenuAccess for T {}

impl Menus {
    /// Ends the game in the next frame, as its window's close button does.
    pub fn quit(&self) {
        self.state.borrow_mut().wants_quitting = true;
    }

    pub(super) fn style(&self) -> Option<MenuStyle> {
        self.state.borrow().style.clone()
    }

    pub(super) fn set_style(&self, style: MenuStyle) {
        self.state.borrow_mut().style = Some(style);
    }
}

impl Plugin for Menus {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        (ctx.serialization_context.script_constructors)
            .add::<MenuStyle>("Menu Style")
            .add::<TitleMenu>("Title Menu")
            .add::<LoadingScreen>("Loading Screen")
            .add::<Playing>("Playing")
            .add::<PauseMenu>("Pause Menu")
            .add::<SettingsMenu>("Settings Menu")
            .add::<SavesMenu>("Saves Menu")
            .add::<Confirmation>("Confirmation")
            .add::<GameOver>("Game Over");
        #[cfg(feature = "items")]
        ctx.serialization_context.script_constructors.add::<super::BagMenu>("Bag Menu");
        for screen in built_in::MENU_SCREENS {
            built_in::add_screen(&screen, &ctx)?;
        }
        built_in::add_prefab(&built_in::MENUS, &ctx)?;
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        register_rows!(editors: OverlayKey);
        editors.insert(InheritablePropertyEditorDefinition::<PathBuf>::new());
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if self.state.borrow().wants_quitting {
            ctx.loop_controller.exit();
        }
        Ok(())
    }
}
