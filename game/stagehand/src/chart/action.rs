//! What a chart does on entering, on leaving, and on the way.

use crate::{
    feel::{CueListResource, Feedback},
    macros::derives::*,
    text_file::OpenStruct,
};
use fyrox::{
    core::algebra::Vector3, resource::model::ModelResource, scene::sound::SoundBufferResource,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// One thing that a chart does.
#[derive(
    Visit, Reflect, Debug, Clone, PartialEq, TypeUuidProvider, AsRefStr, EnumString, VariantNames,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb008")]
#[non_exhaustive]
pub enum Action {
    /// Sets a variable.
    Set {
        /// The variable.
        #[reflect(tag = "stagehand-variable")]
        variable: String,
        /// Its new value, such as: 1, true, 'text' or count + 1.
        to: String,
    },
    /// Gives the chart an event that comes before any that was sent.
    Raise {
        /// The event.
        event: String,
    },
    /// Sends the chart an event, now or later.
    Send {
        /// The event.
        event: String,
        /// Seconds until it arrives. With none, it arrives next.
        after: String,
        /// A name by which Cancel can take it back.
        id: String,
    },
    /// Takes back events that are on their way.
    Cancel {
        /// The Id that they were sent with.
        id: String,
    },
    /// Ends the hold of every state that holds.
    Ready,
    /// Plays an animation from its start, and stops the player's others.
    Animate {
        /// Its name in the animation player of the Chart script.
        animation: String,
    },
    /// Plays an effect at the node.
    Effect {
        /// The effect. It needs a pool.
        prefab: Option<ModelResource>,
    },
    /// Plays a sound effect.
    Sound {
        /// The sound.
        sound: Option<SoundBufferResource>,
        /// Its volume, where 1 is as recorded.
        #[reflect(min_value = 0.0, max_value = 4.0, step = 0.05)]
        #[strum(default_with = "as_recorded")]
        volume: f32,
    },
    /// Plays a short feedback list, with the node as its place and its target.
    Feedback {
        /// The list.
        list: Vec<Feedback>,
    },
    /// Spawns a prefab from its pool, turned as the node is.
    Spawn {
        /// The prefab.
        prefab: Option<ModelResource>,
        /// Where it appears, in the node's own space.
        offset: Vector3<f32>,
    },
    /// Once this step is over, leaves every state and releases the pooled instance, or removes the node.
    Release,
    /// Does one of the game's own actions.
    Own {
        /// A struct that the game has registered as a chart action.
        action: OpenStruct,
    },
    /// Plays a .feedback file, with the node as its place and its target.
    Play {
        /// The file.
        feedback: Option<CueListResource>,
    },
}

pub(super) fn as_recorded() -> f32 {
    1.0
}

impl Default for Action {
    fn default() -> Self {
        Self::Animate { animation: String::new() }
    }
}

impl Action {
    /// A few words on what it does.
    pub fn summary(&self) -> String {
        match self {
            Self::Set { variable, to } => format!("{variable} = {to}"),
            Self::Raise { event } => format!("raise {event}"),
            Self::Send { event, .. } => format!("send {event}"),
            Self::Cancel { id } => format!("cancel {id}"),
            Self::Animate { animation } => format!("animate {animation}"),
            Self::Own { action } => action.name().to_owned(),
            other => other.as_ref().to_lowercase(),
        }
    }
}
