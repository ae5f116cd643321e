//! Inspector fields that need the editor's own crate: pickers for the kit's files, and named rows.

use crate::{
    name_field::NameField, odds_field::OddsField, script_list::GroupedScripts,
    struct_field::StructField, wide_names::WideNames,
};
use fyrox::{
    asset::{manager::ResourceManager, Resource, TypedResourceData},
    core::reflect::{FieldMetadata, FieldRef, Reflect},
    graph::SceneGraph,
    gui::{
        expander::Expander,
        inspector::{
            editors::{
                inherit::InheritablePropertyEditorDefinition,
                inspectable::InspectablePropertyEditorDefinition, PropertyEditorBuildContext,
                PropertyEditorDefinition, PropertyEditorInstance, PropertyEditorMessageContext,
                PropertyEditorTranslationContext,
            },
            InspectorError, PropertyChanged,
        },
        message::UiMessage,
        text::{Text, TextMessage},
    },
    resource::model::ModelResource,
};
use fyrox_stagehand::{
    chart::{ChartTransition, Statechart, Variable},
    feel::{Cue, CueKind, CueList},
    input::{ActionRow, AxisRow, ContextRow, InputMap},
    inventory::{Bag, Item, LootTable, NamedSlot, Recipe, Shop, StackField},
    menu::OverlayKey,
    pool::{PoolGroup, PoolRow},
    status::{AllowedChange, StatusEntry},
    text::{Sentence, Words},
    tween::Tween,
    vfx::{EffectDetail, EffectRow},
    StructTypes,
};
use fyroxed_base::{
    plugins::inspector::editors::{
        resource::ResourceFieldPropertyEditorDefinition, script::ScriptPropertyEditorDefinition,
    },
    Editor,
};
use std::any::TypeId;

pub(crate) fn register(editor: &Editor) {
    editor.property_editors.insert(GroupedScripts(WideNames(ScriptPropertyEditorDefinition {})));
    editor.property_editors.insert(NameField);
    picker::<Statechart>(editor);
    picker::<Item>(editor);
    picker::<Bag>(editor);
    picker::<Recipe>(editor);
    picker::<LootTable>(editor);
    picker::<Shop>(editor);
    picker::<InputMap>(editor);
    picker::<Words>(editor);
    picker::<CueList>(editor);
    named_rows(editor, |cue: &Cue, _| cue_heading(cue));
    named_rows(editor, |tween: &Tween, _| format!("{} {}", tween.property, tween.change.as_ref()));
    named_rows(editor, |row: &EffectDetail, resources| prefab_name(&row.prefab, resources));
    editor.property_editors.insert(OddsField);
    editor
        .property_editors
        .insert(StructField::new(StructTypes::of(&editor.engine.resource_manager)));
    named_rows(editor, |variable: &Variable, _| variable.name.clone());
    named_rows(editor, |transition: &ChartTransition, _| transition.label(""));
    named_rows(editor, |slot: &NamedSlot, _| slot.name.clone());
    named_rows(editor, |field: &StackField, _| field.name.clone());
    named_rows(editor, |row: &PoolRow, resources| {
        format!("{} × {}", prefab_name(&row.prefab, resources), row.size)
    });
    named_rows(editor, |row: &ActionRow, _| row.name.clone());
    named_rows(editor, |row: &AxisRow, _| row.name.clone());
    named_rows(editor, |row: &ContextRow, _| row.name.clone());
    named_rows(editor, |key: &OverlayKey, _| format!("{} > {}", key.action, key.status));
    named_rows(editor, |sentence: &Sentence, _| sentence.from.chars().take(40).collect());
    named_rows(editor, |group: &PoolGroup, _| group.name.clone());
    named_rows(editor, |row: &EffectRow, resources| prefab_name(&row.prefab, resources));
    named_rows(editor, |entry: &StatusEntry, _| entry.name.clone());
    named_rows(editor, |row: &AllowedChange, _| format!("{} > {}", row.from, row.to));
}

/// What a list shows of an entry that is folded up.
fn cue_heading(cue: &Cue) -> String {
    let kind = match &cue.kind {
        CueKind::Own(own) if !own.kind.name().is_empty() => own.kind.name(),
        kind => kind.as_ref(),
    };
    if cue.delay > 0.0 {
        format!("{kind} at {} s", cue.delay)
    } else {
        kind.to_owned()
    }
}

fn picker<T: TypedResourceData>(editor: &Editor) {
    editor
        .property_editors
        .insert(ResourceFieldPropertyEditorDefinition::<T>::new(editor.message_sender.clone()));
    editor
        .property_editors
        .insert(InheritablePropertyEditorDefinition::<Option<Resource<T>>>::new());
}

pub(crate) fn prefab_name(prefab: &Option<ModelResource>, resources: &ResourceManager) -> String {
    let path = prefab.as_ref().and_then(|prefab| resources.resource_path(prefab));
    let name = path.as_ref().and_then(|path| path.file_stem());
    name.map_or("(no prefab)".to_owned(), |name| name.to_string_lossy().into_owned())
}

fn named_rows<T: Reflect>(editor: &Editor, name: fn(&T, &ResourceManager) -> String) {
    let resources = editor.engine.resource_manager.clone();
    editor.property_editors.insert(NamedRow {
        plain: InspectablePropertyEditorDefinition::new(),
        resources,
        name,
    });
}

/// The usual editor of a struct, headed by what the struct says and not by its index in a list.
#[derive(Debug)]
struct NamedRow<T: Reflect> {
    plain: InspectablePropertyEditorDefinition<T>,
    resources: ResourceManager,
    name: fn(&T, &ResourceManager) -> String,
}

impl<T: Reflect> NamedRow<T> {
    fn heading(&self, field: &FieldRef) -> Result<String, InspectorError> {
        let name = (self.name)(field.cast_value()?, &self.resources);
        Ok(if name.trim().is_empty() { "(no name)".to_owned() } else { name })
    }
}

impl<T: Reflect> PropertyEditorDefinition for NamedRow<T> {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let heading = self.heading(ctx.property_info)?;
        let metadata = FieldMetadata { display_name: &heading, ..*ctx.property_info.metadata };
        let property_info = &FieldRef { metadata: &metadata, value: ctx.property_info.value };
        self.plain.create_instance(PropertyEditorBuildContext { property_info, ..ctx })
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let expander = ctx.ui.find_component_up::<Expander>(ctx.instance);
        if let Some((label, _)) =
            expander.and_then(|(expander, _)| ctx.ui.find_component::<Text>(expander))
        {
            ctx.ui.send(label, TextMessage::Text(self.heading(ctx.property_info)?));
        }
        self.plain.create_message(ctx)
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        self.plain.translate_message(ctx)
    }
}
