//! Sound effects with a place, variants, caps and handles, heard in the mixed samples.

use crate::{
    parts::{self, buffer},
    support::*,
};
use fyrox::scene::sound::{listener::ListenerBuilder, AudioBus, SoundBuilder, Status};
use fyrox_sound::{context::SoundContext, engine::SoundEngine};
use fyrox_stagehand::{
    audio::{AudioManager, SoundEffect, SoundHandle},
    pool::PoolRow,
    prelude::*,
};

/// Steps the game and its sound together, and returns the last sample: left, and right.
fn listen(stage: &mut Stage, frames: u32) -> (f32, f32) {
    let mut samples = [(0.0, 0.0); 735];
    for _ in 0..frames {
        stage.steps(1);
        stage.kit.audio.mix(&mut samples);
    }
    samples[734]
}

fn steady(level: f32) -> SoundEffect {
    SoundEffect::new([buffer(vec![level; 44_100])])
}

fn play(stage: &mut Stage, effect: &SoundEffect, at: Option<Vector3<f32>>) -> SoundHandle {
    let effect = effect.clone();
    stage.act(move |ctx| match at {
        Some(at) => ctx.sound(&effect).at(at).handle(),
        None => ctx.sound(&effect).handle(),
    })
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.004, "{found} is not {expected}");
}

#[test]
fn a_placed_sound_has_its_side_its_distance_and_the_players_volume() {
    let heard_at = |x: f32, is_flat: bool| {
        let mut stage = Stage::bare();
        parts::camera(stage.graph(), is_flat);
        stage.steps(2);
        stage.kit.audio.set_volumes(1.0, 0.5);
        play(&mut stage, &steady(0.4), Some(Vector3::x() * x));
        listen(&mut stage, 2)
    };
    let middle = heard_at(0.0, true);
    assert_near(middle.0, 0.2);
    assert_near(middle.1, 0.2);
    assert!(heard_at(0.0, false).0 < 0.19, "depth counts only in 3D");
    // The engine's X points to the left of the picture.
    let (left, right) = (heard_at(6.0, true), heard_at(-29.0, true));
    assert!(left.0 > 3.0 * left.1 && right.1 > 3.0 * right.0);
    assert_near((right.0 + right.1) / 2.0, 0.05);
    assert_eq!(heard_at(60.0, true), (0.0, 0.0));
}

#[test]
fn a_loop_follows_its_node_past_a_listener_and_ends_with_the_lease() {
    let car = plain("Car");
    let mut stage = Stage::new(vec![PoolRow::new(&car, 1)]);
    ListenerBuilder::new(at("Ears", 100.0, 0.0)).build(stage.graph());
    stage.steps(2);
    let (lease, mut hum) = (stage.spawn(&car), steady(0.4));
    hum.looping = true;
    let sound = stage.act(move |ctx| ctx.sound(&hum).following(lease.node()).handle());
    assert_eq!(listen(&mut stage, 2), (0.0, 0.0));
    stage.graph()[lease.node()].set_position_xyz(100.0, 0.0, 0.0);
    assert_near(listen(&mut stage, 100).0, 0.4);
    stage.kit.audio.adjust(sound, 0.5, 1.0);
    assert_near(listen(&mut stage, 2).0, 0.2);
    stage.pools().release(lease).unwrap();
    assert_eq!(listen(&mut stage, 2), (0.0, 0.0));
    assert!(!stage.kit.audio.is_playing(sound));
}

#[test]
fn variants_never_come_twice_running_and_pitch_stays_in_its_spread() {
    let mut stage = Stage::bare();
    stage.steps(2);
    let mut steps = SoundEffect::new([0.1, 0.2, 0.3].map(|level| buffer(vec![level; 44_100])));
    let mut ramp = SoundEffect::new([buffer((0..44_100).map(|at| at as f32 / 44_100.0))]);
    (steps.cap, ramp.pitch_spread) = (1, 12.0);
    let mut heard = |effect: &SoundEffect, frames: u32| {
        let sound = play(&mut stage, effect, None);
        let level = listen(&mut stage, frames).0;
        stage.kit.audio.stop(sound);
        level
    };
    let levels: Vec<i32> = (0..30).map(|_| (heard(&steps, 1) * 10.0).round() as i32).collect();
    assert!(levels.windows(2).all(|pair| pair[0] != pair[1]));
    assert!([1, 2, 3].iter().all(|level| levels.contains(level)));
    let pitches: Vec<f32> = (0..40).map(|_| heard(&ramp, 6) * 10.0).collect();
    assert!(pitches.iter().all(|pitch| (0.49..=2.01).contains(pitch)));
    assert!(pitches.iter().any(|&it| it < 0.9) && pitches.iter().any(|&it| it > 1.1));
}

