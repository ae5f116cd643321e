//! An emitter that fires with no game running, for the editor's viewport.

use super::{
    step::Stepper, target::nearest_target, Swarm, SwarmControl, SwarmEmitter, SwarmHit,
    SwarmTarget, Vector,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::Graph, node::Node},
};

/// The emitters of one node, each with a copy of its swarm. Nothing else in the graph changes.
#[derive(Debug, Default)]
pub struct EmitterPreview {
    node: Handle<Node>,
    emitters: Vec<(SwarmEmitter, Handle<Node>)>,
    stepper: Stepper,
    hits: Vec<SwarmHit>,
}

impl EmitterPreview {
    /// Adds the copies below `parent`. `None` if `node` has no emitter that can fire.
    pub fn start(node: Handle<Node>, parent: Handle<Node>, graph: &mut Graph) -> Option<Self> {
        let emitters: Vec<SwarmEmitter> =
            graph.try_get_node(node).ok()?.try_get_scripts().cloned().collect();
        let mut preview = Self { node, ..Self::default() };
        for emitter in emitters {
            let swarm =
                emitter.swarm_in(node, graph).filter(|swarm| swarm.mistakes(graph).is_empty());
            let Some(swarm) = swarm.filter(|_| emitter.mistakes(node, graph).is_empty()) else {
                continue;
            };
            let copy = graph.add_node(Node::new(copy_of(swarm)));
            graph.link_nodes(copy, parent);
            preview.emitters.push((emitter, copy));
        }
        if preview.emitters.is_empty() {
            return None;
        }
        for node in graph.linear_iter().filter(|node| node.is_globally_enabled()) {
            let targets = node.try_get_scripts::<SwarmTarget>();
            preview.stepper.targets.extend(targets.map(|target| target.placed_on(node)));
        }
        Some(preview)
    }

    /// Moves the projectiles, and fires what is due. An emitter that is spent starts again.
    pub fn step(&mut self, dt: f32, graph: &mut Graph) {
        for (emitter, copy) in &mut self.emitters {
            self.hits.clear();
            self.stepper.step(*copy, dt, graph, &mut self.hits);
            let Ok(swarm) = graph.try_get_of_type::<Swarm>(*copy) else { continue };
            let (targets, layers) = (self.stepper.targets.iter().copied(), swarm.hits.layers.0);
            let nearest = |point: Vector| nearest_target(targets, layers, point, self.node);
            let muzzle = emitter.muzzle(self.node, *swarm.space, graph, nearest);
            let goal = self.stepper.goal_of(swarm, graph);

            let Ok(swarm) = graph.try_get_mut_of_type::<Swarm>(*copy) else { continue };
            let pattern = (*swarm.on_death).clone();
            swarm.add_fragments(&pattern, &self.stepper.deaths, true, goal, 0);
            if emitter.is_spent() && swarm.live() == 0 {
                emitter.restart();
            }
            let volleys = emitter.advance(dt);
            let mut control =
                SwarmControl { swarm: Some(swarm), mistake: None, caller: self.node, seed: 0 };
            // It can only be that the node has no finite place, which the inspector shows.
            let _ = emitter.fire(volleys, &muzzle, &mut control);
        }
    }

    /// Removes the copies.
    pub fn stop(self, graph: &mut Graph) {
        let copies: Vec<Handle<Node>> = self.emitters.iter().map(|(_, copy)| *copy).collect();
        graph.remove_nodes(&copies);
    }
}

/// Its settings, with no scripts, children or projectiles.
fn copy_of(swarm: &Swarm) -> Swarm {
    let mut copy = swarm.clone();
    *copy = BaseBuilder::new().with_name("Swarm preview").build_base();
    copy.set_position(swarm.global_position());
    copy.flock.clear();
    copy
}
