//! The widget that shows a diagram, pans and zooms, and turns the pointer's moves into gestures.

use super::{
    paint::{Painter, KNOB_RADIUS},
    routes::{routes, Route},
    Diagram, Layout, Pick, Point,
};
use crate::widgets::Widget as WidgetHandle;
use fyrox::{
    core::{math::Rect, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    gui::{
        define_widget_deref,
        draw::DrawingContext,
        message::{KeyCode, MessageData, MouseButton, UiMessage},
        widget::{Widget, WidgetBuilder, WidgetMessage},
        BuildContext, Control, UiNode, UserInterface,
    },
};

/// Pixels that the pointer must move before a press is a drag.
const SLACK: f32 = 4.0;
const ZOOMS: (f32, f32) = (0.1, 2.5);

/// What the user has done on a canvas. Places are from the corner of the parent's inside.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Gesture {
    Select(Option<Pick>),
    Move { shape: usize, parent: Option<usize>, at: Point },
    Connect { from: usize, to: usize },
    Add { parent: Option<usize>, at: Point },
    Delete,
}

impl MessageData for Gesture {}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Drag {
    #[default]
    None,
    /// `grip` is the point of the diagram that stays under the pointer.
    Panning {
        grip: Point,
    },
    /// `grip` is where it was pressed, and `home` where its corner was.
    Moving {
        shape: usize,
        grip: Point,
        home: Point,
        has_begun: bool,
    },
    Connecting {
        from: usize,
    },
}

#[derive(Debug, Clone, Default)]
pub(super) struct View {
    pub diagram: Diagram,
    pub layout: Layout,
    pub routes: Vec<Route>,
    /// Where the diagram's origin is on the canvas.
    pan: Point,
    pub zoom: f32,
    /// The size of the canvas when the diagram was fitted to it. `None` once the user has taken over.
    fitted_to: Option<Point>,
    /// In the diagram.
    pub pointer: Point,
    pub hovered: Option<usize>,
    pub drag: Drag,
}

#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c9010")]
#[reflect(derived_type = "UiNode")]
pub(crate) struct Canvas {
    widget: Widget,
    #[visit(skip)]
    #[reflect(hidden)]
    view: View,
}

define_widget_deref!(Canvas);

impl Canvas {
    pub fn build(widget: WidgetBuilder, ctx: &mut BuildContext) -> WidgetHandle {
        let widget = widget.with_accepts_input(true).with_need_update(true).build(ctx);
        let view = View { zoom: 1.0, fitted_to: Some(Point::zeros()), ..View::default() };
        ctx.add_node(UiNode::new(Self { widget, view }))
    }

    pub fn show(canvas: WidgetHandle, diagram: Diagram, ui: &mut UserInterface) {
        let Ok(canvas) = ui.try_get_mut_of_type::<Self>(canvas) else { return };
        let view = &mut canvas.view;
        if view.diagram == diagram {
            return;
        }
        if view.diagram.shapes.len() != diagram.shapes.len() {
            (view.drag, view.hovered) = (Drag::None, None);
        }
        view.diagram = diagram;
        view.layout = Layout::of(&view.diagram);
        view.fitted_to = view.fitted_to.map(|_| Point::zeros());
        view.carry();
        canvas.invalidate_visual();
    }

    /// Shows all of the diagram, and keeps doing so until the user pans, zooms or drags.
    pub fn fit(canvas: WidgetHandle, ui: &mut UserInterface) {
        if let Ok(canvas) = ui.try_get_mut_of_type::<Self>(canvas) {
            canvas.view.fitted_to = Some(Point::zeros());
        }
    }

