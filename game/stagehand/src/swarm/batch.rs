//! The loop that every projectile goes through in every step.
//!
//! A branch that cannot be predicted costs more than moving eight projectiles. So the first two passes
//! have none: one moves them, and one marks those in a target's cell. The third looks at the marked.

use super::{
    flock::Block,
    grid::Grid,
    lanes::{bits_in, Wide, LANES},
    motion::Mover,
    Vector,
};
use wide::{f32x8, CmpGe};

/// Seconds by which a sum of steps may fall short of a lifetime.
pub(super) const AGE_SLACK: f32 = 1e-4;
/// Blocks that the passes take at a time: as many lanes as a mask has bits.
const RUN: usize = u64::BITS as usize / LANES;

/// A projectile that may have touched something on its way, or has reached its lifetime.
#[derive(Debug, Clone, Copy)]
pub(super) struct Noted {
    pub place: usize,
    pub start: Vector,
    pub way: Vector,
}

/// Moves `blocks`, the first of which has the number `first`, and fills `noted`.
pub(super) fn move_batch(
    blocks: &mut [Block],
    first: usize,
    mover: &Mover,
    grid: &Grid,
    notes_all: bool,
    noted: &mut Vec<Noted>,
) {
    noted.clear();
    let (probe, head_of) = (grid.probe(), grid.heads());
    let (mut starts, mut ways) = ([Wide::default(); RUN], [Wide::default(); RUN]);
    let mut places = [[0; LANES]; RUN];
    for (run, blocks) in blocks.chunks_mut(RUN).enumerate() {
        // Each has a bit for a lane of the run.
        let (mut live, mut expired, mut long, mut in_cell) = (0_u64, 0_u64, 0_u64, 0_u64);
        for (at, block) in blocks.iter_mut().enumerate() {
            let shifted = |lanes: u32| u64::from(lanes) << (at * LANES);
            live |= shifted(block.live_lanes());
            let start = block.position;
            let way = mover.advance(block);
            let age = block.age + f32x8::splat(AGE_SLACK);
            expired |= shifted(age.cmp_ge(block.lifetime).move_mask() as u32);
            long |= shifted(probe.long_ways(way));
            places[at] = probe.places(start, way);
            (starts[at], ways[at]) = (start, way);
        }

        for (at, places) in places.iter().enumerate() {
            let mut lanes = 0;
            for (lane, &place) in places.iter().enumerate() {
                lanes |= u64::from(head_of(place) != 0) << lane;
            }
            in_cell |= lanes << (at * LANES);
        }

        let certain = if notes_all { live } else { expired };
        for at in bits_in(live & (certain | long | in_cell)) {
            let (block, lane) = (at / LANES, at % LANES);
            let has = |mask: u64| mask & (1 << at) != 0;
            let (start, way) = (starts[block].lane(lane), ways[block].lane(lane));
            let may_touch =
                grid.is_near(head_of(places[block][lane]), start + way / 2.0) | has(long);
            if has(certain) || (may_touch && grid.first_contact(start, way, |_| true).is_some()) {
                noted.push(Noted { place: (first + run * RUN) * LANES + at, start, way });
            }
        }
    }
}
