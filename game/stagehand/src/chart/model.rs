//! A chart as a designer makes it. It may have mistakes: `compile` finds them.

use super::{formula, Action, Variable};
use crate::{macros::derives::*, text_file::References};
use fyrox::asset::Resource;
use serde::{Deserialize, Serialize};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// A `.chart` or `.scxml` file.
pub type ChartResource = Resource<Statechart>;

/// States, the transitions between them, and variables.
#[derive(Visit, Reflect, Debug, Clone, Default, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb001")]
#[visit(optional)]
pub struct Statechart {
    /// The state that it starts in. With none, that is its first.
    #[reflect(tag = "stagehand-state")]
    pub initial: String,
    /// Values that guards compare, scripts read and write, and a Chart script overrides.
    pub variables: Vec<Variable>,
    /// Every state. Those with one parent are in the order that they are entered and asked in.
    #[reflect(hidden)]
    pub states: Vec<ChartState>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) references: References,
}

row! {
    /// One state of a chart.
    #[non_exhaustive]
    ChartState "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb002" {
        /// Its name, which no other state of the chart has.
        name: String,
        /// The name of the state that it is inside, if any.
        #[reflect(hidden)]
        parent: String,
        /// Where the editor draws it, from its parent's corner. With none, the editor chooses.
        #[reflect(hidden)]
        at: Option<[i32; 2]>,
        /// Plain: one of the states inside it is active. Parallel: all are. Final: it ends its parent. A history leads back to where its parent was.
        kind: StateKind,
        /// The state inside it that is entered first. With none, that is its first. For a history, where it leads the first time.
        #[reflect(tag = "stagehand-state")]
        initial: String,
        /// What must happen before a transition that is not forced may leave it.
        hold: Hold,
        /// Done on entering it.
        on_enter: Vec<Action>,
        /// Done on leaving it.
        on_exit: Vec<Action>,
        /// Done after On Enter, when Initial decides what is entered next.
        on_initial: Vec<Action>,
        /// The ways out of it, and of any state inside it. The first that fits is taken.
        transitions: Vec<ChartTransition>,
    }
}

row! {
    /// A way from one state to another. With no event and no delay, it is taken as soon as its guard holds.
    #[non_exhaustive]
    ChartTransition "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb003" {
        /// The event that it answers, or several with commas. "hit" also answers "hit.fire", and * answers any.
        on: String,
        /// Or the seconds in its state after which it is tried once: 2, rest or random(1, 3).
        after: String,
        /// Its guard, such as: health < 0.3 and time > 1 and chance(0.5) and not in(Hurt).
        when: String,
        /// The state that it leads to. With none, it only does its actions.
        #[reflect(tag = "stagehand-state")]
        to: String,
        /// Take it even out of a state that holds.
        force: bool,
        /// If it leads to a state inside its own, do not leave its own on the way.
        internal: bool,
        /// Done between leaving and entering.
        actions: Vec<Action>,
    }
}

/// What a state does with the states inside it.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    TypeUuidProvider,
    Serialize,
    Deserialize,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb006")]
#[non_exhaustive]
pub enum StateKind {
    /// One of the states inside it is active.
    #[default]
    Plain,
    /// All the states inside it are active.
    Parallel,
    /// Entering it raises `done.state.` and its parent's name. With no parent, it ends the chart.
    Final,
    /// It is never active, but leads to the state of its parent that was active last.
    History,
    /// Like `History`, at every depth.
    DeepHistory,
}

/// What a state waits for before it may be left.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    TypeUuidProvider,
    Serialize,
    Deserialize,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb007")]
#[non_exhaustive]
pub enum Hold {
    /// Nothing.
    #[default]
    Never,
    /// A script's call of [`ready`](super::ChartControl::ready), or the action `Ready`.
    UntilReady,
    /// The end of the playing animation, or of one lap if it loops.
    UntilAnimationEnds,
}

impl StateKind {
    /// Whether it is one of the two histories.
    pub fn is_history(self) -> bool {
        matches!(self, Self::History | Self::DeepHistory)
    }
}

/// The names in a field that may list several.
pub(super) fn names_in(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|name| !name.is_empty())
}

impl ChartTransition {
    /// The names of the states that it leads to. There are several only for the regions of a parallel state.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        names_in(&self.to)
    }

    /// The events that it answers.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        names_in(&self.on)
    }

    /// What makes it fire, in words.
    pub fn trigger(&self) -> String {
        let parts = [("on", &self.on), ("after", &self.after), ("when", &self.when)];
        let given = parts.iter().filter(|(_, text)| !text.trim().is_empty());
        let words: Vec<String> =
            given.map(|(word, text)| format!("{word} {}", text.trim())).collect();
        if words.is_empty() {
            return "at once".to_owned();
        }
        words.join(" ")
    }

    /// What reports and the debugger call it, if it is a transition of the state `from`.
    pub fn label(&self, from: &str) -> String {
        let to = if self.to.trim().is_empty() { "(stays)" } else { self.to.trim() };
        format!("{from} > {to} {}", self.trigger())
    }
}

impl Statechart {
    /// Renames a state, and all that refers to it: parents, targets, `in()` and `done.state` events.
    pub fn rename_state(&mut self, old: &str, new: &str) {
        let (old_done, new_done) = (format!("done.state.{old}"), format!("done.state.{new}"));
        rename_in_list(&mut self.initial, old, new);
        for state in &mut self.states {
            for field in [&mut state.name, &mut state.parent, &mut state.initial] {
                rename_in_list(field, old, new);
            }
            for transition in &mut state.transitions {
                rename_in_list(&mut transition.to, old, new);
                rename_in_list(&mut transition.on, &old_done, &new_done);
            }
        }
        self.change_formulas(|text| formula::rename_state(text, old, new));
    }

    /// Renames a variable, here and in every formula and action.
    pub fn rename_variable(&mut self, old: &str, new: &str) {
        for variable in &mut self.variables {
            rename_in_list(&mut variable.name, old, new);
        }
        for action in self.actions_mut() {
            if let Action::Set { variable, .. } = action {
                rename_in_list(variable, old, new);
            }
        }
        self.change_formulas(|text| formula::rename_variable(text, old, new));
    }

    /// Every action of the chart.
    pub(crate) fn actions(&self) -> impl Iterator<Item = &Action> {
        self.states.iter().flat_map(|state| {
            let of_transitions = state.transitions.iter().flat_map(|it| &it.actions);
            [&state.on_enter, &state.on_exit, &state.on_initial]
                .into_iter()
                .flatten()
                .chain(of_transitions)
        })
    }

    fn actions_mut(&mut self) -> impl Iterator<Item = &mut Action> {
        self.states.iter_mut().flat_map(|state| {
            let of_transitions = state.transitions.iter_mut().flat_map(|it| &mut it.actions);
            let own = [&mut state.on_enter, &mut state.on_exit, &mut state.on_initial];
            own.into_iter().flatten().chain(of_transitions)
        })
    }

    fn change_formulas(&mut self, change: impl Fn(&str) -> String) {
        for transition in self.states.iter_mut().flat_map(|state| &mut state.transitions) {
            transition.after = change(&transition.after);
            transition.when = change(&transition.when);
        }
        for action in self.actions_mut() {
            if let Action::Set { to: text, .. } | Action::Send { after: text, .. } = action {
                *text = change(text);
            }
        }
    }
}

fn rename_in_list(list: &mut String, old: &str, new: &str) {
    if names_in(list).any(|name| name == old) {
        let names: Vec<&str> =
            names_in(list).map(|name| if name == old { new } else { name }).collect();
        *list = names.join(", ");
    }
}
