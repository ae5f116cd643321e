//! Taking scripts off a node without the engine's help.
//!
//! The engine deinitialises a removed script, and ends all the subscriptions of its node. It does so
//! for the scripts of a dropped copy too, in the graph of the original.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::base::{Base, ScriptRecord},
    script::{Script, ScriptTrait},
};

/// Holds the place of a script that is elsewhere for a moment.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c3003")]
pub(crate) struct EmptyScript;

impl ScriptTrait for EmptyScript {}

/// Drops the scripts of `node` that `unwanted` picks. They get no callback.
pub(crate) fn drop_silently(node: &mut Base, unwanted: impl Fn(&Script) -> bool) {
    if node.script_count() == 0 {
        return;
    }
    node.field_mut("scripts", &mut |field| {
        let Some(field) = field else { return };
        field.downcast_mut::<Vec<ScriptRecord>>(&mut |records| {
            if let Some(records) = records {
                records.retain(|record| !record.as_ref().is_some_and(&unwanted));
            }
        });
    });
}
