//! Imports point down only.

use std::{collections::BTreeSet, fs, path::Path};

/// Lowest first.
const LAYERS: [&[&str]; 4] = [
    &[
        "built_in",
        "context",
        "deadline",
        "engine",
        "files",
        "frame",
        "log_once",
        "macros",
        "manager",
        "owner",
        "prefab",
        "quit",
        "random",
        "saved_fields",
        "scene_file",
        "service",
        "shared",
        "space",
        "text_file",
        "web",
    ],
    &["audio", "clock", "flipbook", "input", "machine", "pool", "save", "screen", "text"],
    &[
        "chart",
        "feel",
        "inventory",
        "level",
        "menu",
        "status",
        "swarm",
        "trail",
        "tween",
        "vfx",
        "world",
    ],
    &["kit", "monitor", "prelude", "reload", "runner", "testing"],
];

/// The one-way dependencies between systems of one layer.
const DECLARED: [(&str, &str); 23] = [
    ("chart", "feel"),
    ("chart", "vfx"),
    ("input", "clock"),
    ("input", "screen"),
    ("menu", "feel"),
    ("menu", "inventory"),
    ("menu", "level"),
    ("menu", "status"),
    ("save", "screen"),
    ("text", "screen"),
    ("feel", "tween"),
    ("feel", "vfx"),
    ("menu", "vfx"),
    ("world", "tween"),
    ("status", "level"),
    ("swarm", "vfx"),
    ("menu", "world"),
    ("world", "chart"),
    ("world", "feel"),
    ("world", "inventory"),
    ("world", "level"),
    ("world", "swarm"),
    ("world", "vfx"),
];

fn layer_of(module: &str) -> usize {
    LAYERS
        .iter()
        .position(|layer| layer.contains(&module))
        .unwrap_or_else(|| panic!("{module} is in no layer"))
}

/// The module that a name at the crate's root comes from.
fn home_of(name: &str) -> &str {
    match name {
        "Services" | "Stagehand" => "kit",
        "Context" => "context",
        "AsPrefab" => "prefab",
        "SavedField" | "SavedFields" => "saved_fields",
        "Random" => "random",
        "MissingService" | "Service" | "ServiceRegistry" => "service",
        "current_position" => "space",
        "or_default" | "register_rows" | "row" | "script" | "script_struct" => "macros",
        "actions" => "input",
        "item_data" => "inventory",
        "chart_data" => "chart",
        "feedback_data" => "feel",
        "FileStruct" | "OpenStruct" | "StructTypes" | "file_struct" => "text_file",
        "status_component" | "status_script" => "status",
        module => module,
    }
}

/// The first name of each path that starts with `crate::`, also inside braces.
fn names_from_root(code: &str) -> Vec<String> {
    let first_word = |text: &str| {
        text.trim_start()
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()
            .unwrap()
            .to_owned()
    };
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let mut depth = 0;
        for (at, letter) in path.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            if depth == 0 {
                break;
            } else if depth == 1 && "{,".contains(letter) {
                names.push(first_word(&path[at + 1..]));
            }
        }
        names.push(first_word(path));
    }
    names.retain(|name| !name.is_empty());
    names
}

/// The code of a file or a folder, without its comments.
fn code_in(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code_in(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    // Another way to the root would get past this test.
    assert!(!text.contains("super::super"), "{}", path.display());
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_module_imports_only_lower_layers_and_what_is_declared() {
    assert_eq!(names_from_root("use crate::{a::{b, c}, D,}; crate::e::f()"), ["a", "D", "e"]);
    let mut wrong = BTreeSet::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module == "lib" {
            continue;
        }
        for name in names_from_root(&code_in(&path)) {
            let (used, own) = (home_of(&name), layer_of(module));
            let is_system = own == 1 || own == 2;
            let is_allowed = layer_of(used) < own
                || (layer_of(used) == own
                    && (!is_system || used == module || DECLARED.contains(&(module, used))));
            if !is_allowed {
                wrong.insert(format!("{module} imports {used}"));
            }
        }
    }
    assert_eq!(wrong, BTreeSet::new());
}
