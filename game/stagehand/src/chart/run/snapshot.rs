//! A run by the names of its parts, so that it can be saved, and can go on in an edited chart.

use super::{
    listeners::{Listeners, SavedListeners},
    timers::Due,
    Run, Stepper,
};
use crate::chart::{
    program::{Program, Trigger, ROOT},
    StateKind, Value,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// All that a running chart is at one moment. Put it in a section of a save.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChartSnapshot {
    now: f64,
    dice: u64,
    active: BTreeMap<String, ActiveState>,
    variables: BTreeMap<String, Value>,
    remembered: BTreeMap<String, Vec<String>>,
    /// The next is first.
    timers: Vec<(f64, SavedDue)>,
    is_stirred: bool,
    is_cut: bool,
    /// Only in a saved level, whose scripts have heard of the active states already.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::chart) listeners: Option<SavedListeners>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct ActiveState {
    entered_at: f64,
    is_held: bool,
    /// The label of the transition that its hold has stopped.
    waiting: Option<String>,
    /// The labels of its transitions whose delay has begun.
    delays: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum SavedDue {
    Event {
        event: String,
        id: String,
    },
    Transition(String),
    /// A transition whose hold has just ended.
    Freed(String),
}

/// Transitions have no names. Their labels stand in, with a number if a state has two alike.
fn transition_keys(program: &Program) -> Vec<String> {
    let mut seen: BTreeMap<&str, usize> = BTreeMap::new();
    let mut keys = Vec::new();
    for transition in &program.transitions {
        let count = seen.entry(&transition.label).or_default();
        *count += 1;
        keys.push(if *count == 1 {
            transition.label.clone()
        } else {
            format!("{} #{count}", transition.label)
        });
    }
    keys
}

impl Run {
    pub fn snapshot(&self, program: &Program) -> ChartSnapshot {
        let keys = transition_keys(program);
        let name = |state: usize| program.states[state].name.to_string();
        let active = |state: usize| {
            let slot = &self.slots[state];
            let own = program.states[state].transitions.clone();
            let delayed =
                own.filter(|&at| matches!(program.transitions[at].trigger, Trigger::Delay(_)));
            let saved = ActiveState {
                entered_at: slot.entered_at,
                is_held: slot.is_held,
                waiting: slot.waiting.map(|at| keys[at].clone()),
                delays: delayed.map(|at| keys[at].clone()).collect(),
            };
            (name(state), saved)
        };
        let mut timers: Vec<_> =
            self.freed.iter().map(|&at| (self.now, SavedDue::Freed(keys[at].clone()))).collect();
        timers.extend(self.timers.iter().map(|timer| match &timer.what {
            Due::Transition(at) => (timer.due, SavedDue::Transition(keys[*at].clone())),
            Due::Event { event, id } => (
                timer.due,
                SavedDue::Event {
                    event: program.events.name(*event).to_owned(),
                    id: id.to_string(),
                },
            ),
        }));
        let histories = self.remembered.iter().enumerate().filter(|(_, states)| !states.is_empty());
        let names = program.variables.iter().map(|variable| variable.name.clone());
        ChartSnapshot {
            now: self.now,
            dice: self.dice,
            active: self.active().map(active).collect(),
            variables: names.zip(self.variables.iter().cloned()).collect(),
            remembered: histories
                .map(|(at, states)| (name(at), states.iter().map(|&it| name(it)).collect()))
                .collect(),
            timers,
            is_stirred: self.is_stirred,
            is_cut: self.is_cut,
            listeners: None,
        }
    }
}

impl ChartSnapshot {
    /// The names of the states that were active, in no order of the chart's.
    pub fn active_states(&self) -> impl Iterator<Item = &str> {
        self.active.keys().map(String::as_str)
    }

    /// Forgets a variable, so that a restored chart has the value that it starts with.
    pub(in crate::chart) fn forget_variable(&mut self, name: &str) {
        self.variables.remove(name);
    }
}

impl Stepper<'_> {
    /// Brings a run that has not started to where `saved` was, with no actions. Where the chart has
    /// changed so that a state is missing, it enters others as it would at its start.
    ///
    /// Listeners hear nothing of the states that it was in: the caller knows what they have heard.
    pub fn restore(&mut self, saved: &ChartSnapshot) {
        let program = self.program;
        self.run.now = if saved.now.is_finite() { saved.now } else { 0.0 };
        self.run.dice = saved.dice;
        for (name, value) in &saved.variables {
            // One that is gone, or has another type now, is left behind.
            let _ = self.run.set(name, value.clone(), program);
        }
        if saved.active.is_empty() {
            return;
        }
        self.restore_histories(saved);
        self.run.slots[ROOT].is_active = true;
        let mut unfilled = Vec::new();
        self.restore_inside(ROOT, saved, &mut unfilled);
        let has_new_delays = self.restore_timers(saved);
        self.run.is_cut = saved.is_cut;
        self.run.is_stirred = saved.is_stirred || has_new_delays || !unfilled.is_empty();
        for state in unfilled {
            if self.run.slots[state].is_active {
                self.enter_inside(state, &[]);
            } else {
                self.enter(state, &[]);
            }
        }
    }

    fn restore_histories(&mut self, saved: &ChartSnapshot) {
        let program = self.program;
        let number = |name: &String| program.state_numbers.get(name.as_str()).copied();
        for (name, states) in &saved.remembered {
            let Some(history) = number(name).filter(|&at| program.states[at].kind.is_history())
            else {
                continue;
            };
            let fits = |&state: &usize| {
                program.is_inside(state, program.states[history].parent)
                    && !program.states[state].kind.is_history()
            };
            let mut states: Vec<usize> = states.iter().filter_map(number).filter(fits).collect();
            states.sort_unstable();
            self.run.remembered.resize(program.states.len(), Vec::new());
            self.run.remembered[history] = states;
        }
    }

    /// `unfilled` gets the active states that lack an active child, and the regions that are not active.
    fn restore_inside(&mut self, at: usize, saved: &ChartSnapshot, unfilled: &mut Vec<usize>) {
        let program = self.program;
        let is_parallel = program.states[at].kind == StateKind::Parallel;
        for &child in &program.states[at].children {
            let Some(was) = saved.active.get(&*program.states[child].name) else {
                unfilled.extend(is_parallel.then_some(child));
                continue;
            };
            self.activate(child);
            self.run.slots[child].entered_at = was.entered_at.min(self.run.now);
            if !was.is_held {
                self.run.end_hold(child);
            }
            self.run.is_finished |= at == ROOT && program.states[child].kind == StateKind::Final;
            self.restore_inside(child, saved, unfilled);
            if !is_parallel {
                return;
            }
        }
        if !is_parallel && !program.states[at].children.is_empty() {
            unfilled.push(at);
        }
    }

    /// Returns whether the chart has gained delays since.
    fn restore_timers(&mut self, saved: &ChartSnapshot) -> bool {
        let program = self.program;
        let keys = transition_keys(program);
        let is_live =
            |&(_, at): &(&String, usize)| self.run.slots[program.transitions[at].source].is_active;
        let live: BTreeMap<&String, usize> = keys.iter().zip(0..).filter(is_live).collect();
        for (due, what) in &saved.timers {
            match what {
                SavedDue::Event { event, id } => self.run.schedule(
                    *due,
                    Due::Event { event: program.events.number(event), id: id.as_str().into() },
                ),
                SavedDue::Transition(key) if live.contains_key(key) => {
                    self.run.schedule(*due, Due::Transition(live[key]))
                }
                SavedDue::Transition(_) => (),
                SavedDue::Freed(key) => self.run.freed.extend(live.get(key)),
            }
        }
        let timers_before = self.run.timers.len();
        for state in self.run.active().collect::<Vec<_>>() {
            let was = &saved.active[&*program.states[state].name];
            if self.run.slots[state].is_held {
                self.run.slots[state].waiting =
                    was.waiting.as_ref().and_then(|key| live.get(key).copied());
            }
            for transition in program.states[state].transitions.clone() {
                if !was.delays.contains(&keys[transition]) {
                    self.start_delay(transition);
                }
            }
        }
        self.run.timers.len() > timers_before
    }

    /// Puts a run that has not started in place of this one, and restores `saved` in it. Listeners
    /// stay, and hear of the difference. `old` is the program that this run was of.
    pub fn replace(&mut self, fresh: Run, old: &Program, saved: &ChartSnapshot) {
        let before = std::mem::replace(self.run, fresh);
        self.restore(saved);
        let program = self.program;
        let mut listeners = before.listeners.clone();
        let is_in = |run: &Run, program: &Program, name: &str| {
            program.state_numbers.get(name).is_some_and(|&state| run.slots[state].is_active)
        };
        for state in before.active().collect::<Vec<_>>().into_iter().rev() {
            if !is_in(self.run, program, &old.states[state].name) {
                listeners.tell(&old.states[state].name, false);
            }
        }
        for state in self.run.active() {
            if !is_in(&before, old, &program.states[state].name) {
                listeners.tell(&program.states[state].name, true);
            }
        }
        self.run.listeners = saved.listeners.as_ref().map_or(listeners, Listeners::load);
    }
}
