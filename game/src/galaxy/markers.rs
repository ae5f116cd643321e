//! The names of the bodies on the screen, and of the place where the player is.

use super::voyage::Voyage;
use crate::{
    prelude::*,
    widgets::{self, as_words},
};
use cubeworld::{
    glam::{DVec2, DVec3},
    space::{Reference, Role},
};
use fyrox::{
    gui::widget::WidgetMessage,
    scene::camera::{Camera, Projection},
};
use fyrox_stagehand::screen::Screen;

const MARKERS: usize = 12;
/// How many other systems are named.
const NEIGHBOURS: usize = 6;
/// The size of a marker's widget, and how near two may come.
const SIZE: DVec2 = DVec2::new(200.0, 36.0);
const ROOM: DVec2 = DVec2::new(150.0, 34.0);
/// How far a marker keeps from the screen's edges, and how far one that only points the way does.
const MARGIN: DVec2 = DVec2::new(95.0, 100.0);
const POINTING_MARGIN: DVec2 = DVec2::new(210.0, 150.0);
/// The size of the two top corners, which other texts have.
const CORNER: DVec2 = DVec2::new(400.0, 165.0);
/// On foot, only what is within this many radians of the crosshair is named.
const GLANCE: f64 = 0.25;

/// What a marker shows: a body, its rounded distance, and whether it is off the screen.
type Label = (Reference, u64, Option<&'static str>);

#[derive(Debug, Clone, Default)]
pub(super) struct Markers {
    pub screen: Screen,
    widgets: [String; MARKERS],
    shown: [Option<(Label, Vector2<f32>)>; MARKERS],
    place: Option<(Reference, bool)>,
    speed: Option<u64>,
    /// The bodies of the current system, then the stars of the nearest others.
    bodies: Vec<Reference>,
}

/// To two figures, so that the text seldom changes.
fn rounded(metres: f64) -> u64 {
    let unit = 10u64.pow((metres as u64).max(10).ilog10() - 1);
    (metres as u64).div_ceil(unit) * unit
}

/// Such as `40 m` or `1.2 km`.
pub(super) fn as_distance(metres: f64) -> String {
    match rounded(metres) {
        metres @ ..1000 => format!("{metres} m"),
        metres => format!("{} km", metres as f64 / 1000.0),
    }
}

/// A body's name, with its kind unless it is a star.
fn title(at: Reference, voyage: &Voyage) -> String {
    match voyage.galaxy.body(at).filter(|body| body.role != Role::Star) {
        Some(body) => format!("{} · {}", body.name, as_words(&body.kind)),
        None => voyage.galaxy.name(at),
    }
}

impl Markers {
    pub fn on(screen: Screen) -> Self {
        Self {
            screen,
            widgets: std::array::from_fn(|at| format!("marker-{at}")),
            ..Self::default()
        }
    }

    pub fn update(&mut self, voyage: &Voyage, ctx: &mut ScriptContext) -> Option<()> {
        self.screen.is_open().then_some(())?;
        self.name_place(voyage);
        let speed = rounded(voyage.velocity.length());
        if self.speed.replace(speed) != Some(speed) {
            widgets::write(&self.screen, "speed", format!("{}/s", as_distance(speed as f64)));
        }
        let ui = ctx.screens().ui();
        let window = ctx.user_interfaces.try_get(ui).ok()?.screen_size();
        let size = window / ctx.screens().scale();
        let camera = ctx.scene.graph.try_get_of_type::<Camera>(ctx.handle).ok()?;
        let Projection::Perspective(lens) = camera.projection() else { return None };
        let half = DVec2::new(size.x.into(), size.y.into()) / 2.0;
        let mut wanted =
            self.lay_out(voyage, half, half.y / f64::from(lens.fov / 2.0).tan()).into_iter();

        for (widget, shown) in self.widgets.iter().zip(&mut self.shown) {
            let now = wanted.next().map(|(label, at)| {
                (label, Vector2::from((at - SIZE / 2.0).round().as_vec2().to_array()))
            });
            let before = std::mem::replace(shown, now);
            if before.is_some() != now.is_some() {
                self.screen.set_visible(widget, now.is_some());
            }
            let Some((label @ (body, metres, arrow), at)) = now else { continue };
            if before.is_none_or(|(old, _)| old != label) {
                let (name, far) = (title(body, voyage), as_distance(metres as f64));
                self.screen.set_text(widget, format!("{name}\n{far}{}", arrow.unwrap_or_default()));
            }
            if before.is_none_or(|(_, old)| old != at) {
                self.screen.send(widget, WidgetMessage::DesiredPosition(at));
            }
        }
        Some(())
    }

    fn name_place(&mut self, voyage: &Voyage) {
        let (galaxy, frame, flying) =
            (&voyage.galaxy, voyage.frame(), voyage.traveller.walker().is_none());
        let before = self.place.replace((frame, flying));
        if before != self.place {
            if flying {
                self.screen.set_visible("help", false);
            }
            self.screen.set_text("place", title(frame, voyage));
            widgets::show(&self.screen, "on-foot", !flying);
            widgets::show(&self.screen, "in-flight", flying);
            widgets::show(&self.screen, "can-land", frame.body.is_some());
        }
        if before.is_none_or(|(old, _)| old.system != frame.system) {
            let systems = galaxy.systems();
            let distance =
                |at: usize| systems[at].position.distance(systems[frame.system].position);
            let mut others: Vec<usize> = (0..systems.len()).collect();
            others.sort_by_cached_key(|&at| distance(at) as u64);
            let stars = others[1..]
                .iter()
                .take(NEIGHBOURS)
                .map(|&system| Reference { system, body: Some(0) });
            self.bodies = galaxy.bodies_of(frame.system).map(|(at, _)| at).chain(stars).collect();
        }
    }

    /// The markers that fit, nearest first, on a screen whose middle is `half`. In flight the
    /// nearest other body is always among them, at the edge if need be.
    fn lay_out(&self, voyage: &Voyage, half: DVec2, focal_length: f64) -> Vec<(Label, DVec2)> {
        let (camera, flying) = (voyage.traveller.camera(), voyage.traveller.walker().is_none());
        let mut seen: Vec<_> = (self.bodies.iter().filter(|&&at| at != voyage.frame()))
            .map(|&at| (at, voyage.locate(at).position))
            .collect();
        seen.sort_by_key(|(_, position)| position.distance(camera.position) as u64);
        let nearest = voyage.traveller.nearest(&voyage.galaxy, voyage.time);
        let (ground, pose) = (voyage.galaxy.body(nearest), voyage.locate(nearest));
        let mut markers: Vec<(Label, DVec2)> = Vec::new();
        for (rank, (at, position)) in seen.into_iter().enumerate() {
            let (ahead, pinned) = (camera.to_local(position), flying && rank == 0);
            let hidden = at != nearest
                && ground.is_some_and(|body| {
                    body.hides(pose.to_local(position), pose.to_local(camera.position))
                });
            let size = voyage.galaxy.body(at).map_or(0.0, |body| f64::from(body.size));
            let below =
                (0.9 * size / ahead.length() * focal_length).min(half.y / 2.0) + SIZE.y / 2.0 + 6.0;
            let spot = -ahead.truncate() / ahead.z.max(1e-3) * focal_length + DVec2::Y * below;
            let in_corner = spot.x.abs() > half.x - CORNER.x && spot.y < CORNER.y - half.y;
            let off_screen = spot.abs().cmpgt(half - MARGIN).any() || in_corner || ahead.z <= 0.0;
            let overshoot = (spot.abs() / (half - POINTING_MARGIN)).max_element();
            let overlooked = !flying && ahead.angle_between(DVec3::Z) > GLANCE;
            let mut spot = half + if off_screen { spot / overshoot } else { spot };
            if let Some(goal) = voyage.goal_spot.filter(|it| (*it - spot).abs().cmplt(ROOM).all()) {
                spot.y = goal.y + ROOM.y;
            }
            let crowded = markers.iter().any(|(_, other)| (*other - spot).abs().cmplt(ROOM).all());
            if (pinned || !(hidden || off_screen || overlooked || crowded)) && spot.is_finite() {
                let arrow = off_screen.then_some(", this way").or(hidden.then_some(", behind"));
                markers.push(((at, rounded(ahead.length()), arrow), spot));
            }
        }
        markers
    }
}
