//! The first-person controller.

use crate::{face::across, figure::Figure, view::View, Face, Planet, WalkSettings, MAX_SIZE};
use glam::{Quat, Vec3};
use serde::{de, Deserialize, Deserializer, Serialize, Serializer};

/// Longer steps are split, so that a slow frame crosses an edge as a fast one does.
const LONGEST_TICK: f32 = 1.0 / 50.0;
const LONGEST_STEP: f32 = 0.25;
const TERMINAL_SPEED: f32 = 40.0;
/// Further out, `f32` is too coarse for collisions.
const MAX_COORDINATE: f32 = 4.0 * MAX_SIZE as f32;

/// What the player asks for in one step. A value that is not finite counts as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// From -1, backwards, to 1.
    pub forward: f32,
    /// From -1, left, to 1.
    pub right: f32,
    /// Jump, if on the ground.
    pub jump: bool,
    /// Degrees to turn right.
    pub yaw_degrees: f32,
    /// Degrees to look up. The view stops at straight up and straight down.
    pub pitch_degrees: f32,
}

/// A player on a planet: a box 0.6 m wide and 1.8 m tall, with its eye at 1.6 m.
#[derive(Clone, Debug, PartialEq)]
pub struct Walker(State);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct State {
    position: Vec3,
    zone: Face,
    view: View,
    /// Speed along the zone's up.
    rise: f32,
    grounded: bool,
    /// Whether the zone has changed since the feet were last on the ground.
    turned_in_air: bool,
    walked: f64,
}

impl Walker {
    /// A walker with its feet at `position`, within 4096 m of the centre on each axis. It looks
    /// level along -Z, or along +Y in a Z zone.
    pub fn new(position: Vec3) -> Self {
        let position = position.map(|c| finite(c).clamp(-MAX_COORDINATE, MAX_COORDINATE));
        let zone = Face::of(position);
        let view = View::new(zone);
        Self(State {
            position,
            zone,
            view,
            rise: 0.0,
            grounded: false,
            turned_in_air: false,
            walked: 0.0,
        })
    }

    /// A walker that takes over from a camera in flight, showing the same picture. `None` if there
    /// is no room to stand.
    pub(crate) fn alighting(planet: &Planet, eye: Vec3, camera: Quat) -> Option<Self> {
        let hanging @ Figure { zone, .. } = Figure::below(eye);
        // Against a wall or a floor, the figure stands in the eye's own column of blocks.
        let floor = eye.floor() + 0.5 - zone.up() * 0.5;
        let standing = (-1..=0).map(|up| Figure { feet: floor + zone.up() * up as f32, zone });
        let figure = [hanging].into_iter().chain(standing).find(|figure| figure.fits(planet));
        let position = figure?.feet;
        let view = View::through(zone, eye - position, camera);
        Some(Self(State { zone, view, ..Self::new(position).0 }))
    }

    /// Looks, then moves for `dt` seconds, at most a quarter of one. A `&World` will do as `planet`.
    pub fn step(&mut self, planet: &Planet, input: Input, settings: &WalkSettings, dt: f32) {
        let state = &mut self.0;
        state.view.look_by(state.zone, finite(input.yaw_degrees), finite(input.pitch_degrees));
        let settings = settings.clamped();
        ticks(dt).for_each(|dt| state.tick(planet, input, &settings, dt));
    }

    /// The middle of the feet.
    pub fn position(&self) -> Vec3 {
        self.0.position
    }

    /// The camera's position.
    pub fn eye(&self) -> Vec3 {
        self.0.position + self.0.view.eye(self.0.zone)
    }

    /// The camera's forward, a unit vector.
    pub fn look(&self) -> Vec3 {
        self.0.view.axes(self.0.zone).0
    }

    /// The camera's up, a unit vector always at right angles to [`look`](Self::look).
    pub fn view_up(&self) -> Vec3 {
        self.0.view.axes(self.0.zone).1
    }

    /// The unit vector that walking forward follows.
    pub fn heading(&self) -> Vec3 {
        self.0.view.heading
    }

    /// Degrees that the view is above level, from -90 to 90.
    pub fn pitch_degrees(&self) -> f32 {
        self.0.view.pitch
    }

    /// The gravity zone.
    pub fn zone(&self) -> Face {
        self.0.zone
    }

    /// Whether the last step ended on the ground.
    pub fn grounded(&self) -> bool {
        self.0.grounded
    }

    /// Metres walked on the ground in all, for timing footsteps.
    pub fn distance_walked(&self) -> f64 {
        self.0.walked
    }

    pub(crate) fn body(&self) -> Figure {
        Figure { feet: self.0.position, zone: self.0.zone }
    }
}

