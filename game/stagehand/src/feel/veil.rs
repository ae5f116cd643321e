//! Colours over the whole picture: screen flashes and fades. They outlast their scene.

use super::{kinds::ScreenFlash, plays::Elapsed, FeelHandle};
use crate::deadline::reached;
use fyrox::core::color::Color;

pub(super) struct Veil {
    pub play: FeelHandle,
    pub look: ScreenFlash,
    pub intensity: f32,
    pub is_real: bool,
    pub age: f64,
}

#[derive(Default)]
pub(super) struct Veils(pub Vec<Veil>);

impl Veils {
    pub fn advance(&mut self, elapsed: Elapsed) {
        self.0.retain_mut(|veil| {
            veil.age += elapsed.on(veil.is_real);
            !reached(veil.age, veil.look.length().into())
        });
    }

    pub fn stop(&mut self, play: FeelHandle) {
        self.0.retain(|veil| veil.play != play);
    }

    /// The colours of those that cover the screens, or of the others, lowest first.
    pub fn colors(&self, over_screens: bool) -> impl Iterator<Item = Color> + '_ {
        self.0.iter().filter(move |veil| veil.look.covers_screens == over_screens).map(|veil| {
            let (look, age) = (&veil.look, veil.age as f32);
            let ramp = |done: f32, length: f32| if done < length { done / length } else { 1.0 };
            let depth = ramp(age, look.fade_in).min(ramp(look.length() - age, look.fade_out));
            look.color.with_new_alpha((f32::from(look.color.a) * depth * veil.intensity) as u8)
        })
    }
}
