//! How the kit's own scripts reach the saves. A game has this as part of `Services`.

use super::SaveService;
use crate::context::{service, Context};

pub(crate) trait SaveAccess: Context {
    fn saves(&mut self) -> SaveService {
        service(self.caller().plugins)
    }
}

impl<T: Context + ?Sized> SaveAccess for T {}
