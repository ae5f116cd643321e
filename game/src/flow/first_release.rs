//! The first release had four scripts of its own that the kit now has. A scene that names one gets
//! the kit's, set up as it behaved, and names the kit's once it is saved.

use super::{MenuStyle, Pause, SavesMenu, SettingsMenu, MENU};
use fyrox::{
    core::{
        log::Log,
        uuid::{uuid, Uuid},
    },
    script::{
        constructor::{ScriptConstructor, ScriptConstructorContainer},
        Script, ScriptTrait,
    },
};

pub(super) fn register(scripts: &ScriptConstructorContainer) {
    let mut pause = Pause::default();
    *pause.title = MENU.to_owned();
    *pause.asks = false;
    let mut saves = SavesMenu::default();
    *saves.slot_name = "Sector {0}".to_owned();

    add(uuid!("a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1000"), "Menu Style", MenuStyle::default(), scripts);
    add(uuid!("a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1006"), "Pause", pause, scripts);
    add(
        uuid!("a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1009"),
        "Settings",
        SettingsMenu::default(),
        scripts,
    );
    add(uuid!("a51f01d0-6c1e-4d57-8a0b-5e8f4c2a100a"), "Saves", saves, scripts);
}

fn add<T: ScriptTrait + Clone>(
    id: Uuid,
    name: &str,
    script: T,
    scripts: &ScriptConstructorContainer,
) {
    let constructor = ScriptConstructor {
        constructor: Box::new(move || Script::new(script.clone())),
        name: format!("Version 1 {name}"),
        source_path: file!(),
        assembly_name: env!("CARGO_PKG_NAME"),
    };
    Log::verify(scripts.add_custom(id, constructor));
}
