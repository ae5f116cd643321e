//! What the cameras of a scene can see, for leaving out the effects that they cannot.

use crate::{engine::scaled_step::frame_size, space::current_transform};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3},
        math::{frustum::Frustum, Matrix4Ext},
    },
    engine::GraphicsContext,
    scene::{camera::Camera, Scene},
};

/// The shape of the picture in a run with no window.
const USUAL_SIZE: Vector2<f32> = Vector2::new(1600.0, 900.0);

#[derive(Debug, Clone)]
pub(super) struct Views(Vec<(Vector3<f32>, Option<Frustum>)>);

impl Views {
    pub fn of(scene: &Scene, graphics: &GraphicsContext) -> Self {
        let view_of = |camera: &Camera| {
            let target = camera.render_target().or(scene.rendering_options.render_target.as_ref());
            let size = Some(frame_size(target, graphics)).filter(|size| size.x > 1.0);
            // The camera's own matrices are those of the last frame.
            let transform = current_transform(&scene.graph, camera.handle());
            let (eye, ahead) = (transform.position(), transform.position() + transform.look());
            let view = Matrix4::look_at_rh(&eye.into(), &ahead.into(), &transform.up());
            let projection = camera.projection().matrix(size.unwrap_or(USUAL_SIZE));
            (eye, Frustum::from_view_projection_matrix(projection * view))
        };
        let cameras = scene.graph.linear_iter().filter_map(|node| node.cast::<Camera>());
        let cameras = cameras.filter(|camera| camera.is_enabled() && camera.is_globally_enabled());
        Self(cameras.map(view_of).collect())
    }

    pub fn is_farther(&self, position: Vector3<f32>, distance: f32) -> bool {
        !self.0.is_empty()
            && self.0.iter().all(|(eye, _)| eye.metric_distance(&position) > distance)
    }

    /// Whether there are cameras, and none sees anything within `margin` of `position`.
    pub fn is_off_screen(&self, position: Vector3<f32>, margin: f32) -> bool {
        let is_outside =
            |frustum: &Frustum| frustum.planes().iter().any(|it| it.dot(&position) < -margin);
        !self.0.is_empty()
            && self.0.iter().all(|(_, frustum)| frustum.as_ref().is_some_and(is_outside))
    }
}
