//! The names of events. A transition on `hit` also answers `hit.fire`.

use fyrox::fxhash::FxHashMap;
use std::{ops::Range, sync::Arc};

/// The events that a chart names, numbered so that each is followed by those that it is the start of.
#[derive(Debug, Default)]
pub(super) struct Events {
    /// The first is the empty name, which is the start of all.
    names: Vec<Arc<str>>,
    numbers: FxHashMap<Arc<str>, usize>,
    longest: usize,
}

/// What a transition's `hit`, `hit.`, `hit.*` or `*` means.
pub(super) fn plain(pattern: &str) -> &str {
    let name = pattern.trim();
    name.strip_suffix('*')
        .filter(|rest| rest.is_empty() || rest.ends_with('.'))
        .unwrap_or(name)
        .trim_end_matches('.')
}

impl Events {
    pub fn new(mut names: Vec<&str>) -> Self {
        names.push("");
        names.sort_by(|one, other| one.split('.').cmp(other.split('.')));
        names.dedup();
        let names: Vec<Arc<str>> = names.into_iter().map(Arc::from).collect();
        let longest = names.iter().map(|name| name.len()).max().unwrap_or(0);
        Self { numbers: names.iter().cloned().zip(0..).collect(), names, longest }
    }

    /// The number of the longest known start of `name`.
    #[inline]
    pub fn number(&self, name: &str) -> usize {
        if let Some(&number) = self.numbers.get(name) {
            return number;
        }
        let dots = name.rmatch_indices('.').map(|(at, _)| at).filter(|&at| at <= self.longest);
        dots.into_iter().find_map(|at| self.numbers.get(&name[..at]).copied()).unwrap_or(0)
    }

    /// The numbers of the events that a known pattern answers.
    pub fn answered_by(&self, pattern: &str) -> Range<usize> {
        let start = plain(pattern);
        let first = self.number(start);
        let goes_on = |name: &Arc<str>| {
            start.is_empty() || name.strip_prefix(start).is_some_and(|rest| rest.starts_with('.'))
        };
        first..first + 1 + self.names[first + 1..].partition_point(goes_on)
    }

    pub fn name(&self, number: usize) -> &str {
        &self.names[number]
    }
}
