//! Planet kinds: the data that terrain is generated from.

use crate::{
    blocks::{Block, Blocks},
    error::{Error, Owner},
};

const MAX_HILL_HEIGHT: u32 = 32;
const MAX_ORE_DEPTH: u32 = 64;
const MAX_ROWS: usize = 16;

/// A kind of planet, as a designer describes it. Blocks are given by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlanetKind {
    /// The name shown in messages.
    pub name: String,
    /// The outermost block. It must be breakable.
    pub surface: String,
    /// The three blocks under the surface.
    pub soil: String,
    /// Everything deeper.
    pub rock: String,
    /// The 4 × 4 × 4 blocks at the centre.
    pub core: String,
    /// The height of the highest hill, 0 to 32 blocks.
    pub hill_height: u32,
    /// The distance between hills, 4 to 1024 blocks and at least three times their height.
    pub hill_width: u32,
    /// What grows on the surface, in up to 16 rows.
    pub plants: Vec<PlantKind>,
    /// What is found in the rock, in up to 16 rows.
    pub ores: Vec<OreKind>,
}

/// Something that grows on a planet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlantKind {
    /// How it is built.
    pub shape: PlantShape,
    /// The block of its stem.
    pub trunk: String,
    /// The block of its crown, arms or foot.
    pub leaves: String,
    /// The share of 4 × 4 plots that grow one. A planet's densities add up to 1 at most.
    pub density: f32,
}

/// How a plant is built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlantShape {
    /// A trunk under a round crown.
    #[default]
    RoundTree,
    /// A trunk under tiers that narrow to a point.
    Pine,
    /// A column, with arms if it is tall.
    Cactus,
    /// A column with a ragged foot.
    Spike,
}

/// Small veins in a planet's rock.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OreKind {
    /// The ore's block.
    pub block: String,
    /// The least depth below the surface, in blocks.
    pub min_depth: u32,
    /// The greatest depth, 64 at most.
    pub max_depth: u32,
    /// About one rock block in this many is ore, 16 to 1,000,000.
    pub rarity: u32,
}

/// A checked [`PlanetKind`] with its block names looked up.
#[derive(Debug)]
pub(crate) struct Recipe {
    pub surface: Block,
    pub soil: Block,
    pub rock: Block,
    pub core: Block,
    pub hill_height: i32,
    pub hill_width: i32,
    pub plants: Vec<Plant>,
    pub ores: Vec<Ore>,
}

#[derive(Debug)]
pub(crate) struct Plant {
    pub shape: PlantShape,
    pub trunk: Block,
    pub leaves: Block,
    /// The rolls, from 0 to 1, that grow this plant.
    pub rolls: std::ops::Range<f32>,
}

#[derive(Debug)]
pub(crate) struct Ore {
    pub block: Block,
    pub depths: std::ops::RangeInclusive<i32>,
    /// The rolls, from 0 to 1, that make a vein of this ore.
    pub rolls: std::ops::Range<f32>,
}

impl PlanetKind {
    /// Checks every field, and that every block named is in `blocks`.
    pub fn validate(&self, blocks: &Blocks) -> Result<(), Error> {
        self.recipe(blocks).map(drop)
    }

    pub(crate) fn recipe(&self, blocks: &Blocks) -> Result<Recipe, Error> {
        let owner = Owner(format!("Planet kind {:?}", self.name));
        if self.name.trim().is_empty() {
            return Err(owner.error("name", "it is empty. Give the planet kind a name."));
        }
        let surface = block(&owner, blocks, "surface", &self.surface)?;
        if !blocks.kind(surface).is_some_and(|kind| kind.breakable) {
            let advice = format!("{:?} cannot be dug. Choose a breakable block.", self.surface);
            return Err(owner.error("surface", advice));
        }
        owner.within("hill_height", self.hill_height, 0..=MAX_HILL_HEIGHT)?;
        owner.within("hill_width", self.hill_width, 4..=1024)?;
        if self.hill_width < 3 * self.hill_height {
            let least = 3 * self.hill_height;
            let advice = format!("hills would be too steep to walk up. Use {least} or more.");
            return Err(owner.error("hill_width", advice));
        }
        Ok(Recipe {
            surface,
            soil: block(&owner, blocks, "soil", &self.soil)?,
            rock: block(&owner, blocks, "rock", &self.rock)?,
            core: block(&owner, blocks, "core", &self.core)?,
            hill_height: self.hill_height as i32,
            hill_width: self.hill_width as i32,
            plants: self.plants(&owner, blocks)?,
            ores: self.ores(&owner, blocks)?,
        })
    }

    fn plants(&self, owner: &Owner, blocks: &Blocks) -> Result<Vec<Plant>, Error> {
        owner.within("plants (rows)", self.plants.len(), 0..=MAX_ROWS)?;
        let mut taken = 0.0;
        let rows = self.plants.iter().enumerate().map(|(row, plant)| {
            let field = |name| format!("plants[{row}].{name}");
            owner.within(&field("density"), plant.density, 0.0..=1.0)?;
            let rolls = taken..taken + plant.density;
            taken = rolls.end;
            if taken > 1.001 {
                let advice = "the densities add up to more than 1. Lower one of them.";
                return Err(owner.error(&field("density"), advice));
            }
            Ok(Plant {
                shape: plant.shape,
                trunk: block(owner, blocks, &field("trunk"), &plant.trunk)?,
                leaves: block(owner, blocks, &field("leaves"), &plant.leaves)?,
                rolls,
            })
        });
        rows.collect()
    }

    fn ores(&self, owner: &Owner, blocks: &Blocks) -> Result<Vec<Ore>, Error> {
        owner.within("ores (rows)", self.ores.len(), 0..=MAX_ROWS)?;
        let mut taken = 0.0;
        let rows = self.ores.iter().enumerate().map(|(row, ore)| {
            let field = |name| format!("ores[{row}].{name}");
            owner.within(&field("min_depth"), ore.min_depth, 0..=MAX_ORE_DEPTH)?;
            owner.within(&field("max_depth"), ore.max_depth, ore.min_depth..=MAX_ORE_DEPTH)?;
            owner.within(&field("rarity"), ore.rarity, MAX_ROWS as u32..=1_000_000)?;
            let rolls = taken..taken + 1.0 / ore.rarity as f32;
            taken = rolls.end;
            Ok(Ore {
                block: block(owner, blocks, &field("block"), &ore.block)?,
                depths: ore.min_depth as i32..=ore.max_depth as i32,
                rolls,
            })
        });
        rows.collect()
    }
}

fn block(owner: &Owner, blocks: &Blocks, field: &str, name: &str) -> Result<Block, Error> {
    blocks.named(name).ok_or_else(|| {
        let advice =
            format!("there is no block {name:?}. Add it to the block table, or fix the name.");
        owner.error(field, advice)
    })
}
