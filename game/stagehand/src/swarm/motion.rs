//! How projectiles fly, eight at a time.

use super::{
    error::{Mistakes, LARGEST},
    flock::Block,
    lanes::Wide,
    Space, Vector,
};
use crate::macros::derives::*;
use fyrox::{
    core::{
        algebra::{Rotation3, Vector3},
        pool::Handle,
    },
    scene::node::Node,
};
use wide::{f32x8, CmpGe, CmpGt};

/// Braking stops at this speed, so that a projectile keeps its direction.
pub(super) const LEAST_SPEED: f32 = 1e-3;
/// Keeps a division finite.
const TINY: f32 = 1e-12;

row! {
    /// How a swarm's projectiles fly.
    #[non_exhaustive]
    Motion "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc003" {
        /// Metres a second at the start, unless the shot gives another.
        #[reflect(min_value = 0.0, max_value = 10_000.0, step = 0.5)]
        speed: f32 = 5.0,
        /// Seconds until it ends, unless the shot gives another.
        #[reflect(min_value = 0.01, max_value = 10_000.0, step = 0.5)]
        lifetime: f32 = 5.0,
        /// Metres a second that its speed gains in a second. A negative one brakes it to a stop.
        acceleration: f32,
        /// The most metres a second. With 0 there is no limit.
        #[reflect(min_value = 0.0, max_value = 10_000.0, step = 0.5)]
        top_speed: f32,
        /// Metres a second that its velocity gains in a second, in the world's axes.
        gravity: Vector3<f32>,
        /// How quickly the air slows it. With 1 it keeps 37% of its speed after a second.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
        drag: f32,
        /// Degrees a second that its path curves: about Z in 2D, and about Y in 3D.
        turning: f32,
        /// The most degrees a second that it turns towards Homing Target. With 0 it does not home.
        #[reflect(min_value = 0.0, max_value = 3600.0, step = 10.0)]
        homing: f32,
        /// The node that it homes on. With none, that is the target nearest to the swarm's node.
        homing_target: Handle<Node>,
    }
}

impl Motion {
    pub(super) fn check(&self, mistakes: &mut Mistakes) {
        mistakes.not_negative("Speed", &[self.speed]);
        mistakes.within("Lifetime", self.lifetime, 0.001..=LARGEST);
        mistakes.finite("Acceleration", &[self.acceleration]);
        mistakes.not_negative("Top Speed", &[self.top_speed]);
        mistakes.finite("Gravity", self.gravity.as_slice());
        mistakes.not_negative("Drag", &[self.drag]);
        mistakes.finite("Turning", &[self.turning]);
        mistakes.not_negative("Homing", &[self.homing]);
    }
}

/// One step of a [`Motion`]. A part that changes nothing is `None`, and costs nothing.
pub(super) struct Mover {
    dt: f32x8,
    fall: Option<Wide>,
    /// The rows of a rotation.
    turn: Option<[Wide; 3]>,
    homing: Option<Homing>,
    pace: Option<Pace>,
}

struct Homing {
    goal: Wide,
    /// Ones, but 0 for Z in 2D.
    axes: Wide,
    /// The axis that it turns about when the goal is right behind it.
    up: Wide,
    sin: f32x8,
    cos: f32x8,
}

struct Pace {
    gain: f32x8,
    kept: f32x8,
    most: f32x8,
}

impl Mover {
    /// `goal` is `None` for a motion that does not home.
    pub fn new(motion: &Motion, space: Space, goal: Option<Vector>, dt: f32) -> Self {
        let fall = space.flatten(motion.gravity) * dt;
        let turn = Rotation3::new(space.up() * (motion.turning * dt).to_radians());
        let row = |at: usize| Wide::splat(turn.matrix().row(at).transpose());
        let (sin, cos) = (motion.homing * dt).min(180.0).to_radians().sin_cos();
        let homing = goal.map(|goal| Homing {
            goal: Wide::splat(goal),
            axes: Wide::splat(space.flatten(Vector::repeat(1.0))),
            up: Wide::splat(space.up()),
            sin: sin.into(),
            cos: cos.into(),
        });
        let most = if motion.top_speed > 0.0 { motion.top_speed } else { LARGEST };
        let pace = Pace {
            gain: (motion.acceleration * dt).into(),
            kept: (-motion.drag * dt).exp().into(),
            most: most.into(),
        };
        let changes_pace = motion.acceleration != 0.0 || motion.drag > 0.0 || most < LARGEST;
        Self {
            dt: dt.into(),
            fall: (fall != Vector::zeros()).then(|| Wide::splat(fall)),
            turn: (motion.turning != 0.0).then(|| [row(0), row(1), row(2)]),
            homing,
            pace: changes_pace.then_some(pace),
        }
    }

    /// Moves the block, and returns the way that each has gone.
    #[inline(always)]
    pub fn advance(&self, block: &mut Block) -> Wide {
        let mut velocity = block.velocity;
        if let Some(fall) = self.fall {
            velocity = velocity + fall;
        }
        if let Some([x, y, z]) = self.turn {
            velocity = Wide { x: x.dot(velocity), y: y.dot(velocity), z: z.dot(velocity) };
        }
        if let Some(homing) = &self.homing {
            velocity = homing.steer(block.position, velocity);
        }
        if let Some(pace) = &self.pace {
            let speed = velocity.length();
            let wanted = ((speed + pace.gain) * pace.kept).fast_max(LEAST_SPEED.into());
            velocity = velocity * (wanted.fast_min(pace.most) / speed.fast_max(TINY.into()));
        }
        let way = velocity * self.dt;
        block.velocity = velocity;
        block.position = block.position + way;
        block.age += self.dt;
        way
    }
}

impl Homing {
    fn steer(&self, position: Wide, velocity: Wide) -> Wide {
        let speed = velocity.length();
        let heading = unit(velocity);
        let to_goal = (self.goal - position).scaled(self.axes);
        let wanted = unit(to_goal);
        let agreement = heading.dot(wanted);

        let aside = wanted - heading * agreement;
        let has_side = aside.dot(aside).cmp_gt(f32x8::splat(1e-8));
        let aside = unit(Wide::choose(has_side, aside, self.up.cross(heading)));
        let turned = heading * self.cos + aside * self.sin;

        let heading = Wide::choose(agreement.cmp_ge(self.cos), wanted, turned);
        let is_away = to_goal.dot(to_goal).cmp_gt(f32x8::splat(TINY));
        Wide::choose(is_away, unit(heading) * speed, velocity)
    }
}

fn unit(vector: Wide) -> Wide {
    vector * (f32x8::ONE / vector.length().fast_max(TINY.into()))
}
