//! The course of each arrow, and the place of its label. Of a few curves, the one in the fewest ways wins.

use super::{layout::NOTE_SIZE, text_width, Arrow, Diagram, Layout, Point};
use fyrox::{core::math::Rect, fxhash::FxHashMap};

/// Straight pieces in a curve.
const PIECES: usize = 24;
/// How far a curve's middle lies beside the straight line, in the order that they are tried.
const BENDS: [f32; 9] = [0.0, 16.0, -16.0, 40.0, -40.0, 75.0, -75.0, 120.0, -120.0];
/// How far along its arrow a label may be.
const LABEL_PLACES: [f32; 7] = [0.5, 0.38, 0.62, 0.27, 0.73, 0.17, 0.83];
/// In a diagram with more shapes and arrows, nothing gives way: that costs their square.
const MOST_TO_AVOID: usize = 300;

#[derive(Debug, Clone)]
pub(super) struct Route {
    /// At least two.
    pub points: Vec<Point>,
    pub label: Rect<f32>,
}

impl Route {
    pub fn is_at(&self, point: Point, reach: f32) -> bool {
        let is_near = |pair: &[Point]| {
            let way = pair[1] - pair[0];
            let along =
                ((point - pair[0]).dot(&way) / way.norm_squared().max(1e-3)).clamp(0.0, 1.0);
            (pair[0] + way * along - point).norm() <= reach
        };
        self.label.contains(point) || self.points.windows(2).any(is_near)
    }
}

pub(super) fn routes(diagram: &Diagram, layout: &Layout) -> Vec<Route> {
    let avoids = diagram.shapes.len() + diagram.arrows.len() <= MOST_TO_AVOID;
    let head = |at: usize| {
        let rect = layout.rects[at];
        let height = if layout.has_children[at] {
            layout.corner_inside(Some(at)).y - rect.y() - 14.0
        } else {
            rect.h()
        };
        let width = if layout.has_children[at] { rect.w().min(160.0) } else { rect.w() };
        Rect::new(rect.x(), rect.y(), width, height)
    };
    let mut taken: Vec<Rect<f32>> =
        (0..diagram.shapes.len()).filter(|_| avoids).map(head).collect();
    let mut used: FxHashMap<[usize; 2], Vec<usize>> = FxHashMap::default();
    let mut routes = Vec::new();
    for arrow in &diagram.arrows {
        let used = used.entry([arrow.from.min(arrow.to), arrow.from.max(arrow.to)]).or_default();
        let mut best: Option<(f32, usize, Route)> = None;
        for choice in
            (0..BENDS.len()).filter(|choice| used.len() >= BENDS.len() || !used.contains(choice))
        {
            let points = course(arrow, choice, layout);
            let inner = &points[1..points.len() - 1];
            let crossings =
                taken.iter().filter(|rect| inner.iter().any(|&point| rect.contains(point))).count();
            let (covered, label) = label_place(&arrow.label, &points, &taken);
            let cost = crossings as f32 * 400.0 + covered + BENDS[choice].abs();
            if best.as_ref().is_none_or(|best| cost < best.0) {
                best = Some((cost, choice, Route { points, label }));
            }
        }
        if let Some((_, choice, route)) = best {
            used.push(choice);
            taken.extend((avoids && !arrow.label.is_empty()).then_some(route.label));
            routes.push(route);
        }
    }
    routes
}

/// The best place, and the area that it covers of others.
fn label_place(text: &str, points: &[Point], taken: &[Rect<f32>]) -> (f32, Rect<f32>) {
    let size = if text.is_empty() {
        Point::zeros()
    } else {
        Point::new(text_width(text, NOTE_SIZE) + 6.0, NOTE_SIZE + 5.0)
    };
    let mut best = (f32::INFINITY, Rect::default());
    for share in LABEL_PLACES {
        let middle = points[(share * (points.len() - 1) as f32).round() as usize];
        let label = Rect { position: middle - size / 2.0, size };
        let overlap = |other: &Rect<f32>| {
            let shared = label.right_bottom_corner().inf(&other.right_bottom_corner())
                - label.position.sup(&other.position);
            shared.sup(&Point::zeros()).product()
        };
        let covered: f32 = taken.iter().map(overlap).sum();
        if covered < best.0 {
            best = (covered, label);
        }
    }
    best
}

fn course(arrow: &Arrow, choice: usize, layout: &Layout) -> Vec<Point> {
    let (from, to, bend) = (layout.rects[arrow.from], layout.rects[arrow.to], BENDS[choice]);
    if arrow.from == arrow.to {
        let (top, rise) =
            (Point::new(from.x() + from.w() - 34.0, from.y()), 40.0 + choice as f32 * 34.0);
        return curve(top - Point::x() * 16.0, top - Point::y() * rise, top + Point::x() * 16.0);
    }
    if layout.is_within(arrow.to, arrow.from) {
        return from_edge(from, to, choice);
    }
    if layout.is_within(arrow.from, arrow.to) {
        return from_edge(to, from, choice).into_iter().rev().collect();
    }
    // Both ways between two shapes bend to the same sides, so that no two share a course.
    let way = (to.center() - from.center()) * if arrow.from < arrow.to { 1.0 } else { -1.0 };
    let side = Point::new(-way.y, way.x).try_normalize(1e-3).unwrap_or_else(Point::y);
    let (start, end) = (anchor(from, to), anchor(to, from));
    let middle =
        (edge_towards(from, start, end) + edge_towards(to, end, start)) / 2.0 + side * bend * 2.0;
    curve(edge_towards(from, start, middle), middle, edge_towards(to, end, middle))
}

/// The point well inside `rect` that is nearest to `other`. An arrow of a large shape need not aim at its middle.
fn anchor(rect: Rect<f32>, other: Rect<f32>) -> Point {
    let margin = (rect.size / 2.0).inf(&Point::new(45.0, 24.0));
    other.center().sup(&(rect.position + margin)).inf(&(rect.right_bottom_corner() - margin))
}

/// Where the line from `inside` to `target` leaves `rect`.
fn edge_towards(rect: Rect<f32>, inside: Point, target: Point) -> Point {
    let way = (target - inside).try_normalize(1e-3).unwrap_or_else(Point::x);
    let distance = |axis: usize| {
        let wall = rect.position[axis] + if way[axis] > 0.0 { rect.size[axis] } else { 0.0 };
        ((wall - inside[axis]) / way[axis]).abs()
    };
    inside + way * (distance(0).min(distance(1)) + 2.0)
}

/// From a side of `outer` to `inner`, which is inside it.
fn from_edge(outer: Rect<f32>, inner: Rect<f32>, choice: usize) -> Vec<Point> {
    let middle = inner.center() + Point::repeat((choice / 4) as f32 * 9.0);
    let (low, high) = (outer.position, outer.right_bottom_corner());
    let mut starts = [
        Point::new(middle.x, low.y),
        Point::new(middle.x, high.y),
        Point::new(low.x, middle.y),
        Point::new(high.x, middle.y),
    ];
    starts.sort_by(|one, other| (one - middle).norm().total_cmp(&(other - middle).norm()));
    let start = starts[choice % 4];
    let end = edge_towards(inner, middle, start);
    curve(start, (start + end) / 2.0, end)
}

fn curve(start: Point, control: Point, end: Point) -> Vec<Point> {
    let point = |share: f32| start.lerp(&control, share).lerp(&control.lerp(&end, share), share);
    (0..=PIECES).map(|piece| point(piece as f32 / PIECES as f32)).collect()
}
