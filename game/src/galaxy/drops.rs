//! Blocks that did not fit in the bag, and lie on the planet as pickups.

use super::{tile_region, vector};
use crate::prelude::*;
use cubeworld::{glam::Vec3, Face, Planet};
use fyrox::{scene::sprite::Sprite, script::ScriptMessageContext};
use fyrox_stagehand::{inventory::Pickup, pool::Lease};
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
}

/// Each drop, with its pickup if it has one. One whose item is gone has none, and stays in the save.
#[derive(Debug, Default)]
pub(super) struct Drops(Vec<(SavedDrop, Option<Lease>)>);

impl Drops {
    pub fn restore(saved: Vec<SavedDrop>, planet: &Planet, ctx: &mut ScriptContext) -> Self {
        let with_pickup = |drop| {
            let pickup = spawn(&drop, planet, ctx);
            (drop, pickup)
        };
        Self(saved.into_iter().map(with_pickup).collect())
    }

    /// Returns false, and keeps nothing, if no pickup can be made.
    pub fn add(&mut self, drop: SavedDrop, planet: &Planet, ctx: &mut ScriptContext) -> bool {
        spawn(&drop, planet, ctx).map(|pickup| self.0.push((drop, Some(pickup)))).is_some()
    }

    pub fn fall(&mut self, planet: &Planet, dt: f32, graph: &mut Graph) {
        for (drop, pickup) in &mut self.0 {
            let (up, step) = (Face::of(drop.position).up(), (FALL_SPEED * dt).min(HOVER));
            let below = (drop.position - up * (HOVER + step)).floor().as_ivec3();
            let node = pickup.and_then(|pickup| graph.try_get_node_mut(pickup.node()).ok());
            if let Some(node) =
                node.filter(|_| drop.position.dot(up) > 1.0 && !planet.block(below).is_solid())
            {
                drop.position -= up * step;
                node.set_position(vector(drop.position));
            }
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

fn spawn(drop: &SavedDrop, planet: &Planet, ctx: &mut ScriptContext) -> Option<Lease> {
    let item = ctx.inventories().item(&drop.item)?;
    let pickup = Pickup::spawn(&item, drop.count, vector(drop.position), ctx).ok()?;
    if ctx.scene.graph.try_get_script_of::<Pickup>(pickup.node()).is_err() {
        let _ = ctx.pools().release(pickup);
        return None;
    }
    let kind = planet.blocks().for_item(&drop.item).and_then(|block| planet.blocks().kind(block));
    if let (Some(kind), Ok(sprite)) =
        (kind, ctx.scene.graph.try_get_mut_of_type::<Sprite>(pickup.node()))
    {
        sprite.set_uv_rect(tile_region(kind.side));
    }
    Some(pickup)
}
