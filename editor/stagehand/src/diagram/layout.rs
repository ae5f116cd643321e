//! Where each shape is. Those with no place of their own go in columns, by their distance from the first.

use super::{text_width, Diagram, Point};
use fyrox::{core::math::Rect, fxhash::FxHashMap};
use fyrox_stagehand::chart::MAX_DEPTH;
use std::collections::VecDeque;

pub(super) const TITLE_SIZE: f32 = 14.0;
pub(super) const NOTE_SIZE: f32 = 11.0;
pub(super) const TITLE_HEIGHT: f32 = 28.0;
pub(super) const NOTE_HEIGHT: f32 = 14.0;
const LEAST_WIDTH: f32 = 90.0;
/// Around the shapes inside another.
const PADDING: f32 = 26.0;
/// Between columns, and between the shapes of one.
const GAP: Point = Point::new(150.0, 56.0);
/// A longer column goes on in another.
const MOST_ROWS: usize = 6;

#[derive(Debug, Clone, Default)]
pub(crate) struct Layout {
    pub rects: Vec<Rect<f32>>,
    /// Each shape's place, from the corner of its parent's inside.
    pub places: Vec<Point>,
    /// As in the diagram, but with no circles.
    pub(super) parents: Vec<Option<usize>>,
    pub(super) has_children: Vec<bool>,
    /// Each shape comes before those inside it.
    pub(super) order: Vec<usize>,
    /// The corner of each shape's inside.
    insides: Vec<Point>,
}

impl Layout {
    pub fn of(diagram: &Diagram) -> Self {
        let count = diagram.shapes.len();
        let parent = |&at: &usize| diagram.shapes[at].parent;
        let is_rooted =
            |at: usize| std::iter::successors(Some(at), parent).nth(MAX_DEPTH).is_none();
        let parents: Vec<_> = (0..count).map(|at| parent(&at).filter(|_| is_rooted(at))).collect();
        let mut children: FxHashMap<Option<usize>, Vec<usize>> = FxHashMap::default();
        (0..count).for_each(|at| children.entry(parents[at]).or_default().push(at));
        let mut order = children.get(&None).cloned().unwrap_or_default();
        for next in 0..count {
            order.extend(children.get(&Some(order[next])).into_iter().flatten());
        }
        let mut layout = Self {
            rects: vec![Rect::default(); count],
            places: vec![Point::zeros(); count],
            has_children: (0..count).map(|at| children.contains_key(&Some(at))).collect(),
            insides: vec![Point::zeros(); count],
            parents,
            order: order.clone(),
        };
        let links = layout.links_between_siblings(diagram);
        for &at in order.iter().rev() {
            let inside =
                children.get(&Some(at)).map(|inside| layout.arrange(inside, &links, diagram));
            layout.measure(at, inside, diagram);
        }
        layout.arrange(children.get(&None).map_or(&[], Vec::as_slice), &links, diagram);
        for at in order {
            layout.rects[at].position =
                layout.corner_inside(layout.parents[at]) + layout.places[at];
            layout.insides[at] += layout.rects[at].position;
        }
        layout
    }

    /// Where the places of the shapes inside `parent` count from.
    pub fn corner_inside(&self, parent: Option<usize>) -> Point {
        parent.map_or(Point::zeros(), |parent| self.insides[parent])
    }

    /// A shape, its parent, and so on.
    pub(super) fn line_of(&self, at: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(at), |&at| self.parents[at])
    }

    pub(super) fn is_within(&self, inner: usize, outer: usize) -> bool {
        self.line_of(inner).any(|at| at == outer)
    }

    /// For each shape, those beside it that an arrow from within it leads into.
    fn links_between_siblings(&self, diagram: &Diagram) -> Vec<Vec<usize>> {
        let mut links = vec![Vec::new(); self.parents.len()];
        for arrow in &diagram.arrows {
            let [from, to] =
                [arrow.from, arrow.to].map(|end| self.line_of(end).collect::<Vec<_>>());
            if let Some((&from, &to)) =
                from.iter().rev().zip(to.iter().rev()).find(|(from, to)| from != to)
            {
                links[from].push(to);
            }
        }
        links
    }

    fn measure(&mut self, at: usize, inside: Option<Point>, diagram: &Diagram) {
        let shape = &diagram.shapes[at];
        let notes = shape.notes.iter().map(|note| text_width(note, NOTE_SIZE));
        let width = notes.fold(text_width(&shape.title, TITLE_SIZE) + 12.0, f32::max) + 20.0;
        let notes_height =
            if shape.notes.is_empty() { 0.0 } else { shape.notes.len() as f32 * NOTE_HEIGHT + 4.0 };
        let head = Point::new(width.max(LEAST_WIDTH), TITLE_HEIGHT + notes_height);
        self.insides[at] = Point::new(PADDING, head.y + PADDING / 2.0);
        self.rects[at].size = match inside {
            Some(inside) => head.sup(&(self.insides[at] + inside + Point::repeat(PADDING))),
            None => head,
        };
    }

    /// Places shapes that have one parent, and returns the room that they take.
    fn arrange(&mut self, siblings: &[usize], links: &[Vec<usize>], diagram: &Diagram) -> Point {
        let mut room = Point::zeros();
        let mut unplaced = Vec::new();
        for &at in siblings {
            let Some(place) = diagram.shapes[at].at else {
                unplaced.push(at);
                continue;
            };
            self.places[at] =
                if self.parents[at].is_some() { place.sup(&Point::zeros()) } else { place };
            room = room.sup(&(self.places[at] + self.rects[at].size));
        }
        unplaced.sort_by_key(|&at| !diagram.shapes[at].is_first);
        let columns = columns_of(&unplaced, links);
        let height_of =
            |column: &Vec<usize>| column.iter().map(|&at| self.rects[at].h() + GAP.y).sum::<f32>();
        let heights: Vec<f32> = columns.iter().map(height_of).collect();
        let tallest = heights.iter().copied().fold(0.0, f32::max);
        let mut corner = Point::new(0.0, if room.y > 0.0 { room.y + GAP.y } else { 0.0 });
        for (column, height) in columns.iter().zip(heights) {
            let width = column.iter().map(|&at| self.rects[at].w()).fold(0.0, f32::max);
            let mut top = corner.y + (tallest - height) / 2.0;
            for &at in column {
                let size = self.rects[at].size;
                self.places[at] =
                    Point::new(corner.x + (width - size.x) / 2.0, top).map(f32::round);
                room = room.sup(&(self.places[at] + size));
                top += size.y + GAP.y;
            }
            corner.x += width + GAP.x;
        }
        room
    }
}

/// A shape that no arrow leads to starts again in the first column.
fn columns_of(shapes: &[usize], links: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut is_waiting: FxHashMap<usize, bool> = shapes.iter().map(|&at| (at, true)).collect();
    let mut take = |at: usize| is_waiting.get_mut(&at).is_some_and(std::mem::take);
    let mut columns: Vec<Vec<usize>> = Vec::new();
    for &start in shapes {
        let mut queue = VecDeque::from_iter(take(start).then_some((start, 0)));
        while let Some((at, column)) = queue.pop_front() {
            columns.resize(columns.len().max(column + 1), Vec::new());
            columns[column].push(at);
            queue.extend(
                links[at].iter().filter(|&&next| take(next)).map(|&next| (next, column + 1)),
            );
        }
    }
    columns.iter().flat_map(|column| column.chunks(MOST_ROWS)).map(<[usize]>::to_vec).collect()
}
