//! Alone in its binary, because it counts the heap of the whole process.

#[allow(dead_code)]
#[path = "../stagehand/benches/kit/heap.rs"]
mod heap;
#[allow(dead_code)]
#[path = "game/play.rs"]
mod play;

use play::Play;
use sixfold::input::Action;

#[test]
fn two_hundred_trips_from_the_menu_to_the_game_leave_nothing_behind() {
    let mut play = Play::menu();
    let mut trips = |count: u32| {
        for _ in 0..count {
            play.click(&["arena"]);
            play.keys(&[Action::Shoot, Action::Dash, Action::Bag, Action::Pause, Action::Pause]);
            play.click(&["to-menu"]);
            assert_eq!(play.status(), "Menu");
        }
        play.run.kit.saves.with(|saves| saves.wait());
        let widgets = play.ui().nodes().alive_count();
        let engine = &play.run.headless.engine;
        // Each pass frees what only the last pass's resources were using.
        (0..8).for_each(|_| engine.resource_manager.state().destroy_unused_resources());
        let nodes: Vec<u32> = engine.scenes.iter().map(|scene| scene.graph.node_count()).collect();
        let resources = engine.resource_manager.state().count_registered_resources();
        ((nodes, widgets, resources), heap::live_bytes())
    };
    // Enough to fill the history of statuses, which is bounded.
    let (before, after) = (trips(40), trips(200));
    assert_eq!(before.0, after.0);
    assert!(
        after.1 < before.1 + before.1 / 100,
        "the heap grew from {} to {} bytes",
        before.1,
        after.1
    );
}
