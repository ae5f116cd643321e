//! Actions as a file has them: with the paths or ids of other files in place of resources.

use super::{formula_text, is_default};
use crate::{
    chart::{action::as_recorded, Action},
    feel::Feedback,
    text_file::{Fields, OpenStruct, ProjectFiles, References},
};
use fyrox::{
    asset::{Resource, TypedResourceData},
    core::color::Color,
};
use serde::{Deserialize, Serialize};

type FileName = Option<String>;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Action", deny_unknown_fields)]
pub(super) enum ActionFile {
    Set(String, #[serde(with = "formula_text")] String),
    Raise(String),
    Send {
        event: String,
        #[serde(default, skip_serializing_if = "is_default", with = "formula_text")]
        after: String,
        #[serde(default, skip_serializing_if = "is_default")]
        id: String,
    },
    Cancel(String),
    Ready,
    Animate(String),
    Effect(FileName),
    Sound {
        sound: FileName,
        #[serde(default = "as_recorded")]
        volume: f32,
    },
    Feedback(Vec<FeedbackFile>),
    Spawn {
        prefab: FileName,
        #[serde(default, skip_serializing_if = "is_default")]
        offset: [f32; 3],
    },
    Release,
    Own(String, Fields),
    Play(FileName),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Feedback", deny_unknown_fields)]
pub(super) enum FeedbackFile {
    HitStop {
        frames: u32,
    },
    Shake {
        strength: f32,
        seconds: f32,
        #[serde(default)]
        radius: f32,
    },
    Flash {
        color: [u8; 4],
        seconds: f32,
    },
    Knockback {
        speed: f32,
        #[serde(default)]
        lift: f32,
    },
    Sound {
        sound: FileName,
        #[serde(default = "as_recorded")]
        volume: f32,
    },
    Effect {
        prefab: FileName,
        #[serde(default = "as_recorded")]
        scale: f32,
    },
}

impl ActionFile {
    pub fn list(actions: &[Action], references: &References) -> Vec<Self> {
        actions.iter().map(|action| Self::of(action.clone(), references)).collect()
    }

    fn of(action: Action, references: &References) -> Self {
        match action {
            Action::Set { variable, to } => Self::Set(variable, to),
            Action::Raise { event } => Self::Raise(event),
            Action::Send { event, after, id } => Self::Send { event, after, id },
            Action::Cancel { id } => Self::Cancel(id),
            Action::Ready => Self::Ready,
            Action::Animate { animation } => Self::Animate(animation),
            Action::Effect { prefab } => Self::Effect(references.text(&prefab)),
            Action::Sound { sound, volume } => {
                Self::Sound { sound: references.text(&sound), volume }
            }
            Action::Feedback { list } => Self::Feedback(
                list.into_iter().map(|it| FeedbackFile::of(it, references)).collect(),
            ),
            Action::Spawn { prefab, offset } => {
                Self::Spawn { prefab: references.text(&prefab), offset: offset.into() }
            }
            Action::Release => Self::Release,
            Action::Play { feedback } => Self::Play(references.text(&feedback)),
            Action::Own { action } => Self::Own(action.name().to_owned(), action.fields().clone()),
        }
    }
}

impl FeedbackFile {
    fn of(entry: Feedback, references: &References) -> Self {
        match entry {
            Feedback::HitStop { frames } => Self::HitStop { frames },
            Feedback::Shake { strength, seconds, radius } => {
                Self::Shake { strength, seconds, radius }
            }
            Feedback::Flash { color, seconds } => {
                Self::Flash { color: [color.r, color.g, color.b, color.a], seconds }
            }
            Feedback::Knockback { speed, lift } => Self::Knockback { speed, lift },
            Feedback::Sound { sound, volume } => {
                Self::Sound { sound: references.text(&sound), volume }
            }
            Feedback::Effect { prefab, scale } => {
                Self::Effect { prefab: references.text(&prefab), scale }
            }
        }
    }
}

/// Finds the files that actions name.
pub(super) struct Resolver<'a> {
    pub files: Option<&'a ProjectFiles>,
    pub references: References,
}

impl Resolver<'_> {
    pub fn actions(&mut self, actions: Vec<ActionFile>) -> Vec<Action> {
        actions.into_iter().map(|action| self.action(action)).collect()
    }

    fn action(&mut self, action: ActionFile) -> Action {
        match action {
            ActionFile::Set(variable, to) => Action::Set { variable, to },
            ActionFile::Raise(event) => Action::Raise { event },
            ActionFile::Send { event, after, id } => Action::Send { event, after, id },
            ActionFile::Cancel(id) => Action::Cancel { id },
            ActionFile::Ready => Action::Ready,
            ActionFile::Animate(animation) => Action::Animate { animation },
            ActionFile::Effect(prefab) => Action::Effect { prefab: self.file(prefab) },
            ActionFile::Sound { sound, volume } => {
                Action::Sound { sound: self.file(sound), volume }
            }
            ActionFile::Feedback(list) => {
                Action::Feedback { list: list.into_iter().map(|it| self.feedback(it)).collect() }
            }
            ActionFile::Spawn { prefab, offset } => {
                Action::Spawn { prefab: self.file(prefab), offset: offset.into() }
            }
            ActionFile::Release => Action::Release,
            ActionFile::Play(file) => Action::Play { feedback: self.file(file) },
            ActionFile::Own(name, fields) => {
                Action::Own { action: OpenStruct::from_file(name, fields, self.files) }
            }
        }
    }

    fn feedback(&mut self, entry: FeedbackFile) -> Feedback {
        match entry {
            FeedbackFile::HitStop { frames } => Feedback::HitStop { frames },
            FeedbackFile::Shake { strength, seconds, radius } => {
                Feedback::Shake { strength, seconds, radius }
            }
            FeedbackFile::Flash { color: [r, g, b, a], seconds } => {
                Feedback::Flash { color: Color::from_rgba(r, g, b, a), seconds }
            }
            FeedbackFile::Knockback { speed, lift } => Feedback::Knockback { speed, lift },
            FeedbackFile::Sound { sound, volume } => {
                Feedback::Sound { sound: self.file(sound), volume }
            }
            FeedbackFile::Effect { prefab, scale } => {
                Feedback::Effect { prefab: self.file(prefab), scale }
            }
        }
    }

    fn file<T: TypedResourceData>(&mut self, name: FileName) -> Option<Resource<T>> {
        self.references.resolve(name.as_deref(), self.files?)
    }
}
