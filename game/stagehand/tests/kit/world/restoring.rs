use super::*;
use crate::parts;
use fyrox::{
    core::color::Color,
    generic_animation::machine::Parameter,
    resource::model::ModelResourceExtension,
    scene::{
        animation::{
            absm::{
                AnimationBlendingStateMachine, AnimationBlendingStateMachineBuilder, Machine,
                MachineLayer, PoseNode, State, Transition,
            },
            AnimationPlayer,
        },
        rigidbody::RigidBody,
        sprite::SpriteBuilder,
    },
};
use fyrox_stagehand::{clock::SlowMotion, world::Unsaved};

#[test]
fn a_script_gets_its_fields_back_with_handles_and_leases_pointing_at_the_same_things() {
    let mut game = Game::new();
    let imp = game.project.load::<Model>(&game.stage, "imp.rgs");
    let pets = [0; 3].map(|_| game.stage.spawn(&imp));
    game.stage.pools().release(pets[1]).unwrap();
    game.stage.graph()[pets[2].node()].set_tag("favourite".to_owned());
    let (barrel, body) = (game.find("Barrel"), game.stage.graph()[pets[2].node()].children()[0]);
    let note = "C:\\new \"place\"\nЁж\\";
    let hero = game.hero();
    *hero.friend = body;
    hero.health = 0.0;
    hero.note = note.to_owned();
    hero.mood = Mood::Angry { at: barrel, since: 0.1 + 0.2 };
    hero.pets = pets.to_vec();
    hero.grudges = [(body, 3), (barrel, 4)].into();
    game.stage.steps(10);
    let (x, imps) = (game.x("Hero"), game.imps());

    let mut game = game.restart();
    assert_eq!((game.x("Hero"), game.imps()), (x, imps));
    let hero = game.hero().clone();
    assert_eq!((hero.health, hero.note.as_str(), hero.was_restored), (0.0, note, true));
    assert_eq!(hero.mood, Mood::Angry { at: game.find("Barrel"), since: 0.1 + 0.2 });
    let live: Vec<bool> = hero.pets.iter().map(|&pet| game.stage.pools().is_live(pet)).collect();
    assert_eq!(live, [true, false, true]);
    let favourite = &game.stage.graph()[hero.pets[2].node()];
    assert_eq!((favourite.tag(), favourite.children()), ("favourite", &[*hero.friend][..]));
    assert_eq!(hero.grudges, [(*hero.friend, 3), (game.find("Barrel"), 4)].into());
    assert_eq!(game.complaints(), [""; 0]);
}

#[test]
fn a_start_sees_the_saved_fields_and_what_it_spawns_is_not_doubled() {
    let mut game = Game::new();
    game.hero().health = 7.0;
    for _ in 0..3 {
        game = game.restart();
        assert_eq!((game.hero().health_at_start, game.imps().len()), (7.0, 2));
    }
}

#[test]
fn marked_nodes_keep_their_places_parents_looks_scripts_and_absence_and_others_start_afresh() {
    let mut game = Game::begin(project(|level, _, _| {
        let sprite = SpriteBuilder::new(marked(named("Lamp"))).build(&mut level.graph);
        let glow = add(named("Glow").with_script(Unsaved::default()), level);
        level.graph.link_nodes(glow, sprite);
    }));
    let (barrel, hero, lamp) = (game.find("Barrel"), game.find("Hero"), game.find("Lamp"));
    game.stage.graph().remove_node(barrel);
    game.stage.graph().link_nodes(lamp, hero);
    game.node("Lamp").as_sprite_mut().set_color(Color::RED);
    game.node("Lamp").set_lifetime(Some(1.0));
    game.node("Crate").set_visibility(false);
    game.node("Crate").add_script(Imp::default());
    for name in ["Crate", "Tree", "Glow"] {
        game.node(name).set_position_xyz(9.0, 0.0, 0.0);
    }
    game.stage.steps(30);

    let mut game = game.restart().restart();
    assert!(game.find("Barrel").is_none() && !game.node("Crate").visibility());
    assert_eq!([game.x("Crate"), game.x("Tree"), game.x("Glow")], [9.0, 3.0, 0.0]);
    assert_eq!(game.node("Crate").try_get_script::<Imp>().unwrap().age, 30);
    assert_eq!(game.node("Lamp").as_sprite().color(), Color::RED);
    assert_eq!(game.node("Lamp").parent(), game.find("Hero"));
    assert!((29..=31).contains(&game.stage.steps_until(|it| !it.graph().is_valid_handle(lamp))));
}

