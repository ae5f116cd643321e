//! The scene that each way of having projectiles is measured in.
//!
//! Projectiles fly in circles, so that they stay among the targets. One that hits ends, and a new one
//! takes its place.

use super::nodes::Nodes;
use crate::{parts::*, support::*};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    rand::{rngs::StdRng, Rng, SeedableRng},
    renderer::{
        bundle::{RenderDataBundleStorage, RenderDataBundleStorageOptions},
        cache::DynamicSurfaceCache,
        observer::ObserverPosition,
    },
    scene::{
        collider::BitMask,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use fyrox_stagehand::swarm::{AtScenery, Space, Swarm, SwarmTarget};
use std::hint::black_box;

pub type Vector = Vector3<f32>;

pub const TARGETS: usize = 200;
pub const SPEED: f32 = 10.0;
/// Degrees a second.
pub const TURNING: f32 = 90.0;
/// The target's radius and the projectile's together.
pub const TOUCH: f32 = 0.6;
pub const DT: f32 = 1.0 / 60.0;

/// Metres across the square or the cube.
pub fn width(space: Space) -> f32 {
    if space == Space::TwoD {
        200.0
    } else {
        40.0
    }
}

pub fn anywhere(space: Space, random: &mut StdRng) -> Vector {
    let depth = if space == Space::TwoD { 0.0 } else { 1.0 };
    Vector::from_fn(|_, _| random.gen_range(-0.5..0.5) * width(space))
        .component_mul(&Vector::new(1.0, 1.0, depth))
}

/// How far the targets are from where they began.
pub fn sway(frame: u32) -> Vector {
    let (sin, cos) = (frame as f32 * DT).sin_cos();
    Vector::new(sin, cos, 0.0) * 3.0
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Swarm,
    Threads,
    /// A swarm that also meets 50 colliders.
    Scenery,
    Sprites,
    Bodies,
}

pub struct Field {
    stage: Stage,
    space: Space,
    count: usize,
    swarm: Handle<Node>,
    nodes: Option<Nodes>,
    targets: Vec<(Handle<Node>, Vector)>,
    frames: u32,
    random: StdRng,
    surfaces: DynamicSurfaceCache,
}

impl Field {
    pub fn new(space: Space, kind: Kind, count: usize) -> Self {
        let mut random = StdRng::seed_from_u64(1);
        let nodes = matches!(kind, Kind::Sprites | Kind::Bodies)
            .then(|| Nodes::new(space, kind == Kind::Bodies));
        let mut stage = Stage::new(nodes.iter().map(|nodes| nodes.row(count)).collect());
        let mut targets = Vec::new();
        for _ in 0..TARGETS {
            let base = named("Target").with_script(SwarmTarget::default());
            let node = match kind {
                Kind::Bodies => {
                    solid(space, base, RigidBodyType::KinematicPositionBased, &mut stage)
                }
                _ => stage.add(base),
            };
            targets.push((node, anywhere(space, &mut random)));
        }
        for _ in 0..if kind == Kind::Scenery { 50 } else { 0 } {
            let wall = solid(space, named("Wall"), RigidBodyType::Static, &mut stage);
            stage.graph()[wall].set_position(anywhere(space, &mut random));
        }

        let mut swarm = Swarm::new(named("Swarm"), space);
        *swarm.capacity = count as u32;
        *swarm.use_threads = kind == Kind::Threads;
        (swarm.motion.speed, swarm.motion.turning, swarm.motion.lifetime) = (SPEED, TURNING, 1e6);
        if kind == Kind::Scenery {
            swarm.hits.at_scenery = AtScenery::End;
        }
        let swarm = stage.graph().add_node(Node::new(swarm));
        let surfaces = DynamicSurfaceCache::new();
        let mut field =
            Self { stage, space, count, swarm, nodes, targets, frames: 0, random, surfaces };
        (0..10).for_each(|_| field.frame(true));
        field
    }

    pub fn frame(&mut self, is_drawn: bool) {
        self.frames += 1;
        let sway = sway(self.frames);
        for &(node, home) in &self.targets {
            self.stage.graph()[node].set_position(home + sway);
        }
        let (space, random) = (self.space, &mut self.random);
        let mut shot = || (anywhere(space, random), anywhere(space, random).normalize());
        if let Some(nodes) = &mut self.nodes {
            nodes.top_up(self.count, &mut shot, &mut self.stage);
        } else {
            let Stage { kit, run, scene, .. } = &mut self.stage;
            let mut swarm = kit.swarms.in_scene(*scene, &mut run.engine.scenes[*scene], self.swarm);
            while swarm.live() < self.count {
                let (from, direction) = shot();
                swarm.fire(from, direction).go().unwrap();
            }
        }
        self.stage.steps(1);
        if is_drawn {
            self.draw();
        }
    }

    /// What the renderer does before it talks to the graphics card, for a camera that sees everything.
    fn draw(&mut self) {
        let observer = ObserverPosition {
            translation: Vector::z() * -500.0,
            z_near: 0.0,
            z_far: 1000.0,
            view_matrix: Matrix4::new_translation(&(Vector::z() * -500.0)),
            projection_matrix: Matrix4::new_orthographic(-500.0, 500.0, -500.0, 500.0, 0.0, 1000.0),
            view_projection_matrix: Matrix4::identity(),
        };
        self.surfaces.clear();
        let options = RenderDataBundleStorageOptions { collect_lights: false };
        let graph = self.stage.graph();
        let drawn = RenderDataBundleStorage::from_graph(
            graph,
            BitMask::all(),
            0.0,
            &observer,
            "GBuffer".into(),
            options,
            &mut self.surfaces,
        );
        // The swarm takes one draw call, unless its only projectile has just hit.
        assert!(self.nodes.is_some() || drawn.bundles.len() == 1 || self.count <= 1);
        black_box(drawn);
    }
}

fn solid(
    space: Space,
    base: fyrox::scene::base::BaseBuilder,
    kind: RigidBodyType,
    stage: &mut Stage,
) -> Handle<Node> {
    if space == Space::TwoD {
        return body_2d(stage.graph(), base, kind, 0.0);
    }
    let node = body_3d(stage.graph(), base);
    stage.graph()[node].cast_mut::<RigidBody>().unwrap().set_body_type(kind);
    node
}
