//! The input map resource, and its file.

use super::{source::Chord, MenuInput};
use crate::{
    macros::derives::*,
    text_file::{self, text_resource, ProjectFiles, TextResource},
};
use fyrox::asset::{manager::ResourceManager, state::LoadError, Resource};
use serde::{Deserialize, Serialize};
use std::path::Path;

const VERSION: u32 = 1;

/// The most actions, the most axes and the most contexts of a map.
const MOST_ROWS: usize = 256;

/// The most controls of one action.
pub(super) const MOST_CONTROLS: usize = 16;

/// The context while one of the kit's menus or its bag window is open.
pub(super) const MENU_CONTEXT: &str = "menu";

/// An `.input` file.
pub type InputMapResource = Resource<InputMap>;

row! {
    /// Something that the player does, and the controls that do it.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    ActionRow "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb001" {
        /// What code, replays and the config call it.
        name: String,
        /// What the Controls screen calls it. With none, the screen leaves it out.
        #[serde(skip_serializing_if = "String::is_empty")]
        label: String,
        /// Such as KeyA, Digit1, Space, MouseLeft, WheelUp, South, RightTrigger2 or LeftStickUp.
        /// A chord is ControlLeft+KeyS.
        controls: Vec<String>,
        /// The contexts in which it works. With none, that is all but "menu".
        #[serde(skip_serializing_if = "Vec::is_empty")]
        contexts: Vec<String>,
        /// What it does to a menu too.
        #[serde(skip_serializing_if = "Option::is_none")]
        in_menus: Option<MenuInput>,
    }
}

row! {
    /// An analog value, from how far up to four actions are pushed.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    AxisRow "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb002" {
        /// What code and replays call it.
        name: String,
        /// The action that makes x negative.
        left: String,
        /// The action that makes x positive.
        right: String,
        /// The action that makes y negative.
        back: String,
        /// The action that makes y positive.
        forward: String,
        /// Whether its length is at most 1, so that a diagonal is no faster.
        round: bool = true,
    }
}

row! {
    /// A part of the game that has controls of its own, such as walking or driving.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    ContextRow "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb003" {
        /// What actions and statuses call it.
        name: String,
        /// Whether the wheel, the keys 1 to 9 and the bumpers choose the held slot.
        hotbar: bool,
        /// Whether the mouse and the right stick turn the view. It locks the cursor.
        look: bool,
    }
}

/// A game's actions, and the controls that make them until the player changes those.
#[derive(Visit, Reflect, Debug, Clone, PartialEq, TypeUuidProvider, Serialize, Deserialize)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb000")]
#[visit(optional)]
#[serde(default = "InputMap::empty", deny_unknown_fields)]
pub struct InputMap {
    #[visit(skip)]
    #[reflect(hidden)]
    version: u32,
    /// The share of a stick's or a trigger's travel that counts as rest. The remainder is 0 to 1.
    #[reflect(min_value = 0.0, max_value = 0.9, step = 0.05)]
    pub dead_zone: f32,
    /// How far a stick or a trigger goes before it presses an action.
    #[reflect(min_value = 0.05, max_value = 1.0, step = 0.05)]
    pub press_at: f32,
    /// How far it comes back before that ends. The gap keeps a shaky thumb from pressing twice.
    #[reflect(min_value = 0.0, max_value = 0.95, step = 0.05)]
    pub release_at: f32,
    /// Counts of the mouse in one frame that push MouseMoveLeft and its like fully.
    #[reflect(min_value = 1.0, max_value = 1000.0, step = 1.0)]
    pub mouse_range: f32,
    /// The parts of the game. The first applies until a status chooses another.
    pub contexts: Vec<ContextRow>,
    /// What the player can do.
    pub actions: Vec<ActionRow>,
    /// Analog values.
    pub axes: Vec<AxisRow>,
}

/// A new map walks and jumps.
impl Default for InputMap {
    fn default() -> Self {
        Self::parse(include_str!("../../assets/default.input")).unwrap_or_else(|_| Self::empty())
    }
}

impl InputMap {
    pub(super) fn empty() -> Self {
        Self {
            version: VERSION,
            dead_zone: 0.15,
            press_at: 0.4,
            release_at: 0.25,
            mouse_range: 20.0,
            contexts: Vec::new(),
            actions: Vec::new(),
            axes: Vec::new(),
        }
    }

    /// Reads the text of an `.input` file. The error names the line or the field.
    pub fn parse(text: &str) -> Result<Self, String> {
        text_file::parse(text).and_then(Self::within_limits).map_err(|error| error.to_string())
    }

    fn within_limits(self) -> Result<Self, LoadError> {
        text_file::check_version(self.version, VERSION)?;
        if self.actions.len().max(self.axes.len()).max(self.contexts.len()) > MOST_ROWS {
            let cause = format!("actions, axes and contexts have at most {MOST_ROWS} rows each");
            return Err(LoadError::new(cause));
        }
        match self.actions.iter().find(|action| action.controls.len() > MOST_CONTROLS) {
            Some(ActionRow { name, .. }) => Err(LoadError::new(format!(
                "action \"{name}\" has more than {MOST_CONTROLS} controls"
            ))),
            None => Ok(self),
        }
    }

