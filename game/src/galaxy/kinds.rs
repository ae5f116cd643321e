//! Block kinds and planet kinds as the inspector shows them.

use super::{RoleChoice, SkyRow};
use crate::prelude::*;
use cubeworld::{BlockKind, OreKind, PlanetKind, PlantKind, PlantShape};
use fyrox::core::color::Color;
use fyrox_stagehand::inventory::ItemResource;
use strum_macros::{AsRefStr, EnumString, VariantNames};

row! {
    /// A kind of block.
    BlockRow "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3010" {
        /// The name that planet kinds and saves know it by.
        name: String,
        /// The item that it gives and is placed from. A breakable block needs one.
        item: Option<ItemResource>,
        /// The atlas tile on the face that points away from the planet.
        #[reflect(max_value = 63.0)]
        top: u32,
        /// The atlas tile on the four sides.
        #[reflect(max_value = 63.0)]
        side: u32,
        /// The atlas tile on the face that points into the planet.
        #[reflect(max_value = 63.0)]
        bottom: u32,
        /// Whether it can be dug.
        breakable: bool = true,
    }
}

row! {
    /// A kind of planet, moon or star. Blocks are given by name.
    PlanetRow "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3011" {
        /// The name that a planet chooses it by.
        name: String,
        /// Which bodies may be of this kind. A star's blocks shine.
        role: RoleChoice,
        /// The outermost block. It must be breakable.
        surface: String,
        /// The three blocks under the surface.
        soil: String,
        /// Everything deeper.
        rock: String,
        /// The blocks at the very centre.
        core: String,
        /// The height of the highest hill, in blocks.
        #[reflect(max_value = 32.0)]
        hill_height: u32 = 6,
        /// Blocks between hills: at least three times their height.
        #[reflect(min_value = 4.0, max_value = 1024.0)]
        hill_width: u32 = 24,
        /// What grows on the surface.
        plants: Vec<PlantRow>,
        /// What is found in the rock.
        ores: Vec<OreRow>,
        /// Metres above the cube at which the sky has faded to stars. With 0 it is airless.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 5.0)]
        air_height: f32 = 90.0,
        /// The glow of its air as seen from space, or of a star.
        glow: Color = Color::opaque(90, 170, 255),
        /// The colours of its sky.
        sky: SkyRow,
    }
}

row! {
    /// Something that grows on a planet.
    PlantRow "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3012" {
        /// How it is built.
        shape: Shape,
        /// The block of its stem.
        trunk: String,
        /// The block of its crown, arms or foot.
        leaves: String,
        /// The share of 4 × 4 plots that grow one.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
        density: f32 = 0.05,
    }
}

row! {
    /// Small veins in a planet's rock.
    OreRow "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3013" {
        /// The ore's block.
        block: String,
        /// The least depth below the surface, in blocks.
        #[reflect(max_value = 64.0)]
        min_depth: u32 = 4,
        /// The greatest depth.
        #[reflect(max_value = 64.0)]
        max_depth: u32 = 20,
        /// About one rock block in this many is ore.
        #[reflect(min_value = 16.0, max_value = 1_000_000.0)]
        rarity: u32 = 100,
    }
}

/// How a plant is built.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3014")]
pub enum Shape {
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

impl BlockRow {
    pub(super) fn kind(&self) -> BlockKind {
        let Self { name, item, top, side, bottom, breakable } = self.clone();
        let item = item.and_then(|item| item.state().data_ref()?.kind().ok());
        BlockKind {
            name,
            item: item.map(|item| item.id().to_string()),
            top,
            side,
            bottom,
            breakable,
        }
    }
}

impl PlanetRow {
    pub(super) fn kind(&self) -> PlanetKind {
        let Self { name, surface, soil, rock, core, hill_height, hill_width, plants, ores, .. } =
            self.clone();
        let plant = |PlantRow { shape, trunk, leaves, density }| {
            let shape = match shape {
                Shape::RoundTree => PlantShape::RoundTree,
                Shape::Pine => PlantShape::Pine,
                Shape::Cactus => PlantShape::Cactus,
                Shape::Spike => PlantShape::Spike,
            };
            PlantKind { shape, trunk, leaves, density }
        };
        let ore = |OreRow { block, min_depth, max_depth, rarity }| OreKind {
            block,
            min_depth,
            max_depth,
            rarity,
        };
        let (plants, ores) =
            (plants.into_iter().map(plant).collect(), ores.into_iter().map(ore).collect());
        PlanetKind { name, surface, soil, rock, core, hill_height, hill_width, plants, ores }
    }
}
