//! Reading the picture in the window. That cannot be done once a frame has been shown, so the frame is
//! drawn again.

use fyrox::{
    core::{math::Rect, pool::Handle},
    engine::GraphicsContext,
    graphics::{
        framebuffer::{Attachment, ReadTarget},
        gpu_texture::PixelKind,
    },
    plugin::PluginContext,
    renderer::ui_renderer::UiRenderInfo,
    scene::Scene,
};
use image::{DynamicImage, RgbImage, RgbaImage};
use std::error::Error;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Framing {
    /// The level and the screens, at the window's size.
    Window,
    /// The middle of the level alone, at this width and height.
    Level(u32, u32),
}

pub(crate) fn take(
    level: Handle<Scene>,
    framing: Framing,
    ctx: &mut PluginContext,
) -> Result<RgbImage, Box<dyn Error>> {
    let GraphicsContext::Initialized(graphics) = ctx.graphics_context else {
        return Err("there is no window".into());
    };
    let (renderer, resource_manager) = (&mut graphics.renderer, ctx.resource_manager);
    // It still holds the last frame's sprites, which would be drawn beside this one's.
    renderer.dynamic_surface_cache.clear();
    if let Ok(scene) = ctx.scenes.try_get(level) {
        renderer.render_scene(level, scene, ctx.elapsed_time, 0.0, resource_manager)?;
    }
    for ui in ctx.user_interfaces.iter().filter(|_| framing == Framing::Window) {
        renderer.render_ui(UiRenderInfo {
            ui,
            render_target: None,
            clear_color: Default::default(),
            resource_manager,
        })?;
    }
    let (window, server) = (renderer.get_frame_size(), renderer.graphics_server());
    let (width, height) = match framing {
        Framing::Window => window,
        Framing::Level(width, height) => (width, height),
    };
    let texture = server.create_2d_render_target(
        "Picture",
        PixelKind::RGBA8,
        width as usize,
        height as usize,
    )?;
    let copy = server.create_frame_buffer(None, vec![Attachment::color(texture)])?;
    let (w, h) = (width as i32, height as i32);
    // Clearing switches off the scissor box that the UI leaves on.
    copy.clear(Rect::new(0, 0, w, h), None, None, None);
    let (window_w, window_h) = (window.0 as i32, window.1 as i32);
    let left = (window_w - window_h * w / h.max(1)).max(0) / 2;
    let bottom = (window_h - window_w * h / w.max(1)).max(0) / 2;
    let (right, top) = (window_w - left, window_h - bottom);
    // Upside down, because OpenGL's rows run upwards.
    server.back_buffer().blit_to(&copy, left, bottom, right, top, 0, h, w, 0, true, false, false);
    let pixels = copy.read_pixels(ReadTarget::Color(0));
    let pixels = pixels.and_then(|pixels| RgbaImage::from_raw(width, height, pixels));
    Ok(DynamicImage::from(pixels.ok_or("the window's pixels cannot be read")?).into_rgb8())
}
