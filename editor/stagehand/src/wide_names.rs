//! Room for the names of a script's fields. The inspector indents each level inside one narrow column,
//! which leaves nothing of the names in a list within a list.

use fyrox::gui::{
    inspector::{
        editors::{
            PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
            PropertyEditorMessageContext, PropertyEditorTranslationContext,
        },
        InspectorError, PropertyChanged,
    },
    message::UiMessage,
};
use std::any::TypeId;

const NAME_WIDTH: f32 = 200.0;

/// An editor that starts again from the left edge, with a wider column of names.
#[derive(Debug)]
pub(crate) struct WideNames<T>(pub T);

impl<T: PropertyEditorDefinition> PropertyEditorDefinition for WideNames<T> {
    fn value_type_id(&self) -> TypeId {
        self.0.value_type_id()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        self.0.create_instance(PropertyEditorBuildContext {
            layer_index: 0,
            name_column_width: NAME_WIDTH,
            ..ctx
        })
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        self.0.create_message(PropertyEditorMessageContext {
            layer_index: 0,
            name_column_width: NAME_WIDTH,
            ..ctx
        })
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        self.0.translate_message(ctx)
    }
}
