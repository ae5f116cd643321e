//! The pages that have Rust in them, so that `cargo test` compiles it.

#[doc = include_str!("../../README.md")]
struct Readme;

#[doc = include_str!("../../docs/kit/bag-window.md")]
struct BagWindow;

#[doc = include_str!("../../docs/kit/chart-files.md")]
struct ChartFiles;

#[doc = include_str!("../../docs/kit/charts.md")]
struct Charts;

#[doc = include_str!("../../docs/kit/crafting-loot-shops.md")]
struct CraftingLootShops;

#[doc = include_str!("../../docs/kit/effects.md")]
struct Effects;

#[doc = include_str!("../../docs/kit/equipment-and-drops.md")]
struct EquipmentAndDrops;

#[doc = include_str!("../../docs/kit/extending.md")]
struct Extending;

#[doc = include_str!("../../docs/kit/feel.md")]
struct Feel;

#[doc = include_str!("../../docs/kit/input.md")]
struct Input;

#[doc = include_str!("../../docs/kit/inventory.md")]
struct Inventory;

#[doc = include_str!("../../docs/kit/item-data.md")]
struct ItemData;

#[doc = include_str!("../../docs/kit/menus.md")]
struct Menus;

#[doc = include_str!("../../docs/kit/new-project.md")]
struct NewProject;

#[doc = include_str!("../../docs/kit/pools.md")]
struct Pools;

#[doc = include_str!("../../docs/kit/runner.md")]
struct Runner;

#[doc = include_str!("../../docs/kit/saved-levels.md")]
struct SavedLevels;

#[doc = include_str!("../../docs/kit/saves.md")]
struct Saves;

#[doc = include_str!("../../docs/kit/sound.md")]
struct Sound;

#[doc = include_str!("../../docs/kit/statuses.md")]
struct Statuses;

#[doc = include_str!("../../docs/kit/swarms.md")]
struct Swarms;

#[doc = include_str!("../../docs/kit/ten-minutes.md")]
struct TenMinutes;

#[doc = include_str!("../../docs/kit/testing.md")]
struct Testing;

#[doc = include_str!("../../docs/kit/text.md")]
struct Text;

#[doc = include_str!("../../docs/kit/time.md")]
struct Time;

#[doc = include_str!("../../docs/kit/tweens.md")]
struct Tweens;
