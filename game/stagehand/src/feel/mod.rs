//! What makes a hit felt, in 2D and 3D.
//!
//! A designer lists [`Cue`]s, each of one of the [`kinds`], in a script's field or in a [`CueList`] file.
//! A script plays the list through [`Feel`]. [`Feedback`] is a shorter kind of list, with no timing.

mod afterimage;
mod catch_up;
mod context;
mod control;
mod cue;
mod feedback;
mod file;
mod flash;
mod floating;
pub mod kinds;
mod overlay;
mod plays;
mod plugin;
mod shake;
mod veil;

pub use afterimage::{Afterimage, AfterimageTrail};
pub(crate) use context::Rehearsing;
pub use context::{CueContext, FeedbackKind};
pub use control::{FeelHandle, Sequence};
pub(crate) use cue::mistakes;
pub use cue::{Cue, Subject};
pub use feedback::{Feedback, Feel, Impact};
pub use file::{CueList, CueListResource};
pub use kinds::{camera::Shaker, CueKind};
pub use plugin::FeelPlugin;
