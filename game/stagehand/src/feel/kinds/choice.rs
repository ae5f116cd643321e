//! The choice among the kinds.

use super::{prelude::*, *};
use crate::{
    engine::reflect_as_variant,
    feel::cue::list_mistakes,
    text_file::{broken, named::FileSwap},
};
use fyrox::{
    asset::manager::ResourceManager, gui::inspector::editors::PropertyEditorDefinitionContainer,
};
use serde::{Deserialize, Serialize};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Declares [`CueKind`] from its variants, each with its struct and its name in a report. Scenes know a
/// variant by its place, so a new one goes last.
macro_rules! kinds {
    ($($variant:ident($kind:ident) $report_name:literal,)*) => {
        /// What an entry of a feedback list does.
        #[derive(Visit, Debug, Clone, PartialEq, TypeUuidProvider)]
        #[derive(AsRefStr, EnumString, VariantNames, Serialize, Deserialize)]
        #[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5014")]
        #[non_exhaustive]
        pub enum CueKind {
            $(#[doc = concat!("See [`", stringify!($kind), "`].")] $variant($kind),)*
        }

        reflect_as_variant!(CueKind: $($variant)*);

        $(impl From<$kind> for CueKind {
            fn from(kind: $kind) -> Self {
                Self::$variant(kind)
            }
        })*

        impl CueKind {
            pub(in crate::feel) fn play(&self, ctx: &mut CueContext) -> GameResult {
                match self {
                    $(Self::$variant(kind) => kind.play(ctx),)*
                }
            }

            pub(in crate::feel) fn report_name(&self) -> &str {
                if let Self::Own(own) = self {
                    return own.kind.name();
                }
                match self {
                    $(Self::$variant(_) => $report_name,)*
                }
            }
        }
    };
}

kinds! {
    Shake(Shake) "shake",
    HitStop(HitStop) "hit-stop",
    SlowMotion(SlowMotion) "slow-motion",
    Flash(Flash) "flash",
    Squash(Squash) "squash",
    Punch(Punch) "punch",
    Tween(PlayTween) "tween",
    Knockback(Knockback) "knockback",
    Text(Text) "text",
    Sound(Sound) "sound",
    Effect(Effect) "effect",
    Decal(Decal) "decal",
    ScreenFlash(ScreenFlash) "screen-flash",
    Zoom(Zoom) "zoom",
    Rumble(Rumble) "rumble",
    ChartEvent(ChartEvent) "chart-event",
    RandomChoice(RandomChoice) "random-choice",
    Shared(Shared) "shared",
    Own(Own) "own",
}

impl Default for CueKind {
    fn default() -> Self {
        Self::Shake(Shake::default())
    }
}

impl CueKind {
    pub(in crate::feel) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
        editors.register_inheritable_enum::<Self, _>();
        editors.register_inheritable_enum::<Subject, _>();
        editors.register_inheritable_enum::<SoundPlace, _>();
    }

    /// What keeps it from being played, apart from its own plain numbers.
    pub(in crate::feel) fn mistake(&self) -> Option<String> {
        let is_on_widget = |on: &Subject| matches!(on, Subject::Widget(_));
        let mistake = match self {
            Self::Tween(kind) => kind.tween.mistake(),
            Self::Sound(kind) => kind.sound.mistake(),
            Self::Flash(Flash { on, .. })
            | Self::Squash(Squash { on, .. })
            | Self::Punch(Punch { on, .. })
            | Self::ChartEvent(ChartEvent { on, .. })
                if is_on_widget(on) =>
            {
                Some("only a Tween can act on a widget")
            }
            _ => None,
        };
        mistake.map(str::to_owned)
    }

    /// What play passes over in silence, and `check` reports.
    pub(in crate::feel) fn lints(&self, resources: &ResourceManager) -> Vec<String> {
        let unset = |field: &str| Some(format!("its {field} is not set."));
        let lint = match self {
            Self::Effect(Effect { prefab: None, .. }) | Self::Decal(Decal { prefab: None, .. }) => {
                unset("Prefab")
            }
            Self::Effect(Effect { prefab, .. }) | Self::Decal(Decal { prefab, .. }) => {
                broken("prefab", prefab)
            }
            Self::Sound(Sound { sound, .. }) if sound.variants.iter().all(Option::is_none) => {
                unset("Variants")
            }
            Self::Sound(Sound { sound, .. }) => {
                sound.variants.iter().find_map(|variant| broken("variants", variant))
            }
            Self::Text(text) => broken("font", &text.font),
            Self::ChartEvent(kind) if kind.event.trim().is_empty() => unset("Event"),
            Self::Shared(Shared { file: None }) => unset("File"),
            Self::Shared(shared) => broken("file", &shared.file),
            Self::RandomChoice(choice) if choice.choices.is_empty() => unset("Choices"),
            Self::RandomChoice(choice) => return list_mistakes(&choice.choices, resources),
            Self::Own(own) => return own.lints(resources),
            _ => None,
        };
        lint.into_iter().collect()
    }

    pub(in crate::feel) fn swap_files(&mut self, swap: &mut FileSwap) {
        match self {
            Self::Effect(Effect { prefab, .. }) | Self::Decal(Decal { prefab, .. }) => {
                swap.swap(prefab)
            }
            Self::Sound(kind) => kind.sound.variants.iter_mut().for_each(|it| swap.swap(it)),
            Self::Text(text) => swap.swap(&mut text.font),
            Self::Shared(shared) => swap.swap(&mut shared.file),
            Self::RandomChoice(choice) => {
                choice.choices.iter_mut().for_each(|cue| cue.kind.swap_files(swap))
            }
            Self::Own(own) => own.swap_files(swap),
            _ => (),
        }
    }
}
