//! The inspector's line for a `Machine` that is a field of a script. Each kind of state makes another type.

use crate::widgets::label;
use fyrox::{
    core::reflect::Reflect,
    gui::{
        inspector::{
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
            },
            InspectorError, PropertyChanged,
        },
        message::UiMessage,
        widget::WidgetBuilder,
    },
};
use fyrox_stagehand::machine::is_machine;
use fyroxed_base::Editor;
use std::any::TypeId;

#[derive(Debug)]
struct MachineField(TypeId);

/// Call once the game's scripts are registered.
pub(crate) fn register(editor: &Editor) {
    for kind in editor.engine.serialization_context.script_constructors.map().values_mut() {
        (kind.constructor)().fields_ref(&mut |fields| {
            for field in fields {
                field.value.field_value_as_reflect().as_reflect(&mut |value| {
                    if is_machine(value) {
                        editor
                            .property_editors
                            .insert(MachineField(field.value.field_value_as_any_ref().type_id()));
                    }
                });
            }
        });
    }
}

impl PropertyEditorDefinition for MachineField {
    fn value_type_id(&self) -> TypeId {
        self.0
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        Ok(PropertyEditorInstance::simple(label(
            WidgetBuilder::new(),
            "The Chart window lists it in Play",
            ctx.build_context,
        )))
    }

    fn create_message(
        &self,
        _: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        Ok(None)
    }

    fn translate_message(&self, _: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        None
    }
}
