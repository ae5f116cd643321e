use super::*;
use crate::parts;
use fyrox::scene::{
    collider::{ColliderBuilder, ColliderShape},
    rigidbody::{RigidBodyBuilder, RigidBodyType},
};
use fyrox_stagehand::{
    chart::{Chart, Statechart},
    runner::{Options, Runner},
    swarm::{Pattern, PatternKind, Space, Swarm, SwarmEmitter, SwarmTarget},
    testing::audit_save,
    world::Unsaved,
    Stagehand,
};

script! {
    /// Turns its node once a second, by a timer that it does not save.
    Forgetful "7b1d2c60-0d0e-4c52-8d7e-0000000019a4" {}
    running {
        timer: f32,
    }
}

impl ScriptTrait for Forgetful {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.timer += ctx.dt;
        if self.timer > 1.0 {
            self.timer = 0.0;
            ctx.scene.graph[ctx.handle].local_transform_mut().offset(Vector3::x());
        }
        Ok(())
    }
}

script! {
    /// Follows a body by its global position, and counts what it hears.
    Watcher "7b1d2c60-0d0e-4c52-8d7e-0000000019a5" {
        /// What it follows.
        body: Handle<Node>,
    }
    saved {
        sum: f32,
        hits: u32,
        entries: u32,
    }
}

impl ScriptTrait for Watcher {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.sum += ctx.scene.graph[*self.body].global_position().x;
        self.hits += ctx.swarm_hits().count() as u32;
        self.entries += ctx.chart().changes().len() as u32;
        Ok(())
    }
}

pub(super) fn audit(project: &Project, frames: u64, time_scale: Option<f32>) -> Vec<String> {
    let mut options = Options::default();
    options.frames = Some(frames);
    options.seed = Some(frames);
    options.time_scale = time_scale;
    let lines = audit_save(options, |options| {
        let runner = Runner::new("Test", Stagehand::default()).with_saves(SaveLayout::new(1));
        runner.with_first_level(project.path("level.rgs")).headless(options, |setup| {
            register(setup.engine);
            let scripts = &setup.engine.serialization_context.script_constructors;
            scripts.add::<Forgetful>("Forgetful").add::<Watcher>("Watcher");
            let registry = setup.engine.resource_manager.state().resource_registry.clone();
            registry.lock().set_path(project.path("resources.registry"));
            Ok(())
        })
    });
    lines.unwrap()
}

#[test]
fn a_game_of_instances_bodies_charts_and_swarms_passes_at_any_frame_and_speed() {
    let chart = r#"(states: [
        (name: "Rest", transitions: [(after: "0.3", when: "chance(0.5)", to: "Work"), (after: "0.7", to: "Work")]),
        (name: "Work", transitions: [(after: "0.45", to: "Rest")]),
    ])"#;
    let project = project(|level, project, _| {
        project.write("a.chart", chart);
        let stage = open(project);
        let nest = level.graph.find_by_name_from_root("Nest").unwrap().0;
        *level.graph.try_get_script_of_mut::<Nest>(nest).unwrap().chance = 0.1;
        let graph = &mut level.graph;
        let slab =
            ColliderBuilder::new(named("Slab")).with_shape(ColliderShape::cuboid(99.0, 1.0, 99.0));
        let floor = at("Floor", 0.0, -6.0).with_child(slab.build(graph));
        RigidBodyBuilder::new(floor).with_body_type(RigidBodyType::Static).build(graph);
        let body = parts::body_3d(graph, marked(named("Ball")));
        let emitter = SwarmEmitter::new(Pattern::new(PatternKind::Ring, 12), 0.23);
        graph.add_node(Node::new(Swarm::new(named("Swarm").with_script(emitter), Space::TwoD)));
        let watcher = at("Watcher", 0.0, 2.0)
            .with_script(Chart::new(project.load::<Statechart>(&stage, "a.chart")))
            .with_script(Watcher { body: body.into(), ..Watcher::default() })
            .with_script(SwarmTarget::default());
        add(watcher, level);
    });
    for (frames, speed) in [(1, None), (37, None), (200, None), (91, Some(0.3)), (50, Some(2.5))] {
        let mut lines = audit(&project, frames, speed);
        // These two fields are there to differ after a load.
        lines.retain(|line| !line.contains("health_at_start") && !line.contains("was_restored"));
        assert_eq!(lines, [""; 0], "at frame {frames}");
    }
}

#[test]
fn it_names_a_forgotten_field_and_then_what_that_leads_to() {
    let project = project(|level, _, _| {
        add(marked(named("Clock")).with_script(Forgetful::default()), level);
        add(
            named("Torch").with_script(Forgetful::default()).with_script(Unsaved::default()),
            level,
        );
    });
    let mut lines = audit(&project, 40, None);
    lines.retain(|line| !line.contains("Node \"Hero\""));
    assert_eq!(lines.len(), 2, "{lines:#?}");
    assert!(lines[0].starts_with("Frame 41: Node \"Clock\" has Forgetful.timer = 0.01666"));
    assert!(lines[0].ends_with("that field is not saved."));
    assert!(lines[1].ends_with("Node \"Clock\" has position = 0 0 0 after the load, not 1 0 0."));
}

#[test]
fn it_names_a_node_and_a_prefab_that_were_not_marked() {
    let project = project(|level, project, _| {
        project.write_scene("imp.rgs", scene_of([]));
        let nest = level.graph.find_by_name_from_root("Nest").unwrap().0;
        *level.graph.try_get_script_of_mut::<Nest>(nest).unwrap().chance = 0.1;
        parts::body_3d(&mut level.graph, named("Ball"));
    });
    let lines = audit(&project, 60, None).join("\n");
    assert!(
        lines.contains("Frame 61: Node \"Ball\" (not marked as saved) has position"),
        "{lines}"
    );
    assert!(lines.contains("Node \"imp.rgs #4\" (not marked as saved) is missing"), "{lines}");
}
