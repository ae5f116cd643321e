//! Starting and cancelling routines.

use super::{Clock, ClockAccess, Routine};
use crate::{
    context::{plugin, Caller, Hooks, Kit},
    owner::Owner,
};
use std::future::Future;

/// Names a routine. The default one names none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoutineHandle {
    pub(super) serial: u64,
    pub(super) slot: u32,
}

/// The routines of the calling script. Get it from [`Services::routines`](crate::Services::routines).
pub struct Routines<'a>(pub(crate) Caller<'a>);

impl Routines<'_> {
    /// Starts a routine at the beginning of the next frame. It ends early if the calling script's
    /// node is removed, or the pooled instance that the node is part of is released.
    pub fn start<F>(&mut self, body: impl FnOnce(Routine) -> F) -> RoutineHandle
    where
        F: Future<Output = ()> + 'static,
    {
        let (clock, owner) = (self.0.clock(), Owner::of(&mut self.0));
        let stage = {
            let scheduler = &mut clock.state().scheduler;
            scheduler.kit.get_or_insert_with(|| Kit::systems(self.0.plugins).into());
            scheduler.stage.clone()
        };
        let body = Box::pin(body(Routine { clock: clock.clone(), stage, owner: owner.clone() }));
        let handle = clock.state().scheduler.add(owner, body);
        handle
    }

    /// Ends a routine at the wait that it is in. Returns whether it was still running.
    pub fn cancel(&mut self, routine: RoutineHandle) -> bool {
        let running = self.is_running(routine);
        self.0.clock().end(routine);
        running
    }

    /// Ends every routine that the calling script has started.
    pub fn cancel_all(&mut self) {
        let Some(clock) = plugin::<Clock>(self.0.plugins) else {
            return;
        };
        let caller = Owner::of(&mut self.0);
        let owned = clock.state().scheduler.owned_by(&caller);
        for routine in owned {
            clock.end(routine);
        }
    }

    /// Whether a routine has yet to end.
    pub fn is_running(&mut self, routine: RoutineHandle) -> bool {
        let Some(owner) = self.0.clock().owner_of(routine) else { return false };
        if owner.scene == self.0.scene_handle {
            owner.is_alive_in(self.0.scene)
        } else {
            !owner.term_has_ended()
        }
    }
}

impl Clock {
    pub(super) fn end(&self, routine: RoutineHandle) {
        let ended = self.state().scheduler.remove(routine);
        drop(ended);
    }

    fn owner_of(&self, routine: RoutineHandle) -> Option<Owner> {
        self.state().scheduler.get(routine).map(|entry| entry.owner.clone())
    }
}
