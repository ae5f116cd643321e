//! The engine moves a particle by its whole velocity in each update, however short that is.

use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, particle_system::ParticleSystem},
};

/// Whether a particle is alive is private, but an update recolours only those that are.
const UNTOUCHED: Color = Color::from_rgba(255, 0, 254, 1);

/// Call before an update that is only a part of a step. Returns the systems that it will move.
pub(super) fn mark(graph: &mut Graph) -> Vec<Handle<Node>> {
    let is_playing = |node: &Node| node.cast::<ParticleSystem>().is_some_and(|s| s.is_playing());
    let systems: Vec<Handle<Node>> = (graph.pair_iter())
        .filter(|&(handle, node)| is_playing(node) && is_enabled(graph, handle))
        .map(|(handle, _)| handle)
        .collect();
    for &handle in &systems {
        let system = graph[handle].as_particle_system_mut();
        let mut particles = system.particles().to_vec();
        for particle in &mut particles {
            particle.color = UNTOUCHED;
        }
        system.set_particles(particles);
    }
    systems
}

/// `is_globally_enabled` does not know yet what this frame's scripts have switched.
fn is_enabled(graph: &Graph, node: Handle<Node>) -> bool {
    graph.find_up(node, &mut |above| !above.is_enabled()).is_none()
}

/// Call after that update. It puts each particle on the path that it takes with steps of `whole`
/// seconds, of which `share` has passed.
pub(super) fn correct(graph: &mut Graph, systems: &[Handle<Node>], whole: f32, share: f32) {
    for &handle in systems {
        let Ok(system) = graph.try_get_mut_of_type::<ParticleSystem>(handle) else { continue };
        let gain_a_step = system.acceleration() * whole * whole;
        let mut particles = system.particles().to_vec();
        // Setting the list makes the engine forget which places are free, so the dead must go.
        particles.retain(|particle| particle.color != UNTOUCHED);
        for particle in &mut particles {
            particle.position -= particle.velocity;
            particle.velocity += gain_a_step * (share - share * share);
            particle.position += (particle.velocity + gain_a_step * (1.0 - share) / 2.0) * share;
        }
        system.set_particles(particles);
    }
}
