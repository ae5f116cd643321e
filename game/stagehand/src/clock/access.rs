//! How the kit's own scripts reach the clock. A game has this as part of `Services`.

use super::{Clock, Routines, TimeControl};
use crate::context::{service, Context};

pub(crate) trait ClockAccess: Context {
    fn clock(&mut self) -> Clock {
        service(self.caller().plugins)
    }

    fn time(&mut self) -> TimeControl<'_> {
        TimeControl(self.caller())
    }

    fn routines(&mut self) -> Routines<'_> {
        Routines(self.caller())
    }
}

impl<T: Context + ?Sized> ClockAccess for T {}
