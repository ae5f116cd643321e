//! The main thread's share of a save: copies of what has to be read at one instant.

use super::{
    census::{Census, Level, Member},
    original::Part,
    properties::{self, Value},
    record::FileName,
    Systems,
};
use crate::{
    swarm::{Projectiles, Swarm},
    tween::Progress,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene},
    script::Script,
};

pub(super) struct Capture {
    pub census: Census,
    /// One for each member that is saved. Each owns the next few of `properties` and of `scripts`.
    pub nodes: Vec<NodeCapture>,
    pub properties: Vec<(PropertyName, Value<'static>)>,
    pub scripts: Vec<Script>,
    pub drawn_at: Vec<(Handle<Node>, Matrix4<f32>)>,
    pub swarms: Vec<(Handle<Node>, Projectiles)>,
    pub catch_ups: Vec<(Handle<Node>, String, f32)>,
    pub tweens: Vec<(Handle<Node>, Progress)>,
    pub free_places: Vec<(FileName, Vec<u32>)>,
}

pub(super) struct NodeCapture {
    pub member: Member,
    pub parent: Handle<Node>,
    pub property_count: usize,
    pub script_count: usize,
    pub has_started: Option<bool>,
}

pub(super) enum PropertyName {
    /// That of the original's property at this place.
    Known(usize),
    New(String),
}

impl Capture {
    pub fn take(
        level: &mut Level,
        scene: &Scene,
        systems: &Systems,
        resources: &ResourceManager,
    ) -> Self {
        let graph = &scene.graph;
        let census = Census::take(level, graph, resources);
        let saved_pool = |(prefab, places)| {
            let original = level.prefabs.of(&prefab, resources)?;
            original.mark.is_saved().then(|| (original.file.clone(), places))
        };
        let free_places = level.pools.free_places(level.scene).into_iter().filter_map(saved_pool);
        let count = census.members.len();
        let mut capture = Self {
            free_places: free_places.collect(),
            nodes: Vec::with_capacity(count),
            properties: Vec::with_capacity(count),
            scripts: Vec::with_capacity(count),
            drawn_at: Vec::with_capacity(count),
            swarms: Vec::new(),
            catch_ups: systems.feel.catch_ups(level.scene, graph),
            tweens: systems.tweens.record(level.scene, scene),
            census: Census {
                level: census.level.clone(),
                instances: Vec::new(),
                members: Vec::new(),
            },
        };
        for member in &census.members {
            let part = &census.original_of(member).parts[member.part];
            if part.mark.is_saved() {
                let is_new = member.instance.is_some_and(|at| census.instances[at].is_new);
                capture.add(*member, part, is_new, graph);
            }
        }
        capture.census = census;
        capture
    }

    fn add(&mut self, member: Member, part: &Part, is_new: bool, graph: &Graph) {
        let node = &graph[member.node];
        let property_count = self.add_properties(node, part);
        if property_count > 0 {
            let above = graph.try_get_node(node.parent()).map(|parent| parent.global_transform());
            let drawn_at = node.global_transform();
            if above.is_ok_and(|above| above * node.local_transform().matrix() != drawn_at) {
                self.drawn_at.push((member.node, drawn_at));
            }
        }
        if let Some(projectiles) = node.cast::<Swarm>().and_then(Swarm::copy_projectiles) {
            self.swarms.push((member.node, projectiles));
        }
        let before = self.scripts.len();
        self.scripts.extend(node.scripts().cloned());
        let script_count = self.scripts.len() - before;

        // The engine tells only in a summary of the whole script, so that is asked for only in doubt.
        let is_enabled = node.is_globally_enabled();
        let is_in_doubt = is_new || !is_enabled || !part.starts_enabled;
        let first = node.scripts().next().filter(|_| is_in_doubt);
        let has_started = first.map(|script| script.summary().starts_with("init start "));
        self.nodes.push(NodeCapture {
            member,
            parent: node.parent(),
            property_count,
            script_count,
            has_started: has_started.filter(|&has_started| has_started != is_enabled),
        });
    }

    /// Returns how many differ from the original's.
    fn add_properties(&mut self, node: &Node, part: &Part) -> usize {
        let before = self.properties.len();
        let mut at = 0;
        properties::read(node, &mut |name, value| {
            match part.properties.get(at).filter(|(known, _)| name.0.is_empty() || name.is(known)) {
                Some((_, original)) if original.is_same_as(&value) => (),
                Some(_) => self.properties.push((PropertyName::Known(at), value.into_owned())),
                None => {
                    self.properties.push((PropertyName::New(name.joined()), value.into_owned()))
                }
            }
            at += 1;
        });
        self.properties.len() - before
    }
}