#[test]
fn a_script_that_had_not_started_starts_after_a_load_and_a_sleeping_one_does_not_start_again() {
    let mut game = Game::begin(project(|level, _, _| {
        add(named("Sleeper").with_enabled(false).with_script(Hero::default()), level);
    }));
    game.hero().health = 7.0;
    game.node("Hero").set_enabled(false);
    game.stage.steps(2);
    let mut game = game.restart();
    game.node("Hero").set_enabled(true);
    game.node("Sleeper").set_enabled(true);
    game.stage.steps(3);
    assert_eq!(game.hero().health, 7.0);
    assert_eq!(game.node("Sleeper").try_get_script::<Hero>().unwrap().health, 100.0);
}

#[test]
fn bodies_animations_and_their_machines_go_on() {
    let mut game = Game::begin(project(|level, _, _| {
        let graph = &mut level.graph;
        parts::body_3d(graph, marked(named("Ball")));
        let target = graph.find_by_name_from_root("Crate").unwrap().0;
        let player = parts::animation(graph, target, 5.0);
        graph[player].add_script(Saved::default());
        let clip = graph[player].cast::<AnimationPlayer>().unwrap().animations().pair_iter().next();
        let (mut machine, clip) = (Machine::new(), clip.unwrap().0);
        let layer: &mut MachineLayer = &mut machine.layers_mut()[0];
        let [idle, run] = ["Idle", "Run"].map(|name| {
            let pose = layer.add_node(PoseNode::make_play_animation(clip));
            layer.add_state(State::new(name, pose))
        });
        layer.add_transition(Transition::new("Go", idle, run, 1.0, "runs"));
        machine.set_parameter("runs", Parameter::Rule(false));
        AnimationBlendingStateMachineBuilder::new(marked(named("Machine")))
            .with_machine(machine)
            .with_animation_player(player.transmute())
            .build(graph);
    }));
    let machine = game.node("Machine").cast_mut::<AnimationBlendingStateMachine>().unwrap();
    machine.machine_mut().set_parameter("runs", Parameter::Rule(true));
    game.stage.steps(30);
    game.saves(Saves::quick_save).unwrap();
    let mut outcomes = Vec::new();
    for _ in 0..2 {
        game.stage.steps(20);
        let machine = game.node("Machine").cast::<AnimationBlendingStateMachine>().unwrap();
        let layer = &machine.machine().layers()[0];
        let blend = layer.transition(layer.active_transition()).blend_factor();
        let ball = game.node("Ball").cast::<RigidBody>().unwrap();
        outcomes.push([blend, ball.lin_vel().y, ball.global_position().y, game.x("Crate")]);
        game.saves(Saves::quick_load).unwrap();
        game.arrive();
    }
    for (before, after) in outcomes[0].iter().zip(outcomes[1]) {
        assert!(*before != 0.0 && (before - after).abs() < 1e-4, "{outcomes:?}");
    }
}

#[test]
fn the_clock_its_slow_motions_and_the_random_streams_go_on() {
    let mut game = Game::new();
    game.stage.kit.clock.set_smooth(true);
    let _hold = game.stage.kit.clock.slow(SlowMotion::to(0.25).for_seconds(2.0));
    game.stage.steps(20);
    game.saves(Saves::save_now).unwrap();
    game.stage.kit.saves.set_saves_on_quit(false);
    let go_on = |game: &mut Game| {
        game.stage.kit.clock.set_smooth(true);
        game.stage.steps(150);
        (
            game.stage.kit.clock.game_time(),
            game.stage.kit.random.seed(),
            game.x("Hero"),
            game.imps(),
        )
    };
    let expected = go_on(&mut game);
    assert_eq!(go_on(&mut game.restart()), expected);
}

