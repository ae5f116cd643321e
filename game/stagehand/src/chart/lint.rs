//! The problems of a chart: its mistakes, and the parts of it that can never run.

use super::{
    compile::compile,
    formula::{Flag, Number},
    program::{Program, Transition, Trigger, ROOT},
    Hold, StateKind, Statechart,
};
use crate::text_file::ProjectFiles;
use fyrox::{asset::manager::ResourceManager, fxhash::FxHashMap};
use std::fmt;

/// Something that is wrong with a chart. It prints as one line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChartProblem {
    /// The state that it is in, by its place in the chart's list.
    pub state: Option<usize>,
    /// The transition that it is in, by its place in that state's list.
    pub transition: Option<usize>,
    /// Whether the chart cannot run with it.
    pub is_mistake: bool,
    text: String,
}

impl ChartProblem {
    pub(super) fn new(
        chart: &Statechart,
        state: Option<usize>,
        transition: Option<usize>,
        is_mistake: bool,
        text: &str,
    ) -> Self {
        let place = match (state.map(|row| &chart.states[row].name), transition) {
            (Some(name), Some(row)) => format!("state \"{name}\", transition {}: ", row + 1),
            (Some(name), None) => format!("state \"{name}\": "),
            (None, _) => String::new(),
        };
        Self { state, transition, is_mistake, text: format!("{place}{text}") }
    }
}

impl fmt::Display for ChartProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Statechart {
    /// Its mistakes, or if it has none, its unreachable states and the transitions that can never
    /// fire. With a `project`, the files and the game's own structs that it names are checked too.
    pub fn problems(&self, project: Option<&ResourceManager>) -> Vec<ChartProblem> {
        let (program, mut problems) = compile(self, project.map(ProjectFiles::loading).as_ref());
        if problems.iter().any(|problem| problem.is_mistake) {
            return problems;
        }
        let may_be_held = program.states.iter().any(|state| state.hold != Hold::Never);
        let mut is_dead = vec![false; program.transitions.len()];
        for (at, state) in program.states.iter().enumerate() {
            for (row, cause) in dead_transitions(&program, at, may_be_held) {
                is_dead[state.transitions.start + row] = true;
                let text = format!("it can never fire: {cause}.");
                problems.push(ChartProblem::new(self, Some(state.row), Some(row), false, &text));
            }
        }
        for (at, state) in self.states.iter().enumerate() {
            for (row, transition) in state.transitions.iter().enumerate() {
                if let Some(event) =
                    transition.events().find(|event| event.contains(char::is_whitespace))
                {
                    let is_done_event = event.starts_with("done.state.");
                    let text = format!("field on: \"{event}\" is one event. Put commas between several, or _ between words.");
                    problems.extend(
                        (!is_done_event)
                            .then(|| ChartProblem::new(self, Some(at), Some(row), false, &text)),
                    );
                }
            }
        }
        let is_reached = Reach::find(&program, &is_dead);
        for (at, state) in program.states.iter().enumerate() {
            if !is_reached[at] && is_reached[state.parent] {
                let text = "it is unreachable. Draw a transition to it, or delete it.";
                problems.push(ChartProblem::new(self, Some(state.row), None, false, text));
            }
        }
        problems
    }
}

