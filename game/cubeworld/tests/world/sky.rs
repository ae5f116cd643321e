use cubeworld::{glam::*, space::*};

/// Each gradient's top is its number from 1, in red, and its bottom the same in blue.
fn air() -> Atmosphere {
    let gradient =
        |at| Gradient { top: Vec3::X * (at + 1) as f32, bottom: Vec3::Z * (at + 1) as f32 };
    Atmosphere { height: 100.0, gradients: std::array::from_fn(gradient) }
}

fn sky(air: Atmosphere, degrees: f32, height: f32) -> Sky {
    let (sin, cos) = degrees.to_radians().sin_cos();
    air.sky(128, Vec3::NEG_Z * (64.0 + height), vec3(sin, 0.0, -cos))
}

#[test]
fn the_sky_has_its_five_gradients_at_their_angles_and_blends_between_them() {
    for (degrees, number, stars) in [
        (0.0, 1.0, 0.0),
        (35.0, 1.5, 0.0),
        (70.0, 2.0, 0.0),
        (90.0, 3.0, 0.0),
        (100.0, 3.5, 0.5),
        (110.0, 4.0, 1.0),
        (180.0, 5.0, 1.0),
    ] {
        let sky = sky(air(), degrees, 2.0);
        let seen = vec4(sky.gradient.top.x, sky.gradient.bottom.z, sky.stars, sky.glows);
        assert!(seen.abs_diff_eq(vec4(number, number, stars, 0.0), 1e-3), "{degrees}: {sky:?}");
    }
}

#[test]
fn the_sky_fades_to_stars_near_the_top_of_the_air() {
    let seen = |height| sky(air(), 0.0, height);
    assert_eq!([seen(-60.0), seen(40.0)], [seen(0.0); 2]);
    assert!((46..100).all(|h| seen(h as f32 + 1.0).gradient.top.x < seen(h as f32).gradient.top.x));
    for space in [seen(100.0), seen(5000.0)] {
        assert_eq!((space.gradient, space.stars, space.glows), (Gradient::default(), 1.0, 1.0));
    }
}

#[test]
fn an_airless_moon_shows_stars_at_noon_even_underground() {
    for height in [-30.0, 0.0, 2.0] {
        let sky = sky(Atmosphere { height: 0.0, ..air() }, 0.0, height);
        assert_eq!((sky.gradient, sky.stars, sky.glows), (Gradient::default(), 1.0, 0.0));
    }
}

#[test]
fn the_sky_turns_smoothly_over_an_edge() {
    let top = |eye| air().sky(128, eye, Vec3::Y).gradient.top.x;
    assert!((top(vec3(65.9, 66.0, 0.0)) - top(vec3(66.0, 65.9, 0.0))).abs() < 0.01);
}
