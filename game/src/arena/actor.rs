//! What the fighter and the enemies do alike: stand on things, face a way, and play animations.

use super::RIGHT;
use crate::prelude::*;
use fyrox::{
    core::arrayvec::ArrayVec,
    scene::{
        animation::{Animation, AnimationPlayer},
        collider::{BitMask, InteractionGroups},
        dim2::{
            collider::Collider,
            physics::{Intersection, RayCastOptions},
            rectangle::Rectangle,
            rigidbody::RigidBody,
        },
    },
};

/// The collision group of floors and walls.
pub(super) const SOLID: u32 = 1;

/// The collision group of ledges, which are solid only from above.
const LEDGE: u32 = 2;

/// The signals that switch an attack's hitbox.
pub(super) const HIT_ON: &str = "hit_on";
pub(super) const HIT_OFF: &str = "hit_off";

/// Metres above the feet from which the ground is looked for.
const ANKLE: f32 = 0.2;

/// Metres a second at which an actor leaves a floor or wall that it was knocked into.
const BACK_OUT_SPEED: f32 = 3.0;

/// A box in the plane of play.
#[derive(Debug, Clone, Copy)]
pub(super) struct Area {
    pub centre: Vector2<f32>,
    pub size: Vector2<f32>,
}

impl Area {
    /// The box of an actor whose feet are at `feet`.
    pub fn standing(feet: Vector2<f32>, size: Vector2<f32>) -> Self {
        Self { centre: feet + Vector2::y() * size.y / 2.0, size }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let gap = (self.centre - other.centre).abs() - (self.size + other.size) / 2.0;
        gap.max() <= 0.0
    }
}

/// Where an actor's feet are now; its global position lags a frame behind the physics.
pub(super) fn position(graph: &Graph, node: Handle<Node>) -> Option<Vector2<f32>> {
    fyrox_stagehand::current_position(graph, node).map(|position| position.xy())
}

/// Metres along a ray to the first collider in `groups`.
pub(super) fn cast(
    graph: &Graph,
    from: Vector2<f32>,
    along: Vector2<f32>,
    groups: u32,
) -> Option<f32> {
    let ray = RayCastOptions {
        ray_origin: from.into(),
        ray_direction: along,
        max_len: along.norm(),
        groups: InteractionGroups::new(BitMask(u32::MAX), BitMask(groups)),
        sort_results: true,
    };
    let mut hits = ArrayVec::<Intersection, 4>::new();
    graph.physics2d.cast_ray(ray, &mut hits);
    hits.first().map(|hit| hit.toi)
}

/// An actor's nodes. The body is a 2D rigid body with its origin at the feet.
#[derive(Clone, Copy)]
pub(super) struct Actor {
    pub body: Handle<Node>,
    pub sprite: Handle<Node>,
    pub animations: Handle<Node>,
}

impl Actor {
    pub fn velocity(self, graph: &Graph) -> Vector2<f32> {
        graph
            .try_get_of_type::<RigidBody>(self.body)
            .map_or_else(|_| Vector2::zeros(), RigidBody::lin_vel)
    }

    pub fn set_velocity(self, graph: &mut Graph, velocity: Vector2<f32>) {
        if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(self.body) {
            body.set_lin_vel(velocity);
        }
    }

    /// Moves the sideways speed towards `speed`, by at most `change`.
    pub fn steer(self, graph: &mut Graph, speed: f32, change: f32) {
        let now = self.velocity(graph);
        self.set_velocity(
            graph,
            Vector2::new(now.x + (speed - now.x).clamp(-change, change), now.y),
        );
    }

    /// Whether the actor is on the ground. Makes ledges solid for it only while it comes down on one.
    pub fn find_footing(self, graph: &mut Graph, width: f32, use_ledges: bool, dt: f32) -> bool {
        let (feet, rise) = (position(graph, self.body).unwrap_or_default(), self.velocity(graph).y);
        let below = |groups: u32, depth: f32| {
            [-0.5, 0.5].iter().any(|side| {
                let ankle = feet + Vector2::new(side * width, ANKLE);
                cast(graph, ankle, -Vector2::y() * (ANKLE + depth), groups)
                    .is_some_and(|distance| distance > 0.0)
            })
        };
        let on_ledge = use_ledges && rise <= 0.1 && below(LEDGE, 0.1 - 2.0 * rise * dt);
        let solid = SOLID | if on_ledge { LEDGE } else { 0 };
        let grounded = rise <= 0.1 && below(solid, 0.06);
        let collider =
            graph[self.body].children().iter().copied().find(|&child| graph[child].is_collider2d());
        if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(collider.unwrap_or_default()) {
            let groups =
                InteractionGroups { filter: BitMask(solid), ..collider.collision_groups() };
            if groups != collider.collision_groups() {
                collider.set_collision_groups(groups);
            }
        }
        grounded
    }

