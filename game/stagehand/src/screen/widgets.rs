//! An open screen, and its widgets by name.

use super::Dictionary;
use crate::log_once::LogOnce;
use fyrox::{
    core::{parking_lot::Mutex, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    gui::{
        button::ButtonMessage,
        message::{MessageData, UiMessage},
        text::TextMessage,
        widget::WidgetMessage,
        UiNode, UserInterface,
    },
};
use std::fmt::Display;
use std::sync::{
    atomic::{AtomicBool, Ordering::Relaxed},
    mpsc::Sender,
    Arc,
};

/// An open screen. It works by messages, so it can be kept in a script or moved into a routine.
/// The default one is closed, and does nothing.
///
/// ```
/// use fyrox_stagehand::{prelude::*, screen::{Screen, ScreenResource}};
///
/// fn show_score(file: &Option<ScreenResource>, score: u32, ctx: &mut ScriptContext) -> Screen {
///     let screen = Screen::open(file, ctx);
///     screen.set_text("score", score.to_string());
///     screen
/// }
/// ```
#[derive(Debug, Clone, Default)]
pub struct Screen(Option<Arc<Open>>);

#[derive(Debug)]
struct Open {
    file: String,
    closed: AtomicBool,
    log: Mutex<LogOnce>,
    root: Handle<UiNode>,
    dictionary: Arc<Dictionary>,
    sender: Sender<UiMessage>,
    widgets: FxHashMap<String, Handle<UiNode>>,
}

impl Screen {
    pub(super) fn new(
        file: String,
        root: Handle<UiNode>,
        dictionary: Arc<Dictionary>,
        ui: &UserInterface,
    ) -> Self {
        let named = ui.traverse_iter(root).filter(|(_, widget)| !widget.name().is_empty());
        Self(Some(Arc::new(Open {
            file,
            closed: AtomicBool::new(false),
            log: Mutex::default(),
            root,
            dictionary,
            sender: ui.sender(),
            widgets: named.map(|(handle, widget)| (widget.name().to_owned(), handle)).collect(),
        })))
    }

    /// The widget called `name`. If the file has none, that is logged and the handle is none.
    pub fn widget(&self, name: &str) -> Handle<UiNode> {
        let Some(open) = &self.0 else {
            return Handle::NONE;
        };
        open.widgets.get(name).copied().unwrap_or_else(|| {
            let mistake =
                format!("{} has no widget named \"{name}\". Add or rename one.", open.file);
            open.log.lock().error(mistake);
            Handle::NONE
        })
    }

    /// Whether the file has a widget called `name`.
    pub fn has(&self, name: &str) -> bool {
        self.0.as_ref().is_some_and(|open| open.widgets.contains_key(name))
    }

    /// Sends a message to the widget called `name`.
    pub fn send(&self, name: &str, message: impl MessageData) {
        self.send_to(self.widget(name), message);
    }

    /// Sends a message to a widget of this screen.
    pub fn send_to(&self, widget: Handle<UiNode>, message: impl MessageData) {
        if let Some(open) = self.0.as_ref().filter(|_| widget.is_some() && self.is_open()) {
            let _ = open.sender.send(UiMessage::for_widget(widget, message));
        }
    }

    /// Sets what a text widget says. The text is never read as markup.
    pub fn set_text(&self, name: &str, text: impl Into<String>) {
        self.send(name, TextMessage::Text(text.into()));
    }

    /// As [`Screens::say`](super::Screens::say), in the words that applied when it was opened.
    pub(crate) fn say(&self, sentence: &str, values: &[&dyn Display]) -> String {
        self.0.as_ref().map(|open| open.dictionary.say(sentence, values)).unwrap_or_default()
    }

    /// Shows or hides a widget.
    pub fn set_visible(&self, name: &str, visible: bool) {
        self.send(name, WidgetMessage::Visibility(visible));
    }

    /// The name of the button of this screen that `message` is a click of.
    pub fn clicked(&self, message: &UiMessage) -> Option<&str> {
        let mut widgets = self.0.as_ref()?.widgets.iter();
        matches!(message.data()?, ButtonMessage::Click).then_some(())?;
        widgets.find(|(_, &widget)| widget == message.destination()).map(|(name, _)| name.as_str())
    }

    /// Whether the screen is shown.
    pub fn is_open(&self) -> bool {
        self.0.as_ref().is_some_and(|open| !open.closed.load(Relaxed))
    }

    /// Removes the screen.
    pub fn close(&self) {
        self.send_to(self.root(), WidgetMessage::Remove);
        self.0.iter().for_each(|open| open.closed.store(true, Relaxed));
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.0.as_ref().zip(other.0.as_ref()).is_some_and(|(one, other)| Arc::ptr_eq(one, other))
    }

    pub(crate) fn root(&self) -> Handle<UiNode> {
        self.0.as_ref().map_or(Handle::NONE, |open| open.root)
    }
}
