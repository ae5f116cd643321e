//! Why a swarm refuses, and the checks of numbers that lead to it.

use fyrox::plugin::error::GameError;
use std::ops::RangeInclusive;

/// No distance, speed or time in a swarm's settings may be larger, so that their products stay finite.
pub(super) const LARGEST: f32 = 1e9;

/// Why a swarm did nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SwarmError {
    /// The node is gone, or is of another kind.
    #[error("The node is not a Swarm.")]
    NotASwarm,
    /// It holds as many as it may, and its policy is not to recycle.
    #[error("The swarm is full.")]
    Full,
    /// A setting, an argument or saved data cannot be used. The text names it.
    #[error("{0}")]
    Invalid(String),
}

/// Gathers what is wrong with the numbers of one script or node.
pub(super) struct Mistakes {
    /// What the next fields belong to.
    pub owner: &'static str,
    pub lines: Vec<String>,
}

impl Mistakes {
    pub fn of(owner: &'static str) -> Self {
        Self { owner, lines: Vec::new() }
    }

    pub fn add(&mut self, field: &str, cause: &str) {
        self.lines.push(format!("{} field {field}: {cause}.", self.owner));
    }

    #[inline]
    pub fn within(&mut self, field: &str, number: f32, range: RangeInclusive<f32>) {
        if !range.contains(&number) {
            self.out_of_range(field, number, range);
        }
    }

    #[cold]
    fn out_of_range(&mut self, field: &str, number: f32, range: RangeInclusive<f32>) {
        let (least, most) = range.into_inner();
        self.add(field, &format!("{number} is not from {least} to {most}"));
    }

    pub fn at_most(&mut self, field: &str, count: u32, limit: u32) {
        if count > limit {
            self.add(field, &format!("{count} is over the limit of {limit}"));
        }
    }

    pub fn finite(&mut self, field: &str, numbers: &[f32]) {
        for &number in numbers {
            self.within(field, number, -LARGEST..=LARGEST);
        }
    }

    pub fn not_negative(&mut self, field: &str, numbers: &[f32]) {
        for &number in numbers {
            self.within(field, number, 0.0..=LARGEST);
        }
    }

    /// The first, as an error.
    pub fn into_result(self) -> Result<(), SwarmError> {
        match self.lines.into_iter().next() {
            Some(line) => Err(SwarmError::Invalid(line)),
            None => Ok(()),
        }
    }
}

impl From<SwarmError> for GameError {
    fn from(error: SwarmError) -> Self {
        Self::user(error)
    }
}
