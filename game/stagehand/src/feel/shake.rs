//! Camera shake. It adds to the rotation offset of a camera's transform, which is a plain translation,
//! so a script that sets the camera's position is never disturbed.

use crate::{engine::inheritance::unmarked, space::is_finite};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};

/// Swings a second.
const FREQUENCY: f32 = 14.0;

/// How much of a shake at `at` reaches `node`: 1 at the same place, and 0 from `radius` on. With a
/// radius of 0 it is 1 everywhere.
pub(super) fn nearness(node: &Node, at: Vector3<f32>, radius: f32) -> f32 {
    let mut away = node.global_position() - at;
    if node.cast::<Camera>().is_some_and(|camera| camera.projection().is_orthographic()) {
        // How far back such a camera stands makes no difference to what it shows.
        let look = node.look_vector().try_normalize(f32::EPSILON).unwrap_or_default();
        away -= look * away.dot(&look);
    }
    if radius > 0.0 {
        (1.0 - away.norm() / radius).max(0.0)
    } else {
        1.0
    }
}

pub(super) struct Impulse {
    at: Vector3<f32>,
    swing: Vector3<f32>,
    seconds: f32,
    radius: f32,
    started: f64,
}

impl Impulse {
    pub fn new(
        at: Vector3<f32>,
        swing: Vector3<f32>,
        seconds: f32,
        radius: f32,
        started: f64,
    ) -> Self {
        Self { at, swing, seconds, radius, started }
    }

    fn age(&self, now: f64) -> f32 {
        (now - self.started) as f32
    }

    fn offset(&self, camera: &Node, now: f64) -> Vector3<f32> {
        let near = nearness(camera, self.at, self.radius);
        let age = self.age(now);
        let left = 1.0 - age / self.seconds;
        self.swing * near * left * left * (age * FREQUENCY * std::f32::consts::TAU).cos()
    }
}

#[derive(Default)]
pub(super) struct Shake {
    impulses: Vec<Impulse>,
    moved: Vec<MovedCamera>,
}

struct MovedCamera {
    camera: Handle<Node>,
    own_offset: Vector3<f32>,
    shaken_offset: Vector3<f32>,
}

impl Shake {
    pub fn add(&mut self, impulse: Impulse) {
        if is_finite(&(impulse.at + impulse.swing)) {
            self.impulses.push(impulse);
        }
    }

    /// `setting` is the player's. `frozen` says that the engine will not update the scene in this frame.
    pub fn update(&mut self, graph: &mut Graph, now: f64, setting: f32, frozen: bool) {
        if self.impulses.is_empty() && self.moved.is_empty() {
            return;
        }
        self.wipe(graph);
        let cameras = graph.pair_iter().filter(|(_, node)| node.is_camera());
        let cameras: Vec<Handle<Node>> = cameras.map(|(handle, _)| handle).collect();
        self.impulses.retain(|impulse| impulse.age(now) < impulse.seconds);
        for camera in cameras {
            if !self.impulses.is_empty() {
                self.move_camera(camera, graph, now, setting);
            }
            if frozen {
                graph.update_hierarchical_data_for_descendants(camera);
            }
        }
    }

    fn move_camera(&mut self, handle: Handle<Node>, graph: &mut Graph, now: f64, setting: f32) {
        let camera = &graph[handle];
        let world: Vector3<f32> = self.impulses.iter().map(|i| i.offset(camera, now)).sum();
        let parent = graph.try_get_node(camera.parent()).ok();
        let to_local = parent.and_then(|parent| parent.global_transform().try_inverse());
        let offset = to_local.map_or(world, |to_local| to_local.transform_vector(&world));
        let own_offset = **camera.local_transform().rotation_offset();
        let shaken_offset = own_offset + offset * setting;
        set_offset(graph, handle, shaken_offset);
        self.moved.push(MovedCamera { camera: handle, own_offset, shaken_offset });
    }

    /// Takes the shake off. An offset that the game has set since it was put on stays.
    pub fn wipe(&mut self, graph: &mut Graph) {
        for moved in self.moved.drain(..) {
            let Ok(camera) = graph.try_get_node(moved.camera) else { continue };
            if **camera.local_transform().rotation_offset() == moved.shaken_offset {
                set_offset(graph, moved.camera, moved.own_offset);
            }
        }
    }
}

fn set_offset(graph: &mut Graph, camera: Handle<Node>, offset: Vector3<f32>) {
    unmarked(graph[camera].local_transform_mut(), "rotation_offset", |transform| {
        transform.set_rotation_offset(offset);
    });
}
