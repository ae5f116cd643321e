//! The inspector's text fields, with a list to pick from where the text names something of the kit's.
//!
//! A field asks for this with its tag. The list is made when it is opened, as only then is the rest of
//! the editor within reach.

use crate::{
    charts::{contents, ChartSelection},
    open_scene,
    widgets::*,
};
use fyrox::{
    graph::SceneGraph,
    gui::{
        grid::{Column, GridBuilder, Row},
        inspector::{
            editors::{
                string::StringPropertyEditorDefinition, PropertyEditorBuildContext,
                PropertyEditorDefinition, PropertyEditorInstance, PropertyEditorMessageContext,
                PropertyEditorTranslationContext,
            },
            InspectorError, PropertyChanged,
        },
        message::UiMessage,
        popup::{Placement, PopupBuilder, PopupMessage},
        text::TextMessage,
        text_box::TextCommitMode,
        widget::{WidgetBuilder, WidgetMessage},
        UserInterface,
    },
};
use fyrox_stagehand::{
    chart::{Chart, Statechart},
    status::StatusManager,
};
use fyroxed_base::{plugin::EditorPlugin, Editor};
use std::any::TypeId;

/// The tags with a list. Each is also the name of its button.
const STATE: &str = "stagehand-state";
const VARIABLE: &str = "stagehand-variable";
const STATUS: &str = "stagehand-status";
const TEXT: &str = "stagehand-name-text";

#[derive(Debug)]
pub(crate) struct NameField;

impl PropertyEditorDefinition for NameField {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<String>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let tag = ctx.property_info.tag;
        if ![STATE, VARIABLE, STATUS].contains(&tag) {
            return StringPropertyEditorDefinition.create_instance(ctx);
        }
        let (value, ctx) = (ctx.property_info.cast_value::<String>()?, ctx.build_context);
        let text =
            text_field(named(TEXT), TextCommitMode::Changed, "Type a name, or pick one.", ctx);
        ctx.inner().send_sync(text, TextMessage::Text(value.clone()));
        let pick = button(tag, "…", 22.0, "Pick from a list.", ctx);
        ctx[pick].set_column(1);
        let both = GridBuilder::new(WidgetBuilder::new().with_children([text, pick]));
        Ok(PropertyEditorInstance::simple(
            both.add_row(Row::auto())
                .add_columns(vec![Column::stretch(), Column::auto()])
                .build(ctx),
        ))
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let instance = text_inside(ctx.instance, ctx.ui).unwrap_or(ctx.instance);
        StringPropertyEditorDefinition
            .create_message(PropertyEditorMessageContext { instance, ..ctx })
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        StringPropertyEditorDefinition.translate_message(ctx)
    }
}

fn text_inside(field: Widget, ui: &UserInterface) -> Option<Widget> {
    let first = *ui.try_get_node(field).ok()?.children().first()?;
    (ui.node(first).name() == TEXT).then_some(first)
}

/// Opens the lists, and passes on to the inspector what is typed or picked.
#[derive(Default)]
pub(crate) struct NameLists {
    popup: Widget,
    field: Widget,
    choices: Vec<(Widget, String)>,
}

impl NameLists {
    fn open(&mut self, pick: Widget, mut names: Vec<String>, ui: &mut UserInterface) {
        ui.send(self.popup, WidgetMessage::Remove);
        self.field = ui.node(pick).parent();
        names.push(String::new());
        let ctx = &mut ui.build_ctx();
        let height = (names.len() as f32 * ROW_HEIGHT + 4.0).min(400.0);
        let (scroller, rows) =
            list(WidgetBuilder::new().with_width(200.0).with_height(height), ctx);
        self.choices.clear();
        for name in names {
            let choice = button(
                &format!("stagehand-pick-{name}"),
                if name.is_empty() { "(none)" } else { &name },
                180.0,
                "",
                ctx,
            );
            ctx.link(choice, rows);
            self.choices.push((choice, name));
        }
        let popup = PopupBuilder::new(WidgetBuilder::new()).with_content(scroller);
        self.popup = popup.with_placement(Placement::LeftBottom(self.field)).build(ctx).to_base();
        ui.send(self.popup, PopupMessage::Open);
    }
}

impl EditorPlugin for NameLists {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let (widget, ui) = (message.destination(), editor.engine.user_interfaces.first());
        let Ok(source) = ui.try_get_node(widget) else { return };
        if let Some(text) = typed(widget, message).filter(|_| source.name() == TEXT) {
            ui.post(source.parent(), TextMessage::Text(text.trim().to_owned()));
        } else if !clicked(widget, message) {
        } else if let Some((_, name)) = self.choices.iter().find(|(choice, _)| *choice == widget) {
            ui.post(self.field, TextMessage::Text(name.clone()));
            ui.send(self.popup, PopupMessage::Close);
        } else if let Some(names) = names_for(source.name(), editor) {
            self.open(widget, names, editor.engine.user_interfaces.first_mut());
        }
    }
}

/// `None` if `tag` has no list.
fn names_for(tag: &str, editor: &Editor) -> Option<Vec<String>> {
    let names = match tag {
        STATE => selected_chart(editor)
            .map(|chart| chart.states.into_iter().map(|state| state.name).collect()),
        VARIABLE => selected_chart(editor)
            .map(|chart| chart.variables.into_iter().map(|variable| variable.name).collect()),
        STATUS => open_scene::selected_script::<StatusManager>(editor)
            .map(|manager| manager.statuses.iter().map(|entry| entry.name.clone()).collect()),
        _ => return None,
    };
    Some(names.unwrap_or_default())
}

/// The chart that the inspector shows a part of, or that the selected node runs.
fn selected_chart(editor: &Editor) -> Option<Statechart> {
    let entry = editor.scenes.current_scene_entry_ref();
    let of_node =
        open_scene::selected_script::<Chart>(editor).and_then(|script| (*script.chart).clone());
    if let Some(chart) =
        entry.selection.as_ref::<ChartSelection>().map(|it| it.chart.clone()).or(of_node)
    {
        return contents(&chart);
    }
    let mut of_file = None;
    entry.selection.first_selected_entity(
        &*entry.controller,
        &editor.engine.scenes,
        &mut |shown| {
            shown.entity.downcast_ref::<Statechart>(&mut |chart| of_file = chart.cloned());
        },
    );
    of_file
}
