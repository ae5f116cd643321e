//! Starting, cancelling and running routines.

use super::{owner::Owner, routine::Lent, scheduler::Wake, Clock, Routine};
use crate::{
    pool::PoolPlugin,
    services::{plugin, Caller, Services},
    Stagehand,
};
use fyrox::plugin::{PluginContainer, PluginContext};
use std::{
    future::Future,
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

/// The routines of the calling script. Get it from [`Services::routines`].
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
            scheduler.kit.get_or_insert_with(|| Stagehand::systems_among(self.0.plugins).into());
            scheduler.stage.clone()
        };
        let body = Box::pin(body(Routine { clock: clock.clone(), stage, owner }));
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
        let owned: Vec<_> = (clock.state().scheduler.all())
            .filter(|(_, owner)| owner.is_same_script(&caller))
            .collect();
        for (routine, _) in owned {
            clock.end(routine);
        }
    }

    /// Whether a routine has yet to end.
    pub fn is_running(&mut self, routine: RoutineHandle) -> bool {
        let owner = self.0.clock().state().scheduler.get(routine).map(|entry| entry.owner);
        owner.is_some_and(|owner| {
            owner.scene != self.0.scene_handle
                || owner.is_alive(self.0.scene, plugin(self.0.plugins))
        })
    }
}

impl Clock {
    fn end(&self, routine: RoutineHandle) {
        let ended = self.state().scheduler.remove(routine);
        drop(ended);
    }

    pub(super) fn run_routines(&self, ctx: &mut PluginContext) {
        let Some(kit) = self.state().scheduler.kit.clone() else {
            return;
        };
        let pools = plugin::<PoolPlugin>(&kit);
        let end_if_orphaned = |routine: RoutineHandle, owner: Owner, ctx: &mut PluginContext| {
            let scene = ctx.scenes.try_get(owner.scene);
            let alive = scene.is_ok_and(|scene| owner.is_alive(scene, pools));
            if !alive {
                self.end(routine);
            }
            alive
        };
        for _ in 0..SWEPT_A_FRAME {
            let next = self.state().scheduler.sweep();
            if let Some((routine, owner)) = next {
                end_if_orphaned(routine, owner, ctx);
            }
        }
        let due = {
            let state = &mut *self.state();
            state.scheduler.take_due(&state.time)
        };
        for routine in due {
            let owner = self.state().scheduler.get(routine).map(|entry| entry.owner);
            let Some(owner) = owner.filter(|&owner| end_if_orphaned(routine, owner, ctx)) else {
                continue;
            };
            if owner.scene == self.state().scenes.suspended {
                self.state().scheduler.wait(routine, Wake::Frame(0));
            } else {
                self.resume(routine, owner, &kit, ctx);
            }
        }
    }

    fn resume(
        &self,
        routine: RoutineHandle,
        owner: Owner,
        kit: &Rc<[PluginContainer]>,
        ctx: &mut PluginContext,
    ) -> Option<()> {
        let scripted =
            ctx.script_processor.scripted_scenes.iter().find(|s| s.handle == owner.scene)?;
        let mut body = self.state().scheduler.get(routine)?.body.take()?;
        let stage = self.state().scheduler.stage.clone();

        // Moving the scene gives the routine access to it with no pointer that could dangle.
        let (ticket, scene) = ctx.scenes.take_reserve(owner.scene);
        // A ticket panics when dropped, which would turn a routine's panic into an abort.
        let ticket = std::mem::ManuallyDrop::new(ticket);
        *stage.lent.borrow_mut() = Some(Lent {
            scene,
            sender: scripted.message_sender.clone(),
            resources: ctx.resource_manager.clone(),
            kit: kit.clone(),
        });
        let poll = body.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let scene = stage.lent.borrow_mut().take()?.scene;
        ctx.scenes.put_back(std::mem::ManuallyDrop::into_inner(ticket), scene);

        let mut wakes = stage.wakes.borrow_mut();
        if poll.is_ready() || self.state().scheduler.get(routine).is_none() {
            wakes.clear();
            self.end(routine);
            return None;
        }
        let scheduler = &mut self.state().scheduler;
        scheduler.get(routine)?.body = Some(body);
        if wakes.is_empty() {
            // It awaits something that is not the clock's, such as a resource.
            wakes.push(Wake::Frame(0));
        }
        wakes.drain(..).for_each(|wake| scheduler.wait(routine, wake));
        Some(())
    }
}
