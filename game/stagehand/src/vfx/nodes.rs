//! What playing and stopping mean for each kind of node in an effect.

use super::request::PlayEffect;
use crate::{deadline::reached, engine::debug_output, space::is_finite};
use fyrox::{
    core::{
        color::Color,
        color_gradient::{ColorGradient, GradientPoint},
        pool::Handle,
    },
    graph::{SceneGraph, SceneGraphNode},
    scene::{
        animation::AnimationPlayer,
        decal::Decal,
        dim2::rectangle::Rectangle,
        graph::Graph,
        light::BaseLight,
        node::Node,
        particle_system::{emitter::base::BaseEmitter, CoordinateSystem, ParticleSystem},
        sound::{Sound, Status},
        sprite::Sprite,
    },
};

fn for_each(graph: &mut Graph, root: Handle<Node>, mut act: impl FnMut(&mut Node)) {
    for handle in graph.traverse_handle_iter(root).collect::<Vec<_>>() {
        act(&mut graph[handle]);
    }
}

fn multiply(a: Color, b: Color) -> Color {
    let channel = |a: u8, b: u8| (u16::from(a) * u16::from(b) / 255) as u8;
    Color::from_rgba(channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), channel(a.a, b.a))
}

/// Applies the tint, texture region and gravity of a request.
pub(super) fn dress(graph: &mut Graph, root: Handle<Node>, play: &PlayEffect) {
    if play.tint.is_none() && play.region.is_none() && play.gravity.is_none() {
        return;
    }
    let tint = play.tint.unwrap_or(Color::WHITE);
    for_each(graph, root, |node| {
        if let Some(rectangle) = node.component_mut::<Rectangle>() {
            rectangle.set_color(multiply(rectangle.color(), tint));
            rectangle.set_uv_rect(play.region.unwrap_or(rectangle.uv_rect()));
        } else if let Some(sprite) = node.cast_mut::<Sprite>() {
            sprite.set_color(multiply(sprite.color(), tint));
            sprite.set_uv_rect(play.region.unwrap_or(sprite.uv_rect()));
        } else if let Some(particles) = node.cast_mut::<ParticleSystem>() {
            dress_particles(particles, play);
        } else if let Some(light) = node.component_mut::<BaseLight>() {
            light.set_color(multiply(light.color(), tint));
        } else if let Some(decal) = node.cast_mut::<Decal>() {
            decal.set_color(multiply(decal.color(), tint));
        }
    });
}

fn dress_particles(particles: &mut ParticleSystem, play: &PlayEffect) {
    if let Some(tint) = play.tint {
        let old = particles.set_color_over_lifetime_gradient(ColorGradient::new());
        let mut tinted = ColorGradient::new();
        for point in old.points() {
            tinted.add_point(GradientPoint::new(point.location(), multiply(point.color(), tint)));
        }
        if old.points().is_empty() {
            tinted.add_point(GradientPoint::new(0.0, tint));
        }
        particles.set_color_over_lifetime_gradient(tinted);
    }
    let mut down = play.gravity;
    if particles.coordinate_system() == CoordinateSystem::Local {
        let to_local = particles.global_transform().try_inverse();
        down = down.zip(to_local).map(|(down, to_local)| to_local.transform_vector(&down));
    }
    if let Some(down) =
        down.and_then(|down| down.try_normalize(f32::EPSILON)).filter(|down| is_finite(down))
    {
        particles.set_acceleration(down * particles.acceleration().norm());
    }
}

/// Keeps `share` of the particles.
pub(super) fn thin_out(graph: &mut Graph, root: Handle<Node>, share: f32) {
    if share >= 1.0 {
        return;
    }
    let fewer = |count: u32| (count as f32 * share).ceil() as u32;
    for_each(graph, root, |node| {
        let Some(particles) = node.cast_mut::<ParticleSystem>() else { return };
        for emitter in particles.emitters.iter_mut() {
            let (rate, most) = (emitter.spawn_rate(), emitter.max_particles());
            emitter.set_spawn_rate(fewer(rate)).set_max_particles(most.map(fewer));
        }
    });
}

