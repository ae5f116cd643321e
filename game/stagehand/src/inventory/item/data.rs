//! A game's own structs on an item.

use super::Item;
use crate::text_file::{FileStruct, Role, StructTypes};
use fyrox::plugin::PluginRegistrationContext;

pub(crate) const ITEM_DATA: Role = Role { field: "data", registrar: "Item::register_data" };

/// Declares a struct that a designer fills on items. It is written like a [`row!`](crate::row). Files
/// refer to it and to its fields by name, so do not rename them.
///
/// ```
/// use fyrox::plugin::PluginRegistrationContext;
/// use fyrox_stagehand::{inventory::{Item, Stack}, prelude::*};
///
/// item_data! {
///     /// What drinking it does.
///     Healing "6f3b2a1c-8d4e-4b7a-9c21-5e0f7d3a9b12" {
///         /// Health that it gives.
///         amount: f32 = 25.0,
///     }
/// }
///
/// /// Call this from the `register` of the game's plugin.
/// fn register(ctx: &PluginRegistrationContext) {
///     Item::register_data::<Healing>(ctx);
/// }
///
/// fn health_in(stack: &Stack, ctx: &mut ScriptContext) -> f32 {
///     ctx.inventories().data::<Healing>(stack.item()).map_or(0.0, |healing| healing.amount)
/// }
/// ```
#[macro_export]
macro_rules! item_data {
    ($($declaration:tt)*) => {
        $crate::file_struct! { $($declaration)* }
    };
}

impl Item {
    /// Offers a struct in the inspector of every item, and has `check` and the start of the game verify
    /// it. Call this from the `register` of the game's plugin.
    pub fn register_data<T: FileStruct>(ctx: &PluginRegistrationContext) {
        StructTypes::register::<T>(ITEM_DATA, |_| Box::new(()), ctx);
    }
}
