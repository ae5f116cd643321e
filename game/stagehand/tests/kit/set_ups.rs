//! Where a manager sits, and what starts first, changes nothing.

use crate::{project::*, support::*};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    gui::text::Text,
    plugin::error::GameResult,
    scene::node::Node,
    script::ScriptContext,
};
use fyrox_stagehand::{
    audio::AudioManager,
    clock::Clock,
    feel::{Feedback, FeelPlugin, Impact},
    inventory::{Hotbar, InventoryManager, ItemKind},
    level::Levels,
    monitor::Monitor,
    pool::{PoolGroup, PoolManager, PoolRow},
    screen::Screen,
    status::{Status, StatusEntry, StatusManager},
    status_script, Services, Stagehand,
};
use std::sync::Mutex;

pub fn inventory_manager(project: &Project, stage: &Stage) -> InventoryManager {
    let mut manager = InventoryManager::default();
    *manager.player_bag = Some(project.load(stage, "player.bag"));
    manager
}

fn widgets_named<'a>(
    stage: &'a Stage,
    prefix: &'a str,
) -> impl Iterator<Item = &'a fyrox::gui::UiNode> {
    let ui = &stage.run.engine.user_interfaces[stage.kit.screens.ui()];
    ui.linear_iter().filter(move |widget| widget.name().starts_with(prefix))
}

#[test]
fn all_managers_on_one_node_or_on_the_root_leave_the_level_as_it_is() {
    for on_root in [false, true] {
        let (mut stage, thing) = (Stage::bare(), plain("Thing"));
        let node = if on_root { stage.graph().get_root() } else { stage.add(named("Managers")) };
        let group = PoolGroup { name: String::new(), pools: vec![PoolRow::new(&thing, 1)] };
        let managers = &mut stage.graph()[node];
        managers.add_script(PoolManager::new(vec![group]));
        managers.add_script(AudioManager::default());
        managers.add_script(InventoryManager::default());
        managers.add_script(Walker::default());
        managers.add_script(StatusManager::new(
            vec![StatusEntry { name: "Walk".into(), node }],
            "Walk",
        ));
        let trace = Trace::default();
        let log = trace.clone();
        let child =
            stage.add(named("Child").with_script(Hook::on_update(move |_, _| log.push(""))));
        stage.graph().link_nodes(child, node);
        stage.steps(60);
        assert_eq!((trace.take().len(), stage.graph()[node].script_count()), (60, 5));
        assert_eq!(stage.kit.statuses.current().as_deref(), Some("Walk"));
        stage.spawn(&thing);
    }
}

/// Writes the name of the node that it refers to.
#[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider)]
#[type_uuid(id = "7b1d2c60-0d0e-4c52-8d7e-0000000000a3")]
pub struct Walker {
    pub prop: Handle<Node>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub trace: Trace,
}

impl Status for Walker {
    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.trace.push(ctx.scene.graph.try_get_node(self.prop).map_or("nothing", |n| n.name()));
        Ok(())
    }
}

status_script!(Walker);

#[test]
fn a_status_from_a_level_keeps_its_nodes_below_the_manager_and_points_at_no_stranger() {
    for (is_below, expected) in [(true, "Prop"), (false, "nothing")] {
        let (mut stage, trace) = (Stage::bare(), Trace::default());
        let prop = stage.add(named("Prop"));
        let node = stage.add(named("Walk").with_script(Walker { prop, trace: trace.clone() }));
        let manager = StatusManager::new(vec![StatusEntry { name: "Walk".into(), node }], "Walk");
        let manager = stage.add(named("Statuses").with_script(manager));
        if is_below {
            stage.graph().link_nodes(prop, manager);
        }
        stage.steps(1);
        stage.run.engine.scenes.remove(stage.scene);
        stage.steps(3);
        assert_eq!(trace.take(), [expected]);
    }
}

