//! Watching a running game: the overlay on F3, and the link that the editor's panels use.

mod debugger;
mod figures;
mod labels;
mod link;
mod overlay;
mod plugin;
mod rehearsal;
mod running;
mod tuning;

#[doc(hidden)]
pub use debugger::{DebugCommand, DebugReport, DebugRequest};
#[doc(hidden)]
pub use figures::{level_in_report, SceneFigures};
pub use figures::{pools_in_report, swarms_in_report, transitions_in_report, Figures, SizeTweak};
pub use link::{Link, LINK_VARIABLE, MAX_MESSAGE_BYTES};
pub use plugin::Monitor;
#[doc(hidden)]
pub use rehearsal::{Rehearsal, RehearsalStage};
#[doc(hidden)]
pub use tuning::{FieldChange, FieldTweak, FieldWatch, TweakResult};
