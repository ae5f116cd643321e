//! What makes a hit felt: hit-stop, camera shake, flash, knockback and afterimages, in 2D and 3D.
//!
//! A designer combines them into a list of [`Feedback`], which a script plays through [`Feel`].

mod afterimage;
mod catch_up;
mod feedback;
mod flash;
mod plugin;
mod shake;

pub use afterimage::{Afterimage, AfterimageTrail};
pub use feedback::{Feedback, Feel, Impact};
pub use plugin::FeelPlugin;
