//! The errors and warnings of the game that Play has started. The editor passes on its output to the
//! log: what it writes to stderr as errors, and the rest as information.

use fyrox::core::log::{Log, LogMessage, MessageKind};
use std::{
    sync::mpsc,
    time::{Duration, Instant},
};

const MOST_LINES: usize = 100;

/// The last lines of a game that has crashed may come after the editor has seen it end.
const LAST_WORDS: Duration = Duration::from_millis(500);

/// How lines begin that say nothing about the game: those of a backtrace, and of the sound library.
const NOISE: [&str; 5] = [" ", "note: ", "stack backtrace", "ALSA lib", "Failed to build the game"];

pub(crate) struct GameErrors {
    log: mpsc::Receiver<LogMessage>,
    pub lines: Vec<String>,
    last_playing: Option<Instant>,
}

impl GameErrors {
    pub fn listen() -> Self {
        let (sender, log) = mpsc::channel();
        Log::add_listener(sender);
        Self { log, lines: Vec::new(), last_playing: None }
    }

    pub fn begin_play(&mut self) {
        self.log.try_iter().for_each(drop);
        self.lines.clear();
    }

    /// Takes in what has been logged. Returns whether the lines have changed.
    pub fn read(&mut self, is_playing: bool) -> bool {
        let was_playing = self.last_playing.is_some_and(|last| last.elapsed() < LAST_WORDS);
        if is_playing {
            self.last_playing = Some(Instant::now());
        }
        let before = self.lines.clone();
        while let Ok(LogMessage { kind, content, .. }) = self.log.try_recv() {
            if is_playing || was_playing {
                self.take_in(kind, content.trim_end());
            }
        }
        self.lines != before
    }

    fn take_in(&mut self, kind: MessageKind, line: &str) {
        if line.trim_start().starts_with("Running `") {
            // What came before was Cargo's, which repeats the compiler's warnings.
            return self.lines.clear();
        }
        let line = match kind {
            MessageKind::Error => Some(line),
            // A game with no runner prints the engine's log.
            _ => line.strip_prefix("[ERROR]: ").or(line.strip_prefix("[WARNING]: ")),
        };
        let is_noise = |line: &&str| line.is_empty() || NOISE.iter().any(|it| line.starts_with(it));
        let Some(line) = line.filter(|line| !is_noise(line)) else { return };
        let is_panic = |last: &&mut String| last.contains("panicked at") && last.ends_with(':');
        if let Some(panic) = self.lines.last_mut().filter(is_panic) {
            // A panic's message is on the line after its place.
            *panic = format!("{panic} {line}");
        } else if self.lines.len() < MOST_LINES && !self.lines.iter().any(|known| known == line) {
            self.lines.push(line.to_owned());
        }
    }
}
