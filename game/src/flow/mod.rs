//! The game's statuses: from launch to play and back.

mod bag;
mod codex;
mod first_release;
mod intermission;
mod intro;
mod loading;
mod login;
mod menu;
mod outcome;
mod playing;

pub use bag::BagStatus;
pub use codex::Codex;
pub use fyrox_stagehand::menu::{MenuStyle, PauseMenu as Pause, SavesMenu, SettingsMenu};
pub use intermission::Intermission;
pub use intro::Intro;
pub(crate) use loading::Destination;
pub use loading::Loading;
pub use login::Login;
pub use menu::Menu;
pub use outcome::OutcomeStatus;
pub use playing::Playing;

use fyrox::{scene::node::Node, script::constructor::ScriptConstructorContainer};

// The names that the statuses have in the boot scene's StatusManager.
const LOGIN: &str = "Login";
const MENU: &str = "Menu";
pub(crate) const LOADING: &str = "Loading";
const GAME: &str = "Game";
const PAUSE: &str = "Pause";
const BAG: &str = "Bag";
const SETTINGS: &str = "Settings";
const CODEX: &str = "Codex";
const SAVES: &str = "Saves";
const OUTCOME: &str = "Outcome";
const INTERMISSION: &str = "Intermission";
const SHOP: &str = "Shop";
const ENDING: &str = "Ending";

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts
        .add::<Intro>("Intro Status")
        .add::<Login>("Login Status")
        .add::<Menu>("Menu Status")
        .add::<Loading>("Loading Status")
        .add::<Playing>("Game Status")
        .add::<BagStatus>("Bag Overlay")
        .add::<Intermission>("Intermission Overlay")
        .add::<Codex>("Codex Overlay")
        .add::<OutcomeStatus>("Outcome Overlay");
    first_release::register(scripts);
}

pub(crate) fn mistakes(node: &Node) -> Vec<String> {
    node.try_get_scripts::<Loading>().flat_map(Loading::mistakes).collect()
}

/// What the statuses' files need.
mod prelude {
    pub(super) use crate::{input::Action, prelude::*};
    pub use fyrox_stagehand::{
        menu::Menu as Buttons,
        screen::{Screen, ScreenResource},
    };
}

/// A profile's name as it fits on one line of a button.
fn shortened(name: &str) -> String {
    const ROOM: usize = 18;
    let shown =
        name.chars().take(ROOM).map(|letter| if letter.is_control() { ' ' } else { letter });
    shown.chain((name.chars().count() > ROOM).then_some('…')).collect()
}
