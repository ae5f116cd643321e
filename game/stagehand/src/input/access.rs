//! How the kit's own scripts reach the controls. A game has this as part of `Services`.

use super::Controls;
use crate::context::{service, Context};

pub(crate) trait ControlAccess: Context {
    fn controls(&mut self) -> Controls {
        service(self.caller().plugins)
    }
}

impl<T: Context + ?Sized> ControlAccess for T {}
