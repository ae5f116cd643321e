//! Kills, a full disk and second copies. The other process is this test binary, run again.

use super::*;
use fyrox_stagehand::save::SaveError;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

const CHILD_FOLDER: &str = "STAGEHAND_TEST_SAVE_FOLDER";

/// A second section that follows from the score, so that a mix of two saves would show.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct World(String);

impl Section for World {
    const NAME: &'static str = "world";
    const VERSION: u32 = 1;
}

fn world(score: u64) -> World {
    World(score.to_string().repeat(if score == 0 { 0 } else { 1_000 }))
}

fn open_world(folder: impl AsRef<Path>) -> Saves {
    Saves::open(folder.as_ref(), layout().section::<World>(), SaveSlot(1))
}

/// Saves a rising score and prints each one that is on disk, until it is killed or a save fails.
#[test]
#[ignore = "the other tests here run it as a child process"]
fn child() {
    let Some(folder) = env::var_os(CHILD_FOLDER) else {
        return;
    };
    let mut saves = open_world(folder);
    loop {
        let next = score(&saves) + 1;
        println!("\nsaved {}", next - 1);
        set_score(&mut saves, next);
        saves.set(world(next)).unwrap();
        if saves.save_now().is_err() {
            return println!("{:?}", saves.take_notices());
        }
    }
}

fn as_child(mut command: Command, folder: &TempDir) -> Command {
    // Test names leave out the crate's name.
    let (_, module) = module_path!().split_once("::").unwrap();
    command
        .args([&format!("{module}::child"), "--exact", "--ignored", "--nocapture"])
        .env(CHILD_FOLDER, folder.path())
        .stdout(Stdio::piped());
    command
}

struct Saver {
    process: Child,
    output: BufReader<ChildStdout>,
    printed: String,
}

impl Saver {
    /// Returns once the child has the folder and is about to save.
    fn start(folder: &TempDir) -> Self {
        let command = Command::new(env::current_exe().unwrap());
        let mut process = as_child(command, folder).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let mut saver = Self { process, output, printed: String::new() };
        while !saver.printed.contains("saved ") {
            assert_ne!(saver.output.read_line(&mut saver.printed).unwrap(), 0);
        }
        saver
    }

    /// Returns the last score that the child knew to be saved.
    fn kill(mut self) -> u64 {
        self.process.kill().unwrap();
        self.output.read_to_string(&mut self.printed).unwrap();
        assert!(!self.printed.contains('['), "{}", self.printed);
        let mut lines = self.printed.lines().rev();
        lines.find_map(|line| line.strip_prefix("saved ")?.parse().ok()).unwrap()
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[track_caller]
fn assert_old_or_new_loads_whole(folder: &TempDir, old: u64) {
    let mut saves = open_world(folder);
    let loaded = score(&saves);
    assert!((old..=old + 1).contains(&loaded), "{loaded} after {old}");
    assert!(*saves.get::<World>().unwrap() == world(loaded));
    let notices = saves.take_notices();
    assert!(notices.iter().all(|notice| notice.contains("previous good one")), "{notices:?}");
}

#[test]
fn after_a_kill_at_any_moment_the_old_or_the_new_save_loads_whole() {
    let folder = tempdir().unwrap();
    for round in 0..200 {
        let saver = Saver::start(&folder);
        // A large prime scatters the kills over the first few saves.
        thread::sleep(Duration::from_micros(round * 7_919 % 10_000));
        assert_old_or_new_loads_whole(&folder, saver.kill());
    }
}

#[test]
#[cfg(unix)]
fn a_disk_that_fills_half_way_through_a_write_keeps_the_old_save() {
    let folder = saved_twice();
    let mut limited = Command::new("sh");
    // With the signal ignored, a write past the file size limit fails as it does on a full disk.
    limited.args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" "$@""#]);
    limited.arg(env::current_exe().unwrap());
    let output = as_child(limited, &folder).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("could not be written"), "{printed}");
    assert_eq!(score(&open(&folder)), 2);
    assert!(!folder.path().join("slot-1.save.new").exists());
}

#[test]
fn a_second_copy_of_the_game_loads_but_never_writes() {
    let folder = saved_twice();
    let first = Saver::start(&folder);
    for _ in 0..20 {
        let mut second = open_world(&folder);
        assert_told(&mut second, "another copy of the game");
        assert!(score(&second) >= 2);
        set_score(&mut second, 0);
        second.save_in_background();
        assert!(matches!(second.save_now(), Err(SaveError::InUse(_))));
        assert!(matches!(second.delete(SaveSlot(1)), Err(SaveError::InUse(_))));
        second.switch_to(SaveSlot(2)).unwrap();
    }
    let old = first.kill();
    assert!((old..=old + 1).contains(&score(&open_world(&folder))));
    assert!(!folder.path().join("slot-2.save").exists());
}
