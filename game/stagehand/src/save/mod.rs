//! Settings and saved games on disk.
//!
//! [`ConfigFile`] keeps a game's [`Settings`] in a JSON file that people may edit. [`Saves`] keeps
//! its [`Section`]s in numbered slots that survive a kill or a full disk. [`SaveService`] ties
//! that to a running game.
//!
//! ```
//! use fyrox_stagehand::save::{SaveLayout, SaveSlot, Saves, Section};
//!
//! #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
//! struct Player { health: u32 }
//!
//! impl Section for Player {
//!     const NAME: &'static str = "player";
//!     const VERSION: u32 = 1;
//! }
//!
//! # let folder = tempfile::tempdir()?;
//! let layout = SaveLayout::new(3).section::<Player>();
//! let mut saves = Saves::open(folder.path(), layout, SaveSlot(1));
//! saves.get_mut::<Player>()?.health = 7;
//! saves.save_in_background();
//! for sentence in saves.take_notices() {
//!     println!("{sentence}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod about;
mod access;
mod checkpoints;
mod config;
mod error;
mod files;
mod folder;
mod format;
mod later;
mod participant;
mod plugin;
mod section;
mod service;
mod settings;
mod slot;
mod store;
mod timer;
mod worker;

pub use about::SaveInfo;
pub(crate) use access::SaveAccess;
pub use checkpoints::{MAX_SAVE_NAME, QUICK_SAVE};
pub(crate) use config::Format as ConfigFormat;
pub use config::{ConfigError, ConfigFile, MAX_CONFIG_BYTES};
pub use error::SaveError;
pub use files::user_data_dir;
pub use format::MAX_SAVE_BYTES;
pub(crate) use later::Later;
pub use participant::SaveParticipant;
pub use plugin::SaveService;
pub use section::{SaveLayout, Section};
pub use service::Saves;
pub use settings::Settings;
pub use slot::{SaveSlot, SlotState};
pub use timer::SaveTimer;
