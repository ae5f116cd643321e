//! A chart as a diagram.

use super::Part;
use crate::diagram::{shortened, Arrow, Diagram, Mark, Outline, Pick, Point, Shape};
use fyrox::fxhash::{FxHashMap, FxHashSet};
use fyrox_stagehand::chart::{ChartProblem, ChartState, Hold, InstanceView, StateKind, Statechart};
use std::collections::BTreeMap;

/// What the debugger knows of the chart.
#[derive(Default)]
pub(super) struct Live<'a> {
    pub instance: Option<&'a InstanceView>,
    /// The times that each transition was taken, by its label, if any run is known.
    pub taken: Option<BTreeMap<String, u64>>,
    pub breakpoints: Vec<&'a str>,
}

/// Its shapes are the chart's states, row for row.
#[derive(Default)]
pub(super) struct Picture {
    pub diagram: Diagram,
    /// What each arrow stands for.
    arrows: Vec<Part>,
}

impl Picture {
    pub fn of(chart: &Statechart, problems: &[ChartProblem], live: &Live, selected: Part) -> Self {
        let rows: FxHashMap<&str, usize> =
            chart.states.iter().map(|state| state.name.as_str()).zip(0..).collect();
        let wrong: FxHashSet<_> =
            problems.iter().map(|problem| (problem.state, problem.transition)).collect();
        let firsts = first_states(chart);
        let mut picture = Self::default();
        for (row, state) in chart.states.iter().enumerate() {
            let is_active = live
                .instance
                .is_some_and(|it| it.active.iter().any(|(name, ..)| *name == state.name));
            let mut shape = Shape {
                title: state.name.clone(),
                notes: notes_of(state),
                parent: rows
                    .get(state.parent.as_str())
                    .copied()
                    .filter(|_| !state.parent.is_empty()),
                at: state.at.map(|[x, y]| Point::new(x as f32, y as f32)),
                outline: outline_of(state.kind),
                is_first: firsts.contains(state.name.as_str()),
                has_breakpoint: live.breakpoints.contains(&state.name.as_str()),
                mark: Mark::None,
            };
            let mut has_problem = wrong.contains(&(Some(row), None));
            for (number, transition) in state.transitions.iter().enumerate() {
                let is_wrong = wrong.contains(&(Some(row), Some(number)));
                let mark = if is_wrong {
                    Mark::Problem
                } else {
                    live.mark_of(&transition.label(&state.name))
                };
                let forced = if transition.force { ", forced" } else { "" };
                let mut targets: Vec<usize> =
                    transition.targets().filter_map(|name| rows.get(name).copied()).collect();
                has_problem |= is_wrong && targets.is_empty();
                // One with nowhere to go is a loop, so that it can be picked.
                let stays = if targets.is_empty() { " (stays)" } else { "" };
                targets.extend(targets.is_empty().then_some(row));
                let label = shortened(&format!("{}{forced}{stays}", transition.trigger()));
                for to in targets {
                    picture.add(
                        Arrow { from: row, to, label: label.clone(), mark },
                        Part::Transition(row, number),
                    );
                }
            }
            if let Some(&to) = rows.get(state.initial.as_str()).filter(|_| state.kind.is_history())
            {
                picture.add(
                    Arrow { from: row, to, label: "at first".to_owned(), mark: Mark::None },
                    Part::State(row),
                );
            }
            if is_active || has_problem {
                shape.mark = if is_active { Mark::Lit } else { Mark::Problem };
            }
            picture.diagram.shapes.push(shape);
        }
        picture.diagram.can_nest = true;
        picture.diagram.selected = match selected {
            Part::Whole => None,
            Part::State(row) => Some(Pick::Shape(row)),
            Part::Transition(..) => {
                picture.arrows.iter().position(|&part| part == selected).map(Pick::Arrow)
            }
        };
        picture
    }

    fn add(&mut self, arrow: Arrow, part: Part) {
        self.diagram.arrows.push(arrow);
        self.arrows.push(part);
    }

    pub fn part(&self, pick: Option<Pick>) -> Part {
        match pick {
            Some(Pick::Shape(row)) => Part::State(row),
            Some(Pick::Arrow(at)) => self.arrows.get(at).copied().unwrap_or_default(),
            None => Part::Whole,
        }
    }
}

impl Live<'_> {
    fn mark_of(&self, label: &str) -> Mark {
        if self.instance.is_some_and(|instance| instance.last_transition.as_deref() == Some(label))
        {
            Mark::Lit
        } else if self.is_untaken(label) {
            Mark::Unused
        } else {
            Mark::None
        }
    }

    pub fn is_untaken(&self, label: &str) -> bool {
        self.taken.as_ref().is_some_and(|taken| taken.get(label).is_none_or(|&times| times == 0))
    }
}

/// The states that are entered when their parent is, and nothing else is asked for.
fn first_states(chart: &Statechart) -> FxHashSet<&str> {
    let mut firsts: FxHashMap<&str, &str> = FxHashMap::default();
    for state in chart.states.iter().filter(|state| !state.kind.is_history()) {
        firsts.entry(&state.parent).or_insert(&state.name);
    }
    let parents =
        chart.states.iter().map(|state| (state.name.as_str(), &state.initial, state.kind));
    for (name, initial, kind) in parents.chain([("", &chart.initial, StateKind::Plain)]) {
        if kind != StateKind::Plain {
            firsts.remove(name);
        } else if !initial.is_empty() {
            firsts.insert(name, initial);
        }
    }
    firsts.into_values().collect()
}

fn outline_of(kind: StateKind) -> Outline {
    match kind {
        StateKind::Parallel => Outline::Dashed,
        StateKind::Final => Outline::Double,
        StateKind::History | StateKind::DeepHistory => Outline::Round,
        _ => Outline::Plain,
    }
}

fn notes_of(state: &ChartState) -> Vec<String> {
    let kind = match state.kind {
        StateKind::Parallel => "all at once",
        StateKind::Final => "final",
        StateKind::History => "history",
        StateKind::DeepHistory => "deep history",
        _ => "",
    };
    let hold = match state.hold {
        Hold::UntilReady => "holds until ready",
        Hold::UntilAnimationEnds => "holds until the animation ends",
        _ => "",
    };
    let mut notes: Vec<String> =
        [kind, hold].into_iter().filter(|note| !note.is_empty()).map(str::to_owned).collect();
    for (moment, actions) in [("enter", &state.on_enter), ("exit", &state.on_exit)] {
        let summaries: Vec<String> = actions.iter().map(|action| action.summary()).collect();
        notes.extend(
            (!actions.is_empty())
                .then(|| shortened(&format!("{moment}: {}", summaries.join(", ")))),
        );
    }
    notes
}
