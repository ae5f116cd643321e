//! The widget that draws all floating texts and screen flashes, in one call for each sheet of letters.

use crate::{macros::derives::*, screen::DESIGN_SIZE};
use fyrox::{
    core::{algebra::Vector2, color::Color, math::Rect, pool::Handle},
    fxhash::FxHashSet,
    graph::SceneGraph,
    gui::{
        brush::Brush,
        define_widget_deref,
        draw::{CommandTexture, Draw, DrawingContext, Vertex},
        font::{FontHeight, FontResource},
        message::UiMessage,
        widget::{Widget, WidgetBuilder},
        Control, UiNode, UiUpdateSwitches, UserInterface,
    },
};
use std::f32::consts::FRAC_1_SQRT_2 as SLANT;

/// An outline is the letter again, moved each of these ways.
const AROUND: [[f32; 2]; 8] = [
    [1.0, 0.0],
    [SLANT, SLANT],
    [0.0, 1.0],
    [-SLANT, SLANT],
    [-1.0, 0.0],
    [-SLANT, -SLANT],
    [0.0, -1.0],
    [SLANT, -SLANT],
];

/// Its lengths are in units, of which the picture is as many high as a screen's design.
#[derive(Debug, Clone, Copy)]
pub(super) struct Letter {
    /// From (0, 0) at the top left of the picture to (1, 1).
    pub anchor: Vector2<f32>,
    /// Measured from the anchor.
    pub bounds: Rect<f32>,
    /// Where its corners are on its sheet.
    pub corners: [Vector2<f32>; 4],
    pub color: Color,
    /// Its colour and width.
    pub outline: (Color, f32),
    pub starts_text: bool,
}

#[derive(Debug, Clone)]
struct Sheet {
    font: FontResource,
    height: f32,
    page: usize,
    letters: Vec<Letter>,
}

/// What is to be drawn in one frame. Its lists keep their memory from frame to frame.
#[derive(Debug, Clone, Default)]
pub(super) struct Picture {
    pub pixels_a_unit: f32,
    pub veils: Vec<Color>,
    sheets: Vec<Sheet>,
}

impl Picture {
    pub fn sheet(&mut self, font: &FontResource, height: f32, page: usize) -> &mut Vec<Letter> {
        let is_it = |sheet: &Sheet| (&sheet.font, sheet.height, sheet.page) == (font, height, page);
        let at = self.sheets.iter().position(is_it).unwrap_or_else(|| {
            self.sheets.push(Sheet { font: font.clone(), height, page, letters: Vec::new() });
            self.sheets.len() - 1
        });
        &mut self.sheets[at].letters
    }

    fn is_blank(&self) -> bool {
        self.veils.is_empty() && self.sheets.iter().all(|sheet| sheet.letters.is_empty())
    }
}

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5013")]
#[reflect(derived_type = "UiNode")]
struct OverlayWidget {
    widget: Widget,
    #[visit(skip)]
    #[reflect(hidden)]
    picture: Picture,
}

define_widget_deref!(OverlayWidget);

fn push_quad(
    bounds: Rect<f32>,
    corners: &[Vector2<f32>; 4],
    color: Color,
    to: &mut DrawingContext,
) {
    let first = to.last_vertex_index();
    for (share, &tex_coord) in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].iter().zip(corners)
    {
        let pos = bounds.position + bounds.size.component_mul(&Vector2::from(*share));
        to.push_vertex_raw(Vertex { pos, tex_coord, color });
    }
    to.push_triangle(first, first + 1, first + 2);
    to.push_triangle(first, first + 2, first + 3);
}

impl Control for OverlayWidget {
    fn draw(&self, to: &mut DrawingContext) {
        let size = self.actual_local_size();
        let unit = size.y / DESIGN_SIZE.y;
        let place = |letter: &Letter, shift: Vector2<f32>| Rect {
            position: letter.anchor.component_mul(&size) + (letter.bounds.position + shift) * unit,
            size: letter.bounds.size * unit,
        };
        let (clip, white) = (self.clip_bounds(), Brush::Solid(Color::WHITE));
        for Sheet { font, height, page, letters } in &self.picture.sheets {
            for text in letters.chunk_by(|_, next| !next.starts_text) {
                for letter in text {
                    let (color, width) = letter.outline;
                    for way in AROUND {
                        push_quad(
                            place(letter, Vector2::from(way) * width),
                            &letter.corners,
                            color,
                            to,
                        );
                    }
                }
                for letter in text {
                    push_quad(place(letter, Vector2::zeros()), &letter.corners, letter.color, to);
                }
            }
            let (font, height) = (font.clone(), FontHeight(*height));
            let texture = CommandTexture::Font { font, height, page_index: *page };
            to.commit(clip, white.clone(), texture, &self.material, None);
        }
        for &color in &self.picture.veils {
            push_quad(self.bounding_rect(), &[Vector2::zeros(); 4], color, to);
        }
        to.commit(clip, white, CommandTexture::None, &self.material, None);
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}

/// The two such widgets: one below the other children of their parent, and one above everything.
#[derive(Default)]
pub(super) struct Overlays {
    widgets: [Handle<UiNode>; 2],
    pub is_showing: bool,
}

impl Overlays {
    /// `fill` is told whether a picture is the upper one.
    pub fn show(
        &mut self,
        ui: &mut UserInterface,
        parent: Handle<UiNode>,
        mut fill: impl FnMut(&mut Picture, bool),
    ) {
        let was_showing = std::mem::take(&mut self.is_showing);
        for (handle, is_on_top) in self.widgets.iter_mut().zip([false, true]) {
            if ui.try_get_of_type::<OverlayWidget>(*handle).is_err() {
                let widget =
                    WidgetBuilder::new().with_name("stagehand-feel").with_draw_on_top(is_on_top);
                let widget = widget.with_hit_test_visibility(false).build(&ui.build_ctx());
                *handle =
                    ui.add_node(UiNode::new(OverlayWidget { widget, picture: Picture::default() }));
                ui.link_nodes(*handle, parent, true);
                ui.node(parent).invalidate_layout();
                ui.update_layout(ui.screen_size());
            }
            let Ok(widget) = ui.try_get_mut_of_type::<OverlayWidget>(*handle) else { continue };
            let picture = &mut widget.picture;
            picture.pixels_a_unit = widget.widget.screen_bounds().h() / DESIGN_SIZE.y;
            picture.veils.clear();
            picture.sheets.iter_mut().for_each(|sheet| sheet.letters.clear());
            fill(picture, is_on_top);
            self.is_showing |= !picture.is_blank();
            widget.invalidate_visual();
        }
        if was_showing || self.is_showing {
            // The engine has drawn the interface already, and the texts would lag behind the camera.
            let only_drawing = UiUpdateSwitches { node_overrides: Some(FxHashSet::default()) };
            ui.update(ui.screen_size(), 0.0, &only_drawing);
            ui.need_render = true;
        }
    }

    pub fn widgets(&self) -> [Handle<UiNode>; 2] {
        self.widgets
    }
}
