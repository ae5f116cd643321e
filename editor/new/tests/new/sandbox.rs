//! A temporary folder to run the command in.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;
use toml_edit::DocumentMut;

pub struct Sandbox(TempDir);

impl Sandbox {
    /// Its path has spaces, so that every test tries them.
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("my games ").tempdir().unwrap())
    }

    pub fn path(&self, below: &str) -> PathBuf {
        self.0.path().join(below)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn manifest(&self, folder: &str) -> DocumentMut {
        self.read(&format!("{folder}/Cargo.toml")).parse().unwrap()
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    /// `stagehand new WORDS`, in this folder.
    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stagehand"));
        command.arg("new").args(words).current_dir(self.0.path());
        command
    }

    /// Expects a project, and returns what was printed.
    pub fn make(&self, words: &[&str]) -> String {
        succeed(&mut self.command(words))
    }

    pub fn refuse(&self, words: &[&str]) -> String {
        self.fail(&mut self.command(words))
    }

    /// Expects exit code 2, one line and no change to any file, and returns the line.
    pub fn fail(&self, command: &mut Command) -> String {
        let before = contents(self.0.path());
        let output = command.output().unwrap();
        let line = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{command:?}: {line}");
        assert_eq!((line.lines().count(), output.stdout.len()), (1, 0), "{command:?}: {line}");
        assert_eq!(contents(self.0.path()), before, "{command:?}");
        line
    }
}

pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Everything below `root` by relative path, with the bytes of those that are files.
pub fn contents(root: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let (mut found, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten() {
            let path = entry.unwrap().path();
            found.insert(path.strip_prefix(root).unwrap().to_owned(), fs::read(&path).ok());
            folders.extend(path.is_dir().then_some(path));
        }
    }
    found
}
