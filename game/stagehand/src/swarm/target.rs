//! The script that lets swarms hit a node.

use super::{error::Mistakes, shape::Placed, Swarms, Vector};
use crate::{context::required, macros::derives::*, manager::node_name};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{collider::BitMask, graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use std::collections::BTreeMap;
use strum_macros::{AsRefStr, EnumString, VariantNames};

script! {
    /// A shape that swarms hit. It moves, turns and scales with its node, and needs no collider.
    #[non_exhaustive]
    SwarmTarget "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc007" {
        /// The shape. A 2D swarm sees it from the front.
        shape: TargetShape,
        /// From the node to the middle of the shape.
        offset: Vector3<f32>,
        /// A projectile hits it if they share a layer. With none, nothing does.
        layers: BitMask = BitMask(1),
    }
}

/// The shape of a [`SwarmTarget`], in its node's space.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    PartialEq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc008")]
#[non_exhaustive]
pub enum TargetShape {
    /// A circle or a sphere.
    Ball {
        /// Metres.
        #[strum(default_with = "half_a_metre")]
        radius: f32,
    },
    /// An upright capsule.
    Capsule {
        /// Metres.
        #[strum(default_with = "half_a_metre")]
        radius: f32,
        /// Metres from end to end.
        #[strum(default_with = "two_metres")]
        height: f32,
    },
    /// A rectangle or a box. At its corners a projectile counts as a square.
    Box {
        /// Metres along each axis.
        #[strum(default_with = "a_cubic_metre")]
        size: Vector3<f32>,
    },
}

fn half_a_metre() -> f32 {
    0.5
}

fn two_metres() -> f32 {
    2.0
}

fn a_cubic_metre() -> Vector {
    Vector::repeat(1.0)
}

impl Default for TargetShape {
    fn default() -> Self {
        Self::Ball { radius: half_a_metre() }
    }
}

impl SwarmTarget {
    /// A target of this shape, on the first layer.
    pub fn new(shape: TargetShape) -> Self {
        Self { shape: shape.into(), ..Self::default() }
    }

    pub(crate) fn mistakes(&self) -> Vec<String> {
        let mut mistakes = Mistakes::of("Swarm Target");
        mistakes.finite("Offset", self.offset.as_slice());
        match *self.shape {
            TargetShape::Ball { radius } => mistakes.not_negative("Shape", &[radius]),
            TargetShape::Capsule { radius, height } => {
                mistakes.not_negative("Shape", &[radius, height])
            }
            TargetShape::Box { size } => mistakes.not_negative("Shape", size.as_slice()),
        }
        mistakes.lines
    }

    /// Where the node was last drawn.
    pub(super) fn placed_on(&self, node: &Node) -> Placed {
        let transform = node.global_transform();
        let centre = transform.transform_point(&(*self.offset).into()).coords;
        Placed { node: node.handle(), layers: self.layers.0, shape: *self.shape, centre, transform }
    }
}

impl ScriptTrait for SwarmTarget {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(swarms) = required::<Swarms>(&ctx.plugins) else { return Ok(()) };
        for mistake in self.mistakes() {
            swarms.log_once(node_name(&ctx.scene.graph, ctx.handle), &mistake);
        }
        swarms.add_target(ctx.scene_handle, ctx.handle);
        Ok(())
    }
}

/// The nodes of a scene that have targets, by their index.
#[derive(Debug, Default)]
pub(super) struct TargetNodes(BTreeMap<u32, Handle<Node>>);

impl TargetNodes {
    pub fn add(&mut self, node: Handle<Node>) {
        self.0.insert(node.index(), node);
    }

    pub fn forget_removed(&mut self, graph: &Graph) {
        self.0.retain(|_, node| graph.is_valid_handle(*node));
    }

    /// The targets on enabled nodes.
    pub fn placed<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = Placed> + 'a {
        let nodes = self.0.values().filter_map(|&node| graph.try_get_node(node).ok());
        nodes.filter(|node| node.is_globally_enabled()).flat_map(|node| {
            node.try_get_scripts::<SwarmTarget>().map(move |target| target.placed_on(node))
        })
    }
}

/// The middle of the target on `layers` that is nearest to `point`, and not on the node `except`.
pub(super) fn nearest_target(
    targets: impl Iterator<Item = Placed>,
    layers: u32,
    point: Vector,
    except: Handle<Node>,
) -> Option<Vector> {
    let distance = |centre: &Vector| (centre - point).norm_squared();
    targets
        .filter(|target| target.layers & layers != 0 && target.node != except)
        .map(|target| target.centre)
        .filter(|centre| distance(centre).is_finite())
        .min_by(|one, other| distance(one).total_cmp(&distance(other)))
}
