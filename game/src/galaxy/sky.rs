//! The sky and the far stars: what their shaders are told.

use super::{
    chunks::{floats, reshape},
    place, vector,
    voyage::Voyage,
    PlanetRow,
};
use crate::prelude::*;
use cubeworld::{
    glam::{DQuat, Mat4, Vec3},
    space::{Atmosphere, Galaxy, Reference, Sky},
};
use fyrox::{
    core::{algebra::Matrix4, color::Color},
    material::MaterialResource,
    scene::mesh::{buffer::VertexAttributeUsage as Usage, Mesh},
};

/// Metres a second at which streaks begin to show, and at which they are at their fullest.
const STREAK_SPEEDS: [f32; 2] = [120.0, 4000.0];

/// The light on a block that faces the star, as `data/shaders/blocks.shader` has it.
const NIGHT: Vec3 = Vec3::new(0.12, 0.135, 0.24);
const DAY: Vec3 = Vec3::new(0.95, 0.9, 0.85);

/// Seconds after which the shaders' time begins again, before an `f32` is too coarse for it.
pub(super) const SHADER_PERIOD: f64 = 3600.0;

/// The sky where the camera is, with its up in the scene's axes, and the body that it is of.
pub(super) struct View(pub Sky, pub Reference);

pub(super) fn material(node: Handle<Node>, graph: &Graph) -> Option<MaterialResource> {
    let material = graph.try_get_of_type::<Mesh>(node).ok()?.surfaces().first()?.material();
    material.is_ok().then(|| material.clone())
}

pub(super) fn matrix(rotation: DQuat) -> Matrix4<f32> {
    Mat4::from_quat(rotation.as_quat()).to_cols_array_2d().into()
}

impl View {
    /// The nearest body's air counts, not the reference's, so a change of reference shows nothing.
    pub fn of(voyage: &Voyage, kinds: &[PlanetRow]) -> Self {
        let nearest = voyage.traveller.nearest(&voyage.galaxy, voyage.time);
        let (pose, body) = (voyage.locate(nearest), voyage.galaxy.body(nearest));
        let kind = body.and_then(|body| kinds.iter().find(|kind| kind.name == body.kind));
        let star = voyage.locate(Reference { body: None, ..nearest }).position;
        let [eye, star] =
            [voyage.traveller.camera().position, star].map(|at| pose.to_local(at).as_vec3());
        let air = kind.map_or(Atmosphere::default(), PlanetRow::atmosphere);
        let sky = air.sky(body.map_or(0, |body| body.size), eye, star);
        Self(Sky { up: pose.rotation.as_quat() * sky.up, ..sky }, nearest)
    }

    /// The sky's colour along a unit vector, as `data/shaders/sky.shader` draws it.
    pub fn colour(&self, direction: Vec3) -> Vec3 {
        let Sky { gradient, up, .. } = self.0;
        let height = ((direction.dot(up) + 0.15) / 0.85).clamp(0.0, 1.0);
        gradient.bottom.lerp(gradient.top, height * (2.0 - height))
    }

    /// The light on what stands near the player, such as debris, in linear colour.
    pub fn daylight(&self, voyage: &Voyage) -> Color {
        let star = voyage.locate(Reference { body: None, ..self.1 }).position;
        // On a star itself there is no way to it, and it is always day.
        let height = star.as_vec3().try_normalize().map_or(1.0, |way| way.dot(self.0.up));
        let light = NIGHT.lerp(DAY, ((height + 0.25) / 0.75).clamp(0.0, 1.0));
        Color::from(vector(light))
    }

    pub fn paint(&self, [sky, far_stars]: [Handle<Node>; 2], voyage: &Voyage, graph: &mut Graph) {
        let galaxy = voyage.in_scene(voyage.locate(Reference { system: 0, body: None }));
        if let Some(material) = material(sky, graph) {
            let mut material = material.data_ref();
            material.set_property("top", vector(self.0.gradient.top));
            material.set_property("bottom", vector(self.0.gradient.bottom));
            material.set_property("up", vector(self.0.up));
            material.set_property("stars", self.0.stars);
            let [low, high] = STREAK_SPEEDS;
            let (way, speed) = voyage.velocity.as_vec3().normalize_and_length();
            let streaks = (speed.max(low) / low).log(high / low).min(1.0);
            material.set_property("course", vector(way));
            material.set_property("streaks", streaks);
            material.set_property("time", (voyage.time % SHADER_PERIOD) as f32);
            material.set_property("toGalaxy", matrix(galaxy.rotation.inverse()));
        }
        if let Some(material) = material(far_stars, graph) {
            material.data_ref().set_property("stars", self.0.stars);
            place(&mut graph[far_stars], galaxy);
        }
    }
}

/// Gives the mesh a quad at each star. So any number of systems costs a frame one node.
pub(super) fn scatter_stars(
    galaxy: &Galaxy,
    node: Handle<Node>,
    graph: &mut Graph,
) -> Result<(), String> {
    let Some(material) = material(node, graph) else { return Ok(()) };
    let corners = galaxy.systems().iter().flat_map(|system| {
        let [x, y, z] = system.position.as_vec3().to_array();
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[u, v]| [x, y, z, u, v])
    });
    let quads = 0..galaxy.systems().len() as u32;
    let indices: Vec<u32> =
        quads.flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|at| 4 * quad + at)).collect();
    let layout = [floats(Usage::Position, 3, 0), floats(Usage::TexCoord0, 2, 1)];
    reshape(graph[node].as_mesh_mut(), &layout, corners.collect(), &indices, material)
}
