//! Comparing the two engines, and saying what differs.

use super::trace::Changes;
use crate::world::Observation;
use std::collections::{BTreeMap, BTreeSet};

/// Two numbers that are this near count as the same. The physics forgets its contacts at a load, so a
/// body that touches another goes on a little differently.
pub const SAVE_AUDIT_TOLERANCE: f64 = 0.01;

/// One difference leads to others, so only this many are listed.
const MOST_LINES: usize = 100;
const MOST_HINTS: usize = 10;

type Fields = BTreeMap<String, String>;

pub(super) struct Comparison {
    saved_at: u64,
    frames: u64,
    expected: Observation,
    /// Each node and field is told of once.
    told: BTreeSet<(String, String)>,
    lines: Vec<String>,
    /// Parts of unsaved fields that differed in the first frame.
    hints: Vec<String>,
}

impl Comparison {
    pub fn new(saved_at: u64) -> Self {
        let (expected, told, lines, hints) = Default::default();
        Self { saved_at, frames: 0, expected, told, lines, hints }
    }

    pub fn add_frame(&mut self, changes: Changes, found: &Observation) {
        self.frames += 1;
        let mut expected = std::mem::take(&mut self.expected);
        for (node, fields) in changes {
            match fields {
                Some(fields) => expected.insert(node, fields),
                None => expected.remove(&node),
            };
        }
        let nodes: BTreeSet<&String> = expected.keys().chain(found.keys()).collect();
        for node in nodes {
            match (expected.get(node), found.get(node)) {
                (Some(expected), Some(found)) => self.compare(node, expected, found),
                (Some(_), None) => self.tell(node, "", "is missing after the load"),
                (None, _) => self.tell(node, "", "is there only after the load"),
            }
        }
        self.expected = expected;
    }

    pub fn note_end(&mut self) {
        self.tell("The game", "", "ends after the load");
    }

    fn compare(&mut self, node: &str, expected: &Fields, found: &Fields) {
        if expected == found {
            return;
        }
        let names: BTreeSet<&String> = expected.keys().chain(found.keys()).collect();
        for name in names {
            let [expected, found] =
                [expected, found].map(|fields| fields.get(name).map_or("absent", String::as_str));
            if is_alike(expected, found) {
                continue;
            }
            let field = name.trim_start_matches(['!', '?']);
            let line = format!("has {field} = {found} after the load, not {expected}");
            if name.starts_with('!') {
                self.tell(node, field, &format!("{line}; that field is not saved"));
            } else if !name.starts_with('?') {
                self.tell(node, field, &line);
            } else if self.frames == 1 && self.hints.len() < MOST_HINTS {
                self.hints
                    .push(format!("A possible cause: {node} {line}; that field is not saved."));
            }
        }
    }

    fn tell(&mut self, node: &str, field: &str, what: &str) {
        if self.told.insert((node.to_owned(), field.to_owned())) && self.lines.len() < MOST_LINES {
            self.lines.push(format!("Frame {}: {node} {what}.", self.saved_at + self.frames));
        }
    }

    pub fn lines(mut self) -> Vec<String> {
        let more = self.told.len() - self.lines.len();
        self.lines.extend((more > 0).then(|| format!("{more} more fields differ.")));
        if !self.lines.is_empty() {
            self.lines.append(&mut self.hints);
        }
        self.lines
    }
}

fn is_alike(one: &str, other: &str) -> bool {
    let is_near = |(one, other): (&str, &str)| match (one.parse::<f64>(), other.parse::<f64>()) {
        (Ok(first), Ok(second)) => one == other || (first - second).abs() <= SAVE_AUDIT_TOLERANCE,
        _ => one == other,
    };
    let (one, other) = (one.split(' '), other.split(' '));
    one.clone().count() == other.clone().count() && one.zip(other).all(is_near)
}
