//! A callback after every plugin's update and before the scripts.
//!
//! The engine has none, but it hands out the messages of its user interfaces there, one interface
//! after another. So the kit adds an empty one behind them for the update, and sends it a message.

use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    gui::{
        message::{MessageData, UiMessage},
        UiContainer, UiNode, UserInterface,
    },
};

#[derive(Debug, Clone, PartialEq)]
struct Marker;

impl MessageData for Marker {}

/// Whether `message` is only the kit's own signal.
pub(crate) fn is_marker(message: &UiMessage) -> bool {
    message.data::<Marker>().is_some()
}

#[derive(Default)]
pub(crate) struct BeforeScripts {
    is_awaited: bool,
    has_come: bool,
    /// Requests in a row that did not come back.
    lost: u8,
    carrier: Handle<UserInterface>,
    spares: Vec<UserInterface>,
}

impl BeforeScripts {
    /// Call from `update`.
    pub fn request(&mut self, uis: &mut UiContainer) {
        // The carrier must not become the `first()` interface, not even of one that is added later.
        let last = uis.pair_iter().last().map_or(0, |(handle, _)| handle.index());
        let mut too_early = Vec::new();
        loop {
            let spare = self.spares.pop();
            self.carrier = uis.add(spare.unwrap_or_else(|| UserInterface::new(Vector2::zeros())));
            if self.carrier.index() > last {
                break;
            }
            too_early.push(self.carrier);
        }
        for handle in too_early.into_iter().rev() {
            self.take_back(handle, uis);
        }
        self.request_through(&uis[self.carrier]);
    }

    /// Call from `on_ui_message`, to come behind the other messages of that interface.
    pub fn request_through(&mut self, ui: &UserInterface) {
        self.is_awaited = true;
        self.has_come = false;
        ui.send(Handle::<UiNode>::NONE, Marker);
    }

    /// Call from `on_ui_message`. True if the scripts come next, as far as is known.
    pub fn has_come(&mut self, message: &UiMessage) -> bool {
        if !self.is_awaited || !is_marker(message) {
            return false;
        }
        self.is_awaited = false;
        self.has_come = true;
        self.lost = 0;
        true
    }

    /// Call for any other message. True if it follows the one that was taken to be the last.
    pub fn came_too_early(&self) -> bool {
        self.has_come
    }

    /// Whether requests do not come back, because a plugin takes the messages for itself.
    pub fn is_blocked(&self) -> bool {
        self.lost > 1
    }

    /// Call after the engine's update.
    pub fn end(&mut self, uis: &mut UiContainer) {
        self.lost += u8::from(self.is_awaited);
        self.is_awaited = false;
        self.has_come = false;
        let carrier = std::mem::take(&mut self.carrier);
        self.take_back(carrier, uis);
    }

    fn take_back(&mut self, handle: Handle<UserInterface>, uis: &mut UiContainer) {
        if uis.is_valid_handle(handle) {
            let (ticket, ui) = uis.take_reserve(handle);
            uis.forget_ticket(ticket);
            self.spares.push(ui);
        }
    }
}
