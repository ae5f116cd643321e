//! Opening, switching and deleting slots, and the order of saves.

use super::*;
use fyrox_stagehand::save::{SaveError, SlotState};

fn states(saves: &Saves) -> Vec<SlotState> {
    saves.slots().into_iter().map(|(_, state)| state).collect()
}

#[test]
fn the_service_can_be_shared_between_threads() {
    fn service<T: Send + Sync + std::fmt::Debug>() {}
    service::<Saves>();
}

#[test]
fn the_last_slot_is_created_with_fresh_sections_and_loads_again_exactly() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("not/yet");
    let fresh = || Player { score: u64::MAX, height: 0.1 + 0.2 };
    let mut saves = Saves::open(&path, SaveLayout::new(3).section_with(fresh), SaveSlot(2));
    assert_eq!(states(&saves), [SlotState::Empty, SlotState::Current, SlotState::Empty]);
    assert!(saves.take_notices().is_empty());
    drop(saves);
    let saves = Saves::open(&path, layout(), SaveSlot(2));
    assert_eq!(*saves.get::<Player>().unwrap(), fresh());
}

#[test]
fn a_last_slot_that_does_not_exist_falls_back_to_one_that_does() {
    let folder = saved_twice();
    for slot in [0, 4] {
        let mut saves = Saves::open(folder.path(), layout(), SaveSlot(slot));
        assert_eq!(score(&saves), 2);
        assert_told(&mut saves, "no save slot");
        assert!(saves.switch_to(SaveSlot(slot)).is_err() && saves.delete(SaveSlot(slot)).is_err());
    }
}

#[test]
fn switching_saves_the_current_slot_first() {
    let folder = tempdir().unwrap();
    let mut saves = open(&folder);
    let generation = saves.generation();
    set_score(&mut saves, 5);
    saves.switch_to(SaveSlot(3)).unwrap();
    assert_eq!((score(&saves), saves.generation()), (0, generation + 1));
    assert_eq!(states(&saves), [SlotState::Saved, SlotState::Empty, SlotState::Current]);
    saves.switch_to(SaveSlot(1)).unwrap();
    assert_eq!(score(&saves), 5);
}

#[test]
fn deleting_the_current_slot_loads_the_lowest_remaining_or_creates_slot_1() {
    let folder = tempdir().unwrap();
    let mut saves = open(&folder);
    for slot in [3, 2, 1] {
        saves.switch_to(SaveSlot(slot)).unwrap();
        set_score(&mut saves, slot.into());
    }
    for (deleted, next, next_score) in [(1, 2, 2), (2, 3, 3), (3, 1, 0)] {
        saves.save_in_background();
        saves.delete(SaveSlot(deleted)).unwrap();
        assert_eq!((saves.current_slot(), score(&saves)), (Some(SaveSlot(next)), next_score));
    }
    assert_eq!(states(&saves), [SlotState::Current, SlotState::Empty, SlotState::Empty]);
    assert!(saves.take_notices().is_empty());
}

#[test]
fn deleting_another_slot_leaves_the_game_alone() {
    let folder = saved_twice();
    let mut saves = Saves::open(folder.path(), layout(), SaveSlot(2));
    set_score(&mut saves, 9);
    saves.delete(SaveSlot(1)).unwrap();
    assert_eq!((score(&saves), &states(&saves)[0]), (9, &SlotState::Empty));
}

#[test]
fn a_background_save_holds_the_game_as_it_was_when_asked() {
    let folder = tempdir().unwrap();
    let mut saves = open(&folder);
    for score in 1..=50 {
        set_score(&mut saves, score);
        saves.save_in_background();
    }
    set_score(&mut saves, 99);
    drop(saves);
    assert_eq!(score(&open(&folder)), 50);
}

#[test]
fn a_background_save_never_lands_on_top_of_a_later_save() {
    let folder = tempdir().unwrap();
    for round in 1..=20 {
        let mut saves = open(&folder);
        assert_eq!(score(&saves), round - 1);
        saves.save_in_background();
        saves.save_in_background();
        set_score(&mut saves, round);
        match round % 2 {
            0 => saves.save_now().unwrap(),
            _ => saves.switch_to(SaveSlot(2)).unwrap(),
        }
        assert!(saves.take_notices().is_empty());
    }
}

#[test]
fn a_section_that_is_not_registered_is_an_error_that_names_it() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Namesake;
    impl Section for Namesake {
        const NAME: &'static str = "player";
        const VERSION: u32 = 1;
    }

    let folder = tempdir().unwrap();
    let mut saves = Saves::open(folder.path(), layout().section::<Namesake>(), SaveSlot(1));
    assert!(matches!(saves.set(Namesake), Err(SaveError::Unregistered("player"))));
    assert!(saves.get::<Namesake>().is_err() && saves.get::<Player>().is_ok());
}
