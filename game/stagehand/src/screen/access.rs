//! How the kit's own scripts reach the screens. A game has this as part of `Services`.

use super::Screens;
use crate::context::{service, Context};

pub(crate) trait ScreenAccess: Context {
    fn screens(&mut self) -> Screens {
        let caller = self.caller();
        service::<Screens>(caller.plugins).read_by(caller.scene_handle)
    }
}

impl<T: Context + ?Sized> ScreenAccess for T {}
