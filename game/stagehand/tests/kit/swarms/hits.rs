use super::*;
use crate::parts::*;
use fyrox::scene::{collider::BitMask, rigidbody::RigidBodyType};
use fyrox_stagehand::{pool::PoolRow, vfx::VfxManager};

fn targets_of(hits: &[SwarmHit]) -> Vec<Handle<Node>> {
    hits.iter().map(|hit| hit.target).collect()
}

#[test]
fn the_target_hears_where_and_with_what_in_any_node_order() {
    for target_is_first in [true, false] {
        let (mut stage, trace) = (Stage::bare(), Trace::default());
        let heard = trace.clone();
        let listener = Hook::on_update(move |_, ctx| {
            for SwarmHit { projectile: it, normal, .. } in ctx.swarm_hits() {
                let source = ctx.scene.graph[it.source].name();
                heard.push(format!(
                    "{:.2} {} {} {} {source}",
                    it.position.x, normal.x, it.damage, it.tag
                ));
            }
        });
        let mut target =
            Some(at("Target", 3.0, 0.0).with_script(listener).with_script(SwarmTarget::default()));
        target.take_if(|_| target_is_first).map(|base| stage.add(base));
        let mut range = Range::on(stage, named("Swarm"), Space::TwoD, |_| ());
        target.map(|base| range.stage.add(base));
        let swarm = range.node;
        range.stage.act(move |ctx| {
            ctx.swarm(swarm).fire(Vector::z(), Vector::x()).damage(7.0).tag(42).go().unwrap()
        });
        range.steps(100);
        assert_eq!(trace.take(), ["2.40 -1 7 42 Actor"]);
        assert_eq!((range.swarm().stats().hits, range.swarm().live()), (1, 0));
    }
}

#[test]
fn a_fast_one_tunnels_through_no_shape() {
    let shapes = [
        TargetShape::Ball { radius: 0.01 },
        TargetShape::Capsule { radius: 0.01, height: 1.0 },
        TargetShape::Box { size: Vector::new(0.0, 1.0, 1.0) },
    ];
    for (space, shape) in
        [Space::TwoD, Space::ThreeD].into_iter().flat_map(|it| shapes.map(|shape| (it, shape)))
    {
        let mut range = Range::new(space, |swarm| swarm.hits.radius = 0.0);
        let target = range.target(xy(700.0, 0.0), shape);
        range.fire(Vector::zeros(), xy(100_000.0, 0.0));
        let hits = range.steps(1);
        assert_eq!(targets_of(&hits), [target], "{shape:?}");
        assert_near(hits[0].projectile.position, xy(700.0, 0.0), 0.011);
    }
}

#[test]
fn it_pierces_as_many_as_it_may_and_each_only_once() {
    for speed in [1.0, 6000.0] {
        let mut range =
            Range::new(Space::TwoD, |swarm| swarm.hits.at_target = AtTarget::Pierce { times: 2 });
        let row = [1.0, 2.0, 3.0, 4.0].map(|x| range.ball(x, 0.0));
        range.stage.graph()[row[0]].add_script(SwarmTarget::new(TargetShape::Ball { radius: 0.7 }));
        range.fire(Vector::zeros(), xy(speed, 0.0));
        assert_eq!(targets_of(&range.steps(280)), row[..3]);
        assert_eq!(range.control().live(), 0);
    }
}

#[test]
fn it_bounces_off_a_target_by_the_normal_and_uses_the_rest_of_its_step() {
    let mut range = Range::new(Space::TwoD, |swarm| {
        swarm.hits.at_target = AtTarget::Bounce { times: 1 };
        (swarm.hits.radius, swarm.hits.bounciness) = (0.0, 0.5);
    });
    range.target(xy(0.0, -0.5), TargetShape::Box { size: Vector::new(20.0, 1.0, 1.0) });
    range.fire(xy(-1.0, 1.0), xy(120.0, -120.0));
    range.steps(1);
    assert_near(range.all()[0].position, xy(0.5, 0.5), 0.002);
    assert_near(range.all()[0].velocity, xy(60.0, 60.0), 0.001);
    range.ball(3.0, 3.0);
    assert_eq!((range.steps(5).len(), range.control().live()), (1, 0));
}

#[test]
fn it_passes_other_layers_its_source_and_what_is_disabled_or_gone() {
    let mut range = Range::new(Space::TwoD, |_| ());
    let [friend, source, disabled, gone, foe] =
        [1.0, 2.0, 3.0, 4.0, 5.0].map(|x| range.ball(x, 0.0));
    *range.stage.graph().try_get_script_of_mut::<SwarmTarget>(friend).unwrap().layers = BitMask(2);
    range.stage.graph()[disabled].set_enabled(false);
    range.stage.graph().remove_node(gone);
    range.control().fire(Vector::zeros(), Vector::x()).source(source).go().unwrap();
    assert_eq!(targets_of(&range.steps(90)), [foe]);
    range.control().fire(xy(9.0, 0.0), -Vector::x()).layers(2).go().unwrap();
    assert_eq!(targets_of(&range.steps(120)), [friend]);
}

#[test]
fn it_ends_or_bounces_at_the_scenes_colliders_and_leaves_the_one_that_it_starts_in() {
    for space in [Space::TwoD, Space::ThreeD] {
        let mut range = Range::new(space, |_| ());
        let walls = [0.0, 4.0].map(|x| {
            let graph = range.stage.graph();
            let body = match space {
                Space::TwoD => body_2d(graph, at("Wall", x, 0.0), RigidBodyType::Static, 0.0),
                Space::ThreeD => body_3d(graph, at("Wall", x, 0.0)),
            };
            if let Some(body) = graph[body].cast_mut::<fyrox::scene::rigidbody::RigidBody>() {
                body.set_body_type(RigidBodyType::Static);
            }
            graph[body].children()[0]
        });
        range.ball(5.0, 0.0);
        range.steps(3);
        let shoot = |range: &mut Range, rule, speed| {
            range.swarm().hits.at_scenery = rule;
            range.fire(Vector::zeros(), xy(speed, 0.0));
            range.steps(120)
        };
        assert!(!shoot(&mut range, AtScenery::Ignore, 10.0)[0].is_scenery);
        let hits = shoot(&mut range, AtScenery::End, 9000.0);
        assert!(targets_of(&hits) == [walls[1]] && hits[0].is_scenery);
        assert_near(hits[0].projectile.position, xy(3.4, 0.0), 1e-3);
        let hits = shoot(&mut range, AtScenery::Bounce { times: 2 }, 10.0);
        assert_eq!(targets_of(&hits), [walls[1], walls[0], walls[1]]);
        range.swarm().hits.scenery_groups = BitMask(0);
        assert!(!shoot(&mut range, AtScenery::End, 10.0)[0].is_scenery);
    }
}

#[test]
fn a_hit_plays_a_pooled_effect_where_it_is() {
    let spark = prefab_of("Spark", |scene| particles(&mut scene.graph, false));
    let mut stage = Stage::new(vec![PoolRow::new(&spark, 2)]);
    stage.add(named("Effects").with_script(VfxManager::default()));
    let mut range =
        Range::on(stage, named("Swarm"), Space::TwoD, |swarm| swarm.hits.effect = Some(spark));
    range.ball(0.0, 2.0);
    range.fire(Vector::zeros(), xy(0.0, 600.0));
    range.steps(2);
    let place = range.stage.graph().find_by_name_from_root("Spark").unwrap().1.global_position();
    assert_near(place, xy(0.0, 1.4), 1e-3);
    assert_eq!(range.stage.counts().active, 1);
}
