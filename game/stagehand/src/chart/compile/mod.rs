//! From a chart as it was drawn to a program, with a problem for each mistake on the way.

mod actions;
mod tree;

use super::{
    events::{self, Events},
    formula::{self, Formula, Inputs, Names},
    model::names_in,
    program::{Counter, Program, Transition, Trigger, ROOT},
    Action, ChartProblem, ChartTransition, Hold, StateKind, Statechart, Value,
};
use crate::text_file::{Fields, OpenStruct, ProjectFiles};

/// The program, which may only run if no problem is a mistake. `files` finds those that the game's
/// own guards name.
pub(super) fn compile(
    chart: &Statechart,
    files: Option<&ProjectFiles>,
) -> (Program, Vec<ChartProblem>) {
    let mut compiler = Compiler {
        chart,
        files,
        program: Program::default(),
        problems: Vec::new(),
        state: None,
        transition: None,
    };
    compiler.add_variables();
    if compiler.add_tree() {
        compiler.add_events();
        compiler.program.states[ROOT].initial = compiler.initial_of(ROOT, &chart.initial);
        for state in 1..compiler.program.states.len() {
            compiler.fill_state(state);
        }
    }
    (compiler.program, compiler.problems)
}

struct Compiler<'a> {
    chart: &'a Statechart,
    files: Option<&'a ProjectFiles>,
    program: Program,
    problems: Vec<ChartProblem>,
    /// The rows that are being read, for problems.
    state: Option<usize>,
    transition: Option<usize>,
}

impl Names for Compiler<'_> {
    fn variable(&self, name: &str) -> Option<(usize, &Value)> {
        let at = *self.program.variable_numbers.get(name)?;
        Some((at, &self.program.variables[at].value))
    }

    fn state(&self, name: &str) -> Option<usize> {
        self.program.state_numbers.get(name).copied()
    }

    fn add_guard(&mut self, name: &str, fields: Fields) -> usize {
        self.add_own(OpenStruct::from_file(name.to_owned(), fields, self.files), super::own::GUARD)
    }
}

