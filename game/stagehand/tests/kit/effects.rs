use crate::{parts::*, support::*};
use fyrox::{
    core::{algebra::Vector3, color::Color, math::Rect, pool::Handle},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{
        camera::CameraBuilder, dim2::rectangle::RectangleBuilder, node::Node, pivot::PivotBuilder,
    },
};
use fyrox_stagehand::{
    pool::PoolRow,
    vfx::{EffectEnd, EffectHandle, EffectRow, VfxManager, VfxStats},
    Services,
};

pub fn stage_with(rows: Vec<EffectRow>, budget: u32) -> (Stage, Handle<Node>) {
    let mut stage =
        Stage::new(rows.iter().flat_map(|row| &row.prefab).map(|p| PoolRow::new(p, 4)).collect());
    let mut manager = VfxManager::new(rows);
    *manager.budget = budget;
    let node = stage.add(named("Effects").with_script(manager));
    (stage, node)
}

pub fn row(prefab: &ModelResource) -> EffectRow {
    EffectRow { prefab: Some(prefab.clone()), ..EffectRow::default() }
}

pub fn play(stage: &mut Stage, effects: &[(&ModelResource, f32)]) -> Vec<EffectHandle> {
    let effects: Vec<_> = effects.iter().map(|&(prefab, x)| (prefab.clone(), x)).collect();
    stage.act(move |ctx| {
        effects
            .iter()
            .map(|(prefab, x)| ctx.effects().play(prefab).at(Vector3::x() * *x).handle())
            .collect()
    })
}

pub fn stats(stage: &Stage) -> VfxStats {
    stage.kit.effects.stats(stage.scene)
}

fn playing(stage: &mut Stage) -> Vec<String> {
    let roots = stage.graph().linear_iter().filter(|node| node.is_resource_instance_root());
    let mut found: Vec<_> =
        roots.map(|n| format!("{} {}", n.name(), n.global_position().x)).collect();
    found.sort();
    found
}

#[test]
fn two_effects_in_one_frame_each_play_their_own_prefab_for_two_seconds() {
    let [fire, ice] = ["Fire", "Ice"].map(plain);
    let (mut stage, _) = stage_with(vec![row(&fire), row(&ice)], 9);
    play(&mut stage, &[(&fire, 1.0), (&ice, 2.0)]);
    assert_eq!(playing(&mut stage), ["Fire 1", "Ice 2"]);
    assert_eq!(stage.steps_until(|stage| playing(stage).is_empty()), 120);
    assert_eq!((stats(&stage).played, stats(&stage).active), (2, 0));
}

#[test]
fn a_disabled_or_removed_manager_hears_nothing() {
    let fire = plain("Fire");
    let (mut stage, manager) = stage_with(vec![row(&fire)], 9);
    stage.steps(1);
    stage.graph()[manager].set_enabled(false);
    stage.steps(1);
    play(&mut stage, &[(&fire, 1.0)]);
    stage.graph()[manager].set_enabled(true);
    stage.steps(1);
    play(&mut stage, &[(&fire, 2.0)]);
    assert_eq!(playing(&mut stage), ["Fire 2"]);
    stage.graph().remove_node(manager);
    play(&mut stage, &[(&fire, 3.0)]);
    assert_eq!(playing(&mut stage), [""; 0]);
}

#[test]
fn an_effect_goes_back_when_its_last_particle_animation_or_sound_ends() {
    let animated = prefab_of("Animated", |scene| {
        let target = PivotBuilder::new(named("Target")).build(&mut scene.graph).to_base();
        let player = animation(&mut scene.graph, target, 0.75);
        PivotBuilder::new(named("").with_child(target).with_child(player))
            .build(&mut scene.graph)
            .to_base()
    });
    let sparks = prefab_of("Sparks", |scene| particles(&mut scene.graph, false));
    let noise = prefab_of("Noise", |scene| sound(&mut scene.graph));
    for (effect, frames) in [(sparks, 31), (animated, 45), (noise, 60)] {
        let (mut stage, _) =
            stage_with(vec![EffectRow { end: EffectEnd::WhenFinished, ..row(&effect) }], 9);
        play(&mut stage, &[(&effect, 0.0)]);
        let took = stage.steps_until(|stage| stats(stage).active == 0);
        assert!(took.abs_diff(frames) <= 1, "{took} frames, not {frames}");
    }
}

