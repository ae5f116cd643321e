//! Running the routines that are due.

use super::{
    routine::{Lent, LentScene, Stage},
    scheduler::Wake,
    Clock, RoutineHandle,
};
use fyrox::{
    core::pool::{Handle, Ticket},
    plugin::{PluginContainer, PluginContext},
    scene::Scene,
};
use std::{
    mem::ManuallyDrop,
    rc::Rc,
    task::{Context, Waker},
};

/// Waiting routines whose owners are looked for in each frame.
const SWEPT_A_FRAME: usize = 32;

/// A ticket panics when dropped, which would turn a routine's panic into an abort.
type SceneTicket = ManuallyDrop<Ticket<Scene>>;

/// Moving a scene out of the engine gives routines access to it with no pointer that could dangle.
/// A scene is large, so it stays out for as long as the next routine is its own.
struct Loan {
    scene: Handle<Scene>,
    own: SceneTicket,
    level: Option<SceneTicket>,
}

impl Loan {
    fn begin(
        scene: Handle<Scene>,
        level: Handle<Scene>,
        stage: &Stage,
        kit: &Rc<[PluginContainer]>,
        ctx: &mut PluginContext,
    ) -> Option<Self> {
        let (own_ticket, own) = take_scene(scene, ctx)?;
        let level = Some(level).filter(|&level| level != scene);
        let (level_ticket, level) = level.and_then(|level| take_scene(level, ctx)).unzip();
        let resources = ctx.resource_manager.clone();
        *stage.lent.borrow_mut() = Some(Lent { own, level, resources, kit: kit.clone() });
        Some(Self { scene, own: own_ticket, level: level_ticket })
    }

    fn end(self, stage: &Stage, ctx: &mut PluginContext) {
        let Some(Lent { own, level, .. }) = stage.lent.borrow_mut().take() else { return };
        ctx.scenes.put_back(ManuallyDrop::into_inner(self.own), own.scene);
        if let Some((ticket, level)) = self.level.zip(level) {
            ctx.scenes.put_back(ManuallyDrop::into_inner(ticket), level.scene);
        }
    }
}

fn take_scene(handle: Handle<Scene>, ctx: &mut PluginContext) -> Option<(SceneTicket, LentScene)> {
    ctx.scenes.try_get(handle).ok()?;
    let scripted = ctx.script_processor.scripted_scenes.iter().find(|s| s.handle == handle)?;
    let (ticket, scene) = ctx.scenes.take_reserve(handle);
    let sender = scripted.message_sender.clone();
    Some((ManuallyDrop::new(ticket), LentScene { handle, scene, sender }))
}

impl Clock {
    pub(super) fn run_routines(&self, ctx: &mut PluginContext) {
        let Some(kit) = self.state().scheduler.kit.clone() else { return };
        for _ in 0..SWEPT_A_FRAME {
            let orphan = match self.state().scheduler.sweep() {
                Some((routine, owner)) if !owner.is_alive(ctx.scenes) => routine,
                _ => continue,
            };
            self.end(orphan);
        }

        let (mut due, stage) = {
            let state = &mut *self.state();
            state.scheduler.stage.frames.set(state.time.frames);
            (state.scheduler.take_due(&state.time), state.scheduler.stage.clone())
        };
        let mut loan: Option<Loan> = None;
        for routine in due.drain(..) {
            let Some(scene) = self.state().scheduler.get(routine).map(|entry| entry.owner.scene)
            else {
                continue;
            };
            if let Some(other) = loan.take_if(|loan| loan.scene != scene) {
                other.end(&stage, ctx);
            }
            if loan.is_none() {
                loan = Loan::begin(scene, self.pace().level(), &stage, &kit, ctx);
            }
            if !self.resume(routine, &stage) {
                self.end(routine);
            }
        }
        if let Some(loan) = loan {
            loan.end(&stage, ctx);
        }
        self.state().scheduler.spare = due;
    }

    /// Returns whether the routine goes on. Its scene is on `stage`, unless that is gone.
    fn resume(&self, routine: RoutineHandle, stage: &Stage) -> bool {
        let mut body = {
            let (state, lent) = (&mut *self.state(), stage.lent.borrow());
            let (Some(entry), Some(lent)) = (state.scheduler.get(routine), &*lent) else {
                return false;
            };
            if !entry.owner.is_alive_in(&lent.own.scene) {
                return false;
            }
            if entry.owner.scene == state.scenes.suspended {
                state.scheduler.wait(routine, Wake::Frame);
                return true;
            }
            let Some(body) = entry.body.take() else { return true };
            body
        };

        let poll = body.as_mut().poll(&mut Context::from_waker(Waker::noop()));

        let wants_frame = stage.wants_frame.take();
        // The body is the game's code, and is dropped after these borrows.
        let (scheduler, mut wakes) = (&mut self.state().scheduler, stage.wakes.borrow_mut());
        let Some(entry) = scheduler.get(routine).filter(|_| poll.is_pending()) else {
            wakes.clear();
            return false;
        };
        entry.body = Some(body);
        // With no wait of the clock's, it awaits something else, such as a resource.
        if wants_frame || wakes.is_empty() {
            scheduler.wait(routine, Wake::Frame);
        }
        while let Some(wake) = wakes.pop() {
            scheduler.wait(routine, wake);
        }
        true
    }
}
