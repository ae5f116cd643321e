//! Dropping items from an inventory into the world.

use super::{
    store::PLAYER, Drag, Inventories, InventoryAccess, ItemError, ItemEvent, Pickup,
    SharedInventory, SlotIndex,
};
use crate::{
    context::plugin,
    macros::derives::*,
    pool::PoolPlugin,
    screen::Screens,
    space::{current_position, current_rotation},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    plugin::{error::GameResult, PluginContext},
    resource::model::ModelResource,
    scene::{dim2, graph::Graph, node::Node, rigidbody::RigidBody, Scene, SceneContainer},
    script::{ScriptContext, ScriptTrait},
};

script! {
    /// Lets the player drop items. They appear by this node, as pickups.
    Dropper "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c602c" {
        /// Whether items can be dropped now.
        allowed: bool = true,
        /// Metres from this node to where they appear, along its own axes.
        offset: Vector3<f32>,
        /// Metres a second that a pickup with a rigid body is thrown at, along this node's axes.
        throw: Vector3<f32>,
        /// A pooled pickup for items whose world prefab has no pool here. With none, those are plain sprites.
        spare_prefab: Option<ModelResource>,
        /// The name of the inventory that it drops for. Empty means the player's.
        inventory: String,
    }
    running {
        is_listed: bool,
    }
}

impl ScriptTrait for Dropper {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if !std::mem::replace(&mut self.is_listed, true) {
            let dropper = ListedDropper {
                scene: ctx.scene_handle,
                node: ctx.handle,
                ready_for: self.allowed.then(|| (*self.inventory).clone()),
                pools: plugin(&ctx.plugins).cloned().unwrap_or_default(),
                screens: plugin(&ctx.plugins).cloned().unwrap_or_default(),
            };
            ctx.inventories().state().drops.droppers.push(dropper);
        }
        Ok(())
    }
}

#[derive(Clone)]
struct ListedDropper {
    scene: Handle<Scene>,
    node: Handle<Node>,
    /// The name of its inventory, unless it is switched off.
    ready_for: Option<String>,
    pools: PoolPlugin,
    screens: Screens,
}

/// The kit's update makes the drops, as only that reaches a paused level. Until then the items stay in
/// their slot, so no save ever finds them in neither place.
#[derive(Default)]
pub(super) struct Drops {
    droppers: Vec<ListedDropper>,
    wishes: Vec<(SharedInventory, Drag)>,
}

impl Drops {
    /// An inventory with no dropper of its own, such as a chest's, uses the player's.
    fn dropper_for(&self, inventory: &SharedInventory) -> Option<&ListedDropper> {
        let of =
            |name: &str| self.droppers.iter().rfind(|it| it.ready_for.as_deref() == Some(name));
        of(inventory.name()).or_else(|| of(PLAYER))
    }

    fn refresh(&mut self, scenes: &SceneContainer) {
        self.droppers.retain_mut(|listed| {
            let Ok(Scene { graph, .. }) = scenes.try_get(listed.scene) else { return false };
            let Ok(dropper) = graph.try_get_script_of::<Dropper>(listed.node) else { return false };
            let is_ready = *dropper.allowed && graph[listed.node].is_globally_enabled();
            listed.ready_for = is_ready.then(|| (*dropper.inventory).clone());
            true
        });
    }
}

impl Inventories {
    /// Drops up to `count` of the stack in `slot` by a [`Dropper`]. They leave the slot in the kit's next
    /// update, paused or not, and stay in it if no pickup can be made.
    pub fn drop_slot(
        &self,
        inventory: &SharedInventory,
        slot: SlotIndex,
        count: u32,
    ) -> Result<(), ItemError> {
        let mut drag = inventory.lock().drag(slot).ok_or(ItemError::EmptySlot)?;
        if self.state().drops.dropper_for(inventory).is_none() {
            return Err(ItemError::NoDropper);
        }
        if !drag.item.is_droppable() {
            return Err(ItemError::Undroppable(drag.item.id().clone()));
        }
        drag.count = drag.count.min(count);
        if droppable_part(inventory, &drag).is_none() && count > 0 {
            return Err(ItemError::Refused(drag.item.id().clone()));
        }
        self.state().drops.wishes.push((inventory.clone(), drag));
        Ok(())
    }

    /// Drops up to `count` of what the player holds.
    pub fn drop_held(&self, count: u32) -> Result<(), ItemError> {
        let player = self.player();
        let held = player.lock().held_slot().ok_or(ItemError::EmptySlot)?;
        self.drop_slot(&player, held, count)
    }

    /// Leaves in their slots the items that were about to be dropped.
    pub(crate) fn cancel_drops(&self) {
        self.state().drops.wishes.clear();
    }

    pub(super) fn make_drops(&self, ctx: &mut PluginContext) {
        self.state().drops.refresh(ctx.scenes);
        let wishes = std::mem::take(&mut self.state().drops.wishes);
        for (inventory, wish) in wishes {
            let dropper = self.state().drops.dropper_for(&inventory).cloned();
            if let Some((dropper, drag)) = dropper.zip(droppable_part(&inventory, &wish)) {
                self.make_drop(inventory, drag, &dropper, ctx);
            }
        }
    }

    fn make_drop(
        &self,
        inventory: SharedInventory,
        drag: Drag,
        listed: &ListedDropper,
        ctx: &mut PluginContext,
    ) {
        let Drag { from, item, count } = drag;
        let scene = &mut ctx.scenes[listed.scene];
        let Ok(dropper) = scene.graph.try_get_script_of::<Dropper>(listed.node).cloned() else {
            return;
        };
        let turn = current_rotation(&scene.graph, listed.node);
        let position = current_position(&scene.graph, listed.node).unwrap_or_default()
            + turn * *dropper.offset;
        let mut pools = listed.pools.in_scene(listed.scene, scene, ctx.resource_manager);
        let Ok(pickup) =
            Pickup::place_with(&item, count, position, &dropper.spare_prefab, self, &mut pools)
        else {
            listed.screens.notify(ItemError::NoDropper.to_string());
            return;
        };
        inventory.lock().take_from(from, count);
        Pickup::shun(pickup, &dropper.inventory, &mut pools);
        throw(pickup, turn * *dropper.throw, &mut scene.graph);
        self.announce(ItemEvent::Dropped { inventory, item, count, pickup, position });
    }
}

/// What the slot holds of `wish` now, and the inventory's rule lets go.
fn droppable_part(inventory: &SharedInventory, wish: &Drag) -> Option<Drag> {
    let inventory = inventory.lock();
    let stack = inventory.dragged(wish)?;
    let count =
        inventory.permitted(stack.item(), wish.count.min(stack.count()), Some(wish.from), None);
    (count > 0).then(|| Drag { from: wish.from, item: stack.item().clone(), count })
}

/// Sets the velocity of the first rigid body at or below `root`.
fn throw(root: Handle<Node>, velocity: Vector3<f32>, graph: &mut Graph) {
    let is_body = &mut |node: &Node| node.is_rigid_body() || node.is_rigid_body2d();
    let body = graph.find(root, is_body).map(|(body, _)| body).unwrap_or_default();
    if velocity == Vector3::zeros() || !crate::space::is_finite(&velocity) {
        return;
    }
    if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(body) {
        body.set_lin_vel(velocity);
    } else if let Ok(body) = graph.try_get_mut_of_type::<dim2::rigidbody::RigidBody>(body) {
        body.set_lin_vel(velocity.xy());
    }
}