    pub(super) fn action(&self, name: &str) -> Option<&ActionRow> {
        self.actions.iter().find(|action| action.name == name)
    }

    pub(super) fn axis(&self, name: &str) -> Option<&AxisRow> {
        self.axes.iter().find(|axis| axis.name == name)
    }

    pub(super) fn context(&self, name: &str) -> Option<&ContextRow> {
        self.contexts.iter().find(|context| context.name == name)
    }

    pub(crate) fn has_action(&self, name: &str) -> bool {
        self.action(name).is_some()
    }

    pub(crate) fn has_context(&self, name: &str) -> bool {
        name == MENU_CONTEXT || self.context(name).is_some()
    }

    /// A line for each mistake. The rest of the map works.
    pub(crate) fn mistakes(&self) -> Vec<String> {
        let mut mistakes = self.range_mistakes();
        mistakes.extend(name_mistakes("contexts", self.contexts.iter().map(|row| &row.name)));
        mistakes.extend(name_mistakes("actions", self.actions.iter().map(|row| &row.name)));
        mistakes.extend(name_mistakes("axes", self.axes.iter().map(|row| &row.name)));
        for ActionRow { name, controls, contexts, .. } in &self.actions {
            for cause in controls.iter().filter_map(|control| control.parse::<Chord>().err()) {
                mistakes.push(format!("action \"{name}\", field controls: {cause}."));
            }
            for context in contexts.iter().filter(|context| !self.has_context(context)) {
                mistakes.push(format!(
                    "action \"{name}\", field contexts: there is no context \"{context}\"."
                ));
            }
        }
        for axis in &self.axes {
            for action in axis.ways().into_iter().filter(|action| !action.is_empty()) {
                if !self.has_action(action) {
                    let name = &axis.name;
                    mistakes.push(format!("axis \"{name}\": there is no action \"{action}\"."));
                }
            }
        }
        mistakes
    }

    fn range_mistakes(&self) -> Vec<String> {
        let ranges = [
            ("dead_zone", self.dead_zone, 0.0..=0.9),
            ("press_at", self.press_at, 0.05..=1.0),
            ("release_at", self.release_at, 0.0..=self.press_at),
            ("mouse_range", self.mouse_range, 1.0..=1000.0),
        ];
        let wrong = ranges.into_iter().filter(|(_, value, range)| !range.contains(value));
        wrong
            .map(|(field, value, range)| {
                let (least, most) = range.into_inner();
                format!("field {field}: it is {value}. Set it from {least} to {most}.")
            })
            .collect()
    }

    /// The same map, with the usual numbers if any of its own is out of range.
    pub(super) fn in_range(self) -> Self {
        if self.range_mistakes().is_empty() {
            return self;
        }
        Self { contexts: self.contexts, actions: self.actions, axes: self.axes, ..Self::empty() }
    }
}

/// The kit's own map, and every map of the open project that loads.
pub(super) fn all_maps(resources: &ResourceManager) -> Vec<InputMap> {
    let mut maps = vec![InputMap::default()];
    for path in crate::files::project_files(resources) {
        if path.extension().is_some_and(|extension| extension == "input") {
            let file = crate::files::wait_for(resources.request::<InputMap>(path));
            maps.extend(file.and_then(Result::ok).map(|file| file.data_ref().clone()));
        }
    }
    maps
}

fn name_mistakes<'a>(field: &str, names: impl Iterator<Item = &'a String>) -> Vec<String> {
    let names: Vec<&String> = names.collect();
    let mut mistakes = Vec::new();
    for (at, name) in names.iter().enumerate() {
        if name.trim().is_empty() {
            mistakes.push(format!("field {field}, row {}: it has no name.", at + 1));
        } else if names[..at].contains(name) {
            mistakes.push(format!("field {field}, row {}: \"{name}\" is listed twice.", at + 1));
        }
    }
    mistakes
}

impl ActionRow {
    pub(super) fn works_in(&self, context: &str) -> bool {
        if self.contexts.is_empty() {
            return context != MENU_CONTEXT;
        }
        self.contexts.iter().any(|own| own == context)
    }

    /// Whether both can work at the same time.
    pub(super) fn meets(&self, other: &Self) -> bool {
        (self.contexts.is_empty() && other.contexts.is_empty())
            || self.contexts.iter().any(|context| other.works_in(context))
            || other.contexts.iter().any(|context| self.works_in(context))
    }
}

impl AxisRow {
    pub(super) fn ways(&self) -> [&str; 4] {
        [&self.left, &self.right, &self.back, &self.forward]
    }
}

text_resource!(InputMap);

impl TextResource for InputMap {
    const EXTENSION: &'static [&'static str] = &["input"];

    type File = Self;

    fn to_file(&self) -> Self {
        Self { version: VERSION, ..self.clone() }
    }

    async fn from_file(file: Self, _: &Path, _: &ProjectFiles) -> Result<Self, LoadError> {
        file.within_limits()
    }
}
