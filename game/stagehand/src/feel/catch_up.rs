//! After a hit-stop, the attacker's animation runs faster until the lost time is made up.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        animation::{Animation, AnimationPlayer},
        graph::Graph,
        node::Node,
    },
};

/// How many times faster the animation runs while it is behind.
const SPEED: f32 = 4.0;

/// An animation that was playing when the stop began.
pub(super) struct CatchUp {
    player: Handle<Node>,
    animation: Handle<Animation>,
    pub behind: f32,
}

impl CatchUp {
    /// One for each animation that is playing at or below `attacker`.
    pub fn of(graph: &Graph, attacker: Handle<Node>) -> Vec<Self> {
        if !graph.is_valid_handle(attacker) {
            return Vec::new();
        }
        (graph.traverse_iter(attacker))
            .filter_map(|(handle, node)| Some((handle, node.cast::<AnimationPlayer>()?)))
            .flat_map(|(player, node)| {
                let playing = node.animations().pair_iter().filter(|(_, a)| a.is_enabled());
                playing.map(move |(animation, _)| Self { player, animation, behind: 0.0 })
            })
            .collect()
    }

    pub fn is_same(&self, other: &Self) -> bool {
        (self.player, self.animation) == (other.player, other.animation)
    }

    /// Gives the animation its extra time for one step. Returns whether it is still behind.
    pub fn step(&mut self, graph: &mut Graph, dt: f32) -> bool {
        let player = graph.try_get_mut_of_type::<AnimationPlayer>(self.player).ok();
        let animations = player.map(|player| player.animations_mut().get_value_mut_silent());
        let animation = animations.and_then(|all| all.try_get_mut(self.animation).ok());
        let Some(animation) = animation.filter(|a| a.is_enabled() && !a.has_ended()) else {
            return false;
        };
        let extra = self.behind.min(dt * (SPEED - 1.0));
        animation.tick(extra);
        self.behind -= extra;
        self.behind > 0.0
    }
}
