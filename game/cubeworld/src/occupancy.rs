//! Which cells of a chunk and its border are solid, as bit masks sliced along each axis.

use crate::{
    chunk::{Chunk, SIDE},
    Block, Face, Planet,
};
use glam::IVec3;

/// A chunk's side with one cell of border at each end.
pub(crate) const PADDED: usize = SIDE + 2;

/// A slice across one axis: bit `u + 1` of row `v + 1` is the cell at `u`, `v`.
pub(crate) type Layer = [u64; PADDED];

/// The layers across each axis. Layer `w + 1` holds the cells at `w`.
pub(crate) struct Occupancy(pub [[Layer; PADDED]; 3]);

impl Occupancy {
    /// Whether the chunk is solid and walled in by solid chunks, so that it can show nothing.
    pub fn is_buried(planet: &Planet, at: IVec3) -> bool {
        let full = |at| planet.chunk(at).is_some_and(Chunk::is_full);
        full(at) && Face::ALL.iter().all(|face| full(at + face.normal()))
    }

    pub fn gather(planet: &Planet, at: IVec3) -> Self {
        let outside = Chunk::filled(Block::AIR);
        let around: [&Chunk; 27] = std::array::from_fn(|i| {
            let offset = IVec3::new(i as i32 % 3, i as i32 / 3 % 3, i as i32 / 9) - 1;
            planet.chunk(at + offset).unwrap_or(&outside)
        });
        // A padded coordinate's neighbour (0, 1 or 2) and its place in that neighbour.
        let split = |padded: usize| (padded.div_ceil(SIDE), (padded + SIDE - 1) % SIDE);

        let mut occupancy = Self([[[0; PADDED]; PADDED]; 3]);
        let [across_x, across_y, across_z] = &mut occupancy.0;
        for z in 0..PADDED {
            let mut square = [0; 64];
            for y in 0..PADDED {
                let ((chunk_y, local_y), (chunk_z, local_z)) = (split(y), split(z));
                let row = |chunk_x: usize| {
                    let chunk = around[chunk_x + 3 * chunk_y + 9 * chunk_z];
                    u64::from(chunk.solid_row(local_y, local_z))
                };
                let solid = row(0) >> (SIDE - 1) | row(1) << 1 | (row(2) & 1) << (SIDE + 1);
                (across_y[y][z], across_z[z][y], square[y]) = (solid, solid, solid);
            }
            transpose(&mut square);
            for (layer, column) in across_x.iter_mut().zip(square) {
                layer[z] = column;
            }
        }
        occupancy
    }
}

/// Mirrors a square of bits about its diagonal, by swapping ever smaller off-diagonal blocks.
fn transpose(square: &mut [u64; 64]) {
    swap_blocks::<32>(square);
    swap_blocks::<16>(square);
    swap_blocks::<8>(square);
    swap_blocks::<4>(square);
    swap_blocks::<2>(square);
    swap_blocks::<1>(square);
}

fn swap_blocks<const WIDTH: usize>(square: &mut [u64; 64]) {
    let low_halves = u64::MAX / ((1 << WIDTH) + 1);
    for rows in square.chunks_exact_mut(2 * WIDTH) {
        let (upper, lower) = rows.split_at_mut(WIDTH);
        for (a, b) in upper.iter_mut().zip(lower) {
            let differ = (*a >> WIDTH ^ *b) & low_halves;
            *a ^= differ << WIDTH;
            *b ^= differ;
        }
    }
}
