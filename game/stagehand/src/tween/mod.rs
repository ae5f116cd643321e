//! Tweens: a number, vector, rotation or colour of a node, script or widget, changed over time.
//!
//! A [`Tween`] describes one change. A script plays it through [`TweenControl`], and a designer with a
//! [`Tweener`].

mod coats;
mod control;
mod description;
mod easing;
mod place;
mod plugin;
mod route;
mod run;
mod script;
mod track;
mod value;

pub(crate) use control::TweenAccess;
pub use control::{TweenControl, TweenHandle, TweenTarget};
pub(crate) use description::rgba;
pub use description::{Change, Repeat, Tween, TweenValue};
pub use easing::Ease;
pub use plugin::Tweens;
pub(crate) use run::Progress;
pub use script::Tweener;
