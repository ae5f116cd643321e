//! How the kit's own scripts reach the sound. A game has this as part of `Services`.

use super::Audio;
use crate::context::{service, Context};

pub(crate) trait AudioAccess: Context {
    fn audio(&mut self) -> Audio {
        service(self.caller().plugins)
    }
}

impl<T: Context + ?Sized> AudioAccess for T {}
