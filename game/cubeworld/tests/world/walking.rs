use crate::support::*;
use cubeworld::{glam::*, *};
use proptest::prelude::*;

/// Steps while checking that the view is smooth and the player is above the ground of a bare cube.
/// Returns the zones entered.
fn watch(walker: &mut Walker, planet: &Planet, input: Input, steps: u32) -> Vec<Face> {
    let half = planet.size() as f32 / 2.0;
    let mut zones = vec![];
    for _ in 0..steps {
        let before = walker.clone();
        step(walker, planet, input);
        assert!(walker.look().angle_between(before.look()).to_degrees() < 4.1);
        assert!(walker.view_up().angle_between(before.view_up()).to_degrees() < 4.1);
        assert!(walker.eye().distance(before.eye()) < 1.0);
        assert!(walker.position().abs().max_element() > half - 0.01, "fell in: {walker:?}");
        let clearance = (walker.eye().abs() - half).max(Vec3::ZERO).length();
        assert!(clearance > 0.5, "the eye is {clearance} m from the ground: {walker:?}");
        zones.extend((walker.zone() != before.zone()).then_some(walker.zone()));
    }
    zones
}

fn edges() -> impl Iterator<Item = (Face, Face)> {
    let pairs = Face::ALL.into_iter().flat_map(|from| Face::ALL.map(|to| (from, to)));
    pairs.filter(|(from, to)| from.normal().dot(to.normal()) == 0)
}

#[test]
fn each_edge_is_crossed_both_ways_with_one_smooth_change_of_zone() {
    let planet = bare(32);
    assert_eq!(edges().count(), 24);
    for (from, to) in edges() {
        for (forward, jump) in [(1.0, false), (0.3, false), (1.0, true), (0.3, true)] {
            let mut walker = facing(&planet, from.up() * 16.0 + to.up() * 14.0, to.up());
            let input = Input { forward, jump, ..Input::default() };
            assert_eq!(watch(&mut walker, &planet, input, 180), [to]);
            assert_eq!(watch(&mut walker, &planet, Input::default(), 90), []);
            assert!(walker.grounded());
            assert!(walker.view_up().abs_diff_eq(to.up(), 1e-3));
            assert!(walker.look().abs_diff_eq(-from.up(), 1e-3));
        }
    }
}

#[test]
fn each_corner_is_crossed_from_each_face_without_returning_to_a_zone() {
    let planet = bare(32);
    for corner in cells(IVec3::ZERO, IVec3::splat(2)).map(|at| at.as_vec3() * 2.0 - 1.0) {
        for up in Vec3::AXES.map(|axis| axis * corner) {
            for (miss, jump) in [(0.0, false), (0.1, false), (-0.4, false), (0.0, true)] {
                let towards = corner - up;
                let feet = up * 16.0 + towards * 13.0 + towards.cross(up) * miss;
                let mut walker = facing(&planet, feet, towards);
                let mut zones = watch(&mut walker, &planet, Input { jump, ..FORWARD }, 150);
                zones.extend(watch(&mut walker, &planet, Input::default(), 60));
                // Passing beside a corner crosses two edges.
                assert!(matches!(zones.len(), 1 | 2), "{zones:?}");
                assert!(!zones.contains(&Face::of(up)) && walker.grounded());
            }
        }
    }
}

#[test]
fn stopping_or_jumping_anywhere_near_an_edge_does_not_flicker() {
    let planet = bare(32);
    for (from, to) in edges() {
        for steps in 0..40 {
            for jump in [false, true] {
                let mut walker = facing(&planet, from.up() * 16.0 + to.up() * 15.0, to.up());
                let mut zones = watch(&mut walker, &planet, Input { jump, ..FORWARD }, steps);
                zones.extend(watch(&mut walker, &planet, Input { jump, ..Input::default() }, 120));
                assert!(zones.len() <= 1, "{zones:?} after {steps} steps");
            }
        }
    }
}

#[test]
fn shuffling_on_an_edge_does_not_flicker() {
    let planet = bare(32);
    let mut walker = facing(&planet, vec3(16.2, 16.0, 0.0), Vec3::X);
    let shuffle = |forward| watch(&mut walker, &planet, Input { forward, ..FORWARD }, 2);
    assert!([1.0, -1.0].repeat(50).into_iter().flat_map(shuffle).count() <= 1);
}

#[test]
fn a_long_fall_onto_an_edge_or_corner_turns_once_at_most() {
    let planet = bare(32);
    for start in [vec3(60.0, 61.0, 3.0), vec3(-50.0, 50.0, 50.0), vec3(40.0, -70.0, 45.0)] {
        let (mut walker, mut turns) = (Walker::new(start), 0);
        for _ in 0..600 {
            let zone = walker.zone();
            step(&mut walker, &planet, Input::default());
            turns += u32::from(walker.zone() != zone);
        }
        assert!(turns <= 1 && walker.grounded(), "{turns} turns: {walker:?}");
    }
}

