//! Nodes of each kind, for building prefabs and scenes.

use crate::support::named;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        math::curve::{CurveKey, CurveKeyKind},
        pool::Handle,
    },
    generic_animation::track::TrackBinding,
    scene::{
        animation::prelude::*,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        dim2,
        graph::Graph,
        node::Node,
        particle_system::{
            emitter::{base::BaseEmitterBuilder, sphere::SphereEmitterBuilder},
            ParticleSystemBuilder,
        },
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        sound::{DataSource, SoundBuffer, SoundBufferResource, SoundBuilder, Status},
    },
};

pub fn body_2d(
    graph: &mut Graph,
    base: BaseBuilder,
    kind: RigidBodyType,
    speed: f32,
) -> Handle<Node> {
    let body = dim2::rigidbody::RigidBodyBuilder::new(base)
        .with_body_type(kind)
        .with_lin_vel(Vector2::new(speed, 0.0))
        .build(graph);
    let shape = dim2::collider::ColliderShape::cuboid(0.5, 0.5);
    let collider =
        dim2::collider::ColliderBuilder::new(named("Collider")).with_shape(shape).build(graph);
    fyrox::graph::SceneGraph::link_nodes(graph, collider, body);
    body.to_base()
}

pub fn body_3d(graph: &mut Graph, base: BaseBuilder) -> Handle<Node> {
    let body = RigidBodyBuilder::new(base).with_lin_vel(Vector3::x()).build(graph);
    let collider =
        ColliderBuilder::new(named("Collider")).with_shape(ColliderShape::ball(0.5)).build(graph);
    fyrox::graph::SceneGraph::link_nodes(graph, collider, body);
    body.to_base()
}

/// Five particles that live half a second; with `looping`, again and again.
pub fn particles(graph: &mut Graph, looping: bool) -> Handle<Node> {
    let emitter = BaseEmitterBuilder::new()
        .with_max_particles(5)
        .with_spawn_rate(600)
        .with_lifetime_range(0.5..0.501)
        .resurrect_particles(looping);
    ParticleSystemBuilder::new(named("Particles"))
        .with_emitters(vec![SphereEmitterBuilder::new(emitter).build()])
        .build(graph)
        .to_base()
}

/// Moves `target` from x = 0 at one metre a second, for `seconds`.
pub fn animation(graph: &mut Graph, target: Handle<Node>, seconds: f32) -> Handle<Node> {
    let mut animations = AnimationContainer::new();
    animations.add(clip(target, seconds));
    AnimationPlayerBuilder::new(named("Player")).with_animations(animations).build(graph)
}

pub fn clip(target: Handle<Node>, seconds: f32) -> Animation {
    let mut track = Track::new_position();
    let curve = track.data_container_mut().curve_mut(0).unwrap();
    curve.add_key(CurveKey::new(0.0, 0.0, CurveKeyKind::Linear));
    curve.add_key(CurveKey::new(seconds, seconds, CurveKeyKind::Linear));
    let mut animation = Animation::default();
    animation.add_track_with_binding(TrackBinding::new(target), track);
    animation.set_time_slice(0.0..seconds);
    animation.set_loop(false).set_enabled(true);
    animation
}

pub fn buffer(samples: impl IntoIterator<Item = f32>) -> SoundBufferResource {
    let raw = DataSource::Raw {
        sample_rate: 44_100,
        channel_count: 1,
        samples: samples.into_iter().collect(),
    };
    SoundBufferResource::new_embedded(SoundBuffer::raw_generic(raw).unwrap())
}

/// A `play_once` sound, one second long.
pub fn sound(graph: &mut Graph) -> Handle<Node> {
    SoundBuilder::new(named("Sound"))
        .with_buffer(Some(buffer(vec![0.1; 44_100])))
        .with_play_once(true)
        .with_status(Status::Playing)
        .build(graph)
        .to_base()
}

/// What the renderer would draw of a graph for its camera: for each draw call, its vertices' positions.
pub fn draw_calls(graph: &Graph, camera: Handle<Node>) -> Vec<Vec<Vector3<f32>>> {
    use fyrox::{
        renderer::{
            bundle::{RenderDataBundleStorage, RenderDataBundleStorageOptions},
            cache::DynamicSurfaceCache,
            observer::ObserverPosition,
        },
        scene::{collider::BitMask, mesh::buffer::*},
    };
    let storage = RenderDataBundleStorage::from_graph(
        graph,
        BitMask::all(),
        0.0,
        &ObserverPosition::from_camera(graph[camera].as_camera()),
        "Forward".into(),
        RenderDataBundleStorageOptions { collect_lights: false },
        &mut DynamicSurfaceCache::default(),
    );
    let positions = |vertices: &VertexBuffer| {
        vertices.iter().map(|it| it.read_3_f32(VertexAttributeUsage::Position).unwrap()).collect()
    };
    storage.bundles.iter().map(|bundle| positions(&bundle.data.data_ref().vertex_buffer)).collect()
}

/// It looks along Z at the origin, from 10 m away.
pub fn camera(graph: &mut Graph, is_flat: bool) -> Handle<Node> {
    use fyrox::scene::camera::*;
    let mut camera = CameraBuilder::new(named("Camera")).build_node();
    camera.set_position_xyz(0.0, 0.0, -10.0);
    if is_flat {
        let view = OrthographicProjection { z_near: 0.0, z_far: 100.0, vertical_size: 5.0 };
        camera.as_camera_mut().set_projection(Projection::Orthographic(view));
    }
    fyrox::graph::SceneGraph::add_node(graph, camera)
}
