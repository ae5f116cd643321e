//! A routine's side: its waits, and its access to the scene between them.

use super::{scheduler::Wake, Clock, RoutineHandle};
use crate::{
    context::{Caller, Context},
    manager::ScriptId,
    owner::Owner,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    plugin::PluginContainer,
    scene::{node::Node, Scene},
    script::ScriptMessageSender,
};
use std::{
    cell::{Cell, RefCell, RefMut},
    future::{poll_fn, Future},
    rc::Rc,
    task::Poll,
};

/// A scene, moved here from the engine for as long as a routine runs.
pub(super) struct LentScene {
    pub handle: Handle<Scene>,
    pub scene: Scene,
    pub sender: ScriptMessageSender,
}

pub(super) struct Lent {
    pub own: LentScene,
    /// The current level, if the routine is in another scene.
    pub level: Option<LentScene>,
    pub resources: ResourceManager,
    pub kit: Rc<[PluginContainer]>,
}

/// What the clock and the running routine pass to each other.
#[derive(Default)]
pub(super) struct Stage {
    pub lent: RefCell<Option<Lent>>,
    pub wakes: RefCell<Vec<Wake>>,
    /// The routine waits for the next frame. This commonest wait needs no entry in `wakes`.
    pub wants_frame: Cell<bool>,
    /// The clock's count of frames.
    pub frames: Cell<u64>,
}

/// What a routine can touch between two waits. The kit's [`Services`](crate::Services) are here too.
pub struct World<'a> {
    /// The owner's scene, or the level in [`Routine::with_level`].
    pub scene: &'a mut Scene,
    /// The owner's node, or the root of a level that is not the owner's scene.
    pub handle: Handle<Node>,
    /// Sends messages to the scripts of the scene.
    pub message_sender: &'a ScriptMessageSender,
    /// The engine's resources.
    pub resource_manager: &'a ResourceManager,
    kit: &'a [PluginContainer],
    scene_handle: Handle<Scene>,
    script: usize,
}

impl<'a> World<'a> {
    fn of(
        lent: &'a mut LentScene,
        id: ScriptId,
        resources: &'a ResourceManager,
        kit: &'a [PluginContainer],
    ) -> Self {
        Self {
            scene: &mut lent.scene,
            handle: id.node,
            message_sender: &lent.sender,
            resource_manager: resources,
            kit,
            scene_handle: lent.handle,
            script: id.script,
        }
    }
}

impl Context for World<'_> {
    fn caller(&mut self) -> Caller<'_> {
        Caller {
            plugins: self.kit,
            scene: self.scene,
            scene_handle: self.scene_handle,
            resources: self.resource_manager,
            sender: self.message_sender,
            node: self.handle,
            script: self.script,
            is_in_script: false,
        }
    }
}

/// A routine's link to the game. A wait is counted from the call that makes it.
///
/// ```
/// use fyrox_stagehand::prelude::*;
///
/// fn light_fuse(ctx: &mut ScriptContext) {
///     ctx.routines().start(|routine| async move {
///         routine.seconds(1.5).await;
///         routine.with(|world| world.pools().release_self());
///     });
/// }
/// ```
pub struct Routine {
    pub(super) clock: Clock,
    pub(super) stage: Rc<Stage>,
    pub(super) owner: Owner,
}

impl Routine {
    /// Runs `act` on the scene.
    ///
    /// # Panics
    /// If called inside another `with`, or from outside the running routine.
    pub fn with<R>(&self, act: impl FnOnce(&mut World) -> R) -> R {
        let mut lent = self.lent();
        let Lent { own, resources, kit, .. } = &mut *lent;
        act(&mut World::of(own, self.owner.script_id, resources, kit))
    }

    /// Runs `act` on the current level, if there is one. This is how a status reaches the level's nodes,
    /// pools and effects.
    ///
    /// # Panics
    /// As [`Self::with`] does.
    pub fn with_level<R>(&self, act: impl FnOnce(&mut World) -> R) -> Option<R> {
        if self.clock.pace().level() == self.owner.scene {
            return Some(self.with(act));
        }
        let mut lent = self.lent();
        let Lent { level, resources, kit, .. } = &mut *lent;
        let level = level.as_mut()?;
        let root = ScriptId { node: level.scene.graph.get_root(), script: 0 };
        Some(act(&mut World::of(level, root, resources, kit)))
    }

    fn lent(&self) -> RefMut<'_, Lent> {
        let lent = self.stage.lent.try_borrow_mut().expect("`with` was called inside `with`");
        RefMut::map(lent, |lent| lent.as_mut().expect("`with` was called outside its routine"))
    }

    /// Waits for the next frame, whether or not game time moves in it.
    #[inline]
    pub fn frame(&self) -> impl Future<Output = ()> + '_ {
        let (stage, began) = (&*self.stage, self.stage.frames.get());
        let mut yielded = false;
        poll_fn(move |_| {
            if std::mem::replace(&mut yielded, true) && stage.frames.get() > began {
                return Poll::Ready(());
            }
            stage.wants_frame.set(true);
            Poll::Pending
        })
    }

    /// Waits for the next step of game time. With smooth time, [`Clock::dt`] gives its length.
    pub fn step(&self) -> impl Future<Output = ()> + '_ {
        let next = self.clock.state().time.steps + 1;
        self.wait(Wake::Step(next))
    }

    /// Waits this much game time, and at least a frame.
    pub fn seconds(&self, seconds: f32) -> impl Future<Output = ()> + '_ {
        self.wait(Wake::Game(self.clock.game_time() + f64::from(seconds.max(0.0))))
    }

    /// Waits this much real time, and at least a frame.
    pub fn real_seconds(&self, seconds: f32) -> impl Future<Output = ()> + '_ {
        self.wait(Wake::Real(self.clock.real_time() + f64::from(seconds.max(0.0))))
    }

    /// Waits until `condition` holds. It is asked now, and then once a frame.
    pub async fn until(&self, mut condition: impl FnMut(&mut World) -> bool) {
        while !self.with(&mut condition) {
            self.frame().await;
        }
    }

    /// Waits until another routine has finished, been cancelled or lost its owner.
    pub fn join(&self, other: RoutineHandle) -> impl Future<Output = ()> + '_ {
        self.wait(Wake::End(other))
    }

    /// Always yields once, so that a loop around a wait of no length cannot hang the game.
    fn wait(&self, wake: Wake) -> impl Future<Output = ()> + '_ {
        let mut yielded = false;
        poll_fn(move |_| {
            let state = &mut *self.clock.state();
            if std::mem::replace(&mut yielded, true) && state.scheduler.has_come(wake, &state.time)
            {
                return Poll::Ready(());
            }
            self.stage.wakes.borrow_mut().push(wake);
            Poll::Pending
        })
    }
}
