//! One entry of a feedback list: what happens, and when.

use super::{kinds, CueKind, Feedback};
use crate::{audio::SoundEffect, macros::derives::*};
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    scene::node::Node,
};
use serde::{Deserialize, Serialize};
use std::any::TypeId;
use strum_macros::{AsRefStr, EnumString, VariantNames};

row! {
    /// One entry of a feedback list.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    Cue "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5010" {
        /// What happens.
        kind: CueKind,
        /// Seconds from the start of the list until it happens.
        #[reflect(min_value = 0.0, max_value = 600.0, step = 0.05)]
        delay: f32,
        /// How likely it is to happen, from 0 to 1.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        chance: f32 = 1.0,
        /// Seconds in which the same node's further plays of the list leave this entry out.
        #[reflect(min_value = 0.0, max_value = 600.0, step = 0.05)]
        cooldown: f32,
        /// Times that it happens again after the first.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
        repeats: u32,
        /// Seconds from each of those times to the next.
        #[reflect(min_value = 0.0, max_value = 600.0, step = 0.05)]
        interval: f32 = 0.1,
        /// Keep to full speed through pauses, hit-stops and slow motion, and so does what it starts.
        real_time: bool,
    }
}

/// What an entry acts on.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    Default,
    PartialEq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
    Serialize,
    Deserialize,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5011")]
#[non_exhaustive]
pub enum Subject {
    /// The target of the impact.
    #[default]
    Target,
    /// The attacker of the impact.
    Attacker,
    /// The node of the script that plays the list.
    Caller,
    /// The node of this name at or below the target.
    Part(
        /// The name of a node at or below the target.
        #[reflect(display_name = "Name")]
        String,
    ),
    /// The widget of this name. Only a Tween can act on one.
    Widget(
        /// The name of a widget on any screen.
        #[reflect(display_name = "Name")]
        String,
    ),
}

impl Cue {
    /// An entry that happens once, at once, and always.
    pub fn new(kind: impl Into<CueKind>) -> Self {
        Self { kind: kind.into(), ..Self::default() }
    }

    /// Makes it wait this many seconds.
    #[must_use]
    pub fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }

    /// Sets how likely it is to happen, from 0 to 1.
    #[must_use]
    pub fn with_chance(self, chance: f32) -> Self {
        Self { chance, ..self }
    }

    /// Sets the seconds in which further plays leave it out.
    #[must_use]
    pub fn with_cooldown(self, cooldown: f32) -> Self {
        Self { cooldown, ..self }
    }

    /// Makes it happen `repeats` times more, `interval` seconds apart.
    #[must_use]
    pub fn repeated(self, repeats: u32, interval: f32) -> Self {
        Self { repeats, interval, ..self }
    }

    /// Keeps it to full speed through pauses, hit-stops and slow motion.
    #[must_use]
    pub fn on_real_time(self) -> Self {
        Self { real_time: true, ..self }
    }

    /// What keeps it from being played, whatever the impact.
    pub(super) fn mistake(&self) -> Option<String> {
        wrong_number(self).or_else(|| wrong_number(&self.kind)).or_else(|| self.kind.mistake())
    }
}

/// The first field of `owner` that is NaN or infinite, or negative where the inspector allows no such.
fn wrong_number(owner: &dyn Reflect) -> Option<String> {
    let mut wrong = None;
    owner.fields_ref(&mut |fields| {
        let is_wrong = |field: &&FieldRef| {
            let may_be_negative = field.min_value.is_none_or(|least| least < 0.0);
            match field.value.field_value_as_any_ref().downcast_ref::<f32>() {
                Some(&number) => !number.is_finite() || (number < 0.0 && !may_be_negative),
                None => false,
            }
        };
        wrong = fields.iter().find(is_wrong).map(|field| field.display_name.to_owned());
    });
    wrong.map(|field| format!("its {field} is negative, NaN or infinite"))
}

/// The same thing as a cue. Only a Knockback differs: as a cue, it also moves a target with no body.
impl From<Feedback> for Cue {
    fn from(feedback: Feedback) -> Self {
        match feedback {
            Feedback::HitStop { frames } => Self::new(kinds::HitStop { frames }),
            Feedback::Shake { strength, seconds, radius } => {
                Self::new(kinds::Shake { strength, seconds, radius, ..Default::default() })
            }
            Feedback::Flash { color, seconds } => {
                Self::new(kinds::Flash { color, seconds, ..Default::default() })
            }
            Feedback::Knockback { speed, lift } => {
                Self::new(kinds::Knockback { speed, lift, ..Default::default() })
            }
            Feedback::Sound { sound, volume } => {
                let sound = SoundEffect { volume, cap: 0, ..SoundEffect::new(sound) };
                Self::new(kinds::Sound { sound, place: kinds::SoundPlace::Everywhere })
            }
            Feedback::Effect { prefab, scale } => {
                Self::new(kinds::Effect { prefab, scale, ..Default::default() })
            }
        }
    }
}

/// A line for each mistake in a list. Each starts with the entry's number.
pub(super) fn list_mistakes(cues: &[Cue], resources: &ResourceManager) -> Vec<String> {
    let mut lines = Vec::new();
    for (cue, number) in cues.iter().zip(1..) {
        let mut found: Vec<String> = cue.mistake().map(|it| format!("{it}.")).into_iter().collect();
        found.extend(cue.kind.lints(resources));
        let kind = cue.kind.as_ref();
        lines.extend(found.iter().map(|line| format!("entry {number} ({kind}): {line}")));
    }
    lines
}

/// The mistakes in the feedback lists and sound effects of a node's scripts, however deep they lie.
pub(crate) fn mistakes(node: &Node, resources: &ResourceManager) -> Vec<String> {
    let mut lines = Vec::new();
    for script in node.scripts() {
        let name = Reflect::type_name(script).rsplit("::").next().unwrap_or_default();
        let mut look = |path: &str, _: Option<&FieldRef>, value: &dyn Reflect| {
            let value = value.as_any_raw();
            if let Some(cues) = value.downcast_ref::<Vec<Cue>>() {
                let found = list_mistakes(cues, resources);
                lines.extend(found.iter().map(|line| format!("{name} field {path}, {line}")));
            } else if let Some(mistake) = value.downcast_ref().and_then(SoundEffect::mistake) {
                lines.push(format!("{name} field {path}: {mistake}."));
            }
        };
        let ignored = [TypeId::of::<UntypedResource>(), TypeId::of::<Cue>()];
        (script as &dyn Reflect).enumerate_fields_recursively(&mut look, &ignored);
    }
    lines
}
