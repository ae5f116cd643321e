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
    core::algebra::Matrix4,
    material::MaterialResource,
    scene::mesh::{buffer::VertexAttributeUsage as Usage, Mesh},
};

/// The sky where the camera is, with its up in the scene's axes.
pub(super) struct View(pub Sky);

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
        Self(Sky { up: pose.rotation.as_quat() * sky.up, ..sky })
    }

    /// The sky's colour along a unit vector, as `data/shaders/sky.shader` draws it.
    pub fn colour(&self, direction: Vec3) -> Vec3 {
        let Sky { gradient, up, .. } = self.0;
        let height = ((direction.dot(up) + 0.15) / 0.85).clamp(0.0, 1.0);
        gradient.bottom.lerp(gradient.top, height * (2.0 - height))
    }

    pub fn paint(&self, [sky, far_stars]: [Handle<Node>; 2], voyage: &Voyage, graph: &mut Graph) {
        let galaxy = voyage.in_scene(voyage.locate(Reference { system: 0, body: None }));
        if let Some(material) = material(sky, graph) {
            let mut material = material.data_ref();
            material.set_property("top", vector(self.0.gradient.top));
            material.set_property("bottom", vector(self.0.gradient.bottom));
            material.set_property("up", vector(self.0.up));
            material.set_property("stars", self.0.stars);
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
