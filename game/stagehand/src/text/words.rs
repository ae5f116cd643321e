//! The resource with a game's own words, and the script that puts it to use.

use super::sentences::SENTENCES;
use crate::{
    macros::derives::*,
    screen::{fill_braces, Dictionary, ScreenAccess},
    text_file::{self, text_resource, ProjectFiles, TextResource},
};
use fyrox::{
    asset::{state::LoadError, Resource},
    fxhash::FxHashSet,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use serde::{Deserialize, Serialize};
use std::path::Path;

const VERSION: u32 = 1;

/// A `.words` file.
pub type WordsResource = Resource<Words>;

row! {
    /// One sentence, and what is shown in its place.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    Sentence "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc001" {
        /// The kit's sentence, a text of a .ui file, or an action's label. {0} and {1} are values.
        from: String,
        /// What is shown in its place. Empty keeps it.
        to: String,
    }
}

/// A game's own words for the sentences that the kit shows to players. A new one lists them all.
#[derive(Visit, Reflect, Debug, Clone, PartialEq, TypeUuidProvider, Serialize, Deserialize)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc000")]
#[visit(optional)]
#[serde(deny_unknown_fields)]
pub struct Words {
    #[visit(skip)]
    #[reflect(hidden)]
    #[serde(default)]
    version: u32,
    /// The sentences.
    #[serde(default)]
    pub sentences: Vec<Sentence>,
}

impl Default for Words {
    fn default() -> Self {
        let row = |from: &&str| Sentence { from: (*from).to_owned(), to: String::new() };
        Self { version: VERSION, sentences: SENTENCES.iter().map(row).collect() }
    }
}

impl Words {
    pub(crate) fn mistakes(&self) -> Vec<String> {
        let (mut mistakes, mut seen) = (Vec::new(), FxHashSet::default());
        for (Sentence { from, to }, row) in self.sentences.iter().zip(1..) {
            if !seen.insert(from) {
                mistakes.push(format!("field sentences, row {row}: {from:?} is listed twice."));
            }
            fill_braces(to, |name| {
                if name.parse::<usize>().is_ok() && !from.contains(&format!("{{{name}}}")) {
                    mistakes
                        .push(format!("field sentences, row {row}: {from:?} has no {{{name}}}."));
                }
                None
            });
        }
        mistakes
    }

    fn dictionary(&self) -> Dictionary {
        let rows = Self::default().sentences.into_iter().chain(self.sentences.iter().cloned());
        Dictionary::new(rows.map(|Sentence { from, to }| (from, to)))
    }
}

text_resource!(Words);

impl TextResource for Words {
    const EXTENSION: &'static [&'static str] = &["words"];

    type File = Self;

    fn to_file(&self) -> Self {
        Self { version: VERSION, ..self.clone() }
    }

    async fn from_file(file: Self, _: &Path, _: &ProjectFiles) -> Result<Self, LoadError> {
        text_file::check_version(file.version, VERSION)?;
        Ok(file)
    }
}

script! {
    /// Shows the game's own words in place of the kit's, in every screen that opens from now on.
    #[non_exhaustive]
    Language "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cc002" {
        /// A .words file. Empty means the kit's English. A script may change it in play.
        words: Option<WordsResource>,
    }
    running {
        in_use: Option<WordsResource>,
    }
}

impl Language {
    fn apply(&mut self, ctx: &mut ScriptContext) {
        let dictionary = match &*self.words {
            Some(file) => file.state().data_ref().map(Words::dictionary),
            None => Some(Dictionary::default()),
        };
        // A file that is still loading gets its turn later.
        if let Some(dictionary) = dictionary {
            ctx.screens().set_dictionary(dictionary);
            self.in_use.clone_from(&self.words);
        }
    }
}

impl ScriptTrait for Language {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.apply(ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.in_use != *self.words {
            self.apply(ctx);
        }
        Ok(())
    }
}
