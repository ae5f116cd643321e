//! Opening a chart by a double click in the asset browser, which would hand the file to the desktop.

use super::is_chart;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    gui::{
        define_widget_deref,
        message::{MessageData, UiMessage},
        widget::{Widget, WidgetBuilder, WidgetMessage},
        BuildContext, Control, UiNode, UserInterface,
    },
};
use fyroxed_base::asset::item::AssetItem;
use std::path::PathBuf;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct OpenChart(pub PathBuf);

impl MessageData for OpenChart {}

/// An unseen widget that sees each message before its receiver does.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c9011")]
#[reflect(derived_type = "UiNode")]
pub(super) struct Opener {
    widget: Widget,
}

define_widget_deref!(Opener);

impl Opener {
    pub fn build(ctx: &mut BuildContext) -> Handle<UiNode> {
        let widget =
            WidgetBuilder::new().with_visibility(false).with_preview_messages(true).build(ctx);
        ctx.add_node(UiNode::new(Self { widget }))
    }
}

impl Control for Opener {
    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }

    fn preview_message(&self, ui: &UserInterface, message: &mut UiMessage) {
        let Some(WidgetMessage::DoubleClick { .. }) = message.data() else { return };
        let item = ui.find_component_up::<AssetItem>(message.destination());
        if let Some((_, item)) = item.filter(|(_, item)| is_chart(&item.path)) {
            *message = UiMessage::from_widget(self.handle(), OpenChart(item.path.clone()));
        }
    }
}
