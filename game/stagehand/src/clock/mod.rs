//! Game time, real time, and routines that wait on them.

mod plugin;
mod routine;
mod routines;
mod scheduler;
mod time;

pub use plugin::Clock;
pub use routine::{Routine, World};
pub use routines::{RoutineHandle, Routines};
pub use time::MAX_SCALE;
