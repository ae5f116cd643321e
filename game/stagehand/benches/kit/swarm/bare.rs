//! The limit: a loop over arrays that does the swarm's work for this one scene, with nothing to set.
//!
//! It turns, moves and ages each projectile, sweeps it against the targets of its cell, replaces one
//! that hits, finds the bounding box, and copies the arrays out for drawing.

use super::field::*;
use fyrox::rand::{rngs::StdRng, SeedableRng};
use fyrox_stagehand::swarm::Space;
use std::hint::black_box;

/// Projectiles that are worked on together, so that they stay in the cache.
const RUN: usize = 1024;

pub struct Bare {
    space: Space,
    /// Position, velocity, age and lifetime.
    arrays: [Vec<f32>; 8],
    drawn: Vec<f32>,
    homes: Vec<Vector>,
    /// Cells along each axis.
    side: usize,
    heads: Vec<u16>,
    /// A target's centre, and the next link.
    links: Vec<(Vector, u16)>,
    frames: u32,
    random: StdRng,
}

impl Bare {
    pub fn new(space: Space, count: usize) -> Self {
        let mut random = StdRng::seed_from_u64(1);
        let homes = (0..TARGETS).map(|_| anywhere(space, &mut random)).collect();
        let (side, depth) = if space == Space::TwoD { (160, 1) } else { (40, 40) };
        let (arrays, heads) = ([(); 8].map(|()| vec![0.0; count]), vec![0; side * side * depth]);
        let mut bare = Self {
            space,
            arrays,
            drawn: Vec::new(),
            homes,
            side,
            heads,
            links: Vec::new(),
            frames: 0,
            random,
        };
        (0..count).for_each(|at| bare.fire(at));
        bare
    }

    fn fire(&mut self, at: usize) {
        let from = anywhere(self.space, &mut self.random);
        let way = anywhere(self.space, &mut self.random).normalize() * SPEED;
        for (array, value) in
            self.arrays.iter_mut().zip([from.x, from.y, from.z, way.x, way.y, way.z, 0.0, 1e6])
        {
            array[at] = value;
        }
    }

    /// The cell along one axis. The grid covers the field, and the circles that leave it.
    fn cell_along(&self) -> impl Fn(f32) -> u32 {
        let (side, span) = (self.side as f32, width(self.space) + 16.0);
        move |part: f32| {
            ((part * (side / span) + side / 2.0).clamp(0.0, side - 1.0) + 8_388_608.0).to_bits()
                & 0xff
        }
    }

    fn fill_grid(&mut self) {
        self.heads.fill(0);
        self.links.clear();
        self.links.push((Vector::zeros(), 0));
        let (cell, side, reach) = (self.cell_along(), self.side, TOUCH + SPEED * DT);
        for home in &self.homes {
            let centre = home + sway(self.frames);
            let cells = |part: f32| cell(part - reach) as usize..=cell(part + reach) as usize;
            for z in if self.space == Space::TwoD { 0..=0 } else { cells(centre.z) } {
                for (x, y) in cells(centre.x).flat_map(|x| cells(centre.y).map(move |y| (x, y))) {
                    let head = &mut self.heads[(z * side + y) * side + x];
                    self.links.push((centre, *head));
                    *head = self.links.len() as u16 - 1;
                }
            }
        }
    }

    pub fn frame(&mut self, is_drawn: bool) {
        self.frames += 1;
        self.fill_grid();
        let count = self.arrays[0].len();
        for first in (0..count).step_by(RUN) {
            let mut cells = [0; RUN];
            let cells = &mut cells[..RUN.min(count - first)];
            self.advance(first, cells);
            for (first, cells) in (first..).step_by(64).zip(cells.chunks(64)) {
                // A bit for each that is in a target's cell, found with no branch.
                let is_near =
                    |(bit, &cell): (usize, &u32)| u64::from(self.heads[cell as usize] != 0) << bit;
                let mut near = cells.iter().enumerate().map(is_near).fold(0, |all, bit| all | bit);
                while near != 0 {
                    let bit = near.trailing_zeros() as usize;
                    near &= near - 1;
                    if self.hits(first + bit, self.heads[cells[bit] as usize]) {
                        self.fire(first + bit);
                    }
                }
            }
        }
        if is_drawn {
            self.drawn.clear();
            self.arrays.iter().for_each(|array| self.drawn.extend_from_slice(array));
            black_box((&self.drawn, [0, 1, 2].map(|axis| extremes(&self.arrays[axis]))));
        }
    }

    fn advance(&mut self, first: usize, cells: &mut [u32]) {
        let (cell, side, is_flat) =
            (self.cell_along(), self.side as u32, self.space == Space::TwoD);
        let (sin, cos) = (TURNING * DT).to_radians().sin_cos();
        let [x, y, z, vx, vy, vz, age, lifetime] =
            self.arrays.each_mut().map(|it| &mut it[first..][..cells.len()]);
        let turned = if is_flat { &mut *vy } else { &mut *vz };
        for (one, other) in vx.iter_mut().zip(turned) {
            (*one, *other) = (*one * cos - *other * sin, *one * sin + *other * cos);
        }
        let axes = [(z, vz), (y, vy), (x, vx)];
        for (position, velocity) in axes.into_iter().skip(usize::from(is_flat)) {
            for ((position, velocity), number) in position.iter_mut().zip(velocity).zip(&mut *cells)
            {
                *position += *velocity * DT;
                *number = *number * side + cell(*position);
            }
        }
        let mut has_expired = false;
        for (age, lifetime) in age.iter_mut().zip(lifetime) {
            *age += DT;
            has_expired |= *age >= *lifetime;
        }
        assert!(!has_expired);
    }

    fn hits(&self, at: usize, mut link: u16) -> bool {
        let vector = |first: usize| Vector::from_fn(|axis, _| self.arrays[first + axis][at]);
        let (end, back) = (vector(0), vector(3) * -DT);
        while link != 0 {
            let (centre, next) = self.links[usize::from(link)];
            let share = ((centre - end).dot(&back) / back.norm_squared()).clamp(0.0, 1.0);
            if (end + back * share - centre).norm_squared() <= TOUCH * TOUCH {
                return true;
            }
            link = next;
        }
        false
    }
}

/// Eight at a time, as the compiler may not reorder one running minimum.
fn extremes(values: &[f32]) -> [wide::f32x8; 2] {
    let eights = values.as_chunks::<8>().0.iter().map(|&eight| wide::f32x8::from(eight));
    eights.fold([f32::MAX.into(), f32::MIN.into()], |[least, most], it| {
        [it.fast_min(least), it.fast_max(most)]
    })
}
