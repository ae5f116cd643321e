//! What a file with a script in it needs from the engine and the kit: `use fyrox_stagehand::prelude::*`.

#[cfg(feature = "actions")]
pub use crate::actions;
#[cfg(feature = "chart")]
pub use crate::chart_data;
#[cfg(feature = "feel")]
pub use crate::feedback_data;
#[cfg(feature = "items")]
pub use crate::item_data;
pub use crate::{macros::derives::*, Services};
#[cfg(feature = "status")]
pub use crate::{status, status::Status};
pub use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
/// For the derives in the kit's macros, so that a game needs no dependency on serde.
#[cfg(any(feature = "feel", feature = "items"))]
#[doc(hidden)]
pub use serde as stagehand_serde;
