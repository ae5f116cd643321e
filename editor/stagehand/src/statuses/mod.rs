//! The statuses and their allowed changes on a canvas, live during Play.

mod commands;
mod table;

use crate::{
    diagram::{Canvas, Gesture, Layout, Pick},
    open_scene,
    widgets::*,
};
use commands::{AddStatus, SwapManager};
use fyrox::{
    core::{log::Log, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        dropdown_list::{DropdownListBuilder, DropdownListMessage},
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        text::TextMessage,
        text_box::TextCommitMode,
        utils::{make_dropdown_list_option, make_simple_tooltip},
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, Thickness,
    },
    resource::model::ModelResource,
    scene::{node::Node, Scene},
};
use fyrox_stagehand::{
    monitor::Figures,
    status::{StatusCalls, StatusManager},
};
use fyroxed_base::{Editor, Message};

#[derive(Default)]
pub(crate) struct StatusesPanel {
    pub root: Widget,
    pub boot_scene: Option<ModelResource>,
    canvas: Widget,
    history: Widget,
    editing: Widget,
    name: Widget,
    kind: Widget,
    /// Add, delete, first, overlay, tidy, and open the boot scene.
    buttons: [Widget; 6],
    /// The game's status scripts, and the one that is chosen.
    kinds: Vec<(Uuid, String)>,
    chosen_kind: usize,
    typed_name: String,
    selected: Option<Pick>,
    layout: Layout,
}

fn manager_in(scene: &Scene) -> Option<(Handle<Node>, StatusManager)> {
    scene
        .graph
        .pair_iter()
        .find_map(|(handle, node)| Some((handle, node.try_get_script::<StatusManager>()?.clone())))
}

