//! Keeps the inspector from answering an undo with a command of its own.
//!
//! An inheritable field's editor passes its messages on as clones, and a clone forgets that a message
//! only brought the field up to date. So the inspector takes it for an edit, which buries the next step
//! to undo and ends redoing. A clone does keep the flags.
//!
//! The inspector also takes both the choice of an enum's variant and its echo for edits, so that one
//! choice would need two undos.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    gui::{
        define_widget_deref,
        inspector::editors::{
            enumeration::EnumPropertyEditorMessage, inherit::InheritablePropertyEditor,
        },
        message::{DeliveryMode, MessageDirection, UiMessage},
        widget::{Widget, WidgetBuilder},
        BuildContext, Control, UiNode, UserInterface,
    },
};

const WAS_SYNC_ONLY: u64 = 1 << 47;

/// An unseen widget that sees each message before its receiver does.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c9012")]
#[reflect(derived_type = "UiNode")]
pub(crate) struct SyncEcho {
    widget: Widget,
}

define_widget_deref!(SyncEcho);

impl SyncEcho {
    pub fn install(ctx: &mut BuildContext) {
        let widget =
            WidgetBuilder::new().with_visibility(false).with_preview_messages(true).build(ctx);
        ctx.add_node(UiNode::new(Self { widget }));
    }
}

impl Control for SyncEcho {
    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }

    fn preview_message(&self, ui: &UserInterface, message: &mut UiMessage) {
        if message.direction() != MessageDirection::FromWidget {
            let is_choice = matches!(message.data(), Some(EnumPropertyEditorMessage::Variant(_)));
            if is_choice && message.delivery_mode != DeliveryMode::SyncOnly {
                // The echo is the edit. The enum's editor sends none for a message that only syncs.
                ui.send_message(message.reverse());
                message.delivery_mode = DeliveryMode::SyncOnly;
            }
        } else if message.flags & WAS_SYNC_ONLY != 0 {
            message.delivery_mode = DeliveryMode::SyncOnly;
        } else if message.delivery_mode == DeliveryMode::SyncOnly && is_passed_on(message, ui) {
            message.flags |= WAS_SYNC_ONLY;
        }
    }
}

fn is_passed_on(message: &UiMessage, ui: &UserInterface) -> bool {
    ui.find_component_up::<InheritablePropertyEditor>(message.destination()).is_some()
}
