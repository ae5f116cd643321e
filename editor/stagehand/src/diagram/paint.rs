//! Drawing a diagram.

use super::{
    canvas::{Drag, View},
    layout::{NOTE_HEIGHT, NOTE_SIZE, TITLE_HEIGHT, TITLE_SIZE},
    Mark, Outline, Pick, Point,
};
use crate::widgets::{ACCENT, ALARM, CALM};
use fyrox::{
    core::{color::Color, math::Rect},
    gui::{
        brush::Brush,
        draw::{CommandTexture, Draw, DrawingContext},
        font::BUILT_IN_FONT,
        formatted_text::FormattedTextBuilder,
        widget::Widget,
    },
};

const BACKGROUND: Color = Color::opaque(26, 28, 32);
const LINE: Color = Color::opaque(150, 156, 168);
const NOTE: Color = Color::opaque(190, 196, 206);
const UNUSED: Color = Color::opaque(190, 120, 235);
/// Smaller text cannot be read, and is left out.
const SMALLEST_TEXT: f32 = 5.0;
pub(super) const KNOB_RADIUS: f32 = 6.0;

pub(super) struct Painter<'a> {
    pub view: &'a View,
    pub widget: &'a Widget,
    pub ctx: &'a mut DrawingContext,
}

fn color_of(mark: Mark, is_selected: bool) -> Color {
    match mark {
        _ if is_selected => CALM,
        Mark::None => LINE,
        Mark::Lit => ACCENT,
        Mark::Unused => UNUSED,
        Mark::Problem => ALARM,
    }
}