/// The decals, sprites and rectangles at and below `root`, with their colours.
pub(super) fn colors(graph: &Graph, root: Handle<Node>) -> Vec<(Handle<Node>, Color)> {
    let color_of = |node: &Node| {
        let rectangle = node.component_ref::<Rectangle>().map(Rectangle::color);
        rectangle.or(node.cast().map(Sprite::color)).or(node.cast().map(Decal::color))
    };
    graph.traverse_iter(root).filter_map(|(handle, node)| Some((handle, color_of(node)?))).collect()
}

/// Gives those nodes this share of their opacity.
pub(super) fn fade(graph: &mut Graph, colors: &[(Handle<Node>, Color)], share: f32) {
    for &(node, color) in colors {
        let Ok(node) = graph.try_get_node_mut(node) else { continue };
        let color = color.with_new_alpha((f32::from(color.a) * share) as u8);
        if let Some(rectangle) = node.component_mut::<Rectangle>() {
            rectangle.set_color(color);
        } else if let Some(sprite) = node.cast_mut::<Sprite>() {
            sprite.set_color(color);
        } else if let Some(decal) = node.cast_mut::<Decal>() {
            decal.set_color(color);
        }
    }
}

/// Stops emitters, lets animations run to their end, and ends looping sounds.
pub(super) fn wind_down(graph: &mut Graph, root: Handle<Node>) {
    for_each(graph, root, |node| {
        if let Some(particles) = node.cast_mut::<ParticleSystem>() {
            for emitter in particles.emitters.iter_mut() {
                emitter.set_max_particles(Some(0)).enable_particle_resurrection(false);
            }
        } else if let Some(player) = node.cast_mut::<AnimationPlayer>() {
            for animation in player.animations_mut().iter_mut() {
                animation.set_loop(false);
            }
        } else if let Some(sound) = node.cast_mut::<Sound>().filter(|sound| sound.is_looping()) {
            sound.stop();
        }
    });
}

/// Whether every emitter at or below `root` has made all its particles.
pub(super) fn is_spent(graph: &Graph, root: Handle<Node>) -> bool {
    let Ok(node) = graph.try_get_node(root) else { return true };
    let particles = node.cast::<ParticleSystem>();
    particles.is_none_or(|it| it.emitters.iter().all(|emitter| has_made_all(emitter)))
        && node.children().iter().all(|&child| is_spent(graph, child))
}

fn has_made_all(emitter: &BaseEmitter) -> bool {
    !emitter.is_particles_resurrects()
        && emitter.max_particles().is_some_and(|most| emitter.spawned_particles() >= most.into())
}

/// Whether nothing at or below `node` is still playing, `age` seconds after the start. In a burst, every
/// particle was made in the first step.
pub(super) fn has_finished(graph: &Graph, node: Handle<Node>, age: f64, is_burst: bool) -> bool {
    let Ok(node) = graph.try_get_node(node) else { return true };
    let mut children = node.children().iter();
    !node.is_enabled()
        || (!is_playing(node, age, is_burst)
            && children.all(|&child| has_finished(graph, child, age, is_burst)))
}

/// Asking an emitter for live particles is slow, so the ages decide where they can.
fn has_particles_to_show(system: &ParticleSystem, age: f64, is_burst: bool) -> bool {
    if system.particles().iter().any(|particle| !reached(age, particle.initial_lifetime.into())) {
        return true;
    }
    let will_emit = |emitter: &BaseEmitter| !has_made_all(emitter) && emitter.spawn_rate() > 0;
    system.emitters.iter().any(|emitter| {
        will_emit(emitter) || (!is_burst && debug_output::has_live_particles(emitter))
    })
}

fn is_playing(node: &Node, age: f64, is_burst: bool) -> bool {
    if let Some(particles) = node.cast::<ParticleSystem>() {
        particles.is_playing() && has_particles_to_show(particles, age, is_burst)
    } else if let Some(player) = node.cast::<AnimationPlayer>() {
        (player.animations().iter())
            .any(|animation| animation.is_enabled() && !animation.has_ended())
    } else if let Some(sound) = node.cast::<Sound>() {
        // With no audio device a sound never ends, so its length decides.
        let length = sound.buffer().and_then(|b| b.state().data_ref().map(|b| b.duration()));
        let over = |length: std::time::Duration| reached(age * sound.pitch(), length.as_secs_f64());
        sound.status() == Status::Playing && (sound.is_looping() || !length.is_none_or(over))
    } else {
        false
    }
}
