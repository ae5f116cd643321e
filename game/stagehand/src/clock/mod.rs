//! Game time, real time, and routines that wait on them.

mod access;
mod control;
mod holds;
mod plugin;
#[cfg(feature = "world")]
mod record;
mod resume;
mod routine;
mod routines;
mod scenes;
mod scheduler;
mod time;

pub(crate) use access::ClockAccess;
pub use control::TimeControl;
pub use holds::{SlowMotion, TimeHold};
pub use plugin::Clock;
pub(crate) use plugin::ClockWatch;
#[cfg(feature = "world")]
pub(crate) use record::ClockRecord;
pub use routine::{Routine, World};
pub use routines::{RoutineHandle, Routines};
pub use time::MAX_SCALE;
