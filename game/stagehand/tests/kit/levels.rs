//! Pause, slow motion and hit-stop change timing and nothing else.

use crate::{parts::*, project::*, support::*};
use fyrox::{
    core::{algebra::Vector2, pool::Handle, visitor::Visitor},
    engine::executor::Executor,
    graph::SceneGraph,
    gui::{button::ButtonMessage, widget::WidgetMessage, UiNode, UserInterface},
    scene::{
        animation::{absm::prelude::*, prelude::*},
        Scene,
    },
};
use fyrox_stagehand::{
    audio::AudioManager,
    feel::{Feedback, Impact},
    input::{Action, Bindings, Input, InputEvent},
    level::LevelState,
    save::{SaveLayout, SaveSlot, SaveTimer},
    screen::Notices,
    Services, Stagehand,
};
use std::{cell::Cell, rc::Rc};

#[test]
fn a_level_gets_its_first_frame_and_its_holds_before_it_is_ready_whatever_time_does() {
    let project = Project::new();
    project.write_scene("level.rgs", scene_of([named("").with_script(Hook::default())]));
    for (smooth, paused, scale) in
        [(false, true, 1.0), (false, false, 0.15), (true, false, 0.15), (true, false, 0.0)]
    {
        let (mut stage, trace) = (project.open(), Trace::default());
        let log = trace.clone();
        stage.read_hooks_as(Hook::on_update(move |hook, ctx| {
            log.push(format!("{:?}", ctx.levels().state() == LevelState::Ready));
            if hook.updates < 4 {
                ctx.levels().hold(0.5);
            }
        }));
        stage.kit.clock.set_smooth(smooth);
        stage.kit.clock.set_paused(paused);
        stage.kit.clock.set_scale(scale);
        for _ in 0..12 {
            trace.take();
            stage.enter(&project.path("level.rgs"));
            assert_eq!(trace.take()[..4], ["false"; 4]);
        }
        assert_eq!((stage.kit.clock.is_paused(), stage.kit.clock.scale()), (paused, scale));
    }
}

#[test]
fn a_routine_rests_with_its_suspended_level_and_goes_on_if_the_load_fails() {
    let project = Project::new();
    project.write_scene("level.rgs", scene_of([]));
    let (mut stage, trace) = (project.open(), Trace::default());
    let first = stage.enter(&project.path("level.rgs"));
    let (log, paths) = (trace.clone(), [project.path("gone.rgs"), project.path("level.rgs")]);
    stage.act(move |ctx| {
        ctx.routines().start(|r| async move {
            for turn in 0.. {
                log.push(r.with(|world| format!("{:.6}", format!("{:?}", world.levels().state()))));
                r.with(|world| world.levels().load(&paths[turn.min(1)]));
                r.frame().await;
            }
        })
    });
    stage.steps_until(|stage| stage.kit.levels.current() != first);
    assert_eq!(trace.take(), ["Ready", "Failed"]);
}

#[test]
fn real_time_stays_real_at_four_times_the_speed() {
    for smooth in [false, true] {
        let (mut stage, folder) = (Stage::bare(), tempfile::tempdir().unwrap());
        let menu = scene_of([named("Menu").with_script(Hook::default())]);
        let menu = stage.run.engine.scenes.add(menu);
        stage.kit.clock.run_on_real_time(menu);
        stage.kit.clock.set_smooth(smooth);
        stage.kit.clock.set_scale(4.0);
        let (mut timer, mut audio, mut notices) =
            (SaveTimer::default(), AudioManager::default(), Notices::default());
        (*timer.interval, *notices.seconds) = (1.0, 1.0);
        *audio.default_music = Some(buffer(vec![0.4; 44_100]));
        stage.add(named("").with_script(timer).with_script(audio).with_script(notices));
        stage.kit.saves.open(folder.path(), SaveLayout::new(1), SaveSlot(1));
        stage.kit.screens.notify("");
        let look = |stage: &mut Stage| {
            stage.kit.saves.with(|saves| saves.wait());
            let is_shown = stage.kit.screens.find("notice", &stage.run.engine.user_interfaces);
            (folder.path().join("slot-1.save.previous").exists(), is_shown.is_some())
        };
        stage.steps(31);
        assert_eq!(look(&mut stage), (false, true));
        let mut samples = [(0.0, 0.0); 735];
        stage.kit.audio.mix(&mut samples);
        assert!((samples[734].0 - 0.4 * 0.5f32.sqrt()).abs() < 0.01, "{}", samples[734].0);
        stage.steps(33);
        assert_eq!(look(&mut stage), (true, false));
        let (_, menu) = stage.run.engine.scenes[menu].graph.find_by_name_from_root("Menu").unwrap();
        assert_eq!(menu.try_get_script::<Hook>().unwrap().updates, 64);
    }
}

