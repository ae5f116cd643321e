//! A run with feedback beside one without. Nothing in these lists is meant to last.

use super::*;
use crate::tweens::Gauge;
use fyrox::{
    core::color::Color,
    scene::{dim2::rectangle::RectangleBuilder, rigidbody::RigidBodyType, Scene},
};
use fyrox_stagehand::{
    pool::{Lease, PoolGroup, PoolManager, PoolRow, Reset},
    testing::Snapshot,
};
use proptest::prelude::*;

#[derive(Debug, Clone)]
enum Event {
    Play { cues: Vec<(usize, u8)>, target: usize, intensity: f32 },
    Stop(usize),
    Spawn(usize),
    Release(usize),
    Paint(usize),
    Pause(bool),
    Speed(f32),
    ChangeScene,
    Wait(u32),
}

fn event() -> impl Strategy<Value = Event> {
    let play = (prop::collection::vec((0..11usize, 0..4u8), 1..5), 0..9usize, 0.2f32..3.0);
    prop_oneof![
        6 => play.prop_map(|(cues, target, intensity)| Event::Play { cues, target, intensity }),
        2 => (0..9usize).prop_map(Event::Stop),
        3 => (0..2usize).prop_map(Event::Spawn),
        2 => (0..9usize).prop_map(Event::Release),
        1 => (0..9usize).prop_map(Event::Paint),
        1 => any::<bool>().prop_map(Event::Pause),
        1 => (0.3f32..2.5).prop_map(Event::Speed),
        1 => Just(Event::ChangeScene),
        3 => (1..12u32).prop_map(Event::Wait),
    ]
}

fn cue((kind, timing): (usize, u8)) -> Cue {
    let on_skin =
        |tween: Tween| kind!(PlayTween { on: Subject::Part("Skin".into()), tween: tween });
    let cue = match kind {
        0 => Cue::new(Squash::default()),
        1 => kind!(Punch { rotation: Vector3::new(10.0, 20.0, 30.0) }),
        2 => Cue::new(Flash::default()),
        3 => kind!(Shake { rotation: 5.0 }),
        4 => Cue::new(Zoom::default()),
        5 => Cue::new(Text::default()),
        6 => Cue::new(ScreenFlash::default()),
        7 => on_skin(Tween::pulse("color", Color::BLUE)),
        8 => on_skin(Tween::from("color.a", 0.0)),
        9 => on_skin(Tween::punch("level", 3.0)),
        _ => Cue::new(Tween::from("position", 4.0)),
    };
    match timing {
        0 => cue,
        1 => cue.after(0.1),
        2 => cue.repeated(2, 0.07),
        _ => cue.after(0.05).on_real_time(),
    }
}

struct Twin {
    stage: Stage,
    prefabs: [ModelResource; 2],
    leases: Vec<Lease>,
    plays: Vec<FeelHandle>,
    /// What the scripts have seen of their nodes.
    seen: Trace,
}

impl Twin {
    fn new() -> Self {
        let seen = Trace::default();
        let trace = seen.clone();
        // It moves by what it sees, so anything that leaked would add up.
        let creep = Hook::on_update(move |_, ctx| {
            let node = &mut ctx.scene.graph[ctx.handle];
            trace.push(format!("{:?} {:?}", node.global_transform(), node.as_rectangle().color()));
            let scale = **node.local_transform().scale() * 1.001;
            node.local_transform_mut().offset(Vector3::y() * ctx.dt).set_scale(scale);
        });
        let prefabs = [(); 2].map(|()| {
            prefab_of("Ogre", |scene| {
                let skin = named("Skin").with_script(creep.clone()).with_script(Gauge::default());
                let skin = RectangleBuilder::new(skin).build(&mut scene.graph);
                parts::body_2d(
                    &mut scene.graph,
                    named("Body").with_child(skin),
                    RigidBodyType::Dynamic,
                    1.0,
                )
            })
        });
        let mut twin =
            Self { stage: Stage::bare(), prefabs, leases: Vec::new(), plays: Vec::new(), seen };
        twin.stage.kit.clock.set_smooth(true);
        twin.change_scene();
        twin
    }

