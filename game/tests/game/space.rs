use crate::play::Play;
use cubeworld::{default_blocks, glam::IVec3, space::Reference, Planet, PlanetKind};
use fyrox::{core::algebra::Vector3, graph::SceneGraph, scene::camera::Camera};
use serde_json::Value;
use sixfold::{
    galaxy::Explorer,
    input::{Action::*, InputEvent},
    run::Mode,
};

fn name(play: &mut Play, system: usize, body: usize) -> String {
    let galaxy = play.run.galaxy();
    let mut bodies =
        galaxy["bodies"].as_array().unwrap().iter().filter(|at| at["system"] == system);
    bodies.nth(body).unwrap()["name"].as_str().unwrap().to_owned()
}

/// The triangles of one body.
fn triangles(play: &mut Play, body: &str) -> usize {
    let body = play.node(body);
    let graph = play.graph();
    let chunks = graph[body].children().iter().map(|&chunk| &graph[chunk]);
    let surfaces =
        chunks.filter(|node| node.name() == "Chunk").flat_map(|node| node.as_mesh().surfaces());
    surfaces.map(|surface| surface.data().data_ref().geometry_buffer.len()).sum()
}

/// The reference and the player's state, to the millimetre.
fn place(galaxy: &Value) -> String {
    let position = [0, 1, 2].map(|axis| galaxy["player"]["position"][axis].as_f64().unwrap());
    format!("{} {position:.3?} {}", galaxy["reference"], galaxy["player"]["flying"])
}

fn dig_down(play: &mut Play) {
    play.send(InputEvent::Look([0.0, -180.0]));
    play.keys(&[Break]);
    play.steps(40);
}

/// The codex's total of one kind of block, from the menu.
fn total(play: &mut Play, block: &str) -> u64 {
    play.click(&["codex"]);
    let mut lines = |name| [0, 1].map(|at| play.text(&format!("{name}-{at}")).unwrap()).join("\n");
    let (blocks, totals) = (lines("blocks"), lines("totals"));
    play.click(&["back"]);
    let (_, total) = blocks.lines().zip(totals.lines()).find(|(name, _)| *name == block).unwrap();
    total.replace(',', "").parse().unwrap()
}

#[test]
fn what_is_drawn_never_jumps_on_the_way_to_the_moon_and_another_system() {
    let mut play = Play::galaxy();
    // The far stars' node and the system's bodies, as the camera's node sees them.
    let seen = |play: &mut Play| {
        let camera = play.node("Explorer");
        let graph = play.graph();
        let view = graph[camera].global_transform().try_inverse().unwrap();
        let far = graph.try_get_of_type::<Camera>(camera).unwrap().projection().z_far();
        let nodes = graph[graph.get_root()].children().iter().map(|&node| &graph[node]);
        let bodies = nodes.filter(|node| {
            node.name() == "Far stars"
                || (node.visibility()
                    && node.children().iter().any(|&chunk| graph[chunk].name() == "Chunk"))
        });
        assert!(far > 60_000.0, "a whole system is within the camera's range");
        let place = |at: Vector3<f32>| view.transform_point(&at.into()).coords;
        bodies.map(|node| (node.name_owned(), place(node.global_position()))).collect::<Vec<_>>()
    };
    for (system, body) in [(0, 2), (1, 1)] {
        let mut before = seen(&mut play);
        while play.run.steer(Reference { system, body: Some(body) }) {
            play.steps(1);
            let now = seen(&mut play);
            for (name, at) in &now {
                let Some((_, was)) = before.iter().find(|(old, _)| old == name) else { continue };
                assert!((at - was).norm() < 0.06 * at.norm(), "{name}: {was} to {at}");
            }
            before = now;
        }
        assert_eq!(play.run.galaxy()["reference"], name(&mut play, system, body));
    }
}

