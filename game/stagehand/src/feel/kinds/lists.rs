//! The kinds that play something else: one of several entries, a file, or a struct of the game's.

use super::prelude::*;
use crate::{
    feel::{Cue, CueListResource},
    text_file::{named::FileSwap, Fields, FileStruct, OpenStruct, Role, StructTypes},
};
use fyrox::{
    asset::manager::ResourceManager,
    plugin::{error::GameError, PluginRegistrationContext},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const KIND: Role = Role { field: "Own", registrar: "Cue::register_kind" };

kind! {
    /// Plays one of several entries.
    RandomChoice "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5030" {
        /// The Chance of each is its weight in the draw.
        choices: Vec<Cue>,
    }
}

impl FeedbackKind for RandomChoice {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        let weighted = self.choices.iter().enumerate().filter(|(_, cue)| cue.chance > 0.0);
        let total: f32 = weighted.clone().map(|(_, cue)| cue.chance).sum();
        let mut drawn = ctx.feel.draw(ctx.occasion.play) * total;
        let mut chosen = None;
        for (index, cue) in weighted {
            if drawn >= 0.0 {
                chosen = Some((index, cue));
            }
            drawn -= cue.chance;
        }
        if let Some((index, cue)) = chosen {
            ctx.occasion.is_drawn = true;
            ctx.play_one(cue, index);
        }
        Ok(())
    }
}

kind! {
    /// Plays the list in a .feedback file.
    Shared "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5031" {
        /// The file.
        #[serde(with = "crate::text_file::named::file")]
        file: Option<CueListResource>,
    }
}

impl From<CueListResource> for super::CueKind {
    fn from(file: CueListResource) -> Self {
        Self::Shared(Shared { file: Some(file) })
    }
}

impl FeedbackKind for Shared {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        // A copy, as the list may reach this file again.
        let cues = self.file.as_ref().and_then(|file| Some(file.state().data_ref()?.cues.clone()));
        ctx.play(&cues.unwrap_or_default());
        Ok(())
    }
}

row! {
    /// Plays a kind that the game has added.
    #[non_exhaustive]
    Own "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5032" {
        /// A struct that the game has declared with feedback_data!, and registered.
        kind: OpenStruct,
    }
}

impl Cue {
    /// Offers a struct from [`feedback_data!`](crate::feedback_data) as the kind `Own`. Call this from the
    /// `register` of the game's plugin.
    pub fn register_kind<T: FeedbackKind + FileStruct>(ctx: &PluginRegistrationContext) {
        StructTypes::register::<T>(
            KIND,
            |entry| {
                let kind: Box<dyn FeedbackKind> = Box::new(entry.read_what_fits::<T>().0);
                Box::new(kind)
            },
            ctx,
        );
    }

    /// An entry of one of the game's own kinds. It fails as [`OpenStruct::new`] does.
    pub fn own<T: FeedbackKind + FileStruct>(kind: T) -> Result<Self, String> {
        Ok(Self::new(Own { kind: OpenStruct::new(kind)? }))
    }
}

impl Own {
    pub(super) fn lints(&self, resources: &ResourceManager) -> Vec<String> {
        if self.kind.name().is_empty() {
            return vec!["its Kind is not set.".to_owned()];
        }
        let types = StructTypes::of(resources);
        [types.unknown(&self.kind, KIND), types.mistakes(&self.kind)].concat()
    }

    pub(super) fn swap_files(&mut self, swap: &FileSwap) {
        if let FileSwap::Open(_, files) = swap {
            let (name, fields) = (self.kind.name().to_owned(), self.kind.fields().clone());
            self.kind = OpenStruct::from_file(name, fields, Some(files));
        }
    }
}

impl FeedbackKind for Own {
    fn play(&self, ctx: &mut CueContext) -> GameResult {
        // The game's code could change anything in the scene that is being edited.
        if ctx.feel.rehearsing().is_some() || self.kind.name().is_empty() {
            return Ok(());
        }
        // It is made anew each time, so nothing of the game's code is held over a hot reload.
        let built = StructTypes::of(ctx.resource_manager).build(&self.kind, KIND);
        match built.as_ref().and_then(|built| built.downcast_ref::<Box<dyn FeedbackKind>>()) {
            Some(kind) => kind.play(ctx),
            None => Err(GameError::str(format!(
                "the game has no kind {}. Add it with {}",
                self.kind.name(),
                KIND.registrar
            ))),
        }
    }
}

/// In a file: `Own("Twirl", (seconds: 0.4))`.
impl Serialize for Own {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.kind.name(), self.kind.fields()).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Own {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (name, fields) = <(String, Fields)>::deserialize(from)?;
        Ok(Self { kind: OpenStruct::from_file(name, fields, None) })
    }
}
