//! Live tuning: a script's field that is changed in the inspector during Play reaches the running game.
//!
//! The editor's end is in `watch`, and the game's in `apply`.

mod apply;
mod watch;

pub(super) use apply::Tuner;
pub use watch::{FieldChange, FieldWatch};

use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    scene::node::Node,
};
use serde::{Deserialize, Serialize};

/// The region that a tweak's script is written to.
const REGION: &str = "Script";

/// The new value of one field of one script in one file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FieldTweak {
    /// New for each change.
    serial: u64,
    /// The scene or prefab, as a resource, and by the instance id of its root.
    file: Uuid,
    root: Uuid,
    /// The node's handle, which is the same in the file, and its instance id.
    node: (u32, u32),
    id: Uuid,
    /// No other node of the file has that id. The editor gives copies the same one.
    is_id_unique: bool,
    /// The script's type, and how many of that type come before it on the node.
    script: (Uuid, usize),
    field: String,
    /// The whole script in the engine's binary format, as base 64.
    data: String,
}

impl FieldTweak {
    fn node(&self) -> Handle<Node> {
        Handle::new(self.node.0, self.node.1)
    }
}

/// What became of a tweak in the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TweakResult {
    /// That of the tweak.
    pub serial: u64,
    /// The running scripts that have got it, or `None` if the game could not read it.
    pub scripts: Option<usize>,
    /// Whether later spawns get it.
    pub is_in_prefab: bool,
}
