//! Camera shake. It moves a camera by its transform's rotation offset, which is a plain translation
//! that nothing else uses, so a script that sets the camera's position is never disturbed.

use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};

/// Swings a second.
const FREQUENCY: f32 = 14.0;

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

    fn offset(&self, camera: &Camera, now: f64) -> Vector3<f32> {
        let mut away = camera.global_position() - self.at;
        if camera.projection().is_orthographic() {
            // How far back such a camera stands makes no difference to what it shows.
            let look = camera.look_vector().try_normalize(f32::EPSILON).unwrap_or_default();
            away -= look * away.dot(&look);
        }
        let near = if self.radius > 0.0 { (1.0 - away.norm() / self.radius).max(0.0) } else { 1.0 };
        let age = self.age(now);
        let left = 1.0 - age / self.seconds;
        self.swing * near * left * left * (age * FREQUENCY * std::f32::consts::TAU).cos()
    }
}

#[derive(Default)]
pub(super) struct Shake {
    impulses: Vec<Impulse>,
    /// The cameras being shaken, each with the offset that it had before.
    cameras: Vec<(Handle<Node>, Vector3<f32>)>,
}

impl Shake {
    pub fn add(&mut self, impulse: Impulse, graph: &Graph) {
        if self.cameras.is_empty() {
            let cameras = graph.pair_iter().filter(|(_, node)| node.is_camera());
            self.cameras =
                cameras.map(|(h, n)| (h, **n.local_transform().rotation_offset())).collect();
        }
        if (impulse.at + impulse.swing).iter().all(|part| part.is_finite()) {
            self.impulses.push(impulse);
        }
    }

    /// `frozen` says that the engine will not update the scene in this frame.
    pub fn update(&mut self, graph: &mut Graph, now: f64, setting: f32, frozen: bool) {
        self.impulses.retain(|impulse| impulse.age(now) < impulse.seconds);
        for &(handle, rest) in &self.cameras {
            let Ok(camera) = graph.try_get_of_type::<Camera>(handle) else {
                continue;
            };
            let world: Vector3<f32> = self.impulses.iter().map(|i| i.offset(camera, now)).sum();
            let parent = graph.try_get_node(camera.parent()).ok();
            let to_local = parent.and_then(|parent| parent.global_transform().try_inverse());
            let offset = to_local.map_or(world, |to_local| to_local.transform_vector(&world));
            graph[handle].local_transform_mut().set_rotation_offset(rest + offset * setting);
            if frozen {
                graph.update_hierarchical_data_for_descendants(handle);
            }
        }
        if self.impulses.is_empty() {
            self.cameras.clear();
        }
    }
}
