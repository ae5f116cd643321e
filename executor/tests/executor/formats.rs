use crate::project::Project;
use serde_json::json;

#[test]
fn items_and_bags_load_as_people_type_them() {
    let project = Project::new();
    project.write("data/items/rope.item", "\u{feff}// Mine\r\n\r\nItem(\r\n  id: \"rope\", /* short */ stack_limit: 3,\r\n  icon: Some(\".\\\\data\\\\textures\\\\orb.png\"), tags: [\"tool\",],\r\n)\r\n");
    project.write("data/bags/player.bag", "(slots: 3, hotbar_width: 1, slot_filters: [(first: 0, last: 0, tags: [\"drink\"])],\r\n contents: [(item: \"data/items/rope.item\", count: 4), (item: \"data/items/potion.item\"),],)");
    assert_eq!(project.run("check").code, Some(0));
    let slot = |slot, item, count| json!({"slot": slot, "item": item, "count": count});
    assert_eq!(
        project.report("--frames 1")["inventory"],
        json!([slot(0, "potion", 1), slot(1, "rope", 3), slot(2, "rope", 1)])
    );
}

/// The files in `samples/` were written by the first release. They are never changed.
#[test]
fn version_1_of_every_format_still_loads() {
    let project = Project::new();
    project.copy_in("tests/executor/samples/v1/data", "data");
    project.copy_in("tests/executor/samples/v1/saves", "saves");
    let check = project.run("check");
    assert_eq!(check.code, Some(0), "{}", check.out);
    let report = project
        .report("--autoplay --frames 900 --save-dir saves --override-scene data/v1/arena.rgs");
    assert_eq!(
        [&report["errors"], &report["warnings"], &report["save_slot"]],
        [&json!([]), &json!([]), &json!(2)]
    );
    assert_eq!(report["inventory"][0], json!({"slot": 0, "item": "relic", "count": 7}));
    assert_eq!([&report["held_slot"], &report["pools"][1]["size"]], [&json!(3), &json!(24)]);
    assert!(report["arena"]["kills"].as_u64() > Some(0));
}

#[test]
fn an_item_since_removed_and_a_limit_since_lowered_lose_nothing() {
    let project = Project::new();
    project.write("give.jsonl", "{\"frame\": 0, \"give\": \"sand\", \"count\": 9}\n{\"frame\": 0, \"give\": \"dirt\", \"count\": 30}");
    project.report("--replay give.jsonl");
    let sand = project.read("data/items/sand.item");
    std::fs::remove_file(project.path("data/items/sand.item")).unwrap();
    project.edit("data/items/dirt.item", "stack_limit: 64", "stack_limit: 20");
    let total = |item: &str| {
        let report = project.report("--frames 1");
        let slots =
            report["inventory"].as_array().unwrap().iter().filter(|slot| slot["item"] == item);
        slots.map(|slot| slot["count"].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!((total("sand"), total("dirt")), (0, 30));
    project.write("data/items/sand.item", sand);
    assert_eq!((total("sand"), total("dirt")), (9, 30));
}
