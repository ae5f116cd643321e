//! One font and an outline for the texts of all screens.

use super::TextPlugin;
use crate::{context::plugin, macros::derives::*};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        math::TriangleDefinition,
    },
    gui::{
        brush::Brush,
        draw::{Command, CommandTexture, RenderData, Vertex},
        font::FontResource,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

/// An outline is the text again, moved each of these ways.
const AROUND: [[f32; 2]; 8] = [
    [1.0, 0.0],
    [1.0, 1.0],
    [0.0, 1.0],
    [-1.0, 1.0],
    [-1.0, 0.0],
    [-1.0, -1.0],
    [0.0, -1.0],
    [1.0, -1.0],
];

/// A text whose brightness is within this of the outline's would only be thickened by it.
const LEAST_CONTRAST: f32 = 0.25;

script! {
    /// Gives the texts of every screen one font and an outline, the kit's own screens too. It lasts for
    /// the rest of the game.
    #[non_exhaustive]
    TextStyle "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc0f0" {
        /// Takes the place of the engine's font, in the screens that open from now on. Empty keeps that.
        #[reflect(tag = "start")]
        font: Option<FontResource>,
        /// The outline's colour. A text that is about as bright has no outline.
        #[reflect(tag = "start")]
        outline: Color = Color::BLACK,
        /// The outline's width, as a share of the font's size. With 0 there is none.
        #[reflect(min_value = 0.0, max_value = 0.15, step = 0.01)]
        #[reflect(tag = "start")]
        outline_width: f32 = 0.06,
    }
}

impl ScriptTrait for TextStyle {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(text) = plugin::<TextPlugin>(&ctx.plugins) {
            text.set_style(self.clone());
        }
        Ok(())
    }
}

fn brightness(color: Color) -> f32 {
    color.as_frgb().dot(&Vector3::new(0.3, 0.6, 0.1))
}

impl TextStyle {
    /// Puts an outline under each text of a picture that the engine has just drawn. The engine's own
    /// shadow only stretches each letter, which leaves its inner edges bare.
    pub(super) fn add_outlines(&self, picture: &mut RenderData) {
        if *self.outline_width <= 0.0 {
            return;
        }
        let commands = std::mem::take(&mut picture.command_buffer);
        picture.command_buffer.reserve(2 * commands.len());
        for command in commands {
            let outline = self.outline_of(&command, picture);
            picture.command_buffer.extend(outline);
            picture.command_buffer.push(command);
        }
    }

    fn outline_of(&self, text: &Command, picture: &mut RenderData) -> Option<Command> {
        let (CommandTexture::Font { height, .. }, Brush::Solid(color)) =
            (&text.texture, &text.brush)
        else {
            return None;
        };
        let RenderData { vertex_buffer: vertices, triangle_buffer: triangles, .. } = picture;
        let corners = triangles[text.triangles.clone()].iter().flat_map(|it| it.0);
        let (first, last) = (corners.clone().min()?, corners.max()?);
        // Floating texts have their colours in their vertices, and outlines of their own.
        let is_floating = vertices[first as usize].color != Color::WHITE;
        if is_floating || (brightness(*color) - brightness(*self.outline)).abs() < LEAST_CONTRAST {
            return None;
        }

        let pixels = (height.0 * *self.outline_width).round().max(1.0);
        let width = pixels / text.transform.transform_vector(&Vector2::x()).norm();
        let start = triangles.len();
        for way in AROUND {
            let shift = vertices.len() as u32 - first;
            for at in first..=last {
                let vertex = vertices[at as usize];
                vertices.push(Vertex { pos: vertex.pos + Vector2::from(way) * width, ..vertex });
            }
            for at in text.triangles.clone() {
                triangles.push(TriangleDefinition(triangles[at].0.map(|corner| corner + shift)));
            }
        }
        let alpha = u16::from(self.outline.a) * u16::from(color.a) / 255;
        Some(Command {
            clip_bounds: text.clip_bounds.inflate(pixels, pixels),
            brush: Brush::Solid(self.outline.with_new_alpha(alpha as u8)),
            triangles: start..triangles.len(),
            ..text.clone()
        })
    }
}
