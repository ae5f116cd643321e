//! Hashes and value noise. Saves depend on every bit of these, so they use no library and only
//! arithmetic that gives the same result on every platform.

/// Well-mixed bits for a seed and three integers.
pub(crate) fn hash(seed: u64, [a, b, c]: [i32; 3]) -> u64 {
    let spread = |value: i32, odd: u64| u64::from(value as u32).wrapping_mul(odd);
    let mut bits = seed
        .wrapping_add(spread(a, 0x9e37_79b9_7f4a_7c15))
        .wrapping_add(spread(b, 0xc2b2_ae3d_27d4_eb4f))
        .wrapping_add(spread(c, 0x1656_67b1_9e37_79f9));
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A number from 0 up to 1, made of a hash's top 24 bits.
pub(crate) fn unit(bits: u64) -> f32 {
    (bits >> 40) as u32 as f32 / (1 << 24) as f32
}

/// Smooth noise from 0 to 1 with features `width` apart. Its slope is at most `1.5 / width`.
pub(crate) fn value_noise(seed: u64, u: i32, v: i32, width: i32) -> f32 {
    let split = |at: i32| {
        let t = at.rem_euclid(width) as f32 / width as f32;
        (at.div_euclid(width), t * t * (3.0 - 2.0 * t))
    };
    let ((u, s), (v, t)) = (split(u), split(v));
    let corner = |du, dv| unit(hash(seed, [u + du, v + dv, 0]));
    let mix = |a: f32, b: f32, t: f32| a + (b - a) * t;
    mix(mix(corner(0, 0), corner(1, 0), s), mix(corner(0, 1), corner(1, 1), s), t)
}
