//! Finds the text that a player with no fonts of their own would see as boxes.

use crate::text::{ShippedFonts, Words};
use fyrox::{
    asset::untyped::UntypedResource,
    gui::{font::BUILT_IN_FONT, text::Text, UserInterface},
};

/// A line for each text of a file that the shipped fonts cannot draw.
pub(super) fn file_mistakes(file: &UntypedResource, fonts: &ShippedFonts) -> Vec<String> {
    let mut mistakes = Vec::new();
    if let Some(screen) = file.try_cast::<UserInterface>() {
        for text in screen.data_ref().nodes().iter().filter_map(|widget| widget.cast::<Text>()) {
            let mistake = fonts.mistake(&text.text(), &text.font());
            mistakes.extend(mistake.map(|cause| format!("widget \"{}\": {cause}", text.name())));
        }
    }
    mistakes.extend(field_mistakes(shown_fields(file), fonts));
    mistakes
}

/// The same for fields that the kit's screens show, each with its name.
fn field_mistakes(fields: Vec<(String, String)>, fonts: &ShippedFonts) -> Vec<String> {
    let font = BUILT_IN_FONT.resource();
    let line = |(field, text): (String, String)| {
        Some(format!("field {field}: {}", fonts.mistake(&text, &font)?))
    };
    fields.into_iter().filter_map(line).collect()
}

fn in_rows<'a>(field: &str, texts: impl Iterator<Item = &'a String>) -> Vec<(String, String)> {
    texts.zip(1..).map(|(text, row)| (format!("{field}, row {row}"), text.clone())).collect()
}

fn shown_fields(file: &UntypedResource) -> Vec<(String, String)> {
    let mut fields = Vec::new();
    if let Some(words) = file.try_cast::<Words>() {
        fields.extend(in_rows("sentences", words.data_ref().sentences.iter().map(|it| &it.to)));
    }
    #[cfg(feature = "actions")]
    if let Some(map) = file.try_cast::<crate::input::InputMap>() {
        fields.extend(in_rows("actions", map.data_ref().actions.iter().map(|it| &it.label)));
    }
    #[cfg(feature = "items")]
    if let Some(recipe) = file.try_cast::<crate::inventory::Recipe>() {
        fields.push(("name".to_owned(), recipe.data_ref().name.clone()));
    }
    #[cfg(feature = "items")]
    if let Some(bag) = file.try_cast::<crate::inventory::Bag>() {
        fields
            .extend(in_rows("named_slots", bag.data_ref().named_slots.iter().map(|it| &it.label)));
    }
    fields
}

pub(super) fn scene_mistakes(scene: &fyrox::scene::Scene, fonts: &ShippedFonts) -> Vec<String> {
    let mut mistakes = Vec::new();
    for node in scene.graph.linear_iter() {
        let found = field_mistakes(script_fields(node), fonts);
        mistakes.extend(found.iter().map(|line| format!("node \"{}\": {line}", node.name())));
    }
    mistakes
}

/// Each line has its file.
#[cfg(feature = "items")]
pub(super) fn item_mistakes(
    resources: &fyrox::asset::manager::ResourceManager,
    fonts: &ShippedFonts,
) -> Vec<String> {
    let mut mistakes = Vec::new();
    for (path, item) in crate::inventory::all_items(resources) {
        let found = field_mistakes(item.as_ref().map(item_fields).unwrap_or_default(), fonts);
        mistakes.extend(found.iter().map(|line| format!("{}: {line}", path.display())));
    }
    mistakes
}

#[cfg(feature = "items")]
fn item_fields(item: &crate::inventory::Item) -> Vec<(String, String)> {
    let name = if item.name.is_empty() { ("id", &item.id) } else { ("name", &item.name) };
    let own = [name, ("description", &item.description)];
    let mut fields = Vec::from(own.map(|(field, text)| (field.to_owned(), text.clone())));
    fields.extend(in_rows("stack_fields", item.stack_fields.iter().map(|it| &it.label)));
    fields
}

/// The texts that the kit's scripts on a node show.
#[allow(unused_mut, unused_variables)]
fn script_fields(node: &fyrox::scene::node::Node) -> Vec<(String, String)> {
    let mut fields: Vec<(&str, &str)> = Vec::new();
    #[cfg(feature = "menu")]
    {
        use crate::menu::{Confirmation, GameOver, SavesMenu, TitleMenu};
        fields.extend(node.try_get_scripts::<TitleMenu>().map(|it| ("Title", it.title.as_str())));
        fields
            .extend(node.try_get_scripts::<GameOver>().map(|it| ("Heading", it.heading.as_str())));
        fields.extend(
            node.try_get_scripts::<SavesMenu>().map(|it| ("Slot Name", it.slot_name.as_str())),
        );
        fields.extend(
            node.try_get_scripts::<Confirmation>().map(|it| ("Question", it.question.as_str())),
        );
    }
    #[cfg(feature = "items")]
    {
        use crate::inventory::{BagHotkey, Panel, Pickup};
        fields.extend(
            node.try_get_scripts::<Pickup>().map(|it| ("Full Notice", it.full_notice.as_str())),
        );
        let panels = node.try_get_scripts::<BagHotkey>().flat_map(|hotkey| hotkey.panels.iter());
        fields.extend(panels.filter_map(Panel::title).map(|title| ("Panels", title)));
    }
    fields.into_iter().map(|(field, text)| (field.to_owned(), text.to_owned())).collect()
}