#[test]
fn edits_survive_leaving_the_system_and_a_restart_and_ground_is_whole_before_a_landing() {
    let mut play = Play::galaxy();
    let (moon, far) = (name(&mut play, 0, 2), name(&mut play, 1, 1));
    play.fly_to(0, 2);
    let whole = triangles(&mut play, &moon);
    dig_down(&mut play);
    let dug = triangles(&mut play, &moon);
    assert!(dug != whole && play.slots().contains("moon_dust:1"));

    play.fly_to(1, 1);
    assert!(play.graph().find_by_name_from_root(&moon).is_none());
    let on_arrival = triangles(&mut play, &far);
    play = play.restart(Some(Mode::Galaxy));
    assert_eq!(triangles(&mut play, &far), on_arrival);
    play.fly_to(0, 2);
    assert_eq!(triangles(&mut play, &moon), dug);
    play = play.restart(Some(Mode::Galaxy));
    assert_eq!(triangles(&mut play, &moon), dug);
}

#[test]
fn a_quit_in_space_resumes_there_and_f_does_not_land_there() {
    let mut play = Play::galaxy();
    play.send(InputEvent::Look([0.0, 90.0]));
    play.keys(&[Fly]);
    play.send(InputEvent::Press(Forward));
    play.steps(900);
    play.send(InputEvent::Release(Forward));
    play.steps(120);
    play.keys(&[Fly]);
    assert!(play.text("notice").unwrap().contains("no gravity"));
    let before = play.run.galaxy();
    assert!(before["player"]["zone"].is_null() && before["player"]["flying"] == true);
    assert!(play.text("marker-0").unwrap().contains(" km"));

    let after = play.restart(Some(Mode::Galaxy)).run.galaxy();
    assert_eq!(place(&after), place(&before));
    let time = |galaxy: &Value| galaxy["time"].as_f64().unwrap();
    assert!((0.0..0.2).contains(&(time(&after) - time(&before))));
}

#[test]
fn drops_stay_with_their_body() {
    let mut play = Play::galaxy();
    play.give("stone", 36 * 64);
    dig_down(&mut play);
    let drops = |play: &mut Play| {
        let shown = play.graph().linear_iter().filter(|node| node.is_globally_enabled());
        shown.filter(|node| node.name() == "Drop").count()
    };
    let counts = [(0, 2), (0, 1)].map(|(system, body)| {
        let before = drops(&mut play);
        play.fly_to(system, body);
        (before, drops(&mut play))
    });
    assert_eq!(counts, [(1, 0), (0, 1)]);
}

#[test]
fn the_codex_counts_the_blocks_and_a_mined_ore_is_one_fewer() {
    let planet = Planet::new(1, 128, &PlanetKind::forest(), &default_blocks()).unwrap();
    let coal = planet.blocks().named("coal_ore").unwrap();
    let cells =
        (0..160 * 160 * 160).map(|i| IVec3::new(i % 160, i / 160 % 160, i / 160 / 160) - 80);
    let veins: Vec<_> = cells.filter(|&at| planet.block(at) == coal).collect();
    let counted = veins.len() as u64;
    let mut play = Play::menu();
    assert_eq!(total(&mut play, "Coal ore"), counted);

    play.click(&["explore"]);
    *play.script::<Explorer>().reach = 64.0;
    play.keys(&[Fly]);
    let eye = planet.spawn_point().as_ivec3() + IVec3::Y;
    let nearest = veins.iter().min_by_key(|vein| vein.distance_squared(eye)).unwrap();
    let aim = (*nearest - eye).as_vec3();
    let turn = [aim.x.atan2(-aim.z), aim.y.atan2(aim.x.hypot(aim.z))];
    play.send(InputEvent::Look(turn.map(f32::to_degrees)));
    play.steps_until(|play| {
        play.tap(Break);
        play.steps(10);
        play.slots().contains("coal_ore:1")
    });
    play.keys(&[Pause]);
    play.click(&["to-menu"]);
    assert_eq!(total(&mut play, "Coal ore"), counted - 1);
    play.click(&["codex", "next"]);
    assert!(
        play.text("kind").unwrap().starts_with("Moon, ")
            && play.text("orbit").unwrap().starts_with("Circles ")
    );
}

