//! Missing tools, and failures half way.
#![cfg(unix)]

use crate::sandbox::{succeed, Sandbox};
use std::{fs, os::unix::fs::PermissionsExt, process::Command};

/// `stagehand new moth`, with nothing on the PATH but a `cargo` that runs `script` first.
fn with_cargo(sandbox: &Sandbox, script: &str) -> Command {
    let text = format!("#!/bin/sh\n{script}\nexec \"$REAL_CARGO\" \"$@\"\n");
    // Written by a child: a file that this process had open for writing may be too busy to run.
    succeed(
        Command::new("sh")
            .args(["-c", "mkdir -p bin && printf %s \"$0\" >bin/cargo", &text])
            .current_dir(sandbox.path("")),
    );
    fs::set_permissions(sandbox.path("bin/cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = sandbox.command(&["moth"]);
    command.env("PATH", sandbox.path("bin")).env("REAL_CARGO", env!("CARGO"));
    command
}

#[test]
fn without_cargo_nothing_is_left() {
    let sandbox = Sandbox::new();
    let line = sandbox.fail(sandbox.command(&["moth"]).env("PATH", sandbox.path("none")));
    assert!(line.contains("Cannot run cargo"), "{line}");
}

#[test]
fn a_broken_cargo_is_quoted() {
    let sandbox = Sandbox::new();
    let line = sandbox.fail(&mut with_cargo(&sandbox, "echo no toolchain >&2; exit 1"));
    assert!(line.contains("no toolchain"), "{line}");
}

#[test]
fn git_is_not_needed() {
    let sandbox = Sandbox::new();
    succeed(&mut with_cargo(&sandbox, ""));
    assert!(sandbox.path("moth/.git").is_dir());
}

#[test]
fn a_failure_half_way_leaves_nothing_in_a_new_folder_or_an_empty_one() {
    let sandbox = Sandbox::new();
    let script = "case \"$*\" in */executor) exit 1; esac";
    assert!(sandbox.fail(&mut with_cargo(&sandbox, script)).contains("template failed"));
    fs::create_dir(sandbox.path("moth")).unwrap();
    assert!(sandbox.fail(&mut with_cargo(&sandbox, script)).contains("template failed"));
}

#[test]
fn ctrl_c_leaves_nothing() {
    let sandbox = Sandbox::new();
    let script = "case \"$*\" in */executor) kill -INT $PPID; esac";
    assert!(sandbox.fail(&mut with_cargo(&sandbox, script)).contains("Interrupted"));
}
