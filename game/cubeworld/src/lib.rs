//! Cube planets made of blocks, with no engine in them.
//!
//! A [`Planet`] is generated from a seed, a table of [`BlockKind`]s and a [`PlanetKind`]. A
//! [`World`] turns it into meshes on worker threads, and a [`Walker`] walks, digs and builds on it.
//! One block is one metre, and the planet is centred on the origin. [`space`] puts planets in
//! orbit.
//!
//! ```
//! use cubeworld::{default_blocks, Input, Planet, PlanetKind, WalkSettings, Walker, World};
//!
//! let planet = Planet::new(7, 64, &PlanetKind::forest(), &default_blocks())?;
//! let mut walker = Walker::new(planet.spawn_point());
//! let mut world = World::new(planet, walker.position(), 2);
//!
//! let look_down = Input { pitch_degrees: -90.0, ..Input::default() };
//! walker.step(&world, look_down, &WalkSettings::default(), 1.0 / 60.0);
//! assert_eq!(walker.hands().dig(&mut world, 5.0).unwrap().item, "dirt");
//! assert!(!world.take_meshes(8).is_empty());
//! # Ok::<(), cubeworld::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod space;

mod blocks;
mod bot;
mod chunk;
mod defaults;
mod edits;
mod error;
mod face;
mod figure;
mod hands;
mod kinds;
mod mesh;
mod noise;
mod occupancy;
mod planet;
mod plants;
mod ray;
mod ruin;
mod terrain;
mod view;
mod walk_settings;
mod walker;
mod world;

pub use blocks::{Block, BlockKind, Blocks, ATLAS_COLUMNS, MAX_BLOCK_KINDS, UNKNOWN_TILE};
pub use bot::{Bot, Wish};
pub use chunk::CHUNK_SIZE;
pub use defaults::default_blocks;
pub use edits::SavedEdits;
pub use error::Error;
pub use face::Face;
pub use glam;
pub use hands::{Dug, Hands, Refusal};
pub use kinds::{OreKind, PlanetKind, PlantKind, PlantShape};
pub use mesh::{ChunkMesh, Vertex};
pub use planet::{Planet, DEFAULT_SIZE, MAX_SIZE, MIN_SIZE};
pub use ray::Hit;
pub use terrain::GENERATOR_VERSION;
pub use walk_settings::WalkSettings;
pub use walker::{Input, Walker};
pub use world::World;

// Makes Cargo build this crate again in another checkout; see .cargo/config.toml.
const _: Option<&str> = option_env!("STAGEHAND_CHECKOUT");
