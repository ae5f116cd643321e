//! Mistakes that would otherwise be logged in every frame.

use fyrox::{core::log::Log, fxhash::FxHashSet};

/// Different lines that are remembered. Then it starts afresh, so that its memory stays bounded.
const MOST_LINES: usize = 4096;

/// Logs each different line once.
#[derive(Debug, Default)]
pub(crate) struct LogOnce(FxHashSet<String>);

impl LogOnce {
    pub fn error(&mut self, line: impl AsRef<str>) {
        if self.is_new(line.as_ref()) {
            Log::err(line);
        }
    }

    pub fn warning(&mut self, line: impl AsRef<str>) {
        if self.is_new(line.as_ref()) {
            Log::warn(line);
        }
    }

    fn is_new(&mut self, line: &str) -> bool {
        if self.0.contains(line) {
            return false;
        }
        if self.0.len() == MOST_LINES {
            self.0.clear();
        }
        self.0.insert(line.to_owned())
    }
}