impl State {
    fn tick(&mut self, planet: &Planet, input: Input, settings: &WalkSettings, dt: f32) {
        let mut body = Figure { feet: self.position, zone: self.zone };
        // Blocks can appear around a saved position when the planet's data is changed.
        while !body.fits(planet) {
            body = body.shifted(body.zone.up());
        }
        self.land(planet, &mut body);
        self.walk(planet, &mut body, input, settings, dt);
        if input.jump && self.grounded {
            self.rise = (2.0 * settings.gravity * settings.jump_height).sqrt();
        }
        self.fall(planet, &mut body, settings.gravity, dt);
        self.change_zone(planet, &mut body);
        self.land(planet, &mut body);
        self.view.settle(settings.turn_speed, dt);
        self.position = body.feet.map(|c| c.clamp(-MAX_COORDINATE, MAX_COORDINATE));
        self.zone = body.zone;
    }

    fn land(&mut self, planet: &Planet, body: &mut Figure) {
        self.grounded = self.rise <= 0.0 && body.is_supported(planet);
        if self.grounded {
            let axis = body.zone.axis();
            body.feet[axis] = body.feet[axis].round();
            (self.rise, self.turned_in_air) = (0.0, false);
        }
    }

    fn walk(
        &mut self,
        planet: &Planet,
        body: &mut Figure,
        input: Input,
        s: &WalkSettings,
        dt: f32,
    ) {
        let (up, ahead, start) = (body.zone.up(), self.view.heading, body.feet);
        let [forward, right] = [input.forward, input.right].map(|v| finite(v).clamp(-1.0, 1.0));
        let travel =
            (ahead * forward + ahead.cross(up) * right).clamp_length_max(1.0) * s.speed * dt;
        let mut may_climb = s.auto_step && self.grounded;
        for axis in across(body.zone.axis()) {
            let mut raised = body.shifted(up);
            if !body.slide(planet, axis, travel[axis])
                && may_climb
                && raised.fits(planet)
                && raised.slide(planet, axis, travel[axis])
            {
                *body = raised;
                self.view.step_up(up);
                may_climb = false;
            }
        }
        if self.grounded {
            self.walked += f64::from((body.feet - start).reject_from_normalized(up).length());
        }
    }

    fn fall(&mut self, planet: &Planet, body: &mut Figure, gravity: f32, dt: f32) {
        let before = self.rise;
        self.rise = (before - gravity * dt).max(-TERMINAL_SPEED);
        // The mean speed makes a jump equally high at any frame rate.
        let lift = (0.5 * (before + self.rise) * dt).max(-body.altitude().max(0.0));
        if self.turned_in_air {
            body.keep_to_zone(planet, lift);
        }
        if !body.slide(planet, body.zone.axis(), lift * body.zone.up().element_sum()) {
            self.rise = 0.0;
        }
    }

    fn change_zone(&mut self, planet: &Planet, body: &mut Figure) {
        if self.turned_in_air && !body.has_strayed() {
            return;
        }
        if let Some(turned) = body.turned(planet) {
            self.view.cross_edge(body.zone, turned.zone);
            self.view.lag += body.feet - turned.feet;
            (self.rise, self.turned_in_air) = (0.0, true);
            *body = turned;
        }
    }

    fn unsound_field(&self) -> Option<&'static str> {
        let position = self.position.abs().cmple(Vec3::splat(MAX_COORDINATE)).all();
        let checks = [
            ("position", position),
            ("zone", self.position.dot(self.zone.up()) > -1.0),
            ("view", self.view.is_sound(self.zone)),
            ("rise", self.rise.abs() <= 100.0),
            ("walked", self.walked.is_finite() && self.walked >= 0.0),
        ];
        checks.into_iter().find(|(_, sound)| !sound).map(|(field, _)| field)
    }
}

impl Serialize for Walker {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Walker {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let state = State::deserialize(deserializer)?;
        match state.unsound_field() {
            Some(field) => {
                Err(de::Error::custom(format!("the walker's `{field}` is out of range")))
            }
            None => Ok(Self(state)),
        }
    }
}

/// The equal parts that a step of `dt` seconds is taken in.
pub(crate) fn ticks(dt: f32) -> impl Iterator<Item = f32> {
    let dt = finite(dt).clamp(0.0, LONGEST_STEP);
    let count = (dt / LONGEST_TICK).ceil();
    std::iter::repeat_n(dt / count, count as usize)
}

pub(crate) fn finite(value: f32) -> f32 {
    if value.is_finite() {
        value
    } else {
        0.0
    }
}
