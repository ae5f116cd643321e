use super::*;
use fyrox::{
    plugin::{Plugin, PluginRegistrationContext},
    resource::model::Model,
    scene::Scene,
};
use fyrox_stagehand::{prelude::*, testing::check_project};
use std::fs;

#[derive(
    Visit, Reflect, Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize,
)]
pub enum Element {
    #[default]
    Plain,
    Fire {
        heat: u32,
    },
}

item_data! {
    /// What a wand does.
    Spell "7b1d2c60-0d0e-4c52-8d7e-0000000000c1" {
        /// Its strength.
        power: f32 = 1.5,
        /// What it costs.
        mana: u32 = 10,
        /// Its kind.
        element: Element,
        /// What it shoots.
        bolt: Option<ModelResource>,
    }
}

#[derive(Visit, Reflect, Debug, Clone)]
struct Magic;

impl Plugin for Magic {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        Item::register_data::<Spell>(&ctx);
        Ok(())
    }
}

fn open(project: &Project) -> Stage {
    let mut stage = project.unscanned();
    stage.run.engine.add_plugin(Magic);
    stage.run.open_project();
    stage.steps(1);
    stage
}

fn check(project: &Project) -> Vec<String> {
    let lines = check_project(&open(project).run, |_, _| Vec::new());
    lines.iter().map(|line| line.replace(project.name(), "~")).collect()
}

fn spell(stage: &Stage, id: &str) -> Option<Spell> {
    stage.kit.inventories.data::<Spell>(&stage.kit.inventories.kind(id)?)
}

/// Changes a file as the inspector does, and returns its new text.
fn edit<T: TypedResourceData>(
    project: &Project,
    stage: &Stage,
    file: &str,
    change: impl FnOnce(&mut T),
) -> String {
    let resource = project.load::<T>(stage, file);
    change(&mut resource.data_ref());
    resource.data_ref().save(&project.path(file)).unwrap();
    fs::read_to_string(project.path(file)).unwrap().replace(project.name(), "~")
}

