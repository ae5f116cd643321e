//! The warnings and errors of the engine's log.

use fyrox::core::log::{Log, LogMessage, MessageKind};
use std::sync::mpsc;

/// Different warnings, and errors, that are kept.
const MOST_LINES: usize = 1000;

/// The engine logs these as errors. But a game with no audio device only runs silently, and one in a
/// read-only folder needs no registry file, because the folder is scanned at each start.
const HARMLESS: [&str; 2] = ["audio output device", "Unable to write the resource registry"];

/// The engine logs these for each scene or node that uses a file which did not load, and does not name
/// the file. The kit logs one line that does.
const ECHOES: [&str; 3] = [
    "Scene resource loading error",
    "because its parent asset failed to load",
    "Unable to find original handle for node",
];

/// The engine warns of this when a prefab has gained a node since a scene was saved. It adds the node.
const PREFAB_HAS_GROWN: &str = "is missing. Restoring integrity";

/// Collects the log's distinct warnings and errors, up to 1,000 of each. The log is the whole
/// process's, so tests that run at once hear each other.
#[derive(Debug)]
pub struct Complaints {
    log: mpsc::Receiver<LogMessage>,
    /// The warnings up to the last [`Self::read`].
    pub warnings: Vec<String>,
    /// The errors up to the last [`Self::read`].
    pub errors: Vec<String>,
}

impl Complaints {
    /// Starts to listen, and stops the engine from printing its log.
    pub fn listen() -> Self {
        let (sender, log) = mpsc::channel();
        Log::set_log_info(false);
        Log::enable_writing_to_stdout(false);
        Log::add_listener(sender);
        Self { log, warnings: Vec::new(), errors: Vec::new() }
    }

    /// Takes in what has been logged. Returns the new lines, each after `warning: ` or `error: `.
    pub fn read(&mut self) -> Vec<String> {
        let mut new = Vec::new();
        for LogMessage { kind, content, .. } in self.log.try_iter() {
            let (label, lines) = match kind {
                MessageKind::Information => continue,
                MessageKind::Error if HARMLESS.iter().any(|part| content.contains(part)) => {
                    continue
                }
                _ if ECHOES.iter().any(|part| content.contains(part)) => continue,
                MessageKind::Warning if content.contains(PREFAB_HAS_GROWN) => continue,
                MessageKind::Warning => ("warning", &mut self.warnings),
                MessageKind::Error => ("error", &mut self.errors),
            };
            let content = content.trim_end();
            if lines.len() < MOST_LINES && !lines.iter().any(|line| line == content) {
                lines.push(content.to_owned());
                new.push(format!("{label}: {content}"));
            }
        }
        new
    }
}
