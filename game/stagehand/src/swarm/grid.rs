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
const MOST_CELLS: f32 = 4096.0;
/// Added to a small float, this leaves the nearest whole number in the low bits of the sum.
const ROUNDER: f32 = 12_582_912.0;
/// A step along each axis moves a cell's place by this share of the table. These spread any patch of
/// cells evenly over it.
const STRIDES: Vector = Vector::new(0.819_172_5, 0.671_043_6, 0.549_700_5);
/// Cells from the origin within which rounding stays below a hundredth of one.
const FARTHEST_CELL: f32 = 10_000.0;

#[derive(Debug, Default)]
pub(super) struct Grid {
    pub solids: Vec<Solid>,
    /// For each place, where its list starts in `links`. 0 ends a list.
    heads: Vec<u32>,
    links: Vec<Link>,
    everywhere: Vec<u32>,
    /// Cells a metre along each axis.
    density: Vector,
    /// Ones, but 0 for Z in 2D.
    axes: Vector,
    /// The middle of the first solid, so that a scene far from the world's origin is no slower.
    origin: Vector,
    reach: f32,
    strides: Vector,
}

#[derive(Debug, Clone, Copy, Default)]
struct Link {
    solid: u32,
    next: u32,
    /// A ball that has the middle of every short way that touches the solid.
    centre: Vector,
    radius_squared: f32,
}

/// The grid's numbers in every lane.
pub(super) struct Probe {
    origin: Wide,
    density: Wide,
    strides: Wide,
    longest_squared: f32x8,
}

impl Probe {
    /// For each of eight ways, the place of its middle, which `Grid::head` takes.
    #[inline(always)]
    pub fn places(&self, start: Wide, way: Wide) -> [u32; LANES] {
        let rounder = f32x8::splat(ROUNDER);
        let round = Wide { x: rounder, y: rounder, z: rounder };
        let cell = (start + way * f32x8::HALF - self.origin).scaled(self.density) + round - round;
        bytemuck::cast(cell.dot(self.strides) + rounder)
    }

    /// A bit for each way that one place is not enough for.
    #[inline(always)]
    pub fn long_ways(&self, way: Wide) -> u32 {
        way.dot(way).cmp_gt(self.longest_squared).move_mask() as u32
    }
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
        self.strides = (STRIDES * places as f32).map(f32::round);
        self.heads.clear();
        self.heads.resize(places, 0);
        self.links.clear();
        self.links.push(Link::default());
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
        let is_in_range = (middle.abs() + half).iter().all(|&cells| cells < FARTHEST_CELL);
        if !is_in_range || (most - least).add_scalar(1.0).product() > MOST_CELLS {
            return self.everywhere.push(solid);
        }
        let radius = (self.solids[solid as usize].bounding_radius() + self.reach) * 1.01;
        let span = |axis: usize| least[axis] as i32..=most[axis] as i32;
        for x in span(0) {
            for y in span(1) {
                for z in span(2) {
                    let place = self.place_of(Vector::new(x as f32, y as f32, z as f32));
                    let next = self.heads[place];
                    self.links.push(Link { solid, next, centre, radius_squared: radius * radius });
                    self.heads[place] = self.links.len() as u32 - 1;
                }
            }
        }
    }

    fn in_cells(&self, point: Vector) -> Vector {
        (point - self.origin).component_mul(&self.density)
    }

    /// The same sums as in [`Probe::places`], in the same order.
    fn place_of(&self, cell: Vector) -> usize {
        let sum = cell.x * self.strides.x + cell.y * self.strides.y + cell.z * self.strides.z;
        (sum + ROUNDER).to_bits() as usize & (self.heads.len() - 1)
    }

    pub fn probe(&self) -> Probe {
        // With a target that is in no cell, every way needs the full search.
        let longest_squared =
            if self.everywhere.is_empty() { 4.0 * self.reach * self.reach } else { -1.0 };
        Probe {
            origin: Wide::splat(self.origin),
            density: Wide::splat(self.density),
            strides: Wide::splat(self.strides),
            longest_squared: longest_squared.into(),
        }
    }

    /// Looks up where the list of a place starts. 0 is an empty one.
    #[inline(always)]
    pub fn heads(&self) -> impl Fn(u32) -> u32 + '_ {
        let last = self.heads.len() - 1;
        let heads = &self.heads[..=last];
        move |place| heads[place as usize & last]
    }

    /// Whether a short way with this middle comes near a solid of the list that starts at `link`.
    #[inline(always)]
    pub fn is_near(&self, mut link: u32, middle: Vector) -> bool {
        let (middle, mut is_near) = (middle.component_mul(&self.axes), false);
        while link != 0 {
            let Link { next, centre, radius_squared, .. } = self.links[link as usize];
            is_near |= (middle - centre).norm_squared() <= radius_squared;
            link = next;
        }
        is_near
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
                let Link { solid, next, .. } = self.links[link as usize];
                visit(solid);
                link = next;
            }
        }
        self.everywhere.iter().copied().for_each(visit);
    }
}

#[inline]
fn cell_at(cells: Vector) -> Vector {
    cells.map(|part| part + ROUNDER - ROUNDER)
}
