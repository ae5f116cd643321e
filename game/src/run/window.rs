//! What a run needs only when it has a window.

use fyrox::{
    core::log::Log, engine::GraphicsContext, plugin::PluginContext, renderer::QualitySettings,
};

#[derive(Default)]
pub(super) struct WindowState {
    has_quality: bool,
}

impl WindowState {
    pub fn update(&mut self, ctx: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else {
            return;
        };
        if !std::mem::replace(&mut self.has_quality, true) {
            // Pixel art wants no smoothing, and without these effects software OpenGL keeps up.
            let mut quality = QualitySettings::low();
            (quality.fxaa, quality.use_ssao) = (false, false);
            quality.hdr_settings.bloom_settings.use_bloom = false;
            Log::verify(graphics.renderer.set_quality_settings(&quality));
        }
    }
}
