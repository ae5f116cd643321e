//! Keeps the kit's files, and what is worked out from them, in step with the inspector.
//!
//! The editor saves a resource before it undoes an edit, so the file would lag one step behind. It also
//! knows nothing of an item's base or a loot table's odds. A file whose edits have all been undone gets
//! its old text back, with its comments.

use crate::{local_files, open_scene, tiles};
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource, TypedResourceData},
    core::log::Log,
    fxhash::FxHashMap,
};
use fyrox_stagehand::{
    chart::Statechart,
    feel::CueList,
    input::InputMap,
    inventory::{rebuild_file, Bag, Item, LootTable, Recipe, Shop},
    text::Words,
};
use fyroxed_base::{plugin::EditorPlugin, Editor, Message};
use std::path::PathBuf;

/// Says whether a resource has changed since this was made.
type ChangeTest = Box<dyn Fn() -> bool>;

#[derive(Default)]
pub(crate) struct EditedFiles {
    /// The kit's resources as they were before a command, until it has been carried out.
    before: Option<Vec<(UntypedResource, ChangeTest)>>,
    /// The text of each file as it was before its first edit.
    originals: FxHashMap<PathBuf, (Vec<u8>, ChangeTest)>,
}

impl EditedFiles {
    /// Notes the file that is in the inspector. Its text may have been typed in since the last time.
    fn note_original(&mut self, editor: &Editor) -> Option<()> {
        let selected = &open_scene::selected_asset(editor)?.path;
        let resources = &editor.engine.resource_manager;
        let file = resources.request_untyped(selected);
        let path = resources.resource_path(&file)?;
        if self.originals.get(&path).is_none_or(|(_, has_changed)| !has_changed()) {
            let has_changed = change_test(&file)?;
            self.originals.insert(path.clone(), (std::fs::read(path).ok()?, has_changed));
        }
        Some(())
    }

    fn restore_if_unchanged(&self, file: &UntypedResource, resources: &ResourceManager) {
        let Some(path) = resources.resource_path(file) else { return };
        if let Some((text, _)) = self.originals.get(&path).filter(|(_, has_changed)| !has_changed())
        {
            Log::verify(local_files::replace(&path, text));
        }
    }
}

impl EditorPlugin for EditedFiles {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if open_scene::is_command(message) && self.before.is_none() {
            self.note_original(editor);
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
        for (file, _) in &edited {
            save(file, resources);
        }
        for (file, _) in &before {
            rebuild_file(file, resources);
        }
        for (file, _) in edited {
            self.restore_if_unchanged(file, resources);
        }
        tiles::refresh_items(editor);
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
