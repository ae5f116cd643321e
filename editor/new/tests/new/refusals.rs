//! Names and places that are refused.

use crate::sandbox::Sandbox;

#[test]
fn a_name_that_is_no_crate_name_is_refused() {
    let (sandbox, long) = (Sandbox::new(), "a".repeat(65));
    for name in ["my game", "2048", "_", "a.b", "jeu-é", "a\"b", "a\nb", "\u{212a}it", &long] {
        assert!(sandbox.refuse(&[name]).contains("is no crate name"), "{name}");
    }
    sandbox.refuse(&[""]);
    sandbox.refuse(&[&"a".repeat(300)]);
}

#[test]
fn a_name_that_is_taken_is_refused_however_it_is_spelled() {
    let sandbox = Sandbox::new();
    let names = "editor Executor game-dylib game_dylib export-cli fyrox fyroxed-base \
                 fyrox-stagehand fyrox_stagehand_editor fyrox-build-tools rand serde-json core std \
                 test async dyn Self match default dylib build nul";
    for name in names.split(' ') {
        assert!(sandbox.refuse(&[name]).contains("Choose another name"), "{name}");
    }
}

#[test]
fn a_folder_with_anything_in_it_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("moth/.hidden", "mine");
    assert!(sandbox.refuse(&["moth"]).contains("not empty"));
    assert!(sandbox.refuse(&["."]).contains("not empty"));
}

#[test]
fn a_file_in_the_way_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("moth", "mine");
    assert!(sandbox.refuse(&["moth"]).contains("not a folder"));
    assert!(sandbox.refuse(&["moth/"]).contains("not a folder"));
    sandbox.refuse(&["moth/inner"]);
}

#[cfg(unix)]
#[test]
fn a_link_to_nothing_is_refused() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink("gone", sandbox.path("moth")).unwrap();
    assert!(sandbox.refuse(&["moth"]).contains("not a folder"));
}

#[test]
fn a_missing_parent_is_not_made() {
    assert!(Sandbox::new().refuse(&["nowhere/moth"]).contains("There is no folder"));
}

#[test]
fn wrong_flags_get_one_line() {
    let sandbox = Sandbox::new();
    assert!(sandbox.refuse(&["moth", "--style", "4d"]).contains("2d, 3d"));
    assert!(sandbox.refuse(&["moth", "--kit-rev", "v1"]).contains("--kit-git"));
    sandbox.refuse(&["moth", "--kit-path", ".", "--kit-git", "file:///kit"]);
    sandbox.refuse(&["moth", "--kit-path", ".", "--kit-rev", "v1"]);
    sandbox.refuse(&[]);
}
