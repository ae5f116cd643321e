//! Stagehand in the Fyrox editor: a window that shows pools and statuses live during Play, sizes
//! pools from what was measured, lists problems, and previews effects; one that draws and debugs charts;
//! a Test button for feedback lists; and script fields that reach the running game.

mod charts;
mod create_menu;
mod diagram;
mod dock;
mod edited_files;
mod effects_panel;
mod feedback_test;
mod fields;
mod game_errors;
mod live_fields;
mod local_files;
mod machine_field;
mod measured;
mod name_field;
mod odds_field;
mod open_scene;
mod play;
mod pool_line;
mod pools_panel;
mod preview;
mod problems_panel;
mod reports;
mod script_list;
mod statuses;
mod struct_field;
mod swarms;
mod sync_echo;
mod tiles;
mod untouched;
mod wide_names;
mod widgets;
mod window;

#[doc(hidden)]
pub use diagram::place_in_diagram;
use fyrox_stagehand::{testing::OwnChecks, Stagehand};
use fyroxed_base::Editor;
pub use local_files::start_from_project_settings;

/// Adds the kit, its inspector fields and its window to the editor, in place of
/// `editor.add_game_plugin(kit)`. Pass `|_, _| Vec::new()` if the game has no checks of its own.
pub fn add_to(editor: &mut Editor, kit: Stagehand, own_checks: OwnChecks) {
    let window = window::StagehandWindow::new(kit.levels.boot_scene(), own_checks);
    let create_menu = create_menu::CreateMenu::new(kit.levels.boot_scene());
    editor.add_game_plugin(kit);
    fields::register(editor);
    tiles::register(editor);
    sync_echo::SyncEcho::install(&mut editor.engine.user_interfaces.first_mut().build_ctx());
    editor.add_editor_plugin(untouched::UntouchedScenes::default());
    editor.add_editor_plugin(window);
    let feedback_test = feedback_test::FeedbackTest::new(editor);
    editor.add_editor_plugin(feedback_test);
    editor.add_editor_plugin(name_field::NameLists::default());
    editor.add_editor_plugin(swarms::SwarmTools::default());
    editor.add_editor_plugin(create_menu);
    editor.add_editor_plugin(edited_files::EditedFiles::default());
}
