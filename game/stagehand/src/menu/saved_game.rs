//! What the menus ask of the saved world. A game that is built without it has no level to go on in.

use crate::{
    context::Context,
    save::{SaveAccess, Saves},
};

#[derive(Clone, Default)]
pub(super) struct SavedGame {
    #[cfg(feature = "world")]
    world: crate::world::SavedWorld,
}

#[cfg(feature = "world")]
impl SavedGame {
    pub fn of(ctx: &mut impl Context) -> Self {
        Self { world: crate::context::plugin(ctx.caller().plugins).cloned().unwrap_or_default() }
    }

    pub fn can_continue(&self) -> bool {
        self.world.saved_level().is_some()
    }

    pub fn resume(&self) {
        self.world.resume();
    }

    pub fn has_just_restored(&self) -> bool {
        self.world.has_just_restored()
    }

    pub fn count_as_played(&self) {
        self.world.count_as_played();
    }

    pub fn take_skips_title(&self) -> bool {
        self.world.take_skips_title()
    }

    pub fn set_behind_title(&self, is_behind: bool) {
        self.world.set_behind_title(is_behind);
    }
}

#[cfg(not(feature = "world"))]
impl SavedGame {
    pub fn of(_: &mut impl Context) -> Self {
        Self::default()
    }

    pub fn can_continue(&self) -> bool {
        false
    }

    pub fn resume(&self) {}

    pub fn count_as_played(&self) {}

    pub fn has_just_restored(&self) -> bool {
        false
    }

    pub fn take_skips_title(&self) -> bool {
        false
    }

    pub fn set_behind_title(&self, _: bool) {}
}

/// Whether a save or a load that was asked for has yet to be carried out.
pub(super) fn is_waiting(ctx: &mut impl Context) -> bool {
    ctx.saves().with(|saves: &mut Saves| saves.has_requests()) == Some(true)
}
