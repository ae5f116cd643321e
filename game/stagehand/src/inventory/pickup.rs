//! Items that lie in the world, and those who pick them up.

use super::{item::kind_of, BagResource, ItemResource};
use crate::{
    context::Context,
    deadline::reached,
    inventory::InventoryAccess,
    macros::derives::*,
    pool::PoolAccess,
    pool::{Lease, SpawnError},
    prefab::PrefabName,
    screen::ScreenAccess,
    space::current_position,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node, sound::SoundBufferResource},
    script::{ScriptContext, ScriptTrait},
};

script! {
    /// Takes the pickups that come within its reach.
    Collector "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6005" {
        /// Metres from this node within which a pickup is taken.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        reach: f32 = 1.0,
        /// The name of the inventory that gets the items. Empty means the player's.
        inventory: String,
        /// The shape of that inventory, if it is not the player's.
        bag: Option<BagResource>,
    }
}

impl ScriptTrait for Collector {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let place = (ctx.scene_handle, ctx.handle);
        ctx.inventories().state().collectors.push(place);
        Ok(())
    }
}

script! {
    /// Gives a collector that comes near what fits, and stays with the rest.
    Pickup "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c6006" {
        /// The item that it gives.
        item: Option<ItemResource>,
        /// How many it has left to give.
        #[reflect(min_value = 1.0, max_value = 1_000_000.0, step = 1.0)]
        count: u32 = 1,
        /// Seconds after it appears until it can be taken.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
        delay: f32,
        /// Played when any of it is taken.
        sound: Option<SoundBufferResource>,
        /// Shown to the player when it does not all fit.
        full_notice: String = "Your bag is full.".to_owned(),
    }
    running {
        age: f64,
        /// The notice is shown once for each approach.
        told: bool,
        /// Its instance was spawned to hold these items, and goes when they have been taken.
        is_dropped: bool,
        /// The item and the count before this use, in an instance that keeps its scripts for the next.
        before_use: Option<(Option<ItemResource>, u32)>,
    }
}

impl Pickup {
    /// Spawns the item's world prefab from its pool, holding `count` of the item. They go into the
    /// prefab's first Pickup, on whichever node that is.
    pub fn spawn(
        item: &ItemResource,
        count: u32,
        at: Vector3<f32>,
        ctx: &mut impl Context,
    ) -> Result<Lease, SpawnError> {
        let prefab = item.state().data_ref().and_then(|item| item.world_prefab.clone());
        let lease = ctx.pools().spawn(&prefab).at(at).go()?;
        let caller = ctx.caller();
        let found = caller.scene.graph.find(lease.node(), &mut |node| node.has_script::<Self>());
        let Some((node, _)) = found else {
            let name = prefab.map(|prefab| PrefabName::of(&prefab, caller.resources).file);
            let error = SpawnError::NoPickup(name.unwrap_or_default());
            let mut pools = ctx.pools();
            let _ = pools.release(lease);
            pools.log_once(error.to_string());
            return Err(error);
        };
        let is_reused = Self::rewind_on_release(node, ctx);
        if let Some(pickup) = ctx.caller().scene.graph[node].try_get_script_mut::<Self>() {
            if is_reused {
                pickup.before_use = Some(((*pickup.item).clone(), *pickup.count));
            }
            *pickup.item = Some(item.clone());
            *pickup.count = count;
            pickup.is_dropped = true;
        }
        Ok(lease)
    }

    /// Returns whether the pickup on `node` is kept for its instance's next use, and so will be rewound.
    fn rewind_on_release(node: Handle<Node>, ctx: &mut impl Context) -> bool {
        let mut pools = ctx.pools();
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

    fn rewind(&mut self) {
        if let Some((item, count)) = self.before_use.take() {
            *self.item = item;
            *self.count = count;
        }
        self.age = 0.0;
        self.told = false;
        self.is_dropped = false;
    }

    /// Removes the emptied pickup's node. The rest of its instance stays, unless it was only a wrapping.
    fn vanish(&mut self, ctx: &mut ScriptContext) {
        let node = ctx.handle;
        let lease = ctx.pools().lease_of(node);
        let graph = &mut ctx.scene.graph;
        if lease.is_some_and(|lease| self.is_dropped || only_wraps(lease.node(), node, graph)) {
            // The clean-up cannot reach a script that is running.
            self.rewind();
            ctx.pools().release_self();
        } else {
            graph.remove_node(node);
        }
    }

    /// The collectors that are within reach.
    fn takers(ctx: &mut ScriptContext) -> Vec<Collector> {
        let (inventories, graph) = (ctx.inventories(), &ctx.scene.graph);
        let here = current_position(graph, ctx.handle).unwrap_or_default();
        let within_reach = |&(scene, node): &(_, _)| {
            let collector = graph
                .try_get_script_of::<Collector>(node)
                .ok()
                .filter(|_| scene == ctx.scene_handle)?;
            let near = current_position(graph, node)?.metric_distance(&here) <= *collector.reach;
            (near && graph[node].is_globally_enabled()).then(|| collector.clone())
        };
        let takers = inventories.state().collectors.iter().filter_map(within_reach).collect();
        takers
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
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let node = ctx.handle;
        // A released instance is still updated in the rest of its frame.
        if !ctx.pools().is_in_play(node) {
            return Ok(());
        }
        if self.age == 0.0 && self.before_use.is_none() && Self::rewind_on_release(node, ctx) {
            self.before_use = Some(((*self.item).clone(), *self.count));
        }
        self.age += f64::from(ctx.dt);
        let takers =
            if reached(self.age, (*self.delay).into()) { Self::takers(ctx) } else { Vec::new() };
        let Some(kind) = takers.first().and_then(|_| kind_of(&self.item)) else {
            self.told = false;
            return Ok(());
        };
        let had = *self.count;
        for taker in &takers {
            *self.count = ctx
                .inventories()
                .named(&taker.inventory, &taker.bag)
                .lock()
                .add(&kind, *self.count);
        }
        #[cfg(feature = "sound")]
        if *self.count < had {
            crate::audio::AudioAccess::audio(ctx).play(&self.sound, 1.0);
        }
        if *self.count == 0 {
            self.vanish(ctx);
        } else if takers.iter().any(|taker| taker.inventory.is_empty())
            && !std::mem::replace(&mut self.told, true)
        {
            ctx.screens().notify(self.full_notice.as_str());
        }
        Ok(())
    }
}
