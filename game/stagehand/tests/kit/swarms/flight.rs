use super::*;

/// The projectile a second after it was fired along X at 6 metres a second.
fn after_a_second(space: Space, set_up: impl FnOnce(&mut Motion)) -> Projectile {
    let mut range = Range::new(space, |swarm| set_up(&mut swarm.motion));
    range.fire(Vector::zeros(), xy(6.0, 0.0));
    range.steps(60);
    range.all()[0]
}

#[test]
fn each_part_of_the_motion_does_what_its_tooltip_says() {
    let velocity = |set_up: fn(&mut Motion)| after_a_second(Space::TwoD, set_up).velocity;
    assert_near(after_a_second(Space::TwoD, |_| ()).position, xy(6.0, 0.0), 1e-4);
    assert_near(velocity(|it| it.acceleration = 4.0), xy(10.0, 0.0), 1e-3);
    assert_near(velocity(|it| it.acceleration = -20.0), xy(0.001, 0.0), 1e-5);
    assert_near(velocity(|it| (it.acceleration, it.top_speed) = (4.0, 7.0)), xy(7.0, 0.0), 1e-4);
    assert_near(velocity(|it| it.gravity = Vector::new(0.0, -10.0, 5.0)), xy(6.0, -10.0), 1e-3);
    assert_near(velocity(|it| it.drag = 1.0), xy(6.0 / std::f32::consts::E, 0.0), 1e-3);
    assert_near(velocity(|it| it.turning = 90.0), xy(0.0, 6.0), 1e-3);
    let turned = after_a_second(Space::ThreeD, |it| it.turning = 90.0).velocity;
    assert_near(turned, Vector::z() * -6.0, 1e-3);
}

#[test]
fn one_that_starts_at_rest_accelerates_the_way_that_it_was_aimed() {
    let mut range = Range::new(Space::TwoD, |swarm| {
        (swarm.motion.speed, swarm.motion.acceleration) = (0.0, 3.0)
    });
    range.control().fire(Vector::zeros(), -Vector::x()).go().unwrap();
    range.steps(60);
    assert_near(range.all()[0].velocity, xy(-3.0, 0.0), 0.002);
}

#[test]
fn it_ends_at_its_lifetime_to_the_frame() {
    let mut range = Range::new(Space::TwoD, |swarm| swarm.motion.lifetime = 2.0);
    range.fire(Vector::zeros(), Vector::x());
    range.control().fire(Vector::zeros(), Vector::x()).for_seconds(0.5).go().unwrap();
    let lives: Vec<_> =
        [29, 1, 89, 1].map(|steps| (range.steps(steps), range.control().live()).1).into();
    assert_eq!(lives, [2, 1, 1, 0]);
}

#[test]
fn homing_turns_no_faster_than_its_rate_and_finds_a_target_that_is_right_behind() {
    for space in [Space::TwoD, Space::ThreeD] {
        let mut range = Range::new(space, |swarm| swarm.motion.homing = 180.0);
        let (near, far) = (range.ball(-8.0, 0.0), range.ball(0.0, 12.0));
        range.fire(Vector::zeros(), xy(6.0, 0.0));
        range.steps(30);
        let velocity = range.all()[0].velocity;
        assert!(velocity.x.abs() < 0.01 && (velocity.norm() - 6.0).abs() < 1e-3, "{velocity:?}");
        assert_eq!(range.steps(200)[0].target, near);
        range.swarm().motion.homing_target = far;
        range.fire(Vector::zeros(), xy(6.0, 0.0));
        assert_eq!(range.steps(200)[0].target, far);
    }
}

#[test]
fn a_handle_steers_and_removes_its_own_projectile_and_a_stale_one_does_nothing() {
    let mut range = Range::new(Space::TwoD, |_| ());
    let handles: Vec<_> = (0..100).map(|at| range.fire(xy(at as f32, 0.0), Vector::y())).collect();
    assert_eq!(range.control().remove_within(Vector::z() * 50.0, 69.5), Ok(70));
    range.steps(1);
    let newer = range.fire(Vector::zeros(), Vector::y());
    let before = range.all();
    let mut other = Range::new(Space::TwoD, |_| ());
    other.stage.add(named("Moves the next node along"));
    other.node = other.stage.graph().add_node(Node::new(Swarm::default()));
    let foreign = (0..80).map(|_| other.fire(Vector::zeros(), Vector::y())).last().unwrap();
    for stale in [handles[0], handles[69], foreign, ProjectileHandle::default()] {
        let mut swarm = range.control();
        assert_eq!(swarm.change(stale, |it| it.velocity.x = 9.0), Ok(false));
        assert!(swarm.get(stale).is_none() && !swarm.remove(stale));
    }
    assert_eq!(range.all(), before);

    let mut swarm = range.control();
    assert_eq!(swarm.get(handles[70]).unwrap().position.x, 70.0);
    assert_eq!(swarm.change(handles[99], |it| it.velocity = xy(60.0, 0.0)), Ok(true));
    assert_eq!(swarm.change_within(xy(80.0, 0.0), 1.5, |it| it.velocity *= -1.0), Ok(3));
    assert!(swarm.remove(newer) && !swarm.remove(newer));
    range.steps(1);
    assert_near(range.control().get(handles[99]).unwrap().position, xy(100.0, 1.0 / 60.0), 1e-4);
    assert_near(range.control().get(handles[81]).unwrap().position, xy(81.0, 0.0), 1e-4);
}

#[test]
fn its_bounding_box_holds_the_live_projectiles_and_no_others() {
    let mut range = Range::new(Space::ThreeD, |swarm| swarm.look.size = [0.6, 0.8].into());
    let places =
        [Vector::new(-3.0, 1.0, 2.0), Vector::new(500.0, 0.0, 0.0), Vector::new(4.0, 5.0, 6.0)];
    let handles = places.map(|place| range.fire(place, Vector::x()));
    range.control().remove(handles[1]);
    let node = range.node;
    let bounds = range.stage.graph()[node].world_bounding_box();
    assert_near(bounds.min, places[0].add_scalar(-0.5), 1e-5);
    assert_near(bounds.max, places[2].add_scalar(0.5), 1e-5);
}
