//! Charts in a real engine, with the other systems.

use super::*;
use crate::{project::*, support::*};
use fyrox::{
    core::visitor::Visitor,
    plugin::{Plugin, PluginRegistrationContext},
    scene::animation::{Animation, AnimationContainer, AnimationPlayer, AnimationPlayerBuilder},
};
use fyrox_stagehand::{
    chart::{Action, Chart, ChartAction, ChartContext, ChartGuard},
    machine::{Behaviour, Machine, State},
    pool::{PoolRow, Reset},
    prelude::*,
    Stagehand,
};

impl Stage {
    pub(super) fn states(&mut self, node: Handle<Node>) -> String {
        self.graph().try_get_script_of::<Chart>(node).unwrap().current().join(" ")
    }

    fn send(&mut self, node: Handle<Node>, event: &'static str) {
        self.act(move |ctx| ctx.chart_of(node).send(event));
    }

    fn frames_in(&mut self, node: Handle<Node>, state: &str) -> u32 {
        self.steps_until(|stage| stage.states(node) != state)
    }
}

#[test]
fn a_script_hears_every_change_wherever_the_chart_is() {
    for place in ["before", "after", "child", "parent"] {
        let (mut stage, heard) = (Stage::bare(), Trace::default());
        let (chart, trace) =
            (Chart::new(resource(DOOR)).with_variable("seconds", 0.5), heard.clone());
        let listener = Hook::on_update(move |hook, ctx| {
            signed(ctx.chart().changes()).into_iter().for_each(|change| trace.push(change));
            if hook.updates == 2 {
                ctx.chart().send("push");
                assert!(ctx.chart().is_in("Open") && ctx.chart().number("pushes") == 1.0);
            }
        });
        match place {
            "before" => _ = stage.add(named("A").with_script(chart).with_script(listener)),
            "after" => _ = stage.add(named("A").with_script(listener).with_script(chart)),
            _ => {
                let nodes = [
                    stage.add(named("A").with_script(listener)),
                    stage.add(named("B").with_script(chart)),
                ];
                let (child, parent) =
                    if place == "child" { (nodes[1], nodes[0]) } else { (nodes[0], nodes[1]) };
                stage.graph().link_nodes(child, parent);
            }
        }
        stage.steps(31);
        assert_eq!(heard.take(), ["+Shut", "-Shut", "+Open"], "{place}");
        stage.steps(1);
        assert_eq!(heard.take(), ["-Open", "+Shut"], "{place}");
    }
}

#[test]
fn a_chart_follows_game_time() {
    for (smooth, scale, frames) in [(false, 1.0, 60), (false, 0.5, 120), (true, 0.25, 240)] {
        let mut stage = Stage::bare();
        let door = stage.add(named("Door").with_script(Chart::new(resource(DOOR))));
        stage.send(door, "push");
        stage.kit.clock.set_smooth(smooth);
        stage.kit.clock.set_paused(true);
        stage.steps(100);
        stage.kit.clock.set_paused(false);
        stage.kit.clock.set_scale(scale);
        assert_eq!(stage.frames_in(door, "Open"), frames);
    }
}

#[test]
fn a_pooled_chart_starts_again_with_its_prefabs_variables() {
    for reset in [Reset::default(), Reset::RootOnly] {
        let door = prefab(
            "Door",
            named("").with_script(Chart::new(resource(DOOR)).with_variable("pushes", 2)),
        );
        let mut stage = Stage::new(vec![PoolRow { reset, ..PoolRow::new(&door, 1) }]);
        for _ in 0..3 {
            let lease = stage.spawn(&door);
            let ask = move |ctx: &mut ScriptContext| {
                (ctx.chart_of(lease.node()).current(), ctx.chart_of(lease.node()).number("pushes"))
            };
            assert_eq!(stage.act(ask), (vec!["Shut".to_owned()], 2.0));
            stage.send(lease.node(), "push");
            assert_eq!(stage.act(ask), (vec!["Open".to_owned()], 3.0));
            stage.pools().release(lease).unwrap();
            stage.steps(2);
        }
        assert_eq!((stage.counts().instances, stage.kit.charts.counts()[0].states["Open"]), (1, 3));
    }
}

