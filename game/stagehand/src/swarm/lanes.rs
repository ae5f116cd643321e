//! Eight vectors side by side, for the processor's vector instructions.
//!
//! Only operations that IEEE 754 defines exactly are used, so a replay is the same on any processor.

use super::Vector;
use bytemuck::{Pod, Zeroable};
use std::ops::{Add, Mul, Sub};
use wide::f32x8;

pub(super) const LANES: usize = 8;

#[derive(Debug, Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Wide {
    pub x: f32x8,
    pub y: f32x8,
    pub z: f32x8,
}

impl Wide {
    pub fn splat(vector: Vector) -> Self {
        Self { x: vector.x.into(), y: vector.y.into(), z: vector.z.into() }
    }

    /// `yes` in the lanes where `mask` is set, and `no` in the others.
    #[inline]
    pub fn choose(mask: f32x8, yes: Self, no: Self) -> Self {
        Self { x: mask.blend(yes.x, no.x), y: mask.blend(yes.y, no.y), z: mask.blend(yes.z, no.z) }
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> Vector {
        Vector::new(
            self.x.as_array_ref()[lane],
            self.y.as_array_ref()[lane],
            self.z.as_array_ref()[lane],
        )
    }

    #[inline]
    pub fn set_lane(&mut self, lane: usize, vector: Vector) {
        self.x.as_array_mut()[lane] = vector.x;
        self.y.as_array_mut()[lane] = vector.y;
        self.z.as_array_mut()[lane] = vector.z;
    }

    #[inline]
    pub fn dot(self, other: Self) -> f32x8 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline]
    pub fn length(self) -> f32x8 {
        self.dot(self).sqrt()
    }

    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// Multiplied axis by axis.
    #[inline]
    pub fn scaled(self, by: Self) -> Self {
        self.zip(by, f32x8::mul)
    }

    #[inline]
    pub fn zip(self, other: Self, join: impl Fn(f32x8, f32x8) -> f32x8) -> Self {
        Self { x: join(self.x, other.x), y: join(self.y, other.y), z: join(self.z, other.z) }
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, f32x8::add)
    }
}

impl Sub for Wide {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, f32x8::sub)
    }
}

impl Mul<f32x8> for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32x8) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// The numbers of the bits that are set in `mask`, lowest first.
#[inline]
pub(super) fn bits_in(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}
