//! Seeded runs of a little game, each against a twin that must come out the same.

use crate::{
    leftovers::{ore, owned, pickup},
    levels::click_counter,
    parts::*,
    project::*,
    set_ups::{inventory_manager, Walker},
    support::*,
};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{animation::prelude::*, node::Node, pivot::PivotBuilder, sprite::SpriteBuilder},
    script::ScriptContext,
};
use fyrox_stagehand::{
    audio::AudioManager,
    clock::SlowMotion,
    current_position,
    feel::{Feedback, Impact},
    inventory::{Collector, Hotbar, Item, Pickup},
    pool::{self, PoolGroup, PoolManager, PoolRow, Reset},
    status::{StatusEntry, StatusManager},
    vfx::VfxManager,
    Services,
};
use proptest::prelude::*;
use std::sync::Mutex;

const SCRIPTS: usize = 9;

/// Plays a game whose scripts are added in `order`, each to the node that `places` names. Node 0 is
/// the root, and node 3 is below node 1.
fn play_set_up(project: &Project, order: &[usize], places: &[usize]) -> Vec<String> {
    let (mut stage, trace) = (project.open(), Trace::default());
    let log = trace.clone();
    let notices = Hook::default()
        .and_start(|_, ctx| pool::subscribe(ctx))
        .and_message(move |m, _| log.push(format!("{m:?}")));
    let (shot, spark) = (prefab("Shot", named("").with_script(notices)), plain("Spark"));
    let loot = prefab("Loot", named("").with_script(Pickup::default()));
    let coin = project.load::<Item>(&stage, "coin.item");
    coin.data_ref().world_prefab = Some(loot.clone());
    let mut nodes = vec![stage.graph().get_root()];
    nodes.extend(["One", "Two", "Three"].map(|name| stage.add(named(name))));
    stage.graph().link_nodes(nodes[3], nodes[1]);
    let things = std::sync::Arc::new(Mutex::new((shot.clone(), spark.clone(), coin)));
    let act = move |hook: &mut Hook, ctx: &mut ScriptContext| {
        if hook.updates.is_multiple_of(7) {
            let (shot, spark, coin) = &*things.lock().unwrap();
            ctx.pools().spawn(shot).for_seconds(0.05).go().unwrap();
            ctx.effects().play(spark);
            Pickup::spawn(coin, 2, Vector3::zeros(), ctx).unwrap();
        }
    };
    for &script in order {
        let inventory = inventory_manager(project, &stage);
        let node = &mut stage.graph()[nodes[places[script]]];
        let (log, pools) = (trace.clone(), [&shot, &spark, &loot].map(|p| PoolRow::new(p, 9)));
        let status = StatusEntry { name: "Walk".into(), node: nodes[places[4]] };
        match script {
            0 => node.add_script(PoolManager::new(vec![PoolGroup {
                name: "".into(),
                pools: pools.to_vec(),
            }])),
            1 => node.add_script(VfxManager::default()),
            2 => node.add_script(inventory),
            3 => node.add_script(StatusManager::new(vec![status], "Walk")),
            4 => node.add_script(Walker { trace: log, ..Walker::default() }),
            5 => node.add_script(AudioManager::default()),
            6 => node.add_script(Hotbar::default()),
            7 => node.add_script(Collector::default()),
            _ => {
                let first = act.clone();
                node.add_script(Hook::on_update(act.clone()).and_start(move |hook, ctx| {
                    let sword = ctx.inventories().kind("sword").unwrap();
                    log.push(format!("{} swords", ctx.inventories().player().lock().count(&sword)));
                    first(hook, ctx);
                }));
            }
        }
    }
    let frame = |_| {
        stage.steps(1);
        let mut lines = trace.take();
        lines.sort();
        let hotbar = stage.kit.screens.find("hotbar-3", &stage.run.engine.user_interfaces);
        let (coins, effects) = (stage.owned("coin"), stage.kit.effects.stats(stage.scene));
        format!("{lines:?} {coins} {effects:?} {:?} {}", stage.counts(), hotbar.is_some())
    };
    (0..30).map(frame).collect()
}

/// What is done to time, and for how many frames.
#[derive(Debug, Clone, Copy)]
enum Upset {
    Pause,
    HitStop,
    Scale(f32),
    Slow(f32),
}

fn upset() -> impl Strategy<Value = (Upset, u32)> {
    let scale = || prop_oneof![Just(0.0), 0.05..4.0f32];
    let kind = prop_oneof![
        Just(Upset::Pause),
        Just(Upset::HitStop),
        scale().prop_map(Upset::Scale),
        scale().prop_map(Upset::Slow)
    ];
    (kind, 1..12u32)
}

