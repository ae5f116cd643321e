//! Items go into the player's inventory, and show in the kit's own hotbar and bag window.

mod stage;

use fyrox_stagehand::inventory::{BagHotkey, Hotbar, ItemKind};
use stage::*;

/// Runs the example.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut run, kit) = engine();
    // In a game the kind comes from an .item file: `ctx.inventories().kind("stone")`.
    let stone = ItemKind::new("stone", 64)?;
    let left_over = kit.inventories.player().lock().add(&stone, 36 * 64 + 6);
    println!("{left_over} stones did not fit.");
    assert_eq!(left_over, 6);

    let mut bag = BagHotkey::default();
    *bag.open = true;
    play(&mut run, node(Hotbar::default()).with_script(bag));
    run.steps(3);
    for slot in ["hotbar-8", "slot-35"] {
        assert!(kit.screens.find(slot, &run.engine.user_interfaces).is_some());
    }
    Ok(())
}
