//! Where the project takes the kit from.

use crate::sandbox::Sandbox;
use std::path::{Path, PathBuf};

const CRATES: [(&str, &str); 2] =
    [("fyrox-stagehand", "game/stagehand"), ("fyrox-stagehand-editor", "editor/stagehand")];

fn entry(sandbox: &Sandbox, project: &str, name: &str, key: &str) -> Option<String> {
    let manifest = sandbox.manifest(project);
    Some(manifest["workspace"]["dependencies"][name].get(key)?.as_str()?.to_owned())
}

fn assert_kit_is_at(sandbox: &Sandbox, checkout: &Path) {
    for (name, folder) in CRATES {
        let expected = dunce::canonicalize(checkout.join(folder)).unwrap();
        assert_eq!(entry(sandbox, "moth", name, "path").map(PathBuf::from), Some(expected));
    }
}

#[test]
fn the_default_is_the_checkout_that_built_the_command() {
    let sandbox = Sandbox::new();
    sandbox.make(&["moth"]);
    assert_kit_is_at(&sandbox, &Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
}

#[test]
fn a_relative_kit_path_with_odd_letters_is_made_absolute() {
    let sandbox = Sandbox::new();
    for (name, folder) in CRATES {
        sandbox
            .write(&format!("Zoë's kit/{folder}/Cargo.toml"), &format!("package.name = '{name}'"));
    }
    sandbox.make(&["moth", "--kit-path", "Zoë's kit"]);
    assert_kit_is_at(&sandbox, &sandbox.path("Zoë's kit"));
}

#[test]
fn a_kit_path_that_is_no_checkout_is_refused() {
    let sandbox = Sandbox::new();
    assert!(sandbox.refuse(&["moth", "--kit-path", "kit"]).contains("Cannot find the kit"));
    for text in ["package.name = 'other'", "package = 1", "[["] {
        sandbox.write("kit/game/stagehand/Cargo.toml", text);
        assert!(sandbox.refuse(&["moth", "--kit-path", "kit"]).contains("not a checkout"));
    }
}

#[test]
fn a_git_source_has_a_rev_only_if_one_is_given() {
    let sandbox = Sandbox::new();
    sandbox.make(&["moth", "--kit-git", "file:///kit"]);
    sandbox.make(&["wasp", "--kit-git", "file:///kit", "--kit-rev", "v1"]);
    for (name, _) in CRATES {
        for (project, rev) in [("moth", None), ("wasp", Some("v1"))] {
            assert_eq!(entry(&sandbox, project, name, "git").as_deref(), Some("file:///kit"));
            assert_eq!(entry(&sandbox, project, name, "rev").as_deref(), rev);
            assert_eq!(entry(&sandbox, project, name, "path"), None);
        }
    }
}

#[test]
fn a_git_source_that_cargo_would_not_take_is_refused() {
    let sandbox = Sandbox::new();
    for url in ["", "../kit", "git@host:kit.git", "https://"] {
        assert!(sandbox.refuse(&["moth", "--kit-git", url]).contains("no URL"), "{url}");
    }
    sandbox.refuse(&["moth", "--kit-git", "file:///kit", "--kit-rev", ""]);
}
