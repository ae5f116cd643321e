//! Swarms, through the real engine.

mod brute_force;
mod capacity;
mod flight;
mod hits;
mod patterns;
mod together;

use crate::support::*;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{base::BaseBuilder, node::Node},
};
use fyrox_stagehand::{swarm::*, Services};

type Vector = Vector3<f32>;

fn xy(x: f32, y: f32) -> Vector {
    Vector::new(x, y, 0.0)
}

#[track_caller]
fn assert_near(found: Vector, expected: Vector, slack: f32) {
    assert!((found - expected).norm() <= slack, "{found:?} is not {expected:?}");
}

/// A scene with one swarm.
struct Range {
    stage: Stage,
    node: Handle<Node>,
}

impl Range {
    fn new(space: Space, set_up: impl FnOnce(&mut Swarm)) -> Self {
        Self::on(Stage::bare(), named("Swarm"), space, set_up)
    }

    fn on(
        mut stage: Stage,
        base: BaseBuilder,
        space: Space,
        set_up: impl FnOnce(&mut Swarm),
    ) -> Self {
        let mut swarm = Swarm::new(base, space);
        set_up(&mut swarm);
        let node = stage.graph().add_node(Node::new(swarm));
        Self { stage, node }
    }

    fn control(&mut self) -> SwarmControl<'_> {
        let Stage { kit, run, scene, .. } = &mut self.stage;
        kit.swarms.in_scene(*scene, &mut run.engine.scenes[*scene], self.node)
    }

    fn swarm(&mut self) -> &mut Swarm {
        self.stage.graph().try_get_mut_of_type(self.node).unwrap()
    }

    fn fire(&mut self, from: Vector, velocity: Vector) -> ProjectileHandle {
        self.control().fire(from, velocity).speed(velocity.norm()).go().unwrap()
    }

    fn all(&mut self) -> Vec<Projectile> {
        self.control().all().map(|(_, projectile)| projectile).collect()
    }

    /// It takes a frame, in which the target starts.
    fn target(&mut self, place: Vector, shape: TargetShape) -> Handle<Node> {
        let node = self.stage.add(named("Target").with_script(SwarmTarget::new(shape)));
        self.stage.graph()[node].set_position(place);
        self.stage.steps(1);
        node
    }

    fn ball(&mut self, x: f32, y: f32) -> Handle<Node> {
        self.target(xy(x, y), TargetShape::default())
    }

    /// The hits of these steps, step by step.
    fn steps(&mut self, count: u32) -> Vec<SwarmHit> {
        let mut hits = Vec::new();
        for _ in 0..count {
            self.stage.steps(1);
            hits.extend(self.stage.kit.swarms.hits(self.stage.scene));
        }
        hits
    }
}
