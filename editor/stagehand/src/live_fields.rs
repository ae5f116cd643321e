//! Sends the script fields that are changed during Play to the game, and says what became of them.

use crate::{open_scene, widgets::*};
use fyrox::{
    core::{color::Color, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        brush::Brush,
        formatted_text::WrapMode,
        grid::{Grid, GridMessage, Row},
        inspector::InspectorMessage,
        message::UiMessage,
        text::{TextBuilder, TextMessage},
        widget::WidgetMessage,
        Thickness, VerticalAlignment,
    },
};
use fyrox_stagehand::monitor::{FieldChange, FieldWatch, Link, TweakResult};
use fyroxed_base::{plugins::inspector::InspectorPlugin, scene::GameScene, Editor};

const HINT_HEIGHT: f32 = 54.0;
const WELCOME: &str = "A script's field that you change now reaches the running game.";

#[derive(Default)]
pub(crate) struct LiveFields {
    watch: FieldWatch,
    /// The last change.
    latest: Option<FieldChange>,
    results: Vec<TweakResult>,
    /// A strip at the foot of the inspector, and its text.
    hint: Widget,
    text: Widget,
}

impl LiveFields {
    /// Adds the strip to the inspector's window, in a row of its own.
    pub fn new(editor: &mut Editor) -> Self {
        let footer = editor.plugins.get::<InspectorPlugin>().footer;
        let ui = editor.engine.user_interfaces.first_mut();
        let content = ui.node(footer).parent();
        let grid = ui.node(content).cast::<Grid>();
        let mut rows = grid.map(|grid| grid.rows.borrow().clone()).unwrap_or_default();
        let ctx = &mut ui.build_ctx();
        let text = named("stagehand-live-hint").with_margin(Thickness::uniform(6.0));
        let text = TextBuilder::new(text).with_wrap(WrapMode::Word);
        let text =
            text.with_vertical_text_alignment(VerticalAlignment::Center).build(ctx).to_base();
        let hint = named("stagehand-live")
            .with_child(text)
            .with_height(HINT_HEIGHT)
            .with_visibility(false)
            .on_row(rows.len())
            .with_background(Brush::Solid(Color::opaque(24, 26, 32)).into());
        let hint = BorderBuilder::new(hint).build(ctx).to_base();
        rows.push(Row::auto());
        ui.send(content, GridMessage::Rows(rows));
        ui.send(hint, WidgetMessage::LinkWith(content));
        Self { hint, text, ..Self::default() }
    }

    /// Notes the open scenes as the game is about to load them.
    pub fn begin_play(&mut self, editor: &Editor) {
        *self = Self { hint: self.hint, text: self.text, ..Self::default() };
        self.look(editor);
    }

    pub fn end_play(&mut self, editor: &Editor) {
        self.watch = FieldWatch::default();
        editor.engine.user_interfaces.first().send(self.hint, WidgetMessage::Visibility(false));
    }

    /// Call when a scene may have changed. Returns whether there is anything new to send.
    fn look(&mut self, editor: &Editor) -> bool {
        let registry = editor.engine.resource_manager.state().resource_registry.clone();
        let mut is_new = false;
        for entry in editor.scenes.iter() {
            let Some(open) = entry.controller.downcast_ref::<GameScene>() else { continue };
            let file = entry.path.as_ref().and_then(|path| registry.lock().path_to_uuid(path));
            let (file, graph): (Uuid, _) =
                (file.unwrap_or(entry.id), &editor.engine.scenes[open.scene].graph);
            for change in self.watch.look(file, graph, open.scene_content_root) {
                is_new |= matches!(change, FieldChange::Sent { .. });
                self.latest = Some(change);
            }
        }
        is_new
    }

    pub fn exchange(&mut self, has_scene_changed: bool, link: &mut Link, editor: &Editor) {
        if has_scene_changed && self.look(editor) {
            if let Err(error) = link.send(&self.watch.tweaks()) {
                self.latest =
                    Some(FieldChange::Held(format!("The game cannot be reached: {error}.")));
            }
        }
        if let Some(results) = link.receive() {
            self.results = results;
        }
        self.show(editor);
    }

    /// Notices an edit of something other than a script.
    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &Editor) {
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        let Some(InspectorMessage::PropertyChanged(change)) = message.data_from(inspector) else {
            return;
        };
        let path = change.path();
        let is_live = path.contains("scripts[") || path == "capacity";
        if !is_live && open_scene::selected_node(editor).is_some() {
            let hint = "Only the fields of scripts reach the running game. This takes effect at the next Play.";
            self.latest = Some(FieldChange::Held(hint.to_owned()));
        }
    }

    fn sentence(&self) -> (String, Color) {
        let (serial, field, is_read_at_start) = match &self.latest {
            None => return (WELCOME.to_owned(), PLAIN),
            Some(FieldChange::Held(cause)) => return (cause.clone(), ACCENT),
            Some(FieldChange::Sent { serial, field, is_read_at_start }) => {
                (serial, field, is_read_at_start)
            }
        };
        let Some(result) = self.results.iter().find(|result| result.serial == *serial) else {
            return (format!("Sending {field}…"), PLAIN);
        };
        match (result.scripts, result.is_in_prefab) {
            (None, _) => (format!("The game cannot read {field}. It takes effect at the next Play."), ALARM),
            _ if *is_read_at_start => {
                (format!("{field} is read only as its script starts or its screen opens. Until then the old value holds."), ACCENT)
            }
            (Some(0), false) => {
                (format!("The game has no such node now. {field} reaches it when it is loaded."), ACCENT)
            }
            (Some(count), true) => {
                (format!("{field} has reached the prefab, and its instances in play: {count}."), CALM)
            }
            (Some(_), false) => (format!("{field} has reached the game."), CALM),
        }
    }

    fn show(&self, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        let (sentence, color) = self.sentence();
        ui.send(self.hint, WidgetMessage::Visibility(true));
        ui.send(self.text, TextMessage::Text(sentence));
        paint(self.text, color, ui);
    }
}
