//! The states of charts and machines, written at their nodes.

use super::running::{Finder, Found};
use crate::space::project;
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    graph::SceneGraph,
    gui::{
        brush::Brush,
        canvas::CanvasBuilder,
        text::{TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        HorizontalAlignment, UiNode, UserInterface,
    },
    scene::{camera::Camera, Scene, SceneContainer},
};

/// More than these could not be read.
const MOST_LABELS: usize = 200;
const WIDTH: f32 = 240.0;

pub(super) struct Labels {
    canvas: Handle<UiNode>,
    texts: Vec<Handle<UiNode>>,
    finder: Finder,
}

impl Labels {
    pub fn open(ui: &mut UserInterface, host: Handle<UiNode>) -> Self {
        let ctx = &mut ui.build_ctx();
        let canvas = CanvasBuilder::new(WidgetBuilder::new().with_hit_test_visibility(false))
            .build(ctx)
            .to_base();
        ctx.link(canvas, host);
        Self { canvas, texts: Vec::new(), finder: Finder::default() }
    }

    pub fn show(&mut self, scenes: &SceneContainer, ui: &mut UserInterface) {
        let screen = ui.screen_size();
        let mut labels = Vec::new();
        let cameras: Vec<(Handle<Scene>, &Camera)> = scenes
            .pair_iter()
            .filter_map(|(handle, scene)| Some((handle, camera_of(scene)?)))
            .collect();
        self.finder.each(scenes, |found: Found| {
            let camera =
                cameras.iter().find(|(scene, _)| *scene == found.scene).map(|(_, camera)| camera);
            let place = camera.and_then(|camera| project(found.node.global_position(), camera));
            let place = place.map(|share| share.component_mul(&screen));
            let is_on_screen =
                |place: &Vector2<f32>| *place >= Vector2::zeros() && *place <= screen;
            if let Some(place) = place.filter(is_on_screen).filter(|_| labels.len() < MOST_LABELS) {
                labels.push((place, found.states()));
            }
        });
        for unused in self.texts.drain(labels.len().min(self.texts.len())..) {
            ui.send(unused, WidgetMessage::Remove);
        }
        while self.texts.len() < labels.len() {
            self.texts.push(add_text(self.canvas, ui));
        }
        for (&text, (place, states)) in self.texts.iter().zip(labels) {
            let place = ui.node(self.canvas).screen_to_local(place) - Vector2::x() * WIDTH / 2.0;
            ui.send(text, WidgetMessage::DesiredPosition(place));
            ui.send(text, TextMessage::Text(states));
        }
    }

    pub fn close(self, ui: &UserInterface) {
        ui.send(self.canvas, WidgetMessage::Remove);
    }
}

fn camera_of(scene: &Scene) -> Option<&Camera> {
    let mut cameras = scene.graph.linear_iter().filter_map(|node| node.cast::<Camera>());
    cameras.find(|camera| camera.is_globally_enabled() && camera.is_enabled())
}

fn add_text(canvas: Handle<UiNode>, ui: &mut UserInterface) -> Handle<UiNode> {
    let ctx = &mut ui.build_ctx();
    let widget = WidgetBuilder::new()
        .with_name("monitor-label")
        .with_width(WIDTH)
        .with_hit_test_visibility(false)
        .with_foreground(Brush::Solid(Color::opaque(255, 225, 90)).into());
    let text = TextBuilder::new(widget).with_font_size(16.0.into()).with_shadow(true);
    let text =
        text.with_horizontal_text_alignment(HorizontalAlignment::Center).build(ctx).to_base();
    ctx.link(text, canvas);
    text
}
