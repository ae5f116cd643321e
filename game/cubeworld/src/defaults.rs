//! The stock blocks and planet kinds. Tile numbers match `data/textures/blocks.png`.

use crate::{BlockKind, OreKind, PlanetKind, PlantKind, PlantShape};

/// The blocks that the stock planet kinds are made of, and planks.
pub fn default_blocks() -> Vec<BlockKind> {
    let block = |name: &str, item: &str, [top, side, bottom]: [u32; 3]| BlockKind {
        name: name.into(),
        item: Some(item.into()),
        top,
        side,
        bottom,
        breakable: true,
    };
    let plain = |name, tile| block(name, name, [tile; 3]);
    vec![
        block("grass", "dirt", [0, 1, 2]),
        plain("dirt", 2),
        plain("stone", 3),
        plain("sand", 4),
        block("sandstone", "sandstone", [18, 5, 18]),
        block("snow", "snow", [6, 7, 8]),
        plain("ice", 8),
        block("log", "log", [10, 9, 10]),
        plain("leaves", 11),
        block("cactus", "cactus", [19, 12, 19]),
        plain("coal_ore", 13),
        plain("gold_ore", 14),
        plain("crystal_ore", 15),
        plain("core", 16),
        plain("planks", 17),
        plain("moon_dust", 20),
        plain("plasma", 21),
    ]
}

impl PlanetKind {
    /// Grassy hills and trees, rich in coal.
    pub fn forest() -> Self {
        Self {
            name: "Forest".into(),
            surface: "grass".into(),
            soil: "dirt".into(),
            rock: "stone".into(),
            core: "core".into(),
            hill_height: 8,
            hill_width: 24,
            plants: vec![
                plant(PlantShape::RoundTree, "log", "leaves", 0.07),
                plant(PlantShape::Pine, "log", "leaves", 0.02),
            ],
            ores: vec![ore("coal_ore", 4, 20, 40), ore("gold_ore", 12, 30, 150)],
        }
    }

    /// Long dunes and cacti, rich in gold.
    pub fn desert() -> Self {
        Self {
            name: "Desert".into(),
            surface: "sand".into(),
            soil: "sandstone".into(),
            rock: "stone".into(),
            core: "core".into(),
            hill_height: 6,
            hill_width: 30,
            plants: vec![
                plant(PlantShape::Cactus, "cactus", "cactus", 0.04),
                plant(PlantShape::Spike, "sandstone", "sandstone", 0.005),
            ],
            ores: vec![ore("gold_ore", 4, 24, 50), ore("crystal_ore", 18, 30, 250)],
        }
    }

    /// Low snow fields and ice spikes, rich in crystal.
    pub fn ice_plain() -> Self {
        Self {
            name: "IcePlain".into(),
            surface: "snow".into(),
            soil: "ice".into(),
            rock: "stone".into(),
            core: "core".into(),
            hill_height: 4,
            hill_width: 28,
            plants: vec![
                plant(PlantShape::Spike, "ice", "ice", 0.03),
                plant(PlantShape::Pine, "log", "leaves", 0.01),
            ],
            ores: vec![ore("crystal_ore", 4, 24, 60), ore("coal_ore", 10, 30, 120)],
        }
    }

    /// Grey dust and a few boulders, over crystal and gold.
    pub fn moon() -> Self {
        Self {
            name: "Moon".into(),
            surface: "moon_dust".into(),
            soil: "moon_dust".into(),
            rock: "stone".into(),
            core: "core".into(),
            hill_height: 4,
            hill_width: 12,
            plants: vec![plant(PlantShape::Spike, "stone", "moon_dust", 0.02)],
            ores: vec![ore("crystal_ore", 4, 16, 40), ore("gold_ore", 4, 16, 80)],
        }
    }

    /// A smooth cube of plasma.
    pub fn star() -> Self {
        Self {
            name: "Star".into(),
            surface: "plasma".into(),
            soil: "plasma".into(),
            rock: "plasma".into(),
            core: "core".into(),
            hill_width: 24,
            ..Self::default()
        }
    }
}

fn plant(shape: PlantShape, trunk: &str, leaves: &str, density: f32) -> PlantKind {
    PlantKind { shape, trunk: trunk.into(), leaves: leaves.into(), density }
}

fn ore(block: &str, min_depth: u32, max_depth: u32, rarity: u32) -> OreKind {
    OreKind { block: block.into(), min_depth, max_depth, rarity }
}
