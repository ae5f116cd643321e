//! A cube of blocks, stored as a palette and bit planes.

use crate::Block;
use glam::IVec3;

/// Blocks along each side of a chunk. Chunk `c` starts at block `c * CHUNK_SIZE`.
pub const CHUNK_SIZE: i32 = 32;
pub(crate) const SIDE: usize = CHUNK_SIZE as usize;
pub(crate) const VOLUME: usize = SIDE * SIDE * SIDE;

/// One block number for each cell, in the order of [`cell_index`].
pub(crate) type Cells = [u8; VOLUME];

/// The chunk that holds a block.
pub(crate) fn chunk_of(position: IVec3) -> IVec3 {
    position >> CHUNK_SIZE.ilog2()
}

/// A block's place in its chunk: x varies fastest, then y, then z.
pub(crate) fn cell_index(position: IVec3) -> usize {
    let local = position & (CHUNK_SIZE - 1);
    (local.x + CHUNK_SIZE * (local.y + CHUNK_SIZE * local.z)) as usize
}

/// Each row along x takes one word for each bit of a palette index. So a chunk of one kind needs no
/// words at all, and the mesher gets a row's solid cells by combining its words.
#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    /// In rising order, so air is first if there is any.
    palette: Box<[u8]>,
    bits: usize,
    words: Box<[u32]>,
}

impl Chunk {
    pub fn filled(block: Block) -> Self {
        Self { palette: Box::new([block.0]), bits: 0, words: Box::new([]) }
    }

    pub fn pack(cells: &Cells) -> Self {
        let mut present = [false; 256];
        cells.iter().for_each(|&cell| present[usize::from(cell)] = true);
        let palette: Box<[u8]> = (0..=u8::MAX).filter(|&id| present[usize::from(id)]).collect();
        let mut index_of = [0; 256];
        for (index, &id) in palette.iter().enumerate() {
            index_of[usize::from(id)] = index as u8;
        }
        let bits = palette.len().next_power_of_two().ilog2() as usize;
        let mut words = vec![0; bits * SIDE * SIDE].into_boxed_slice();
        for (group, eight) in cells.chunks_exact(8).enumerate() {
            let indices =
                u64::from_le_bytes(std::array::from_fn(|i| index_of[usize::from(eight[i])]));
            for bit in 0..bits {
                // The product collects the lowest bit of each byte in its top byte.
                let low_bits = (indices >> bit) & 0x0101_0101_0101_0101;
                let byte = (low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32;
                words[group / 4 * bits + bit] |= byte << (group % 4 * 8);
            }
        }
        Self { palette, bits, words }
    }

    pub fn unpack(&self) -> Cells {
        std::array::from_fn(|index| self.get(index).0)
    }

    #[inline]
    pub fn get(&self, index: usize) -> Block {
        let words = self.row(index / SIDE).iter().rev();
        let entry = words.fold(0, |entry, word| entry << 1 | (word >> (index % SIDE)) & 1);
        Block(self.palette[entry as usize])
    }

    /// One bit for each solid cell of the row at `y`, `z`.
    #[inline]
    pub fn solid_row(&self, y: usize, z: usize) -> u32 {
        if self.is_full() {
            return u32::MAX;
        }
        self.row(y + SIDE * z).iter().fold(0, |solid, word| solid | word)
    }

    /// Adds to the count of each block number.
    pub fn count(&self, counts: &mut [u64; 256]) {
        for (entry, &block) in self.palette.iter().enumerate() {
            let agree = |cells: u32, (bit, word): (usize, &u32)| {
                cells & if entry >> bit & 1 == 1 { *word } else { !word }
            };
            let rows = (0..SIDE * SIDE).map(|row| self.row(row).iter().enumerate().fold(!0, agree));
            counts[usize::from(block)] += u64::from(rows.map(u32::count_ones).sum::<u32>());
        }
    }

    pub fn is_empty(&self) -> bool {
        *self.palette == [Block::AIR.0]
    }

    pub fn is_full(&self) -> bool {
        self.palette[0] != Block::AIR.0
    }

    pub fn heap_bytes(&self) -> usize {
        self.palette.len() + size_of_val(&*self.words)
    }

    #[inline]
    fn row(&self, row: usize) -> &[u32] {
        &self.words[row * self.bits..][..self.bits]
    }
}
