//! A copy of the project's `data/`, and the executor run in it.

use cubeworld::space::{Galaxy, GalaxySettings, Pose, Reference, Traveller};
use serde_json::{json, Value};
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

pub struct Project(TempDir);

pub struct Exit {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// Every file below `folder`, by its path from there.
pub fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            found.extend(
                files(&entry.path()).into_iter().map(|(path, bytes)| (name.join(path), bytes)),
            );
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}

impl Project {
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.copy_in("../data", "data");
        project
    }

    /// Copies a folder, named from this crate, into the project.
    pub fn copy_in(&self, from: &str, to: &str) {
        for (path, bytes) in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(from)) {
            self.write(Path::new(to).join(path), bytes);
        }
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Replaces the first `old` in a file.
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no {old}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// The UUID of a file in `data/`.
    pub fn id(&self, path: &str) -> String {
        self.read(&format!("{path}.meta")).split('"').nth(1).unwrap().to_owned()
    }

    pub fn run(&self, words: &str) -> Exit {
        self.run_with(Command::new(env!("CARGO_BIN_EXE_executor")), words)
    }

    pub fn run_with(&self, mut command: Command, words: &str) -> Exit {
        let command = command.args(words.split_whitespace()).current_dir(self.0.path());
        let output = command
            .env("XDG_DATA_HOME", self.path("home"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Exit { code: output.status.code(), out, err }
    }

    /// The shipped galaxy of a seed.
    pub fn galaxy(&self, seed: u64) -> Galaxy {
        Galaxy::new(seed, &GalaxySettings::default()).unwrap()
    }

    /// Writes a save into `folder` in which the player hovers with this camera.
    pub fn hover(&self, folder: &str, (seed, time): (u64, f64), frame: Reference, camera: Pose) {
        let body = self.galaxy(seed).body(frame).map(|body| match body.address {
            [0, 1, 0] => "Forest 128".to_owned(),
            [system, planet, moon] => {
                format!("{} {} at {system}.{planet}.{moon}", body.kind, body.size)
            }
        });
        let section = |data| json!({"version": 1, "data": data});
        let traveller = json!({"body": body, "state": Traveller::flying(frame, camera)});
        let sections = json!({"galaxy": section(json!({"seed": seed, "time": time})), "traveller": section(traveller)});
        let text = json!({"format": 1, "sections": sections}).to_string();
        let header = format!(
            "stagehand-save length={} crc32={:08x}",
            text.len(),
            crc32fast::hash(text.as_bytes())
        );
        self.write(format!("{folder}/slot-1.save"), format!("{header}\n{text}"));
    }

    /// The report of a headless run that must succeed.
    pub fn report(&self, words: &str) -> Value {
        let exit = self.run(&format!("--headless --report report.json {words}"));
        assert_eq!(exit.code, Some(0), "{}", exit.err);
        serde_json::from_str(&self.read("report.json")).unwrap()
    }
}
