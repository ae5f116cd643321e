//! Generates any chunk from the seed alone, so the order of chunks never matters.
//!
//! A planet is a cube with a height map on each face. Hills sink to nothing at the rim, which keeps
//! the edges straight and level to walk over.

use crate::{
    chunk::{Cells, Chunk, CHUNK_SIZE, SIDE, VOLUME},
    face::{across, largest, level},
    kinds::Recipe,
    noise::{hash, unit, value_noise},
    plants, Block, Face,
};
use glam::IVec3;

/// Goes up whenever the same seed and kinds would give other blocks. Saves record it.
pub const GENERATOR_VERSION: u32 = 1;

const SOIL_DEPTH: i32 = 3;
const CORE_RADIUS: i32 = 2;
/// The width of the level strip along each edge.
const RIM: i32 = 2;

/// What a hash is for, so that no two uses are correlated.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Hills,
    Bumps,
    Plants,
    Ores,
}

#[derive(Debug)]
pub(crate) struct Terrain {
    pub seed: u64,
    /// Half of the planet's size.
    pub half: i32,
    pub recipe: Recipe,
}

impl Terrain {
    pub fn seed_for(&self, purpose: Purpose, face: Face) -> u64 {
        hash(self.seed, [purpose as i32, face as i32, 0])
    }

    /// The level of the first air above a column of a face.
    pub fn ground(&self, face: Face, u: i32, v: i32) -> i32 {
        let Recipe { hill_height, hill_width, .. } = self.recipe;
        let inland = self.half - RIM - level(u).max(level(v));
        let fade = (inland as f32 / hill_width as f32).clamp(0.0, 1.0);
        // Shifted so that the lattice does not line up with the middle of the face.
        let (u, v) = (u + hill_width / 3, v + hill_width / 2);
        let hills = value_noise(self.seed_for(Purpose::Hills, face), u, v, hill_width);
        let bumps = value_noise(self.seed_for(Purpose::Bumps, face), u, v, hill_width / 2);
        // With hills at least three times as wide as high, the slope stays under one.
        self.half + ((0.8 * hills + 0.2 * bumps) * fade * hill_height as f32 + 0.5) as i32
    }

    pub fn generate(&self, chunk: IVec3) -> Chunk {
        let origin = chunk * CHUNK_SIZE;
        let lowest = chunk.map(level) * CHUNK_SIZE;
        let floor = lowest.max_element();
        if floor >= self.half + self.recipe.hill_height + plants::MAX_HEIGHT {
            return Chunk::filled(Block::AIR);
        }
        let ore_depths = self.recipe.ores.iter().map(|ore| *ore.depths.end());
        let deepest = ore_depths.fold(SOIL_DEPTH, i32::max);
        if floor >= CORE_RADIUS && floor + CHUNK_SIZE + deepest < self.half {
            return Chunk::filled(self.recipe.rock);
        }

        let mut cells = [Block::AIR.0; VOLUME];
        // No chunk straddles a centre plane, so it meets at most one zone for each axis.
        for axis in (0..3).filter(|&axis| lowest[axis] == floor) {
            let face = Face::on_axis(axis, chunk[axis] < 0);
            self.fill_zone(face, origin, &mut cells);
            plants::grow(self, face, origin, &mut cells);
        }
        Chunk::pack(&cells)
    }

    fn fill_zone(&self, face: Face, origin: IVec3, cells: &mut Cells) {
        let axis = face.axis();
        let [u_axis, v_axis] = across(axis);
        let stride = [1, SIDE, SIDE * SIDE];
        let ore_seed = self.seed_for(Purpose::Ores, face);
        for (u, v) in (0..SIDE).flat_map(|v| (0..SIDE).map(move |u| (u, v))) {
            let mut at = origin.to_array();
            at[u_axis] += u as i32;
            at[v_axis] += v as i32;
            let ground = self.ground(face, at[u_axis], at[v_axis]);
            let column = u * stride[u_axis] + v * stride[v_axis];
            for w in 0..SIDE {
                at[axis] = origin[axis] + w as i32;
                let height = level(at[axis]);
                if height < ground && largest(at.map(level)) == axis {
                    let block = self.underground(ore_seed, at, height, ground - 1 - height);
                    cells[column + w * stride[axis]] = block.0;
                }
            }
        }
    }

    fn underground(&self, ore_seed: u64, at: [i32; 3], height: i32, depth: i32) -> Block {
        let recipe = &self.recipe;
        match depth {
            0 => recipe.surface,
            1..=SOIL_DEPTH => recipe.soil,
            _ if height < CORE_RADIUS => recipe.core,
            _ => {
                // A vein is a cell of 2 × 2 × 2 blocks with one corner left as rock.
                let vein = hash(ore_seed, at.map(|c| c >> 1));
                let corner = (at[0] & 1) | (at[1] & 1) << 1 | (at[2] & 1) << 2;
                let roll = unit(vein);
                let ore = recipe.ores.iter().find(|ore| ore.rolls.contains(&roll));
                ore.filter(|ore| ore.depths.contains(&depth) && corner as u64 != vein & 7)
                    .map_or(recipe.rock, |ore| ore.block)
            }
        }
    }
}