#[test]
fn a_looping_effect_plays_until_stopped_and_then_fades() {
    let smoke = prefab_of("Smoke", |scene| particles(&mut scene.graph, true));
    let (mut stage, _) =
        stage_with(vec![EffectRow { end: EffectEnd::WhenFinished, ..row(&smoke) }], 9);
    let handle = play(&mut stage, &[(&smoke, 0.0)])[0];
    stage.steps(300);
    stage.act(move |ctx| ctx.effects().stop(handle));
    let fade = stage.steps_until(|stage| stats(stage).active == 0);
    assert!((10..=32).contains(&fade), "{fade}");
    play(&mut stage, &[(&smoke, 0.0)]);
    stage.act(move |ctx| ctx.effects().stop(handle));
    stage.steps(100);
    assert_eq!(stats(&stage).active, 1);
}

#[test]
fn an_effect_follows_a_node_and_outlives_it() {
    let glow = plain("Glow");
    let (mut stage, _) = stage_with(vec![row(&glow)], 9);
    let torch = stage.add(at("Torch", 1.0, 0.0));
    stage.act(move |ctx| drop(ctx.effects().play(&glow).following(torch)));
    stage.graph()[torch].set_position(Vector3::x() * 5.0);
    stage.steps(1);
    stage.graph().remove_node(torch);
    stage.steps(10);
    assert_eq!(playing(&mut stage), ["Glow 5"]);
}

#[test]
fn a_tint_a_region_and_a_gravity_direction_last_for_one_playing() {
    let chip = prefab_of("Chip", |scene| {
        let dust = particles(&mut scene.graph, false);
        RectangleBuilder::new(named("").with_child(dust)).build(&mut scene.graph).to_base()
    });
    let (mut stage, _) = stage_with(vec![EffectRow { cap: 1, ..row(&chip) }], 9);
    let look = |stage: &mut Stage| {
        let graph = stage.graph();
        let [chip, dust] =
            ["Chip", "Particles"].map(|name| graph.find_by_name_from_root(name).unwrap().1);
        let chip = chip.as_rectangle();
        (chip.color(), chip.uv_rect().size.x, dust.as_particle_system().acceleration())
    };
    let dressed = chip.clone();
    stage.act(move |ctx| {
        let region = Rect::new(0.0, 0.0, 0.25, 0.25);
        ctx.effects().play(&dressed).tinted(Color::RED).showing(region).falling(Vector3::x());
    });
    assert_eq!(look(&mut stage), (Color::RED, 0.25, Vector3::x() * 9.81));
    play(&mut stage, &[(&chip, 0.0)]);
    assert_eq!(look(&mut stage), (Color::WHITE, 1.0, Vector3::y() * -9.81));
}

#[test]
fn caps_distance_and_the_budget_drop_the_least_important() {
    let [dust, hit, boom] = ["Dust", "Hit", "Boom"].map(plain);
    let rows = vec![
        EffectRow { priority: -1, cull_distance: 10.0, ..row(&dust) },
        EffectRow { cap: 2, ..row(&hit) },
        EffectRow { priority: 5, ..row(&boom) },
    ];
    let (mut stage, _) = stage_with(rows, 3);
    CameraBuilder::new(named("Camera")).build(stage.graph());
    play(&mut stage, &[(&dust, 11.0), (&dust, 9.0), (&hit, 1.0), (&hit, 2.0), (&hit, 3.0)]);
    assert_eq!(playing(&mut stage), ["Dust 9", "Hit 2", "Hit 3"]);
    play(&mut stage, &[(&boom, 4.0), (&dust, 5.0), (&plain("Unpooled"), 6.0)]);
    assert_eq!(playing(&mut stage), ["Boom 4", "Hit 2", "Hit 3"]);
    assert_eq!((stats(&stage).played, stats(&stage).dropped), (5, 5));
}
