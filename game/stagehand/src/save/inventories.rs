//! The inventories' two sections of a save.

use super::{plugin::Rider, SaveError, SaveLayout, Saves, Section};
use crate::inventory::{Inventories, SavedContainers, SavedInventory};

/// The player's inventory in a save. It is absent until the game has opened one.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct PlayerInventory(Option<SavedInventory>);

impl Section for SavedInventory {
    const NAME: &'static str = "inventory";
    const VERSION: u32 = 1;
}

impl Section for PlayerInventory {
    const NAME: &'static str = SavedInventory::NAME;
    const VERSION: u32 = SavedInventory::VERSION;
}

impl Section for SavedContainers {
    const NAME: &'static str = "containers";
    const VERSION: u32 = 1;
}

impl Rider for Inventories {
    fn sections(&self, layout: SaveLayout) -> SaveLayout {
        layout.section::<PlayerInventory>().section::<SavedContainers>()
    }

    fn put_into(&self, saves: &mut Saves) -> Result<(), SaveError> {
        let (player, containers) = self.store();
        saves.set(PlayerInventory(player))?;
        saves.set(containers)
    }

    fn take_from(&self, saves: &Saves) {
        let player = saves.get::<PlayerInventory>().ok().and_then(|player| player.0.clone());
        self.load(player, saves.get::<SavedContainers>().cloned().unwrap_or_default());
    }
}
