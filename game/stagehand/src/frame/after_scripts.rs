//! The phase between a scene's scripts and its physics.

use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload};

/// Brings a script back after every script of its scene has updated and the messages of those
/// updates have been delivered, but before physics and animation.
///
/// ```
/// use fyrox::{
///     core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
///     plugin::error::GameResult,
///     script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
/// };
/// use fyrox_stagehand::frame::AfterScripts;
///
/// #[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
/// #[type_uuid(id = "0c7e5b1a-4f6d-4f0e-9d53-8a2b6c1e7f40")]
/// struct Chaser;
///
/// impl ScriptTrait for Chaser {
///     fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
///         AfterScripts::request(ctx);
///         Ok(())
///     }
///
///     fn on_message(
///         &mut self,
///         message: &mut dyn ScriptMessagePayload,
///         ctx: &mut ScriptMessageContext,
///     ) -> GameResult {
///         if AfterScripts::has_come(message, ctx) {
///             // Everything that scripts move is where it will be drawn.
///         }
///         Ok(())
///     }
/// }
/// ```
#[derive(Debug, Clone, Copy, ScriptMessagePayload)]
pub struct AfterScripts {
    script: usize,
    dt: f32,
    /// Whether it has gone behind the messages that later scripts sent.
    is_last: bool,
}

impl AfterScripts {
    /// Asks for the phase in this frame. Call it from `on_update`.
    pub fn request(ctx: &mut ScriptContext) {
        // Each time, because removing any script from a node ends all the node's subscriptions.
        ctx.message_dispatcher.subscribe_to::<Self>(ctx.handle);
        let message = Self { script: ctx.script_index, dt: ctx.dt, is_last: false };
        ctx.message_sender.send_to_target(ctx.handle, message);
    }

    /// Whether `message` is the phase that the calling script asked for. Call it once for each
    /// message, from `on_message`. If it is, `ctx.dt` becomes what it was in `on_update`.
    pub fn has_come(message: &dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> bool {
        let Some(phase) = message.downcast_ref::<Self>() else { return false };
        if phase.script != ctx.script_index {
            return false;
        }
        ctx.dt = phase.dt;
        if !phase.is_last {
            Self::repeat(ctx);
        }
        phase.is_last
    }

    /// Brings the calling script back once more, behind the messages that are waiting now.
    pub(crate) fn repeat(ctx: &ScriptMessageContext) {
        let message = Self { script: ctx.script_index, dt: ctx.dt, is_last: true };
        ctx.message_sender.send_to_target(ctx.handle, message);
    }
}