/// A runner with root motion, a routine, a timed spawn, three clicks and a level change.
fn play_timed(project: &Project, smooth: bool, upsets: &[(Upset, u32)]) -> (Vec<String>, f32) {
    let (mut stage, trace) = (project.open(), Trace::default());
    let clock = stage.kit.clock.clone();
    clock.set_smooth(smooth);
    stage.enter(&project.path("level.rgs"));
    let click = click_counter(&mut stage, &trace);
    let shot = prefab(
        "Shot",
        named("").with_script(
            Hook::default().and_start(|_, ctx| pool::subscribe(ctx)).and_message({
                let log = trace.clone();
                move |message, _| log.push(format!("{message:?}"))
            }),
        ),
    );
    stage.add(named("").with_script(PoolManager::new(vec![PoolGroup {
        name: "".into(),
        pools: vec![PoolRow::new(&shot, 3)],
    }])));
    let hips = stage.add(named("Hips"));
    let mut run = clip(hips, 2.0);
    run.set_root_motion_settings(Some(fyrox::generic_animation::RootMotionSettings {
        node: hips,
        ..Default::default()
    }));
    run.add_signal(AnimationSignal::new(Default::default(), "footstep", 0.7));
    let mut clips = AnimationContainer::new();
    let run = clips.add(run);
    let log = trace.clone();
    let mover = Hook::on_update(move |_, ctx| {
        let node = &mut ctx.scene.graph[ctx.handle];
        let clip = &mut node.cast_mut::<AnimationPlayer>().unwrap().animations_mut()[run];
        while let Some(event) = clip.pop_event() {
            log.push(event.name);
        }
        let step = clip.root_motion().map(|motion| motion.delta_position).unwrap_or_default();
        node.local_transform_mut().offset(step);
    });
    let attacker = AnimationPlayerBuilder::new(named("").with_script(mover))
        .with_animations(clips)
        .build(stage.graph());
    let log = trace.clone();
    stage.act(move |ctx| {
        ctx.routines().start(|r| async move {
            for _ in 0..3 {
                r.seconds(0.3).await;
                r.with(|world| world.pools().spawn(&shot).for_seconds(0.1).go().unwrap());
            }
            log.push("done");
        })
    });
    for turn in 0..3.max(upsets.len()) {
        let (mut hold, mut frames) = (Default::default(), 1);
        if let Some(&(upset, length)) = upsets.get(turn) {
            frames = length;
            match upset {
                Upset::Pause => hold = clock.pause(),
                Upset::Slow(scale) => hold = clock.slow(SlowMotion::to(scale)),
                Upset::Scale(scale) => clock.set_scale(scale),
                Upset::HitStop => {
                    let stop = Hook::default().and_start(move |_, ctx| {
                        ctx.feel().play(
                            &[Feedback::HitStop { frames: length }],
                            Impact { attacker, ..Impact::default() },
                        );
                    });
                    stage.add(named("").with_script(stop));
                }
            }
        }
        if turn < 3 {
            click(&stage);
        }
        stage.steps(frames);
        clock.release(hold);
    }
    let last_scale = clock.scale();
    clock.set_scale(1.0);
    stage.steps(240);
    let distance = stage.graph()[attacker].local_transform().position().x;
    clock.set_scale(last_scale);
    stage.read_hooks_as(Hook::default().traced(&trace));
    stage.enter(&project.path("level.rgs"));
    let mut lines = trace.take();
    lines.sort();
    (lines, distance)
}

/// What a use of an enemy goes through before it ends.
#[derive(Debug, Clone, Copy)]
enum Deed {
    Wait(u32),
    Flash,
    Knock,
    Push,
    Glow,
    Arm,
    Collect,
}

fn deed() -> impl Strategy<Value = Deed> {
    let at_once = [Deed::Flash, Deed::Knock, Deed::Push, Deed::Glow, Deed::Arm, Deed::Collect];
    prop_oneof![
        (1..4u32).prop_map(Deed::Wait),
        prop::sample::select(at_once.to_vec()),
        prop::sample::select(at_once.to_vec())
    ]
}