#[test]
fn a_door_back_finds_a_level_as_it_was_left_and_loading_the_current_one_restarts_it() {
    let mut game = Game::new();
    game.hero().health = 1.0;
    game.go("cave.rgs");
    game.stage.steps(2);
    game.hero().health = 2.0;
    let mut game = game.restart();
    assert_eq!(game.hero().health, 2.0);
    game.go("level.rgs");
    assert_eq!(game.hero().health, 1.0);
    game.stage.steps(1);
    game.go("level.rgs");
    assert_eq!(game.hero().health, 100.0);
    game.go("cave.rgs");
    assert_eq!(game.hero().health, 2.0);
}

#[test]
fn a_backdrop_and_a_level_that_is_never_played_leave_the_saved_one_alone() {
    let mut game = Game::new();
    game.hero().health = 1.0;
    let mut game = Game::open(game.quit());
    game.stage.kit.world.load_backdrop(game.project.path("level.rgs"));
    game.arrive();
    game.stage.steps(20);
    assert_eq!(game.hero().health, 100.0);
    game.stage.kit.clock.set_paused(true);
    game.stage.kit.world.restart(game.project.path("level.rgs"));
    game.arrive();
    game.stage.steps(20);
    assert_eq!(game.restart().hero().health, 1.0);
}

#[test]
fn a_preview_shows_the_level_as_it_was_left_and_is_saved_only_once_it_is_played() {
    let preview = |game: Game| {
        let mut game = Game::open(game.quit());
        game.stage.kit.world.load_preview(game.project.path("level.rgs"));
        assert!(!game.stage.kit.world.play_preview(), "it has yet to arrive");
        game.arrive();
        game.stage.steps(5);
        game
    };
    let mut game = Game::new();
    game.hero().health = 1.0;
    let mut game = preview(game);
    assert_eq!(game.hero().health, 1.0);
    game.hero().health = 2.0;

    let mut game = preview(game);
    assert_eq!(game.hero().health, 1.0);
    let scene = game.stage.kit.levels.current();
    assert!(game.stage.kit.world.play_preview() && !game.stage.kit.world.play_preview());
    game.hero().health = 3.0;
    game.stage.steps(5);
    assert_eq!(game.stage.kit.levels.current(), scene);

    let mut game = preview(game);
    assert_eq!(game.hero().health, 3.0);
    game.stage.kit.saves.with(|saves| saves.switch_to(fyrox_stagehand::save::SaveSlot(2)).unwrap());
    game.stage.steps(5);
    assert!(!game.stage.kit.world.play_preview(), "it is of the game before");
    assert_eq!(game.stage.kit.world.saved_level(), None);
}

#[test]
fn an_instance_made_with_no_pool_is_saved_and_a_small_budget_spreads_a_load_over_frames() {
    let mut game = Game::begin(project(|level, _, _| {
        let pools = level.graph.find_by_name_from_root("Pools").unwrap().0;
        *level.graph.try_get_script_of_mut::<PoolManager>(pools).unwrap().fill_budget_ms = 1e-6;
    }));
    let imp = game.project.load::<Model>(&game.stage, "imp.rgs");
    imp.instantiate(&mut game.stage.run.engine.scenes[game.stage.scene]);
    (0..40).for_each(|_| _ = game.stage.spawn(&imp));
    game.stage.steps(5);
    let imps = game.imps();
    let mut game = Game::open(game.quit());
    game.stage.kit.world.resume();
    // The level then takes one more.
    let frames = game.stage.steps_until(|stage| stage.kit.levels.state() == LevelState::Ready);
    game.stage.scene = game.stage.kit.levels.current();
    assert!(frames > 3 * 43, "{frames}");
    assert_eq!((game.imps(), game.stage.counts().active), (imps, 42));
}

#[test]
fn a_level_with_no_marks_is_saved_as_it_always_was() {
    let project = Project::new();
    project.write_scene("level.rgs", scene_of([named("Hero").with_script(Hook::default())]));
    let game = Game::begin(project);
    assert!(!game.saves(|saves| saves.save_now().is_err() || saves.has_requests()));
    assert!(!game.stage.kit.world.resume());
}

#[test]
fn check_names_a_node_that_has_both_marks() {
    let project = Project::new();
    project.write_scene("a.rgs", scene_of([marked(named("Door")).with_script(Unsaved::default())]));
    let lines = project.check();
    assert!(
        lines.len() == 1 && lines[0].contains("Door") && lines[0].contains("both"),
        "{lines:?}"
    );
}
