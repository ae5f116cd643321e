//! A chart with no mistakes in it, in the form that runs. All its instances share it.

use super::{
    events::Events,
    formula::{Flag, Formula, Inputs, Number},
    Action, Hold, StateKind, Variable,
};
use crate::text_file::OpenStruct;
use fyrox::{core::parking_lot::Mutex, fxhash::FxHashMap};
use std::{
    ops::Range,
    sync::{
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        Arc,
    },
};

/// The chart itself, as the parent of its outermost states.
pub(super) const ROOT: usize = 0;

#[derive(Debug, Default)]
pub(super) struct Program {
    /// Each is followed by those inside it. This is the standard's "document order".
    pub states: Vec<State>,
    /// In the order of their states.
    pub transitions: Vec<Transition>,
    pub variables: Vec<Variable>,
    pub events: Events,
    pub state_numbers: FxHashMap<Arc<str>, usize>,
    pub variable_numbers: FxHashMap<String, usize>,
    /// The game's own actions and guards.
    pub own: Vec<OpenStruct>,
    /// What messages call it.
    pub file: String,
    /// Different for each program of an engine.
    pub serial: u64,
    /// Its file has changed, and the plugin has a newer program.
    pub is_outdated: AtomicBool,
    /// A debugger is looking, so instances keep a history.
    pub is_watched: AtomicBool,
}

#[derive(Debug, Default)]
pub(super) struct State {
    pub name: Arc<str>,
    /// Its place in the chart's own list.
    pub row: usize,
    pub kind: StateKind,
    pub hold: Hold,
    pub parent: usize,
    /// The first state after those inside it.
    pub end: usize,
    /// Without the histories.
    pub children: Vec<usize>,
    pub histories: Vec<usize>,
    /// Where it leads when nothing else is asked for, in order.
    pub initial: Vec<usize>,
    pub on_enter: Vec<Step>,
    pub on_exit: Vec<Step>,
    pub on_initial: Vec<Step>,
    pub transitions: Range<usize>,
    /// The number of its `done.state` event.
    pub done: usize,
    pub has_delays: bool,
    /// It has a transition with no event and no delay.
    pub is_eager: bool,
    /// It must be looked at in every frame.
    pub is_restless: bool,
    pub is_breakpoint: AtomicBool,
    pub entered: Counter,
}

#[derive(Debug)]
pub(super) struct Transition {
    pub source: usize,
    pub trigger: Trigger,
    pub guard: Option<Flag>,
    pub guard_inputs: Inputs,
    /// In order.
    pub targets: Vec<usize>,
    /// The innermost state that it neither leaves nor enters. `None` if it has no targets.
    pub domain: Option<usize>,
    pub is_forced: bool,
    pub actions: Vec<Step>,
    pub label: String,
    pub taken: Counter,
}

#[derive(Debug)]
pub(super) enum Trigger {
    Eager,
    Events(Vec<Range<usize>>),
    Delay(Number),
}

/// An action, with its names found.
#[derive(Debug)]
pub(super) enum Step {
    Set(usize, Formula),
    Raise(usize),
    Send {
        event: usize,
        after: Option<Number>,
        id: Arc<str>,
    },
    Cancel(String),
    Ready,
    Release,
    /// By its place in the program's list.
    Own(usize),
    /// One that needs a scene. Its prefab may only be shared behind a lock.
    InScene(Mutex<Action>),
}

/// A count that all instances add to. Scripts must be `Send`, but run on one thread.
#[derive(Debug, Default)]
pub(super) struct Counter(AtomicU64);

impl Counter {
    #[inline]
    pub fn add_one(&self) {
        self.0.store(self.get() + 1, Relaxed);
    }

    #[inline]
    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

impl Program {
    /// Whether `inner` is inside `outer`, at any depth.
    #[inline]
    pub fn is_inside(&self, inner: usize, outer: usize) -> bool {
        outer < inner && inner < self.states[outer].end
    }

    /// The parent of `state`, and so on up to the root.
    pub fn ancestors(&self, state: usize) -> impl Iterator<Item = usize> + '_ {
        let parent = |&state: &usize| (state != ROOT).then(|| self.states[state].parent);
        std::iter::successors(parent(&state), parent)
    }

    /// The child of `outer` that is `inner`, or has it inside.
    #[inline]
    pub fn child_towards(&self, outer: usize, mut inner: usize) -> usize {
        while self.states[inner].parent != outer {
            inner = self.states[inner].parent;
        }
        inner
    }

    /// The part of an ordered list that is inside `outer`.
    #[inline]
    pub fn those_inside<'a>(&self, outer: usize, states: &'a [usize]) -> &'a [usize] {
        let end = states.partition_point(|&state| state < self.states[outer].end);
        &states[states[..end].partition_point(|&state| state <= outer)..end]
    }
}
