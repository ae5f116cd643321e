//! The icon of an item that has none: a question mark on a tile, whose colour tells items apart.

use fyrox::{
    asset::untyped::ResourceKind,
    core::{
        color::{Color, Hsv},
        uuid::Uuid,
    },
    resource::texture::{
        TextureKind, TextureMagnificationFilter, TexturePixelKind, TextureResource,
        TextureResourceExtension,
    },
};

const SIDE: u32 = 12;

/// `.` is clear, `o` is the tile and `#` is the mark.
const PICTURE: &str = "\
    ............\
    ..oooooooo..\
    .ooo####ooo.\
    .oo##oo##oo.\
    .oooooo##oo.\
    .ooooo##ooo.\
    .oooo##oooo.\
    .oooooooooo.\
    .oooo##oooo.\
    .oooo##oooo.\
    ..oooooooo..\
    ............";

pub(super) fn icon_for(id: &str) -> Option<TextureResource> {
    let hue = fyrox::fxhash::hash32(id) % 360;
    let tile = Color::from(Hsv::new(hue as f32, 55.0, 60.0));
    let pixel = |mark: char| match mark {
        '#' => [255; 4],
        'o' => [tile.r, tile.g, tile.b, 255],
        _ => [0; 4],
    };
    let icon = TextureResource::from_bytes(
        Uuid::new_v4(),
        TextureKind::Rectangle { width: SIDE, height: SIDE },
        TexturePixelKind::RGBA8,
        PICTURE.chars().flat_map(pixel).collect(),
        ResourceKind::Embedded,
    )?;
    icon.data_ref().set_magnification_filter(TextureMagnificationFilter::Nearest);
    Some(icon)
}
