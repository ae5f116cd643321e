//! The `.chart` file.

mod actions;
mod formula_text;

use super::{scxml, ChartState, ChartTransition, Hold, StateKind, Statechart, Variable};
use crate::{
    files,
    text_file::{self, text_resource, ProjectFiles, References, TextResource, MAX_FILE_BYTES},
};
use actions::{ActionFile, Resolver};
use fyrox::{
    asset::{manager::ResourceManager, state::LoadError},
    core::{uuid::Uuid, TypeUuidProvider},
};
use serde::{Deserialize, Serialize};
use std::path::Path;

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Statechart", default, deny_unknown_fields)]
pub(crate) struct ChartFile {
    version: u32,
    #[serde(skip_serializing_if = "is_default")]
    initial: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variables: Vec<Variable>,
    states: Vec<StateFile>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "State", default, deny_unknown_fields)]
struct StateFile {
    name: String,
    #[serde(skip_serializing_if = "is_default")]
    parent: String,
    #[serde(skip_serializing_if = "is_default")]
    at: Option<(i32, i32)>,
    #[serde(skip_serializing_if = "is_default")]
    kind: StateKind,
    #[serde(skip_serializing_if = "is_default")]
    initial: String,
    #[serde(skip_serializing_if = "is_default")]
    hold: Hold,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    on_enter: Vec<ActionFile>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    on_exit: Vec<ActionFile>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    on_initial: Vec<ActionFile>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    transitions: Vec<TransitionFile>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Transition", default, deny_unknown_fields)]
struct TransitionFile {
    #[serde(skip_serializing_if = "is_default")]
    on: String,
    #[serde(skip_serializing_if = "is_default", with = "formula_text")]
    after: String,
    #[serde(skip_serializing_if = "is_default", with = "formula_text")]
    when: String,
    #[serde(skip_serializing_if = "is_default")]
    to: String,
    #[serde(skip_serializing_if = "is_default")]
    force: bool,
    #[serde(skip_serializing_if = "is_default")]
    internal: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    actions: Vec<ActionFile>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl StateFile {
    fn of(state: &ChartState, references: &References) -> Self {
        let transition = |it: &ChartTransition| TransitionFile {
            on: it.on.clone(),
            after: it.after.clone(),
            when: it.when.clone(),
            to: it.to.clone(),
            force: it.force,
            internal: it.internal,
            actions: ActionFile::list(&it.actions, references),
        };
        Self {
            name: state.name.clone(),
            parent: state.parent.clone(),
            at: state.at.map(Into::into),
            kind: state.kind,
            initial: state.initial.clone(),
            hold: state.hold,
            on_enter: ActionFile::list(&state.on_enter, references),
            on_exit: ActionFile::list(&state.on_exit, references),
            on_initial: ActionFile::list(&state.on_initial, references),
            transitions: state.transitions.iter().map(transition).collect(),
        }
    }

    fn into_state(self, resolver: &mut Resolver) -> ChartState {
        let transition = |it: TransitionFile| ChartTransition {
            on: it.on,
            after: it.after,
            when: it.when,
            to: it.to,
            force: it.force,
            internal: it.internal,
            actions: resolver.actions(it.actions),
        };
        ChartState {
            transitions: self.transitions.into_iter().map(transition).collect(),
            name: self.name.trim().to_owned(),
            parent: self.parent.trim().to_owned(),
            at: self.at.map(Into::into),
            kind: self.kind,
            initial: self.initial,
            hold: self.hold,
            on_enter: resolver.actions(self.on_enter),
            on_exit: resolver.actions(self.on_exit),
            on_initial: resolver.actions(self.on_initial),
        }
    }
}

impl ChartFile {
    fn into_chart(self, files: Option<&ProjectFiles>) -> Result<Statechart, LoadError> {
        text_file::check_version(self.version, VERSION)?;
        let mut resolver = Resolver { files, references: References::default() };
        let states = self.states.into_iter().map(|state| state.into_state(&mut resolver)).collect();
        Ok(Statechart {
            initial: self.initial,
            variables: self.variables,
            states,
            references: resolver.references,
        })
    }
}

text_resource!(Statechart);

impl TextResource for Statechart {
    const EXTENSION: &'static [&'static str] = &["chart", "scxml"];

    /// Each transition and each action takes one line.
    const OPEN_LEVELS: usize = 4;

    type File = ChartFile;

    fn to_file(&self) -> ChartFile {
        ChartFile {
            version: VERSION,
            initial: self.initial.clone(),
            variables: self.variables.clone(),
            states: self
                .states
                .iter()
                .map(|state| StateFile::of(state, &self.references))
                .collect(),
        }
    }

    fn parse(text: &str, path: &Path) -> Result<ChartFile, LoadError> {
        if is_scxml(path) {
            return Ok(scxml::import(text).map_err(LoadError::new)?.to_file());
        }
        text_file::parse(text)
    }

    async fn from_file(file: ChartFile, _: &Path, files: &ProjectFiles) -> Result<Self, LoadError> {
        file.into_chart(Some(files))
    }

    fn refusal_to_save(path: &Path) -> Option<&'static str> {
        is_scxml(path)
            .then_some("An .scxml file is only read. Make a .chart of it in the Chart window.")
    }
}

fn is_scxml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scxml"))
}

impl Statechart {
    /// The chart that the text of a `.chart` file describes. The files that its actions name are
    /// looked for in `project`; with none, those actions do nothing.
    pub fn from_text(text: &str, project: Option<&ResourceManager>) -> Result<Self, String> {
        let files = project.map(ProjectFiles::loading);
        let chart =
            text_file::parse::<ChartFile>(text).and_then(|it| it.into_chart(files.as_ref()));
        chart.map_err(|error| error.to_string())
    }

    /// The chart that an SCXML document describes. The error names a line.
    pub fn from_scxml(text: &str) -> Result<Self, String> {
        scxml::import(text)
    }

    /// Reads a `.chart` or `.scxml` file that need not be in a project.
    pub(crate) fn read(path: &Path) -> Result<Self, String> {
        let text = files::read_text(path, MAX_FILE_BYTES).map_err(|error| error.to_string())?;
        let chart = Self::parse(&text, path).and_then(|file| file.into_chart(None));
        chart.map_err(|error| error.to_string())
    }
}
