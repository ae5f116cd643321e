//! A sword with data of its own is crafted, worn and dropped.

mod stage;

use fyrox_stagehand::inventory::*;
use stage::*;

/// In a game this is an `.item` file, and a field of a script refers to it.
fn item(id: &str) -> Option<ItemResource> {
    let mut item = Item::default();
    item.id = id.to_owned();
    Some(ItemResource::new_embedded(item))
}

/// Runs the example.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut run, kit) = engine();
    play(&mut run, node(Dropper::default()));
    run.steps(2);
    let (inventories, player) = (&kit.inventories, kit.inventories.player());
    let mut events = inventories.listen();

    let mut recipe = Recipe::default();
    recipe.inputs.push(ItemCount { item: item("iron"), count: 3 });
    recipe.outputs.push(ItemCount { item: item("sword"), count: 1 });
    player.lock().add_exactly(&ItemKind::new("iron", 64)?, 3)?;
    inventories.craft(&Some(RecipeResource::new_embedded(recipe)), 1, &player)?;

    player.lock().set_data(SlotIndex(0), StackData::default().with("wear", 12)?);
    inventories.drop_held(1)?;
    run.steps(1);

    let Some(ItemEvent::Dropped { item, .. }) = events.take().pop() else {
        return Err("nothing was dropped".into());
    };
    println!("A {} with {} lies on the ground.", item.id(), item.data());
    assert_eq!(item.data().get("wear"), Some(12));
    Ok(())
}
