//! Boxes and arrows on a canvas, for charts and for statuses.

mod canvas;
mod layout;
mod paint;
mod routes;

pub use canvas::place_in_diagram;
pub(crate) use canvas::{Canvas, Gesture};
pub(crate) use layout::Layout;

use fyrox::core::algebra::Vector2;

pub(crate) type Point = Vector2<f32>;

/// What a canvas shows.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Diagram {
    pub shapes: Vec<Shape>,
    pub arrows: Vec<Arrow>,
    pub selected: Option<Pick>,
    /// Whether a shape that is dropped on another goes inside it.
    pub can_nest: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Shape {
    pub title: String,
    /// Small lines below the title.
    pub notes: Vec<String>,
    pub parent: Option<usize>,
    /// From the corner of its parent's inside. With none, the layout chooses.
    pub at: Option<Point>,
    pub outline: Outline,
    /// It is the first to be entered among those beside it.
    pub is_first: bool,
    pub has_breakpoint: bool,
    pub mark: Mark,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Arrow {
    pub from: usize,
    pub to: usize,
    pub label: String,
    pub mark: Mark,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Outline {
    #[default]
    Plain,
    Dashed,
    Double,
    Round,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Mark {
    #[default]
    None,
    /// Active, or taken last.
    Lit,
    /// Never taken.
    Unused,
    Problem,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pick {
    Shape(usize),
    Arrow(usize),
}

/// Letters of a label or a note that are shown. The inspector has the rest.
const MOST_LETTERS: usize = 44;

pub(crate) fn shortened(text: &str) -> String {
    match text.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// About how wide a line is.
fn text_width(text: &str, font_size: f32) -> f32 {
    text.chars().count() as f32 * font_size * 0.5
}
