//! What the game's screens do alike.

use crate::prelude::*;
use fyrox::{
    core::{
        algebra::{Matrix4, Point3},
        math::Rect,
    },
    gui::{
        image::{Image, ImageMessage},
        widget::WidgetMessage,
        UiContainer,
    },
    scene::camera::Camera,
};
use fyrox_stagehand::screen::{Screen, Screens};

/// Units of a screen that a widget over an object keeps from the sides, and from the top and bottom.
const MARGIN: Vector2<f32> = Vector2::new(190.0, 155.0);

/// Shows or hides a widget that the screens of older projects lack.
pub(crate) fn show(screen: &Screen, name: &str, is_shown: bool) {
    if screen.has(name) {
        screen.set_visible(name, is_shown);
    }
}

/// Sets a text that the screens of older projects lack.
pub(crate) fn write(screen: &Screen, name: &str, text: impl Into<String>) {
    if screen.has(name) {
        screen.set_text(name, text);
    }
}

/// `coal_ore` as `Coal ore`, and `IcePlain` as `Ice Plain`.
pub(crate) fn as_words(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        match letter {
            '_' => words.push(' '),
            _ if words.is_empty() => words.extend(letter.to_uppercase()),
            _ => words.push(letter),
        }
    }
    words
}

pub(crate) fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// Centres a widget of a canvas on a point of the level, or on the screen's edge that is nearest to it.
/// Returns where its top left corner is, and whether it only points the way.
pub(crate) fn place_over(
    screen: &Screen,
    name: &str,
    point: Vector3<f32>,
    ctx: &mut ScriptContext,
) -> Option<(Vector2<f32>, bool)> {
    let screens = ctx.screens();
    let camera = ctx.scene.graph.linear_iter().find_map(|node| node.cast::<Camera>())?;
    let ui = ctx.user_interfaces.try_get(screens.ui()).ok()?;
    let widget = ui.try_get_node(screen.widget(name)).ok()?;
    // From the camera's own transform, because its matrices are a frame old.
    let (eye, turn) = (camera.local_transform().position(), camera.local_transform().rotation());
    let ahead = Point3::from(**turn * Vector3::z());
    let view = Matrix4::look_at_rh(&Point3::origin(), &ahead, &(**turn * Vector3::y()));
    let seen = camera.projection().matrix(ui.screen_size()) * view * (point - **eye).push(1.0);

    let half = ui.screen_size() / screens.scale() / 2.0;
    let spot = Vector2::new(seen.x * half.x, -seen.y * half.y) / seen.w.abs().max(1e-3);
    let overshoot = spot.abs().component_div(&(half - MARGIN)).max().max(1e-3);
    let is_beyond = overshoot > 1.0 || seen.w < 0.0;
    let spot = if is_beyond { spot / overshoot } else { spot };
    let corner = half + spot - Vector2::new(widget.width(), widget.height()) / 2.0;
    screen.send(name, WidgetMessage::DesiredPosition(corner.map(f32::round)));
    Some((corner, is_beyond))
}

/// Has the topmost image called `backdrop` fill the window by losing its edges, and not by stretching.
pub(crate) fn crop_backdrop(screens: &Screens, uis: &UiContainer) {
    let (Some(handle), Ok(ui)) = (screens.find("backdrop", uis), uis.try_get(screens.ui())) else {
        return;
    };
    let Ok(image) = ui.try_get_of_type::<Image>(handle) else { return };
    let size = image.texture.as_ref().and_then(|it| it.state().data_ref()?.kind().rectangle_size());
    let Some(size) = size else { return };
    let stretch = ui.screen_size().component_div(&size.cast());
    let size = stretch / stretch.max().max(f32::EPSILON);
    let shown = Rect { position: (Vector2::repeat(1.0) - size) / 2.0, size };
    if *image.uv_rect != shown {
        ui.send(handle, ImageMessage::UvRect(shown));
    }
}
