use crate::{parts::buffer, support::*};
use fyrox::{
    core::pool::Handle,
    scene::{pivot::PivotBuilder, sound::SoundBufferResource, Scene},
};
use fyrox_stagehand::audio::{AudioManager, SceneMusic};

/// Steps the game and its sound together, and returns the last sample.
fn listen(stage: &mut Stage, frames: u32) -> f32 {
    let mut samples = [(0.0, 0.0); 735];
    for _ in 0..frames {
        stage.steps(1);
        stage.kit.audio.mix(&mut samples);
    }
    samples[734].0
}

fn steady(level: f32) -> Option<SoundBufferResource> {
    Some(buffer(vec![level; 44_100]))
}

fn scene_with(stage: &mut Stage, music: &Option<SoundBufferResource>) -> Handle<Scene> {
    let mut scene = Scene::new();
    let script = SceneMusic { music: music.clone().into() };
    PivotBuilder::new(named("Music").with_script(script)).build(&mut scene.graph);
    stage.run.engine.scenes.add(scene)
}

fn stage_with(set_up: impl FnOnce(&mut AudioManager)) -> Stage {
    let (mut stage, mut manager) = (Stage::bare(), AudioManager::default());
    set_up(&mut manager);
    stage.add(named("Audio").with_script(manager));
    stage.steps(3);
    stage
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.006, "{found} is not {expected}");
}

#[test]
fn effects_overlap_up_to_the_voice_cap_and_the_oldest_gives_way() {
    let mut stage = stage_with(|manager| *manager.voices = 3);
    for level in [0.4, 0.1, 0.02] {
        stage.kit.audio.play(&steady(level), 1.0);
    }
    assert_near(listen(&mut stage, 2), 0.52);
    stage.kit.audio.play(&steady(0.2), 0.5);
    assert_near(listen(&mut stage, 2), 0.22);
    assert_near(listen(&mut stage, 70), 0.0);
}

#[test]
fn music_cross_fades_to_the_scenes_choice_and_back_to_the_default() {
    let mut stage = stage_with(|manager| *manager.default_music = steady(0.4));
    assert_near(listen(&mut stage, 70), 0.4);
    let scene = scene_with(&mut stage, &steady(-0.2));
    assert_near(listen(&mut stage, 30), (0.4 - 0.2) * 0.5f32.sqrt());
    assert_near(listen(&mut stage, 32), -0.2);
    stage.run.engine.scenes.remove(scene);
    assert_near(listen(&mut stage, 62), 0.4);
}

#[test]
fn music_goes_on_through_a_reload_of_its_scene_and_a_pause() {
    // Each sample says how far in it is: a tenth for each second.
    let ramp = Some(buffer((0..441_000).map(|sample| sample as f32 / 441_000.0)));
    let mut stage = stage_with(|_| ());
    let scene = scene_with(&mut stage, &ramp);
    assert_near(listen(&mut stage, 120), 0.2);
    stage.run.engine.scenes.remove(scene);
    listen(&mut stage, 10);
    scene_with(&mut stage, &ramp);
    stage.kit.clock.set_paused(true);
    assert_near(listen(&mut stage, 110), 0.4);
}

#[test]
fn music_and_effects_have_their_own_volumes() {
    let mut stage = stage_with(|manager| *manager.default_music = steady(0.4));
    listen(&mut stage, 70);
    stage.kit.audio.play(&steady(0.1), 1.0);
    stage.kit.audio.set_volumes(0.5, 1.0);
    assert_near(listen(&mut stage, 2), 0.3);
    stage.kit.audio.set_volumes(1.0, 0.0);
    assert_near(listen(&mut stage, 2), 0.4);
}

#[test]
fn the_engines_own_mixer_holds_the_kits_voices() {
    let mut stage = stage_with(|_| ());
    stage.kit.audio.play(&steady(0.5), 1.0);
    assert_near(listen(&mut stage, 2), 0.5);
    for scene in stage.run.engine.scenes.iter() {
        scene.graph.sound_context.state().bus_graph_mut().primary_bus_mut().set_gain(0.0);
    }
    assert_near(listen(&mut stage, 2), 0.0);
}
