//! Ready-made screens, as statuses that need no code: title, play, pause, settings with controls,
//! save slots, loading, a confirmation and game over.
//!
//! Each works by mouse, by keyboard and by gamepad. [`Menu`] gives a game's own screens the same.

#[cfg(feature = "items")]
mod bag;
mod buttons;
mod controls_page;
mod game_over;
mod guard;
mod links;
mod loading;
mod pause;
mod playing;
mod plugin;
mod preferences;
mod question;
mod save_details;
mod saved_game;
mod saves;
mod settings;
mod style;
mod title;

#[cfg(feature = "items")]
pub use bag::BagMenu;
pub use buttons::Menu;
pub use game_over::GameOver;
pub(crate) use links::mistakes;
pub use loading::LoadingScreen;
pub use pause::PauseMenu;
pub use playing::{OverlayKey, Playing};
pub use plugin::Menus;
pub use preferences::{PlayerSettings, Preferences};
pub use question::{Confirmation, Question};
pub use saves::SavesMenu;
pub use settings::SettingsMenu;
pub use style::MenuStyle;
pub use title::TitleMenu;

/// What the statuses' files need.
mod prelude {
    pub(super) use super::{links::hide_unlinked, plugin::MenuAccess, saved_game::SavedGame, Menu};
    pub(super) use crate::{
        built_in,
        clock::ClockAccess,
        input::{ControlAccess, MenuInput},
        macros::derives::*,
        screen::{Screen, ScreenAccess, ScreenResource},
        status,
        status::{Status, StatusAccess},
    };
    pub(super) use fyrox::{plugin::error::GameResult, script::ScriptContext};
}
