//! A routine's side: its waits, and its access to the scene between them.

use super::{owner::Owner, scheduler::Wake, Clock, RoutineHandle};
use crate::services::{Caller, Services};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    plugin::PluginContainer,
    scene::{node::Node, Scene},
    script::ScriptMessageSender,
};
use std::{
    cell::RefCell,
    future::{poll_fn, Future},
    rc::Rc,
    task::Poll,
};

/// A scene, moved here from the engine for as long as its routines run.
pub(super) struct Lent {
    pub scene: Scene,
    pub sender: ScriptMessageSender,
    pub resources: ResourceManager,
    pub kit: Rc<[PluginContainer]>,
}

/// What the clock and the running routine pass to each other.
#[derive(Default)]
pub(super) struct Stage {
    pub lent: RefCell<Option<Lent>>,
    pub wakes: RefCell<Vec<Wake>>,
}

/// What a routine can touch between two waits. The kit's [`Services`] are here too.
pub struct World<'a> {
    /// The owner's scene.
    pub scene: &'a mut Scene,
    /// The owner's node.
    pub handle: Handle<Node>,
    /// Sends messages to the scripts of the scene.
    pub message_sender: &'a ScriptMessageSender,
    /// The engine's resources.
    pub resource_manager: &'a ResourceManager,
    kit: &'a [PluginContainer],
    owner: Owner,
}

impl Services for World<'_> {
    fn caller(&mut self) -> Caller<'_> {
        Caller {
            plugins: self.kit,
            scene: self.scene,
            scene_handle: self.owner.scene,
            resources: self.resource_manager,
            sender: self.message_sender,
            node: self.handle,
            script: self.owner.script_id.script,
            is_in_script: false,
        }
    }
}

/// A routine's link to the game. A wait is counted from the call that makes it.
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
        let mut lent = self.stage.lent.try_borrow_mut().expect("`with` was called inside `with`");
        let lent = lent.as_mut().expect("`with` was called outside its routine");
        act(&mut World {
            scene: &mut lent.scene,
            handle: self.owner.script_id.node,
            message_sender: &lent.sender,
            resource_manager: &lent.resources,
            kit: &lent.kit,
            owner: self.owner,
        })
    }

    /// Waits for the next frame, whether or not game time moves in it.
    pub fn frame(&self) -> impl Future<Output = ()> + '_ {
        let next = self.clock.state().time.frames + 1;
        self.wait(Wake::Frame(next))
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