#[test]
fn holding_forward_walks_around_the_whole_planet_at_any_frame_rate() {
    for (kind, dt) in stock_kinds().iter().zip([DT, 0.1, 1.0 / 240.0]) {
        let planet = planet(5, DEFAULT_SIZE, kind);
        let mut walker = Walker::new(planet.spawn_point());
        let mut zones = vec![];
        for _ in 0..(104.0 / dt) as u32 {
            walker.step(&planet, FORWARD, &WalkSettings::default(), dt);
            zones.push(walker.zone().name());
        }
        zones.dedup();
        assert_eq!(zones, ["+Y", "-Z", "-Y", "+Z", "+Y"]);
        assert!(walker.distance_walked() > 400.0);
    }
}

#[test]
fn one_block_is_climbed_and_two_are_a_wall() {
    for (height, auto_step, passes) in [(1, true, true), (2, true, false), (1, false, false)] {
        let mut planet = bare(32);
        for y in 16..16 + height {
            planet.set_block(ivec3(0, y, -3), named(&planet, "stone"));
        }
        let mut walker = Walker::new(planet.spawn_point());
        let settings = WalkSettings { auto_step, ..WalkSettings::default() };
        (0..90).for_each(|_| walker.step(&planet, FORWARD, &settings, DT));
        assert_eq!(walker.position().z < -4.0, passes);
    }
}

#[test]
fn a_jump_reaches_the_height_in_the_settings() {
    let planet = bare(32);
    let mut walker = Walker::new(planet.spawn_point());
    let heights = (0..40).map(|_| {
        step(&mut walker, &planet, Input { jump: true, ..Input::default() });
        walker.position().y - 16.0
    });
    assert!((heights.fold(0.0, f32::max) - WalkSettings::default().jump_height).abs() < 0.01);
}

#[test]
fn positive_look_turns_right_and_up() {
    let planet = bare(32);
    let mut walker = Walker::new(planet.spawn_point());
    step(&mut walker, &planet, Input { right: 1.0, ..Input::default() });
    assert!(walker.position().x > 0.5);
    look(&mut walker, &planet, 90.0, 0.0);
    assert!(walker.look().abs_diff_eq(Vec3::X, 1e-5));
    look(&mut walker, &planet, 0.0, 500.0);
    assert!(walker.look().abs_diff_eq(Vec3::Y, 1e-5));
    assert!(walker.view_up().abs_diff_eq(Vec3::NEG_X, 1e-5));
}

#[test]
fn a_walker_inside_blocks_comes_out_on_top() {
    let (planet, mut walker) = (bare(32), Walker::new(vec3(0.5, 3.0, 0.5)));
    step(&mut walker, &planet, Input::default());
    assert_eq!(walker.position(), planet.spawn_point());
}

#[test]
fn senseless_input_and_settings_leave_the_walker_sound() {
    let planet = bare(32);
    for bad in [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 0.0, f32::MIN_POSITIVE] {
        let mut walker = Walker::new(Vec3::splat(bad));
        let input =
            Input { forward: bad, right: bad, jump: true, yaw_degrees: bad, pitch_degrees: bad };
        let settings = WalkSettings {
            speed: bad,
            jump_height: bad,
            gravity: bad,
            turn_speed: bad,
            auto_step: true,
        };
        [bad, DT, bad].into_iter().for_each(|dt| walker.step(&planet, input, &settings, dt));
        assert!(walker.eye().is_finite() && walker.look().is_normalized(), "{bad}");
        Bot::new(1).think(&walker, &planet, bad);
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn wild_play_never_enters_a_block_and_comes_to_rest_in_one_zone(
        moves in prop::collection::vec((-180.0..180.0f32, -70.0..50.0f32, 0..8u32, 1..30u32), 150),
    ) {
        let mut world = world(forest(16));
        let mut walker = Walker::new(world.spawn_point());
        for (yaw, pitch, action, steps) in moves {
            let pitch = pitch - walker.pitch_degrees();
            look(&mut walker, &world, yaw, pitch);
            match action {
                0..=4 => _ = walker.hands().dig(&mut world, REACH),
                _ => _ = walker.hands().place_item(&mut world, REACH, Some("stone")),
            }
            for _ in 0..steps {
                let before = walker.position();
                step(&mut walker, &world, Input { jump: action % 3 == 0, ..FORWARD });
                prop_assert!(walker.position().distance(before) < 3.0);
                for height in [0.1, 0.9, 1.7] {
                    let inside = walker.position() + walker.zone().up() * height;
                    prop_assert!(!world.block(inside.floor().as_ivec3()).is_solid());
                }
            }
        }
        run(&mut walker, &world, Input::default(), 240);
        let rested = walker.clone();
        run(&mut walker, &world, Input::default(), 7);
        prop_assert!(walker.grounded(), "{walker:?}");
        prop_assert_eq!(&walker, &rested);
        let json = serde_json::to_string(&walker).unwrap();
        prop_assert!(serde_json::from_str::<Walker>(&json).is_ok());
    }
}
