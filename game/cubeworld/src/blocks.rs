//! Block kinds, and the table that numbers them.

use crate::error::{Error, Owner};

/// Tiles in each row and column of the atlas. Tile `n` is at column `n % 8`, row `n / 8`.
pub const ATLAS_COLUMNS: u32 = 8;
/// The tile shown on a saved block whose kind no longer exists.
pub const UNKNOWN_TILE: u32 = ATLAS_COLUMNS * ATLAS_COLUMNS - 1;
/// The most rows in a block table. The other numbers of a byte are kept for unknown saved blocks.
pub const MAX_BLOCK_KINDS: usize = 128;

/// A kind of block, as a designer describes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BlockKind {
    /// The name that planet kinds and saves know it by.
    pub name: String,
    /// The item that it gives and is placed from. A breakable block needs one.
    pub item: Option<String>,
    /// The atlas tile on the face that points away from the planet.
    pub top: u32,
    /// The atlas tile on the four sides.
    pub side: u32,
    /// The atlas tile on the face that points into the planet.
    pub bottom: u32,
    /// Whether it can be dug.
    pub breakable: bool,
}

impl BlockKind {
    fn validate(&self, row: usize) -> Result<(), Error> {
        let owner = Owner(format!("Block {:?} (row {})", self.name, row + 1));
        if self.name.trim().is_empty() {
            return Err(owner.error("name", "it is empty. Give the block a name."));
        }
        for (field, tile) in [("top", self.top), ("side", self.side), ("bottom", self.bottom)] {
            owner.within(field, tile, 0..=UNKNOWN_TILE)?;
        }
        if self.breakable && self.item.as_deref().is_none_or(str::is_empty) {
            let advice = "a breakable block must give an item. Set one, or clear `breakable`.";
            return Err(owner.error("item", advice));
        }
        Ok(())
    }
}

/// A kind of block, or air, as numbered by one planet's [`Blocks`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Block(pub(crate) u8);

impl Block {
    /// No block.
    pub const AIR: Self = Self(0);

    /// Whether this is anything but air.
    pub fn is_solid(self) -> bool {
        self != Self::AIR
    }
}

/// A checked table of block kinds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocks {
    kinds: Vec<BlockKind>,
}

impl Blocks {
    /// Checks the rows and numbers them by name, so that their order has no effect.
    pub fn new(kinds: &[BlockKind]) -> Result<Self, Error> {
        Owner("Block table".into()).within("rows", kinds.len(), 1..=MAX_BLOCK_KINDS)?;
        for (row, kind) in kinds.iter().enumerate() {
            kind.validate(row)?;
            if kinds[..row].iter().any(|other| other.name == kind.name) {
                let owner = Owner(format!("Block {:?} (row {})", kind.name, row + 1));
                return Err(owner.error("name", "it is used twice. Rename or remove one row."));
            }
        }
        let mut kinds = kinds.to_vec();
        kinds.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { kinds })
    }

    /// What a block is. `None` for air.
    pub fn kind(&self, block: Block) -> Option<&BlockKind> {
        self.kinds.get(usize::from(block.0).checked_sub(1)?)
    }

    /// The block with this name.
    pub fn named(&self, name: &str) -> Option<Block> {
        self.find(|kind| kind.name == name)
    }

    /// The block that an item places. Where several give the item, as grass and dirt do, it is the
    /// one named after the item, or else the first by name.
    pub fn for_item(&self, item: &str) -> Option<Block> {
        let gives = |kind: &BlockKind| kind.item.as_deref() == Some(item);
        self.find(|kind| gives(kind) && kind.name == item).or_else(|| self.find(gives))
    }

    pub(crate) fn kinds(&self) -> &[BlockKind] {
        &self.kinds
    }

    /// The block with this name, adding an unbreakable stand-in if there is none.
    /// `None` when every number is taken.
    pub(crate) fn named_or_unknown(&mut self, name: &str) -> Option<Block> {
        self.named(name).or_else(|| {
            let block = Block(u8::try_from(self.kinds.len() + 1).ok()?);
            self.kinds.push(BlockKind {
                name: name.into(),
                item: None,
                top: UNKNOWN_TILE,
                side: UNKNOWN_TILE,
                bottom: UNKNOWN_TILE,
                breakable: false,
            });
            Some(block)
        })
    }

    fn find(&self, matches: impl Fn(&BlockKind) -> bool) -> Option<Block> {
        self.kinds.iter().position(matches).map(|index| Block(index as u8 + 1))
    }
}
