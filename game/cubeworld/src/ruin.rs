//! The ruin on a planet's +Y face. It only fills air, so it leaves the terrain and the plants whole.

use crate::{
    chunk::{cell_index, chunk_of, Chunk},
    error::Owner,
    noise::hash,
    Block, Error, Face, Planet,
};
use glam::IVec3;

/// Blocks from the middle to the edge of the floor. A step lies around that.
const HALF_WIDTH: i32 = 3;
const PILLAR_HEIGHT: i32 = 4;
/// The places that are tried. The one that is most clear and level wins.
const TRIES: i32 = 24;

#[derive(Debug)]
pub(crate) struct Ruin {
    /// The empty cell in the middle of the floor.
    middle: IVec3,
    block: Block,
    cells: Vec<IVec3>,
}

impl Ruin {
    /// `chunk`, which lies `at`, with its part of the ruin.
    pub fn add_to(&self, chunk: Chunk, at: IVec3) -> Chunk {
        let mut inside = self.cells.iter().filter(|&&cell| chunk_of(cell) == at).peekable();
        if inside.peek().is_none() {
            return chunk;
        }
        let mut cells = chunk.unpack();
        for &cell in inside {
            if cells[cell_index(cell)] == Block::AIR.0 {
                cells[cell_index(cell)] = self.block.0;
            }
        }
        Chunk::pack(&cells)
    }
}

fn columns(half_width: i32) -> impl Iterator<Item = (i32, i32)> {
    (-half_width..=half_width).flat_map(move |x| (-half_width..=half_width).map(move |z| (x, z)))
}

impl Planet {
    /// This planet with a ruin of the block that has this name, in sight of the spawn point. Its
    /// place follows from the seed, so call this before any edit. An edited chunk of a save stays
    /// as it was saved, with or without its part of the ruin.
    pub fn with_ruin(mut self, block: &str) -> Result<Self, Error> {
        let block = self.blocks.named(block).ok_or_else(|| {
            let advice = format!("there is no block {block:?}. Add it to the block table.");
            Owner("Planet".into()).error("ruin", advice)
        })?;
        let sites = (0..TRIES).map(|number| self.site(number));
        if let Some(middle) = sites.min_by_key(|&middle| self.obstacles(middle)) {
            let cells = self.masonry(middle);
            self.set_ruin(Ruin { middle, block, cells });
        }
        Ok(self)
    }

    /// The cell in the middle of the ruin's floor, where a chest can stand.
    pub fn ruin(&self) -> Option<IVec3> {
        self.ruin.as_ref().map(|ruin| ruin.middle)
    }

    /// Ahead of a new player, and to one side of the clear way around the planet.
    fn site(&self, number: i32) -> IVec3 {
        let bits = hash(self.seed(), [number, -1, -1]);
        let farthest = self.terrain.half - HALF_WIDTH - 3;
        let aside = (9 + (bits & 7) as i32).min(farthest);
        let x = if bits & 8 == 0 { aside } else { -aside };
        let z = -(14 + (bits >> 4 & 15) as i32).min(farthest);
        let ground = columns(HALF_WIDTH).map(|(dx, dz)| self.ground(x + dx, z + dz));
        IVec3::new(x, ground.fold(0, i32::max) + 1, z)
    }

    fn ground(&self, x: i32, z: i32) -> i32 {
        self.terrain.ground(Face::PosY, x, z)
    }

    /// The blocks of plants in the way, and those that the foundation needs.
    fn obstacles(&self, middle: IVec3) -> i32 {
        let mut count = 0;
        for (dx, dz) in columns(HALF_WIDTH + 1) {
            let foot = middle + IVec3::new(dx, 0, dz);
            let above = (0..=PILLAR_HEIGHT).map(|up| self.block(foot + IVec3::Y * up));
            count += 4 * above.filter(|block| block.is_solid()).count() as i32;
            count += foot.y - self.ground(foot.x, foot.z);
        }
        count
    }

    fn masonry(&self, middle: IVec3) -> Vec<IVec3> {
        let mut cells = Vec::new();
        for (dx, dz) in columns(HALF_WIDTH + 1) {
            let foot = middle + IVec3::new(dx, 0, dz);
            let wear = (hash(self.seed(), foot.to_array()) % 3) as i32;
            let (outer, inner) = (dx.abs().max(dz.abs()), dx.abs().min(dz.abs()));
            let height = match (outer, inner) {
                (HALF_WIDTH, HALF_WIDTH) => PILLAR_HEIGHT - if dz > 0 { wear } else { 0 },
                (HALF_WIDTH, 2) => wear,
                (..=HALF_WIDTH, _) => 0,
                _ => -1,
            };
            let levels = self.ground(foot.x, foot.z)..foot.y + height;
            cells.extend(levels.map(|y| foot.with_y(y)));
            // The far pair of pillars still carries its beam.
            if dz == -HALF_WIDTH && outer == HALF_WIDTH {
                cells.push(foot + IVec3::Y * PILLAR_HEIGHT);
            }
        }
        cells
    }
}
