//! Damaged files and failed writes.

use super::*;
use fyrox_stagehand::save::{SaveError, SlotState, MAX_SAVE_BYTES};
use std::fs;

fn assert_each_falls_back(damage: impl Fn(&[u8]) -> Vec<Vec<u8>>) {
    let folder = saved_twice();
    let latest = folder.path().join("slot-1.save");
    let aside = folder.path().join("slot-1.save.damaged-1");
    for bytes in damage(&fs::read(&latest).unwrap()) {
        fs::write(&latest, &bytes).unwrap();
        let mut saves = open(&folder);
        assert_eq!(score(&saves), 1, "{}", bytes.escape_ascii());
        assert_told(&mut saves, "previous good one");
        assert_eq!(fs::read(&aside).unwrap(), bytes);
        fs::remove_file(&aside).unwrap();
    }
}

#[test]
fn a_save_cut_at_any_length_is_set_aside_and_the_previous_one_loads() {
    assert_each_falls_back(|whole| (0..whole.len()).map(|end| whole[..end].to_vec()).collect());
}

#[test]
fn a_save_with_any_bit_flipped_is_set_aside_and_the_previous_one_loads() {
    assert_each_falls_back(|whole| {
        let flip = |bit: usize| {
            let mut bytes = whole.to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            bytes
        };
        (0..whole.len() * 8).map(flip).collect()
    });
}

#[test]
fn damage_found_while_saving_is_set_aside_and_never_overwritten() {
    let folder = saved_twice();
    let mut saves = open(&folder);
    for text in ["1", "2"] {
        fs::write(folder.path().join("slot-1.save"), text).unwrap();
        saves.save_now().unwrap();
        assert_told(&mut saves, "set aside");
    }
    for text in ["1", "2"] {
        let aside = folder.path().join(format!("slot-1.save.damaged-{text}"));
        assert_eq!(fs::read_to_string(aside).unwrap(), text);
    }
}

#[test]
fn with_both_copies_damaged_a_new_game_starts_and_both_are_kept() {
    let folder = saved_twice();
    let names = ["slot-1.save", "slot-1.save.previous"];
    for name in names {
        fs::write(folder.path().join(name), name).unwrap();
    }
    let mut saves = Saves::open(folder.path(), layout(), SaveSlot(2));
    assert_eq!(saves.slots()[0].1, SlotState::Damaged);
    saves.switch_to(SaveSlot(1)).unwrap();
    assert_told(&mut saves, "new game");
    for name in names {
        let aside = folder.path().join(format!("{name}.damaged-1"));
        assert_eq!(fs::read_to_string(aside).unwrap(), name);
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused_and_left_untouched() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("slot-1.save");
    fs::File::create(&path).unwrap().set_len(MAX_SAVE_BYTES + 1).unwrap();
    let mut saves = open(&folder);
    assert_told(&mut saves, "larger than 64 MiB");
    assert_eq!(saves.current_slot(), Some(SaveSlot(2)));
    assert_eq!(fs::metadata(path).unwrap().len(), MAX_SAVE_BYTES + 1);
}

#[test]
fn a_failed_write_tells_the_player_keeps_the_old_save_and_stops_a_switch() {
    let folder = saved_twice();
    // Permissions do not stop root, but a folder in the way of the new file stops anyone.
    fs::create_dir(folder.path().join("slot-1.save.new")).unwrap();
    let mut saves = open(&folder);
    set_score(&mut saves, 3);
    saves.save_in_background();
    saves.wait();
    assert_told(&mut saves, "slot-1.save could not be written");
    assert!(matches!(saves.switch_to(SaveSlot(2)), Err(SaveError::Write { .. })));
    assert_eq!((saves.current_slot(), score(&saves)), (Some(SaveSlot(1)), 3));
    drop(saves);
    assert_eq!(score(&open(&folder)), 2);
}

#[test]
fn data_that_would_not_load_again_never_replaces_a_save() {
    let folder = saved_twice();
    let mut saves = open(&folder);
    saves.set(Player { score: 3, height: f64::NAN }).unwrap();
    assert!(matches!(saves.save_now(), Err(SaveError::Unsavable(_))));
    assert_told(&mut saves, "\"player\"");
    drop(saves);
    assert_eq!(score(&open(&folder)), 2);
}

#[test]
fn a_folder_that_cannot_be_made_leaves_the_game_playable() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut saves = open(file.path().join("saves"));
    assert_told(&mut saves, "cannot be used for saves");
    set_score(&mut saves, 1);
    assert!(saves.save_now().is_err());
}
