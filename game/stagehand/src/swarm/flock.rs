//! A swarm's projectiles in flat arrays, oldest first.
//!
//! One that ends leaves a gap, and the gaps are closed when there are enough of them. So the order of
//! drawing never changes, the oldest is at the front, and a handle is found by a binary search.

use super::{
    error::{Mistakes, LARGEST},
    history::{History, HitList},
    lanes::{bits_in, Wide, LANES},
    SwarmError, Vector,
};
use bytemuck::{Pod, Zeroable};
use fyrox::{
    core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox, pool::Handle},
    scene::node::Node,
};
use serde::{Deserialize, Serialize};
use wide::{f32x8, CmpGt};

/// The gaps are closed once there is one for this many projectiles.
const PROJECTILES_A_GAP: usize = 4;

/// Names one projectile of one swarm. Once that has ended, the handle does nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ProjectileHandle {
    pub(super) swarm: Handle<Node>,
    pub(super) serial: u64,
}

/// What a game can read and change of one projectile.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Projectile {
    /// Where it is in the world.
    pub position: Vector3<f32>,
    /// Metres a second.
    pub velocity: Vector3<f32>,
    /// Seconds since it was fired.
    pub age: f32,
    /// The age at which it ends.
    pub lifetime: f32,
    /// What a hit tells its target.
    pub damage: f32,
    /// A number of the game's own, which a hit passes on.
    pub tag: u64,
    /// The node that fired it, which it does not hit.
    pub source: Handle<Node>,
    /// The bits of the layers that it hits.
    pub layers: u32,
}

impl Projectile {
    pub(super) fn check(&self) -> Result<(), SwarmError> {
        let mut mistakes = Mistakes::of("Projectile");
        mistakes.finite("position", self.position.as_slice());
        mistakes.finite("velocity", self.velocity.as_slice());
        mistakes.not_negative("age", &[self.age]);
        mistakes.within("lifetime", self.lifetime, 0.001..=LARGEST);
        mistakes.finite("damage", &[self.damage]);
        mistakes.into_result()
    }
}

/// What every step reads of eight projectiles. The shader reads the same bytes.
#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Block {
    pub position: Wide,
    pub velocity: Wide,
    pub age: f32x8,
    /// 0 in a gap.
    pub lifetime: f32x8,
}

impl Block {
    #[inline]
    fn live_mask(&self) -> f32x8 {
        self.lifetime.cmp_gt(f32x8::ZERO)
    }

    /// A bit for each lane that is no gap.
    #[inline]
    pub fn live_lanes(&self) -> u32 {
        self.live_mask().move_mask() as u32
    }
}

/// What only a hit reads of one projectile.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Extra {
    /// Counts the swarm's shots, from 1.
    pub serial: u64,
    pub damage: f32,
    pub tag: u64,
    pub source: Handle<Node>,
    pub layers: u32,
    pub hit_list: HitList,
    pub target_hits: u32,
    pub scenery_hits: u32,
    /// It came from a death in this same swarm, and leaves no pattern of its own.
    pub is_fragment: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Flock {
    pub blocks: Vec<Block>,
    /// One for each lane that has been used.
    pub extras: Vec<Extra>,
    pub history: History,
    pub last_serial: u64,
    /// Patterns that have been fired, from which the next takes its chances.
    pub volleys: u64,
    /// Every layer that a live projectile may have.
    pub layers: u32,
    live: usize,
    /// All before this place are gaps.
    front: usize,
}

impl Flock {
    pub fn live(&self) -> usize {
        self.live
    }

    /// Makes room for `count` and their gaps.
    pub fn reserve(&mut self, count: usize) {
        let places = count + count / PROJECTILES_A_GAP + 2 * LANES;
        self.extras.reserve(places.saturating_sub(self.extras.len()));
        self.blocks.reserve(places.div_ceil(LANES).saturating_sub(self.blocks.len()));
    }

    /// Returns its place, which holds until the next call of this or of `close_gaps`.
    pub fn push(&mut self, projectile: &Projectile) -> usize {
        self.close_gaps();
        let at = self.extras.len();
        if at.is_multiple_of(LANES) {
            self.blocks.push(Block::default());
        }
        self.last_serial += 1;
        self.extras.push(Extra { serial: self.last_serial, ..Extra::default() });
        self.live += 1;
        self.set(at, projectile);
        at
    }

    pub fn get(&self, at: usize) -> Projectile {
        let (block, lane) = (&self.blocks[at / LANES], at % LANES);
        let Extra { damage, tag, source, layers, .. } = self.extras[at];
        Projectile {
            position: block.position.lane(lane),
            velocity: block.velocity.lane(lane),
            age: block.age.as_array_ref()[lane],
            lifetime: block.lifetime.as_array_ref()[lane],
            damage,
            tag,
            source,
            layers,
        }
    }

