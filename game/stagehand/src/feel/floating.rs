//! Floating texts: what each says, where it is, and the letters that are drawn for it.

use super::{
    kinds::Text,
    overlay::{Letter, Picture},
    plays::Elapsed,
};
use crate::{deadline::reached, owner::Owner, screen::Screens, space::project, tween::Ease};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        math::Rect,
        pool::Handle,
    },
    gui::font::{Font, FontResource, BUILT_IN_BOLD},
    scene::{camera::Camera, Scene},
};
use std::collections::VecDeque;

/// Texts that one scene shows at once. One more takes the place of the oldest.
const MOST_TEXTS: usize = 2048;
/// Letters of one text that are shown.
const MOST_LETTERS: usize = 128;
/// Seconds in which a text shrinks from large to its own size.
const POP_SECONDS: f32 = 0.12;
/// The share of its life in which a text shrinks away.
const LEAVING_SHARE: f32 = 0.2;

pub(super) struct FloatingText {
    pub look: Text,
    /// What it shows.
    pub words: String,
    pub number: f32,
    pub at: Vector3<f32>,
    pub target: Owner,
    pub scale: f32,
    /// From -1 to 1: how far it drifts to the side.
    pub drift: f32,
    pub is_real: bool,
    /// Seconds since it was last added to.
    pub age: f64,
}

/// Oldest first.
#[derive(Default)]
pub(super) struct FloatingTexts(VecDeque<FloatingText>);

impl FloatingText {
    pub fn font(&self) -> FontResource {
        self.look
            .font
            .clone()
            .filter(|font| font.is_ok())
            .unwrap_or_else(|| BUILT_IN_BOLD.resource())
    }

    fn takes_in(&self, new: &Self) -> bool {
        self.target.script_id.node == new.target.script_id.node
            && new.target.script_id.node.is_some()
            && !reached(self.age - new.age, self.look.merge_seconds.into())
            && !self.target.term_has_ended()
            && self.look == new.look
    }

    /// Adds its letters to `picture`, with `anchor` as its place on the screen.
    fn write(&self, anchor: Vector2<f32>, picture: &mut Picture) {
        let (look, age) = (&self.look, self.age as f32);
        let share = age / look.seconds;
        let pop = 1.0 + 0.5 * (1.0 - age / POP_SECONDS).max(0.0);
        let size = look.size * self.scale * pop * ((1.0 - share) / LEAVING_SHARE).min(1.0);
        let middle = Vector2::new(self.drift * look.spread, -look.rise) * Ease::CubicOut.at(share);
        // Few heights mean few sheets of letters, and so few draw calls.
        let pixels = (look.size * picture.pixels_a_unit) as u32;
        let height = pixels.clamp(16, 128).next_power_of_two() as f32;
        let (font, scale) = (self.font(), size / height);
        let mut state = font.state();
        let Some(glyphs) = state.data() else { return };
        let letters =
            self.words.chars().take(MOST_LETTERS).map(|it| if it.is_control() { ' ' } else { it });
        let advance =
            |glyphs: &mut Font, letter| glyphs.glyph(letter, height).map_or(0.0, |it| it.advance);
        let width: f32 = letters.clone().map(|letter| advance(glyphs, letter)).sum();
        let mut pen = Vector2::new(-width / 2.0, height * 0.35);
        for (at, letter) in letters.enumerate() {
            let Some(glyph) = glyphs.glyph(letter, height) else { continue };
            let corner =
                pen + Vector2::new(glyph.bitmap_left, -glyph.bitmap_top - glyph.bitmap_height);
            let extent = Vector2::new(glyph.bitmap_width, glyph.bitmap_height);
            picture.sheet(&font, height, glyph.page_index).push(Letter {
                anchor,
                bounds: Rect { position: middle + corner * scale, size: extent * scale },
                corners: glyph.tex_coords,
                color: look.color,
                outline: (outline_for(look.color), size * 0.07),
                starts_text: at == 0,
            });
            pen.x += glyph.advance;
        }
    }
}

/// Either the text or its outline then stands out from any background.
fn outline_for(color: Color) -> Color {
    let brightness = 0.3 * f32::from(color.r) + 0.6 * f32::from(color.g) + 0.1 * f32::from(color.b);
    let outline = if brightness < 60.0 { Color::WHITE } else { Color::opaque(12, 10, 16) };
    outline.with_new_alpha(color.a)
}

impl FloatingTexts {
    /// Shows `text`, or adds its number to one that its target has just got. Returns the one shown.
    pub fn add(&mut self, mut text: FloatingText, screens: &Screens) -> &FloatingText {
        let earlier = self.0.iter().rposition(|earlier| earlier.takes_in(&text));
        if let Some(earlier) = earlier.and_then(|at| self.0.remove(at)) {
            text.number += earlier.number;
            text.drift = earlier.drift;
        } else if self.0.len() == MOST_TEXTS {
            self.0.pop_front();
        }
        let number = format!("{:.*}", text.look.decimals.min(6) as usize, text.number);
        text.words = screens.say(&text.look.text, &[&number]);
        self.0.push_back(text);
        &self.0[self.0.len() - 1]
    }

    pub fn advance(&mut self, elapsed: Elapsed) {
        self.0.retain_mut(|text| {
            text.age += elapsed.on(text.is_real);
            !reached(text.age, text.look.seconds.into())
        });
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|text| text.words.as_str())
    }

    /// Adds the texts as each camera of the window sees them, or as `only` does if that is set.
    pub fn write(
        &self,
        scene: &Scene,
        only: Option<Handle<fyrox::scene::node::Node>>,
        picture: &mut Picture,
    ) {
        if self.0.is_empty() || !*scene.enabled {
            return;
        }
        let is_shown = |camera: &&Camera| match only {
            Some(only) => camera.handle() == only,
            None => {
                let target =
                    camera.render_target().or(scene.rendering_options.render_target.as_ref());
                camera.is_enabled() && camera.is_globally_enabled() && target.is_none()
            }
        };
        for camera in scene.graph.linear_iter().filter_map(|node| node.cast()).filter(is_shown) {
            let view = camera.viewport();
            let is_in_view = |it: &Vector2<f32>| view.contains(Vector2::new(it.x, 1.0 - it.y));
            for text in self.0.iter().filter(|text| text.look.seconds > 0.0) {
                if let Some(anchor) = project(text.at, camera).filter(is_in_view) {
                    text.write(anchor, picture);
                }
            }
        }
    }
}
