//! Those who pick items up, and finding the ones near a pickup.

use super::BagResource;
use crate::{inventory::InventoryAccess, macros::derives::*, space::current_position};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node, Scene, SceneContainer},
    script::{ScriptContext, ScriptTrait},
};

/// Metres that a collector may move within one frame and still be found in it.
const SLACK: f32 = 0.5;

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
        let inventories = ctx.inventories();
        let collectors = &mut inventories.state().collectors;
        let in_scene = collectors.0.entry(ctx.scene_handle).or_default();
        in_scene.nodes.push(ctx.handle);
        in_scene.cell_size = None;
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct Collectors(FxHashMap<Handle<Scene>, SceneCollectors>);

/// The collectors of one scene, sorted into a grid once a frame, so that a pickup looks at one cell.
#[derive(Default)]
struct SceneCollectors {
    /// In the order that they started.
    nodes: Vec<Handle<Node>>,
    /// `None` until the grid has been made in this frame.
    cell_size: Option<f32>,
    cells: FxHashMap<[i32; 3], Vec<Reach>>,
}

#[derive(Clone, Copy)]
struct Reach {
    node: Handle<Node>,
    centre: Vector3<f32>,
    radius: f32,
}

impl Collectors {
    pub fn next_frame(&mut self, scenes: &SceneContainer) {
        self.0.retain(|&scene, collectors| {
            let Ok(scene) = scenes.try_get(scene) else { return false };
            collectors.nodes.retain(|&node| scene.graph.is_valid_handle(node));
            collectors.cell_size = None;
            true
        });
    }

    /// The collectors that have `point` within their reach.
    pub fn near(
        &mut self,
        point: Vector3<f32>,
        scene: Handle<Scene>,
        graph: &Graph,
    ) -> Vec<(Handle<Node>, Collector)> {
        let Some(collectors) = self.0.get_mut(&scene) else { return Vec::new() };
        let size = collectors.cell_size.unwrap_or_else(|| collectors.make_grid(graph));
        let in_cell = collectors.cells.get(&cell_of(point, size)).into_iter().flatten();
        let close = in_cell.filter(|reach| reach.centre.metric_distance(&point) <= reach.radius);
        let reaching = |&Reach { node, .. }: &Reach| {
            let collector = graph.try_get_script_of::<Collector>(node).ok()?;
            let is_near =
                current_position(graph, node)?.metric_distance(&point) <= *collector.reach;
            (is_near && graph[node].is_globally_enabled()).then(|| (node, collector.clone()))
        };
        close.filter_map(reaching).collect()
    }
}

impl SceneCollectors {
    /// Returns the size of its cells. Each is as wide as any reach, so a collector is in at most eight.
    fn make_grid(&mut self, graph: &Graph) -> f32 {
        let reach_of = |&node: &Handle<Node>| {
            let radius = *graph.try_get_script_of::<Collector>(node).ok()?.reach + SLACK;
            Some(Reach { node, centre: current_position(graph, node)?, radius })
        };
        let reaches: Vec<Reach> = self.nodes.iter().filter_map(reach_of).collect();
        let size = 2.0 * reaches.iter().map(|reach| reach.radius).fold(SLACK, f32::max);
        self.cells.clear();
        for reach in reaches {
            let low = cell_of(reach.centre.add_scalar(-reach.radius), size);
            let high = cell_of(reach.centre.add_scalar(reach.radius), size);
            for x in low[0]..=high[0] {
                for y in low[1]..=high[1] {
                    for z in low[2]..=high[2] {
                        self.cells.entry([x, y, z]).or_default().push(reach);
                    }
                }
            }
        }
        *self.cell_size.insert(size)
    }
}

fn cell_of(point: Vector3<f32>, size: f32) -> [i32; 3] {
    point.map(|along| (along / size).floor() as i32).into()
}
