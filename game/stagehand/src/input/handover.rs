//! Giving a second engine the input that a first one had, for the audit of a save.

use super::{controls::State, line::Line, player::HeldInput, Controls};
use serde::{Deserialize, Serialize};

/// What the players held at one moment, and all that they did from then on.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Handover {
    held: Vec<HeldInput>,
    first_frame: u64,
    lines: Vec<Line>,
}

impl Handover {
    pub(super) fn add(&mut self, line: Line) {
        self.lines.push(line);
    }
}

impl Controls {
    /// Call between two frames.
    pub(crate) fn begin_handover(&self) {
        let state = &mut *self.state();
        let is_consumed = state.stepped || state.clock.is_paused();
        let held = state.players.iter().map(|player| player.held_input(is_consumed)).collect();
        state.handover = Some(Handover { held, first_frame: state.frame, lines: Vec::new() });
    }

    pub(crate) fn end_handover(&self) -> Handover {
        self.state().handover.take().unwrap_or_default()
    }

    /// From the next counted frame on, this is all the input that there is.
    pub(crate) fn take_over(&self, handover: Handover) {
        let state = &mut *self.state();
        state.queue.clear();
        for line in handover.lines {
            let frame = state.frame + line.frame.saturating_sub(handover.first_frame);
            state.queue.extend(line.event(|_| None).ok().map(|event| (frame, event)));
        }
        state.inherited = Some(handover.held);
        state.ignores_sent_events = true;
    }
}

impl State {
    /// Returns the first player's, if there was any to take up.
    pub(super) fn take_up_inherited(&mut self) -> Option<HeldInput> {
        let all = self.inherited.take()?;
        self.players.iter_mut().zip(&all).for_each(|(player, held)| player.take_up(held));
        all.into_iter().next()
    }
}
