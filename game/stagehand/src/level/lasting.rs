//! Managers that outlast the scene they were placed in.

use super::Levels;
use crate::{once::second_manager, services::plugin};
use fyrox::{core::log::Log, script::ScriptContext};

/// Whether a lasting manager is in charge. It is copied along when the manager's node is moved.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tenure {
    #[default]
    Off,
    /// In charge, and on its way to the lasting scene.
    Moving,
    InCharge,
}

impl Tenure {
    /// Call from `on_start`. `first` holds the node name of the manager of this kind, if there is one.
    pub fn begin(&mut self, kind: &str, first: &mut Option<String>, ctx: &ScriptContext) {
        let name = ctx.scene.graph[ctx.handle].name();
        if let Some(first) = first.as_ref().filter(|_| *self == Self::Off) {
            return Log::warn(second_manager(kind, first, name));
        }
        *first = Some(name.to_owned());
        let levels = plugin::<Levels>(&ctx.plugins);
        let moves = levels.is_some_and(|levels| levels.make_lasting(ctx.scene_handle, ctx.handle));
        *self = if moves { Self::Moving } else { Self::InCharge };
    }
}
