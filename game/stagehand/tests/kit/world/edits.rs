//! A save that was made before an edit loads after it.

use super::*;
use fyrox::resource::model::ModelResourceExtension;
use std::fs;

/// A game that was left with a hurt hero, a moved crate and no barrel.
fn left() -> Project {
    let mut game = Game::new();
    game.hero().health = 7.0;
    game.node("Crate").set_position_xyz(9.0, 0.0, 0.0);
    let barrel = game.find("Barrel");
    game.stage.graph().remove_node(barrel);
    game.quit()
}

fn edit(
    project: &Project,
    file: &str,
    edit: impl FnOnce(&mut Scene, &dyn Fn(&str) -> Handle<Node>),
) {
    let stage = open(project);
    let mut scene = stage.run.read_scene(project.path(file)).unwrap();
    let names: HashMap<_, _> =
        scene.graph.pair_iter().map(|(at, it)| (it.name_owned(), at)).collect();
    edit(&mut scene, &|name| names[name]);
    project.write_scene(file, scene);
}

fn assert_whole(mut game: Game, crate_name: &str) -> Game {
    assert_eq!((game.hero().health, game.x(crate_name), game.imps().len()), (7.0, 9.0, 2));
    assert!(game.find("Barrel").is_none());
    assert_eq!(game.complaints(), [""; 0]);
    game
}

#[test]
fn nodes_are_added_renamed_moved_and_given_other_parents_and_fields_are_tuned() {
    let project = left();
    edit(&project, "level.rgs", |level, node| {
        level.graph.remove_node(node("Tree"));
        add(marked(at("Bush", 4.0, 0.0)), level);
        level.graph[node("Crate")].set_name("Chest");
        level.graph[node("Crate")].set_scale_xyz(2.0, 2.0, 2.0);
        level.graph.link_nodes(node("Crate"), node("Nest"));
        level.graph[node("Barrel")].set_position_xyz(5.0, 0.0, 0.0);
        *level.graph.try_get_script_of_mut::<Hero>(node("Hero")).unwrap().speed = 3.0;
    });
    edit(&project, "imp.rgs", |imp, _| _ = add(named("Hat"), imp));
    let mut game = assert_whole(Game::resume(project), "Chest");
    assert_eq!((game.x("Bush"), *game.hero().speed), (4.0, 3.0));
    assert_eq!(game.node("Chest").local_transform().scale().x, 2.0);
    assert!(game.find("Hat").is_some());
}

#[test]
fn a_node_is_made_anew_under_its_name_and_the_pool_is_removed() {
    let project = left();
    edit(&project, "level.rgs", |level, node| {
        level.graph.remove_nodes(&[node("Crate"), node("Pools"), node("Nest")]);
        add(named("Filler"), level);
        add(marked(named("Crate")), level);
    });
    assert_whole(Game::resume(project), "Crate");
}

#[test]
fn the_level_and_the_prefab_are_moved() {
    let project = left();
    fs::create_dir(project.path("moved")).unwrap();
    for file in ["level.rgs", "level.rgs.meta", "imp.rgs", "imp.rgs.meta"] {
        fs::rename(project.path(file), project.path(&format!("moved/new-{file}"))).unwrap();
    }
    assert_whole(Game::resume(project), "Crate");
}

#[test]
fn copies_of_one_prefab_share_an_id_and_a_name_and_are_still_told_apart() {
    let mut coins = Vec::new();
    let mut game = Game::begin(project(|level, project, stage| {
        let imp = project.load::<Model>(stage, "imp.rgs");
        coins = [0; 3].map(|_| imp.instantiate(level)).to_vec();
        coins.iter().for_each(|&coin| level.graph[coin].add_script(Saved::default()));
    }));
    game.stage.graph().remove_node(coins[1]);
    game.stage.graph()[coins[2]].set_tag("last".to_owned());
    let project = game.quit();
    edit(&project, "level.rgs", |level, _| level.graph.remove_node(coins[0]));
    let mut game = Game::resume(project);
    assert!(!game.stage.graph().is_valid_handle(coins[1]));
    assert_eq!(game.stage.graph()[coins[2]].tag(), "last");
}

#[test]
fn what_is_gone_is_reported_and_kept_and_comes_back_with_its_file() {
    let project = left();
    let files = ["level.rgs", "imp.rgs", "imp.rgs.meta"];
    let before = files.map(|file| fs::read(project.path(file)).unwrap());
    edit(&project, "level.rgs", |level, node| {
        level.graph.remove_nodes(&[node("Crate"), node("Barrel"), node("Pools"), node("Nest")]);
    });
    files[1..].iter().for_each(|file| fs::remove_file(project.path(file)).unwrap());
    let mut game = Game::resume(project).restart();
    assert_eq!(game.hero().health, 7.0);
    let expected = [
        "node \"Crate\" of level.rgs is gone, or is no longer saved",
        "the prefab ~/imp.rgs is gone, or is no longer saved",
    ];
    assert_eq!(
        game.complaints(),
        expected.map(|cause| format!("Loading ~/level.rgs: {cause}. It is kept in the save."))
    );
    let project = game.quit();
    files
        .iter()
        .zip(before)
        .for_each(|(file, bytes)| fs::write(project.path(file), bytes).unwrap());
    assert_whole(Game::resume(project), "Crate");
}

script! {
    /// The hero of a later build: it has lost its mood, its note is a number, and it has mana.
    LaterHero "7b1d2c60-0d0e-4c52-8d7e-0000000019a1" {
        /// Metres a second.
        speed: f32,
        /// It is new.
        mana: u32 = 12,
    }
    saved {
        health: f32,
        note: u32,
        spells: Vec<String>,
    }
}

impl ScriptTrait for LaterHero {}

#[test]
fn a_script_gains_loses_and_changes_fields() {
    let mut game = Game::resume(left());
    game.stage.steps(1);
    game.hero().note = "hello".to_owned();
    game.hero().mood = Mood::Angry { at: Handle::NONE, since: 2.0 };
    let project = game.quit();

    let stage = project.unscanned();
    let scripts = &stage.run.engine.serialization_context.script_constructors;
    scripts.add::<LaterHero>("Hero").add::<Nest>("Nest").add::<Imp>("Imp");
    stage.run.open_project();
    stage.kit.saves.open(project.path(".saves"), SaveLayout::new(3), SaveSlot(1));
    let mut game = Game { stage, project };
    game.stage.kit.world.resume();
    game.arrive();
    let hero = game.node("Hero").try_get_script::<LaterHero>().unwrap();
    assert_eq!((hero.health, hero.note, *hero.mana, hero.spells.len()), (7.0, 0, 12, 0));
    let complaints = game.complaints();
    assert_eq!(complaints.len(), 2, "{complaints:?}");
    assert!(complaints[0]
        .contains("node \"Hero\" of level.rgs has no place for the saved LaterHero.mood"));
    assert!(complaints[1].contains("LaterHero.note"));
    game.stage.steps(2);

    let mut game = game.restart();
    assert_eq!(game.hero().note, "hello");
    assert_eq!(game.hero().mood, Mood::Angry { at: Handle::NONE, since: 2.0 });
}
