use cubeworld::{glam::*, space::*};

const YEAR: f64 = 365.0 * 86_400.0;

fn galaxy(seed: u64) -> Galaxy {
    Galaxy::new(seed, &GalaxySettings::default()).unwrap()
}

/// Settings at the ends of their ranges, which differ by seed.
fn extreme(seed: u64) -> GalaxySettings {
    let pick = |bit: u32, low, high| if seed >> bit & 1 == 0 { low } else { high };
    GalaxySettings {
        systems: 4,
        min_planets: pick(0, 1, 8),
        max_planets: 8,
        max_moons: 3,
        moon_chance: pick(1, 0, 1) as f32,
        home_size: pick(2, 16, 1024),
        planet_size: pick(3, 17, 1024),
        moon_size: pick(4, 16, 1023),
        star_size: pick(5, 16, 1024),
        gravity_margin: 25.0,
        moon_gap: 1.0,
        orbit_gap: 1.0,
        system_gap: 5000.0,
        max_tilt: pick(6, 0, 90) as f32,
        ..GalaxySettings::default()
    }
}

/// The nearest that two bodies of a system can ever be, whatever their axes and phases.
fn least_distance(system: &System, a: usize, b: usize) -> f64 {
    let (first, second) = (&system.bodies[a], &system.bodies[b]);
    if second.parent == Some(a) {
        return second.orbit_radius;
    }
    if first.parent == second.parent {
        return (first.orbit_radius - second.orbit_radius).abs();
    }
    let shell = |body: &Body| match body.role {
        Role::Moon => (system.bodies[body.parent.unwrap()].orbit_radius, body.orbit_radius),
        _ => (body.orbit_radius, 0.0),
    };
    let ((r, dr), (s, ds)) = (shell(first), shell(second));
    (r - s).abs() - dr - ds
}

#[test]
fn home_has_a_moon_and_no_gravity_radii_can_ever_overlap() {
    for (seed, settings) in
        (0..1000).flat_map(|n| [(n, GalaxySettings::default()), (n, extreme(n))])
    {
        let galaxy = Galaxy::new(seed, &settings).unwrap();
        assert!(galaxy.bodies_of(0).any(|(_, body)| body.parent == galaxy.home().body));
        for (number, system) in galaxy.systems().iter().enumerate() {
            for (b, second) in system.bodies.iter().enumerate() {
                assert!(second.gravity_radius > (second.size as f64 / 2.0 + 64.0) * 3f64.sqrt());
                assert!(second.size % 2 == 0 && (16..=1024).contains(&second.size));
                assert_eq!(second.orbit.is_none(), second.role == Role::Star);
                let mut cycles = second.orbit.into_iter().chain([second.spin]);
                assert!(cycles.all(|cycle| cycle.tilt() <= settings.max_tilt as f64 + 1e-3));
                for (a, first) in system.bodies[..b].iter().enumerate() {
                    let room = least_distance(system, a, b);
                    assert!(room > first.gravity_radius + second.gravity_radius, "{seed} {a} {b}");
                }
            }
            for other in &galaxy.systems()[..number] {
                let gap =
                    other.position.distance(system.position) - other.radius() - system.radius();
                assert!(gap >= settings.system_gap as f64, "{seed}");
            }
        }
    }
}

#[test]
fn a_point_within_a_gravity_radius_has_that_body_as_its_reference() {
    for seed in 0..1000 {
        let (galaxy, time) = (galaxy(seed), seed as f64 * 977.0);
        let space = Reference { system: seed as usize % 12, body: None };
        for (at, body) in galaxy.bodies_of(space.system) {
            let centre = galaxy.locate(at, space, time).position;
            let out = dvec3(time.sin(), time.cos(), (time * 3.0).sin()).normalize();
            let reference =
                |by| galaxy.reference_at(centre + out * (body.gravity_radius + by), space, time);
            assert_eq!([reference(-0.5), reference(0.5)], [at, space]);
        }
    }
}

