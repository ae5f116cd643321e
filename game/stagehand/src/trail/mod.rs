//! Trails: ribbons that follow nodes, in 2D and 3D.
//!
//! A designer puts a [`Trail`] script on a node. The [`Trails`] plugin keeps the ribbons, so one fades
//! out after its node has gone.

mod drawing;
mod plugin;
mod ribbon;
mod script;

pub use plugin::Trails;
pub use script::Trail;
