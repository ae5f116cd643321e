//! Which actions are held and newly pressed.

use super::InputEvent;
use fyrox::core::algebra::Vector2;
use serde::{de::DeserializeOwned, Serialize};
use std::{fmt::Debug, marker::PhantomData};

/// The things that a player does with a key or a button. Replays name them as serde does.
pub trait Action: Copy + Debug + PartialEq + Serialize + DeserializeOwned + 'static {
    /// Every action, 64 at most. One that is left out is never held.
    const ALL: &'static [Self];
}

/// A set of actions, such as those that a bot wants held.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Intent<A>(u64, PhantomData<A>);

impl<A> Default for Intent<A> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<A: Action> Intent<A> {
    fn bit(action: A) -> u64 {
        const { assert!(A::ALL.len() <= 64, "there can be 64 actions at most") };
        A::ALL.iter().position(|other| *other == action).map_or(0, |at| 1 << at)
    }

    /// Adds or removes an action.
    pub fn set(&mut self, action: A, held: bool) {
        self.0 = if held { self.0 | Self::bit(action) } else { self.0 & !Self::bit(action) };
    }

    /// Whether it has this action.
    pub fn has(self, action: A) -> bool {
        self.0 & Self::bit(action) != 0
    }

    /// Becomes `next`, adding the presses and releases that this takes to `events`.
    pub fn change_to(&mut self, next: Self, events: &mut Vec<InputEvent<A>>) {
        let changed = A::ALL.iter().filter(|&&action| self.has(action) != next.has(action));
        events.extend(changed.map(|&action| match next.has(action) {
            true => InputEvent::Press(action),
            false => InputEvent::Release(action),
        }));
        *self = next;
    }
}

/// The input of one frame. Get it from [`Input::actions`](super::Input::actions).
#[derive(Debug, Clone, Copy)]
pub struct Actions<A> {
    held: Intent<A>,
    /// Pressed since game time last moved, so that a hit-stop or slow motion loses no press.
    pending: Intent<A>,
    /// Pressed in this frame.
    fresh: Intent<A>,
    /// Pressed in extra updates, in which the statuses do not run.
    early: Intent<A>,
    /// Degrees right and up that the view has turned since game time last moved.
    pub look: Vector2<f32>,
    /// Whether there was any key or button in this frame, bound or not.
    pub any_key: bool,
    /// Whether there was a click in this frame, or a replay is waiting to make one.
    pub any_click: bool,
}

impl<A> Default for Actions<A> {
    fn default() -> Self {
        let (held, pending, fresh, look, any_key, any_click) = Default::default();
        Self { held, pending, fresh, early: Intent::default(), look, any_key, any_click }
    }
}

impl<A: Action> Actions<A> {
    /// `consumed` says that the world has seen the pending presses, or must never see them.
    pub(super) fn next_frame(&mut self, consumed: bool) {
        (self.fresh, self.any_key, self.any_click) = Default::default();
        if consumed {
            (self.pending, self.look) = Default::default();
        }
    }

    /// Call once an update's input is in. Presses in an extra one are fresh in the frame that follows.
    pub(super) fn align_with_frames(&mut self, is_extra: bool) {
        let all = Intent(self.fresh.0 | self.early.0, PhantomData);
        self.fresh = if is_extra { Intent::default() } else { all };
        self.early = if is_extra { all } else { Intent::default() };
    }

    pub(super) fn press(&mut self, action: A) {
        for set in [&mut self.held, &mut self.pending, &mut self.fresh] {
            set.set(action, true);
        }
        self.any_key = true;
    }

    pub(super) fn take_up(&mut self, input: &super::player::HeldInput) {
        for &action in A::ALL {
            let name = super::event::name_of(action);
            self.held.set(action, input.held.contains(&name));
            self.pending.set(action, input.pending.contains(&name));
        }
        self.look = input.look.into();
    }

    pub(super) fn release(&mut self, action: A) {
        self.held.set(action, false);
    }

    /// Whether it is down. A tap that is shorter than a frame counts as held for one step.
    pub fn held(&self, action: A) -> bool {
        self.held.has(action) || self.pending.has(action)
    }

    /// Whether it went down since game time last moved: for scripts in a level.
    pub fn pressed(&self, action: A) -> bool {
        self.pending.has(action)
    }

    /// Whether it went down in this frame: for statuses, which run on real time.
    pub fn pressed_now(&self, action: A) -> bool {
        self.fresh.has(action)
    }

    /// -1, 0 or 1.
    pub fn axis(&self, negative: A, positive: A) -> f32 {
        f32::from(i8::from(self.held(positive)) - i8::from(self.held(negative)))
    }
}
