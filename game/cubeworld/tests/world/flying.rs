use crate::support::*;
use cubeworld::{glam::*, space::*, *};
use std::collections::HashMap;

struct Trip {
    galaxy: Galaxy,
    time: f64,
    traveller: Traveller,
    worlds: HashMap<[usize; 3], World>,
    fly: FlightSettings,
}

impl Trip {
    fn new(seed: u64) -> Self {
        let galaxy = Galaxy::new(seed, &GalaxySettings::default()).unwrap();
        let walker = Walker::new(planet(seed, 128, &PlanetKind::forest()).spawn_point());
        let traveller = Traveller::walking(galaxy.home(), walker);
        Self { galaxy, time: 0.0, traveller, worlds: HashMap::new(), fly: Default::default() }
    }

    fn load(&mut self) -> Option<[usize; 3]> {
        let body = self.galaxy.body(self.traveller.reference())?;
        let mut kinds = stock_kinds().into_iter().chain([PlanetKind::moon(), PlanetKind::star()]);
        self.worlds.entry(body.address).or_insert_with(|| {
            world(planet(body.seed, body.size, &kinds.find(|kind| kind.name == body.kind).unwrap()))
        });
        Some(body.address)
    }

    fn step(&mut self, wish: Wish, dt: f32) {
        let mut ground = self.load().and_then(|address| self.worlds.get_mut(&address));
        if let Some(ground) = ground.as_mut().filter(|_| wish.dig) {
            self.traveller.hands().dig(ground, REACH);
        }
        let ground = ground.map(|world| &**world);
        if wish.fly {
            self.traveller.toggle_flight(ground).unwrap();
        }
        self.time += dt as f64;
        let settings = (&WalkSettings::default(), &self.fly);
        self.traveller.step((&self.galaxy, self.time), ground, wish.input, settings, dt);
    }

    /// Every body of the galaxy, in the camera's own axes.
    fn picture(&self, traveller: &Traveller) -> Vec<Pose> {
        let bodies = (0..self.galaxy.systems().len()).flat_map(|at| self.galaxy.bodies_of(at));
        let seen = |at| self.galaxy.locate(at, traveller.reference(), self.time);
        bodies.map(|(at, _)| seen(at).relative_to(traveller.camera())).collect()
    }

    /// Lets the pilot land on `target`. Returns the seconds and the references on the way, having
    /// checked that at each change the step was no bigger than in the old frame.
    fn fly_to(&mut self, target: Reference) -> (f64, Vec<Reference>) {
        let (start, mut references) = (self.time, vec![self.traveller.reference()]);
        loop {
            let ground = self.load().map(|address| &*self.worlds[&address]);
            let wish =
                Pilot { target }.think(&self.traveller, (&self.galaxy, self.time), ground, DT);
            let Some(wish) = wish else { break };
            let before = self.traveller.clone();
            self.step(wish, DT);
            if self.traveller.reference() != before.reference() {
                references.push(self.traveller.reference());
                self.assert_no_jump(&before, wish.input);
            }
            assert!(self.time - start < 400.0, "stuck at {:?}", self.traveller);
        }
        (0..180).for_each(|_| self.step(Wish::default(), DT));
        assert!(self.traveller.walker().unwrap().grounded());
        (self.time - start - 3.0, references)
    }

    fn assert_no_jump(&self, before: &Traveller, input: Input) {
        let turn = (input.yaw_degrees.abs() + input.pitch_degrees.abs()).to_radians() as f64 + 1e-6;
        let (old, new) = (self.picture(before), self.picture(&self.traveller));
        let nearest = old.iter().map(|pose| pose.position.length()).fold(f64::MAX, f64::min);
        let travel = (16.0 + 0.6 * nearest).min(2501.0) * DT as f64;
        for (old, new) in old.iter().zip(&new) {
            let distance = old.position.length();
            assert!((distance - new.position.length()).abs() <= travel);
            assert!(old.position.angle_between(new.position) <= turn + 1.1 * travel / distance);
            assert!(old.rotation.angle_between(new.rotation) <= turn + 1e-3);
        }
    }
}

fn hovering(frame: Reference, eye: DVec3, target: DVec3) -> Traveller {
    Traveller::flying(frame, Pose::looking(eye, target - eye, DVec3::Y))
}

fn body(system: usize, body: usize) -> Reference {
    Reference { system, body: Some(body) }
}

