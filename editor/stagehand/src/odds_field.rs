//! The inspector's field that shows a loot table's odds.

use crate::widgets::ACCENT;
use fyrox::gui::{
    brush::Brush,
    formatted_text::WrapMode,
    inspector::{
        editors::{
            PropertyEditorBuildContext, PropertyEditorDefinition, PropertyEditorInstance,
            PropertyEditorMessageContext, PropertyEditorTranslationContext,
        },
        make_expander_container, InspectorError, PropertyChanged,
    },
    message::UiMessage,
    text::{TextBuilder, TextMessage},
    widget::WidgetBuilder,
    Thickness,
};
use fyrox_stagehand::inventory::LootOdds;
use std::any::TypeId;

#[derive(Debug)]
pub(crate) struct OddsField;

impl PropertyEditorDefinition for OddsField {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<LootOdds>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let odds: &LootOdds = ctx.property_info.cast_value()?;
        let widget = WidgetBuilder::new()
            .with_name("loot-odds")
            .with_foreground(Brush::Solid(ACCENT).into())
            .with_margin(Thickness { left: 24.0, top: 2.0, right: 4.0, bottom: 6.0 });
        let text = TextBuilder::new(widget).with_text(odds.to_string()).with_wrap(WrapMode::Word);
        let editor = text.build(ctx.build_context).to_base();
        let container = make_expander_container(
            ctx.layer_index,
            ctx.property_info.display_name,
            ctx.property_info.doc,
            crate::widgets::Widget::NONE,
            editor,
            ctx.name_column_width,
            ctx.build_context,
        );
        Ok(PropertyEditorInstance::Custom { container, editor })
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let odds: &LootOdds = ctx.property_info.cast_value()?;
        Ok(Some(UiMessage::for_widget(ctx.instance, TextMessage::Text(odds.to_string()))))
    }

    fn translate_message(&self, _: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        None
    }
}
