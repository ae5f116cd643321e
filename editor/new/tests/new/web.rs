//! What `stagehand web` refuses before it builds. `./dev adopt web` runs what it makes.

use crate::sandbox::Sandbox;
use std::process::Command;

fn refusal(sandbox: &Sandbox, words: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stagehand"));
    sandbox.fail(command.arg("web").args(words).current_dir(sandbox.path("")))
}

#[test]
fn it_needs_a_project_and_writes_over_no_other_page_and_no_data() {
    let sandbox = Sandbox::new();
    assert!(refusal(&sandbox, &[]).contains("in the project's folder"));
    for file in ["Cargo.toml", "data/scene.rgs", "site/index.html"] {
        sandbox.write(file, "");
    }
    assert!(refusal(&sandbox, &["--out", "site"]).contains("site has another page"));
    assert!(refusal(&sandbox, &["--out", "./data/web"]).contains("inside data/"));
}
