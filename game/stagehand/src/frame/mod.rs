//! The phases of a frame, in their order.
//!
//! | phase | what runs | how a game takes part |
//! |---|---|---|
//! | Systems | The kit's plugins. The clock decides this frame's step. | |
//! | Plugins | The game's plugins, then `Input`. | `Plugin::update` |
//! | Routines | The routines that are due. With no `Input`, they run with the clock. | `ctx.routines()` |
//! | Widgets | The messages of user interfaces. | `ctx.screens().messages()` |
//! | Scripts | For each scene that runs: starts, updates, then their messages. | `ScriptTrait` |
//! | After scripts | Pools release what has expired, and effects follow their nodes. | [`AfterScripts`] |
//! | World | Physics, animation and particles. | |
//! | Before drawing | Passing tweens, flashes and floating texts are put on, and trails follow their nodes. A slowed scene takes its World phase here. | `Plugin::post_update` |

mod after_scripts;
mod pace;

pub use after_scripts::AfterScripts;
pub(crate) use pace::{Pace, Stopwatch};
