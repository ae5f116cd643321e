//! The active states of one entity, and the order in which they are called.

use super::{Behaviour, NestingError, State, Tick, MAX_DEPTH};
use fyrox::core::reflect::prelude::*;
use std::fmt::Debug;

/// The active states of one entity. It starts stopped; the first [`Self::change`] starts it.
///
/// It can be a plain field of a script, which is saved and which the debugger lists, if `S` derives
/// `Visit`, `Default` and `Debug`.
#[derive(Clone, PartialEq, Reflect)]
#[reflect(hide_all, bounds = "S: Clone + Debug + 'static")]
pub struct Machine<S> {
    /// Outermost first; only the first `depth` count. `None` until there is a state to fill it.
    pub(super) states: Option<[S; MAX_DEPTH]>,
    pub(super) depth: usize,
    pub(super) entered_at: [f64; MAX_DEPTH],
    /// An `f32` would start to lose parts of a frame within an hour.
    pub(super) clock: f64,
}

impl<S: State> Default for Machine<S> {
    fn default() -> Self {
        Self { states: None, depth: 0, entered_at: [0.0; MAX_DEPTH], clock: 0.0 }
    }
}

impl<S: State> Machine<S> {
    /// The innermost active state, or `None` while stopped.
    pub fn current(&self) -> Option<S> {
        self.active().last().copied()
    }

    /// Whether `state` is the current state or one of its parents.
    pub fn is_in(&self, state: S) -> bool {
        self.active().contains(&state)
    }

    /// Seconds since the current state was entered; 0 while stopped.
    pub fn time_in_state(&self) -> f32 {
        self.current().and_then(|state| self.time_in(state)).unwrap_or(0.0)
    }

    /// Seconds since `state` was entered, if it is active.
    pub fn time_in(&self, state: S) -> Option<f32> {
        let level = self.active().iter().position(|s| *s == state)?;
        Some(self.time_at(level))
    }

    /// Advances time by `dt` seconds and updates the active states, parents first.
    /// A negative or non-finite `dt` counts as 0.
    #[inline]
    pub fn update(
        &mut self,
        dt: f32,
        behaviour: &mut impl Behaviour<S>,
    ) -> Result<(), NestingError<S>> {
        let dt = sane(dt);
        self.clock += f64::from(dt);
        let wanted = self.ask(dt, |state, tick| behaviour.update(state, tick));
        wanted.map_or(Ok(()), |to| self.change(to, behaviour))
    }

    /// Runs one fixed step. Only [`Self::update`] advances time, so calling both counts it once.
    #[inline]
    pub fn fixed_update(
        &mut self,
        dt: f32,
        behaviour: &mut impl Behaviour<S>,
    ) -> Result<(), NestingError<S>> {
        let wanted = self.ask(sane(dt), |state, tick| behaviour.fixed_update(state, tick));
        wanted.map_or(Ok(()), |to| self.change(to, behaviour))
    }

    /// Changes to `to`, then on to its initial children. Parents shared with the current state
    /// stay active. `to` itself is always entered, so if it is active it exits first.
    #[inline]
    pub fn change(
        &mut self,
        to: S,
        behaviour: &mut impl Behaviour<S>,
    ) -> Result<(), NestingError<S>> {
        let level = level_of(to)?;
        let last = innermost_level(to, level)?;
        let states = self.states.get_or_insert([to; MAX_DEPTH]);
        let mut depth = self.depth.min(MAX_DEPTH);
        while depth > level {
            depth -= 1;
            behaviour.exit(states[depth]);
        }

        // Walk outwards, putting each parent of `to` in place, until one is there already.
        let (mut first, mut state) = (level, to);
        while let (Some(parent), Some(outer)) = (state.parent(), first.checked_sub(1)) {
            if outer < depth {
                if states[outer] == parent {
                    break;
                }
                behaviour.exit(states[outer]);
            }
            states[outer] = parent;
            self.entered_at[outer] = self.clock;
            (first, state) = (outer, parent);
        }
        while first < level {
            behaviour.enter(states[first]);
            first += 1;
        }

        let inwards = std::iter::successors(Some(to), |state| state.initial_child());
        for (at, state) in (level..last + 1).zip(inwards) {
            states[at] = state;
            self.entered_at[at] = self.clock;
            behaviour.enter(state);
        }
        self.depth = last + 1;
        Ok(())
    }

    /// Exits every active state. Updates then do nothing until the next [`Self::change`].
    pub fn stop(&mut self, behaviour: &mut impl Behaviour<S>) {
        for &state in self.active().iter().rev() {
            behaviour.exit(state);
        }
        self.depth = 0;
    }

    #[inline]
    fn ask(&self, dt: f32, mut call: impl FnMut(S, Tick) -> Option<S>) -> Option<S> {
        for (level, &state) in self.active().iter().enumerate() {
            let time_in_state = self.time_at(level);
            if let Some(to) = call(state, Tick { dt, time_in_state }) {
                return Some(to);
            }
        }
        None
    }
}

impl<S> Machine<S> {
    #[inline]
    pub(super) fn active(&self) -> &[S] {
        self.states.as_ref().map_or(&[], |states| &states[..self.depth])
    }

    #[inline]
    pub(super) fn time_at(&self, level: usize) -> f32 {
        (self.clock - self.entered_at[level]) as f32
    }
}

/// One NaN would stay in the clock for good.
#[inline]
fn sane(dt: f32) -> f32 {
    if (0.0..=f32::MAX).contains(&dt) {
        dt
    } else {
        0.0
    }
}

/// How many parents `state` has.
#[inline]
fn level_of<S: State>(state: S) -> Result<usize, NestingError<S>> {
    let mut outer = state;
    for level in 0..MAX_DEPTH {
        match outer.parent() {
            Some(parent) => outer = parent,
            None => return Ok(level),
        }
    }
    Err(NestingError::TooDeep(state))
}

/// The level at which the chain of initial children ends, when `parent` is at `level`.
#[inline]
fn innermost_level<S: State>(mut parent: S, level: usize) -> Result<usize, NestingError<S>> {
    for level in level..MAX_DEPTH {
        match parent.initial_child() {
            None => return Ok(level),
            Some(child) if child.parent() == Some(parent) => parent = child,
            Some(child) => return Err(NestingError::StrayChild { parent, child }),
        }
    }
    Err(NestingError::TooDeep(parent))
}
