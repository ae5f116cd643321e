//! Putting items into the world.

use super::{look, Pickup};
use crate::{
    context::Context,
    inventory::{Inventories, InventoryAccess, ItemKind, ItemResource},
    pool::{Lease, PoolAccess, Pools, SpawnError},
    prefab::PrefabName,
    space,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{base::BaseBuilder, graph::Graph, node::Node, sprite::SpriteBuilder},
};

/// Metres from the middle to the edge of a pickup that has no prefab.
const PLAIN_SIZE: f32 = 0.25;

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
        let mut pools = ctx.pools();
        let (lease, node) = spawn_holder(&prefab, at, &mut pools)?;
        if let Ok(pickup) = pools.scene.graph.try_get_script_of_mut::<Self>(node) {
            *pickup.item = Some(item.clone());
            *pickup.count = count;
        }
        Ok(lease)
    }

    /// Puts `count` of `item` into the world with their data, and returns the node that shows them.
    ///
    /// That is the item's world prefab, if this scene has a pool for it. Otherwise it is `spare`, a
    /// pooled prefab whose Pickup shows icons. With neither, it is a plain sprite of the icon.
    pub fn place(
        item: &ItemKind,
        count: u32,
        at: Vector3<f32>,
        spare: &Option<ModelResource>,
        ctx: &mut impl Context,
    ) -> Result<Handle<Node>, SpawnError> {
        let inventories = ctx.inventories();
        Self::place_with(item, count, at, spare, &inventories, &mut ctx.pools())
    }

    pub(in crate::inventory) fn place_with(
        item: &ItemKind,
        count: u32,
        at: Vector3<f32>,
        spare: &Option<ModelResource>,
        inventories: &Inventories,
        pools: &mut Pools,
    ) -> Result<Handle<Node>, SpawnError> {
        let id = item.id().as_str();
        let own = inventories.describe(id, |file| file.world_prefab.clone()).flatten();
        let prefab = own.filter(|own| pools.can_spawn(own)).or_else(|| spare.clone());
        let (root, node) = match prefab {
            Some(_) => {
                spawn_holder(&prefab, at, pools).map(|(lease, node)| (lease.node(), node))?
            }
            None => place_plain(id, at, pools).map(|node| (node, node))?,
        };
        let graph = &mut pools.scene.graph;
        if let Ok(pickup) = graph.try_get_script_of_mut::<Self>(node) {
            *pickup.item = inventories.item(id);
            *pickup.count = count;
            *pickup.data = item.data().to_string();
            pickup.state.kind = Some(item.clone());
            if pickup.item.is_none() {
                id.clone_into(&mut pickup.life.id);
            }
            // Now, as the scene may be paused behind the bag window.
            look::show_icon(item, *pickup.icon, inventories, graph);
        }
        Ok(root)
    }

    /// Builds the sprite that shows an item with no prefab.
    pub(crate) fn build_plain(graph: &mut Graph) -> Handle<Node> {
        let base = BaseBuilder::new().with_name("Pickup");
        let node = SpriteBuilder::new(base).with_size(PLAIN_SIZE).build(graph).to_base();
        let mut pickup = Self::default();
        *pickup.icon = node;
        graph[node].add_script(pickup);
        node
    }

    pub(crate) fn is_plain(node: &Node) -> bool {
        node.is_sprite()
            && node.try_get_script::<Self>().is_some_and(|it| *it.icon == node.handle())
    }

    /// Keeps the pickup below `root` from those who fill `inventory`, until they have stepped away.
    pub(in crate::inventory) fn shun(root: Handle<Node>, inventory: &str, pools: &mut Pools) {
        let graph = &mut pools.scene.graph;
        let holder = graph.find(root, &mut |node| node.has_script::<Self>()).map(|(node, _)| node);
        if let Ok(pickup) = graph.try_get_script_of_mut::<Self>(holder.unwrap_or_default()) {
            pickup.life.shuns = Some(inventory.to_owned());
        }
    }
}

/// Spawns a prefab, and readies its first Pickup to be given other items.
fn spawn_holder(
    prefab: &Option<ModelResource>,
    at: Vector3<f32>,
    pools: &mut Pools,
) -> Result<(Lease, Handle<Node>), SpawnError> {
    let lease = pools.spawn(prefab).at(at).go()?;
    let found = pools.scene.graph.find(lease.node(), &mut |node| node.has_script::<Pickup>());
    let Some((node, _)) = found else {
        let name = prefab.as_ref().map(|prefab| PrefabName::of(prefab, pools.resources).file);
        let error = SpawnError::NoPickup(name.unwrap_or_default());
        let _ = pools.release(lease);
        pools.log_once(error.to_string());
        return Err(error);
    };
    let is_reused = Pickup::rewind_on_release(node, pools);
    if let Ok(pickup) = pools.scene.graph.try_get_script_of_mut::<Pickup>(node) {
        if is_reused {
            pickup.remember();
        }
        pickup.life.is_dropped = true;
    }
    Ok((lease, node))
}

fn place_plain(id: &str, at: Vector3<f32>, pools: &mut Pools) -> Result<Handle<Node>, SpawnError> {
    if !space::is_finite(&at) {
        return Err(SpawnError::NotFinite(id.into()));
    }
    let graph = &mut pools.scene.graph;
    let node = Pickup::build_plain(graph);
    graph[node].set_name(format!("Pickup {id}"));
    space::move_to(graph, node, at);
    graph.update_hierarchical_data_for_descendants(node);
    Ok(node)
}