/// The rows of a state's transitions that can never fire, each with the cause.
fn dead_transitions(program: &Program, at: usize, may_be_held: bool) -> Vec<(usize, String)> {
    let state = &program.states[at];
    let own = &program.transitions[state.transitions.clone()];
    // A transition that a hold stops lets later ones have their turn.
    let is_certain = |it: &Transition| it.guard.is_none() && (it.is_forced || !may_be_held);
    let leaves = |it: &Transition| is_certain(it) && it.domain.is_some_and(|domain| domain != at);
    let is_eager = |it: &Transition| matches!(it.trigger, Trigger::Eager);
    let at_once =
        own.iter().position(|it| is_eager(it) && leaves(it)).filter(|_| state.children.is_empty());
    let shortest_delay =
        own.iter().filter(|it| leaves(it)).filter_map(fixed_delay).reduce(f64::min);

    let mut dead = Vec::new();
    // For each event that is certain to be answered, the row that does.
    let mut answered: FxHashMap<usize, usize> = FxHashMap::default();
    for (row, transition) in own.iter().enumerate() {
        let patterns = match &transition.trigger {
            Trigger::Events(patterns) => patterns.as_slice(),
            _ => &[],
        };
        let earlier: Option<Vec<usize>> =
            patterns.iter().map(|it| answerer(program, it.start, &answered)).collect();
        let cause = if state.kind.is_history() {
            "a history is never active. Set its Initial instead".to_owned()
        } else if state.kind == StateKind::Final && state.parent == ROOT {
            "the chart has ended in this state".to_owned()
        } else if matches!(transition.guard, Some(Flag::Constant(false))) {
            "its guard is always false".to_owned()
        } else if let Some(first) = at_once.filter(|&first| first < row || !is_eager(transition)) {
            format!("transition {} always leaves at once", first + 1)
        } else if let Some(first) = earlier.and_then(|rows| rows.first().copied()) {
            format!("transition {} answers its events first", first + 1)
        } else if fixed_delay(transition)
            .zip(shortest_delay)
            .is_some_and(|(own, least)| own > least)
        {
            "a shorter delay always leaves first".to_owned()
        } else if !patterns.is_empty()
            && patterns.iter().all(|it| never_finishes(program, it.start))
        {
            "the state that it waits for has no final state inside".to_owned()
        } else {
            if is_certain(transition) {
                answered.extend(patterns.iter().map(|pattern| (pattern.start, row)));
            }
            continue;
        };
        dead.push((row, cause));
    }
    dead
}

fn fixed_delay(transition: &Transition) -> Option<f64> {
    match transition.trigger {
        Trigger::Delay(Number::Constant(seconds)) => Some(seconds),
        _ => None,
    }
}

/// The row that answers `event`, or any start of its name.
fn answerer(program: &Program, event: usize, answered: &FxHashMap<usize, usize>) -> Option<usize> {
    let shorter = |&event: &usize| {
        let start = program.events.name(event).rsplit_once('.').map_or("", |(start, _)| start);
        (event != 0).then(|| program.events.number(start))
    };
    std::iter::successors(Some(event), shorter).find_map(|event| answered.get(&event).copied())
}

fn never_finishes(program: &Program, event: usize) -> bool {
    let name = program.events.name(event).strip_prefix("done.state.");
    let Some(&state) = name.and_then(|name| program.state_numbers.get(name)) else { return false };
    program.states[state + 1..program.states[state].end]
        .iter()
        .all(|it| it.kind != StateKind::Final)
}

/// Finds the states that can become active.
struct Reach<'a> {
    program: &'a Program,
    is_reached: Vec<bool>,
    /// It can be entered with no state inside it asked for.
    is_opened: Vec<bool>,
    unexplored: Vec<usize>,
}

impl Reach<'_> {
    fn find(program: &Program, is_dead: &[bool]) -> Vec<bool> {
        let none = vec![false; program.states.len()];
        let mut reach =
            Reach { program, is_reached: none.clone(), is_opened: none, unexplored: Vec::new() };
        reach.open(ROOT);
        while let Some(state) = reach.unexplored.pop() {
            for live in program.states[state].transitions.clone().filter(|&at| !is_dead[at]) {
                program.transitions[live].targets.iter().for_each(|&target| reach.open(target));
            }
        }
        reach.is_reached
    }

    fn open(&mut self, state: usize) {
        if std::mem::replace(&mut self.is_opened[state], true) {
            return;
        }
        let program = self.program;
        for around in std::iter::once(state).chain(program.ancestors(state)) {
            if std::mem::replace(&mut self.is_reached[around], true) {
                break;
            }
            self.unexplored.push(around);
            if program.states[around].kind == StateKind::Parallel {
                program.states[around].children.iter().for_each(|&region| self.open(region));
            }
        }
        program.states[state].initial.iter().for_each(|&next| self.open(next));
    }
}
