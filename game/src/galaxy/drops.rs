//! What lies on a body as pickups: blocks that did not fit in the bag, and what the player dropped.
//!
//! The kit saves them with the level. Each has its body's key as its tag, and is enabled only while
//! that body is the reference.

use super::{tile_region, vector};
use crate::prelude::*;
use cubeworld::{glam::Vec3, Face, Planet};
use fyrox::scene::sprite::Sprite;
use fyrox_stagehand::inventory::{Dropper, ItemEvent, ItemEvents, Pickup, StackData};
use serde::{Deserialize, Serialize};

/// Metres a second.
const FALL_SPEED: f32 = 6.0;

/// Metres between a drop's middle and the ground that it rests on.
const HOVER: f32 = 0.3;

/// Metres within which broken blocks join one pickup, so that long digging leaves few.
const HEAPING: f32 = 6.0;

/// A drop that has no pickup yet. The section `planets` of an older save lists such.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedDrop {
    pub item: String,
    pub count: u32,
    pub position: Vec3,
    #[serde(default, skip_serializing_if = "StackData::is_empty")]
    pub data: StackData,
}

/// The pickups of the reference body.
#[derive(Debug, Default)]
pub(super) struct Drops {
    /// The body's key, or the empty text between bodies.
    body: String,
    roots: Vec<Handle<Node>>,
    item_events: ItemEvents,
}

impl Drops {
    /// Shows the pickups of `body`, and puts all others away.
    pub fn of(body: String, ctx: &mut ScriptContext) -> Self {
        let mut drops = Self { body, roots: Vec::new(), item_events: ctx.inventories().listen() };
        let pickups = ctx.scene.graph.pair_iter().filter(|(_, node)| node.has_script::<Pickup>());
        for pickup in pickups.map(|(pickup, _)| pickup).collect::<Vec<_>>() {
            let root = ctx.pools().lease_of(pickup).map_or(pickup, |lease| lease.node());
            let node = &mut ctx.scene.graph[root];
            // One that was dropped in a pause, and saved in it, has no tag yet.
            if node.tag().is_empty() && node.is_enabled() || node.tag() == drops.body {
                drops.adopt(root, &mut ctx.scene.graph);
            } else {
                node.set_enabled(false);
            }
            // Now, or it could be picked up on the wrong body for a frame.
            if !ctx.scene.graph[root].is_enabled() {
                ctx.scene.graph.update_hierarchical_data_for_descendants(root);
            }
        }
        drops
    }

    fn adopt(&mut self, root: Handle<Node>, graph: &mut Graph) {
        if let Ok(node) = graph.try_get_node_mut(root) {
            node.set_tag(self.body.clone());
            node.set_enabled(true);
            self.roots.push(root);
        }
    }

    /// Makes pickups of `saved`, and leaves in it those whose item is gone, or that find no room.
    pub fn take_from(
        &mut self,
        saved: &mut Vec<SavedDrop>,
        planet: &Planet,
        ctx: &mut ScriptContext,
    ) {
        let dropper =
            ctx.scene.graph.linear_iter().find_map(|node| node.try_get_script::<Dropper>());
        let spare = dropper.and_then(|dropper| (*dropper.spare_prefab).clone());
        saved.retain(|drop| !self.add(drop, &spare, planet, ctx));
    }

    /// Returns false if no pickup can be made.
    pub fn add(
        &mut self,
        drop: &SavedDrop,
        spare: &Option<ModelResource>,
        planet: &Planet,
        ctx: &mut ScriptContext,
    ) -> bool {
        let Some(item) = ctx.inventories().kind(&drop.item) else { return false };
        let (item, at) = (item.with_data(drop.data.clone()), vector(drop.position));
        let Ok(root) = Pickup::place(&item, drop.count, at, spare, ctx) else { return false };
        self.adopt(root, &mut ctx.scene.graph);
        show_block(root, &drop.item, planet, &mut ctx.scene.graph);
        true
    }

    /// Adds a drop to a pickup of the same item that lies near it. Returns false if there is none.
    pub fn heap(&self, drop: &SavedDrop, graph: &mut Graph) -> bool {
        for &root in &self.roots {
            let Ok(node) = graph.try_get_node_mut(root) else { continue };
            let gap = node.local_transform().position().metric_distance(&vector(drop.position));
            if gap > HEAPING || !node.is_enabled() {
                continue;
            }
            let Some(pickup) = node.try_get_script_mut::<Pickup>() else { continue };
            if pickup
                .kind()
                .is_some_and(|it| it.id().as_str() == drop.item && *it.data() == drop.data)
            {
                *pickup.count = pickup.count.saturating_add(drop.count);
                return true;
            }
        }
        false
    }

    /// Takes on what the player has dropped, and lets all fall. One that is inside a block rises out of it.
    pub fn update(&mut self, planet: &Planet, dt: f32, graph: &mut Graph) {
        for event in self.item_events.take() {
            if let ItemEvent::Dropped { pickup, item, .. } = event {
                self.adopt(pickup, graph);
                show_block(pickup, item.id().as_str(), planet, graph);
            }
        }
        self.roots.sort_unstable();
        self.roots.dedup();
        self.roots.retain(|&root| graph.try_get_node(root).is_ok_and(|node| node.is_enabled()));
        let is_solid = |point: Vec3| planet.block(point.floor().as_ivec3()).is_solid();
        for &root in &self.roots {
            let position = Vec3::from_slice(graph[root].local_transform().position().as_slice());
            let (up, step) = (Face::of(position).up(), (FALL_SPEED * dt).min(HOVER));
            if is_solid(position) {
                graph[root].set_position(vector(position + up * HOVER));
            } else if position.dot(up) > 1.0 && !is_solid(position - up * (HOVER + step)) {
                graph[root].set_position(vector(position - up * step));
            }
        }
    }
}

/// A pickup that shows no icon shows the block's side.
fn show_block(root: Handle<Node>, item: &str, planet: &Planet, graph: &mut Graph) {
    let shows_icon = graph.try_get_script_of::<Pickup>(root).is_ok_and(|it| it.icon.is_some());
    let kind = planet.blocks().for_item(item).and_then(|block| planet.blocks().kind(block));
    if let (Some(kind), Ok(sprite)) =
        (kind.filter(|_| !shows_icon), graph.try_get_mut_of_type::<Sprite>(root))
    {
        sprite.set_uv_rect(tile_region(kind.side));
    }
}