/// Makes, uses and ends enemies one after another: from a pool with `reset`, or with none.
fn play_enemies(reset: Option<Reset>, lives: &[Vec<Deed>]) -> Vec<String> {
    let (ore, glow, gun) = (ore(), plain("Glow"), plain("Gun"));
    let enemy = prefab_of("Enemy", |scene| {
        let graph = &mut scene.graph;
        let sprite = SpriteBuilder::new(named("Sprite")).build(graph);
        let loot = PivotBuilder::new(named("Loot").with_script(pickup(&ore, 2))).build(graph);
        let body = body_3d(graph, named("").with_child(sprite).with_child(loot));
        graph[body].as_rigid_body_mut().set_gravity_scale(0.0);
        body
    });
    let row = |prefab| PoolRow { reset: reset.unwrap_or_default(), ..PoolRow::new(prefab, 1) };
    let mut stage = Stage::new(vec![row(&enemy), row(&gun), row(&glow)]);
    stage.add(named("").with_script(VfxManager::default()));
    let collector = stage.add(at("", 0.0, 99.0).with_script(Collector::default()));
    let make = |stage: &mut Stage, prefab: &ModelResource, parent: Handle<Node>| match reset {
        Some(_) => stage.pools().spawn(prefab).below(parent).go().unwrap().node(),
        None => {
            let node = prefab.instantiate(&mut stage.run.engine.scenes[stage.scene]);
            stage.graph().link_nodes(node, parent);
            node
        }
    };
    let mut lines = Vec::new();
    for deeds in lives {
        let root = stage.graph().get_root();
        let target = make(&mut stage, &enemy, root);
        stage.steps(2);
        for &deed in deeds {
            let impact = Impact { target, direction: Vector3::z(), ..Impact::default() };
            let glow = glow.clone();
            match deed {
                Deed::Wait(frames) => stage.steps(frames),
                Deed::Flash => stage.act(move |ctx| {
                    ctx.feel().play(&[Feedback::Flash { color: Color::RED, seconds: 0.3 }], impact)
                }),
                Deed::Knock => stage.act(move |ctx| {
                    ctx.feel().play(&[Feedback::Knockback { speed: 3.0, lift: 0.0 }], impact)
                }),
                Deed::Push => stage.graph()[target].as_rigid_body_mut().apply_impulse(Vector3::y()),
                Deed::Glow => {
                    stage.act(move |ctx| drop(ctx.effects().play(&glow).following(target)))
                }
                Deed::Arm => _ = make(&mut stage, &gun, target),
                Deed::Collect => {
                    let here = current_position(stage.graph(), target).unwrap();
                    stage.graph()[collector].set_position(here);
                    stage.steps(1);
                    stage.graph()[collector].set_position(Vector3::y() * 99.0);
                }
            }
            let ore = owned(&stage, &ore);
            let graph = stage.graph();
            let look = |(handle, node): (_, &Node)| {
                let color =
                    node.cast::<fyrox::scene::sprite::Sprite>().map(|sprite| sprite.color());
                format!(
                    "{} {:.3?} {color:?}",
                    node.name(),
                    current_position(graph, handle).unwrap().as_slice()
                )
            };
            let shown = graph.pair_iter().filter(|(_, node)| {
                ["Enemy", "Sprite", "Loot", "Gun", "Glow"].contains(&node.name())
            });
            let mut shown: Vec<String> = shown
                .filter(|&(handle, _)| graph.find_up(handle, &mut |n| !n.is_enabled()).is_none())
                .map(look)
                .collect();
            shown.sort();
            lines.push(format!("{deed:?} {ore} {shown:?}"));
        }
        match stage.pools().lease_of(target) {
            Some(lease) => stage.pools().release(lease).unwrap(),
            None => {
                stage.graph().remove_node(target);
            }
        }
        // The engine misses changes to a node that takes the place of one removed in the same frame.
        stage.steps(1);
    }
    lines
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn managers_and_scripts_give_the_same_game_on_any_nodes_in_any_order(
        order in Just((0..SCRIPTS).collect::<Vec<_>>()).prop_shuffle(),
        places in prop::collection::vec(0..4usize, SCRIPTS),
    ) {
        let project = Project::new().with_items();
        let usual = play_set_up(&project, &Vec::from_iter(0..SCRIPTS), &[1, 1, 1, 1, 3, 1, 2, 2, 2]);
        prop_assert!(usual[0].contains("1 swords") && usual[29].contains("] 10 "), "{usual:#?}");
        prop_assert_eq!(play_set_up(&project, &order, &places), usual);
    }

    #[test]
    fn pauses_stops_and_scales_change_only_when_things_happen(
        smooth: bool,
        upsets in prop::collection::vec(upset(), 1..9),
    ) {
        let project = Project::new();
        project.write_scene("level.rgs", scene_of([named("").with_script(Hook::default())]));
        let (usual, upset) = (play_timed(&project, false, &[]), play_timed(&project, smooth, &upsets));
        prop_assert_eq!(usual.0.len(), 13, "{:?}", usual.0);
        prop_assert_eq!(upset.0, usual.0);
        prop_assert!((upset.1 - 2.0).abs() < 1e-3 && (usual.1 - 2.0).abs() < 1e-3, "{} {}", upset.1, usual.1);
    }

    #[test]
    fn with_either_reset_a_pooled_enemy_lives_as_an_unpooled_one(
        lives in prop::collection::vec(prop::collection::vec(deed(), 1..7), 2..5),
    ) {
        let unpooled = play_enemies(None, &lives);
        for reset in [Reset::Full, Reset::RootOnly] {
            prop_assert_eq!(&play_enemies(Some(reset), &lives), &unpooled, "{:?}", reset);
        }
    }
}
