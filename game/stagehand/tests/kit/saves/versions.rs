//! Saves from older, newer and different builds.

use super::*;
use fyrox_stagehand::inventory::{Inventory, ItemKind, SavedInventory, SlotIndex};
use fyrox_stagehand::save::{SaveError, SlotState};
use serde_json::{json, Value};
use std::fs;

const SAMPLE: &[u8] = include_bytes!("../samples/save-v1.save");

/// `Player`, two versions on.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Hero {
    points: [u64; 1],
}

impl Section for Hero {
    const NAME: &'static str = "player";
    const VERSION: u32 = 3;

    fn migrate(from: u32, data: Value) -> Result<Value, String> {
        match from {
            1 => Ok(json!({ "points": data["score"] })),
            2 => Ok(json!({ "points": [data["points"]] })),
            _ => Err("too old".into()),
        }
    }
}

fn folder_with(bytes: &[u8]) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("slot-1.save"), bytes).unwrap();
    folder
}

fn checksummed(json: &str) -> Vec<u8> {
    let (length, crc) = (json.len(), crc32fast::hash(json.as_bytes()));
    format!("stagehand-save length={length} crc32={crc:08x}\n{json}").into()
}

#[test]
fn the_frozen_version_1_save_loads() {
    let folder = folder_with(SAMPLE);
    let saves = Saves::open(folder.path(), layout().section::<SavedInventory>(), SaveSlot(1));
    assert_eq!(*saves.get::<Player>().unwrap(), Player { score: 42, height: 1.5 });

    let mut inventory = Inventory::new(36, 9).unwrap();
    inventory.restore(saves.get().unwrap(), |id| ItemKind::new(id.clone(), 64).ok());
    let stacks = inventory.stacks().map(|(slot, s)| (slot.0, s.item().id().as_str(), s.count()));
    assert!(stacks.eq([(0, "stone", 64), (2, "relic", 1), (9, "potion", 3)]));
    assert_eq!(inventory.held_slot(), Some(SlotIndex(2)));
}

#[test]
fn an_old_section_is_migrated_step_by_step() {
    let folder = folder_with(SAMPLE);
    let saves = Saves::open(folder.path(), SaveLayout::new(1).section::<Hero>(), SaveSlot(1));
    assert_eq!(saves.get::<Hero>().unwrap().points, [42]);
}

#[test]
fn sections_that_this_build_does_not_know_are_kept() {
    let folder = folder_with(SAMPLE);
    open(&folder).save_now().unwrap();
    assert_eq!(fs::read(folder.path().join("slot-1.save")).unwrap(), SAMPLE);
}

#[test]
fn a_section_missing_from_the_save_starts_fresh() {
    let folder = saved_twice();
    let saves = Saves::open(folder.path(), layout().section::<SavedInventory>(), SaveSlot(1));
    assert_eq!(*saves.get::<SavedInventory>().unwrap(), SavedInventory::default());
    assert_eq!(score(&saves), 2);
}

#[test]
fn a_whole_save_that_cannot_be_loaded_is_refused_and_left_untouched() {
    for (json, words) in [
        (r#"{"format":2,"sections":7}"#, "newer version"),
        (r#"{"format":1,"sections":{"player":{"version":2,"data":0}}}"#, "newer version"),
        (r#"{"format":1,"sections":{"player":{"version":0,"data":0}}}"#, "no migration"),
        (r#"{"format":1,"sections":{"player":{"version":1,"data":{}}}}"#, "`score`"),
    ] {
        let folder = folder_with(&checksummed(json));
        let mut saves = open(&folder);
        assert_told(&mut saves, words);
        assert!(saves.switch_to(SaveSlot(1)).is_err());
        assert_eq!(saves.current_slot(), Some(SaveSlot(2)));
        assert_eq!(fs::read(folder.path().join("slot-1.save")).unwrap(), checksummed(json));
    }
}

#[test]
fn a_newer_save_that_arrives_during_play_is_not_overwritten() {
    let folder = saved_twice();
    let mut saves = open(&folder);
    fs::write(folder.path().join("slot-1.save"), checksummed(r#"{"format":2}"#)).unwrap();
    assert!(matches!(saves.save_now(), Err(SaveError::Newer(_))));
}

#[test]
fn with_every_slot_refused_the_game_runs_unsaved_until_one_is_deleted() {
    let folder = folder_with(&checksummed(r#"{"format":2}"#));
    let mut saves = Saves::open(folder.path(), SaveLayout::new(1).section::<Player>(), SaveSlot(1));
    assert!(matches!(saves.slots()[0].1, SlotState::Refused(_)));
    assert!(matches!(saves.save_now(), Err(SaveError::NoFreeSlot)));
    set_score(&mut saves, 8);
    saves.delete(SaveSlot(1)).unwrap();
    drop(saves);
    assert_eq!(score(&open(&folder)), 8);
}
