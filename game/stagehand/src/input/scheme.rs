//! The controls of each action: the map's, with the player's changes.

use super::{
    map::MOST_CONTROLS,
    source::{Chord, Source},
    ActionRow, InputMap, MenuInput,
};
use std::collections::BTreeMap;

/// The controls of each action that the player has changed, as the config keeps them.
pub type ChangedControls = BTreeMap<String, Vec<String>>;

pub(super) struct Scheme {
    pub map: InputMap,
    /// It keeps what this map does not know, as another version of the game may.
    pub changes: ChangedControls,
    /// In the order of the map's actions.
    chords: Vec<Vec<Chord>>,
}

impl Default for Scheme {
    fn default() -> Self {
        Self { map: InputMap::empty(), changes: ChangedControls::new(), chords: Vec::new() }
    }
}

/// Whether `chord` opens the pause menu, so that only the map may give it to an action.
pub(super) fn is_for_pausing(chord: &Chord) -> bool {
    chord.sources().iter().any(|&source| MenuInput::of(source) == Some(MenuInput::Pause))
}

fn defaults(action: &ActionRow) -> Vec<Chord> {
    action.controls.iter().filter_map(|control| control.parse().ok()).collect()
}

impl Scheme {
    /// Call after a change of `map` or `changes`. Returns a line for each change that is ignored.
    pub fn work_out(&mut self) -> Vec<String> {
        let mut ignored = Vec::new();
        self.chords = self.map.actions.iter().map(|row| self.read(row, &mut ignored)).collect();
        if !self.map.actions.is_empty() {
            for name in self.changes.keys().filter(|name| !self.map.has_action(name)) {
                let name: String = name.chars().take(40).collect();
                ignored.push(format!("there is no action {name:?}"));
            }
        }
        ignored
    }

    /// An action for which no changed control can be used has the map's.
    fn read(&self, action: &ActionRow, ignored: &mut Vec<String>) -> Vec<Chord> {
        let defaults = defaults(action);
        let Some(changed) = self.changes.get(&action.name) else { return defaults };
        let name = &action.name;
        if changed.len() > MOST_CONTROLS {
            ignored.push(format!("\"{name}\" has more than {MOST_CONTROLS} controls"));
            return defaults;
        }
        let mut chords = Vec::new();
        for control in changed {
            match control.parse::<Chord>() {
                Ok(chord) if is_for_pausing(&chord) && !defaults.contains(&chord) => {
                    ignored.push(format!("for \"{name}\", {chord} is kept for the menus"));
                }
                Ok(chord) => chords.push(chord),
                Err(cause) => ignored.push(format!("for \"{name}\", {cause}")),
            }
        }
        if chords.is_empty() && !changed.is_empty() {
            return defaults;
        }
        chords
    }

    pub fn actions(&self) -> impl Iterator<Item = (&ActionRow, &[Chord])> {
        self.map.actions.iter().zip(self.chords.iter().map(Vec::as_slice))
    }

    pub fn chords_of(&self, action: &str) -> &[Chord] {
        self.actions().find(|(row, _)| row.name == action).map_or(&[], |(_, chords)| chords)
    }

    pub fn set_chords(&mut self, action: &str, chords: &[Chord]) {
        if self.map.action(action).is_some_and(|row| defaults(row) == chords) {
            self.changes.remove(action);
        } else {
            self.changes.insert(action.to_owned(), chords.iter().map(Chord::to_string).collect());
        }
        self.work_out();
    }

    /// The other actions that `chord` makes where `action` works.
    pub fn conflicts(&self, action: &str, chord: &Chord) -> Vec<String> {
        let Some(own) = self.map.action(action) else { return Vec::new() };
        let clashes = |(other, chords): &(&ActionRow, &[Chord])| {
            other.name != own.name && other.meets(own) && chords.contains(chord)
        };
        self.actions().filter(clashes).map(|(other, _)| other.name.clone()).collect()
    }

    pub fn is_bound(&self, source: Source, context: &str) -> bool {
        self.actions().any(|(action, chords)| {
            action.works_in(context) && chords.iter().any(|chord| chord.main() == source)
        })
    }

    /// Whether an axis is made of this action.
    pub fn is_direction(&self, action: &str) -> bool {
        self.map.axes.iter().any(|axis| axis.ways().contains(&action))
    }
}
