//! The six directions of a cube, which are also its gravity zones.

use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

/// A face of a cube, or the gravity zone above and below that face of a planet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Face {
    /// Up is +X.
    #[serde(rename = "+X")]
    PosX,
    /// Up is -X.
    #[serde(rename = "-X")]
    NegX,
    /// Up is +Y.
    #[serde(rename = "+Y")]
    PosY,
    /// Up is -Y.
    #[serde(rename = "-Y")]
    NegY,
    /// Up is +Z.
    #[serde(rename = "+Z")]
    PosZ,
    /// Up is -Z.
    #[serde(rename = "-Z")]
    NegZ,
}

impl Face {
    /// All six faces.
    pub const ALL: [Self; 6] =
        [Self::PosX, Self::NegX, Self::PosY, Self::NegY, Self::PosZ, Self::NegZ];

    /// The zone of a point: its largest coordinate. Ties go to Y, then X.
    pub fn of(point: Vec3) -> Self {
        let axis = largest(point.abs().to_array());
        Self::on_axis(axis, point[axis] < 0.0)
    }

    /// `"+X"`, `"-Y"` and so on.
    pub fn name(self) -> &'static str {
        ["+X", "-X", "+Y", "-Y", "+Z", "-Z"][self as usize]
    }

    /// The step from a block to its neighbour on this face.
    pub fn normal(self) -> IVec3 {
        [IVec3::X, IVec3::NEG_X, IVec3::Y, IVec3::NEG_Y, IVec3::Z, IVec3::NEG_Z][self as usize]
    }

    /// The unit vector against gravity in this zone.
    pub fn up(self) -> Vec3 {
        self.normal().as_vec3()
    }

    pub(crate) fn on_axis(axis: usize, negative: bool) -> Self {
        Self::ALL[axis * 2 + usize::from(negative)]
    }

    pub(crate) fn axis(self) -> usize {
        self as usize / 2
    }

    pub(crate) fn is_negative(self) -> bool {
        self as usize % 2 == 1
    }
}

/// The axis with the largest value. Ties go to Y, then X.
pub(crate) fn largest<T: PartialOrd>([x, y, z]: [T; 3]) -> usize {
    if y >= x && y >= z {
        1
    } else if x >= z {
        0
    } else {
        2
    }
}

/// The two axes that lie in a face, lowest first.
pub(crate) const fn across(axis: usize) -> [usize; 2] {
    [[1, 2], [0, 2], [0, 1]][axis]
}

/// How many whole blocks lie between a block coordinate and the centre: 0 for both 0 and -1.
pub(crate) fn level(coordinate: i32) -> i32 {
    coordinate ^ (coordinate >> 31)
}