#[test]
fn a_cap_cuts_a_sounds_own_oldest_and_priority_decides_who_loses_a_voice() {
    let (mut stage, mut manager) = (Stage::bare(), AudioManager::default());
    *manager.voices = 3;
    stage.add(named("Audio").with_script(manager));
    stage.steps(3);
    let (mut speech, mut shot, mut rustle) = (steady(0.5), steady(0.1), steady(0.02));
    (speech.priority, shot.cap, rustle.priority) = (5, 2, -5);
    play(&mut stage, &speech, None);
    let shots = [(); 4].map(|()| play(&mut stage, &shot, None));
    assert_eq!(shots.map(|shot| stage.kit.audio.is_playing(shot)), [false, false, true, true]);
    play(&mut stage, &rustle, None);
    assert_near(listen(&mut stage, 2).0, 0.7);
    play(&mut stage, &steady(0.03), None);
    assert_near(listen(&mut stage, 2).0, 0.63);
}

#[test]
fn a_sound_on_game_time_slows_and_waits_for_a_pause() {
    let mut stage = Stage::bare();
    stage.kit.clock.set_smooth(true);
    stage.kit.clock.set_scale(0.5);
    stage.steps(2);
    let mut ramp = SoundEffect::new([buffer((0..44_100).map(|at| at as f32 / 44_100.0))]);
    ramp.follows_game_time = true;
    let sound = play(&mut stage, &ramp, None);
    assert_near(listen(&mut stage, 60).0, 0.5);
    stage.kit.clock.set_paused(true);
    assert_eq!(listen(&mut stage, 120).0, 0.0);
    assert!(stage.kit.audio.is_playing(sound));
    stage.kit.clock.set_paused(false);
    assert!((listen(&mut stage, 24).0 - 0.7).abs() < 0.02);
}

/// The engine keeps a scene's own context private. Reading it back twice gives a second handle to it.
fn tap(graph: &mut Graph) -> SoundEngine {
    let mut writer = Visitor::new();
    graph.sound_context.visit("Sound", &mut writer).unwrap();
    let mut reader = Visitor::load_from_memory(&writer.save_binary_to_vec().unwrap()).unwrap();
    graph.sound_context.visit("Sound", &mut reader).unwrap();
    let mut context = SoundContext::default();
    context.visit("Native", &mut reader.enter_region("Sound").unwrap()).unwrap();
    let engine = SoundEngine::without_device();
    engine.state().add_context(context);
    engine
}

#[test]
fn the_players_volumes_govern_a_scenes_own_sound_nodes_and_stay_out_of_its_file() {
    let mut stage = Stage::bare();
    let output = tap(stage.graph());
    {
        let mut sound = stage.graph().sound_context.state();
        let buses = sound.bus_graph_mut();
        buses.primary_bus_mut().set_gain(0.5);
        buses.add_bus(AudioBus::new("Music".into()), buses.primary_bus_handle());
    }
    for (level, bus) in [(0.8, "Music"), (0.2, "Primary")] {
        let sound = SoundBuilder::new(named(bus)).with_buffer(Some(buffer(vec![level; 44_100])));
        let sound =
            sound.with_looping(true).with_status(Status::Playing).with_audio_bus(bus.into());
        sound.with_spatial_blend_factor(0.0).build(stage.graph());
    }
    let mut heard_at = |music: f32, effects: f32| {
        stage.kit.audio.set_volumes(music, effects);
        stage.steps(2);
        let mut samples = [(0.0, 0.0); 735];
        output.state().render(&mut samples);
        (samples[734].0 + samples[734].1) / 2.0
    };
    for (music, effects) in [(1.0, 1.0), (0.5, 1.0), (1.0, 0.0), (0.0, 0.5), (0.0, 0.0), (0.3, 0.7)]
    {
        assert_near(heard_at(music, effects), 0.4 * music + 0.1 * effects);
    }
    stage.pools().save_scene("Scene", &mut Visitor::new()).unwrap();
    assert_eq!(stage.graph().sound_context.state().bus_graph_ref().primary_bus_ref().gain(), 0.5);
}
