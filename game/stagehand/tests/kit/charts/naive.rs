//! Appendix D of W3C SCXML, function by function, with sets and no shortcuts. States are numbered in
//! document order, and 0 is the document.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Plain,
    Parallel,
    Final,
    History,
    DeepHistory,
}

#[derive(Debug, Clone, Default)]
pub struct State {
    pub parent: usize,
    pub kind: Kind,
    pub initial: Option<usize>,
    pub raise_on_enter: Option<String>,
    pub raise_on_exit: Option<String>,
    pub transitions: Vec<Transition>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Transition {
    pub source: usize,
    pub row: usize,
    pub events: Vec<String>,
    /// A state, and whether it must be active.
    pub guard: Option<(usize, bool)>,
    pub target: Option<usize>,
    pub internal: bool,
    pub raise: Option<String>,
}

type Set = BTreeSet<usize>;

pub struct Naive<'a> {
    states: &'a [State],
    configuration: Set,
    history: BTreeMap<usize, Set>,
    queue: VecDeque<String>,
    pub log: Vec<String>,
    pub is_endless: bool,
}

impl<'a> Naive<'a> {
    pub fn start(states: &'a [State]) -> Self {
        let mut naive = Self {
            states,
            configuration: Set::new(),
            history: BTreeMap::new(),
            queue: VecDeque::new(),
            log: Vec::new(),
            is_endless: false,
        };
        naive.enter_states(&[Transition {
            target: Some(naive.initial(0)),
            internal: true,
            ..Transition::default()
        }]);
        naive.macrostep();
        naive
    }

    pub fn send(&mut self, event: &str) {
        self.microstep(self.select(Some(event)));
        self.macrostep();
    }

    pub fn leaves(&self) -> Vec<String> {
        self.atomic().map(|state| format!("s{state}")).collect()
    }

    fn macrostep(&mut self) {
        for _ in 0..200 {
            let mut enabled = self.select(None);
            if enabled.is_empty() {
                let Some(event) = self.queue.pop_front() else { return };
                enabled = self.select(Some(&event));
            }
            self.microstep(enabled);
        }
        self.is_endless = true;
    }

    fn is_history(&self, state: usize) -> bool {
        matches!(self.states[state].kind, Kind::History | Kind::DeepHistory)
    }

    fn children(&self, state: usize) -> Vec<usize> {
        (1..self.states.len())
            .filter(|&it| self.states[it].parent == state && !self.is_history(it))
            .collect()
    }

    fn initial(&self, state: usize) -> usize {
        self.states[state].initial.unwrap_or_else(|| self.children(state)[0])
    }

    fn ancestors(&self, mut state: usize) -> Vec<usize> {
        let mut found = Vec::new();
        while state != 0 {
            state = self.states[state].parent;
            found.push(state);
        }
        found
    }

    fn is_descendant(&self, state: usize, of: usize) -> bool {
        self.ancestors(state).contains(&of)
    }

    fn is_compound(&self, state: usize) -> bool {
        self.states[state].kind == Kind::Plain && !self.children(state).is_empty()
    }

