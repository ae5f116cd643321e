//! Follows one projectile along its step, from one hit to the next.

use super::{
    batch::{Noted, AGE_SLACK},
    flock::Flock,
    grid::Grid,
    scenery::Scenery,
    shape::{Contact, Solid},
    AtScenery, AtTarget, Projectile, ProjectileHandle, Swarm, SwarmHit, Vector,
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};

/// After this many bounces in one step, a projectile waits for the next.
const MOST_BOUNCES: usize = 8;
/// Metres that a bounce lifts a projectile off the surface, so that it cannot creep into it.
const LIFT: f32 = 1e-3;

/// A projectile that leaves a pattern.
#[derive(Debug, Clone, Copy)]
pub(super) struct Death {
    pub projectile: Projectile,
    /// What it ended at, which its fragments do not hit.
    pub target: Handle<Node>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    End,
    Pierce,
    Bounce,
}

pub(super) struct Follower<'a> {
    pub swarm: &'a Swarm,
    pub flock: &'a mut Flock,
    pub grid: &'a Grid,
    pub scenery: &'a mut Scenery,
    pub graph: &'a Graph,
    pub hits: &'a mut Vec<SwarmHit>,
    pub deaths: &'a mut Vec<Death>,
}

impl Follower<'_> {
    pub fn follow(&mut self, noted: &Noted) {
        let Noted { place, mut start, mut way } = *noted;
        let mut projectile = self.flock.get(place);
        for bounce in 1..=MOST_BOUNCES {
            let Some((contact, outcome)) = self.fly(place, &projectile, start, way) else { break };
            projectile.position = start + way * contact.share;
            if outcome == Outcome::End {
                return self.end(place, projectile, contact.node);
            }
            let bounciness = self.swarm.hits.bounciness;
            start = projectile.position + contact.normal * LIFT;
            way = reflected(way * (1.0 - contact.share), contact.normal) * bounciness;
            projectile.velocity = reflected(projectile.velocity, contact.normal) * bounciness;
            projectile.position = if bounce < MOST_BOUNCES { start + way } else { start };
            self.flock.set(place, &projectile);
        }
        if projectile.age + AGE_SLACK >= projectile.lifetime {
            self.end(place, projectile, Handle::NONE);
        }
    }

    /// Goes along a straight way, through all that it pierces, to what ends or turns it.
    fn fly(
        &mut self,
        place: usize,
        projectile: &Projectile,
        start: Vector,
        way: Vector,
    ) -> Option<(Contact, Outcome)> {
        let rules = &self.swarm.hits;
        let wall = match rules.at_scenery {
            AtScenery::Ignore => None,
            _ => self.scenery.first_contact(start, way, rules, *self.swarm.space, self.graph),
        };
        loop {
            let counts = |solid: &Solid| {
                solid.layers & projectile.layers != 0
                    && solid.node != projectile.source
                    && !self.flock.has_hit(place, solid.node)
            };
            let target = self.grid.first_contact(start, way, counts);
            let target = target.filter(|target| wall.is_none_or(|wall| target.share <= wall.share));
            let (contact, outcome) = match target {
                Some(contact) => (contact, self.hit_target(place, contact.node)),
                None => (wall?, self.hit_scenery(place)),
            };
            let swarm = self.swarm.handle();
            self.hits.push(SwarmHit {
                swarm,
                handle: ProjectileHandle { swarm, serial: self.flock.extras[place].serial },
                projectile: Projectile { position: start + way * contact.share, ..*projectile },
                target: contact.node,
                normal: contact.normal,
                is_scenery: target.is_none(),
                order: self.hits.len(),
            });
            if outcome != Outcome::Pierce {
                return Some((contact, outcome));
            }
        }
    }

    fn hit_target(&mut self, place: usize, target: Handle<Node>) -> Outcome {
        let before = self.flock.extras[place].target_hits;
        let outcome = match self.swarm.hits.at_target {
            AtTarget::Pierce { times } if before < times => Outcome::Pierce,
            AtTarget::Bounce { times } if before < times => Outcome::Bounce,
            _ => return Outcome::End,
        };
        self.flock.extras[place].target_hits += 1;
        self.flock.remember_hit(place, target);
        outcome
    }

    fn hit_scenery(&mut self, place: usize) -> Outcome {
        let count = &mut self.flock.extras[place].scenery_hits;
        match self.swarm.hits.at_scenery {
            AtScenery::Bounce { times } if *count < times => {
                *count += 1;
                Outcome::Bounce
            }
            _ => Outcome::End,
        }
    }

    fn end(&mut self, place: usize, projectile: Projectile, target: Handle<Node>) {
        if self.swarm.on_death.count > 0 && !self.flock.extras[place].is_fragment {
            self.deaths.push(Death { projectile, target });
        }
        self.flock.remove(place);
    }
}

/// One that is leaving the surface already goes on as it is.
fn reflected(vector: Vector, normal: Vector) -> Vector {
    vector - normal * (2.0 * vector.dot(&normal).min(0.0))
}
