//! Edited chunks, and the form that they take in a save.

use crate::{
    chunk::{Cells, Chunk, VOLUME},
    Block, Error, Planet, GENERATOR_VERSION,
};
use base64::{engine::general_purpose::STANDARD as BASE64, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

const FORMAT_VERSION: u32 = 1;

pub(crate) struct EditedChunk {
    pub chunk: Chunk,
    /// Kept so that each save compresses only the chunks that changed since the last.
    encoded: OnceLock<String>,
}

impl EditedChunk {
    pub fn new(cells: &Cells) -> Arc<Self> {
        Arc::new(Self { chunk: Chunk::pack(cells), encoded: OnceLock::new() })
    }

    fn encoded(&self) -> &str {
        self.encoded.get_or_init(|| BASE64.encode(lz4_flex::block::compress(&self.chunk.unpack())))
    }
}

/// All changes to a planet, ready to be stored in a save. Cheap to clone; the default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedEdits(Arc<Stored>);

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Stored {
    format: u32,
    generator: u32,
    /// Cell value `n` is the block named at `n - 1`; 0 is air.
    blocks: Vec<String>,
    chunks: Vec<StoredChunk>,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
struct StoredChunk {
    at: [i32; 3],
    /// Base64 of an LZ4 block that holds one byte for each cell.
    cells: String,
}

impl Default for Stored {
    fn default() -> Self {
        let (blocks, chunks) = Default::default();
        Self { format: FORMAT_VERSION, generator: GENERATOR_VERSION, blocks, chunks }
    }
}

impl SavedEdits {
    /// How many chunks have been edited.
    pub fn chunk_count(&self) -> usize {
        self.0.chunks.len()
    }

    /// The [`GENERATOR_VERSION`] of the planet that was edited.
    pub fn generator_version(&self) -> u32 {
        self.0.generator
    }
}

impl Serialize for SavedEdits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SavedEdits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer).map(|stored| Self(Arc::new(stored)))
    }
}

impl Planet {
    /// Every edited chunk, whole.
    pub fn saved_edits(&self) -> SavedEdits {
        let chunks = self.edited.iter();
        SavedEdits(Arc::new(Stored {
            blocks: self.blocks.kinds().iter().map(|kind| kind.name.clone()).collect(),
            chunks: chunks.map(|(&at, e)| StoredChunk { at, cells: e.encoded().into() }).collect(),
            ..Stored::default()
        }))
    }

    /// This planet with saved edits in place of its own. A block whose name is not in the table
    /// becomes an unbreakable stand-in, and is saved again under the same name.
    pub fn with_edits(mut self, edits: &SavedEdits) -> Result<Self, Error> {
        let stored = &*edits.0;
        let versions = [
            ("format", stored.format, FORMAT_VERSION),
            ("generator", stored.generator, GENERATOR_VERSION),
        ];
        for (what, found, supported) in versions {
            if found != supported {
                return Err(Error::Version { what, found, supported });
            }
        }

        // Filled as cells are met, so that a name which no cell uses takes up no number.
        let mut renumbered = [None; 256];
        renumbered[0] = Some(Block::AIR);
        let mut edited = BTreeMap::new();
        for StoredChunk { at, cells } in &stored.chunks {
            let damaged = |problem: &str| Error::Damaged(format!("chunk {at:?} {problem}"));
            if self.slot((*at).into()).is_none() {
                return Err(damaged(&format!("lies outside a planet of size {}", self.size())));
            }
            let mut cells = decode(cells).ok_or_else(|| damaged("has unreadable `cells`"))?;
            for cell in &mut cells {
                let number = usize::from(*cell);
                let block = match renumbered[number] {
                    Some(block) => block,
                    None => {
                        let name = stored.blocks.get(number - 1);
                        let name = name.ok_or_else(|| damaged("uses a block not in `blocks`"))?;
                        let block = Arc::make_mut(&mut self.blocks).named_or_unknown(name);
                        let block = block.ok_or_else(|| damaged("has too many unknown blocks"))?;
                        *renumbered[number].insert(block)
                    }
                };
                *cell = block.0;
            }
            if edited.insert(*at, EditedChunk::new(&cells)).is_some() {
                return Err(damaged("is listed twice"));
            }
        }
        self.edited = edited;
        Ok(self)
    }
}

fn decode(text: &str) -> Option<Cells> {
    let mut cells = [0; VOLUME];
    let length = lz4_flex::block::decompress_into(&BASE64.decode(text).ok()?, &mut cells).ok()?;
    (length == VOLUME).then_some(cells)
}