    fn press(&mut self, button: MouseButton, ui: &mut UserInterface) {
        let view = &mut self.view;
        let (grip, picked) = (view.pointer, view.picked());
        let knob = view.hovered.filter(|&at| view.is_on_knob(at));
        view.drag = match (button, knob, picked) {
            (MouseButton::Left, Some(from), _) => Drag::Connecting { from },
            (MouseButton::Left, _, Some(Pick::Shape(shape))) => Drag::Moving {
                shape,
                grip,
                home: view.layout.rects[shape].position,
                has_begun: false,
            },
            _ => Drag::Panning { grip },
        };
        if button == MouseButton::Left && knob.is_none() {
            ui.post(self.handle(), Gesture::Select(picked));
        }
        ui.capture_mouse(self.handle());
    }

    fn release(&mut self, ui: &mut UserInterface) {
        ui.release_mouse_capture();
        let view = &mut self.view;
        let target = view.drop_target();
        let gesture = match std::mem::take(&mut view.drag) {
            Drag::Connecting { from } if !view.is_on_knob(from) => {
                target.map(|to| Gesture::Connect { from, to })
            }
            Drag::Moving { shape, has_begun: true, .. } => {
                let at = view.layout.rects[shape].position - view.layout.corner_inside(target);
                Some(Gesture::Move { shape, parent: target, at })
            }
            _ => None,
        };
        // The owner shows the result, if it takes the gesture.
        view.layout = Layout::of(&view.diagram);
        view.carry();
        gesture.into_iter().for_each(|gesture| ui.post(self.handle(), gesture));
    }

    fn point_at(&mut self, on_screen: Point) {
        let on_canvas = self.screen_to_local(on_screen);
        let view = &mut self.view;
        if let Drag::Panning { grip } = view.drag {
            let pan = on_canvas - grip * view.zoom;
            view.fitted_to = view.fitted_to.filter(|_| (pan - view.pan).norm() < 1.0);
            view.pan = pan;
        }
        view.pointer = (on_canvas - view.pan) / view.zoom;
        if let Drag::Moving { grip, has_begun, .. } = &mut view.drag {
            *has_begun |= (view.pointer - *grip).norm() * view.zoom > SLACK;
            view.carry();
        }
        view.hovered =
            view.hovered.filter(|&at| view.is_on_knob(at)).or_else(|| view.shape_at(|_| true));
    }

    fn zoom_by(&mut self, notches: f32) {
        let view = &mut self.view;
        let on_canvas = view.on_canvas(view.pointer);
        view.zoom = (view.zoom * 1.15_f32.powf(notches.clamp(-3.0, 3.0))).clamp(ZOOMS.0, ZOOMS.1);
        (view.pan, view.fitted_to) = (on_canvas - view.pointer * view.zoom, None);
    }
}

impl View {
    pub fn on_canvas(&self, point: Point) -> Point {
        point * self.zoom + self.pan
    }

    pub fn rect_on_canvas(&self, rect: Rect<f32>) -> Rect<f32> {
        Rect {
            position: self.on_canvas(rect.position).map(f32::round),
            size: (rect.size * self.zoom).map(f32::round),
        }
    }

    /// The dot from which an arrow is drawn.
    pub fn knob(&self, shape: usize) -> Point {
        self.layout.rects[shape].right_top_corner() + Point::y() * 14.0
    }

    fn is_on_knob(&self, shape: usize) -> bool {
        (self.pointer - self.knob(shape)).norm() * self.zoom <= KNOB_RADIUS + 3.0
    }

    pub fn is_carried(&self, at: usize) -> bool {
        matches!(self.drag, Drag::Moving { shape, has_begun: true, .. } if self.layout.is_within(at, shape))
    }

    /// The shape that the drag would end in.
    pub fn drop_target(&self) -> Option<usize> {
        match self.drag {
            Drag::Connecting { .. } => self.shape_at(|_| true),
            Drag::Moving { has_begun: true, .. } if self.diagram.can_nest => {
                self.shape_at(|at| !self.is_carried(at))
            }
            _ => None,
        }
    }

    fn shape_at(&self, counts: impl Fn(usize) -> bool) -> Option<usize> {
        self.layout
            .order
            .iter()
            .rev()
            .copied()
            .find(|&at| self.layout.rects[at].contains(self.pointer) && counts(at))
    }

