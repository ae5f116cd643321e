//! The picture and the lines that the Saves Menu shows of one save.

use crate::{save::SaveInfo, screen::Screen};
use fyrox::{
    asset::untyped::ResourceKind,
    core::uuid::Uuid,
    gui::image::ImageMessage,
    resource::texture::{
        CompressionOptions, TextureImportOptions, TextureResource, TextureResourceExtension,
    },
};

/// A screen may lack either widget.
pub(super) fn show(info: Option<&SaveInfo>, screen: &Screen) {
    if screen.has("details") {
        let text = info.map(|info| describe(info, screen));
        screen.set_text("details", text.unwrap_or_else(|| screen.say("No save", &[])));
    }
    if screen.has("thumbnail") {
        let picture = info.and_then(|info| picture(info.thumbnail.as_ref()?));
        screen.set_visible("thumbnail", picture.is_some());
        screen.send("thumbnail", ImageMessage::Texture(picture));
    }
}

fn picture(png: &[u8]) -> Option<TextureResource> {
    let options =
        TextureImportOptions::default().with_compression(CompressionOptions::NoCompression);
    TextureResource::load_from_memory(Uuid::new_v4(), ResourceKind::Embedded, png, options).ok()
}

/// An age needs no time zone, and no way of writing dates.
fn describe(info: &SaveInfo, screen: &Screen) -> String {
    let age = match info.age().map_or(0, |age| age.as_secs() / 60) {
        0 => screen.say("Saved just now", &[]),
        minutes @ ..120 => screen.say("Saved {0} min ago", &[&minutes]),
        minutes @ ..2880 => screen.say("Saved {0} hours ago", &[&(minutes / 60)]),
        minutes => screen.say("Saved {0} days ago", &[&(minutes / 1440)]),
    };
    let seconds = info.play_time.as_secs();
    let time = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    let lines = [info.summary.clone(), screen.say("Played for {0}", &[&time]), age];
    lines.join("\n").trim_start().to_owned()
}
