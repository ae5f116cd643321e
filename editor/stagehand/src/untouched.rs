//! Play saves the open scene, and the editor writes even an unchanged one differently from how it was
//! read. So if nothing has changed since the scene was opened, its file is put back as it was.

use crate::local_files;
use fyrox::{
    core::{log::Log, uuid::Uuid},
    fxhash::{hash64, FxHashMap},
};
use fyroxed_base::{plugin::EditorPlugin, Editor, Mode};
use std::fs;

/// A scene's file as it was opened.
struct Opened {
    bytes: Vec<u8>,
    /// The hash of what the editor would have saved at that moment.
    as_saved: u64,
}

#[derive(Default)]
pub(crate) struct UntouchedScenes {
    /// By the editor's id for a scene's tab.
    opened: FxHashMap<Uuid, Option<Opened>>,
    /// The file was still as it was opened when Play was pressed.
    is_file_as_opened: bool,
}

fn file_of_open_scene(editor: &Editor) -> Option<Vec<u8>> {
    fs::read(editor.scenes.current_scene_entry_ref().path.as_ref()?).ok()
}

/// A saved scene also holds where sound is heard from, which follows the editor's camera.
fn hash_of(scene: &[u8]) -> u64 {
    let is_listener = |line: &&[u8]| line.trim_ascii_start().starts_with(b"Listener[Basis");
    let lines = scene.split(|&byte| byte == b'\n').filter(|line| !is_listener(line));
    hash64(&lines.collect::<Vec<_>>())
}

fn note_open_scene(editor: &mut Editor) -> Option<Opened> {
    let (bytes, folder) = (file_of_open_scene(editor)?, tempfile::tempdir().ok()?);
    let (entry, copy) = (editor.scenes.current_scene_entry_mut(), folder.path().join("scene"));
    entry.controller.save(&copy, &editor.settings, &mut editor.engine).ok()?;
    Some(Opened { bytes, as_saved: hash_of(&fs::read(copy).ok()?) })
}

impl EditorPlugin for UntouchedScenes {
    fn on_scene_changed(&mut self, editor: &mut Editor) {
        self.opened.retain(|id, _| editor.scenes.entries.iter().any(|entry| entry.id == *id));
        let id = editor.scenes.current_scene_entry_ref().id;
        self.opened.entry(id).or_insert_with(|| note_open_scene(editor));
    }

    fn on_mode_changed(&mut self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_ref();
        let (Some(Some(opened)), Some(path)) = (self.opened.get(&entry.id), &entry.path) else {
            return;
        };
        let Some(file) = file_of_open_scene(editor) else { return };
        let is_starting = matches!(editor.mode, Mode::Play { .. }) && self.is_file_as_opened;
        if is_starting && hash_of(&file) == opened.as_saved {
            Log::verify(local_files::replace(path, &opened.bytes));
        }
        self.is_file_as_opened = matches!(editor.mode, Mode::Build { .. }) && file == opened.bytes;
    }
}