#[test]
fn after_a_year_nothing_has_drifted_and_one_step_equals_many() {
    let stepped: f64 = (0..(YEAR * 4.0) as u32).map(|_| 0.25).sum();
    for seed in 0..1000 {
        let (galaxy, space) = (galaxy(seed), Reference { system: 0, body: None });
        for (at, body) in galaxy.bodies_of(0) {
            let parent = Reference { body: body.parent, ..at };
            let pose = galaxy.locate(at, parent, YEAR);
            assert!((pose.position.length() - body.orbit_radius).abs() < 1e-6);
            assert_eq!(galaxy.locate(at, parent, stepped), pose);
            let pole = galaxy.locate(at, space, YEAR).rotation * DVec3::ONE.normalize();
            assert!(pole.distance(body.spin.axis) < 1e-9);
        }
    }
}

#[test]
fn a_planet_is_back_after_its_period_and_opposite_after_half() {
    let (galaxy, space) = (galaxy(3), Reference { system: 0, body: None });
    let period = galaxy.body(galaxy.home()).unwrap().orbit.unwrap().period;
    let at = |turns: f64| galaxy.locate(galaxy.home(), space, turns * period).position;
    assert!(at(0.0).distance(at(9000.0)) < 1e-3 && at(0.0).distance(-at(0.5)) < 1e-6);
}

#[test]
fn a_new_game_starts_by_day_and_has_its_first_sunset_under_the_moon() {
    for seed in 0..1000 {
        let galaxy = galaxy(seed);
        let star = Reference { system: 0, body: Some(0) };
        let height = |time| galaxy.locate(star, galaxy.home(), time).position.normalize().y;
        assert!(height(0.0) > 0.2, "{seed}");
        let dusk = (0..800).map(f64::from).find(|&time| height(time) < 0.0).unwrap();
        let moon = galaxy.locate(Reference { system: 0, body: Some(2) }, galaxy.home(), dusk);
        assert!(moon.position.y > 0.0, "{seed}");
    }
}

#[test]
fn more_systems_leave_the_first_ones_alone_and_all_names_differ() {
    let large = Galaxy::new(5, &GalaxySettings { systems: 1000, ..Default::default() }).unwrap();
    for (few, many) in galaxy(5).systems().iter().zip(large.systems()) {
        assert_eq!(few.bodies, many.bodies);
    }
    let bodies = large.systems().iter().flat_map(|system| &system.bodies);
    let names: std::collections::HashSet<_> = bodies.clone().map(|body| &body.name).collect();
    assert_eq!(names.len(), bodies.count());
}

/// Saves know bodies by these, so a change here strands what players have built.
#[test]
fn the_bodies_of_a_seed_never_change() {
    let galaxy = galaxy(5);
    let bodies = galaxy
        .bodies_of(1)
        .map(|(_, b)| format!("{:?} {} {} {:x}", b.address, b.kind, b.size, b.seed >> 48));
    assert_eq!(
        bodies.collect::<Vec<_>>().join(", "),
        "[1, 0, 0] Star 130 e8f9, [1, 1, 0] Desert 102 935d, [1, 1, 1] Moon 60 b242, \
         [1, 2, 0] Forest 118 7ef, [1, 2, 1] Moon 50 5f9, [1, 2, 2] Moon 54 be3c, \
         [1, 3, 0] IcePlain 114 d6ce, [1, 3, 1] Moon 44 29c9"
    );
}

#[test]
fn settings_out_of_range_are_refused_by_name() {
    let stock = GalaxySettings::default;
    for (field, settings) in [
        ("systems", GalaxySettings { systems: u32::MAX, ..stock() }),
        ("max_planets", GalaxySettings { max_planets: 1, ..stock() }),
        ("day", GalaxySettings { day: f32::NAN, ..stock() }),
        ("moon_kinds", GalaxySettings { moon_kinds: vec![], ..stock() }),
    ] {
        let error = Galaxy::new(1, &settings).unwrap_err().to_string();
        assert!(error.starts_with(&format!("Galaxy, field `{field}`: ")), "{error}");
    }
}