#[test]
fn a_level_with_managers_and_a_hotbar_loads_again_with_one_of_each_and_no_warning() {
    let project = Project::new().with_items();
    let mut stage = project.open();
    let managers = named("Reloaded managers")
        .with_script(inventory_manager(&project, &stage))
        .with_script(AudioManager::default())
        .with_script(Hotbar::default());
    project.write_scene("level.rgs", scene_of([managers]));
    for _ in 0..3 {
        stage.enter(&project.path("level.rgs"));
        stage.steps(2);
        assert_eq!((widgets_named(&stage, "hotbar-0").count(), stage.owned("sword")), (1, 1));
    }
    assert_eq!(stage.logged("Reloaded managers"), [""; 0]);
}

#[test]
fn an_inventory_that_is_used_before_its_manager_comes_loses_nothing() {
    for frames_early in [0, 5] {
        let project = Project::new().with_items();
        let (mut stage, kept) = (project.open(), Mutex::new(None));
        let early = Hook::on_update(move |hook, ctx| {
            let coin = ctx.inventories().kind("coin").unwrap();
            let mut kept = kept.lock().unwrap();
            let player = kept.get_or_insert_with(|| ctx.inventories().player());
            let count = [(1, 1), (9, 10)]
                .iter()
                .find(|(frame, _)| *frame == hook.updates)
                .map_or(0, |given| given.1);
            assert_eq!(player.lock().add(&coin, count), 0);
        });
        stage.add(named("Early").with_script(early).with_script(Hotbar::default()));
        stage.steps(frames_early);
        stage.add(named("Late").with_script(inventory_manager(&project, &stage)));
        stage.steps(12);
        let player = stage.kit.inventories.player();
        let slots: Vec<_> = player
            .lock()
            .stacks()
            .map(|(at, s)| format!("{} {} {}", at.0, s.item().id(), s.count()))
            .collect();
        assert_eq!(slots, ["0 sword 1", "1 coin 11"]);
        assert_eq!(player.lock().all(), 0..12);
        let counts = widgets_named(&stage, "count").filter_map(|widget| widget.cast::<Text>());
        assert_eq!(counts.filter(|count| count.text() == "11").count(), 1);
        assert_eq!(
            widgets_named(&stage, "hotbar-3").chain(widgets_named(&stage, "hotbar-4")).count(),
            1
        );
    }
}

#[test]
fn items_are_found_once_the_project_is_scanned() {
    let project = Project::new().with_items();
    let mut stage = project.unscanned();
    stage.kit.inventories.player();
    stage.steps(1);
    assert_eq!(stage.kit.inventories.kind("coin"), None);
    stage.run.open_project();
    assert!(stage.kit.inventories.kind("coin").is_some());
}

#[test]
fn a_system_that_is_connected_to_nothing_says_so_once() {
    let run = crate::engine()
        .with_plugin(Clock::default())
        .with_plugin(FeelPlugin::default())
        .with_plugin(Levels::default())
        .with_plugin(Monitor::default());
    let mut stage = Stage::of(run, Stagehand::default());
    stage.steps(9);
    for system in ["FeelPlugin", "Levels", "Monitor"] {
        assert_eq!(stage.logged(&format!("Make it with {system}::new")).len(), 1, "{system}");
    }
}

#[test]
fn with_a_plugin_missing_nothing_reports_success_and_it_is_named_once() {
    let mut stage = Stage::of(crate::engine(), Stagehand::default());
    for _ in 0..3 {
        let successes = stage.act(|ctx| {
            let coin = ItemKind::new("coin", 64).unwrap();
            let routine = ctx.routines().start(|_| async {});
            let pause = ctx.time().pause();
            ctx.feel().play(&[Feedback::default()], Impact::default());
            let added = ctx.inventories().player().lock().add(&coin, 5) < 5;
            [
                added,
                ctx.routines().is_running(routine),
                ctx.time().release(pause),
                ctx.saves().with(|_| ()).is_some(),
                Screen::open(&None, ctx).is_open(),
            ]
        });
        assert_eq!(successes, [false; 5]);
    }
    for plugin in ["Inventories", "Clock", "SaveService", "Screens", "FeelPlugin"] {
        assert_eq!(stage.logged(&format!("::{plugin} plugin. Add it")).len(), 1, "{plugin}");
    }
}
