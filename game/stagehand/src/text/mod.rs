//! Text in any script, and in any language.
//!
//! A letter that a widget's font lacks is drawn from a font file of the project, or else from one of
//! the system's. That needs no set-up. A [`Language`] script replaces the kit's sentences, and a
//! [`TextStyle`] script gives all screens one font and an outline.

#[cfg(not(target_arch = "wasm32"))]
mod fonts;
mod plugin;
mod sentences;
mod style;
mod words;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use fonts::ShippedFonts;
pub use plugin::TextPlugin;
pub use style::TextStyle;
pub use words::{Language, Sentence, Words, WordsResource};