#[test]
fn a_later_plugin_sees_saves_and_sets_the_scenes_own_switch_during_a_pause() {
    let mut stage = Stage::bare();
    let node = stage.add(named("").with_script(Hook::default()));
    let (scene, pools, wanted) = (stage.scene, stage.kit.pools.clone(), Rc::new(Cell::new(true)));
    let saved = |scene: &mut Scene| {
        let mut file = Visitor::new();
        scene.save("Scene", &mut file).unwrap();
        file.save_ascii_to_string()
    };
    stage.steps(1);
    let expected = saved(&mut stage.run.engine.scenes[scene]);
    let wish = wanted.clone();
    stage.add_plugin(move |ctx| {
        let level = &mut ctx.scenes[scene];
        if wish.get() {
            let mut file = Visitor::new();
            pools
                .in_scene(scene, level, ctx.resource_manager)
                .save_scene("Scene", &mut file)
                .unwrap();
            // A scene's first update resumes its sounds.
            for text in [file.save_ascii_to_string(), saved(level)] {
                assert!(text.replace("Paused<bool:true>", "Paused<bool:false>") == expected);
            }
        } else if *level.enabled {
            level.enabled.set_value_silent(false);
        }
    });
    stage.kit.clock.set_paused(true);
    stage.steps(3);
    wanted.set(false);
    stage.steps(1);
    assert!(!*stage.run.engine.scenes[scene].enabled);
    stage.kit.clock.set_paused(false);
    stage.steps(3);
    assert_eq!(stage.graph()[node].try_get_script::<Hook>().unwrap().updates, 1);
}

#[test]
fn a_pause_holds_whatever_the_game_does_with_its_own_user_interfaces() {
    let mut stage = Stage::bare();
    let node = stage.add(named("").with_script(Hook::default()));
    stage.add_plugin(|ctx| {
        let uis = &mut ctx.user_interfaces;
        let first = uis.pair_iter().next().map(|(handle, _)| handle).filter(|h| h.index() == 0);
        match first {
            Some(old) => uis.remove(old),
            None => {
                let new = uis.add(UserInterface::new(Vector2::repeat(9.0)));
                assert_eq!(uis.pair_iter().next().unwrap().0, new, "it must be the first");
                uis[new].send(uis[new].root(), WidgetMessage::Visibility(true));
            }
        }
    });
    stage.kit.clock.set_paused(true);
    stage.steps(10);
    assert_eq!(stage.graph()[node].try_get_script::<Hook>().unwrap().updates, 0);
    assert_eq!(stage.run.engine.user_interfaces.iter().count(), 0);
}

#[test]
fn a_hit_stop_speeds_up_only_the_clips_that_a_state_machine_is_playing() {
    let mut stage = Stage::bare();
    let limb = stage.add(named("Limb"));
    let (mut clips, mut layer) = (AnimationContainer::new(), MachineLayer::new());
    let [attack, death] = ["Attack", "Death"].map(|name| {
        let mut clip = clip(limb, 9.0);
        clip.add_signal(AnimationSignal::new(Default::default(), name, 0.05));
        let clip = clips.add(clip);
        let node = layer.add_node(PoseNode::make_play_animation(clip));
        (clip, layer.add_state(State::new(name, node)))
    });
    layer.set_entry_state(attack.1);
    let mut machine = Machine::new();
    machine.layers_mut()[0] = layer;
    let graph = stage.graph();
    let player = AnimationPlayerBuilder::new(named("")).with_animations(clips).build(graph);
    let attacker = AnimationBlendingStateMachineBuilder::new(named("").with_child(player))
        .with_machine(machine)
        .with_animation_player(player.to_variant())
        .build(graph)
        .to_base();
    stage.steps(2);
    let played = |stage: &mut Stage| {
        stage.graph()[player].cast::<AnimationPlayer>().unwrap().animations()[attack.0]
            .time_position()
    };
    let before = played(&mut stage);
    // The engine plays every clip in the first frame, before the machine has switched any off.
    let clips = stage.graph()[player].cast_mut::<AnimationPlayer>().unwrap().animations_mut();
    clips[death.0].rewind();
    let impact = Impact { attacker, ..Impact::default() };
    stage.act(move |ctx| ctx.feel().play(&[Feedback::HitStop { frames: 6 }], impact));
    stage.steps(29);
    assert!((played(&mut stage) - before - 0.5).abs() < 1e-4);
    let clips = stage.graph()[player].cast::<AnimationPlayer>().unwrap().animations();
    assert_eq!((clips[death.0].time_position(), clips[death.0].events_ref().len()), (0.0, 0));
}

