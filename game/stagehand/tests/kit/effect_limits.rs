//! Quality levels, culling, and what is counted for each effect.

use crate::{
    effects::{play, row, stage_with},
    parts,
    support::*,
};
use fyrox::scene::particle_system::ParticleSystem;
use fyrox_stagehand::vfx::{EffectDetail, EffectRow, EffectStats, Quality, VfxManager};

fn lines(stage: &Stage) -> Vec<EffectStats> {
    stage.kit.effects.effect_stats(stage.scene, &stage.run.engine.scenes[stage.scene])
}

#[test]
fn a_lower_quality_has_lower_caps_fewer_particles_and_simpler_effects() {
    let fire = prefab_of("Fire", |scene| parts::particles(&mut scene.graph, true));
    let [smoke, puff, dust] = ["Smoke", "Puff", "Dust"].map(plain);
    for (quality, fires, particles, others) in
        [(Quality::High, 10, 5, "1 1"), (Quality::Medium, 6, 3, "1 1"), (Quality::Low, 3, 2, "1 0")]
    {
        let (mut stage, manager) = stage_with(
            vec![EffectRow { cap: 10, ..row(&fire) }, row(&smoke), row(&puff), row(&dust)],
            100,
        );
        for (prefab, simpler) in [(&smoke, Some(puff.clone())), (&dust, None)] {
            let mut detail = EffectDetail::default();
            (detail.prefab, detail.least_quality, detail.simpler) =
                (Some(prefab.clone()), Quality::Medium, simpler);
            stage
                .graph()
                .try_get_script_of_mut::<VfxManager>(manager)
                .unwrap()
                .details
                .push(detail);
        }
        stage.kit.effects.set_quality(quality);
        play(&mut stage, &[vec![(&fire, 0.0); 10], vec![(&smoke, 0.0), (&dust, 0.0)]].concat());
        let lines = lines(&stage);
        assert_eq!(
            (lines[0].active, format!("{} {}", lines[1].active, lines[2].active)),
            (fires, others.to_owned())
        );
        assert_eq!(lines[1].prefab_id == puff.resource_uuid(), quality == Quality::Low);
        let system =
            stage.graph().linear_iter().find_map(|node| node.cast::<ParticleSystem>()).unwrap();
        assert_eq!(system.emitters[0].max_particles(), Some(particles));
    }
}

#[test]
fn what_no_camera_would_see_is_culled_only_if_that_is_asked_for() {
    for (is_flat, culls, playing) in [(true, false, 4), (true, true, 2), (false, true, 2)] {
        let spark = plain("Spark");
        let (mut stage, manager) = stage_with(vec![row(&spark)], 100);
        *stage.graph().try_get_script_of_mut::<VfxManager>(manager).unwrap().cull_off_screen =
            culls;
        parts::camera(stage.graph(), is_flat);
        stage.steps(1);
        play(&mut stage, &[0.0, -11.0, 25.0, -90.0].map(|x| (&spark, x)));
        let line = &lines(&stage)[0];
        assert_eq!(
            (line.active, line.culled, line.dropped()),
            (playing, 4 - u64::from(playing), 0)
        );
    }
}

#[test]
fn the_advised_cap_is_enough_for_the_same_run() {
    let spark = plain("Spark");
    let run = |cap: u32| {
        let (mut stage, _) = stage_with(vec![EffectRow { cap, ..row(&spark) }], 100);
        for _ in 0..30 {
            play(&mut stage, &[(&spark, 0.0)]);
            stage.steps(9);
        }
        lines(&stage).remove(0)
    };
    let tight = run(4);
    assert_eq!((tight.peak, tight.over_cap), (4, 26));
    assert_eq!(
        tight.advice().unwrap(),
        format!("Raise its cap to {}", tight.recommended_cap().unwrap())
    );
    let roomy = run(tight.recommended_cap().unwrap());
    assert_eq!((roomy.dropped(), roomy.advice(), roomy.peak), (0, None, 12));
    assert!(tight.wanted.abs_diff(roomy.peak) <= 1);
}
