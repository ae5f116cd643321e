//! The inspector's field for one of a game's structs in an item, a chart or a feedback list.
//!
//! The file keeps the struct as text. This shows it through the engine's editor of dynamic types, and
//! turns each edit back into text.

use fyrox::{
    core::{
        dyntype::{DynType, DynTypeContainer, DynTypeWrapper},
        log::Log,
        parking_lot::Mutex,
        pool::Handle,
        reflect::{FieldMetadata, FieldRef},
        uuid::Uuid,
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    gui::{
        dropdown_list::{DropdownList, DropdownListMessage},
        expander::Expander,
        inspector::{
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
            },
            FieldAction, InspectorError, PropertyAction, PropertyChanged,
        },
        message::UiMessage,
        UiNode, UserInterface,
    },
};
use fyrox_stagehand::{OpenStruct, StructTypes};
use fyroxed_base::plugins::inspector::editors::dyntype::DynTypePropertyEditorDefinition;
use std::any::TypeId;

const ENGINES: DynTypePropertyEditorDefinition = DynTypePropertyEditorDefinition {};

#[derive(Debug)]
pub(crate) struct StructField {
    types: StructTypes,
    /// What each of its widgets shows. An edit comes with no way to reach that.
    shown: Mutex<FxHashMap<Handle<UiNode>, OpenStruct>>,
}

impl StructField {
    pub fn new(types: StructTypes) -> Self {
        Self { types, shown: Mutex::default() }
    }

    fn editable(&self, entry: &OpenStruct) -> DynTypeContainer {
        DynTypeContainer(self.types.editable(entry).map(DynTypeWrapper))
    }

    fn edited(&self, entry: &OpenStruct, change: &PropertyChanged) -> Option<OpenStruct> {
        let mut value = self.editable(entry);
        let action = PropertyAction::from_field_action(&change.action);
        match (change.path().strip_prefix('.'), action) {
            (Some(path), action) => action.apply(path, &mut value, &mut |_| ()),
            (None, PropertyAction::Modify { value: chosen }) => value = chosen.take().ok()?,
            (None, _) => return None,
        }
        // Nothing is chosen for a struct that this build does not know, and that must stay.
        let edited = self.types.edited(entry, value.0?.0);
        if edited.is_none() {
            Log::err("That type cannot go in a file. Declare it with item_data! or chart_data!, and register it.");
        }
        edited.filter(|edited| edited != entry)
    }
}

/// After an undo, the engine's editor would keep the old struct's name in its list.
fn show_choice(id: Uuid, editor: Handle<UiNode>, ui: &UserInterface) {
    let Some((expander, _)) = ui.find_component_up::<Expander>(editor) else { return };
    let Some((handle, list)) = ui.find_component::<DropdownList>(expander) else { return };
    let at = list.items.iter().position(|&item| ui.node(item).user_data_cloned() == Some(id));
    ui.send_sync(handle, DropdownListMessage::Selection(at));
}

impl PropertyEditorDefinition for StructField {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<OpenStruct>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let entry: &OpenStruct = ctx.property_info.cast_value()?;
        let value = self.editable(entry);
        let heading = match value.0.is_none() && !entry.name().is_empty() {
            true => format!("{} (unknown)", entry.name()),
            false => "Struct".to_owned(),
        };
        let metadata = FieldMetadata { display_name: &heading, ..*ctx.property_info.metadata };
        self.shown.lock().retain(|&widget, _| ctx.build_context.inner().is_valid_handle(widget));
        let property_info = &FieldRef { metadata: &metadata, value: &value };
        let instance =
            ENGINES.create_instance(PropertyEditorBuildContext { property_info, ..ctx })?;
        let (PropertyEditorInstance::Simple { editor }
        | PropertyEditorInstance::Custom { editor, .. }) = instance;
        self.shown.lock().insert(editor, entry.clone());
        Ok(instance)
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let entry: &OpenStruct = ctx.property_info.cast_value()?;
        let old = self.shown.lock().insert(ctx.instance, entry.clone());
        let value = self.editable(entry);
        let property_info = &FieldRef { metadata: ctx.property_info.metadata, value: &value };
        let (ui, instance) = (ctx.ui, ctx.instance);
        let message =
            ENGINES.create_message(PropertyEditorMessageContext { property_info, ui, ..ctx });
        if old.is_some_and(|old| old.name() != entry.name()) {
            show_choice(
                value.value_ref().map(DynType::type_uuid).unwrap_or_default(),
                instance,
                ui,
            );
        }
        message
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        let name = ctx.name.to_owned();
        let entry = self.shown.lock().get(&ctx.message.destination())?.clone();
        let change =
            ENGINES.translate_message(PropertyEditorTranslationContext { name: "", ..ctx })?;
        Some(PropertyChanged { name, action: FieldAction::object(self.edited(&entry, &change)?) })
    }
}