/// A script that writes a line for each click that it is offered. Returns what makes a click.
pub fn click_counter(stage: &mut Stage, trace: &Trace) -> impl Fn(&Stage) {
    let log = trace.clone();
    let reader = Hook::on_update(move |_, ctx| {
        let messages = ctx.screens().messages();
        let clicks = messages.iter().filter(|m| m.data() == Some(&ButtonMessage::Click));
        clicks.for_each(|_| log.push("click"));
    });
    stage.add(
        named("Reader")
            .with_script(reader)
            .with_script(fyrox_stagehand::inventory::Hotbar::default()),
    );
    stage.steps(2);
    |stage: &Stage| {
        let uis = &stage.run.engine.user_interfaces;
        let widget: Handle<UiNode> = stage.kit.screens.find("hotbar-0", uis).unwrap();
        uis[stage.kit.screens.ui()].post(widget, ButtonMessage::Click);
    }
}

#[test]
fn a_level_sees_each_click_once_at_any_speed() {
    for (smooth, scale) in [(false, 0.1), (false, 3.0), (true, 0.1), (true, 3.0), (true, 0.0)] {
        let (mut stage, trace) = (Stage::bare(), Trace::default());
        let click = click_counter(&mut stage, &trace);
        stage.kit.clock.set_smooth(smooth);
        stage.kit.clock.set_scale(scale);
        for _ in 0..7 {
            click(&stage);
            stage.steps(3);
        }
        stage.kit.clock.set_scale(1.0);
        stage.steps(3);
        assert_eq!(trace.take().len(), 7, "{smooth} {scale}");
    }
}

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
struct Jump;

impl Action for Jump {
    const ALL: &'static [Self] = &[Self];
}

#[test]
fn each_action_is_seen_once_by_a_level_and_once_on_real_time_at_any_speed() {
    for (smooth, scale) in [(false, 0.3), (false, 3.0), (true, 0.3), (true, 2.5)] {
        let (mut stage, trace) = (Stage::bare(), Trace::default());
        let input = Input::<Jump>::new(&stage.kit, Bindings::default());
        stage.run.engine.add_plugin(input.clone());
        let reader = |name: &'static str| {
            let log = trace.clone();
            named("").with_script(Hook::on_update(move |_, ctx| {
                let actions = ctx.input().actions();
                if if name == "level" { actions.pressed(Jump) } else { actions.pressed_now(Jump) } {
                    log.push(name);
                }
            }))
        };
        stage.add(reader("level"));
        let menu = stage.run.engine.scenes.add(scene_of([reader("menu")]));
        stage.kit.clock.run_on_real_time(menu);
        stage.kit.clock.set_smooth(smooth);
        stage.kit.clock.set_scale(scale);
        let feeder = input.clone();
        stage.add_plugin(move |_| {
            if [1, 8, 15, 22].contains(&feeder.frame()) && !feeder.is_playing() {
                feeder.send(InputEvent::Press(Jump));
                feeder.send(InputEvent::Release(Jump));
            }
        });
        stage.steps(40);
        let mut seen = trace.take();
        seen.sort();
        assert_eq!(seen, [["level"; 4], ["menu"; 4]].concat(), "{smooth} {scale}");
    }
}

/// The stock executor, with its throttle and no `post_update`. It only waits, and measures nothing.
#[test]
fn a_hitch_under_the_stock_executor_is_made_up_in_fixed_steps() {
    let (project, trace) = (Project::new(), Trace::default());
    let (mut executor, kit) = (Executor::new(None), Stagehand::default().with_smooth_time());
    let registry = executor.resource_manager.state().resource_registry.clone();
    registry.lock().set_path(project.path("resources.registry"));
    executor.set_resource_hot_reloading_enabled(false);
    executor.set_throttle_frame_interval(1);
    executor.add_plugin(kit.clone());
    let log = trace.clone();
    let script = Hook::on_update(move |_, ctx| {
        let left = ctx.scene.graph[ctx.handle].lifetime().unwrap_or_default();
        log.push(format!("{} {:.3}", ctx.dt * 60.0, (9.0 - left) * 60.0));
    });
    executor.scenes.add(scene_of([named("").with_lifetime(9.0).with_script(script)]));
    let updates = Cell::new(0);
    executor.add_plugin(GamePlugin::new(move |ctx| match updates.replace(updates.get() + 1) {
        8 | 20 => std::thread::sleep(std::time::Duration::from_millis(200)),
        16 => kit.clock.set_scale(0.5),
        40.. => ctx.loop_controller.exit(),
        _ => (),
    }));
    executor.run();
    let (mut passed, lines) = (0.0, trace.take());
    for (update, line) in lines.iter().enumerate() {
        let step = if update <= 16 { 1.0 } else { 0.5 };
        let (dt, aged) = line.split_once(' ').unwrap();
        assert!(
            dt == step.to_string() && (aged.parse::<f32>().unwrap() - passed).abs() < 0.01,
            "{lines:?}"
        );
        passed += step;
    }
    assert!(lines.len() > 40);
}
