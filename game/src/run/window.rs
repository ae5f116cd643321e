//! What a run needs only when it has a window.

use crate::settings::Settings;
use fyrox::{
    core::log::Log, engine::GraphicsContext, plugin::PluginContext, renderer::QualitySettings,
    window::Fullscreen,
};

#[derive(Default)]
pub(super) struct WindowState {
    fullscreen: Option<bool>,
}

impl WindowState {
    pub fn update(&mut self, settings: &Settings, ctx: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else {
            return;
        };
        if self.fullscreen.is_none() {
            // Pixel art wants no smoothing, and without these effects software OpenGL keeps up.
            let mut quality = QualitySettings::low();
            (quality.fxaa, quality.use_ssao) = (false, false);
            quality.hdr_settings.bloom_settings.use_bloom = false;
            Log::verify(graphics.renderer.set_quality_settings(&quality));
        }
        if self.fullscreen.replace(settings.fullscreen) != Some(settings.fullscreen) {
            graphics
                .window
                .set_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
    }
}
