//! The prefabs, and the four ways of bringing one into play and out again.

use crate::{
    parts::{body_2d, clip},
    support::*,
};
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        pool::Handle,
    },
    generic_animation::track::TrackBinding,
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        animation::{AnimationContainer, AnimationPlayerBuilder, Track},
        dim2::rectangle::RectangleBuilder,
        mesh::{
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            MeshBuilder,
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::RigidBodyType,
    },
};
use fyrox_stagehand::pool::{Lease, PoolRow, Reset};
use std::collections::VecDeque;

pub fn bullet() -> ModelResource {
    let base = named("").with_script(Hook::default());
    prefab_of("bullet", |scene| body_2d(&mut scene.graph, base, RigidBodyType::Dynamic, 20.0))
}

/// A scripted root, with handles to four limbs of four sprites each.
fn figure() -> ModelResource {
    prefab_of("21 nodes", |scene| {
        let mut hook = Hook::default();
        for _ in 0..4 {
            let sprite = |base: fyrox::scene::base::BaseBuilder, _| {
                base.with_child(RectangleBuilder::new(named("Sprite")).build(&mut scene.graph))
            };
            let limb = (0..4).fold(named("Limb"), sprite);
            hook.friends.push(PivotBuilder::new(limb).build(&mut scene.graph).to_base());
        }
        let base = hook.friends.iter().fold(named(""), |base, &limb| base.with_child(limb));
        PivotBuilder::new(base.with_script(hook)).build(&mut scene.graph).to_base()
    })
}

/// A skinned sphere of about 20,000 vertices on 20 bones, with an animation of `tracks` tracks.
pub fn skinned(tracks: usize) -> ModelResource {
    prefab_of("skinned", |scene| {
        let graph = &mut scene.graph;
        let bones: Vec<Handle<Node>> =
            (0..20).map(|_| PivotBuilder::new(named("Bone")).build(graph).to_base()).collect();
        let data = SurfaceResource::new_embedded(SurfaceData::make_sphere(
            140,
            140,
            1.0,
            &Matrix4::identity(),
        ));
        let surface = SurfaceBuilder::new(data).with_bones(bones.clone()).build();
        let mesh = MeshBuilder::new(named("Skin")).with_surfaces(vec![surface]).build(graph);
        let mut animation = clip(bones[0], 1.0);
        for at in 1..tracks {
            animation.add_track_with_binding(
                TrackBinding::new(bones[at % bones.len()]),
                Track::new_position(),
            );
        }
        let mut animations = AnimationContainer::new();
        animations.add(animation);
        let player =
            AnimationPlayerBuilder::new(named("Player")).with_animations(animations).build(graph);
        let base = bones.iter().fold(named(""), |base, &bone| base.with_child(bone));
        PivotBuilder::new(base.with_child(mesh).with_child(player)).build(graph).to_base()
    })
}

pub fn prefabs() -> [(&'static str, ModelResource); 3] {
    [("1 node", plain("1 node")), ("bullet", bullet()), ("21 nodes", figure())]
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Way {
    /// The engine's instantiate and remove.
    Engine,
    /// Enable, set the position, disable. Nothing is reset.
    Bare,
    Full,
    RootOnly,
}

pub struct Spawner {
    pub stage: Stage,
    way: Way,
    prefab: ModelResource,
    idle: Vec<Handle<Node>>,
    nodes: VecDeque<Handle<Node>>,
    leases: VecDeque<Lease>,
    spawned: u32,
}

impl Spawner {
    pub fn new(way: Way, prefab: &ModelResource, size: u32) -> Self {
        let reset = if way == Way::RootOnly { Reset::RootOnly } else { Reset::Full };
        let pooled = matches!(way, Way::Full | Way::RootOnly);
        let mut stage = Stage::new(Vec::from_iter(
            pooled.then(|| PoolRow { reset, ..PoolRow::new(prefab, size) }),
        ));
        let scene = &mut stage.run.engine.scenes[stage.scene];
        let disabled = |_| {
            let node = prefab.instantiate(scene);
            scene.graph[node].set_enabled(false);
            node
        };
        let idle = (0..if way == Way::Bare { size } else { 0 }).map(disabled).collect();
        stage.steps(2);
        Self {
            stage,
            way,
            prefab: prefab.clone(),
            idle,
            nodes: VecDeque::new(),
            leases: VecDeque::new(),
            spawned: 0,
        }
    }

    pub fn spawn(&mut self, count: u32) {
        for _ in 0..count {
            // Far enough apart that bodies never touch.
            self.spawned = (self.spawned + 1) % 4096;
            let position = Vector3::new(self.spawned as f32 * 100.0, 0.0, 0.0);
            let scene = &mut self.stage.run.engine.scenes[self.stage.scene];
            match self.way {
                Way::Engine => self.nodes.push_back(self.prefab.instantiate_at(
                    scene,
                    position,
                    UnitQuaternion::identity(),
                )),
                Way::Bare => {
                    let node = self.idle.pop().unwrap();
                    scene.graph[node].set_enabled(true);
                    scene.graph[node].set_position(position);
                    self.nodes.push_back(node);
                }
                _ => self
                    .leases
                    .push_back(self.stage.pools().spawn(&self.prefab).at(position).go().unwrap()),
            }
        }
    }

    /// Takes the oldest `count` out of play.
    pub fn release(&mut self, count: u32) {
        for _ in 0..count {
            match (self.way, self.nodes.pop_front()) {
                (Way::Engine, Some(node)) => self.stage.graph().remove_node(node),
                (_, Some(node)) => {
                    self.stage.graph()[node].set_enabled(false);
                    self.idle.push(node);
                }
                _ => self.stage.pools().release(self.leases.pop_front().unwrap()).unwrap(),
            }
        }
    }

    /// Spawns, runs a frame, releases, and runs another.
    pub fn cycle(&mut self, count: u32) {
        self.spawn(count);
        self.stage.steps(1);
        self.release(count);
        self.stage.steps(1);
    }
}
