//! After a hit-stop, the attacker's animation runs faster until the lost time is made up.

use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{
        animation::{absm::AnimationBlendingStateMachine, Animation, AnimationPlayer},
        graph::Graph,
        node::Node,
    },
};

/// How many times faster the animation runs while it is behind.
const SPEED: f32 = 4.0;

/// An animation that was playing when the stop began.
pub(super) struct CatchUp {
    pub player: Handle<Node>,
    /// The state machine that chooses among the player's animations, if it has one.
    machine: Option<Handle<Node>>,
    animation: Handle<Animation>,
    pub behind: f32,
}

impl CatchUp {
    /// One for each animation that is playing at or below `attacker`.
    pub fn of(graph: &Graph, attacker: Handle<Node>) -> Vec<Self> {
        let mut playing = Vec::new();
        if !graph.is_valid_handle(attacker) {
            return playing;
        }
        for (player, node) in graph.traverse_iter(attacker) {
            let Some(node) = node.cast::<AnimationPlayer>() else { continue };
            let machine = machine_of(player, attacker, graph);
            let all = node.animations().pair_iter();
            let all = all.map(|(animation, _)| Self { player, machine, animation, behind: 0.0 });
            playing.extend(all.filter(|catch_up| catch_up.is_playing(graph)));
        }
        playing
    }

    pub fn is_same(&self, other: &Self) -> bool {
        (self.player, self.animation) == (other.player, other.animation)
    }

    pub fn animation_name<'a>(&self, graph: &'a Graph) -> Option<&'a str> {
        let player = graph.try_get_of_type::<AnimationPlayer>(self.player).ok()?;
        Some(player.animations().try_get(self.animation).ok()?.name())
    }

    /// Whether the engine moves the animation on.
    fn is_playing(&self, graph: &Graph) -> bool {
        let Ok(player) = graph.try_get_of_type::<AnimationPlayer>(self.player) else {
            return false;
        };
        let is_chosen = match self.machine {
            Some(machine) => active_animations(machine, graph).contains(&self.animation),
            None => player.is_auto_apply(),
        };
        let animation = player.animations().try_get(self.animation);
        is_chosen && player.is_globally_enabled() && animation.is_ok_and(|a| a.is_enabled())
    }

    /// Gives the animation its extra time for one step. Returns whether it is still behind.
    pub fn step(&mut self, graph: &mut Graph, dt: f32) -> bool {
        if !self.is_playing(graph) {
            return false;
        }
        let player = graph.try_get_mut_of_type::<AnimationPlayer>(self.player).ok();
        let animations = player.map(|player| player.animations_mut().get_value_mut_silent());
        let animation = animations.and_then(|all| all.try_get_mut(self.animation).ok());
        let Some(animation) = animation.filter(|animation| !animation.has_ended()) else {
            return false;
        };
        let mut extra = self.behind.min(dt * (SPEED - 1.0));
        // Root motion is measured from one tick to the next, and read once a frame. So this tick is
        // hidden from it, and leaves the turn of a loop to the engine's.
        let root_motion = animation.root_motion_settings_ref().cloned();
        if root_motion.is_some() && animation.is_loop() {
            extra = extra.min((seconds_left(animation) - dt / 2.0).max(0.0));
        }
        animation.set_root_motion_settings(None);
        animation.tick(extra);
        animation.set_root_motion_settings(root_motion);
        self.behind -= extra;
        self.behind > 0.0
    }
}

fn seconds_left(animation: &Animation) -> f32 {
    let slice = animation.time_slice();
    let end = if animation.speed() < 0.0 { slice.start } else { slice.end };
    (end - animation.time_position()) / animation.speed()
}

/// It is usually below the attacker, so the rest of the scene is searched only if one must be there.
fn machine_of(player: Handle<Node>, attacker: Handle<Node>, graph: &Graph) -> Option<Handle<Node>> {
    let mut drives_player = |node: &Node| {
        let machine = node.cast::<AnimationBlendingStateMachine>();
        machine.is_some_and(|machine| machine.animation_player().to_base() == player)
    };
    let is_driven = graph[player].cast::<AnimationPlayer>().is_some_and(|p| !p.is_auto_apply());
    let mut found = graph.find(attacker, &mut drives_player);
    if found.is_none() && is_driven {
        found = graph.find_from_root(&mut drives_player);
    }
    found.map(|(machine, _)| machine)
}

/// The animations of the states that a machine is in, or between.
fn active_animations(machine: Handle<Node>, graph: &Graph) -> FxHashSet<Handle<Animation>> {
    let mut active = FxHashSet::default();
    let Ok(machine) = graph.try_get_of_type::<AnimationBlendingStateMachine>(machine) else {
        return active;
    };
    for layer in machine.machine().layers() {
        let mut states = vec![layer.active_state()];
        if let Ok(transition) = layer.transitions().try_borrow(layer.active_transition()) {
            states.extend([transition.source(), transition.dest()]);
        }
        for state in states.into_iter().filter_map(|state| layer.states().try_borrow(state).ok()) {
            state.collect_animations(layer.nodes(), &mut active);
        }
    }
    active
}