#[test]
fn actions_spawn_and_release_with_no_code_and_the_sender_keeps_its_node_for_the_frame() {
    for reset in [Reset::default(), Reset::RootOnly] {
        let (shard, heard) = (plain("Shard"), Trace::default());
        let mut bomb = chart(
            r#"(states: [(name: "Armed", transitions: [(on: "boom", actions: [Release])])])"#,
        );
        bomb.states[0]
            .on_exit
            .push(Action::Spawn { prefab: Some(shard.clone()), offset: Vector3::y() });
        let trace = heard.clone();
        let fuse = Hook::on_update(move |_, ctx| {
            ctx.chart().changes();
            ctx.chart().send("boom");
            let name = ctx.scene.graph[ctx.handle].name_owned();
            signed(ctx.chart().changes())
                .into_iter()
                .for_each(|change| trace.push(format!("{name} {change}")));
        });

        let bomb = prefab(
            "Bomb",
            named("").with_script(Chart::new(ChartResource::new_embedded(bomb))).with_script(fuse),
        );
        let mut stage =
            Stage::new(vec![PoolRow { reset, ..PoolRow::new(&bomb, 1) }, PoolRow::new(&shard, 2)]);
        for round in 1..=2 {
            stage.pools().spawn(&bomb).at(Vector3::x()).go().unwrap();
            stage.steps(3);
            assert_eq!((stage.counts().active, stage.pools().stats()[1].counts.active), (0, round));
            assert_eq!(heard.take().last().unwrap(), "Bomb -Armed");
        }
        assert_eq!(
            stage.graph().find_by_name_from_root("Shard").unwrap().1.global_position(),
            Vector3::new(1.0, 1.0, 0.0)
        );
    }
}

#[test]
fn a_state_plays_an_animation_and_holds_until_it_ends() {
    for is_loop in [false, true] {
        let mut stage = Stage::bare();
        let mut animations = AnimationContainer::new();
        for name in ["idle", "swing"] {
            let mut animation = Animation::default();
            animation.set_name(name);
            animation.set_time_slice(0.0..0.5);
            animation.set_loop(is_loop);
            animations.add(animation);
        }
        let player = AnimationPlayerBuilder::new(named("Player"))
            .with_animations(animations)
            .build(stage.graph());
        let text = r#"(states: [
            (name: "Swing", hold: UntilAnimationEnds, on_enter: [Animate("swing")], transitions: [(to: "Idle")]),
            (name: "Idle", on_enter: [Animate("idle")]),
        ])"#;
        let node =
            stage.add(named("Knight").with_child(player).with_script(Chart::new(resource(text))));
        let playing = |stage: &mut Stage| {
            let player = stage.graph()[player.to_base()].cast::<AnimationPlayer>().unwrap();
            player
                .animations()
                .iter()
                .filter(|it| it.is_enabled())
                .map(|it| it.name().to_owned())
                .collect::<Vec<_>>()
        };
        stage.steps(1);
        assert_eq!(playing(&mut stage), ["swing"]);
        assert!((29..=31).contains(&stage.frames_in(node, "Swing")));
        assert_eq!(playing(&mut stage), ["idle"]);
    }
}

chart_data! {
    /// As an action it climbs, and as a guard it asks whether it is that high.
    Height "7b1d2c60-0d0e-4c52-8d7e-0000000000c1" {
        /// Metres.
        metres: f32 = 1.0,
    }
}

impl ChartAction for Height {
    fn run(&self, ctx: &mut ChartContext) -> GameResult {
        ctx.scene.graph[ctx.handle].local_transform_mut().offset(Vector3::y() * self.metres);
        ctx.chart().send("climbed");
        if ctx.is_in("Top") {
            ctx.pools().release_self();
        }
        Ok(())
    }
}

impl ChartGuard for Height {
    fn holds(&self, ctx: &mut ChartContext) -> bool {
        ctx.scene.graph[ctx.handle].local_transform().position().y >= self.metres
    }
}

#[derive(Visit, Reflect, Debug, Clone)]
struct Game;

impl Plugin for Game {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        Chart::register_action::<Height>(&ctx);
        Chart::register_guard::<Height>(&ctx);
        Ok(())
    }
}

#[test]
fn a_game_adds_actions_and_guards_that_may_send_and_release() {
    let kit = Stagehand::default();
    let mut stage = Stage::of(crate::engine().with_plugin(Game).with_plugin(kit.clone()), kit);
    let text = r#"(states: [
        (name: "Climb", on_enter: [Own("Height", (metres: 2))], transitions: [
            (on: "climbed", when: "not Height(metres: 7)", to: "Climb"), (on: "end", to: "Top"),
        ]),
        (name: "Top", on_enter: [Own("Height", ()), Own("Height", ()), Animate("none")]),
    ])"#;
    let node = stage.add(named("Climber").with_script(Chart::new(resource(text))));
    stage.steps(2);
    assert_eq!(stage.graph()[node].local_transform().position().y, 8.0);
    stage.send(node, "end");
    assert!(!stage.graph().is_valid_handle(node));
    assert_eq!(stage.logged("Climber"), [""; 0]);
}

#[derive(Visit, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mood {
    #[default]
    Awake,
    Cross,
}

impl State for Mood {
    fn parent(self) -> Option<Self> {
        (self == Self::Cross).then_some(Self::Awake)
    }
}