#[test]
fn each_slot_is_its_own_galaxy_in_play_and_behind_the_menu() {
    let mut play = Play::menu();
    let untouched = play.triangles();
    assert!(play.widget("hotbar-slots").is_none() && play.widget("crosshair").is_none());
    play.click(&["explore"]);
    let start = play.run.galaxy();
    play.fly_to(0, 2);
    dig_down(&mut play);
    let (edited, left) = (play.triangles(), play.run.galaxy());
    play.keys(&[Pause]);
    play.click(&["to-menu"]);
    assert!(play.triangles() == edited && edited != untouched);

    // Both slots have the run's seed, so anything that differs has leaked.
    play.click(&["saves", "save-2", "back"]);
    assert_eq!(play.triangles(), untouched);
    play.click(&["explore"]);
    let fresh = play.run.galaxy();
    assert_eq!((place(&fresh), play.slots()), (place(&start), String::new()));
    assert!(fresh["time"].as_f64() < Some(1.0));
    play.keys(&[Pause]);
    play.click(&["to-menu", "saves", "save-1", "load", "explore"]);
    assert_eq!((play.triangles(), place(&play.run.galaxy())), (edited, place(&left)));
}

#[test]
fn the_menus_camera_circles_the_planet_and_explore_dives_to_the_player_with_no_cut() {
    let mut play = Play::menu();
    let eye = |play: &mut Play| {
        let camera = play.node("Explorer");
        play.graph()[camera].global_position()
    };
    let first = eye(&mut play);
    play.steps(120);
    let second = eye(&mut play);
    assert!((first - second).norm() > 20.0 && (first.norm() - second.norm()).abs() < 0.01);

    play.run.send(InputEvent::Click("explore".to_owned()));
    let (level, mut path) = (play.run.kit.levels.current(), Vec::new());
    while play.status() != "Game" {
        play.run.headless.step();
        assert!(play.widget("progress").is_none() && play.run.kit.levels.current() == level);
        path.push(eye(&mut play));
    }
    play.steps(3);
    path.push(eye(&mut play));
    assert!(path.windows(2).all(|pair| (pair[0] - pair[1]).norm() < 6.0) && path.len() > 100);
    assert_eq!(eye(&mut play), eye(&mut Play::galaxy()));
    assert!(play.widget("hotbar-slots").is_some() && play.widget("crosshair").is_some());
}

#[test]
fn no_time_passes_in_the_dive_and_the_last_visits_counts_outlast_it() {
    let mut play = Play::menu();
    play.click(&["explore"]);
    assert!(play.run.galaxy()["time"].as_f64() < Some(0.12));
    dig_down(&mut play);
    for (mode, broken) in [("arena", 1), ("explore", 0)] {
        play.keys(&[Pause]);
        play.click(&["to-menu", mode]);
        assert_eq!(play.run.galaxy()["blocks_broken"], broken);
    }
}

#[test]
fn a_galaxy_that_fails_in_play_returns_to_the_menu_with_the_cause() {
    let mut play = Play::galaxy();
    *play.script::<sixfold::galaxy::CubePlanet>().chunk = None;
    dig_down(&mut play);
    assert_eq!(play.status(), "Menu");
    assert!(play.text("failure").unwrap().contains("field Chunk"));
}

#[test]
fn what_lay_on_the_ground_is_there_after_the_dive_and_is_saved_again() {
    let mut play = Play::galaxy();
    play.give("stone", 2);
    for lying in 1..=2 {
        play.keys(&[Drop]);
        play.steps(30);
        play.send(InputEvent::Press(Back));
        play.steps(60);
        play = play.restart(None);
        play.click(&["continue", "continue", "explore"]);
        let shown = play.graph().linear_iter().filter(|node| node.is_globally_enabled());
        assert_eq!(shown.filter(|node| node.name() == "Drop").count() as u64, lying);
        assert_eq!(play.count("stone"), 2 - lying);
    }
}
