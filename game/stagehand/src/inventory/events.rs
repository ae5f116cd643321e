//! Hearing what is done with items.

use super::{ItemKind, RecipeResource, SharedInventory, SlotChange, SlotIndex, StackWatcher};
use fyrox::{
    core::{algebra::Vector3, parking_lot::Mutex, pool::Handle},
    scene::node::Node,
};
use std::{
    collections::VecDeque,
    sync::{Arc, Weak},
};

/// Events that wait for one listener. One more pushes out the oldest.
const MOST_WAITING: usize = 65_536;

/// Something that has been done with items. Each `item` has its stack's data.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ItemEvent {
    /// An item was used. If it is consumed on use, one has been taken from the slot.
    #[non_exhaustive]
    Used { inventory: SharedInventory, slot: SlotIndex, item: ItemKind },
    /// A slot of the player's equipment holds something else, or the same with other data.
    Equipped(SlotChange),
    /// Items left an inventory, and lie at `position` as the node `pickup`.
    #[non_exhaustive]
    Dropped {
        inventory: SharedInventory,
        item: ItemKind,
        count: u32,
        pickup: Handle<Node>,
        position: Vector3<f32>,
    },
    /// A collector took items from a pickup. If those were its last, the pickup is gone.
    #[non_exhaustive]
    PickedUp {
        inventory: SharedInventory,
        item: ItemKind,
        count: u32,
        pickup: Handle<Node>,
        collector: Handle<Node>,
    },
    /// A recipe was crafted.
    #[non_exhaustive]
    Crafted { inventory: SharedInventory, recipe: RecipeResource, times: u32 },
    /// Items were bought from a shop. `item` has the data of the first.
    #[non_exhaustive]
    Bought { inventory: SharedInventory, item: ItemKind, count: u32 },
    /// Items were sold to a shop.
    #[non_exhaustive]
    Sold { inventory: SharedInventory, item: ItemKind, count: u32 },
}

type Queue = Mutex<VecDeque<ItemEvent>>;

/// One listener's events, from [`Inventories::listen`](super::Inventories::listen). They wait here
/// while its scene is paused. The default one hears nothing.
#[derive(Debug, Clone, Default)]
pub struct ItemEvents {
    queue: Arc<Queue>,
    equipment: Option<SharedInventory>,
    worn: StackWatcher,
}

impl ItemEvents {
    /// What has happened since the last call, in order, and then how the equipment has changed. The
    /// first call tells of all that is equipped.
    pub fn take(&mut self) -> Vec<ItemEvent> {
        let mut events: Vec<ItemEvent> = self.queue.lock().drain(..).collect();
        // If the caller holds the equipment, the next call has its changes.
        if let Some(equipment) = self.equipment.as_ref().and_then(SharedInventory::try_lock) {
            events.extend(self.worn.changes(&equipment).into_iter().map(ItemEvent::Equipped));
        }
        events
    }
}

/// A clone is the same list.
#[derive(Debug, Clone, Default)]
pub(super) struct Listeners(Arc<Mutex<Vec<Weak<Queue>>>>);

impl Listeners {
    pub fn add(&self, equipment: SharedInventory) -> ItemEvents {
        let events = ItemEvents { equipment: Some(equipment), ..ItemEvents::default() };
        let mut queues = self.0.lock();
        if queues.len() == queues.capacity() {
            queues.retain(|queue| queue.strong_count() > 0);
        }
        queues.push(Arc::downgrade(&events.queue));
        events
    }

    pub fn announce(&self, event: ItemEvent) {
        for queue in self.0.lock().iter().filter_map(Weak::upgrade) {
            let mut queue = queue.lock();
            if queue.len() == MOST_WAITING {
                queue.pop_front();
            }
            queue.push_back(event.clone());
        }
    }
}
