//! An effect whose pool resets only its root would keep its tint, and stay stopped or spent. So what
//! a playing changes is noted at its start, and put back at its release.

use fyrox::{
    core::{
        algebra::Vector3, color::Color, color_gradient::ColorGradient, math::Rect, pool::Handle,
    },
    graph::{SceneGraph, SceneGraphNode},
    scene::{
        animation::AnimationPlayer,
        decal::Decal,
        dim2::rectangle::Rectangle,
        graph::Graph,
        light::BaseLight,
        node::Node,
        particle_system::{emitter::Emitter, ParticleSystem},
        sound::{Sound, Status},
        sprite::Sprite,
    },
};

/// The nodes of an effect as they were before it played.
pub(super) struct Beginning(Vec<(Handle<Node>, Part)>);

enum Part {
    Picture(Color, Rect<f32>),
    Light(Color),
    Decal(Color),
    Particles {
        emitters: Vec<Emitter>,
        colors: ColorGradient,
        acceleration: Vector3<f32>,
    },
    /// For each animation, whether it loops and where it is.
    Animations(Vec<(bool, f32)>),
    Sound(Status),
}

impl Beginning {
    pub fn of(graph: &mut Graph, root: Handle<Node>) -> Self {
        let nodes: Vec<Handle<Node>> = graph.traverse_handle_iter(root).collect();
        let part = |node: Handle<Node>| Some((node, Part::of(&mut graph[node])?));
        Self(nodes.into_iter().filter_map(part).collect())
    }

    pub fn restore(self, graph: &mut Graph) {
        for (node, part) in self.0 {
            if let Ok(node) = graph.try_get_node_mut(node) {
                part.restore(node);
            }
        }
    }
}

impl Part {
    fn of(node: &mut Node) -> Option<Self> {
        if let Some(rectangle) = node.component_ref::<Rectangle>() {
            Some(Self::Picture(rectangle.color(), rectangle.uv_rect()))
        } else if let Some(sprite) = node.cast::<Sprite>() {
            Some(Self::Picture(sprite.color(), sprite.uv_rect()))
        } else if let Some(light) = node.component_ref::<BaseLight>() {
            Some(Self::Light(light.color()))
        } else if let Some(decal) = node.cast::<Decal>() {
            Some(Self::Decal(decal.color()))
        } else if let Some(player) = node.cast::<AnimationPlayer>() {
            let animations = player.animations().iter();
            Some(Self::Animations(animations.map(|a| (a.is_loop(), a.time_position())).collect()))
        } else if let Some(sound) = node.cast::<Sound>() {
            Some(Self::Sound(sound.status()))
        } else {
            let particles = node.cast_mut::<ParticleSystem>()?;
            // Only the setter gives the gradient.
            let colors = particles.set_color_over_lifetime_gradient(ColorGradient::new());
            particles.set_color_over_lifetime_gradient(colors.clone());
            let (emitters, acceleration) =
                ((*particles.emitters).clone(), particles.acceleration());
            Some(Self::Particles { emitters, colors, acceleration })
        }
    }

    fn restore(self, node: &mut Node) {
        match self {
            Self::Picture(color, region) => {
                if let Some(rectangle) = node.component_mut::<Rectangle>() {
                    rectangle.set_color(color);
                    rectangle.set_uv_rect(region);
                } else if let Some(sprite) = node.cast_mut::<Sprite>() {
                    sprite.set_color(color);
                    sprite.set_uv_rect(region);
                }
            }
            Self::Light(color) => {
                if let Some(light) = node.component_mut::<BaseLight>() {
                    light.set_color(color);
                }
            }
            Self::Decal(color) => {
                if let Some(decal) = node.cast_mut::<Decal>() {
                    decal.set_color(color);
                }
            }
            Self::Particles { emitters, colors, acceleration } => {
                let Some(particles) = node.cast_mut::<ParticleSystem>() else { return };
                *particles.emitters = emitters;
                particles.set_color_over_lifetime_gradient(colors);
                particles.set_acceleration(acceleration);
                particles.rewind(1.0, 0.0);
            }
            Self::Animations(states) => {
                let Some(player) = node.cast_mut::<AnimationPlayer>() else { return };
                for (animation, (loops, time)) in player.animations_mut().iter_mut().zip(states) {
                    animation.set_loop(loops).set_time_position(time);
                }
            }
            Self::Sound(status) => {
                let Some(sound) = node.cast_mut::<Sound>() else { return };
                sound.set_playback_time(0.0);
                sound.set_status(status);
            }
        }
    }
}
