//! The changes that the canvas and its buttons make to a chart. Each returns the part to select.

use super::Part;
use crate::diagram::{Layout, Point};
use fyrox::fxhash::FxHashSet;
use fyrox_stagehand::chart::{ChartState, ChartTransition, Statechart};

/// Places are multiples of this, so that shapes line up and small slips change no file.
const GRID: f32 = 10.0;

fn snapped(place: Point) -> Option<[i32; 2]> {
    Some([place.x, place.y].map(|part| ((part / GRID).round() * GRID) as i32))
}

/// Gives every state the place that it is shown at, so that a change moves no other.
pub(super) fn pin(chart: &mut Statechart, layout: &Layout) {
    for (state, &place) in chart.states.iter_mut().zip(&layout.places) {
        state.at = state.at.or(snapped(place));
    }
}

pub(super) fn tidy(chart: &mut Statechart) {
    chart.states.iter_mut().for_each(|state| state.at = None);
}

pub(super) fn add_state(chart: &mut Statechart, parent: Option<usize>, at: Option<Point>) -> Part {
    let names: FxHashSet<&str> = chart.states.iter().map(|state| state.name.as_str()).collect();
    let mut state = ChartState::default();
    state.name = (1..)
        .map(|number| format!("State {number}"))
        .find(|name| !names.contains(name.as_str()))
        .unwrap_or_default();
    state.parent = name_of(chart, parent);
    state.at = at.and_then(snapped);
    chart.states.push(state);
    Part::State(chart.states.len() - 1)
}

fn name_of(chart: &Statechart, row: Option<usize>) -> String {
    row.map(|row| chart.states[row].name.clone()).unwrap_or_default()
}

pub(super) fn move_state(
    chart: &mut Statechart,
    row: usize,
    parent: Option<usize>,
    at: Point,
) -> Part {
    chart.states[row].at = snapped(if parent.is_some() { at.sup(&Point::zeros()) } else { at });
    let parent = name_of(chart, parent);
    if chart.states[row].parent == parent {
        return Part::State(row);
    }
    let old_parent = std::mem::replace(&mut chart.states[row].parent, parent);
    let moved = family_of(chart, row);
    if let Some(state) = chart
        .states
        .iter_mut()
        .find(|state| state.name == old_parent && moved.contains(&state.initial))
    {
        state.initial.clear();
    }
    // The first state of a parent is its initial one, and that must not change by a drop.
    let state = chart.states.remove(row);
    chart.states.push(state);
    Part::State(chart.states.len() - 1)
}

pub(super) fn connect(chart: &mut Statechart, from: usize, to: usize) -> Part {
    let target = chart.states[to].name.clone();
    let state = &mut chart.states[from];
    if state.kind.is_history() {
        state.initial = target;
        return Part::State(from);
    }
    // With no trigger it would fire at once, also in a game that is running.
    let mut transition = ChartTransition::default();
    (transition.on, transition.to) = (placeholder_event(&target), target);
    state.transitions.push(transition);
    Part::Transition(from, state.transitions.len() - 1)
}

fn placeholder_event(target: &str) -> String {
    target.to_lowercase().replace(' ', "_")
}

/// A transition cannot have both an event and a delay, so a delay replaces the event that it was drawn with.
pub(super) fn drop_placeholder_event(chart: &mut Statechart, part: Part) {
    let Part::Transition(row, number) = part else { return };
    let transition = chart.states.get_mut(row).and_then(|state| state.transitions.get_mut(number));
    if let Some(it) =
        transition.filter(|it| !it.after.is_empty() && it.on == placeholder_event(&it.to))
    {
        it.on.clear();
    }
}

/// Makes a state the first to be entered in its parent, or a transition the first to be tried.
pub(super) fn make_first(chart: &mut Statechart, part: Part) -> Part {
    match part {
        Part::State(row) => {
            let ChartState { name, parent, .. } = chart.states[row].clone();
            let parent = chart.states.iter_mut().find(|state| state.name == parent);
            *parent.map_or(&mut chart.initial, |parent| &mut parent.initial) = name;
            part
        }
        Part::Transition(row, number) => {
            chart.states[row].transitions[..=number].rotate_right(1);
            Part::Transition(row, 0)
        }
        Part::Whole => part,
    }
}

/// A state goes with those inside it, and with the transitions that lead to them.
pub(super) fn delete(chart: &mut Statechart, part: Part) -> Part {
    match part {
        Part::State(row) => {
            let gone = family_of(chart, row);
            chart.states.retain(|state| !gone.contains(&state.name));
            for state in &mut chart.states {
                state
                    .transitions
                    .retain(|transition| !transition.targets().any(|target| gone.contains(target)));
            }
            let initials =
                chart.states.iter_mut().map(|state| &mut state.initial).chain([&mut chart.initial]);
            initials.filter(|initial| gone.contains(*initial)).for_each(String::clear);
        }
        Part::Transition(row, number) => _ = chart.states[row].transitions.remove(number),
        Part::Whole => (),
    }
    Part::Whole
}

/// The names of a state and of all that are inside it.
fn family_of(chart: &Statechart, row: usize) -> FxHashSet<String> {
    let mut family = FxHashSet::from_iter([chart.states[row].name.clone()]);
    loop {
        let count = family.len();
        for state in &chart.states {
            if !state.parent.is_empty() && family.contains(&state.parent) {
                family.insert(state.name.clone());
            }
        }
        if family.len() == count {
            return family;
        }
    }
}

/// Makes all that refers to a state or a variable follow the name that the inspector has given it.
pub(super) fn follow_renames(before: &Statechart, after: &mut Statechart) -> Result<(), String> {
    if let Some(row) =
        (0..before.states.len()).find(|&row| before.states[row].name != after.states[row].name)
    {
        let (old, new) = (&before.states[row].name, after.states[row].name.trim().to_owned());
        let is_taken = new != *old && before.states.iter().any(|state| state.name == new);
        if new.is_empty() || new.contains(',') || is_taken {
            return Err(format!(
                "\"{old}\" was not renamed: a state needs a name of its own, with no comma."
            ));
        }
        if before.states.iter().filter(|state| state.name == *old).count() == 1 {
            after.rename_state(old, &new);
        }
        after.states[row].name = new;
    }
    if before.variables.len() == after.variables.len() {
        for (old, new) in before.variables.iter().zip(after.variables.clone()) {
            let is_free = before.variables.iter().all(|other| other.name != new.name);
            if is_free && !old.name.is_empty() && !new.name.is_empty() {
                after.rename_variable(&old.name, &new.name);
            }
        }
    }
    Ok(())
}
