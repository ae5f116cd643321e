//! The picture in the window, as a PNG file.

use fyrox::{
    core::pool::Handle,
    engine::GraphicsContext,
    graphics::{
        framebuffer::{Attachment, ReadTarget},
        gpu_texture::PixelKind,
    },
    plugin::PluginContext,
    renderer::ui_renderer::UiRenderInfo,
    scene::Scene,
};
use std::{error::Error, path::Path};

pub(super) fn write(
    path: &Path,
    level: Handle<Scene>,
    ctx: &mut PluginContext,
) -> Result<(), String> {
    let save =
        |picture: image::RgbImage| Ok(picture.save_with_format(path, image::ImageFormat::Png)?);
    capture(level, ctx)
        .and_then(save)
        .map_err(|error| format!("Cannot write {}: {error}.", path.display()))
}

/// The window cannot be read once a frame has been shown, so the frame is drawn again.
fn capture(
    level: Handle<Scene>,
    ctx: &mut PluginContext,
) -> Result<image::RgbImage, Box<dyn Error>> {
    let GraphicsContext::Initialized(graphics) = ctx.graphics_context else {
        return Err("there is no window".into());
    };
    let (renderer, resource_manager) = (&mut graphics.renderer, ctx.resource_manager);
    if let Ok(scene) = ctx.scenes.try_get(level) {
        renderer.render_scene(level, scene, ctx.elapsed_time, ctx.dt, resource_manager)?;
    }
    for ui in ctx.user_interfaces.iter() {
        renderer.render_ui(UiRenderInfo {
            ui,
            render_target: None,
            clear_color: Default::default(),
            resource_manager,
        })?;
    }
    let ((width, height), server) = (renderer.get_frame_size(), renderer.graphics_server());
    let texture = server.create_2d_render_target(
        "Screenshot",
        PixelKind::RGBA8,
        width as usize,
        height as usize,
    )?;
    let copy = server.create_frame_buffer(None, vec![Attachment::color(texture)])?;
    let (w, h) = (width as i32, height as i32);
    // Clearing switches off the scissor box that the UI leaves on.
    copy.clear(fyrox::core::math::Rect::new(0, 0, w, h), None, None, None);
    // Upside down, because OpenGL's rows run upwards.
    server.back_buffer().blit_to(&copy, 0, 0, w, h, 0, h, w, 0, true, false, false);
    let pixels = copy
        .read_pixels(ReadTarget::Color(0))
        .and_then(|pixels| image::RgbaImage::from_raw(width, height, pixels));
    Ok(image::DynamicImage::from(pixels.ok_or("the window's pixels cannot be read")?).into_rgb8())
}
