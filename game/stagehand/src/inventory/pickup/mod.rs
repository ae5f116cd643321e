//! Items that lie in the world.

mod look;
mod placing;

pub(super) use look::IconMaterials;

use super::{item::kind_of, Collector, ItemEvent, ItemKind, ItemResource, StackData};
use crate::{
    deadline::reached, inventory::InventoryAccess, macros::derives::*, pool::PoolAccess,
    pool::Pools, screen::ScreenAccess, space::current_position,
};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node, sound::SoundBufferResource},
    script::{ScriptContext, ScriptTrait},
};

script! {
    /// Gives a collector that comes near what fits, and stays with the rest.
    Pickup "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6006" {
        /// The item that it gives.
        item: Option<ItemResource>,
        /// How many it has left to give.
        #[reflect(min_value = 1.0, max_value = 1_000_000.0, step = 1.0)]
        count: u32 = 1,
        /// Their own data as JSON, such as {"wear": 3}. Empty means that of a new stack.
        data: String,
        /// Seconds after it appears until it can be taken.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
        delay: f32,
        /// Played when any of it is taken.
        sound: Option<SoundBufferResource>,
        /// Shown to the player when it does not all fit.
        full_notice: String = "Your bag is full.".to_owned(),
        /// A sprite or a 2D rectangle that is to show the item's icon, so that one prefab serves all items.
        icon: Handle<Node>,
    }
    saved {
        life: Life,
    }
    running {
        state: State,
    }
}

#[derive(Visit, Reflect, Debug, Clone, Default)]
struct Life {
    age: f64,
    /// Its instance was spawned to hold these items, and goes when they have been taken.
    is_dropped: bool,
    /// The id of what it holds, if that has no file.
    id: String,
    /// The inventory that it was dropped from. Its collectors must step away before they can take it.
    shuns: Option<String>,
}

#[derive(Debug, Clone, Default)]
struct State {
    has_appeared: bool,
    /// The notice is shown once for each approach.
    told: bool,
    /// What it holds, if that has no file.
    kind: Option<ItemKind>,
    /// The item, the count and the data before this use, in an instance that keeps its scripts for the next.
    before_use: Option<(Option<ItemResource>, u32, String)>,
}

impl Pickup {
    /// The item that it gives, with the data that its stacks get.
    pub fn kind(&self) -> Option<ItemKind> {
        if self.item.is_none() {
            return self.state.kind.clone();
        }
        let kind = kind_of(&self.item)?;
        if self.data.trim().is_empty() {
            return Some(kind);
        }
        Some(kind.with_data(self.data.parse().ok()?))
    }

    pub(crate) fn data_mistake(&self) -> Option<String> {
        let error =
            self.data.parse::<StackData>().err().filter(|_| !self.data.trim().is_empty())?;
        Some(format!("Pickup field Data: {error}."))
    }

    /// Returns whether the pickup on `node` is kept for its instance's next use, and so will be rewound.
    fn rewind_on_release(node: Handle<Node>, pools: &mut Pools) -> bool {
        let is_reused = pools.lease_of(node).is_some_and(|lease| pools.keeps_state(lease));
        if is_reused {
            pools.on_release(node, "pickup", move |graph| {
                if let Ok(pickup) = graph.try_get_script_of_mut::<Self>(node) {
                    pickup.rewind();
                }
            });
        }
        is_reused
    }

    fn remember(&mut self) {
        self.state.before_use = Some(((*self.item).clone(), *self.count, (*self.data).clone()));
    }

    fn rewind(&mut self) {
        self.life = Life::default();
        if let Some((item, count, data)) = std::mem::take(&mut self.state).before_use {
            *self.item = item;
            *self.count = count;
            *self.data = data;
        }
    }

