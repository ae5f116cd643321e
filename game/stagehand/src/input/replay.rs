//! Replay files: JSON Lines, one event a line.

use super::{
    event::{FullEvent, Line},
    Action,
};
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

/// The events of a replay with their frames, in the order of the file.
pub(super) fn read<A: Action>(path: &Path) -> Result<Vec<(u64, FullEvent<A>)>, ReplayError> {
    let fail = |cause: String| ReplayError::Read { path: path.to_owned(), cause };
    let text = crate::files::read_text(path, MAX_REPLAY_BYTES);
    let text = text.map_err(|error| fail(error.to_string()))?;
    let mut events = Vec::new();
    let text = text.replace("\r\n", "\n");
    for (line, number) in
        text.split(['\n', '\r']).map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty())
    {
        events.push(parse(line).map_err(|cause| fail(format!("line {number}: {cause}")))?);
    }
    Ok(events)
}

fn parse<A: Action>(text: &str) -> Result<(u64, FullEvent<A>), String> {
    if text.len() > MAX_LINE_BYTES || !text.starts_with('{') {
        return Err(format!("it is not a JSON object of at most {MAX_LINE_BYTES} bytes"));
    }
    let line: Line<A> = serde_json::from_str(text).map_err(|error| {
        error.to_string().replace(" at line 1 column", " at column").replace(char::is_control, " ")
    })?;
    Ok((line.frame, line.event()?))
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

    pub fn write<A: Action>(&mut self, frame: u64, event: FullEvent<A>) {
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