#[test]
fn a_games_struct_is_read_in_one_line_with_its_defaults_enums_and_files() {
    let project = Project::new();
    project.write_scene("bolt.rgs", Scene::new());
    project.write(
        "wand.item",
        r#"(id: "wand", data: {"Spell": (power: 4, element: Fire(heat: 9), bolt: "~/bolt.rgs")})"#,
    );
    project.write("stick.item", r#"(id: "stick", data: {"Spell": ()})"#);
    project.write("log.item", r#"(id: "log")"#);
    let stage = open(&project);
    let bolt = Some(project.load::<Model>(&stage, "bolt.rgs"));
    assert_eq!(
        spell(&stage, "wand"),
        Some(Spell { power: 4.0, mana: 10, element: Element::Fire { heat: 9 }, bolt })
    );
    assert_eq!([spell(&stage, "stick"), spell(&stage, "log")], [Some(Spell::default()), None]);
    assert_eq!(check(&project), [""; 0]);
}

#[test]
fn an_item_takes_what_it_leaves_out_from_its_bases_and_writes_only_its_own() {
    let project = Project::new();
    project.write_scene("lump.rgs", Scene::new());
    project.write("wand.item", r#"(id: "wand", name: "Wand", stack_limit: 1, world_prefab: "~/lump.rgs", data: {"Spell": (power: 4, mana: 2)})"#);
    project.write(
        "staff.item",
        r#"(id: "staff", base: "~/wand.item", weight: 3, data: {"Spell": (power: 8)})"#,
    );
    project.write("elder.item", r#"(id: "elder", base: "~/staff.item", world_prefab: None)"#);
    let stage = open(&project);
    let elder = stage.kit.inventories.kind("elder").unwrap();
    assert_eq!((elder.limit(), elder.weight()), (1, 3.0));
    assert_eq!(spell(&stage, "elder"), Some(Spell { power: 8.0, mana: 2, ..Spell::default() }));
    let text = edit(&project, &stage, "elder.item", |item: &mut Item| {
        assert_eq!((item.name.as_str(), &item.world_prefab), ("Wand", &None));
        item.name = "Elder".to_owned();
    });
    assert_eq!(text, "(\n    version: 2,\n    id: \"elder\",\n    base: \"~/staff.item\",\n    name: \"Elder\",\n    world_prefab: None,\n)\n");
}

#[test]
fn data_that_this_build_does_not_know_is_written_back_and_only_check_mentions_it() {
    let project = Project::new();
    let unknown = r#""Rune": (shape: Spiral(3), words: ["a", "b // c"], r#two-part: {1: None})"#;
    project.write(
        "wand.item",
        &format!(r#"(id: "wand", data: {{{unknown}, "Spell": (glow: 0x10, /* why */ power: 4)}})"#),
    );
    let mut stage = open(&project);
    let types = fyrox_stagehand::StructTypes::of(&stage.run.engine.resource_manager);
    let text = edit(&project, &stage, "wand.item", |item: &mut Item| {
        let cheaper = Spell { mana: 3, ..item.data().unwrap() };
        item.data[1] = types.edited(&item.data[1], Box::new(cheaper)).unwrap();
    });
    assert!(
        text.contains(unknown) && text.contains(r#""Spell": (glow: 0x10, power: 4, mana: 3)"#),
        "{text}"
    );
    assert_eq!(stage.logged(&format!("{}/wand.item: ", project.name())), [""; 0]);
    let mistakes = check(&project);
    assert!(
        mistakes[0].starts_with("~/wand.item: field data: the game has no struct Rune."),
        "{mistakes:?}"
    );
    assert_eq!(mistakes[1..], ["~/wand.item: field Spell.glow: the struct has no such field."]);
}

#[test]
fn a_wrong_type_is_named_once_with_its_file_and_field_and_the_item_still_works() {
    let project = Project::new();
    project.write("wand.item", r#"(id: "wand", data: {"Spell": (power: 2, mana: "lots")})"#);
    let mut stage = open(&project);
    assert_eq!([spell(&stage, "wand"), spell(&stage, "wand")], [None, None]);
    stage.give("wand", 1);
    let logged = stage.logged(&format!("{}/wand.item: ", project.name()));
    assert!(
        matches!(&logged[..], [line] if line.contains(r#"wand.item: field Spell.mana: it is "lots"."#)),
        "{logged:?}"
    );
}

#[test]
fn check_names_each_mistake_in_each_kind_of_file() {
    let project = project();
    let huge = format!(r#"(id: "huge", data: {{"Spell": (note: "{}")}})"#, "x".repeat(70_000));
    let deep = format!(
        r#"(id: "deep", data: {{"Spell": (note: {}{})}})"#,
        "[".repeat(100_000),
        "]".repeat(100_000)
    );
    let cases = [
        (
            "a.item",
            r#"(id: "a", base: "~/b.item")"#,
            "field base: the bases form a ring: ~/a.item > ~/b.item > ~/a.item",
        ),
        ("b.item", r#"(id: "b", base: "~/a.item")"#, "field base: the bases form a ring"),
        (
            "c.item",
            r#"(id: "c", base: "~/player.bag")"#,
            "field base: ~/player.bag is missing, or is the wrong kind",
        ),
        ("d.item", r#"(id: "d", weight: -1)"#, "field weight: it is -1"),
        (
            "e.item",
            r#"(id: "e", data: {"Spell": (bolt: "~/gone.rgs")})"#,
            r#"field Spell.bolt: "~/gone.rgs" names no file"#,
        ),
        (
            "f.item",
            r#"(id: "f", data: {"Spell": (mana: 1, mana: 2)})"#,
            "field mana is given twice",
        ),
        (
            "g.item",
            r#"(id: "g", stack_fields: [(start: 1)])"#,
            "field stack_fields, row 1: give it a name",
        ),
        ("huge.item", &huge, "field data: it is larger than 64 KiB"),
        ("deep.item", &deep, "line 1: Exceeded recursion limit"),
        (
            "a.bag",
            r#"(named_slots: [(name: "x"), (name: "x")])"#,
            "field named_slots, row 2: give it a name of its own",
        ),
        ("a.recipe", r#"(inputs: [(item: "~/log.item")])"#, "field outputs: it is empty"),
        (
            "b.recipe",
            r#"(inputs: [(item: "~/lgo.item")], outputs: [(item: "~/log.item")])"#,
            "field inputs, row 1: ~/lgo.item is missing",
        ),
        ("c.recipe", "(version: 2)", "field version is 2, and this build reads up to 1"),
        (
            "a.loot",
            r#"(entries: [(item: "~/log.item", min: 3, max: 2)])"#,
            "field entries, row 1: its min is above its max",
        ),
        (
            "b.loot",
            r#"(entries: [(item: "~/log.item", weight: NaN)])"#,
            "field entries, row 1: its weight is NaN",
        ),
        (
            "c.loot",
            r#"(entries: [(item: "~/log.item", weight: 0)])"#,
            "field entries: every weight is 0",
        ),
        (
            "a.shop",
            r#"(offers: [(item: "~/log.item")])"#,
            "field offers, row 1: it has no price, and pays nothing",
        ),
        (
            "b.shop",
            r#"(offers: [(item: "~/log.item", price: [(item: "~/coin.item", count: 0)])])"#,
            "field offers, row 1, price, row 1: its count is 0",
        ),
    ];
    cases.iter().for_each(|(file, text, _)| project.write(file, text));
    let mistakes = check(&project);
    for (file, _, cause) in cases {
        let is_it = |line: &String| line.contains(&format!("~/{file}: ")) && line.contains(cause);
        assert!(mistakes.iter().any(is_it), "no {cause:?} in {mistakes:#?}");
    }
    assert_eq!(mistakes.len(), cases.len(), "{mistakes:#?}");
}

#[test]
fn each_kind_of_file_reads_back_as_it_was_saved() {
    fn survives<T: TypedResourceData + Clone>(project: &Project, file: &str, kept: &str) {
        let first = edit(project, &open(project), file, |_: &mut T| ());
        assert_eq!(edit(project, &open(project), file, |_: &mut T| ()), first);
        assert!(first.contains(kept), "{first}");
    }
    let project = project();
    project.write(
        "a.loot",
        r#"(entries: [(item: "~/sword.item", min: 2, data: [(name: "damage", min: -1, max: 6)])])"#,
    );
    survives::<Item>(
        &project,
        "sword.item",
        r#"(name: "wear", label: "Wear", start: 0.0, bar_end: 40.0, bar_drains: true)"#,
    );
    survives::<Bag>(
        &project,
        "equipment.bag",
        r#"(name: "weapon", label: "Weapon", accepts: ["blade"]"#,
    );
    survives::<Recipe>(&project, "planks.recipe", r#"(item: "~/plank.item", count: 4)"#);
    survives::<LootTable>(
        &project,
        "a.loot",
        r#"min: 2, max: 2, data: [(name: "damage", min: -1, max: 6)]"#,
    );
    survives::<Shop>(
        &project,
        "smith.shop",
        r#"endless: true, price: [(item: "~/coin.item", count: 3)]"#,
    );
}
