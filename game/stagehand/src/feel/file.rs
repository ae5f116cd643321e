//! A feedback list as a file, which scripts and other lists share.

use super::{cue::list_mistakes, Cue, CueKind};
use crate::{
    macros::derives::*,
    text_file::{
        self, forget_self, named::FileSwap, text_resource, ProjectFiles, References, TextResource,
    },
};
use fyrox::asset::{manager::ResourceManager, state::LoadError, Resource};
use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};
use std::path::Path;

const VERSION: u32 = 1;

/// A `.feedback` file.
pub type CueListResource = Resource<CueList>;

/// A feedback list that is shared. An entry of the kind [`Shared`](super::kinds::Shared) plays it.
#[derive(Visit, Reflect, Debug, Clone, Default, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5012")]
#[visit(optional)]
pub struct CueList {
    /// The entries.
    pub cues: Vec<Cue>,

    #[visit(skip)]
    #[reflect(hidden)]
    references: References,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Feedback", default, deny_unknown_fields)]
pub(crate) struct CueListFile {
    version: u32,
    cues: Vec<Cue>,
}

impl CueList {
    /// A list of these entries.
    pub fn new(cues: Vec<Cue>) -> Self {
        Self { cues, references: References::default() }
    }

    /// The mistakes in `file`, which has loaded.
    pub(crate) fn mistakes(file: &CueListResource, resources: &ResourceManager) -> Vec<String> {
        let cues_of = |file: &CueListResource| file.state().data_ref().map(|it| it.cues.clone());
        let own = cues_of(file).unwrap_or_default();
        let mut mistakes = list_mistakes(&own, resources);
        let (mut waiting, mut seen) = (own, Vec::new());
        while let Some(cue) = waiting.pop() {
            match cue.kind {
                CueKind::RandomChoice(choice) => waiting.extend(choice.choices),
                CueKind::Shared(shared) => {
                    let Some(other) = shared.file.filter(|it| !seen.contains(it)) else { continue };
                    let _ = fyrox::core::futures::executor::block_on(other.clone());
                    waiting.extend(cues_of(&other).unwrap_or_default());
                    seen.push(other);
                }
                _ => (),
            }
        }
        if seen.contains(file) {
            mistakes.push("it plays itself, by way of a Shared entry. Remove that.".to_owned());
        }
        mistakes
    }
}

fn forget_self_in(cues: &mut [Cue]) {
    for cue in cues {
        match &mut cue.kind {
            CueKind::Shared(shared) => forget_self(&mut shared.file),
            CueKind::RandomChoice(choice) => forget_self_in(&mut choice.choices),
            _ => (),
        }
    }
}

text_resource!(CueList);

impl TextResource for CueList {
    const EXTENSION: &'static [&'static str] = &["feedback"];

    type File = CueListFile;

    /// So that an entry reads `Shake(strength: 1)`, with one pair of brackets.
    fn options() -> ron::Options {
        text_file::options().with_default_extension(Extensions::UNWRAP_VARIANT_NEWTYPES)
    }

    fn to_file(&self) -> CueListFile {
        let mut cues = self.cues.clone();
        for cue in &mut cues {
            cue.kind.swap_files(&mut FileSwap::Name(&self.references));
        }
        CueListFile { version: VERSION, cues }
    }

    async fn from_file(
        mut file: CueListFile,
        _: &Path,
        files: &ProjectFiles,
    ) -> Result<Self, LoadError> {
        text_file::check_version(file.version, VERSION)?;
        let mut references = References::default();
        for cue in &mut file.cues {
            cue.kind.swap_files(&mut FileSwap::Open(&mut references, files));
        }
        Ok(Self { cues: file.cues, references })
    }

    fn before_saving(&mut self, _: &Path) {
        forget_self_in(&mut self.cues);
    }
}
