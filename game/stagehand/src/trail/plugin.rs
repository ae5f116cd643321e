//! The plugin that keeps the ribbons, so that they outlast their nodes.

use super::{
    drawing::{RibbonNode, Ribbons},
    ribbon::{Corner, Ribbon, RibbonId},
    Trail,
};
use crate::{
    clock::{Clock, ClockWatch},
    log_once::LogOnce,
    macros::derives::*,
    owner::Owner,
    pool::PoolPlugin,
    shared::shared_plugin,
};
use fyrox::{
    core::{parking_lot::Mutex, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::{graph::Graph, node::Node, Scene},
};
use std::{collections::VecDeque, sync::Arc};

shared_plugin! {
    /// Trails. Add it after its clock.
    Trails(State)
}

#[derive(Default)]
struct State {
    clock: Clock,
    clock_watch: ClockWatch,
    scenes: FxHashMap<Handle<Scene>, SceneTrails>,
    last_id: u64,
    spare_corners: Vec<VecDeque<Corner>>,
    log: LogOnce,
}

#[derive(Default)]
struct SceneTrails {
    ribbons: Arc<Mutex<Ribbons>>,
    node: Handle<Node>,
    /// The scripts that are drawing ribbons out.
    leaders: FxHashMap<u64, Leader>,
    /// Whether the scene's scripts run in this update.
    is_stepping: bool,
}

struct Leader {
    owner: Owner,
    /// Its script has run in this update, and is emitting.
    has_fed: bool,
}

impl Trails {
    /// Trails that follow this clock, and stay out of the scenes that these pools save.
    pub fn new(pools: &PoolPlugin, clock: &Clock) -> Self {
        let trails = Self::default();
        trails.state.borrow_mut().clock = clock.clone();
        let hook = trails.clone();
        pools.before_save(move |scene, graph| {
            if let Some(trails) = hook.state.borrow().scenes.get(&scene) {
                graph.remove_nodes(&[trails.node]);
            }
        });
        trails
    }

    /// How many ribbons a scene has, those that are fading out included.
    pub fn count(&self, scene: Handle<Scene>) -> usize {
        let state = self.state.borrow();
        state.scenes.get(&scene).map_or(0, |trails| trails.ribbons.lock().all.len())
    }

    pub(super) fn log_once(&self, line: String) {
        self.state.borrow_mut().log.error(line);
    }

    pub(super) fn begin(&self, owner: Owner, look: &Trail) -> RibbonId {
        let state = &mut *self.state.borrow_mut();
        state.last_id += 1;
        let (id, corners) =
            (RibbonId(state.last_id), state.spare_corners.pop().unwrap_or_default());
        let trails = state.scenes.entry(owner.scene).or_default();
        trails.ribbons.lock().all.push(Ribbon::new(id, look.clone(), corners));
        trails.leaders.insert(id.0, Leader { owner, has_fed: true });
        trails.is_stepping = true;
        id
    }

    /// Keeps a ribbon going for this update. Returns false if it has been let go.
    pub(super) fn feed(&self, scene: Handle<Scene>, id: RibbonId, look: &Trail) -> bool {
        let mut state = self.state.borrow_mut();
        let Some(trails) = state.scenes.get_mut(&scene) else { return false };
        // A second feeding comes from a copy of the node, which needs a ribbon of its own.
        let leader = trails.leaders.get_mut(&id.0);
        let Some(leader) = leader.filter(|it| !it.has_fed && !it.owner.term_has_ended()) else {
            return false;
        };
        let ribbons = &mut trails.ribbons.lock().all;
        let Ok(at) = ribbons.binary_search_by_key(&id, |ribbon| ribbon.id) else { return false };
        if !ribbons[at].look.looks_like(look) {
            if look.mistake().is_some() {
                return false;
            }
            ribbons[at].look = look.clone();
        }
        leader.has_fed = true;
        true
    }
}

impl SceneTrails {
    /// Leads each ribbon to where its node is drawn, or lets it go.
    fn follow(&mut self, scene: &Scene) {
        for ribbon in &mut self.ribbons.lock().all {
            let Some(leader) = self.leaders.get(&ribbon.id.0) else { continue };
            let goes_on = leader.has_fed && leader.owner.is_alive_in(scene) && {
                let transform = scene.graph[leader.owner.script_id.node].global_transform();
                ribbon.lead_to(transform.transform_point(&(*ribbon.look.offset).into()).coords)
            };
            if !goes_on {
                self.leaders.remove(&ribbon.id.0);
            }
        }
    }

    fn keep_node(&mut self, graph: &mut Graph) {
        if !graph.is_valid_handle(self.node) {
            self.node = graph.add_node(Node::new(RibbonNode::new(self.ribbons.clone())));
        }
    }
}

impl Plugin for Trails {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        ctx.serialization_context.script_constructors.add::<Trail>("Trail");
        ctx.serialization_context.node_constructors.add::<RibbonNode>();
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let State { clock, clock_watch, scenes, spare_corners, .. } = &mut *self.state.borrow_mut();
        let has_clock = clock_watch.check(clock, "Trails");
        scenes.retain(|&scene, _| has_clock && ctx.scenes.is_valid_handle(scene));
        for (&scene, trails) in scenes {
            if trails.is_stepping {
                // The stock headless executor never calls `post_update`.
                trails.leaders.retain(|_, leader| std::mem::take(&mut leader.has_fed));
            }
            let step = clock.step_of(scene).filter(|_| *ctx.scenes[scene].enabled);
            trails.is_stepping = step.is_some();
            trails.ribbons.lock().all.retain_mut(|ribbon| {
                ribbon.grow_older(step.unwrap_or(0.0));
                let stays = !ribbon.corners.is_empty() || trails.leaders.contains_key(&ribbon.id.0);
                if !stays {
                    spare_corners.push(std::mem::take(&mut ribbon.corners));
                }
                stays
            });
        }
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        for (&scene, trails) in &mut self.state.borrow_mut().scenes {
            let Ok(scene) = ctx.scenes.try_get_mut(scene) else { continue };
            trails.keep_node(&mut scene.graph);
            if trails.is_stepping {
                trails.follow(scene);
            }
        }
        Ok(())
    }
}
