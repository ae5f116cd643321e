//! Which routine runs when. A waiting routine sits in a queue, and costs nothing until it is due.

use super::{routine::Stage, time::Time, RoutineHandle};
use crate::{deadline::reached, owner::Owner};
use fyrox::plugin::PluginContainer;
use std::{
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap},
    future::Future,
    pin::Pin,
    rc::Rc,
};

pub(super) type Body = Pin<Box<dyn Future<Output = ()>>>;

/// What a routine waits for.
#[derive(Debug, Clone, Copy)]
pub(super) enum Wake {
    Frame,
    Step(u64),
    Game(f64),
    Real(f64),
    End(RoutineHandle),
}

pub(super) struct Entry {
    serial: u64,
    pub owner: Owner,
    /// `None` while the routine is being run.
    pub body: Option<Body>,
    waiters: Vec<RoutineHandle>,
}

/// The bits of a float that is not negative sort as the float does.
type Deadlines = BinaryHeap<Reverse<(u64, RoutineHandle)>>;

/// The scene, the node and the script, in a form that sorts.
type OwnerKey = (u128, u128, usize);

fn key_of(owner: &Owner) -> OwnerKey {
    let script = owner.script_id;
    (owner.scene.encode_to_u128(), script.node.encode_to_u128(), script.script)
}

#[derive(Default)]
pub(super) struct Scheduler {
    entries: Vec<Option<Entry>>,
    vacant: Vec<u32>,
    by_owner: BTreeSet<(OwnerKey, RoutineHandle)>,
    /// An empty list, kept for its memory.
    pub spare: Vec<RoutineHandle>,
    last_serial: u64,
    next_frame: Vec<RoutineHandle>,
    next_step: Vec<RoutineHandle>,
    game: Deadlines,
    real: Deadlines,
    swept: usize,
    pub stage: Rc<Stage>,
    /// The kit, for routines to reach it through.
    pub kit: Option<Rc<[PluginContainer]>>,
}

impl Scheduler {
    /// Leaves no routine here. Handles of the old ones never name a new one.
    pub fn take_all(&mut self) -> Self {
        std::mem::replace(self, Self { last_serial: self.last_serial, ..Self::default() })
    }

    pub fn add(&mut self, owner: Owner, body: Body) -> RoutineHandle {
        self.last_serial += 1;
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.entries.push(None);
            self.entries.len() as u32 - 1
        });
        let serial = self.last_serial;
        let handle = RoutineHandle { serial, slot };
        self.by_owner.insert((key_of(&owner), handle));
        self.entries[slot as usize] =
            Some(Entry { serial, owner, body: Some(body), waiters: Vec::new() });
        self.next_frame.push(handle);
        handle
    }

    #[inline]
    pub fn get(&mut self, handle: RoutineHandle) -> Option<&mut Entry> {
        let entry = self.entries.get_mut(handle.slot as usize)?.as_mut();
        entry.filter(|entry| entry.serial == handle.serial)
    }

    /// Ends a routine. The caller drops what is returned once it no longer borrows the clock.
    pub fn remove(&mut self, handle: RoutineHandle) -> Option<Entry> {
        self.get(handle)?;
        let mut entry = self.entries[handle.slot as usize].take()?;
        self.vacant.push(handle.slot);
        self.by_owner.remove(&(key_of(&entry.owner), handle));
        self.next_frame.append(&mut entry.waiters);
        Some(entry)
    }

    #[inline]
    pub fn wait(&mut self, handle: RoutineHandle, wake: Wake) {
        match wake {
            Wake::Frame => self.next_frame.push(handle),
            Wake::Step(_) => self.next_step.push(handle),
            Wake::Game(at) => self.game.push(Reverse((at.to_bits(), handle))),
            Wake::Real(at) => self.real.push(Reverse((at.to_bits(), handle))),
            Wake::End(other) => match self.get(other) {
                Some(other) => other.waiters.push(handle),
                None => self.next_frame.push(handle),
            },
        }
    }

    #[inline]
    pub fn has_come(&mut self, wake: Wake, time: &Time) -> bool {
        match wake {
            Wake::Frame => true,
            Wake::Step(step) => time.steps >= step,
            Wake::Game(at) => reached(time.game, at),
            Wake::Real(at) => reached(time.real, at),
            Wake::End(other) => self.get(other).is_none(),
        }
    }

    /// The routines to run now, in the order that they were started.
    pub fn take_due(&mut self, time: &Time) -> Vec<RoutineHandle> {
        let mut due = std::mem::replace(&mut self.next_frame, std::mem::take(&mut self.spare));
        if time.stepping {
            due.append(&mut self.next_step);
        }
        for (deadlines, now) in [(&mut self.game, time.game), (&mut self.real, time.real)] {
            while let Some(&Reverse((at, handle))) = deadlines.peek() {
                if !reached(now, f64::from_bits(at)) {
                    break;
                }
                deadlines.pop();
                due.push(handle);
            }
        }
        due.sort_unstable();
        due.dedup();
        due
    }

    /// The next routine in a round of all slots, so that those whose owner has gone are found.
    pub fn sweep(&mut self) -> Option<(RoutineHandle, &Owner)> {
        self.swept = (self.swept + 1).checked_rem(self.entries.len())?;
        if self.swept == 0 {
            self.forget_ended();
        }
        self.at(self.swept)
    }

    /// Drops the deadlines of routines that have ended, once those are the majority.
    fn forget_ended(&mut self) {
        let entries = &self.entries;
        for deadlines in [&mut self.game, &mut self.real] {
            if deadlines.len() > 2 * entries.len() {
                deadlines.retain(|Reverse((_, handle))| {
                    (entries[handle.slot as usize].as_ref())
                        .is_some_and(|e| e.serial == handle.serial)
                });
            }
        }
    }

    fn at(&self, slot: usize) -> Option<(RoutineHandle, &Owner)> {
        let entry = self.entries[slot].as_ref()?;
        let (serial, slot) = (entry.serial, slot as u32);
        Some((RoutineHandle { serial, slot }, &entry.owner))
    }

    /// The routines of that script, in whatever use of its instance.
    pub fn owned_by(&self, owner: &Owner) -> Vec<RoutineHandle> {
        let key = key_of(owner);
        let from_first = self.by_owner.range((key, RoutineHandle::default())..);
        from_first.take_while(|(other, _)| *other == key).map(|(_, routine)| *routine).collect()
    }
}