#[test]
fn the_moon_is_seconds_away_and_no_change_of_reference_moves_the_picture() {
    let mut routes = Vec::new();
    for seed in 0..60 {
        let mut trip = Trip::new(seed);
        trip.time = seed as f64 * 50.0;
        let (seconds, references) = trip.fly_to(body(0, 2));
        assert!(seconds < 25.0, "{seed}: {seconds}");
        routes.push(references);
        trip.fly_to(body(0, 1));
    }
    let space = Reference { system: 0, body: None };
    assert!(routes.contains(&vec![body(0, 1), body(0, 2)]), "straight to the moon");
    assert!(routes.contains(&vec![body(0, 1), space, body(0, 2)]), "by way of the system");
}

#[test]
fn another_system_is_about_a_minute_away_with_no_jump() {
    for seed in 0..6 {
        let (seconds, references) = Trip::new(seed).fly_to(body(1, 1));
        assert!((45.0..90.0).contains(&seconds), "{seconds}");
        assert!(references.windows(2).any(|pair| pair.iter().all(|frame| frame.body.is_none())));
    }
}

#[test]
fn hovering_at_a_boundary_keeps_one_reference() {
    let mut trip = Trip::new(2);
    let (home, space) = (trip.galaxy.home(), Reference { system: 0, body: None });
    let radius = trip.galaxy.body(home).unwrap().gravity_radius;
    let away = -trip.galaxy.locate(body(0, 2), home, 0.0).position.normalize();
    let halfway = trip.galaxy.systems()[1].position / 2.0;
    let bounds = [(home, away * radius), (home, away * (radius + 16.0)), (space, halfway)];
    for (frame, eye) in bounds {
        trip.traveller = hovering(frame, eye, eye * 2.0);
        let mut changes = 0;
        for step in 0..600 {
            let (before, forward) = (trip.traveller.reference(), [1.0, -1.0][(step + 2) / 4 % 2]);
            // With the sky held still, only the hovering could cause a change.
            trip.time = -DT as f64;
            trip.step(Wish { input: Input { forward, ..FORWARD }, ..Wish::default() }, DT);
            changes += u32::from(trip.traveller.reference() != before);
        }
        assert!(changes <= 1, "{changes}");
    }
}

#[test]
fn walking_is_the_same_in_the_farthest_system_and_its_body_is_exactly_at_the_origin() {
    let galaxy = Galaxy::new(1, &GalaxySettings { systems: 1000, ..Default::default() }).unwrap();
    let (ground, settings) = (forest(64), (&WalkSettings::default(), &FlightSettings::default()));
    let [near, far] = [body(0, 1), body(999, 1)].map(|at| {
        let mut traveller = Traveller::walking(at, Walker::new(ground.spawn_point()));
        let cameras = (0..600).map(|step| {
            let time = 1e9 + step as f64;
            assert_eq!(galaxy.locate(at, at, time), Pose::default());
            traveller.step((&galaxy, time), Some(&ground), FORWARD, settings, DT);
            traveller.camera()
        });
        cameras.collect::<Vec<_>>()
    });
    assert!(near == far && near[0] != near[599]);
}

#[test]
fn at_the_highest_speed_and_the_longest_step_no_body_is_passed_through() {
    for seed in 0..40 {
        let mut trip = Trip::new(seed);
        trip.fly = FlightSettings { speed: f32::MAX, gain: f32::MAX, top_speed: f32::MAX };
        let (space, target) = (Reference { system: 0, body: None }, body(0, seed as usize % 3));
        let centre = trip.galaxy.locate(target, space, 0.0).position;
        let from = dvec3((seed as f64).sin(), 4.0, (seed as f64).cos()) * 3000.0;
        trip.traveller = hovering(space, centre + from, centre);
        let mut nearest = f64::MAX;
        for _ in 0..60 {
            trip.time = 0.0;
            trip.step(Wish { input: FORWARD, ..Wish::default() }, 0.25);
            let eye = trip.traveller.camera().position;
            let local = trip.galaxy.locate(target, trip.traveller.reference(), 0.25).to_local(eye);
            nearest = nearest.min(local.abs().max_element());
        }
        let half = trip.galaxy.body(target).unwrap().size as f64 / 2.0;
        assert!((half..half + 25.0).contains(&nearest), "{seed}: {nearest} of {half}");
    }
}

