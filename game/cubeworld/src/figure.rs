//! The player's box: how it collides with blocks, and when it turns to another gravity zone.

use crate::{face::across, view::EYE_HEIGHT, Face, Planet};
use glam::{IVec3, Vec3};

const HALF_WIDTH: f32 = 0.3;
const HEIGHT: f32 = 1.8;
/// Overlaps this thin are rounding error, and do not count.
const SKIN: f32 = 0.001;
/// The longest move between two collision checks.
const STRIDE: f32 = 0.25;
/// How far the feet go into another zone before it takes over. Being less than the half width, it
/// turns the body while it still stands on the edge.
const HYSTERESIS: f32 = 0.25;
/// How far into another zone a body goes before it is shifted to make room for turning.
const CRAMPED_HYSTERESIS: f32 = 3.0;
/// All zones meet at the centre, so within this distance of it the zone stays as it is.
const CALM_RADIUS: f32 = 2.0;

/// A box that stands on `feet` along its zone's up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub feet: Vec3,
    pub zone: Face,
}

impl Figure {
    /// The figure of a player who flies with the eye here.
    pub fn below(eye: Vec3) -> Self {
        let zone = Face::of(eye);
        Self { feet: eye - zone.up() * EYE_HEIGHT, zone }
    }

    /// The lowest and highest blocks that the box reaches into.
    fn cells(self) -> (IVec3, IVec3) {
        let (low, high) = self.extent();
        ((self.feet + low + SKIN).floor().as_ivec3(), (self.feet + high - SKIN).floor().as_ivec3())
    }

    fn extent(self) -> (Vec3, Vec3) {
        let head = self.zone.up() * HEIGHT;
        let girth = (Vec3::ONE - self.zone.up().abs()) * HALF_WIDTH;
        (head.min(Vec3::ZERO) - girth, head.max(Vec3::ZERO) + girth)
    }

    pub fn overlaps(self, block: IVec3) -> bool {
        let (low, high) = self.cells();
        block.cmpge(low).all() && block.cmple(high).all()
    }

    pub fn fits(self, planet: &Planet) -> bool {
        let (low, high) = self.cells();
        let open = |x, y, z| !planet.block(IVec3::new(x, y, z)).is_solid();
        (low.z..=high.z).all(|z| (low.y..=high.y).all(|y| (low.x..=high.x).all(|x| open(x, y, z))))
    }

    pub fn shifted(self, by: Vec3) -> Self {
        Self { feet: self.feet + by, ..self }
    }

    /// How far the feet are above the plane through the centre.
    pub fn altitude(self) -> f32 {
        self.feet.dot(self.zone.up())
    }

    /// Whether something holds the body up. The centre does: there is no further down.
    pub fn is_supported(self, planet: &Planet) -> bool {
        self.altitude() <= SKIN || !self.shifted(self.zone.up() * -4.0 * SKIN).fits(planet)
    }

    /// Moves along an axis as far as blocks allow. False if one was in the way.
    pub fn slide(&mut self, planet: &Planet, axis: usize, distance: f32) -> bool {
        let strides = (distance.abs() / STRIDE).ceil();
        for _ in 0..strides as u32 {
            let next = self.shifted(Vec3::AXES[axis] * (distance / strides));
            if !next.fits(planet) {
                let ((low, high), (below, above)) = (next.cells(), self.extent());
                self.feet[axis] = if distance > 0.0 {
                    high[axis] as f32 - above[axis]
                } else {
                    (low[axis] + 1) as f32 - below[axis]
                };
                return false;
            }
            *self = next;
        }
        true
    }

    /// The neighbouring zone that the feet are furthest into, and how far.
    fn rival(self) -> (Face, f32) {
        let [a, b] = across(self.zone.axis());
        let axis = if self.feet[a].abs() >= self.feet[b].abs() { a } else { b };
        let calm = self.feet.abs().max_element() < CALM_RADIUS;
        let lead = if calm { 0.0 } else { self.feet[axis].abs() - self.altitude() };
        (Face::on_axis(axis, self.feet[axis] < 0.0), lead)
    }

    /// The body turned about its feet into the zone that it has entered, if there is room.
    pub fn turned(self, planet: &Planet) -> Option<Self> {
        let (zone, lead) = self.rival();
        let turned = Self { zone, ..self };
        if lead > HYSTERESIS && turned.fits(planet) {
            return Some(turned);
        }
        if !self.has_strayed() {
            return None;
        }
        let cell_centre = (self.feet + self.zone.up() * 0.5).floor() + 0.5;
        let lying = [0.5, 1.5].map(|back| Self { feet: cell_centre - zone.up() * back, zone });
        lying.into_iter().find(|body| body.fits(planet))
    }

    /// Slides sideways so that the feet will still be in the zone after rising by `lift`. A fall
    /// along the border would otherwise zigzag between two zones.
    pub fn keep_to_zone(&mut self, planet: &Planet, lift: f32) {
        // Twice, because there are two borders at a corner.
        for _ in 0..2 {
            let (rival, lead) = self.shifted(self.zone.up() * lift).rival();
            let excess = (lead - 0.8 * HYSTERESIS).clamp(0.0, 1.0);
            self.slide(planet, rival.axis(), -excess * rival.up().element_sum());
        }
    }

    /// Whether the feet are too far into another zone to put off turning.
    pub fn has_strayed(self) -> bool {
        self.rival().1 > CRAMPED_HYSTERESIS
    }
}
