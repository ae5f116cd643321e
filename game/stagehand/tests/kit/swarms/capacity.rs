use super::*;
use fyrox_stagehand::{pool::WhenEmpty, testing::scene_mistakes};

/// Fires ten, tagged 0 to 9, into room for four. Gives the tags that are left, and the counts.
fn overfilled(policy: WhenEmpty) -> (Vec<u64>, [u64; 3]) {
    let mut range = Range::new(Space::TwoD, |swarm| {
        (*swarm.capacity, *swarm.maximum, *swarm.when_full) = (4, 7, policy);
    });
    for tag in 0..10 {
        let result = range.control().fire(Vector::zeros(), Vector::x()).tag(tag).go();
        assert!(matches!(result, Ok(_) | Err(SwarmError::Full)));
    }
    let counts = range.swarm().stats().counts;
    (range.all().iter().map(|it| it.tag).collect(), [counts.grown, counts.recycled, counts.refused])
}

#[test]
fn a_full_swarm_grows_recycles_or_refuses() {
    assert_eq!(overfilled(WhenEmpty::Grow { step: 2 }), ((0..7).collect(), [3, 0, 3]));
    assert_eq!(overfilled(WhenEmpty::RecycleOldest), ((6..10).collect(), [0, 6, 0]));
    assert_eq!(overfilled(WhenEmpty::Refuse), ((0..4).collect(), [0, 0, 6]));
}

#[test]
fn a_new_capacity_holds_at_once_and_ends_nothing() {
    let mut range = Range::new(Space::TwoD, |swarm| *swarm.when_full = WhenEmpty::Refuse);
    let ring = Pattern::new(PatternKind::Ring, 100);
    let fired = [30, 50, 10, 0].map(|capacity| {
        *range.swarm().capacity = capacity;
        range.control().fire(Vector::zeros(), Vector::x()).in_pattern(&ring, 0).unwrap()
    });
    let stats = range.swarm().stats();
    assert_eq!((fired, stats.live, stats.counts.refused), ([30, 20, 0, 0], 50, 350));
}

#[test]
fn a_pattern_recycles_only_what_has_flown_so_that_the_capacity_bounds_a_steps_work() {
    let mut range = Range::new(Space::TwoD, |swarm| {
        (*swarm.capacity, *swarm.when_full) = (100, WhenEmpty::RecycleOldest);
        swarm.on_death.count = MAX_PATTERN_COUNT;
    });
    range.control().fire(Vector::zeros(), Vector::x()).for_seconds(0.01).go().unwrap();
    range.steps(2);
    let stats = range.swarm().stats();
    assert_eq!((stats.live, stats.counts.spawns, stats.counts.refused), (100, 101, 99_900));

    let ring = Pattern::new(PatternKind::Ring, 60);
    let fired = [0, 1, 2]
        .map(|volley| range.control().fire(Vector::zeros(), Vector::x()).in_pattern(&ring, volley));
    assert_eq!(fired, [Ok(60), Ok(40), Ok(0)]);
}

#[test]
fn it_holds_a_million() {
    let mut range = Range::new(Space::ThreeD, |swarm| *swarm.capacity = 1_000_000);
    let ring = Pattern::new(PatternKind::Ring, MAX_PATTERN_COUNT);
    for volley in 0..10 {
        range.control().fire(Vector::zeros(), Vector::x()).in_pattern(&ring, volley).unwrap();
    }
    range.steps(2);
    let stats = range.swarm().stats();
    assert_eq!((stats.live, stats.counts.recommended), (1_000_000, 1_250_000));
}

#[test]
fn a_number_that_is_not_finite_is_refused_by_name_and_changes_nothing() {
    let mut range = Range::new(Space::ThreeD, |_| ());
    let handle = range.fire(Vector::zeros(), Vector::x());
    let before = range.all();
    for bad in [f32::NAN, f32::INFINITY, f32::MAX] {
        let (mut swarm, here, wild) = (range.control(), Vector::x(), Vector::y() * bad);
        let mut fan = Pattern::new(PatternKind::Fan { degrees: bad }, 3);
        let mut errors = vec![
            ("position", swarm.fire(wild, here).go().err()),
            ("direction", swarm.fire(here, wild).go().err()),
            ("velocity", swarm.fire(here, here).speed(bad).go().err()),
            ("lifetime", swarm.fire(here, here).for_seconds(bad).go().err()),
            ("damage", swarm.fire(here, here).damage(bad).go().err()),
            ("Degrees", swarm.fire(here, here).in_pattern(&fan, 0).err()),
            ("velocity", swarm.change(handle, |it| it.velocity = wild).err()),
            ("age", swarm.change_within(here, 5.0, |it| it.age = bad).err()),
            ("radius", swarm.remove_within(here, bad).err()),
        ];
        (fan.kind, fan.count) = (PatternKind::Ring, u32::MAX);
        errors.push(("Count", swarm.fire(here, here).in_pattern(&fan, 0).err()));
        for (name, error) in errors {
            assert!(error.is_some_and(|error| error.to_string().contains(name)), "{name} {bad}");
        }
    }
    assert_eq!(range.all(), before);
}

#[test]
fn a_bad_setting_is_named_by_check_and_once_in_the_log_and_the_swarm_waits() {
    type Spoil = fn(&mut Swarm);
    let cases: [(&str, Spoil); 4] = [
        ("Capacity", |swarm| *swarm.capacity = MAX_SWARM_CAPACITY + 1),
        ("Drag", |swarm| swarm.motion.drag = f32::NAN),
        ("Radius", |swarm| swarm.hits.radius = -1.0),
        ("Columns", |swarm| swarm.look.columns = 0),
    ];
    for (field, spoil) in cases {
        let mut range = Range::on(Stage::bare(), named("Spoilt"), Space::TwoD, |_| ());
        range.fire(Vector::zeros(), Vector::x());
        spoil(range.swarm());
        range.steps(3);
        let error =
            range.control().fire(Vector::zeros(), Vector::x()).go().unwrap_err().to_string();
        assert!(error.contains(field) && range.all().len() == 1, "{error}");
        assert_eq!(range.stage.logged(&format!("Node \"Spoilt\": Swarm field {field}")).len(), 1);
        let engine = &range.stage.run.engine;
        let found =
            scene_mistakes(&engine.scenes[range.stage.scene], &engine.resource_manager, |_, _| {
                Vec::new()
            });
        assert_eq!(found, [(range.node, format!("node \"Spoilt\": {error}"))]);
    }
}

#[test]
fn a_target_with_no_finite_place_or_far_away_spoils_no_other_hit() {
    let mut range = Range::new(Space::ThreeD, |_| ());
    for x in [3e30, f32::NAN, 1e7] {
        range.ball(x, 0.0);
    }
    range.target(xy(0.0, 5.0), TargetShape::Ball { radius: f32::NAN });
    let near = range.ball(2.0, 0.0);
    range.fire(Vector::zeros(), xy(5.0, 0.0));
    assert_eq!(range.steps(60).iter().map(|hit| hit.target).collect::<Vec<_>>(), [near]);
}
