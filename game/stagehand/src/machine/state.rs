//! What a user of the machine implements: the shape of the states, and what they do.

/// How many states can be active at once, from the outermost to the innermost.
pub const MAX_DEPTH: usize = 8;

/// The states of one machine, usually an enum, and how they nest.
///
/// Both methods must give the same answer every time.
pub trait State: Copy + Eq {
    /// The state that this one sits inside.
    fn parent(self) -> Option<Self> {
        None
    }

    /// The child that is entered next when a change ends at this state.
    fn initial_child(self) -> Option<Self> {
        None
    }
}

/// What the states do. Each call names one state; a parent and its child get a call each.
#[allow(unused_variables)]
pub trait Behaviour<S> {
    /// `state` became active. Parents enter before their children.
    fn enter(&mut self, state: S) {}

    /// One frame of `state`, parents first. Returning a state changes to it, and the states
    /// further in miss this frame.
    fn update(&mut self, state: S, tick: Tick) -> Option<S> {
        None
    }

    /// One fixed step of `state`, with the same order and result as [`Self::update`].
    fn fixed_update(&mut self, state: S, tick: Tick) -> Option<S> {
        None
    }

    /// `state` ended. Children exit before their parents.
    fn exit(&mut self, state: S) {}
}

/// The times that one state sees in one update.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    /// The length of this frame or step, in seconds.
    pub dt: f32,
    /// Seconds since this state was entered, this frame included.
    pub time_in_state: f32,
}

/// A mistake in a [`State`] implementation. The change is refused and the machine stays as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NestingError<S> {
    /// The state is more than [`MAX_DEPTH`] levels deep, or its parents form a cycle.
    #[error("State {0:?} nests more than {MAX_DEPTH} deep, or inside itself. Check `parent`.")]
    TooDeep(S),
    /// A state's initial child has another parent.
    #[error("State {child:?} is the initial child of {parent:?}, but is not inside it. Make `parent` and `initial_child` agree.")]
    StrayChild {
        /// The state that named the child.
        parent: S,
        /// The child that it named.
        child: S,
    },
}
