//! Changing the controls of an action.

use super::{
    controls::State,
    scheme::{is_for_pausing, Scheme},
    source::{Chord, Source},
    ChangedControls, Controls, DeviceKind,
};

/// Frames after which listening ends by itself, for a player who has only a mouse.
const LISTENING_FRAMES: u64 = 300;

/// What a rebinding did.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rebound {
    /// The action.
    pub action: String,
    /// Its new control.
    pub control: String,
    /// The kind of device that the control is on.
    pub device: DeviceKind,
    /// The actions that had that control. Each has got the one that it replaced, if that was free.
    pub taken_from: Vec<String>,
}

/// Why nothing was rebound.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RebindError {
    /// The map has no action of this name.
    #[error("The input map has no action \"{0}\".")]
    NoAction(String),
    /// The control is misspelt, for this cause.
    #[error("Nothing was rebound: {0}.")]
    NoControl(String),
    /// Escape and Start always reach the menus. While listening, they cancel.
    #[error("Escape and Start are kept for the menus.")]
    Reserved,
    /// No control was pressed for five seconds.
    #[error("No control was pressed.")]
    TimedOut,
}

/// The wait for the next control.
#[derive(Default)]
pub(super) enum Listening {
    #[default]
    No,
    For {
        action: String,
        until: u64,
    },
    Ended(Result<Rebound, RebindError>),
}

impl Controls {
    /// The controls that an action has now, as the map names them.
    pub fn controls_of(&self, action: impl AsRef<str>) -> Vec<String> {
        self.state().scheme.chords_of(action.as_ref()).iter().map(Chord::to_string).collect()
    }

    /// The other actions that `control` makes in a context of `action`.
    pub fn conflicts(&self, action: impl AsRef<str>, control: &str) -> Vec<String> {
        let Ok(chord) = control.parse() else { return Vec::new() };
        self.state().scheme.conflicts(action.as_ref(), &chord)
    }

    /// Gives an action this control, in place of those that it has of the same kind: keys and mouse
    /// buttons, pad buttons, or sticks. Where that makes a conflict, the two actions swap.
    pub fn rebind(&self, action: impl AsRef<str>, control: &str) -> Result<Rebound, RebindError> {
        let chord = control.parse().map_err(RebindError::NoControl)?;
        self.state().rebind(action.as_ref(), chord)
    }

    /// Rebinds an action to the next control that goes down, which then does nothing else.
    /// [`Self::take_rebinding`] has the outcome.
    pub fn listen_for(&self, action: impl AsRef<str>) {
        let mut state = self.state();
        let until = state.frame + LISTENING_FRAMES;
        state.listening = Listening::For { action: action.as_ref().to_owned(), until };
    }

    /// Ends [`Self::listen_for`] with no outcome.
    pub fn stop_listening(&self) {
        self.state().listening = Listening::No;
    }

    /// How [`Self::listen_for`] ended, once.
    pub fn take_rebinding(&self) -> Option<Result<Rebound, RebindError>> {
        let listening = &mut self.state().listening;
        match std::mem::take(listening) {
            Listening::Ended(outcome) => Some(outcome),
            other => {
                *listening = other;
                None
            }
        }
    }

    /// Gives every action the map's controls again.
    pub fn restore_defaults(&self) {
        self.set_changes(ChangedControls::new());
    }

    /// What the player has changed, to keep between runs. The kit's settings do that by themselves.
    pub fn changes(&self) -> ChangedControls {
        self.state().scheme.changes.clone()
    }

    /// Replaces the player's changes. An unknown action or control is ignored, with a warning.
    pub fn set_changes(&self, changes: ChangedControls) {
        let mut state = self.state();
        state.scheme.changes = changes;
        state.work_out_scheme();
    }

    pub(crate) fn name_changes_file(&self, file: Option<String>) {
        self.state().changes_file = file;
    }

    pub(crate) fn is_bound_on(&self, action: &str, device: DeviceKind) -> bool {
        self.state().scheme.chords_of(action).iter().any(|chord| chord.main().kind() == device)
    }

    pub(crate) fn has_changes(&self, changes: &ChangedControls) -> bool {
        self.state().scheme.changes == *changes
    }
}

impl State {
    pub fn is_listening(&self) -> bool {
        matches!(self.listening, Listening::For { .. })
    }

    pub fn hear_for_rebinding(&mut self, source: Source) {
        if let Listening::For { action, .. } = &self.listening {
            self.listening = Listening::Ended(self.rebind(&action.clone(), source.into()));
        }
    }

    pub fn end_overdue_listening(&mut self) {
        if matches!(self.listening, Listening::For { until, .. } if until <= self.frame) {
            self.listening = Listening::Ended(Err(RebindError::TimedOut));
        }
    }

    fn rebind(&mut self, action: &str, chord: Chord) -> Result<Rebound, RebindError> {
        if !self.scheme.map.has_action(action) {
            return Err(RebindError::NoAction(action.to_owned()));
        }
        if is_for_pausing(&chord) {
            return Err(RebindError::Reserved);
        }
        let taken_from = self.scheme.swap_in(action, &chord);
        self.prompts.outdate();
        Ok(Rebound {
            action: action.to_owned(),
            control: chord.to_string(),
            device: chord.main().kind(),
            taken_from,
        })
    }
}

impl Scheme {
    /// Returns the actions that lost `chord`.
    fn swap_in(&mut self, action: &str, chord: &Chord) -> Vec<String> {
        let losers = self.conflicts(action, chord);
        let mut chords = self.chords_of(action).to_vec();
        let is_replaced = |old: &Chord| chord.main().replaces(old.main());
        let place = chords.iter().position(is_replaced).unwrap_or(chords.len());
        let freed = chords.get(place).cloned().filter(|old| old != chord && !is_for_pausing(old));
        chords.retain(|old| !is_replaced(old));
        chords.insert(place, chord.clone());
        self.set_chords(action, &chords);

        for loser in &losers {
            let own = self.chords_of(loser);
            let given = freed
                .as_ref()
                .filter(|freed| !own.contains(freed) && self.conflicts(loser, freed).is_empty());
            let kept = own.iter().filter_map(|old| if old == chord { given } else { Some(old) });
            self.set_chords(loser, &kept.cloned().collect::<Vec<_>>());
        }
        losers
    }
}
