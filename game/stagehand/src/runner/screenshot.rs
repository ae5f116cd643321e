//! The picture in the window, as a PNG file.

use crate::engine::picture::{self, Framing};
use fyrox::{core::pool::Handle, plugin::PluginContext, scene::Scene};
use std::path::Path;

pub(super) fn write(
    path: &Path,
    level: Handle<Scene>,
    ctx: &mut PluginContext,
) -> Result<(), String> {
    let save =
        |picture: image::RgbImage| Ok(picture.save_with_format(path, image::ImageFormat::Png)?);
    picture::take(level, Framing::Window, ctx)
        .and_then(save)
        .map_err(|error| format!("Cannot write {}: {error}.", path.display()))
}
