//! Keeps the kit's files, and what is worked out from them, in step with the inspector.
//!
//! The editor saves a resource before it undoes an edit, so the file would lag one step behind. It also
//! knows nothing of an item's base or a loot table's odds.

use crate::open_scene;
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource, TypedResourceData},
    core::log::Log,
};
use fyrox_stagehand::{
    chart::Statechart,
    feel::CueList,
    input::InputMap,
    inventory::{rebuild_file, Bag, Item, LootTable, Recipe, Shop},
    text::Words,
};
use fyroxed_base::{plugin::EditorPlugin, Editor, Message};

/// Says whether a resource has changed since this was made.
type ChangeTest = Box<dyn Fn() -> bool>;

#[derive(Default)]
pub(crate) struct EditedFiles {
    /// The kit's resources as they were before a command, until it has been carried out.
    before: Option<Vec<(UntypedResource, ChangeTest)>>,
}

impl EditorPlugin for EditedFiles {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if open_scene::is_command(message) && self.before.is_none() {
            let loaded = editor.engine.resource_manager.state().resources();
            let with_test = |file: UntypedResource| change_test(&file).map(|test| (file, test));
            self.before = Some(loaded.into_iter().filter_map(with_test).collect());
        }
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        let Some(before) = self.before.take() else { return };
        let resources = &editor.engine.resource_manager;
        let edited: Vec<_> = before.iter().filter(|(_, has_changed)| has_changed()).collect();
        if edited.is_empty() {
            return;
        }
        for (file, _) in edited {
            save(file, resources);
        }
        for (file, _) in &before {
            rebuild_file(file, resources);
        }
        editor.message_sender.send(Message::ForceSync);
    }
}

fn change_test(file: &UntypedResource) -> Option<ChangeTest> {
    change_test_of::<Item>(file)
        .or_else(|| change_test_of::<Bag>(file))
        .or_else(|| change_test_of::<Recipe>(file))
        .or_else(|| change_test_of::<LootTable>(file))
        .or_else(|| change_test_of::<Shop>(file))
        .or_else(|| change_test_of::<Statechart>(file))
        .or_else(|| change_test_of::<InputMap>(file))
        .or_else(|| change_test_of::<Words>(file))
        .or_else(|| change_test_of::<CueList>(file))
}

fn change_test_of<T: TypedResourceData + Clone + PartialEq>(
    file: &UntypedResource,
) -> Option<ChangeTest> {
    let file = file.try_cast::<T>()?;
    // A file with a NaN in it never equals itself, and must not be written at every command.
    let before = file.state().data_ref().filter(|&data| data.eq(data))?.clone();
    Some(Box::new(move || file.state().data_ref().is_some_and(|now| *now != before)))
}

fn save(file: &UntypedResource, resources: &ResourceManager) {
    let Some(path) = resources.resource_path(file) else { return };
    if let Some(data) = file.lock().state.data_mut() {
        Log::verify(data.save(&path));
    }
}
