//! The kinds that are painted over the picture.

use super::prelude::*;
use crate::{
    context::{required, Hooks, Kit},
    feel::{flash::FlashStyle, floating::FloatingText, veil::Veil, Feel},
    owner::Owner,
    screen::Screens,
};
use fyrox::gui::font::FontResource;

kind! {
    /// Tints a node's sprites and meshes, and fades back.
    Flash "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5026" {
        /// What flashes, with all that is below it.
        on: Subject,
        /// The colour at the start.
        #[serde(with = "crate::tween::rgba")]
        color: Color = Color::RED,
        /// Seconds that the fade takes.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        seconds: f32 = 0.2,
    }
}

impl FeedbackKind for Flash {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let (node, feel, occasion) = (ctx.node(&self.on), ctx.feel, ctx.occasion);
        let style = FlashStyle {
            strength: ctx.intensity.min(1.0),
            is_real: occasion.is_real,
            play: occasion.play,
            ..FlashStyle::new(self.color, self.seconds)
        };
        Feel(ctx.caller()).flash(feel, node, style, occasion.late);
        ctx.lasts(self.seconds);
        Ok(())
    }
}

kind! {
    /// Covers the picture with a colour: at once for a flash, or slowly for a fade. It outlasts its scene.
    ScreenFlash "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5027" {
        /// The colour at its height. Its alpha says how much it hides.
        #[serde(with = "crate::tween::rgba")]
        color: Color = Color::from_rgba(255, 255, 255, 110),
        /// Seconds in which it comes.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
        fade_in: f32,
        /// Seconds that it stays.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
        hold: f32,
        /// Seconds in which it goes.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
        fade_out: f32 = 0.2,
        /// Cover the kit's screens too. It then runs on real time, so that it cannot hide a pause menu.
        covers_screens: bool,
    }
}

impl ScreenFlash {
    pub(in crate::feel) fn length(&self) -> f32 {
        self.fade_in + self.hold + self.fade_out
    }
}

impl FeedbackKind for ScreenFlash {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        if required::<Screens>(ctx.plugins).is_none() {
            return Ok(());
        }
        ctx.occasion.is_real |= self.covers_screens;
        let (occasion, intensity) = (ctx.occasion, ctx.intensity);
        let (play, is_real, age) = (occasion.play, occasion.is_real, occasion.late);
        // A scene on real time is not held by what holds the level.
        let is_real = is_real || ctx.feel.state().clock.pace().is_on_real_time(ctx.scene_handle);
        ctx.feel.state().veils.0.push(Veil { play, look: self.clone(), intensity, is_real, age });
        ctx.lasts(self.length());
        Ok(())
    }
}

kind! {
    /// Floats a text over the impact. It has an outline, and the same size however far away it is.
    Text "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5028" {
        /// What it says. {0} stands for the number that the list is played with.
        text: String = "{0}".to_owned(),
        /// Its colour. The outline is dark, or light around a dark text.
        #[serde(with = "crate::tween::rgba")]
        color: Color = Color::WHITE,
        /// Its height, where the picture is 600 high.
        #[reflect(min_value = 1.0, max_value = 300.0, step = 1.0)]
        size: f32 = 22.0,
        /// Seconds that it stays.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
        seconds: f32 = 0.8,
        /// Metres from the impact to where it starts.
        offset: Vector3<f32>,
        /// How far it floats up, in the units of Size.
        #[reflect(min_value = -600.0, max_value = 600.0, step = 5.0)]
        rise: f32 = 45.0,
        /// How far it may drift to either side.
        #[reflect(min_value = 0.0, max_value = 600.0, step = 5.0)]
        spread: f32 = 18.0,
        /// A second text like it on the same target within this many seconds is added to the first.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
        merge_seconds: f32 = 0.3,
        /// Digits of the number after its point.
        #[reflect(min_value = 0.0, max_value = 6.0, step = 1.0)]
        decimals: u32,
        /// With none, it is the engine's bold font.
        #[serde(with = "crate::text_file::named::file")]
        font: Option<FontResource>,
    }
}

impl FeedbackKind for Text {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let at = ctx.impact.at + self.offset;
        let Some(screens) = required::<Screens>(ctx.plugins).filter(|_| is_finite(&at)) else {
            return Ok(());
        };
        let text = FloatingText {
            look: self.clone(),
            words: String::new(),
            number: ctx.number,
            at,
            target: Owner::of_node(ctx.impact.target, ctx),
            scale: ctx.intensity.sqrt().clamp(0.6, 2.0),
            drift: ctx.feel.draw(ctx.occasion.play) * 2.0 - 1.0,
            is_real: ctx.occasion.is_real,
            age: ctx.occasion.late,
        };
        {
            let texts = &mut ctx.feel.in_scene(ctx.scene_handle).texts;
            let shown = texts.add(text, screens);
            if !shown.words.is_ascii() {
                Kit::text_shown(ctx.plugins, &shown.words, &shown.font());
            }
        }
        ctx.lasts(self.seconds);
        Ok(())
    }
}
