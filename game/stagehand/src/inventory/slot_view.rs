//! The widgets of an inventory's slots, made from a screen's template and redrawn as they change.

use super::{Inventories, SharedInventory, SlotIndex, Watcher};
use crate::screen::Screen;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{image::ImageMessage, text::TextMessage, widget::WidgetMessage, UiNode, UserInterface},
    resource::texture::TextureResource,
};

#[derive(Debug, Clone, Copy)]
pub(super) struct SlotWidgets {
    pub root: Handle<UiNode>,
    pub hover: Handle<UiNode>,
    icon: Handle<UiNode>,
    count: Handle<UiNode>,
    held: Handle<UiNode>,
}

#[derive(Debug, Clone)]
pub(super) struct SlotViews {
    pub inventory: SharedInventory,
    /// From slot 0 on.
    pub slots: Vec<SlotWidgets>,
    watcher: Watcher,
}

impl SlotViews {
    pub fn new(inventory: SharedInventory) -> Self {
        Self { inventory, slots: Vec::new(), watcher: Watcher::default() }
    }

    /// Adds the next `count` slots to the widget `panel`, as copies of `slot-template` that are named
    /// `<prefix>-<index>`.
    pub fn add(
        &mut self,
        count: usize,
        panel: &str,
        prefix: &str,
        screen: &Screen,
        ui: &mut UserInterface,
    ) {
        let (template, panel) = (screen.widget("slot-template"), screen.widget(panel));
        if template.is_none() || panel.is_none() {
            return;
        }
        for _ in 0..count {
            let root = ui.copy_node(template);
            ui.link_nodes(root, panel, false);
            ui.node_mut(root).set_name(format!("{prefix}-{}", self.slots.len()));
            ui.send(root, WidgetMessage::Visibility(true));
            let [hover, icon, count, held] = ["hover", "icon", "count", "held"]
                .map(|name| ui.find_by_name(root, name).map_or(Handle::NONE, |found| found.0));
            self.slots.push(SlotWidgets { root, hover, icon, count, held });
        }
    }

    /// Removes the slots' widgets, so that they can be added anew.
    pub fn clear(&mut self, screen: &Screen) {
        for slot in self.slots.drain(..) {
            screen.send_to(slot.root, WidgetMessage::Remove);
        }
        self.watcher = Watcher::default();
    }

    /// Redraws the slots that changed. Returns whether any did.
    pub fn refresh(&mut self, screen: &Screen, inventories: &Inventories) -> bool {
        let inventory = self.inventory.lock();
        let mut changed = false;
        for slot @ SlotIndex(index) in self.watcher.changes(&inventory) {
            let Some(widgets) = self.slots.get(index) else {
                continue;
            };
            let stack = inventory.get(slot);
            let count = stack.map(|stack| stack.count()).filter(|&count| count > 1);
            show_icon(
                screen,
                widgets.icon,
                stack.and_then(|stack| inventories.icon(stack.item().id().as_str())),
            );
            screen.send_to(
                widgets.count,
                TextMessage::Text(count.map(|count| count.to_string()).unwrap_or_default()),
            );
            screen.send_to(
                widgets.held,
                WidgetMessage::Visibility(inventory.held_slot() == Some(slot)),
            );
            changed = true;
        }
        changed
    }
}

/// An image with no texture is drawn as a white square, so it is hidden instead.
pub(super) fn show_icon(screen: &Screen, image: Handle<UiNode>, icon: Option<TextureResource>) {
    screen.send_to(image, WidgetMessage::Visibility(icon.is_some()));
    screen.send_to(image, ImageMessage::Texture(icon));
}