    fn change_scene(&mut self) {
        let scenes = &mut self.stage.run.engine.scenes;
        scenes.remove(self.stage.scene);
        self.stage.scene = scenes.add(Scene::new());
        let kept = PoolRow { reset: Reset::RootOnly, ..PoolRow::new(&self.prefabs[1], 2) };
        let pools = vec![PoolRow::new(&self.prefabs[0], 2), kept];
        self.stage.add(
            named("Pools")
                .with_script(PoolManager::new(vec![PoolGroup { name: "All".into(), pools }])),
        );
        parts::camera(self.stage.graph(), false);
        self.leases = vec![self.stage.spawn(&self.prefabs[0].clone())];
    }

    /// A script takes the event up, unless the game is paused.
    fn act(&mut self, act: impl FnOnce(&mut ScriptContext) -> FeelHandle + Send + 'static) {
        if !self.stage.kit.clock.is_paused() {
            self.plays.push(self.stage.act(act));
        }
    }

    fn take(&mut self, event: Event, has_feedback: bool) {
        let lease = |at: usize| self.leases[at % self.leases.len()];
        match event {
            Event::Play { cues, target, intensity } => {
                let cues: Vec<Cue> = cues.into_iter().filter(|_| has_feedback).map(cue).collect();
                let impact = blow(lease(target).node());
                self.act(move |ctx| ctx.feel().sequence(&cues, impact).intensity(intensity).go());
            }
            Event::Stop(at) => {
                let play = self.plays.iter().rev().nth(at).copied().unwrap_or_default();
                self.act(move |ctx| (ctx.feel().stop(play), play).1);
            }
            Event::Paint(at) => {
                let body = lease(at).node();
                self.act(move |ctx| {
                    let graph = &mut ctx.scene.graph;
                    if graph.is_valid_handle(body) {
                        let skin = graph.find_by_name(body, "Skin").unwrap().0;
                        graph[skin].as_rectangle_mut().set_color(Color::opaque(at as u8, 200, 9));
                    }
                    FeelHandle::default()
                });
            }
            Event::Spawn(at) => self.leases.push(self.stage.spawn(&self.prefabs[at].clone())),
            Event::Release(at) => {
                let lease = lease(at);
                let _ = self.stage.pools().release(lease);
            }
            Event::Pause(is_paused) => self.stage.kit.clock.set_paused(is_paused),
            Event::Speed(speed) => self.stage.kit.clock.set_scale(speed),
            Event::ChangeScene => self.change_scene(),
            Event::Wait(steps) => self.stage.steps(steps),
        }
    }

    fn end(mut self) -> (Snapshot, Vec<String>, usize) {
        self.stage.kit.clock.set_paused(false);
        self.stage.kit.clock.set_scale(1.0);
        self.stage.steps(70);
        let root = self.stage.graph().get_root();
        let left = self.stage.kit.tweens.playing()
            + self.stage.kit.feel.floating_texts(self.stage.scene).len();
        (Snapshot::of(self.stage.graph(), root), self.seen.take(), left)
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_mix_of_plays_stops_releases_and_scene_changes_leaves_no_trace(
        events in prop::collection::vec(event(), 5..40),
    ) {
        let [with, without] = [true, false].map(|has_feedback| {
            let mut twin = Twin::new();
            events.iter().for_each(|event| twin.take(event.clone(), has_feedback));
            twin.end()
        });
        let mut differences = with.0.differences(&without.0);
        // Each twin has prefabs and ids of its own. An idle gauge keeps the last passing value that it saw.
        differences.retain(|line| ![".untyped", ".instance_id", ".seen"].iter().any(|it| line.contains(it)));
        prop_assert_eq!(differences, [""; 0]);
        prop_assert_eq!(with.1.iter().zip(&without.1).find(|(one, other)| one != other), None);
        prop_assert_eq!(with.2, 0);
    }
}
