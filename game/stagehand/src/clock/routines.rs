//! Starting, cancelling and running routines.

use super::{
    routine::{Lent, LentScene},
    scheduler::Wake,
    Clock, ClockAccess, Routine,
};
use crate::{
    context::{plugin, Caller, Hooks, Kit},
    owner::Owner,
};
use fyrox::{
    core::pool::{Handle, Ticket},
    plugin::{PluginContainer, PluginContext},
    scene::Scene,
};
use std::{
    future::Future,
    mem::ManuallyDrop,
    rc::Rc,
    task::{Context, Waker},
};

/// Waiting routines whose owners are looked for in each frame.
const SWEPT_A_FRAME: usize = 32;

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
        let owned: Vec<RoutineHandle> = (clock.state().scheduler.all())
            .filter(|(_, owner)| owner.is_same_script(&caller))
            .map(|(routine, _)| routine)
            .collect();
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
    fn end(&self, routine: RoutineHandle) {
        let ended = self.state().scheduler.remove(routine);
        drop(ended);
    }

    fn owner_of(&self, routine: RoutineHandle) -> Option<Owner> {
        self.state().scheduler.get(routine).map(|entry| entry.owner.clone())
    }

    pub(super) fn run_routines(&self, ctx: &mut PluginContext) {
        let Some(kit) = self.state().scheduler.kit.clone() else {
            return;
        };
        for _ in 0..SWEPT_A_FRAME {
            let orphan = match self.state().scheduler.sweep() {
                Some((routine, owner)) if !owner.is_alive(ctx.scenes) => routine,
                _ => continue,
            };
            self.end(orphan);
        }
        let due = {
            let state = &mut *self.state();
            state.scheduler.take_due(&state.time)
        };
        for routine in due {
            let Some(owner) = self.owner_of(routine) else { continue };
            let is_suspended = owner.scene == self.state().scenes.suspended;
            if !owner.is_alive(ctx.scenes) {
                self.end(routine);
            } else if is_suspended {
                self.state().scheduler.wait(routine, Wake::Frame(0));
            } else {
                self.resume(routine, owner.scene, &kit, ctx);
            }
        }
    }

    fn resume(
        &self,
        routine: RoutineHandle,
        scene: Handle<Scene>,
        kit: &Rc<[PluginContainer]>,
        ctx: &mut PluginContext,
    ) {
        let Some(mut body) =
            self.state().scheduler.get(routine).and_then(|entry| entry.body.take())
        else {
            return;
        };
        let Some((own_ticket, own)) = borrow_scene(scene, ctx) else { return self.end(routine) };
        let level = Some(self.pace().level()).filter(|&level| level != scene);
        let (level_ticket, level) = level.and_then(|level| borrow_scene(level, ctx)).unzip();

        let stage = self.state().scheduler.stage.clone();
        let resources = ctx.resource_manager.clone();
        *stage.lent.borrow_mut() = Some(Lent { own, level, resources, kit: kit.clone() });
        let poll = body.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        if let Some(Lent { own, level, .. }) = stage.lent.borrow_mut().take() {
            ctx.scenes.put_back(ManuallyDrop::into_inner(own_ticket), own.scene);
            if let Some((ticket, level)) = level_ticket.zip(level) {
                ctx.scenes.put_back(ManuallyDrop::into_inner(ticket), level.scene);
            }
        }

        let mut wakes = stage.wakes.borrow_mut();
        if poll.is_ready() || self.state().scheduler.get(routine).is_none() {
            wakes.clear();
            self.end(routine);
            return;
        }
        let scheduler = &mut self.state().scheduler;
        if let Some(entry) = scheduler.get(routine) {
            entry.body = Some(body);
        }
        if wakes.is_empty() {
            // It awaits something that is not the clock's, such as a resource.
            wakes.push(Wake::Frame(0));
        }
        for wake in wakes.drain(..) {
            scheduler.wait(routine, wake);
        }
    }
}

/// Moving a scene out of the engine gives a routine access to it with no pointer that could dangle.
/// A ticket panics when dropped, which would turn a routine's panic into an abort.
fn borrow_scene(
    handle: Handle<Scene>,
    ctx: &mut PluginContext,
) -> Option<(ManuallyDrop<Ticket<Scene>>, LentScene)> {
    ctx.scenes.try_get(handle).ok()?;
    let scripted = ctx.script_processor.scripted_scenes.iter().find(|s| s.handle == handle)?;
    let (ticket, scene) = ctx.scenes.take_reserve(handle);
    let sender = scripted.message_sender.clone();
    Some((ManuallyDrop::new(ticket), LentScene { handle, scene, sender }))
}