    fn appear(&mut self, ctx: &mut ScriptContext) {
        let node = ctx.handle;
        self.state.has_appeared = true;
        if self.item.is_none() && self.state.kind.is_none() && !self.life.id.is_empty() {
            let data = self.data.parse().unwrap_or_default();
            self.state.kind = ctx.inventories().kind(&self.life.id).map(|it| it.with_data(data));
        }
        if self.state.before_use.is_none() && Self::rewind_on_release(node, &mut ctx.pools()) {
            self.remember();
        }
        if let Some(mistake) = self.data_mistake() {
            Log::err(format!("Node \"{}\": {mistake}", ctx.scene.graph[node].name()));
        }
        if let Some(kind) = self.icon.is_some().then(|| self.kind()).flatten() {
            look::show_icon(&kind, *self.icon, &ctx.inventories(), &mut ctx.scene.graph);
        }
    }

    /// Removes the emptied pickup's node. The rest of its instance stays, unless it was only a wrapping.
    fn vanish(&mut self, ctx: &mut ScriptContext) {
        let node = ctx.handle;
        let lease = ctx.pools().lease_of(node);
        let graph = &mut ctx.scene.graph;
        if lease.is_some_and(|lease| self.life.is_dropped || only_wraps(lease.node(), node, graph))
        {
            // The clean-up cannot reach a script that is running.
            self.rewind();
            ctx.pools().release_self();
        } else {
            graph.remove_node(node);
        }
    }

    /// The collectors that may take it now.
    fn takers(&mut self, ctx: &mut ScriptContext) -> Vec<(Handle<Node>, Collector)> {
        if !reached(self.life.age, (*self.delay).into()) {
            return Vec::new();
        }
        let (inventories, graph) = (ctx.inventories(), &ctx.scene.graph);
        let here = current_position(graph, ctx.handle).unwrap_or_default();
        let mut takers = inventories.state().collectors.near(here, ctx.scene_handle, graph);
        if let Some(shunned) = &self.life.shuns {
            let near = takers.len();
            takers.retain(|(_, taker)| *taker.inventory != *shunned);
            if takers.len() == near {
                self.life.shuns = None;
            }
        }
        takers
    }

    fn give(
        &mut self,
        kind: &ItemKind,
        takers: &[(Handle<Node>, Collector)],
        ctx: &mut ScriptContext,
    ) {
        let inventories = ctx.inventories();
        let had = *self.count;
        for (node, taker) in takers {
            let inventory = inventories.named(&taker.inventory, &taker.bag);
            let count = *self.count - inventory.lock().add(kind, *self.count);
            if count > 0 {
                *self.count -= count;
                let (item, pickup, collector) = (kind.clone(), ctx.handle, *node);
                inventories.announce(ItemEvent::PickedUp {
                    inventory,
                    item,
                    count,
                    pickup,
                    collector,
                });
            }
        }
        #[cfg(feature = "sound")]
        if *self.count < had {
            crate::audio::AudioAccess::audio(ctx).play(&self.sound, 1.0);
        }
    }
}

/// Whether only empty nodes lead from `root` to `node`, as the root that the editor gives a prefab does.
fn only_wraps(root: Handle<Node>, mut node: Handle<Node>, graph: &Graph) -> bool {
    while node != root {
        let Ok(parent) = graph.try_get_node(graph[node].parent()) else { return false };
        if !parent.is_pivot() || parent.children().len() > 1 {
            return false;
        }
        node = parent.handle();
    }
    true
}

impl ScriptTrait for Pickup {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        // One from a save shows its icon now, as the level may be paused.
        if self.life.age > 0.0 {
            self.appear(ctx);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let node = ctx.handle;
        // A released instance is still updated in the rest of its frame.
        if !ctx.pools().is_in_play(node) {
            return Ok(());
        }
        if !self.state.has_appeared {
            self.appear(ctx);
        }
        self.life.age += f64::from(ctx.dt);
        let takers = self.takers(ctx);
        let Some(kind) = takers.first().and_then(|_| self.kind()) else {
            self.state.told = false;
            return Ok(());
        };
        self.give(&kind, &takers, ctx);
        if *self.count == 0 {
            self.vanish(ctx);
        } else if takers.iter().any(|(_, taker)| taker.inventory.is_empty())
            && !std::mem::replace(&mut self.state.told, true)
        {
            ctx.screens().notify(self.full_notice.as_str());
        }
        Ok(())
    }
}
