//! The messages of widgets, kept until the scripts of each scene have had a frame to read them.

use crate::frame::Pace;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    gui::{
        message::{MessageDirection, UiMessage},
        widget::WidgetMessage,
    },
    scene::{Scene, SceneContainer},
};
use std::{collections::VecDeque, rc::Rc};

/// Messages that are kept for one scene. One more pushes out the oldest.
const MOST_MISSED: usize = 1024;

#[derive(Default)]
pub(super) struct Inbox {
    pub pace: Pace,
    current: Rc<Vec<UiMessage>>,
    missed: FxHashMap<Handle<Scene>, Missed>,
}

/// What widgets reported while a scene stood still.
#[derive(Default)]
struct Missed {
    /// The update in which the scene stopped.
    since: u64,
    messages: VecDeque<UiMessage>,
}

impl Inbox {
    pub fn next_update(&mut self, scenes: &SceneContainer) {
        Rc::make_mut(&mut self.current).clear();
        self.missed.retain(|&scene, _| scenes.is_valid_handle(scene));
    }

    /// `opener` finds the scene whose script opened the screen that the message comes from.
    pub fn add(&mut self, message: &UiMessage, opener: impl FnOnce() -> Option<Handle<Scene>>) {
        Rc::make_mut(&mut self.current).push(message.clone());
        if message.direction() != MessageDirection::FromWidget {
            return;
        }
        let resting = self.pace.resting();
        if resting.is_empty() {
            return;
        }
        // What is done to a pause menu is not for the level behind it.
        if opener().is_some_and(|opener| resting.iter().all(|&(scene, _)| scene != opener)) {
            return;
        }
        for (scene, since) in resting {
            let missed = self.missed.entry(scene).or_default();
            if missed.since != since {
                *missed = Missed { since, messages: VecDeque::new() };
            }
            if is_move(message) && missed.messages.back().is_some_and(is_move) {
                missed.messages.pop_back();
            } else if missed.messages.len() == MOST_MISSED {
                missed.messages.pop_front();
            }
            missed.messages.push_back(message.clone());
        }
    }

    /// The messages that the scripts of `scene` have not been offered before this update.
    pub fn for_scene(&self, scene: Handle<Scene>) -> Rc<Vec<UiMessage>> {
        let is_due = |missed: &&Missed| self.pace.resumes_from(scene) == Some(missed.since);
        match self.missed.get(&scene).filter(is_due) {
            Some(missed) => {
                Rc::new(missed.messages.iter().chain(&*self.current).cloned().collect())
            }
            None => self.current.clone(),
        }
    }
}

fn is_move(message: &UiMessage) -> bool {
    matches!(message.data(), Some(WidgetMessage::MouseMove { .. }))
}
