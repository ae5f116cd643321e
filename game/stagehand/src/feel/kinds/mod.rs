//! The kinds of entry that a feedback list can have.
//!
//! In code, start from a kind's `default` and set the fields that should differ:
//!
//! ```
//! use fyrox_stagehand::feel::{kinds::Shake, Cue};
//!
//! let mut shake = Shake::default();
//! shake.rotation = 2.0;
//! let cue = Cue::new(shake).after(0.1);
//! ```

/// Declares the fields of a kind, which can gain more.
macro_rules! kind {
    ($(#[$meta:meta])* $name:ident $($rest:tt)*) => {
        row! {
            $(#[$meta])*
            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(default, deny_unknown_fields)]
            #[non_exhaustive]
            $name $($rest)*
        }
    };
}

pub(super) mod camera;
mod choice;
mod lists;
mod motion;
mod screen;
mod signals;
mod things;

pub use camera::{Shake, Zoom};
pub use choice::CueKind;
pub use lists::{Own, RandomChoice, Shared};
pub use motion::{Knockback, PlayTween, Punch, Squash};
pub use screen::{Flash, ScreenFlash, Text};
pub use signals::{ChartEvent, HitStop, Rumble, SlowMotion};
pub use things::{Decal, Effect, Sound, SoundPlace};

/// What the files of the kinds have in common.
mod prelude {
    pub(super) use crate::{
        context::Context,
        feel::{plays::Started, CueContext, FeedbackKind, Subject},
        macros::derives::*,
        space::is_finite,
    };
    pub(super) use fyrox::{
        core::{algebra::Vector3, color::Color, pool::Handle},
        graph::SceneGraph,
        plugin::error::GameResult,
        scene::node::Node,
    };
}