    fn atomic(&self) -> impl Iterator<Item = usize> + '_ {
        self.configuration.iter().copied().filter(|&state| self.children(state).is_empty())
    }

    fn select(&self, event: Option<&str>) -> Vec<Transition> {
        let matches = |transition: &&Transition| {
            let names = |event: &str, it: &str| {
                it == "*" || event == it || event.starts_with(&format!("{it}."))
            };
            let is_named = event.map_or(transition.events.is_empty(), |event| {
                transition.events.iter().any(|it| names(event, it))
            });
            is_named
                && transition
                    .guard
                    .is_none_or(|(state, wanted)| self.configuration.contains(&state) == wanted)
        };
        let mut enabled: Vec<Transition> = Vec::new();
        for state in self.atomic() {
            let line = [state].into_iter().chain(self.ancestors(state));
            let found = line.flat_map(|it| &self.states[it].transitions).find(matches);
            enabled.extend(found.filter(|it| !enabled.contains(it)).cloned());
        }
        let mut filtered: Vec<Transition> = Vec::new();
        for first in enabled {
            let conflicts =
                |other: &Transition| !self.exit_set(&first).is_disjoint(&self.exit_set(other));
            if filtered
                .iter()
                .filter(|it| conflicts(it))
                .all(|other| self.is_descendant(first.source, other.source))
            {
                filtered.retain(|other| !conflicts(other));
                filtered.push(first);
            }
        }
        filtered
    }

    /// The text uses the states that a history remembers here, and then enters states that it has not
    /// left. Like the kit, this uses the history itself.
    fn domain(&self, transition: &Transition) -> Option<usize> {
        let (source, target) = (transition.source, transition.target?);
        if transition.internal && self.is_compound(source) && self.is_descendant(target, source) {
            return Some(source);
        }
        self.ancestors(source)
            .into_iter()
            .find(|&it| self.is_compound(it) && self.is_descendant(target, it))
    }

    fn exit_set(&self, transition: &Transition) -> Set {
        let domain = self.domain(transition);
        self.configuration
            .iter()
            .copied()
            .filter(|&state| domain.is_some_and(|it| self.is_descendant(state, it)))
            .collect()
    }

    fn microstep(&mut self, enabled: Vec<Transition>) {
        let leaving: Set = enabled.iter().flat_map(|it| self.exit_set(it)).collect();
        for history in
            (1..self.states.len()).filter(|&it| leaving.contains(&self.states[it].parent))
        {
            let parent = self.states[history].parent;
            let remembered = match self.states[history].kind {
                Kind::DeepHistory => {
                    self.atomic().filter(|&it| self.is_descendant(it, parent)).collect()
                }
                Kind::History => self
                    .configuration
                    .iter()
                    .copied()
                    .filter(|&it| self.states[it].parent == parent)
                    .collect(),
                _ => continue,
            };
            self.history.insert(history, remembered);
        }
        for &state in leaving.iter().rev() {
            self.queue.extend(self.states[state].raise_on_exit.clone());
            self.configuration.remove(&state);
            self.log.push(format!("-s{state}"));
        }
        self.queue.extend(enabled.iter().filter_map(|it| it.raise.clone()));
        self.enter_states(&enabled);
    }

    fn enter_states(&mut self, enabled: &[Transition]) {
        let mut entering = Set::new();
        for transition in enabled {
            let Some((target, domain)) = transition.target.zip(self.domain(transition)) else {
                continue;
            };
            self.add_descendants(target, &mut entering);
            for effective in self.effective(target) {
                self.add_ancestors(effective, domain, &mut entering);
            }
        }
        for state in entering {
            self.configuration.insert(state);
            self.log.push(format!("+s{state}"));
            self.queue.extend(self.states[state].raise_on_enter.clone());
            if self.states[state].kind == Kind::Final {
                let parent = self.states[state].parent;
                let grandparent = self.states[parent].parent;
                self.queue.push_back(format!("done.state.s{parent}"));
                if self.states[grandparent].kind == Kind::Parallel && self.is_in_final(grandparent)
                {
                    self.queue.push_back(format!("done.state.s{grandparent}"));
                }
            }
        }
    }

    fn is_in_final(&self, state: usize) -> bool {
        let children = self.children(state);
        match self.states[state].kind {
            Kind::Parallel => children.iter().all(|&it| self.is_in_final(it)),
            _ => children
                .iter()
                .any(|it| self.states[*it].kind == Kind::Final && self.configuration.contains(it)),
        }
    }

    fn effective(&self, state: usize) -> Set {
        match self.is_history(state) {
            true => self
                .history
                .get(&state)
                .cloned()
                .unwrap_or_else(|| Set::from([self.initial(state)])),
            false => Set::from([state]),
        }
    }

    fn add_descendants(&self, state: usize, entering: &mut Set) {
        if self.is_history(state) {
            self.effective(state).into_iter().for_each(|it| self.add_descendants(it, entering));
            self.effective(state)
                .into_iter()
                .for_each(|it| self.add_ancestors(it, self.states[state].parent, entering));
            return;
        }
        entering.insert(state);
        if self.is_compound(state) {
            self.add_descendants(self.initial(state), entering);
            self.add_ancestors(self.initial(state), state, entering);
        }
        self.add_regions(state, entering);
    }

    fn add_ancestors(&self, state: usize, limit: usize, entering: &mut Set) {
        for ancestor in self.ancestors(state).into_iter().take_while(|&it| it != limit) {
            entering.insert(ancestor);
            self.add_regions(ancestor, entering);
        }
    }

    fn add_regions(&self, state: usize, entering: &mut Set) {
        for region in
            self.children(state).into_iter().filter(|_| self.states[state].kind == Kind::Parallel)
        {
            if !entering.iter().any(|&it| self.is_descendant(it, region)) {
                self.add_descendants(region, entering);
            }
        }
    }
}