#[test]
fn taking_off_and_alighting_keep_the_picture_from_any_angle() {
    let ground = bare(32);
    for n in 0..500 {
        let wave = |rate: f64| (n as f64 * rate).sin();
        let out = dvec3(wave(1.0), wave(2.3), wave(3.7) + 0.01);
        let eye = out / out.abs().max_element() * (16.2 + (n % 5) as f64);
        let target =
            if n % 3 == 0 { eye - DVec3::Y } else { dvec3(wave(5.1), wave(0.7), 1.0) * 50.0 };
        let mut traveller = hovering(body(0, 1), eye, target);
        let camera = traveller.camera();
        assert_eq!(traveller.toggle_flight(None), Err(NoLanding::NoGravity));
        for _ in 0..2 {
            traveller.toggle_flight(Some(&ground)).unwrap();
            let now = traveller.camera();
            assert!(
                now.position.distance(eye) < 1e-4
                    && now.rotation.angle_between(camera.rotation) < 2e-3
            );
            let saved = serde_json::to_string(&traveller).unwrap();
            assert_eq!(serde_json::from_str::<Traveller>(&saved).unwrap().zone(), traveller.zone());
        }
    }
}

#[test]
fn a_gap_one_block_high_is_no_place_to_alight_and_one_of_two_is() {
    let mut ground = bare(64);
    for (height, outcome) in [(20, Err(NoLanding::NoRoom)), (21, Ok(()))] {
        ground.set_block(ivec3(0, height, 0), Block::AIR);
        let mut traveller = hovering(body(0, 1), dvec3(0.2, 20.3, 0.8), DVec3::X * 99.0);
        assert_eq!(traveller.toggle_flight(Some(&ground)), outcome);
        assert!(traveller.position().y <= 20.0);
    }
}

#[test]
fn a_fall_from_anywhere_in_the_gravity_radius_ends_on_the_ground() {
    for n in 0..60 {
        let mut trip = Trip::new(1);
        let out = if n == 0 {
            DVec3::ONE
        } else {
            dvec3(n as f64, n as f64 * 2.3, n as f64 * 3.7).map(f64::sin)
        };
        trip.traveller = hovering(body(0, 1), out.normalize() * 260.0, DVec3::ZERO);
        trip.step(Wish { fly: true, ..Wish::default() }, DT);
        (0..900).for_each(|_| trip.step(Wish::default(), DT));
        let walker = trip.traveller.walker().unwrap();
        assert!(walker.grounded() && walker.position().abs().max_element() >= 63.0, "{walker:?}");
    }
}

#[test]
fn a_saved_flight_out_of_range_is_refused() {
    let saved = serde_json::to_string(&hovering(body(0, 1), DVec3::X * 5.0, DVec3::ZERO)).unwrap();
    let error = serde_json::from_str::<Traveller>(&saved.replace("5.0", "5e30")).unwrap_err();
    assert!(error.to_string().contains("`flying` is out of range"));
}

fn taking(input: Input) -> Wish {
    Wish { input, ..Wish::default() }
}

#[test]
fn a_jump_in_flight_rises_out_of_a_shaft_wherever_the_view_points() {
    for pitch_degrees in [-90.0, -45.0, 0.0, 90.0] {
        let mut trip = Trip::new(1);
        let top = trip.traveller.position().y;
        trip.step(taking(Input { pitch_degrees: -90.0, ..Input::default() }), DT);
        while trip.traveller.position().y > top - 12.0 {
            trip.step(Wish { dig: true, ..Wish::default() }, DT);
        }
        trip.step(Wish { fly: true, ..Wish::default() }, DT);
        trip.step(taking(Input { pitch_degrees: 90.0 + pitch_degrees, ..Input::default() }), DT);
        (0..90).for_each(|_| trip.step(taking(Input { jump: true, ..Input::default() }), DT));
        let feet = trip.traveller.position();
        assert!(
            feet.y > top && feet.xz().distance(DVec2::splat(0.5)) < 0.01,
            "{pitch_degrees}: {feet}"
        );
    }
}

#[test]
fn no_turns_in_flight_near_a_body_leave_the_horizon_askew() {
    let mut trip = Trip::new(1);
    trip.step(Wish { fly: true, ..Wish::default() }, DT);
    for turn in 0..400 {
        let [yaw_degrees, pitch_degrees] =
            [37, 91].map(|stride| (turn * stride % 360 - 180) as f32);
        trip.step(taking(Input { yaw_degrees, pitch_degrees, ..Input::default() }), DT);
        let up = trip.traveller.camera().rotation.inverse() * DVec3::Y;
        assert!(up.y > -1e-4 && up.x.abs() < 1e-4, "turn {turn}: {up}");
    }
}
