use super::*;

/// The directions of one volley along Y, in whole degrees from it.
fn angles(kind: PatternKind, count: u32, volley: u64) -> Vec<i32> {
    let mut range = Range::new(Space::TwoD, |_| ());
    range
        .control()
        .fire(Vector::zeros(), Vector::y())
        .in_pattern(&Pattern::new(kind, count), volley)
        .unwrap();
    range
        .all()
        .iter()
        .map(|it| (-it.velocity.x).atan2(it.velocity.y).to_degrees().round() as i32)
        .collect()
}

fn emitting(space: Space, emitter: SwarmEmitter) -> Range {
    Range::on(Stage::bare(), named("Swarm").with_script(emitter), space, |_| ())
}

#[test]
fn each_kind_spreads_as_it_says_in_a_plane() {
    assert_eq!(angles(PatternKind::Ring, 3, 5), [0, 120, -120]);
    assert_eq!(angles(PatternKind::Fan { degrees: 60.0 }, 4, 0), [-30, -10, 10, 30]);
    assert_eq!(angles(PatternKind::Fan { degrees: 60.0 }, 1, 0), [0]);
    assert_eq!(angles(PatternKind::Spiral { degrees: 10.0 }, 2, 3), [30, -150]);
    let burst = angles(PatternKind::Burst { degrees: 90.0, speed_spread: 0.0 }, 500, 0);
    let (least, most) = (burst.iter().min().unwrap(), burst.iter().max().unwrap());
    assert!((-45..-40).contains(least) && (41..=45).contains(most));
}

#[test]
fn in_3d_a_ring_lies_level_or_fills_a_sphere_and_a_fan_fills_a_cone() {
    let directions = |kind, is_spherical| {
        let (mut range, mut pattern) = (Range::new(Space::ThreeD, |_| ()), Pattern::new(kind, 400));
        pattern.is_spherical = is_spherical;
        range
            .control()
            .fire(Vector::zeros(), Vector::z())
            .speed(1.0)
            .in_pattern(&pattern, 0)
            .unwrap();
        range.all().iter().map(|it| it.velocity).collect::<Vec<_>>()
    };
    assert!(directions(PatternKind::Ring, false).iter().all(|it| it.y.abs() < 1e-6));
    let sphere = directions(PatternKind::Ring, true);
    for axis in [Vector::x(), Vector::y(), -Vector::z()] {
        let cap = sphere.iter().filter(|it| it.dot(&axis) > 0.5).count();
        assert!((94..=106).contains(&cap), "{cap}");
    }
    let cone = directions(PatternKind::Fan { degrees: 120.0 }, true);
    assert!(cone.iter().all(|it| it.z > 0.499) && cone.iter().any(|it| it.y > 0.8));
}

#[test]
fn a_burst_follows_from_the_seed() {
    let burst = |seed| {
        let mut range = Range::new(Space::TwoD, |_| ());
        range.stage.kit.random.set_seed(seed);
        let pattern = Pattern::new(PatternKind::Burst { degrees: 360.0, speed_spread: 0.5 }, 5);
        (0..2).for_each(|_| {
            _ = range.control().fire(Vector::zeros(), Vector::x()).in_pattern(&pattern, 0)
        });
        range.all()
    };
    assert!(burst(1) == burst(1) && burst(1) != burst(2) && burst(1)[..5] != burst(1)[5..]);
}

#[test]
fn an_emitter_keeps_its_delay_interval_and_count_and_starts_afresh_when_switched() {
    let mut emitter = SwarmEmitter::new(Pattern::new(PatternKind::Ring, 1), 0.25);
    (*emitter.delay, *emitter.volleys) = (0.5, 3);
    let mut range = emitting(Space::TwoD, emitter);
    let lives = [30, 1, 14, 1, 100].map(|steps| (range.steps(steps), range.swarm().live()).1);
    assert_eq!(lives, [0, 1, 1, 2, 3]);
    for is_on in [false, true] {
        *range.swarm().try_get_script_mut::<SwarmEmitter>().unwrap().is_on = is_on;
        range.steps(31);
    }
    assert_eq!(range.swarm().live(), 4);

    let mut range =
        emitting(Space::TwoD, SwarmEmitter::new(Pattern::new(PatternKind::Ring, 1), 0.005));
    range.steps(61);
    assert_eq!(range.swarm().live(), 201);
}

#[test]
fn an_emitter_fires_along_its_node_or_at_its_aim_or_at_the_nearest_target() {
    for (space, forward) in [(Space::TwoD, Vector::y()), (Space::ThreeD, Vector::z())] {
        let aimed = Pattern::new(PatternKind::Aimed { degrees: 0.0 }, 1);
        let mut range = emitting(space, SwarmEmitter::new(aimed, 1.0 / 60.0));
        let latest =
            |range: &mut Range| (range.steps(1), range.all().last().unwrap().velocity / 5.0).1;
        assert_near(latest(&mut range), forward, 1e-5);
        let (_, far) = (range.ball(-3.0, 0.0), range.ball(9.0, 0.0));
        assert_near(latest(&mut range), -Vector::x(), 1e-5);
        *range.swarm().try_get_script_mut::<SwarmEmitter>().unwrap().aim = far;
        assert_near(latest(&mut range), Vector::x(), 1e-5);
    }
}

#[test]
fn an_emitter_with_no_swarm_says_so_once() {
    let mut stage = Stage::bare();
    stage.add(named("Lonely").with_script(SwarmEmitter::default()));
    stage.steps(90);
    assert_eq!(stage.logged("Node \"Lonely\": Swarm Emitter field Swarm is not set").len(), 1);
}

#[test]
fn a_death_fires_a_pattern_that_spares_what_was_hit_and_leaves_none_in_turn() {
    let mut range = Range::new(Space::TwoD, |swarm| {
        swarm.on_death.count = 6;
        swarm.motion.lifetime = 1.0;
    });
    range.ball(2.0, 0.0);
    range.fire(Vector::zeros(), xy(60.0, 0.0));
    let removed = range.fire(Vector::zeros(), Vector::y());
    range.control().remove(removed);
    assert_eq!((range.steps(30).len(), range.swarm().live()), (1, 6));
    range.steps(40);
    assert_eq!(range.swarm().live(), 0);

    let other = range.stage.graph().add_node(Node::new(Swarm::default()));
    *range.swarm().death_swarm = other;
    range.fire(Vector::zeros(), xy(0.0, 3.0));
    range.steps(72);
    range.node = other;
    let distances: Vec<f32> =
        range.all().iter().map(|it| (it.position - xy(0.0, 3.0)).norm()).collect();
    assert!(
        distances.len() == 6 && distances.iter().all(|it| (it - 1.0).abs() < 1e-3),
        "{distances:?}"
    );
}
