use crate::project::{files, Project};

#[test]
fn the_shipped_project_has_no_mistakes_and_every_prefab_passes_the_audit() {
    let project = Project::new();
    let check = project.run("check");
    assert_eq!((check.code, check.out.as_str()), (Some(0), "No mistakes found.\n"));
    let prefabs = files(&project.path("data/prefabs"))
        .into_keys()
        .filter(|path| path.extension().unwrap() == "rgs");
    let prefabs: Vec<_> = prefabs.map(|path| format!("data/prefabs/{}", path.display())).collect();
    let audit = project.run(&format!("audit-prefab {}", prefabs.join(" ")));
    assert_eq!(audit.code, Some(0), "{}{}", audit.out, audit.err);
}

#[test]
fn each_mistake_is_named_with_its_file_and_its_node_or_field() {
    let project = Project::new();
    project.edit("data/items/dirt.item", "\"dirt\"", "\"coin\"");
    project.edit("data/items/gem.item", "stack_limit: 64", "stack_limit: 0");
    project.edit("data/items/sand.item", "sand.png", "snad.png");
    project.edit("data/items/stone.item", "tags:", "tagz:");
    project.edit("data/bags/arena_chest.bag", "count: 2", "count: 200");
    project.edit(
        "data/scenes/arena.rgs",
        &project.id("data/prefabs/orb.rgs"),
        &project.id("data/prefabs/bolt.rgs"),
    );
    project.edit("data/scenes/playground.rgs", "6f1d0a7c2000", "6f1d0a7cffff");
    project.edit("data/prefabs/fighter.rgs", "\"light2\"", "\"light9\"");
    project.edit("data/boot.rgs", "[Name<str:\"Outcome\">]", "[Name<str:\"Ending\">]");
    project.write("data/ui/pause.ui", "FTAX:0;");
    project.write("data/items/future.item", "(version: 3, id: \"future\")");
    project.write("data/items/huge.item", " ".repeat(2 << 20));
    std::fs::remove_file(project.path("data/textures/portal.png")).unwrap();
    let check = project.run("check");
    assert_eq!(check.code, Some(1));
    for line in [
        "data/items/dirt.item: field id: \"coin\" is taken by data/items/coin.item",
        "data/items/gem.item: field stack_limit",
        "data/items/sand.item: field icon: data/textures/items/snad.png is missing",
        "data/items/stone.item: line 8: Unexpected field named `tagz`",
        "data/bags/arena_chest.bag: field contents, row 1: 56 of \"potion\" do not fit",
        "data/scenes/arena.rgs: node \"Pools\": Pool \"Enemy bullets\" row 1: bolt.rgs is listed twice",
        "data/scenes/arena.rgs: node \"Rift\": it uses data/textures/portal.png, which is gone",
        "data/scenes/playground.rgs: node \"Effects\": script 1 of 1 did not load",
        "data/prefabs/fighter.rgs: node \"Fighter\": an attack needs an animation",
        "there is no status \"Outcome\"",
        "Cannot load data/ui/pause.ui",
        "data/items/future.item: field version is 3",
        "data/items/huge.item: it is larger than",
    ] {
        assert!(check.out.contains(line), "no {line:?} in\n{}", check.out);
    }
}
