//! Adding projectiles to a swarm, within its capacity.

use super::{
    contact::Death, motion::LEAST_SPEED, pattern::Frame, Pattern, Projectile, Swarm, SwarmError,
    Vector,
};
use crate::{pool::WhenEmpty, random::stable_hash};
use fyrox::{core::pool::Handle, rand::SeedableRng, scene::node::Node};
use rand_pcg::Pcg32;

/// One firing of a pattern.
#[derive(Debug, Clone, Copy)]
pub(super) struct Volley {
    /// What each projectile is like, but for its velocity. Its position is the middle.
    pub model: Projectile,
    pub speed: f32,
    pub frame: Frame,
    /// Of volleys that this shooter has fired before.
    pub number: u64,
    /// The run's.
    pub seed: u64,
}

impl Swarm {
    /// A projectile at rest, as the settings have it.
    pub(super) fn projectile_at(&self, position: Vector, source: Handle<Node>) -> Projectile {
        Projectile {
            position,
            lifetime: self.motion.lifetime,
            damage: self.hits.damage,
            source,
            layers: self.hits.layers.0,
            ..Projectile::default()
        }
    }

    /// One that starts at rest keeps a trace of speed, if its acceleration needs a direction.
    pub(super) fn velocity_of(&self, direction: Vector, speed: f32) -> Vector {
        let needs_direction = speed == 0.0 && self.motion.acceleration > 0.0;
        direction * if needs_direction { LEAST_SPEED } else { speed }
    }

    /// Returns its place.
    pub(super) fn add(&mut self, projectile: &Projectile) -> Result<usize, SwarmError> {
        projectile.check()?;
        self.make_room()?;
        let place = self.flock.push(projectile);
        self.counts.spawns += 1;
        self.counts.peak = self.counts.peak.max(self.live() as u32);
        Ok(place)
    }

    fn make_room(&mut self) -> Result<(), SwarmError> {
        let (counts, live) = (&mut self.counts, self.flock.live() as u32);
        if counts.size != *self.capacity {
            counts.size = *self.capacity;
            counts.instances = counts.size;
            self.flock.reserve(counts.size as usize);
        }
        if live < counts.instances {
            return Ok(());
        }
        match *self.when_full {
            WhenEmpty::Grow { step } if live < *self.maximum => {
                counts.instances = live.saturating_add(step.max(1)).min(*self.maximum);
                counts.grown += u64::from(counts.instances - live);
                self.flock.reserve(counts.instances as usize);
            }
            WhenEmpty::RecycleOldest if self.flock.remove_oldest() => counts.recycled += 1,
            _ => {
                counts.refused += 1;
                return Err(SwarmError::Full);
            }
        }
        Ok(())
    }

    /// Patterns stop there, so that a step's work is bounded by the capacity.
    fn would_recycle_a_new_one(&self) -> bool {
        *self.when_full == WhenEmpty::RecycleOldest
            && self.live() >= *self.capacity as usize
            && self.flock.places().next().is_some_and(|oldest| self.flock.get(oldest).age == 0.0)
    }

    /// Fires as many as there is room for, and returns how many. `fired` gets the place of each.
    pub(super) fn add_volley(
        &mut self,
        pattern: &Pattern,
        volley: &Volley,
        mut fired: impl FnMut(&mut Self, usize),
    ) -> Result<u32, SwarmError> {
        // With no state of its own, chance goes on exactly in a swarm that was restored.
        let place = stable_hash(bytemuck::cast_slice(volley.model.position.as_slice()));
        let seed = volley.seed
            ^ place
            ^ stable_hash(self.name().as_bytes())
            ^ self.flock.volleys.rotate_left(32);
        self.flock.volleys = self.flock.volleys.wrapping_add(1);
        let mut random = Pcg32::seed_from_u64(seed);
        let frame = pattern.turned(volley.frame, volley.number);
        for number in 0..pattern.count {
            let (direction, scale) = pattern.shot(number, &frame, *self.space, &mut random);
            let position = volley.model.position + direction * pattern.start_radius;
            let velocity = self.velocity_of(direction, volley.speed * scale);
            let added = if self.would_recycle_a_new_one() {
                self.counts.refused += 1;
                Err(SwarmError::Full)
            } else {
                self.add(&Projectile { position, velocity, ..volley.model })
            };
            match added {
                Ok(place) => fired(self, place),
                Err(SwarmError::Full) => {
                    self.counts.refused += u64::from(pattern.count - number - 1);
                    return Ok(number);
                }
                Err(other) => return Err(other),
            }
        }
        Ok(pattern.count)
    }

    /// Fires `pattern` at each death. `goal` is what an aimed one points at.
    pub(super) fn add_fragments(
        &mut self,
        pattern: &Pattern,
        deaths: &[Death],
        are_own: bool,
        goal: Option<Vector>,
        seed: u64,
    ) {
        for (number, death) in (0..).zip(deaths) {
            let Projectile { position, velocity, source, tag, .. } = death.projectile;
            let aim = goal.filter(|_| pattern.is_aimed()).map(|goal| goal - position);
            let volley = Volley {
                model: Projectile { tag, ..self.projectile_at(position, source) },
                speed: self.motion.speed,
                frame: Frame::new(aim.unwrap_or(velocity), self.space.up(), *self.space),
                number,
                seed,
            };
            // One that has flown out of range leaves nothing.
            let _ = self.add_volley(pattern, &volley, |swarm, place| {
                swarm.flock.extras[place].is_fragment = are_own;
                if death.target.is_some() {
                    swarm.flock.remember_hit(place, death.target);
                }
            });
        }
    }
}
