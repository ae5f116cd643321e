//! Adds the kit's plugin to the template's programs, before the game's. The desktop executor is a
//! starter file instead.

use crate::{files, Result};
use std::path::Path;

const IN_EXECUTOR: &str = "executor.add_plugin(fyrox_stagehand::Stagehand::default().with_smooth_time());\n    \
                           executor.add_plugin(fyrox_stagehand::level::FirstScene::new(\"data/scene.rgs\"));";
const IN_EDITOR: &str = "fyrox_stagehand_editor::add_to(&mut editor, \
                         fyrox_stagehand::Stagehand::with_boot_scene_if_present(\"data/boot.rgs\"), \
                         |_, _| Vec::new());";
const BEFORE_EDITOR: &str = "fyrox_stagehand_editor::start_from_project_settings();";

/// The line that adds the game.
const GAME: &str = "executor.add_plugin(Game::default());";
/// The line above the two `cfg` blocks that add the game, linked in or as a library.
const EITHER_GAME: &str = "// Dynamic linking with hot reloading.";

/// The line that reads the editor's settings.
const NEW_EDITOR: &str = "let mut editor = Editor::new(";

/// A file, the line of it to go before, and what goes there.
const EDITS: [(&str, &str, &str); 5] = [
    ("editor/src/main.rs", NEW_EDITOR, BEFORE_EDITOR),
    ("editor/src/main.rs", EITHER_GAME, IN_EDITOR),
    ("executor-android/src/lib.rs", GAME, IN_EXECUTOR),
    ("executor-wasm/src/lib.rs", GAME, IN_EXECUTOR),
    ("export-cli/src/main.rs", GAME, IN_EXECUTOR),
];

pub fn add_kit(project: &Path) -> Result<()> {
    for (file, anchor, call) in EDITS {
        let path = project.join(file);
        let text = insert(&files::read(&path)?, anchor, call)
            .map_err(|cause| format!("Cannot add the kit to the template's {file}: {cause}."))?;
        files::write(&path, text)?;
    }
    Ok(())
}

fn insert(text: &str, anchor: &str, call: &str) -> Result<String> {
    let mut lines: Vec<&str> = text.lines().collect();
    let found: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].trim() == anchor).collect();
    let [at] = found[..] else {
        return Err(format!("the line `{anchor}` is there {} times, not once", found.len()));
    };
    let gap = if anchor == EITHER_GAME { "\n" } else { "" };
    let both = format!("    {call}\n{gap}    {anchor}");
    lines[at] = &both;
    Ok(lines.join("\n") + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_anchor_that_is_missing_or_repeated_is_named() {
        for text in ["fn main() {}", &format!("{GAME}\n{GAME}")] {
            assert!(insert(text, GAME, IN_EXECUTOR).unwrap_err().contains(GAME));
        }
    }
}
