//! How a sound with a place is heard.

use crate::{owner::Owner, space::current_transform};
use fyrox::{
    core::{algebra::Vector3, math::Matrix4Ext, pool::Handle},
    scene::{camera::Camera, graph::Graph, sound::listener::Listener, Scene},
};

/// With a sound wholly in one ear, headphones are tiring.
const WIDEST_PAN: f32 = 0.8;

/// Where a scene is heard from: its Listener node, or else its camera.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ears {
    position: Vector3<f32>,
    left: Vector3<f32>,
    /// For an orthographic camera, the way in which distance does not count.
    depth: Vector3<f32>,
}

/// Where a sound is.
#[derive(Debug, Clone)]
pub(super) struct Spot {
    pub scene: Handle<Scene>,
    pub position: Vector3<f32>,
    pub follows: Option<Owner>,
    pub near: f32,
    pub far: f32,
}

/// What a sound's place does to it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Heard {
    pub gain: f32,
    /// As the engine has it: 1 is left, and -1 is right.
    pub pan: f32,
}

impl Default for Heard {
    fn default() -> Self {
        Self { gain: 1.0, pan: 0.0 }
    }
}

impl Ears {
    pub fn of(graph: &Graph) -> Option<Self> {
        let enabled = || graph.linear_iter().filter(|node| node.is_globally_enabled());
        let camera = enabled().filter_map(|node| node.cast::<Camera>()).find(|it| it.is_enabled());
        let listener = enabled().find(|node| node.cast::<Listener>().is_some());
        let node = listener.map(|node| node.handle()).or(camera.map(|camera| camera.handle()))?;
        let transform = current_transform(graph, node);
        let flat = camera.filter(|camera| camera.projection().is_orthographic());
        let unit = |vector: Vector3<f32>| vector.try_normalize(f32::EPSILON).unwrap_or_default();
        Some(Self {
            position: transform.position(),
            left: unit(transform.side()),
            depth: flat.map(|camera| unit(camera.look_vector())).unwrap_or_default(),
        })
    }

    pub fn hear(&self, spot: &Spot) -> Heard {
        let mut away = spot.position - self.position;
        away -= self.depth * away.dot(&self.depth);
        let distance = away.norm();
        if !distance.is_finite() || distance > spot.far {
            return Heard { gain: 0.0, pan: 0.0 };
        }
        let faded = (distance - spot.near).max(0.0) / (spot.far - spot.near).max(f32::EPSILON);
        // What is close by comes from both sides.
        let pan = away.dot(&self.left) / distance.max(spot.near).max(f32::EPSILON);
        Heard { gain: (1.0 - faded).powi(2), pan: pan * WIDEST_PAN }
    }
}
