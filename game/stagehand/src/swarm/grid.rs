//! Finds the few targets that a projectile may touch, with a hashed grid that is filled anew in each step.
//!
//! Each target is listed in every cell that is within `reach` of it. So one cell, that of a way's
//! middle, has all that a way of up to twice that length can touch.

use super::{
    lanes::{Wide, LANES},
    shape::{Contact, Solid},
    Vector,
};
use wide::{f32x8, CmpGt};

/// Places in the table for each target. With fewer, more projectiles are wrongly taken to be near one.
const PLACES_A_TARGET: usize = 128;
const MOST_PLACES: usize = 1 << 20;
/// A target that covers more cells is tried for every projectile.
const MOST_CELLS: u64 = 4096;
/// Added to a small float, this leaves the nearest whole number in the low bits of the sum.
const ROUNDER: f32 = 12_582_912.0;
/// Cells from the origin within which that holds, with room for rounding.
const FARTHEST_CELL: f32 = 10_000.0;

#[derive(Debug, Default)]
pub(super) struct Grid {
    pub solids: Vec<Solid>,
    /// For each place, where its list starts in `links`. 0 ends a list.
    heads: Vec<u32>,
    /// A solid, and the next link.
    links: Vec<(u32, u32)>,
    everywhere: Vec<u32>,
    /// Cells a metre along each axis.
    density: Vector,
    /// Ones, but 0 for Z in 2D.
    axes: Vector,
    /// The middle of the first solid, so that a scene far from the world's origin is no slower.
    origin: Vector,
    reach: f32,
    shift: u32,
}

impl Grid {
    /// Call once `solids` is set. `step` is how far most projectiles move at most.
    pub fn fill(&mut self, axes: Vector, step: f32) {
        let count = self.solids.len();
        let mean_extent =
            self.solids.iter().map(|solid| solid.extent.max()).sum::<f32>() / count.max(1) as f32;
        self.reach = (step * 0.6).max(mean_extent / 8.0).clamp(1e-3, 1e9);
        self.density = axes / (2.0 * (mean_extent + self.reach));
        self.axes = axes;
        self.origin = self.solids.first().map(|solid| solid.centre).unwrap_or_default();

        let places = (count.max(1) * PLACES_A_TARGET).min(MOST_PLACES).next_power_of_two();
        self.shift = u32::BITS - places.ilog2();
        self.heads.clear();
        self.heads.resize(places, 0);
        self.links.clear();
        self.links.push((0, 0));
        self.everywhere.clear();
        for at in 0..count {
            self.insert(at as u32);
        }
    }

    fn insert(&mut self, solid: u32) {
        let Solid { centre, extent, .. } = self.solids[solid as usize];
        let middle = self.in_cells(centre);
        // The hundredth of a cell covers rounding.
        let half = extent.add_scalar(self.reach).component_mul(&self.density).add_scalar(0.01);
        let (least, most) = (cell_at(middle - half), cell_at(middle + half));
        let span = |axis: usize| u64::from(most[axis] - least[axis] + 1);
        let is_in_range = (middle.abs() + half).iter().all(|&cells| cells < FARTHEST_CELL);
        if !is_in_range || span(0) * span(1) * span(2) > MOST_CELLS {
            return self.everywhere.push(solid);
        }
        for x in least[0]..=most[0] {
            for y in least[1]..=most[1] {
                for z in least[2]..=most[2] {
                    let place = self.place_of([x, y, z]);
                    self.links.push((solid, self.heads[place]));
                    self.heads[place] = self.links.len() as u32 - 1;
                }
            }
        }
    }

    fn in_cells(&self, point: Vector) -> Vector {
        (point - self.origin).component_mul(&self.density)
    }

    #[inline]
    fn place_of(&self, [x, y, z]: [u32; 3]) -> usize {
        let mixed = x.wrapping_mul(0x9e37_79b1).wrapping_add(y.wrapping_mul(0x85eb_ca77));
        (mixed.wrapping_add(z.wrapping_mul(0xc2b2_ae3d)) >> self.shift) as usize
    }

    /// A bit for each of eight ways that may touch a target.
    #[inline(always)]
    pub fn suspects(&self, start: Wide, way: Wide) -> u32 {
        if self.solids.is_empty() || !self.everywhere.is_empty() {
            return if self.solids.is_empty() { 0 } else { u32::MAX };
        }
        let longest = f32x8::splat(4.0 * self.reach * self.reach);
        let mut suspects = way.dot(way).cmp_gt(longest).move_mask() as u32;
        let middle = start + way * f32x8::HALF - Wide::splat(self.origin);
        let rounded =
            middle.scaled(Wide::splat(self.density)) + Wide::splat(Vector::repeat(ROUNDER));
        let [x, y, z]: [[u32; LANES]; 3] = bytemuck::cast(rounded);
        for lane in 0..LANES {
            let head = self.heads[self.place_of([x[lane], y[lane], z[lane]])];
            suspects |= u32::from(head != 0) << lane;
        }
        suspects
    }

    /// Where a way first touches a target that `counts`. Of two at one place, the earlier solid wins.
    #[inline]
    pub fn first_contact(
        &self,
        start: Vector,
        way: Vector,
        counts: impl Fn(&Solid) -> bool,
    ) -> Option<Contact> {
        let (start, way) = (start.component_mul(&self.axes), way.component_mul(&self.axes));
        let mut first: Option<(Contact, u32)> = None;
        self.for_each_near(start, way, |at| {
            let solid = &self.solids[at as usize];
            let Some(contact) = solid.sweep(start, way) else { return };
            let is_earlier =
                first.is_none_or(|(best, other)| (contact.share, at) < (best.share, other));
            if is_earlier && counts(solid) {
                first = Some((contact, at));
            }
        });
        first.map(|(contact, _)| contact)
    }

    /// A solid may come more than once.
    #[inline]
    fn for_each_near(&self, start: Vector, way: Vector, mut visit: impl FnMut(u32)) {
        let pieces = ((way.norm() / (2.0 * self.reach)) as usize).saturating_add(1);
        if pieces > self.solids.len() {
            return (0..self.solids.len() as u32).for_each(visit);
        }
        for piece in 0..pieces {
            let middle = start + way * ((piece as f32 + 0.5) / pieces as f32);
            let mut link = self.heads[self.place_of(cell_at(self.in_cells(middle)))];
            while link != 0 {
                let (solid, next) = self.links[link as usize];
                visit(solid);
                link = next;
            }
        }
        self.everywhere.iter().copied().for_each(visit);
    }
}

#[inline]
fn cell_at(cells: Vector) -> [u32; 3] {
    [cells.x, cells.y, cells.z].map(|part| (part + ROUNDER).to_bits())
}