    pub fn set(&mut self, at: usize, projectile: &Projectile) {
        let (block, lane) = (&mut self.blocks[at / LANES], at % LANES);
        block.position.set_lane(lane, projectile.position);
        block.velocity.set_lane(lane, projectile.velocity);
        block.age.as_array_mut()[lane] = projectile.age;
        block.lifetime.as_array_mut()[lane] = projectile.lifetime;
        let extra = &mut self.extras[at];
        extra.damage = projectile.damage;
        extra.tag = projectile.tag;
        extra.source = projectile.source;
        extra.layers = projectile.layers;
        self.layers |= projectile.layers;
    }

    fn is_live(&self, at: usize) -> bool {
        self.blocks[at / LANES].lifetime.as_array_ref()[at % LANES] > 0.0
    }

    pub fn find(&self, serial: u64) -> Option<usize> {
        let at = self.extras.binary_search_by_key(&serial, |extra| extra.serial).ok()?;
        self.is_live(at).then_some(at)
    }

    /// The place of each projectile, oldest first.
    pub fn places(&self) -> impl Iterator<Item = usize> + '_ {
        (self.front..self.extras.len()).filter(|&at| self.is_live(at))
    }

    /// The places in one block that are at most `radius` from `centre`, along the `axes` that are 1.
    pub fn places_within(
        &self,
        block: usize,
        centre: Vector,
        radius: f32,
        axes: Vector,
    ) -> impl Iterator<Item = usize> {
        let offset = (self.blocks[block].position - Wide::splat(centre)).scaled(Wide::splat(axes));
        let far = offset.dot(offset).cmp_gt(f32x8::splat(radius * radius)).move_mask() as u32;
        bits_in(self.blocks[block].live_lanes() & !far).map(move |lane| block * LANES + lane)
    }

    /// `at` must be no gap.
    pub fn remove(&mut self, at: usize) {
        self.blocks[at / LANES].lifetime.as_array_mut()[at % LANES] = 0.0;
        self.history.forget(&mut self.extras[at].hit_list);
        self.live -= 1;
        while self.front < self.extras.len() && !self.is_live(self.front) {
            self.front += 1;
        }
    }

    /// Returns whether there was one.
    pub fn remove_oldest(&mut self) -> bool {
        let Some(at) = self.places().next() else { return false };
        self.remove(at);

        true
    }

    pub fn clear(&mut self) {
        while self.remove_oldest() {}
        self.close_gaps();
    }

    pub fn remember_hit(&mut self, at: usize, target: Handle<Node>) {
        self.history.add(&mut self.extras[at].hit_list, target);
    }

    pub fn has_hit(&self, at: usize, target: Handle<Node>) -> bool {
        self.history.targets(self.extras[at].hit_list).any(|hit| hit == target)
    }

    /// Moves the projectiles together, if there are enough gaps to pay for it.
    pub fn close_gaps(&mut self) {
        if (self.extras.len() - self.live) * PROJECTILES_A_GAP <= self.live {
            return;
        }
        let mut kept = 0;
        self.layers = 0;
        for at in self.front / LANES..self.blocks.len() {
            let from: [[f32; LANES]; 8] = bytemuck::cast(self.blocks[at]);
            for lane in bits_in(self.blocks[at].live_lanes()) {
                let to: &mut [[f32; LANES]; 8] = bytemuck::cast_mut(&mut self.blocks[kept / LANES]);
                for (to, from) in to.iter_mut().zip(&from) {
                    to[kept % LANES] = from[lane];
                }
                self.extras[kept] = self.extras[at * LANES + lane];
                self.layers |= self.extras[kept].layers;
                kept += 1;
            }
        }
        self.extras.truncate(kept);
        self.blocks.truncate(kept.div_ceil(LANES));
        if let Some(last) = self.blocks.get_mut(kept / LANES) {
            last.lifetime.as_array_mut()[kept % LANES..].fill(0.0);
        }
        self.front = 0;
    }

    /// `None` if it is empty.
    pub fn bounds(&self) -> Option<AxisAlignedBoundingBox> {
        let first = self.get(self.places().next()?).position;
        let inside = Wide::splat(first);
        let (mut least, mut most) = (inside, inside);
        for block in &self.blocks[self.front / LANES..] {
            let position = Wide::choose(block.live_mask(), block.position, inside);
            least = least.zip(position, f32x8::fast_min);
            most = most.zip(position, f32x8::fast_max);
        }
        let mut bounds = AxisAlignedBoundingBox::from_point(first);
        for lane in 0..LANES {
            bounds.add_point(least.lane(lane));
            bounds.add_point(most.lane(lane));
        }
        Some(bounds)
    }
}