impl Compiler<'_> {
    fn mistake(&mut self, text: impl AsRef<str>) {
        self.problems.push(ChartProblem::new(
            self.chart,
            self.state,
            self.transition,
            true,
            text.as_ref(),
        ));
    }

    fn add_variables(&mut self) {
        for variable in &self.chart.variables {
            let (name, at) = (&variable.name, self.program.variables.len());
            if !formula::is_variable_name(name) {
                self.mistake(format!("variable \"{name}\" needs a name of letters, digits and _ that is no word of formulas."));
            } else if self.program.variable_numbers.insert(name.clone(), at).is_some() {
                self.mistake(format!("variable \"{name}\" is listed twice. Rename or remove one."));
            } else if let Err(cause) = variable.value.accept(variable.value.clone()) {
                self.mistake(format!("variable \"{name}\": {cause}."));
            }
            self.program.variables.push(variable.clone());
        }
    }

    fn add_events(&mut self) {
        let transitions = self.chart.states.iter().flat_map(|state| &state.transitions);
        let mut names: Vec<&str> =
            transitions.flat_map(ChartTransition::events).map(events::plain).collect();
        // These are listed so that a save and the debugger can name them.
        for action in self.chart.actions() {
            if let Action::Raise { event } | Action::Send { event, .. } = action {
                names.push(event.trim());
            }
        }
        self.program.events = Events::new(names);
    }

    fn fill_state(&mut self, at: usize) {
        let row = self.program.states[at].row;
        let drawn = &self.chart.states[row];
        (self.state, self.transition) = (Some(row), None);
        let initial = self.initial_of(at, &drawn.initial);
        let on_enter = self.steps(&drawn.on_enter, "on_enter");
        let on_exit = self.steps(&drawn.on_exit, "on_exit");
        let on_initial = self.steps(&drawn.on_initial, "on_initial");
        let first = self.program.transitions.len();
        for (number, transition) in drawn.transitions.iter().enumerate() {
            self.transition = Some(number);
            let transition = self.transition(at, transition);
            self.program.transitions.push(transition);
        }
        let own = &self.program.transitions[first..];
        let mut eager = own.iter().filter(|it| matches!(it.trigger, Trigger::Eager));
        let state = &mut self.program.states[at];
        state.is_eager = eager.clone().next().is_some();
        state.is_restless =
            eager.any(|it| it.guard_inputs.is_restless) || state.hold == Hold::UntilAnimationEnds;
        state.has_delays = own.iter().any(|it| matches!(it.trigger, Trigger::Delay(_)));
        state.transitions = first..self.program.transitions.len();
        state.done = self.program.events.number(&format!("done.state.{}", state.name));
        state.initial = initial;
        state.on_enter = on_enter;
        state.on_exit = on_exit;
        state.on_initial = on_initial;
    }

    fn initial_of(&mut self, at: usize, names: &str) -> Vec<usize> {
        let targets = self.targets(names, "initial");
        let (program, state) = (&self.program, &self.program.states[at]);
        let is_history = state.kind.is_history();
        let within = if is_history { state.parent } else { at };
        let is_fit = |&target: &usize| {
            let is_twin = is_history && program.states[within].histories.contains(&target);
            program.is_inside(target, within) && !is_twin
        };
        if let Some(&stray) = targets.iter().find(|target| !is_fit(target)) {
            let cause = if program.is_inside(stray, within) {
                "is a history beside this one. Choose a state".to_owned()
            } else {
                format!("is not a state inside \"{}\"", program.states[within].name)
            };
            self.mistake(format!("field initial: \"{}\" {cause}.", program.states[stray].name));
            return Vec::new();
        }
        if !targets.is_empty() || program.states[within].kind == StateKind::Parallel {
            return targets;
        }
        // A history with no initial state of its own takes its parent's, unless that is a history.
        let of_parent = &program.states[within].initial;
        if is_history && of_parent.iter().all(is_fit) && !of_parent.is_empty() {
            return of_parent.clone();
        }
        program.states[within].children.first().copied().into_iter().collect()
    }

    /// The states that `names` lists, in order.
    fn targets(&mut self, names: &str, field: &str) -> Vec<usize> {
        let mut targets = Vec::new();
        for name in names_in(names) {
            match Names::state(self, name) {
                Some(state) => targets.push(state),
                None => self.mistake(format!("field {field}: there is no state \"{name}\".")),
            }
        }
        targets.sort_unstable();
        targets.dedup();
        if let Some(pair) =
            targets.windows(2).find(|pair| !self.can_be_entered_together(pair[0], pair[1]))
        {
            let [one, other] =
                [pair[0], pair[1]].map(|state| self.program.states[state].name.clone());
            self.mistake(format!("field {field}: \"{one}\" and \"{other}\" are not in different regions of a parallel state."));
        }
        targets
    }

    fn can_be_entered_together(&self, first: usize, second: usize) -> bool {
        let program = &self.program;
        if program.is_inside(second, first) {
            return true;
        }
        let shared = program
            .ancestors(first)
            .find(|&outer| program.is_inside(second, outer))
            .unwrap_or(ROOT);
        let histories = &program.states[shared].histories;
        program.states[shared].kind == StateKind::Parallel
            && !histories.contains(&first)
            && !histories.contains(&second)
    }

    fn transition(&mut self, source: usize, drawn: &ChartTransition) -> Transition {
        let events: Vec<_> =
            drawn.events().map(|pattern| self.program.events.answered_by(pattern)).collect();
        let delay = self.formula(&drawn.after, "after", Formula::into_number);
        if delay.is_some() && !events.is_empty() {
            self.mistake(
                "it has both an event and a delay. Empty one, or put \"time > 2\" in its guard.",
            );
        }
        let trigger = match delay {
            Some((seconds, _)) => Trigger::Delay(seconds),
            None if events.is_empty() && drawn.after.trim().is_empty() => Trigger::Eager,
            None => Trigger::Events(events),
        };
        let (guard, guard_inputs) = self.formula(&drawn.when, "when", Formula::into_flag).unzip();
        let targets = self.targets(&drawn.to, "to");
        Transition {
            source,
            trigger,
            guard,
            guard_inputs: guard_inputs.unwrap_or_default(),
            domain: self.domain(source, &targets, drawn.internal),
            targets,
            is_forced: drawn.force,
            actions: self.steps(&drawn.actions, "actions"),
            label: drawn.label(&self.program.states[source].name),
            taken: Counter::default(),
        }
    }

    fn domain(&self, source: usize, targets: &[usize], is_internal: bool) -> Option<usize> {
        let program = &self.program;
        let (&first, &last) = targets.first().zip(targets.last())?;
        let holds_all = |&state: &usize| {
            program.states[state].kind == StateKind::Plain
                && program.is_inside(first, state)
                && program.is_inside(last, state)
        };
        is_internal.then_some(source).into_iter().chain(program.ancestors(source)).find(holds_all)
    }

    /// `None` if the field is empty or wrong.
    fn formula<T>(
        &mut self,
        text: &str,
        field: &str,
        as_type: impl FnOnce(Formula) -> Result<T, String>,
    ) -> Option<(T, Inputs)> {
        if text.trim().is_empty() {
            return None;
        }
        let parsed = formula::parse(text, self)
            .and_then(|(formula, inputs)| Ok((as_type(formula)?, inputs)));
        parsed.map_err(|cause| self.mistake(format!("field {field}: {cause}."))).ok()
    }
}