    /// Slows a box of this size so that the next step takes it into no floor or wall. This stands in
    /// for a collider: the physics pairs all that overlap, so a crowd would cost its square.
    /// Returns whether the box comes to stand.
    pub fn keep_clear(
        self,
        graph: &mut Graph,
        size: Vector2<f32>,
        use_ledges: bool,
        dt: f32,
    ) -> bool {
        let mut stands = false;
        let middle = Area::standing(position(graph, self.body).unwrap_or_default(), size).centre;
        let mut velocity = self.velocity(graph);
        for axis in [0, 1] {
            let (sign, half) = (if velocity[axis] > 0.0 { 1.0 } else { -1.0 }, size[axis] / 2.0);
            let reach = Vector2::ith(axis, sign * half + velocity[axis] * dt);
            let falls = axis == 1 && sign < 0.0;
            let ledge =
                || cast(graph, middle, reach, LEDGE).filter(|&distance| distance >= half - ANKLE);
            if let Some(distance) =
                cast(graph, middle, reach, SOLID).or_else(|| (falls && use_ledges).then(ledge)?)
            {
                stands |= falls;
                velocity[axis] = sign * ((distance - half) / dt).max(-BACK_OUT_SPEED);
            }
        }
        self.set_velocity(graph, velocity);
        stands
    }

    pub fn face(self, graph: &mut Graph, facing: f32) {
        if let Ok(sprite) = graph.try_get_mut_of_type::<Rectangle>(self.sprite) {
            sprite.set_flip_x(facing * RIGHT < 0.0);
        }
    }

    fn each(self, graph: &mut Graph) -> impl Iterator<Item = &mut Animation> {
        let player = graph.try_get_mut_of_type::<AnimationPlayer>(self.animations).ok();
        player
            .into_iter()
            .flat_map(|player| player.animations_mut().get_value_mut_silent().iter_mut())
    }

    /// Plays the animation called `name`, unless it is playing.
    pub fn show(self, graph: &mut Graph, name: &str) {
        if !self.each(graph).any(|animation| animation.is_enabled() && animation.name() == name) {
            self.start(graph, name, None);
        }
    }

    /// Plays an animation from its beginning, stretched to `seconds` if given.
    pub fn start(self, graph: &mut Graph, name: &str, seconds: Option<f32>) {
        for animation in self.each(graph) {
            let chosen = animation.name() == name;
            animation.set_enabled(chosen).rewind().events_mut().clear();
            if let Some(seconds) = seconds.filter(|_| chosen) {
                animation.set_speed(animation.length() / seconds.max(f32::EPSILON));
            }
        }
    }

    /// How far the playing animation has got, from 0 to 1.
    pub fn progress(self, graph: &mut Graph) -> f32 {
        let playing = self.each(graph).find(|animation| animation.is_enabled());
        playing.map_or(0.0, |playing| match playing.has_ended() {
            true => 1.0,
            false => (playing.time_position() - playing.time_slice().start) / playing.length(),
        })
    }

    /// Whether the playing animation has passed `hit_on`, and `hit_off`, since the last call.
    pub fn take_signals(self, graph: &mut Graph) -> (bool, bool) {
        let events = self.each(graph).flat_map(|animation| animation.events_mut().drain(..));
        events.fold((false, false), |(on, off), event| {
            (on || event.name == HIT_ON, off || event.name == HIT_OFF)
        })
    }

    /// What is wrong with the nodes, and with the animations of these attacks.
    pub fn mistakes<'a>(
        self,
        graph: &Graph,
        attacks: impl Iterator<Item = &'a super::Attack>,
    ) -> Vec<String> {
        let no_sprite = graph.try_get_of_type::<Rectangle>(self.sprite).is_err();
        let mut mistakes =
            Vec::from_iter(no_sprite.then(|| "field Sprite is not a 2D rectangle.".to_owned()));
        let Ok(player) = graph.try_get_of_type::<AnimationPlayer>(self.animations) else {
            mistakes.push("field Animations is not an animation player.".to_owned());
            return mistakes;
        };
        for name in attacks.map(|attack| &attack.animation) {
            let animation =
                player.animations().find_by_name_ref(name).map(|(_, animation)| animation);
            if animation.and_then(|animation| animation.find_signal_by_name_ref(HIT_ON)).is_none() {
                mistakes.push(format!(
                    "an attack needs an animation \"{name}\" with a signal named {HIT_ON}."
                ));
            }
        }
        mistakes
    }
}
