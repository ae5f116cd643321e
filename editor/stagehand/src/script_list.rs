//! The list of scripts in the inspector, by name and in groups. The editor has them in the order of
//! their UUIDs, with the kit's among the game's.

use crate::widgets::{label, Widget, ACCENT};
use fyrox::{
    core::{parking_lot::Mutex, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        border::BorderBuilder,
        brush::Brush,
        button::ButtonBuilder,
        dropdown_list::{DropdownList, DropdownListMessage},
        expander::Expander,
        inspector::{
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
            },
            InspectorError, PropertyChanged,
        },
        message::UiMessage,
        utils::make_dropdown_list_option,
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, UserInterface,
    },
    script::{constructor::ScriptConstructor, Script},
};
use fyroxed_base::plugins::inspector::EditorEnvironment;
use std::{any::TypeId, path::Path, sync::Arc};

/// Each group's heading, and the kit's modules whose scripts are in it.
const GROUPS: [(&str, &[&str]); 7] = [
    ("Your scripts", &[]),
    ("Stagehand: managers", &[]),
    ("Stagehand: behaviour", &["chart", "swarm"]),
    ("Stagehand: feel", &["audio", "feel", "trail", "tween"]),
    ("Stagehand: items", &["inventory"]),
    ("Stagehand: menus", &["menu", "screen", "text"]),
    ("Stagehand: saves", &["save", "world"]),
];

/// The list scrolls past this. The editor would let it run off the screen.
const MOST_HEIGHT: f32 = 360.0;

/// What the editor's script field expects on each line of its list: an id and a source file.
type LineData = (Uuid, Option<String>);

fn group_of(script: &ScriptConstructor) -> usize {
    if script.assembly_name != "fyrox-stagehand" {
        return 0;
    }
    let folders = Path::new(script.source_path).iter().rev().take_while(|folder| *folder != "src");
    let module = folders.last().and_then(|module| module.to_str()).unwrap_or_default();
    let by_module = GROUPS.iter().position(|(_, modules)| modules.contains(&module));
    by_module.filter(|_| !script.name.ends_with(" Manager")).unwrap_or(1)
}

/// A button, because that keeps a click from choosing the line.
fn heading(text: &str, ctx: &mut BuildContext) -> Widget {
    let accent = WidgetBuilder::new().with_foreground(Brush::Solid(ACCENT).into());
    let text = label(accent, text, ctx);
    let back = BorderBuilder::new(WidgetBuilder::new()).build(ctx);
    ButtonBuilder::new(WidgetBuilder::new()).with_back(back).with_content(text).build(ctx).to_base()
}

/// Replaces the lines of the list that is in the heading of `field`.
fn fill(field: Widget, chosen: Uuid, environment: &EditorEnvironment, ui: &mut UserInterface) {
    let is_of_scripts = |list: &&DropdownList| {
        let first = list.items.first().and_then(|&line| ui.try_get_node(line).ok());
        first.is_some_and(|line| line.user_data_cloned::<LineData>().is_some())
    };
    let Some((expander, _)) = ui.find_component_up::<Expander>(field) else { return };
    let mut lists = ui.traverse_iter(expander).filter_map(|(_, it)| it.cast::<DropdownList>());
    let found = lists.find(is_of_scripts).map(|list| (list.handle(), *list.list_view));
    drop(lists);
    let Some((list, view)) = found else { return };
    ui.send(view, WidgetMessage::MaxSize([f32::INFINITY, MOST_HEIGHT].into()));

    let constructors = environment.serialization_context.script_constructors.map();
    let mut scripts: Vec<_> = constructors.iter().map(|(id, it)| (group_of(it), *id, it)).collect();
    scripts.sort_by_cached_key(|(group, _, script)| (*group, script.name.to_lowercase()));
    let ctx = &mut ui.build_ctx();
    let mut lines: Vec<(Widget, LineData)> =
        vec![(make_dropdown_list_option(ctx, "<No Script>"), (Uuid::nil(), None))];
    let (mut last_group, mut selection) = (None, 0);
    for (group, id, script) in scripts {
        let source = Some(script.source_path.to_owned());
        if last_group.replace(group) != Some(group) {
            // The arrow keys can still reach it, which then changes nothing.
            lines.push((heading(GROUPS[group].0, ctx), (chosen, None)));
        }
        if id == chosen {
            selection = lines.len();
            let headings = lines.iter_mut().filter(|(_, (id, _))| *id == chosen);
            headings.for_each(|(_, data)| data.1.clone_from(&source));
        }
        lines.push((make_dropdown_list_option(ctx, &script.name), (id, source)));
    }
    for (line, data) in &lines {
        ctx[*line].user_data = Some(Arc::new(Mutex::new(data.clone())));
    }
    ui.send_sync(list, DropdownListMessage::Items(lines.iter().map(|line| line.0).collect()));
    ui.send_sync(list, DropdownListMessage::Selection(Some(selection)));
}

fn id_of(script: &Option<Script>) -> Uuid {
    script.as_ref().map(|script| script.id()).unwrap_or_default()
}

/// The editor's script field, with its list put in order each time that it has been filled.
#[derive(Debug)]
pub(crate) struct GroupedScripts<T>(pub T);

impl<T: PropertyEditorDefinition> PropertyEditorDefinition for GroupedScripts<T> {
    fn value_type_id(&self) -> TypeId {
        self.0.value_type_id()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let (chosen, environment) =
            (id_of(ctx.property_info.cast_value()?), ctx.environment.clone());
        let build_context = &mut *ctx.build_context;
        let instance =
            self.0.create_instance(PropertyEditorBuildContext { build_context, ..ctx })?;
        if let PropertyEditorInstance::Custom { editor, .. } = instance {
            let environment = EditorEnvironment::try_get_from(&environment)?;
            fill(editor, chosen, environment, ctx.build_context.inner_mut());
        }
        Ok(instance)
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let (chosen, environment) =
            (id_of(ctx.property_info.cast_value()?), ctx.environment.clone());
        let ui = &mut *ctx.ui;
        let message = self.0.create_message(PropertyEditorMessageContext { ui, ..ctx });
        fill(ctx.instance, chosen, EditorEnvironment::try_get_from(&environment)?, ctx.ui);
        message
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        self.0.translate_message(ctx)
    }
}
