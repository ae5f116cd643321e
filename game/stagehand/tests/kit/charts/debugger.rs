use super::{scene::Cat, *};
use crate::support::*;
use fyrox::{
    core::algebra::Vector3,
    graph::SceneGraph,
    gui::text::Text,
    scene::camera::{CameraBuilder, Projection},
};
use fyrox_stagehand::{
    chart::{Chart, Order},
    monitor::{DebugCommand, DebugReport, DebugRequest, Link},
    pool::PoolRow,
};

#[test]
fn the_debugger_lists_watches_tells_breaks_and_steps() {
    let door = prefab("Door", named("").with_script(Chart::new(resource(DOOR))));
    let mut stage = Stage::new(vec![PoolRow::new(&door, 2)]);
    let doors = [stage.spawn(&door).node(), stage.spawn(&door).node()];
    stage.add(named("Tom").with_script(Cat::default()));
    stage.steps(1);
    let folder = tempfile::tempdir().unwrap();
    let mut request = DebugRequest::default();
    // Connecting makes the next frame talk at once.
    let exchange = |stage: &mut Stage, request: &DebugRequest| {
        let mut editor = Link::debugger(folder.path());
        editor.send(request).unwrap();
        stage.kit.monitor.connect(folder.path());
        stage.steps(1);
        editor.receive::<DebugReport>().unwrap()
    };
    let states = |report: &DebugReport| {
        report.instances.iter().map(|(.., states)| states.clone()).collect::<Vec<_>>()
    };
    let mut listed = states(&exchange(&mut stage, &request));
    listed.sort();
    assert_eq!(listed, ["Awake > Cross for 0.0 s", "Shut", "Shut"]);

    request.filter = format!("door #{} ", doors[1].index());
    let second = exchange(&mut stage, &request).instances[0].0;
    request.watched = Some(second);
    request.breakpoints = vec![("(embedded chart)".into(), "Open".into())];
    request.commands = vec![(1, DebugCommand::Tell(second, Order::Send("push".into())))];
    exchange(&mut stage, &request);
    stage.steps(200);
    let report = exchange(&mut stage, &request);
    assert_eq!((report.is_paused, report.stopped_at), (true, Some((second, "Open".into()))));
    assert_eq!(doors.map(|door| stage.states(door)), ["Shut", "Open"]);

    let before = stage.kit.clock.game_time();
    request.commands = vec![
        (2, DebugCommand::Step),
        (3, DebugCommand::Step),
        (4, DebugCommand::Tell(second, Order::Set("pushes".into(), 9.into()))),
    ];
    (0..6).for_each(|_| _ = exchange(&mut stage, &request));
    assert_eq!(((stage.kit.clock.game_time() - before) * 60.0).round(), 2.0);

    request.commands = vec![(5, DebugCommand::Resume)];
    exchange(&mut stage, &request);
    stage.steps(60);
    let report = exchange(&mut stage, &request);
    let history = report.watched.unwrap().1.history;
    assert!(
        history[0].ends_with("Shut > Broken when pushes > 5: pushes was 9")
            && history[2].ends_with("got push"),
        "{history:?}"
    );
    assert_eq!(report.counts[0].transitions["Open > Shut after seconds"], 1);
}

#[test]
fn labels_show_the_states_of_what_the_camera_sees() {
    let mut stage = Stage::bare();
    let camera = CameraBuilder::new(named("Camera")).build(stage.graph());
    for z in [5.0, -5.0] {
        let node = stage.add(named("Door").with_script(Chart::new(resource(DOOR))));
        stage.graph()[node].set_position(Vector3::z() * z);
    }
    let labels = |stage: &mut Stage| {
        stage.kit.monitor.toggle_labels();
        stage.steps(3);
        let widgets = stage
            .run
            .engine
            .user_interfaces
            .first()
            .linear_iter()
            .filter(|it| it.name() == "monitor-label");
        widgets.map(|it| it.cast::<Text>().unwrap().text()).collect::<Vec<_>>()
    };
    assert_eq!([labels(&mut stage), labels(&mut stage)], [vec!["Shut"], vec![]]);

    // A 2D camera has the door in the nearer half of its depth.
    stage.graph()[camera].set_projection(Projection::Orthographic(Default::default()));
    assert_eq!(labels(&mut stage), ["Shut"]);
}
