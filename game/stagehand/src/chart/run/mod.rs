//! One running instance of a program. It follows the algorithm of W3C SCXML, and knows no engine.

mod change;
mod evaluate;
mod listeners;
mod select;
mod settle;
mod snapshot;
mod timers;

pub(super) use listeners::ListenerId;
pub use listeners::StateChange;
pub use snapshot::ChartSnapshot;

use super::{
    program::{Program, ROOT},
    Action, StateKind, Value,
};
use listeners::Listeners;
use std::collections::VecDeque;
use timers::Timer;

/// What a run needs from the world around it.
pub(super) trait Host {
    /// Does an action that needs a scene.
    fn perform(&mut self, action: &Action);

    /// Does the game's own action with this place in the program's list.
    fn perform_own(&mut self, own: usize, program: &Program, run: &mut Run);

    /// Asks the game's own guard with this place in the program's list.
    fn ask_own(&mut self, own: usize, program: &Program, run: &mut Run) -> bool;

    /// Whether the animation that has been playing for this long is over.
    fn is_animation_over(&mut self, seconds: f64) -> bool;
}

/// What a run keeps for each state.
#[derive(Debug, Clone, Default)]
struct Slot {
    is_active: bool,
    is_held: bool,
    /// The active state directly inside it, if it is plain. With none, the root.
    child: usize,
    entered_at: f64,
    /// The last transition that its hold has stopped.
    waiting: Option<usize>,
    /// The last selection that has looked at its transitions.
    asked_in: u64,
}

/// Why a transition was tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Guard,
    Event(usize),
    Delay,
    HoldEnded,
}

/// A transition that was taken, for the debugger.
#[derive(Debug, Clone)]
pub(super) struct Record {
    pub time: f64,
    pub transition: usize,
    pub cause: Cause,
    /// The values of its guard's variables.
    pub values: Vec<Value>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Run {
    /// Seconds since it started.
    now: f64,
    slots: Vec<Slot>,
    variables: Vec<Value>,
    /// For each history whose parent has been left, the states that it leads to. Empty until one has.
    remembered: Vec<Vec<usize>>,
    raised: VecDeque<usize>,
    sent: VecDeque<usize>,
    /// The next is first.
    timers: VecDeque<Timer>,
    /// The state of its own random numbers.
    dice: u64,

    /// How many active states are eager, restless and held.
    eager: u32,
    restless: u32,
    held: u32,
    /// A variable or a hold has changed since the guards were last asked.
    is_stirred: bool,
    /// It has reached an outermost final state, or has been stopped.
    is_finished: bool,
    /// An endless chain was cut. Eager transitions rest until another is taken.
    is_cut: bool,

    selections: u64,
    /// The last selection in which a hold stopped a transition.
    last_stopped_in: u64,
    /// The transitions of the step in progress.
    chosen: Vec<usize>,
    /// Transitions whose hold has ended.
    freed: VecDeque<usize>,
    /// Steps since time last passed, and the last transitions of a long chain.
    chain: usize,
    chain_end: Vec<usize>,

    pub listeners: Listeners,
    pub wants_release: bool,
    /// The breakpoint that it has entered, until the debugger takes it.
    pub breakpoint: Option<usize>,
    pub history: VecDeque<Record>,
    /// Lines for the log, until the owner takes them.
    pub errors: Vec<String>,
}

/// A run at work.
pub(super) struct Stepper<'a> {
    pub program: &'a Program,
    pub run: &'a mut Run,
    pub host: &'a mut dyn Host,
}

impl Run {
    /// A run that has its variables, and has not started.
    pub fn new(program: &Program, seed: u64) -> Self {
        Self {
            slots: vec![Slot::default(); program.states.len()],
            variables: program.variables.iter().map(|variable| variable.value.clone()).collect(),
            dice: seed,
            ..Self::default()
        }
    }

    pub fn has_started(&self) -> bool {
        self.slots[ROOT].is_active
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Whether it must settle before it is asked what state it is in.
    pub fn is_unsettled(&self) -> bool {
        self.is_stirred || !self.has_started()
    }

    pub fn now(&self) -> f64 {
        self.now
    }

    /// The time until which nothing happens unless it is told something.
    pub fn sleeps_until(&self) -> f64 {
        if self.is_unsettled() || self.restless > 0 {
            return self.now;
        }
        self.timers.front().map_or(f64::INFINITY, |timer| timer.due)
    }

    /// Lets time pass in which nothing is due.
    pub fn sleep_until(&mut self, now: f64) {
        self.now = self.now.max(now);
    }

    /// Seconds since `state` was entered, if it is active.
    pub fn time_in(&self, state: usize) -> Option<f64> {
        let slot = &self.slots[state];
        slot.is_active.then_some(self.now - slot.entered_at)
    }

    /// Whether the chart has a state of this name, and it is active.
    pub fn is_in(&self, state: &str, program: &Program) -> bool {
        state_number(state, program).is_ok_and(|state| self.slots[state].is_active)
    }

    /// The active states, in order.
    pub fn active(&self) -> impl Iterator<Item = usize> + '_ {
        (1..self.slots.len()).filter(|&state| self.slots[state].is_active)
    }

    /// The names of the active states that have none inside.
    pub fn leaves<'a>(&self, program: &'a Program) -> Vec<&'a str> {
        let active = self.active().map(|state| &program.states[state]);
        active.filter(|state| state.children.is_empty()).map(|state| &*state.name).collect()
    }

    pub fn is_held(&self, state: usize) -> bool {
        self.slots[state].is_held
    }

    pub fn values(&self) -> &[Value] {
        &self.variables
    }

    pub fn get(&self, name: &str, program: &Program) -> Result<&Value, String> {
        Ok(&self.variables[variable_number(name, program)?])
    }

    /// Sets a variable. Guards see it when the run next settles.
    pub fn set(&mut self, name: &str, value: Value, program: &Program) -> Result<(), String> {
        let variable = &mut self.variables[variable_number(name, program)?];
        let value =
            variable.accept(value).map_err(|cause| format!("variable \"{name}\": {cause}."))?;
        self.is_stirred |= *variable != value && self.eager > 0;
        *variable = value;
        Ok(())
    }

    /// Has its guards asked again.
    pub fn stir(&mut self) {
        self.is_stirred = true;
    }

    /// Ends every hold.
    pub fn end_holds(&mut self) {
        if self.held > 0 {
            (1..self.slots.len()).for_each(|state| self.end_hold(state));
        }
    }

    fn end_hold(&mut self, state: usize) {
        let slot = &mut self.slots[state];
        if std::mem::take(&mut slot.is_held) {
            self.held -= 1;
            self.freed.extend(slot.waiting.take());
            self.is_stirred = true;
        }
    }

    /// The active states directly inside `state`, which is active.
    #[inline]
    fn active_children<'a>(&'a self, state: usize, program: &'a Program) -> &'a [usize] {
        let child = &self.slots[state].child;
        match program.states[state].kind {
            StateKind::Parallel => &program.states[state].children,
            _ if *child == ROOT => &[],
            _ => std::slice::from_ref(child),
        }
    }
}

fn variable_number(name: &str, program: &Program) -> Result<usize, String> {
    let number = program.variable_numbers.get(name);
    number.copied().ok_or_else(|| format!("there is no variable \"{name}\"."))
}

pub(super) fn state_number(name: &str, program: &Program) -> Result<usize, String> {
    let number = program.state_numbers.get(name);
    number.copied().ok_or_else(|| format!("there is no state \"{name}\"."))
}