    fn picked(&self) -> Option<Pick> {
        let shape = self.shape_at(|_| true);
        let arrow =
            || self.routes.iter().rposition(|route| route.is_at(self.pointer, 5.0 / self.zoom));
        match shape {
            Some(shape) if !self.layout.has_children[shape] => Some(Pick::Shape(shape)),
            _ => arrow().map(Pick::Arrow).or(shape.map(Pick::Shape)),
        }
    }

    /// Puts the shape that is being dragged under the pointer, and routes the arrows.
    fn carry(&mut self) {
        if let Drag::Moving { shape, grip, home, has_begun: true } = self.drag {
            let way = home + self.pointer - grip - self.layout.rects[shape].position;
            for at in 0..self.layout.rects.len() {
                if self.is_carried(at) {
                    self.layout.rects[at].position += way;
                }
            }
            self.fitted_to = None;
        }
        self.routes = routes(&self.diagram, &self.layout);
    }

    fn fit(&mut self, canvas: Point) {
        let labels = self.routes.iter().map(|route| &route.label);
        let bounds = self.layout.rects.iter().chain(labels).copied().reduce(|mut all, rect| {
            all.extend_to_contain(rect);
            all
        });
        let bounds = bounds.unwrap_or_default().inflate(28.0, 18.0);
        self.zoom = canvas.component_div(&bounds.size).min().clamp(ZOOMS.0, 1.0);
        (self.pan, self.fitted_to) = (canvas / 2.0 - bounds.center() * self.zoom, Some(canvas));
    }
}

impl Control for Canvas {
    fn draw(&self, ctx: &mut DrawingContext) {
        Painter { view: &self.view, widget: &self.widget, ctx }.paint();
    }

    fn update(&mut self, _: f32, _: &mut UserInterface) {
        let size = self.actual_local_size();
        if self.view.fitted_to.is_some_and(|fitted| fitted != size) {
            self.view.fit(size);
            self.invalidate_visual();
        }
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
        match message.data() {
            Some(&WidgetMessage::MouseDown { pos, button }) => {
                self.point_at(pos);
                self.press(button, ui);
            }
            Some(&WidgetMessage::MouseMove { pos, .. }) => self.point_at(pos),
            Some(WidgetMessage::MouseUp { .. }) => self.release(ui),
            Some(&WidgetMessage::MouseWheel { amount, .. }) => self.zoom_by(amount),
            Some(WidgetMessage::DoubleClick { button: MouseButton::Left }) => {
                let view = &self.view;
                let parent = view.shape_at(|_| true);
                let is_free = !matches!(view.picked(), Some(Pick::Arrow(_)))
                    && parent.is_none_or(|at| view.layout.has_children[at]);
                if is_free {
                    let at =
                        view.pointer - view.layout.corner_inside(parent) - Point::new(45.0, 14.0);
                    ui.post(self.handle(), Gesture::Add { parent, at });
                }
            }
            Some(WidgetMessage::KeyDown(KeyCode::Delete)) => {
                ui.post(self.handle(), Gesture::Delete)
            }
            _ => return,
        }
        message.set_handled(true);
        self.invalidate_visual();
    }
}

/// Where a shape's title or an arrow's label is on the screen, and the shape's knob. Tests use it.
#[doc(hidden)]
pub fn place_in_diagram(canvas: &str, text: &str, ui: &UserInterface) -> Option<[Point; 2]> {
    let canvas = ui.try_get_of_type::<Canvas>(ui.find_handle_by_name_from_root(canvas)).ok()?;
    let view = &canvas.view;
    let points = match view.diagram.shapes.iter().position(|shape| shape.title == text) {
        Some(at) => [view.layout.rects[at].position + Point::new(30.0, 14.0), view.knob(at)],
        None => {
            [view.routes[view.diagram.arrows.iter().position(|arrow| arrow.label == text)?]
                .label
                .center(); 2]
        }
    };
    Some(points.map(|point| canvas.local_to_screen(view.on_canvas(point))))
}
