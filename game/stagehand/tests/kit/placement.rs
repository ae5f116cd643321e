//! World space is world space, in this frame.

use crate::{effects, parts::*, support::*};
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        math::Matrix4Ext,
    },
    graph::SceneGraph,
    scene::transform::TransformBuilder,
};
use fyrox_stagehand::{
    feel::{Feedback, Impact},
    pool::{PoolRow, Reset, SpawnError},
    Services,
};
use proptest::prelude::*;
use std::f32::consts::PI;

fn vector(range: std::ops::Range<f32>) -> impl Strategy<Value = Vector3<f32>> {
    prop::array::uniform3(range).prop_map(Vector3::from)
}

/// Position, rotation and scale. Half turns, mirrors and no change at all are common.
fn pose() -> impl Strategy<Value = (Vector3<f32>, UnitQuaternion<f32>, Vector3<f32>)> {
    let turn = prop_oneof![Just(Vector3::zeros()), Just(Vector3::y() * PI), vector(-2.0..2.0)];
    let factor = prop_oneof![Just(1.0), Just(-1.0), 0.5..2.0f32];
    (
        vector(-9.0..9.0),
        turn.prop_map(UnitQuaternion::new),
        prop::array::uniform3(factor).prop_map(Vector3::from),
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_spawn_below_parents_that_have_just_moved_lands_where_the_matrices_say(
        parents in prop::collection::vec(pose(), 1..4),
        place in vector(-9.0..9.0),
        aim in prop_oneof![Just(Vector3::x()), vector(0.1..1.0), vector(-1.0..-0.1)],
        reset in prop_oneof![Just(Reset::Full), Just(Reset::RootOnly)],
        below_anchor: bool,
    ) {
        let thing = plain("Thing");
        let mut stage = Stage::new(vec![PoolRow { reset, ..PoolRow::new(&thing, 1) }]);
        let used = stage.spawn(&thing);
        stage.pools().release(used).unwrap();
        let mut chain = vec![stage.manager];
        for _ in 1..parents.len() {
            let above = stage.add(named("Parent"));
            stage.graph().link_nodes(*chain.last().unwrap(), above);
            chain.push(above);
        }
        stage.steps(1);
        let mut to_world = Matrix4::identity();
        for (&node, &(position, rotation, scale)) in chain.iter().zip(&parents) {
            stage.graph()[node].local_transform_mut().set_position(position).set_rotation(rotation).set_scale(scale);
            to_world = Matrix4::new_translation(&position) * rotation.to_homogeneous() * Matrix4::new_nonuniform_scaling(&scale) * to_world;
        }
        let mut pools = stage.pools();
        let spawn = pools.spawn(&thing).at(place).facing(aim);
        let node = if below_anchor { spawn } else { spawn.below(chain[0]) }.go().unwrap().node();
        for _ in 0..2 {
            let node = &stage.graph()[node];
            for world in [to_world * node.local_transform().matrix(), node.global_transform()] {
                prop_assert!((world.position() - place).norm() < 1e-3, "{}", world.position());
                prop_assert!((world.look().normalize() - aim.normalize()).norm() < 1e-3, "{}", world.look());
            }
            stage.steps(1);
        }
    }
}

#[test]
fn an_effect_keeps_up_with_a_node_that_a_later_script_moves() {
    let glow = plain("Glow");
    let (mut stage, _) = effects::stage_with(vec![effects::row(&glow)], 9);
    let runner = stage.add(named("Runner").with_script(Hook::on_update(|_, ctx| {
        ctx.scene.graph[ctx.handle].local_transform_mut().offset(Vector3::x() * 30.0 * ctx.dt);
    })));
    stage.act(move |ctx| drop(ctx.effects().play(&glow).following(runner)));
    for _ in 0..9 {
        stage.steps(1);
        let graph = stage.graph();
        assert_eq!(
            graph.find_by_name_from_root("Glow").unwrap().1.global_position(),
            graph[runner].global_position()
        );
    }
}

#[test]
fn an_effect_in_a_feedback_list_multiplies_the_scale_that_it_was_made_with() {
    let small = TransformBuilder::new().with_local_scale(Vector3::repeat(0.25)).build();
    let puff = prefab("Puff", named("").with_local_transform(small));
    for (scale, expected) in [(1.0, 0.25), (2.0, 0.5)] {
        let (mut stage, _) = effects::stage_with(vec![effects::row(&puff)], 9);
        let list = [Feedback::Effect { prefab: Some(puff.clone()), scale }];
        stage.act(move |ctx| ctx.feel().play(&list, Impact::default()));
        let (_, puff) = stage.graph().find_by_name_from_root("Puff").unwrap();
        assert_eq!(**puff.local_transform().scale(), Vector3::repeat(expected));
    }
}

#[test]
fn a_nan_or_an_infinity_reaches_no_node_and_is_logged_once() {
    let thing = plain("Nowhere thing");
    let mut stage = Stage::new(vec![PoolRow::new(&thing, 1)]);
    let target = body_3d(stage.graph(), named("Target"));
    for bad in [Vector3::<f32>::zeros().normalize(), Vector3::x() * f32::INFINITY] {
        let thing = thing.clone();
        let results = stage.act(move |ctx| {
            let impact = Impact { target, direction: bad, ..Impact::default() };
            ctx.feel().play(&[Feedback::Knockback { speed: 4.0, lift: 2.0 }], impact);
            let mut pools = ctx.pools();
            [
                pools.spawn(&thing).at(bad).go(),
                pools.spawn(&thing).facing(bad).go(),
                pools.spawn(&thing).scaled(bad).go(),
            ]
        });
        assert!(
            results.iter().all(|result| matches!(result, Err(SpawnError::NotFinite(_)))),
            "{results:?}"
        );
        let velocity = stage.graph()[target].as_rigid_body().lin_vel();
        assert!(velocity.x == 0.0 && velocity.y > 1.0, "{velocity}");
    }
    assert_eq!(stage.logged("Node \"Actor\": Cannot spawn Nowhere thing").len(), 1);
    assert_eq!(stage.logged("played feedback whose point or direction is NaN").len(), 1);
}
