//! No ordinary call or exit loses or doubles an item.

use crate::{project::Project, set_ups::inventory_manager, support::*};
use fyrox::event::Event;
use fyrox_stagehand::{
    input::{Action, Bindings, Input, InputEvent},
    inventory::{Item, SavedInventory},
    save::{SaveLayout, SaveSlot},
};
use std::{fs, path::Path};

/// A game that has its bag, and its saves in `folder`.
fn game(project: &Project, folder: &Path, layout: SaveLayout) -> Stage {
    let mut stage = project.open();
    stage.kit.saves.open(folder, layout, SaveSlot(1));
    stage.add(named("").with_script(inventory_manager(project, &stage)));
    stage.steps(1);
    stage
}

fn owned_after_restart(project: &Project, folder: &Path) -> [u64; 2] {
    let stage = game(project, folder, SaveLayout::new(3));
    ["coin", "sword"].map(|item| stage.owned(item))
}

#[test]
fn opening_the_saves_again_here_or_elsewhere_saves_the_game_first() {
    let project = Project::new().with_items();
    let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let stage = game(&project, here.path(), SaveLayout::new(3));
    let open = |folder: &Path| stage.kit.saves.open(folder, SaveLayout::new(3), SaveSlot(1));
    stage.give("coin", 1);
    open(here.path());
    stage.give("coin", 2);
    stage.kit.saves.with(|_| open(there.path()));
    stage.give("coin", 4);
    drop(stage);
    assert_eq!(
        [&here, &there].map(|folder| owned_after_restart(&project, folder.path())),
        [[3, 1], [4, 1]]
    );
}

#[test]
fn items_given_inside_with_go_into_the_game_that_is_current_then() {
    let (project, folder) = (Project::new().with_items(), tempfile::tempdir().unwrap());
    let stage = game(&project, folder.path(), SaveLayout::new(3));
    stage.kit.saves.with(|saves| {
        stage.give("coin", 1);
        saves.save_now().unwrap();
        stage.give("coin", 2);
        saves.switch_to(SaveSlot(2)).unwrap();
        stage.give("coin", 4);
    });
    assert_eq!(stage.owned("coin"), 4);
    drop(stage);
    assert_eq!(owned_after_restart(&project, folder.path()), [3, 1]);
}

#[test]
fn a_game_that_lists_the_inventorys_section_can_read_it_and_still_saves_it() {
    let (project, folder) = (Project::new().with_items(), tempfile::tempdir().unwrap());
    // A launch that never opens the player's inventory.
    project.open().kit.saves.open(folder.path(), SaveLayout::new(3), SaveSlot(1));
    for coins in [3, 6] {
        let stage = game(&project, folder.path(), SaveLayout::new(3).section::<SavedInventory>());
        stage.give("coin", 3);
        let read =
            stage.kit.saves.with(|saves| saves.get::<SavedInventory>().unwrap().stacks[1].count);
        assert_eq!(read, Some(coins));
    }
    assert_eq!(owned_after_restart(&project, folder.path()), [6, 1]);
}

#[test]
fn a_game_that_quits_before_its_bag_is_known_gets_its_contents_later_and_once() {
    let (project, folder) = (Project::new().with_items(), tempfile::tempdir().unwrap());
    let mut title = project.open();
    title.kit.saves.open(folder.path(), SaveLayout::new(3), SaveSlot(1));
    title.give("coin", 2);
    title.steps(1);
    drop(title);
    for _ in 0..2 {
        assert_eq!(owned_after_restart(&project, folder.path()), [2, 1]);
    }
}

#[test]
fn a_chest_gets_what_a_typo_kept_from_it_once_that_is_corrected() {
    for restarts in [true, false] {
        let (project, folder) = (Project::new().with_items(), tempfile::tempdir().unwrap());
        project.write("gem.item", r#"(idd: "gem")"#);
        project.write(
            "chest.bag",
            r#"(contents: [(item: "~/coin.item", count: 2), (item: "~/gem.item", count: 3)])"#,
        );
        let contents = |stage: &mut Stage| {
            stage.steps(1);
            let chest =
                stage.kit.inventories.named("chest", &Some(project.load(stage, "chest.bag")));
            let counts: Vec<u32> = chest.lock().stacks().map(|(_, stack)| stack.count()).collect();
            counts
        };
        let mut stage = game(&project, folder.path(), SaveLayout::new(3));
        assert_eq!(contents(&mut stage), [2]);
        project.write("gem.item", r#"(id: "gem")"#);
        if !restarts {
            let gem = project.load::<Item>(&stage, "gem.item");
            stage.run.engine.resource_manager.state().reload_resource(gem.clone().into_untyped());
            stage.steps_until(|_| gem.is_ok());
            assert_eq!(contents(&mut stage), [2, 3]);
            assert!(stage.kit.inventories.kind("gem").is_some());
        }
        drop(stage);
        for _ in 0..2 {
            assert_eq!(contents(&mut game(&project, folder.path(), SaveLayout::new(3))), [2, 3]);
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
enum Move {
    Jump,
}

impl Action for Move {
    const ALL: &'static [Self] = &[Self::Jump];
}

#[test]
fn the_save_and_the_recording_are_on_disk_after_an_event_that_may_be_the_last() {
    for event in [Event::LoopExiting, Event::Suspended] {
        let (project, folder) = (Project::new().with_items(), tempfile::tempdir().unwrap());
        let mut stage = game(&project, folder.path(), SaveLayout::new(3));
        let input = Input::<Move>::new(&stage.kit, Bindings::default());
        stage.run.engine.add_plugin(input.clone());
        input.record(folder.path().join("input")).unwrap();
        input.send(InputEvent::Give("coin".into(), 7));
        stage.steps(1);
        stage.run.send_os_event(&event);
        for file in ["input", "slot-1.save"] {
            assert!(fs::read_to_string(folder.path().join(file)).unwrap().contains("\"count\":7"));
        }
    }
}

#[test]
fn a_save_loads_as_git_or_an_editor_leaves_it() {
    let (project, folder) = (Project::new().with_items(), tempfile::tempdir().unwrap());
    game(&project, folder.path(), SaveLayout::new(3)).give("coin", 5);
    let file = folder.path().join("slot-1.save");
    let clean = fs::read_to_string(&file).unwrap();
    let windows = format!("\u{feff}{}\r\n", clean.replace('\n', "\r\n"));
    for text in
        [format!("{clean}\n"), format!("\u{feff}{clean}"), clean.replace('\n', "\r"), windows]
    {
        fs::write(&file, text).unwrap();
        fs::remove_file(folder.path().join("slot-1.save.previous")).unwrap();
        assert_eq!(owned_after_restart(&project, folder.path()), [5, 1]);
    }
}

#[test]
fn the_first_version_of_the_owed_contents_still_loads() {
    let (project, folder) = (Project::new().with_items(), tempfile::tempdir().unwrap());
    let json = r#"{"format":1,"sections":{"inventory":{"version":1,"data":{"held":0,"stacks":[]}},"owed-contents":{"version":1,"data":{"":{"rows":[0]},"chest":"all"}}}}"#;
    let header = format!(
        "stagehand-save length={} crc32={:08x}",
        json.len(),
        crc32fast::hash(json.as_bytes())
    );
    fs::write(folder.path().join("slot-1.save"), format!("{header}\n{json}")).unwrap();
    assert_eq!(owned_after_restart(&project, folder.path()), [0, 1]);
}