impl StatusesPanel {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let buttons = [
            ("add", "Add status", 80.0, "Add a node with the chosen script, and its row."),
            (
                "delete",
                "Delete",
                60.0,
                "Delete the selected change, or the row of the selected status.",
            ),
            ("first", "Make first", 80.0, "Start with the selected status."),
            (
                "overlay",
                "Overlay",
                66.0,
                "Show the selected status as one that is pushed above others, or not.",
            ),
            ("tidy", "Tidy", 50.0, "Lay the statuses out automatically."),
            (
                "boot",
                "Open the boot scene to edit these",
                240.0,
                "The StatusManager is in the boot scene.",
            ),
        ]
        .map(|(name, text, width, tooltip)| {
            button(&format!("stagehand-status-{name}"), text, width, tooltip, ctx)
        });
        let hint = "The name of the new status. With none, it is its script's.";
        let name = text_field(
            named("stagehand-status-name").with_width(130.0),
            TextCommitMode::Immediate,
            hint,
            ctx,
        );
        let kind =
            named("stagehand-status-kind").with_width(170.0).with_margin(Thickness::uniform(1.0));
        let kind = kind.with_tooltip(make_simple_tooltip(ctx, "The script of the new status."));
        let kind =
            DropdownListBuilder::new(kind).with_close_on_selection(true).build(ctx).to_base();
        let cells = [label(WidgetBuilder::new(), "Name ", ctx), name, kind]
            .into_iter()
            .chain(buttons[..5].iter().copied());
        let editing = row(WidgetBuilder::new(), cells, ctx);
        let tools = row(WidgetBuilder::new(), [editing, buttons[5]], ctx);
        let canvas = Canvas::build(named("stagehand-status-canvas").on_row(1), ctx);
        let history = label(named("stagehand-history").on_row(2), "", ctx);
        let root = GridBuilder::new(WidgetBuilder::new().with_children([tools, canvas, history]))
            .add_rows(vec![Row::auto(), Row::stretch(), Row::auto()])
            .add_column(Column::stretch());
        Self {
            root: root.build(ctx).to_base(),
            canvas,
            history,
            editing,
            name,
            kind,
            buttons,
            ..Self::default()
        }
    }

    /// Call once the game's scripts are registered.
    pub fn list_scripts(&mut self, editor: &mut Editor) {
        for (&id, kind) in editor.engine.serialization_context.script_constructors.map().iter_mut()
        {
            if (kind.constructor)().query_component_ref::<StatusCalls>().is_some() {
                self.kinds.push((id, kind.name.clone()));
            }
        }
        self.kinds.sort_by(|one, other| one.1.cmp(&other.1));
        let ui = editor.engine.user_interfaces.first_mut();
        let options = self
            .kinds
            .iter()
            .map(|(_, name)| make_dropdown_list_option(&mut ui.build_ctx(), name))
            .collect();
        ui.send_many(
            self.kind,
            [
                DropdownListMessage::Items(options),
                DropdownListMessage::Selection(self.kinds.first().map(|_| 0)),
            ],
        );
    }

    /// Shows the open scene's statuses, or else the boot scene's.
    pub fn refresh(&mut self, figures: &Figures, editor: &mut Editor) {
        let own = open_scene::scene(editor).and_then(manager_in);
        let in_boot = || manager_in(self.boot_scene.as_ref()?.state().data_ref()?.get_scene());
        let in_boot = own.is_none().then(in_boot).flatten();
        let is_elsewhere = in_boot.is_some();
        let manager = own.or(in_boot).map(|(_, manager)| manager).unwrap_or_default();
        let overlays: String =
            figures.overlays.iter().map(|overlay| format!(" + {overlay}")).collect();
        let text = if !figures.history.is_empty() {
            format!("History: {}{overlays}", figures.history.join(" > "))
        } else if self.kinds.is_empty() {
            "The game has no status script. Declare one with status!, and register it.".to_owned()
        } else if manager.statuses.is_empty() {
            "Neither this scene nor the boot scene has a status. Add one.".to_owned()
        } else if manager.allowed.is_empty() {
            "Every change is allowed. Drag from a status's dot to allow only those that you draw."
                .to_owned()
        } else {
            "Drag from a status's dot to allow a change. Press Play to see the statuses run."
                .to_owned()
        };
        let diagram = table::diagram(&manager, figures, self.selected);
        self.layout = Layout::of(&diagram);
        let ui = editor.engine.user_interfaces.first_mut();
        Canvas::show(self.canvas, diagram, ui);
        ui.send(self.history, TextMessage::Text(text));
        ui.send(self.editing, WidgetMessage::Visibility(!is_elsewhere));
        ui.send(self.buttons[5], WidgetMessage::Visibility(is_elsewhere));
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) {
        let [add, delete, first, overlay, tidy, boot] =
            self.buttons.map(|button| clicked(button, message));
        if let Some(&gesture) = message.data_from(self.canvas) {
            self.on_gesture(gesture, editor);
        } else if let Some(text) = typed(self.name, message) {
            self.typed_name = text.trim().to_owned();
        } else if let Some(&DropdownListMessage::Selection(Some(at))) = message.data_from(self.kind)
        {
            self.chosen_kind = at;
        } else if add {
            self.add(editor);
        } else if delete {
            self.on_gesture(Gesture::Delete, editor);
        } else if first || overlay {
            let Some(Pick::Shape(at)) = self.selected else { return };
            change("Mark Status", editor, |manager| {
                match manager.statuses.get(at).map(|entry| entry.name.clone()) {
                    Some(name) if first => *manager.first = name,
                    Some(name) => table::toggle_overlay(manager, name),
                    None => (),
                }
            });
        } else if tidy {
            change("Tidy Statuses", editor, |manager| manager.places.clear());
            Canvas::fit(self.canvas, editor.engine.user_interfaces.first_mut());
        } else if let Some(boot_scene) = self.boot_scene.as_ref().filter(|_| boot) {
            let path = editor.engine.resource_manager.resource_path(boot_scene);
            path.into_iter().for_each(|path| editor.message_sender.send(Message::LoadScene(path)));
        }
    }

    fn on_gesture(&mut self, gesture: Gesture, editor: &Editor) {
        match gesture {
            Gesture::Select(pick) => {
                self.selected = pick;
                if let Some((node, manager)) = open_scene::scene(editor).and_then(manager_in) {
                    let entry = if let Some(Pick::Shape(at)) = pick {
                        manager.statuses.get(at)
                    } else {
                        None
                    };
                    open_scene::select(entry.map_or(node, |entry| entry.node), editor);
                }
            }
            Gesture::Move { shape, at, .. } => change("Move Status", editor, |manager| {
                table::pin(manager, &self.layout);
                manager.places[shape].at = at.map(f32::round);
            }),
            Gesture::Connect { from, to } => change("Allow Change", editor, |manager| {
                table::pin(manager, &self.layout);
                table::allow(manager, from, to);
            }),
            Gesture::Delete => {
                if let Some(pick) = self.selected.take() {
                    change("Delete From Statuses", editor, |manager| table::delete(manager, pick));
                }
            }
            Gesture::Add { .. } => (),
        }
    }

    fn add(&self, editor: &Editor) {
        let Some((scene, (id, kind))) =
            open_scene::scene(editor).zip(self.kinds.get(self.chosen_kind))
        else {
            return;
        };
        let name = if self.typed_name.is_empty() { kind } else { &self.typed_name };
        let manager = manager_in(scene);
        if manager
            .iter()
            .flat_map(|(_, manager)| manager.statuses.iter())
            .any(|entry| entry.name == *name)
        {
            return Log::warn(format!("There is a status \"{name}\" already. Type another name."));
        }
        if let Some(script) = editor.engine.serialization_context.script_constructors.try_create(id)
        {
            editor.message_sender.do_command(AddStatus::new(
                name.clone(),
                script,
                manager.map(|(node, _)| node),
            ));
        }
    }
}

fn change(name: &'static str, editor: &Editor, edit: impl FnOnce(&mut StatusManager)) {
    if let Some((node, mut other)) = open_scene::scene(editor).and_then(manager_in) {
        edit(&mut other);
        editor.message_sender.do_command(SwapManager { name, node, other });
    }
}
