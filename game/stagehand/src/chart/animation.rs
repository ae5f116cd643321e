//! The animations that a chart plays and waits for.

use crate::deadline::reached;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{animation::AnimationPlayer, graph::Graph, node::Node},
};

/// The player that a Chart script names, or else the first at or below its node, or else one beside it.
pub(super) fn player_of(chosen: Handle<Node>, node: Handle<Node>, graph: &Graph) -> Handle<Node> {
    if chosen.is_some() || !graph.is_valid_handle(node) {
        return chosen;
    }
    let is_player = |node: &Node| node.cast::<AnimationPlayer>().is_some();
    let below = graph.find_handle(node, &mut |below: &Node| is_player(below));
    let siblings = graph.try_get_node(graph[node].parent()).map_or(&[][..], |it| it.children());
    let beside = || siblings.iter().copied().find(|&sibling| is_player(&graph[sibling]));
    Some(below).filter(|found| found.is_some()).or_else(beside).unwrap_or_default()
}

pub(super) fn has(name: &str, player: Handle<Node>, graph: &Graph) -> bool {
    let player = graph.try_get_of_type::<AnimationPlayer>(player);
    player.is_ok_and(|player| player.animations().find_by_name_ref(name).is_some())
}

pub(super) fn lacking(name: &str) -> String {
    format!("its animation player has no animation \"{name}\".")
}

/// Plays an animation from its start, and stops the others.
pub(super) fn play(name: &str, player: Handle<Node>, graph: &mut Graph) -> Result<(), String> {
    if !has(name, player, graph) {
        return Err(lacking(name));
    }
    if let Ok(player) = graph.try_get_mut_of_type::<AnimationPlayer>(player) {
        for animation in player.animations_mut().get_value_mut_silent().iter_mut() {
            let is_chosen = animation.name() == name;
            animation.set_enabled(is_chosen).rewind();
        }
    }
    Ok(())
}

/// Whether nothing that began `seconds` ago is still in its first lap.
pub(super) fn is_over(seconds: f64, player: Handle<Node>, graph: &Graph) -> bool {
    let Ok(player) = graph.try_get_of_type::<AnimationPlayer>(player) else { return true };
    player.animations().iter().filter(|animation| animation.is_enabled()).all(|animation| {
        let played = seconds * f64::from(animation.speed().abs());
        animation.has_ended() || (animation.is_loop() && reached(played, animation.length().into()))
    })
}
