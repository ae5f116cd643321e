//! The inventory's rules. Contents are written as text: `"s64 . p3"` is 64 stone, an empty slot
//! and 3 potions.

mod changes;
mod conservation;
mod limits;
mod moves;
mod restoring;
mod stack_data;

use fyrox_stagehand::inventory::*;

fn stone() -> ItemKind {
    ItemKind::new("stone", 64).unwrap()
}

fn dirt() -> ItemKind {
    ItemKind::new("dirt", 64).unwrap()
}

fn potion() -> ItemKind {
    ItemKind::new("potion", 16).unwrap().with_tags(["drink"])
}

fn drinks_only() -> TagFilter {
    TagFilter::any_of(["drink"])
}

fn lookup(id: &ItemId) -> Option<ItemKind> {
    [stone(), dirt(), potion()].into_iter().find(|item| item.id() == id)
}

fn holding(text: &str, hotbar_width: usize) -> Inventory {
    let mut inventory = Inventory::new(text.split(' ').count(), hotbar_width).unwrap();
    for (at, word) in text.split(' ').enumerate() {
        let item = match &word[..1] {
            "s" => stone(),
            "d" => dirt(),
            "p" => potion(),
            _ => continue,
        };
        assert_eq!(inventory.change(&item, word[1..].parse().unwrap(), at..at + 1), 0);
    }
    inventory
}

fn text(inventory: &Inventory) -> String {
    let word = |at| match inventory.get(SlotIndex(at)) {
        Some(stack) => format!("{}{}", &stack.item().id().as_str()[..1], stack.count()),
        None => ".".into(),
    };
    inventory.all().map(word).collect::<Vec<_>>().join(" ")
}

fn watching(inventory: &Inventory) -> Watcher {
    let mut watcher = Watcher::default();
    assert_eq!(watcher.changes(inventory).count(), inventory.all().len());
    watcher
}

fn changed(watcher: &mut Watcher, inventory: &Inventory) -> Vec<usize> {
    watcher.changes(inventory).map(|slot| slot.0).collect()
}
