//! What lies on a planet as pickups: blocks that did not fit in the bag, and what the player dropped.

use super::{tile_region, vector};
use crate::prelude::*;
use cubeworld::{glam::Vec3, Face, Planet};
use fyrox::{scene::sprite::Sprite, script::ScriptMessageContext};
use fyrox_stagehand::{
    inventory::{Dropper, Pickup, StackData},
    pool::Lease,
};
use serde::{Deserialize, Serialize};

/// Metres a second.
const FALL_SPEED: f32 = 6.0;

/// Metres between a drop's middle and the ground that it rests on.
const HOVER: f32 = 0.3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedDrop {
    pub item: String,
    pub count: u32,
    pub position: Vec3,
    #[serde(default, skip_serializing_if = "StackData::is_empty")]
    pub data: StackData,
}

/// Each drop, with its pickup if it has one. One whose item is gone has none, and stays in the save.
#[derive(Debug, Default)]
pub(super) struct Drops(Vec<(SavedDrop, Option<Lease>)>);

impl Drops {
    pub fn restore(saved: Vec<SavedDrop>, planet: &Planet, ctx: &mut ScriptContext) -> Self {
        let dropper =
            ctx.scene.graph.linear_iter().find_map(|node| node.try_get_script::<Dropper>());
        let spare = dropper.and_then(|dropper| (*dropper.spare_prefab).clone());
        let with_pickup = |drop| {
            let pickup = spawn(&drop, &spare, planet, ctx);
            (drop, pickup)
        };
        Self(saved.into_iter().map(with_pickup).collect())
    }

    /// Returns false, and keeps nothing, if no pickup can be made.
    pub fn add(&mut self, drop: SavedDrop, planet: &Planet, ctx: &mut ScriptContext) -> bool {
        spawn(&drop, &None, planet, ctx).map(|pickup| self.0.push((drop, Some(pickup)))).is_some()
    }

    /// Takes on a pickup that the kit has made of what the player dropped.
    pub fn adopt(&mut self, drop: SavedDrop, pickup: Handle<Node>, ctx: &mut ScriptContext) {
        self.0.push((drop, lease_or_remove(pickup, ctx)));
    }

    /// One that is inside a block rises out of it.
    pub fn fall(&mut self, planet: &Planet, dt: f32, graph: &mut Graph) {
        let is_solid = |point: Vec3| planet.block(point.floor().as_ivec3()).is_solid();
        for (drop, pickup) in &mut self.0 {
            let Some(Ok(node)) = pickup.map(|pickup| graph.try_get_node_mut(pickup.node())) else {
                continue;
            };
            let (up, step) = (Face::of(drop.position).up(), (FALL_SPEED * dt).min(HOVER));
            if is_solid(drop.position) {
                drop.position += up * HOVER;
            } else if drop.position.dot(up) > 1.0 && !is_solid(drop.position - up * (HOVER + step))
            {
                drop.position -= up * step;
            } else {
                continue;
            }
            node.set_position(vector(drop.position));
        }
    }

    /// Takes the pickups out of the scene.
    pub fn release(self, ctx: &mut impl Services) {
        self.0
            .iter()
            .filter_map(|(_, pickup)| *pickup)
            .for_each(|pickup| _ = ctx.pools().release(pickup));
    }

    /// Forgets what has been picked up, and returns what is left.
    pub fn left(&mut self, ctx: &mut ScriptMessageContext) -> Vec<SavedDrop> {
        self.0.retain_mut(|(drop, pickup)| {
            if let Some(pickup) = *pickup {
                let live = ctx.pools().is_live(pickup);
                let script = ctx.scene.graph.try_get_script_of::<Pickup>(pickup.node());
                drop.count = script.ok().filter(|_| live).map_or(0, |script| *script.count);
            }
            drop.count > 0
        });
        self.0.iter().map(|(drop, _)| drop.clone()).collect()
    }
}

fn spawn(
    drop: &SavedDrop,
    spare: &Option<ModelResource>,
    planet: &Planet,
    ctx: &mut ScriptContext,
) -> Option<Lease> {
    let item = ctx.inventories().kind(&drop.item)?.with_data(drop.data.clone());
    let node = Pickup::place(&item, drop.count, vector(drop.position), spare, ctx).ok()?;
    let pickup = lease_or_remove(node, ctx)?;
    // A pickup that shows no icon shows the block's side.
    let shows_icon = ctx.scene.graph[node].try_get_script::<Pickup>()?.icon.is_some();
    let kind = planet.blocks().for_item(&drop.item).and_then(|block| planet.blocks().kind(block));
    if let (Some(kind), Ok(sprite)) =
        (kind.filter(|_| !shows_icon), ctx.scene.graph.try_get_mut_of_type::<Sprite>(node))
    {
        sprite.set_uv_rect(tile_region(kind.side));
    }
    Some(pickup)
}

/// Only a pooled instance whose root is the pickup can be followed.
fn lease_or_remove(node: Handle<Node>, ctx: &mut ScriptContext) -> Option<Lease> {
    let is_pickup = ctx.scene.graph.try_get_script_of::<Pickup>(node).is_ok();
    match ctx.pools().lease_of(node) {
        Some(lease) if is_pickup => return Some(lease),
        Some(lease) => _ = ctx.pools().release(lease),
        None if is_pickup => ctx.scene.graph.remove_node(node),
        None => (),
    }
    None
}
