//! How the kit's own scripts reach the statuses. A game has this as part of `Services`.

use super::Statuses;
use crate::context::{service, Context};

pub(crate) trait StatusAccess: Context {
    fn statuses(&mut self) -> Statuses {
        service(self.caller().plugins)
    }
}

impl<T: Context + ?Sized> StatusAccess for T {}