impl Painter<'_> {
    pub fn paint(&mut self) {
        let view = self.view;
        self.ctx.push_rect_filled(&self.widget.bounding_rect(), None);
        self.commit(BACKGROUND);
        let (carried, resting): (Vec<usize>, Vec<usize>) =
            view.layout.order.iter().partition(|&&at| view.is_carried(at));
        for at in resting.into_iter().chain(carried) {
            self.shape(at);
        }
        for at in 0..view.routes.len() {
            self.arrow(at);
        }
        for at in 0..view.routes.len() {
            self.label(at);
        }
        if let Drag::Connecting { from } = view.drag {
            self.line(&[view.on_canvas(view.knob(from)), view.on_canvas(view.pointer)], 2.0, false);
            self.commit(CALM);
        }
        if let Some(at) = view.hovered.filter(|_| view.drag == Drag::None) {
            self.dot(view.on_canvas(view.knob(at)), KNOB_RADIUS, CALM);
        }
    }

    fn shape(&mut self, at: usize) {
        let (view, shape) = (self.view, &self.view.diagram.shapes[at]);
        let (rect, zoom) = (view.rect_on_canvas(view.layout.rects[at]), view.zoom);
        if !rect.inflate(20.0, 20.0).intersects(self.widget.bounding_rect()) {
            return;
        }
        let radius = zoom * if shape.outline == Outline::Round { 14.0 } else { 5.0 };
        let shade = if view.layout.has_children[at] {
            34 + 7 * view.layout.line_of(at).take(3).count() as u8 - 7
        } else {
            62
        };
        let fill = Color::opaque(shade, shade + 3, shade + 10);
        let glow = if view.layout.has_children[at] { 0.08 } else { 0.45 };
        self.ctx.push_rounded_rect_filled(&rect, radius, 4);
        self.commit(if shape.mark == Mark::Lit { fill.lerp(ACCENT, glow) } else { fill });

        let is_chosen =
            view.diagram.selected == Some(Pick::Shape(at)) || view.drop_target() == Some(at);
        let thickness = if is_chosen || shape.mark != Mark::None { 2.0 } else { 1.0 };
        if shape.outline == Outline::Dashed {
            let corners = [
                rect.left_top_corner(),
                rect.right_top_corner(),
                rect.right_bottom_corner(),
                rect.left_bottom_corner(),
            ];
            self.line(&[corners[0], corners[1], corners[2], corners[3], corners[0]], 2.0, true);
        } else {
            self.ctx.push_rounded_rect(&rect, thickness, radius, 4);
        }
        if shape.outline == Outline::Double {
            self.ctx.push_rounded_rect(&rect.deflate(3.0, 3.0), 1.0, radius / 2.0, 4);
        }
        self.commit(color_of(shape.mark, is_chosen));

        let place = |x: f32, y: f32| rect.position + Point::new(x, y) * zoom;
        if shape.is_first {
            self.dot(place(-17.0, 14.0), 4.0 * zoom, Color::WHITE);
            self.line(&[place(-17.0, 14.0), place(-5.0, 14.0)], 1.5, false);
            self.arrowhead(place(-17.0, 14.0), place(0.0, 14.0));
            self.commit(Color::WHITE);
        }
        if shape.has_breakpoint {
            self.dot(rect.right_top_corner(), 6.0, ALARM);
        }
        self.text(&shape.title, place(10.0, 5.0), TITLE_SIZE, Color::WHITE);
        for (row, note) in shape.notes.iter().enumerate() {
            self.text(
                note,
                place(10.0, TITLE_HEIGHT - 2.0 + row as f32 * NOTE_HEIGHT),
                NOTE_SIZE,
                NOTE,
            );
        }
    }

    fn arrow(&mut self, at: usize) {
        let (view, mark) = (self.view, self.view.diagram.arrows[at].mark);
        let points: Vec<Point> =
            view.routes[at].points.iter().map(|&point| view.on_canvas(point)).collect();
        let is_selected = view.diagram.selected == Some(Pick::Arrow(at));
        self.line(
            &points,
            if is_selected || mark == Mark::Lit { 2.6 } else { 1.4 },
            mark == Mark::Unused,
        );
        self.arrowhead(points[points.len() - 2], points[points.len() - 1]);
        self.commit(color_of(mark, is_selected));
    }

    fn label(&mut self, at: usize) {
        let (view, arrow) = (self.view, &self.view.diagram.arrows[at]);
        let rect = view.rect_on_canvas(view.routes[at].label);
        if arrow.label.is_empty()
            || NOTE_SIZE * view.zoom < SMALLEST_TEXT
            || !rect.intersects(self.widget.bounding_rect())
        {
            return;
        }
        self.ctx.push_rounded_rect_filled(&rect, 3.0, 2);
        self.commit(BACKGROUND.with_new_alpha(225));
        let color = color_of(arrow.mark, view.diagram.selected == Some(Pick::Arrow(at)));
        self.text(
            &arrow.label,
            rect.position + Point::new(3.0, 1.0) * view.zoom,
            NOTE_SIZE,
            if color == LINE { NOTE } else { color },
        );
    }

    fn line(&mut self, points: &[Point], thickness: f32, is_dashed: bool) {
        const DASH: f32 = 5.0;
        let mut drawn = 0;
        for pair in points.windows(2) {
            let pieces = if is_dashed {
                ((pair[1] - pair[0]).norm() / DASH).clamp(1.0, 400.0) as usize
            } else {
                1
            };
            let point = |piece: usize| pair[0].lerp(&pair[1], piece as f32 / pieces as f32);
            for piece in 0..pieces {
                drawn += 1;
                if !is_dashed || drawn % 2 == 1 {
                    self.ctx.push_line(point(piece), point(piece + 1), thickness);
                }
            }
        }
    }

    fn arrowhead(&mut self, from: Point, tip: Point) {
        let way = (tip - from).try_normalize(1e-4).unwrap_or_else(Point::x)
            * 9.0
            * self.view.zoom.max(0.6);
        let side = Point::new(-way.y, way.x) * 0.45;
        self.ctx.push_triangle_filled([tip, tip - way + side, tip - way - side]);
    }

    fn dot(&mut self, middle: Point, radius: f32, color: Color) {
        self.ctx.push_circle_filled(middle, radius, 16, Color::WHITE);
        self.commit(color);
    }

    fn text(&mut self, text: &str, corner: Point, size: f32, color: Color) {
        // Each size has its own atlas.
        let size = (size * self.view.zoom).round();
        if size < SMALLEST_TEXT {
            return;
        }
        let mut line = FormattedTextBuilder::new(BUILT_IN_FONT.resource())
            .with_text(text.to_owned())
            .with_font_size(size.into())
            .with_brush(Brush::Solid(color))
            .with_constraint(Point::repeat(f32::INFINITY))
            .build();
        line.measure_and_arrange();
        self.ctx.draw_text(self.clip(), corner.map(f32::round), &self.widget.material, &line);
    }

    fn commit(&mut self, color: Color) {
        self.ctx.commit(
            self.clip(),
            Brush::Solid(color),
            CommandTexture::None,
            &self.widget.material,
            None,
        );
    }

    fn clip(&self) -> Rect<f32> {
        self.widget.clip_bounds()
    }
}
