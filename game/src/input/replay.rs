//! Replay files: JSON Lines, one event a line.

use super::{event::Line, InputEvent};
use std::{
    collections::VecDeque,
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

/// The largest replay that is read.
pub const MAX_REPLAY_BYTES: u64 = 64 << 20;

/// The longest line of a replay.
pub const MAX_LINE_BYTES: usize = 4096;

/// The events of a replay in the order of their frames; within a frame, in the order of the file.
pub(crate) fn read_replay(path: &Path) -> Result<VecDeque<(u64, InputEvent)>, String> {
    let fail = |cause: String| format!("Cannot read the replay {}: {cause}.", path.display());
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MAX_REPLAY_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| fail(error.to_string()))? as u64 > MAX_REPLAY_BYTES {
        return Err(fail(format!("it is larger than {} MiB", MAX_REPLAY_BYTES >> 20)));
    }
    let text = String::from_utf8(bytes).map_err(|_| fail("it is not UTF-8 text".to_owned()))?;
    let mut events = Vec::new();
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    for (line, number) in
        text.split(['\n', '\r']).map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty())
    {
        events.push(parse(line).map_err(|cause| fail(format!("line {number}: {cause}")))?);
    }
    events.sort_by_key(|(frame, _)| *frame);
    Ok(events.into())
}

fn parse(text: &str) -> Result<(u64, InputEvent), String> {
    if text.len() > MAX_LINE_BYTES || !text.starts_with('{') {
        return Err(format!("it is not a JSON object of at most {MAX_LINE_BYTES} bytes"));
    }
    let line: Line = serde_json::from_str(text).map_err(|error| {
        error.to_string().replace(" at line 1 column", " at column").replace(char::is_control, " ")
    })?;
    Ok((line.frame, line.event()?))
}

pub(crate) struct Recorder {
    path: PathBuf,
    /// The first failure ends the recording.
    file: io::Result<BufWriter<File>>,
}

impl Recorder {
    pub fn create(path: &Path) -> Result<Self, String> {
        let mut recorder =
            Self { path: path.to_owned(), file: File::create(path).map(BufWriter::new) };
        recorder.flush().map(|()| recorder)
    }

    pub fn write(&mut self, frame: u64, event: InputEvent) {
        if let Ok(file) = &mut self.file {
            let line = serde_json::to_writer(&mut *file, &Line::new(frame, event));
            if let Err(error) = line.map_err(io::Error::from).and_then(|()| writeln!(file)) {
                self.file = Err(error);
            }
        }
    }

    pub fn flush(&mut self) -> Result<(), String> {
        let fail = |error: &io::Error| format!("Cannot write {}: {error}.", self.path.display());
        self.file.as_mut().map_err(|error| fail(error))?.flush().map_err(|error| fail(&error))
    }
}
