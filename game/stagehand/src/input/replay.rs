//! Replay files: JSON Lines, one event a line.

use super::{
    controls::State,
    event::{Event, PlayerEvent},
    line::{Line, OwnName},
    signal::Signal,
    widgets::WidgetEvent,
    Controls, InputMap,
};
use fyrox::fxhash::FxHashSet;
use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

/// The largest replay that is read.
pub const MAX_REPLAY_BYTES: u64 = 64 << 20;

/// The longest line of a replay.
pub const MAX_LINE_BYTES: usize = 4096;

/// Why a replay was not read or written.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ReplayError {
    /// The file is missing, too large, or has a line that is not an event.
    #[error("Cannot read the replay {}: {cause}.", path.display())]
    Read { path: PathBuf, cause: String },
    /// The recording could not be made, or was cut short.
    #[error("Cannot write {}: {cause}.", path.display())]
    Write { path: PathBuf, cause: String },
}

/// The events of a replay file, each with its line's number and its frame.
pub(super) struct Replay {
    path: PathBuf,
    cues: Vec<(usize, u64, PlayerEvent)>,
}

impl Controls {
    /// The frames that have been counted, and so the number of the next. Those in which a scene
    /// loads are not counted and get no input, so a replay does not depend on the disk's speed.
    pub fn frame(&self) -> u64 {
        self.state().frame
    }

    /// Leaves the next frame out of the count too, as for a game's own loading screen.
    pub fn skip_frame(&self) {
        self.state().skipping = true;
    }

    /// Adds an event to the next counted frame, for a test or a bot. It is a line of a replay with
    /// no `frame`, such as `json!({"control": "KeyZ", "down": true})`. The error says what is wrong.
    pub fn send(&self, mut event: serde_json::Value) -> Result<(), String> {
        event.as_object_mut().ok_or("an event is a JSON object")?.insert("frame".into(), 0.into());
        let line: Line = serde_json::from_value(event).map_err(|error| error.to_string())?;
        self.state().add_to_next_frame(line.event(|_| None)?);
        Ok(())
    }

    /// Adds the events of a replay file, each to the frame that it names.
    pub fn play(&self, path: impl AsRef<Path>) -> Result<(), ReplayError> {
        self.state().add_replay(read(path.as_ref(), |_| None)?);
        Ok(())
    }

    /// Whether an event, a click or a drag has yet to be played.
    pub fn is_playing(&self) -> bool {
        let state = self.state();
        !state.queue.is_empty() || state.pointer.is_busy()
    }

    /// Writes all input to a replay file, until [`Self::stop_recording`] or the end of the game.
    pub fn record(&self, path: impl AsRef<Path>) -> Result<(), ReplayError> {
        self.stop_recording()?;
        let mut state = self.state();
        state.recorder = Some(Recorder::create(path.as_ref())?);
        if let Some(size) = state.window_size {
            state.signals.queue.push(Signal::Widget(WidgetEvent::Size(size)));
        }
        Ok(())
    }

    /// Ends the recording, if there is one, and says whether all of it was written.
    pub fn stop_recording(&self) -> Result<(), ReplayError> {
        let mut state = self.state();
        let Some(mut recorder) = state.recorder.take() else { return Ok(()) };
        // An event that does nothing marks the last frame, so that the playback is as long.
        if let Some(last) = state.frame.checked_sub(1) {
            recorder.write(last, (0, Event::Wheel(0)));
        }
        recorder.flush()
    }
}

impl State {
    pub fn add_to_next_frame(&mut self, event: PlayerEvent) {
        if self.ignores_sent_events {
            return;
        }
        let place = self.queue.partition_point(|(frame, _)| *frame <= self.frame);
        self.queue.insert(place, (self.frame, event));
    }

    pub fn add_replay(&mut self, replay: Replay) {
        self.queue.extend(replay.cues.into_iter().map(|(_, frame, event)| (frame, event)));
        self.queue.make_contiguous().sort_by_key(|(frame, _)| *frame);
    }
}

/// The kind and the name of what an event needs of the map.
fn name_in(event: &Event) -> Option<(&'static str, &str)> {
    match event {
        Event::Press(action) | Event::Release(action) => Some(("action", action)),
        Event::Axis(axis, _) => Some(("axis", axis)),
        _ => None,
    }
}

impl Replay {
    /// Only the first line that names each action and axis.
    pub fn names(&self) -> Self {
        let mut seen = FxHashSet::default();
        let firsts =
            self.cues.iter().filter(|cue| name_in(&cue.2 .1).is_some_and(|it| seen.insert(it)));
        Self { path: self.path.clone(), cues: firsts.cloned().collect() }
    }

    pub fn check_names(&self, coded: &[String], maps: &[InputMap]) -> Result<(), ReplayError> {
        for (number, _, (_, event)) in &self.cues {
            let Some((kind, name)) = name_in(event) else { continue };
            let is_known = match event {
                Event::Axis(..) => maps.iter().any(|map| map.axis(name).is_some()),
                _ => coded.iter().any(|it| it == name) || maps.iter().any(|it| it.has_action(name)),
            };
            if !is_known {
                let cause = format!("line {number}: the game has no {kind} {name:?}");
                return Err(ReplayError::Read { path: self.path.clone(), cause });
            }
        }
        Ok(())
    }
}

pub(super) fn read(path: &Path, own_name: OwnName) -> Result<Replay, ReplayError> {
    let fail = |cause: String| ReplayError::Read { path: path.to_owned(), cause };
    let text = crate::files::read_text(path, MAX_REPLAY_BYTES);
    let text = text.map_err(|error| fail(error.to_string()))?;
    let mut cues = Vec::new();
    let text = text.replace("\r\n", "\n");
    for (line, number) in
        text.split(['\n', '\r']).map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty())
    {
        let (frame, event) =
            parse(line, own_name).map_err(|cause| fail(format!("line {number}: {cause}")))?;
        cues.push((number, frame, event));
    }
    Ok(Replay { path: path.to_owned(), cues })
}

fn parse(text: &str, own_name: OwnName) -> Result<(u64, PlayerEvent), String> {
    if text.len() > MAX_LINE_BYTES || !text.starts_with('{') {
        return Err(format!("it is not a JSON object of at most {MAX_LINE_BYTES} bytes"));
    }
    let line: Line = serde_json::from_str(text).map_err(|error| {
        error.to_string().replace(" at line 1 column", " at column").replace(char::is_control, " ")
    })?;
    Ok((line.frame, line.event(own_name)?))
}

pub(super) struct Recorder {
    path: PathBuf,
    /// The first failure ends the recording.
    file: io::Result<BufWriter<File>>,
}

impl Recorder {
    pub fn create(path: &Path) -> Result<Self, ReplayError> {
        let mut recorder =
            Self { path: path.to_owned(), file: File::create(path).map(BufWriter::new) };
        recorder.flush().map(|()| recorder)
    }

    pub fn write(&mut self, frame: u64, event: PlayerEvent) {
        if let Ok(file) = &mut self.file {
            let line = serde_json::to_writer(&mut *file, &Line::new(frame, event));
            if let Err(error) = line.map_err(io::Error::from).and_then(|()| writeln!(file)) {
                self.file = Err(error);
            }
        }
    }

    pub fn flush(&mut self) -> Result<(), ReplayError> {
        let fail = |error: &io::Error| ReplayError::Write {
            path: self.path.clone(),
            cause: error.to_string(),
        };
        self.file.as_mut().map_err(|error| fail(error))?.flush().map_err(|error| fail(&error))
    }
}
