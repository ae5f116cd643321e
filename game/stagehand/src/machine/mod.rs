//! A per-entity state machine with nested states. It allocates nothing.
//!
//! A [`Machine`] is a field of a script and holds only which states are active. What the states
//! do is a [`Behaviour`], built for one call, so it can borrow the script and the engine.
//!
//! ```
//! use fyrox_stagehand::machine::{Behaviour, Machine, State, Tick};
//!
//! #[derive(Clone, Copy, Debug, PartialEq, Eq)]
//! enum Grunt { Alive, Idle, Run, Dead }
//!
//! impl State for Grunt {
//!     fn parent(self) -> Option<Self> {
//!         matches!(self, Self::Idle | Self::Run).then_some(Self::Alive)
//!     }
//! }
//!
//! struct Brain<'a> { health: &'a f32 }
//!
//! impl Behaviour<Grunt> for Brain<'_> {
//!     fn update(&mut self, state: Grunt, tick: Tick) -> Option<Grunt> {
//!         match state {
//!             Grunt::Alive if *self.health <= 0.0 => Some(Grunt::Dead),
//!             Grunt::Idle if tick.time_in_state >= 1.0 => Some(Grunt::Run),
//!             _ => None,
//!         }
//!     }
//! }
//!
//! let mut machine = Machine::default();
//! machine.change(Grunt::Idle, &mut Brain { health: &3.0 })?;
//! machine.update(1.0, &mut Brain { health: &3.0 })?;
//! assert!(machine.is_in(Grunt::Run) && machine.is_in(Grunt::Alive));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod field;
mod runner;
mod state;

#[doc(hidden)]
pub use field::is_machine;
pub use runner::Machine;
pub use state::{Behaviour, NestingError, State, Tick, MAX_DEPTH};
