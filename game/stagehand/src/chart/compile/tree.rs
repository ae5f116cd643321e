//! Putting the states in order, each followed by those inside it.

use super::Compiler;
use crate::chart::{
    program::{State, ROOT},
    StateKind, MAX_DEPTH, MAX_STATES,
};
use fyrox::fxhash::{FxHashMap, FxHashSet};

impl Compiler<'_> {
    /// Returns whether the states form a tree.
    pub(super) fn add_tree(&mut self) -> bool {
        let (rows, earlier_problems) = (&self.chart.states, self.problems.len());
        if rows.is_empty() {
            self.mistake("it has no states. Add one.");
            return false;
        }
        if rows.len() > MAX_STATES {
            self.mistake(format!("it has {} states, and the limit is {MAX_STATES}.", rows.len()));
            return false;
        }
        let mut names = FxHashSet::default();
        let mut rows_inside: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (row, state) in rows.iter().enumerate() {
            self.state = Some(row);
            if state.name.trim().is_empty() || state.name.contains(',') {
                self.mistake("it needs a name, with no comma in it.");
            } else if !names.insert(state.name.as_str()) {
                self.mistake("another state has this name. Rename one.");
            }
            rows_inside.entry(&state.parent).or_default().push(row);
        }
        for (row, state) in rows.iter().enumerate() {
            if !state.parent.is_empty() && !names.contains(state.parent.as_str()) {
                self.state = Some(row);
                self.mistake(format!("field parent: there is no state \"{}\".", state.parent));
            }
        }
        if self.problems.len() == earlier_problems {
            self.program.states.push(State::default());
            self.add_inside(ROOT, &rows_inside, 1);
        }
        let is_placed = |name: &str| self.program.state_numbers.contains_key(name);
        let left_out = rows.iter().position(|state| !is_placed(&state.name));
        if left_out.is_some() && self.problems.len() == earlier_problems {
            self.state = left_out;
            self.mistake("field parent: its parents form a circle.");
        }
        self.state = None;
        self.problems.len() == earlier_problems
    }

    fn add_inside(
        &mut self,
        parent: usize,
        rows_inside: &FxHashMap<&str, Vec<usize>>,
        depth: usize,
    ) {
        let name = self.program.states[parent].name.clone();
        for &row in rows_inside.get(&*name).into_iter().flatten() {
            let (drawn, at) = (&self.chart.states[row], self.program.states.len());
            self.state = Some(row);
            if depth > MAX_DEPTH {
                return self.mistake(format!("it is nested more than {MAX_DEPTH} deep."));
            }
            if !matches!(self.program.states[parent].kind, StateKind::Plain | StateKind::Parallel) {
                self.mistake("it is inside a final state or a history. Move it out.");
            }
            let state = State {
                name: drawn.name.as_str().into(),
                row,
                kind: drawn.kind,
                hold: drawn.hold,
                parent,
                ..State::default()
            };
            self.program.state_numbers.insert(state.name.clone(), at);
            self.program.states.push(state);
            if drawn.kind.is_history() {
                self.program.states[parent].histories.push(at);
            } else {
                self.program.states[parent].children.push(at);
            }
            self.add_inside(at, rows_inside, depth + 1);
        }
        self.program.states[parent].end = self.program.states.len();
        let State { histories, children, .. } = &self.program.states[parent];
        if let Some(&history) = histories.first().filter(|_| children.is_empty() || parent == ROOT)
        {
            self.state = Some(self.program.states[history].row);
            self.mistake("a history belongs inside a state, beside the states that it remembers.");
        }
    }
}
