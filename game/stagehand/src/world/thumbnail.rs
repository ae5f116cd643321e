//! The small picture of a level that a save has.

use crate::{
    engine::picture::{self, Framing},
    save::Later,
};
use base64::{engine::general_purpose::STANDARD as BASE64, Engine};
use fyrox::{core::pool::Handle, plugin::PluginContext, scene::Scene};

const WIDTH: u32 = 256;
const HEIGHT: u32 = 144;

/// A PNG in base 64. With no window there is none.
pub(super) fn take(level: Handle<Scene>, ctx: &mut PluginContext) -> Option<Later<String>> {
    // The copy from the window does not blend, so it is larger, and is averaged down.
    let large = picture::take(level, Framing::Level(2 * WIDTH, 2 * HEIGHT), ctx).ok()?;
    Some(Later::new(move || {
        let mut png = std::io::Cursor::new(Vec::new());
        let small = image::imageops::thumbnail(&large, WIDTH, HEIGHT);
        let written = small.write_to(&mut png, image::ImageFormat::Png);
        written.map(|()| BASE64.encode(png.into_inner())).unwrap_or_default()
    }))
}
