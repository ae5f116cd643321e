//! The save store.

mod damage;
mod processes;
mod service;
mod slots;
mod versions;

use fyrox_stagehand::save::{SaveLayout, SaveSlot, Saves, Section};
use serde::{Deserialize, Serialize};
use std::path::Path;
use tempfile::{tempdir, TempDir};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Player {
    score: u64,
    height: f64,
}

impl Section for Player {
    const NAME: &'static str = "player";
    const VERSION: u32 = 1;
}

fn layout() -> SaveLayout {
    SaveLayout::new(3).section::<Player>()
}

fn open(folder: impl AsRef<Path>) -> Saves {
    Saves::open(folder.as_ref(), layout(), SaveSlot(1))
}

fn score(saves: &Saves) -> u64 {
    saves.get::<Player>().unwrap().score
}

fn set_score(saves: &mut Saves, score: u64) {
    saves.get_mut::<Player>().unwrap().score = score;
}

/// A folder whose slot 1 holds the score 2, and 1 in its previous copy.
fn saved_twice() -> TempDir {
    let folder = tempdir().unwrap();
    let mut saves = open(&folder);
    for score in [1, 2] {
        set_score(&mut saves, score);
        saves.save_now().unwrap();
    }
    folder
}

#[track_caller]
fn assert_told(saves: &mut Saves, words: &str) {
    let notices = saves.take_notices();
    assert!(notices.iter().any(|notice| notice.contains(words)), "{notices:?}");
}