impl Behaviour<Mood> for Trace {}

script! {
    /// A script with a machine for a field.
    Cat "7b1d2c60-0d0e-4c52-8d7e-0000000000c2" {
        /// Its states.
        mood: Machine<Mood>,
    }
}

impl ScriptTrait for Cat {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.mood.current().is_none() {
            self.mood.change(Mood::Cross, &mut Trace::default()).unwrap();
        }
        self.mood.update(ctx.dt, &mut Trace::default()).unwrap();
        Ok(())
    }
}

#[test]
fn a_saved_scene_goes_on_in_mid_state() {
    let project = Project::new();
    project.write("door.chart", DOOR);
    let mut stage = project.open();
    let door = Chart::new(project.load(&stage, "door.chart"));
    let node = stage.add(named("Door").with_script(door).with_script(Cat::default()));
    stage.send(node, "push");
    stage.steps(20);
    let mut file = Visitor::new();
    stage.pools().save_scene("Scene", &mut file).unwrap();
    file.save_ascii_to_file(project.path("saved.rgs")).unwrap();
    let mood =
        |stage: &mut Stage| (*stage.graph().try_get_script_of::<Cat>(node).unwrap().mood).clone();

    let mut later = project.open();
    later.run.engine.serialization_context.script_constructors.add::<Cat>("Cat");
    let scene = later.run.read_scene(project.path("saved.rgs")).unwrap();
    later.scene = later.run.engine.scenes.add(scene);
    assert_eq!(format!("{:?}", mood(&mut later)), format!("{:?}", mood(&mut stage)));
    later.steps_until(|later| later.states(node) == "Open");
    assert_eq!([stage.frames_in(node, "Open"), later.frames_in(node, "Open")], [40, 39]);
    assert_eq!(mood(&mut later).time_in(Mood::Awake), mood(&mut stage).time_in(Mood::Awake));
    assert_eq!(later.act(move |ctx| ctx.chart_of(node).number("pushes")), 1.0);
}

#[test]
fn a_snapshot_moves_a_chart_to_another_node() {
    let mut stage = Stage::bare();
    let [first, second] =
        ["A", "B"].map(|name| stage.add(named(name).with_script(Chart::new(resource(DOOR)))));
    stage.send(first, "push");
    stage.steps(10);
    stage.act(move |ctx| {
        let snapshot = ctx.chart_of(first).snapshot().unwrap();
        ctx.chart_of(second).restore(&snapshot);
    });
    assert_eq!((stage.frames_in(second, "Open"), stage.states(first)), (49, "Shut".to_owned()));
}

#[test]
fn a_running_chart_follows_its_file_and_outlasts_a_mistake_in_it() {
    let project = Project::new();
    project.write("door.chart", DOOR);
    let mut stage = project.open();
    let file = project.load::<Statechart>(&stage, "door.chart");
    let door = stage
        .add(named("Door").with_script(Chart::new(file.clone()).with_variable("seconds", 1000.0)));
    stage.send(door, "push");
    let edit = |stage: &mut Stage, text: &str| {
        project.write("door.chart", text);
        stage.run.engine.resource_manager.state().reload_resource(file.clone().into_untyped());
        project.load::<Statechart>(stage, "door.chart");
    };
    edit(&mut stage, &DOOR.replace(r#"to: "Shut""#, r#"to: "Shot""#));
    stage.steps_until(|stage| !stage.logged(project.name()).is_empty());
    edit(&mut stage, "(states: [");
    stage.steps(3);
    assert_eq!(stage.states(door), "Open");
    edit(
        &mut stage,
        &DOOR.replace(r#"after: "seconds", to: "Shut""#, r#"when: "pushes == 1", to: "Broken""#),
    );
    stage.steps_until(|stage| stage.states(door) == "Broken");
    assert_eq!(stage.kit.charts.counts()[0].states.values().collect::<Vec<_>>(), [&1, &1, &1]);
}

#[test]
fn a_wrong_name_or_a_missing_chart_is_logged_once() {
    let mut stage = Stage::bare();
    let asks = || {
        Hook::on_update(|_, ctx| {
            ctx.chart().set("secnds", 1.0);
            assert!(!ctx.chart().is_in("Ajar"));
        })
    };
    stage.add(named("Misspelt").with_script(asks()).with_script(Chart::new(resource(DOOR))));
    stage.add(named("Chartless").with_script(asks()));
    stage.steps(5);
    let misspelt = stage.logged("Misspelt");
    assert!(
        misspelt.len() == 2 && misspelt[0].contains("secnds") && misspelt[1].contains("Ajar"),
        "{misspelt:?}"
    );
    assert_eq!(stage.logged("Chartless").len(), 1);
}
