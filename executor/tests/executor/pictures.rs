//! What the game draws, in a window under Xvfb.

use crate::project::Project;
use cubeworld::{
    glam::DVec3,
    space::{Pose, Reference},
};
use image::RgbImage;
use serde_json::{json, Value};
use std::process::Command;

/// The last frame and the report of a run that must have no errors.
fn watch(project: &Project, words: &str) -> (RgbImage, Value) {
    let mut xvfb = Command::new("xvfb-run");
    xvfb.args([
        "--auto-servernum",
        "--server-args=-screen 0 1280x720x24",
        env!("CARGO_BIN_EXE_executor"),
    ]);
    let exit =
        project.run_with(xvfb, &format!("{words} --screenshot shot.png --report window.json"));
    assert_eq!(exit.code, Some(0), "{}", exit.err);
    let report: Value = serde_json::from_str(&project.read("window.json")).unwrap();
    assert_eq!(report["errors"], json!([]));
    (image::open(project.path("shot.png")).unwrap().into_rgb8(), report)
}

/// One test, as two `xvfb-run` that start together may choose the same display.
#[test]
fn both_modes_and_the_effects_are_drawn() {
    let project = Project::new();
    arena_plays_as_it_does_headless(&project);
    particles_are_seen_by_a_2d_camera(&project);
    swarms_are_drawn_in_2d_and_3d(&project);
    the_planet_has_grass_below_a_blue_sky(&project);
    the_sky_follows_the_star_and_fades_with_height(&project);
    a_nearer_body_hides_a_glow(&project);
    a_planet_glows_from_its_moons_ground(&project);
}

fn arena_plays_as_it_does_headless(project: &Project) {
    let words = "--autoplay --frames 40 --seed 2";
    let (picture, report) = watch(project, words);
    assert_eq!(report["state_hash"], project.report(words)["state_hash"]);
    let colours: std::collections::HashSet<_> = picture.pixels().collect();
    assert!(colours.len() > 200 && picture.dimensions() == (1280, 720));
    assert_eq!(
        picture.get_pixel(90, 36).0,
        [0xff, 0x5a, 0x6e],
        "the health bar is at the top left"
    );
}

fn particles_are_seen_by_a_2d_camera(project: &Project) {
    let words = "--override-scene data/scenes/playground.rgs --replay click.jsonl --frames 16";
    project.write(
        "click.jsonl",
        "{\"frame\": 0, \"press\": \"right\"}\n{\"frame\": 4, \"press\": \"heavy\"}",
    );
    let (burst, report) = watch(project, words);
    project.write("click.jsonl", "{\"frame\": 0, \"press\": \"right\"}");
    let (calm, _) = watch(project, words);
    // The counts at the left change too.
    let right_of_counts = burst.enumerate_pixels().filter(|(x, ..)| *x > 400);
    let changed = right_of_counts.filter(|(x, y, pixel)| calm.get_pixel(*x, *y) != *pixel).count();
    assert!(report["vfx"]["active"] == 1 && changed > 1000, "{changed}");
}

fn swarms_are_drawn_in_2d_and_3d(project: &Project) {
    for scene in ["swarm", "swarm_3d"] {
        let (picture, report) =
            watch(project, &format!("--override-scene data/scenes/{scene}.rgs --frames 30"));
        // Only the projectiles are red, and they are all round the middle.
        let red = |(_, y, pixel): &(u32, u32, &image::Rgb<u8>)| {
            pixel[0] > 150 && pixel[0] > pixel[2] && *y > 130
        };
        let mut quarters = [0; 4];
        for (x, y, _) in picture.enumerate_pixels().filter(red) {
            quarters[usize::from(x >= 640) + 2 * usize::from(y >= 360)] += 1;
        }
        assert!(quarters.iter().all(|&count| count > 1000), "{scene}: {quarters:?}");
        assert!(
            picture.get_pixel(1270, 710)[0] < 60
                && report["swarms"][0]["live"].as_u64() > Some(1000)
        );
    }
}

fn the_planet_has_grass_below_a_blue_sky(project: &Project) {
    let (picture, _) = watch(project, "--mode galaxy --seed 3 --save-dir galaxy --frames 2");
    let count = |rows: std::ops::Range<u32>, channel: usize| {
        let pixels = picture.enumerate_pixels().filter(|(_, y, _)| rows.contains(y));
        pixels.filter(|(.., pixel)| pixel[channel] > 120 && pixel[channel] - 40 > pixel[0]).count()
    };
    assert!(count(0..200, 2) > 100_000 && count(420..600, 1) > 100_000 && count(420..600, 2) == 0);
}

const STAR: Reference = Reference { system: 0, body: Some(0) };

fn view(project: &Project, time: f64, frame: Reference, camera: Pose) -> RgbImage {
    project.hover("view", (3, time), frame, camera);
    watch(project, "--mode galaxy --save-dir view --frames 2").0
}

/// The median colour of a small square, which leaves out the stars.
fn colour(picture: &RgbImage, x: u32, y: u32) -> [i32; 3] {
    [0, 1, 2].map(|channel| {
        let mut values: Vec<_> =
            (0..81).map(|i| picture.get_pixel(x + i % 9 - 4, y + i / 9 - 4)[channel]).collect();
        values.sort();
        values[40].into()
    })
}

fn the_sky_follows_the_star_and_fades_with_height(project: &Project) {
    let galaxy = project.galaxy(3);
    let star = |time: f64| galaxy.locate(STAR, galaxy.home(), time).position.normalize();
    let time_with = |height: f64| {
        let miss = |time: &f64| (star(*time).y - height).abs();
        (0..500).map(f64::from).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap()
    };
    // Overhead, the horizon, and how many pixels are stars, with the star behind the camera.
    // The edges of a marker's letters pass for a few stars.
    let sky = |time: f64, height: f64| {
        let camera = Pose::looking(DVec3::Y * (64.0 + height), -star(time).with_y(0.0), DVec3::Y);
        let picture = view(project, time, galaxy.home(), camera);
        let above =
            picture.enumerate_pixels().filter(|(x, y, _)| *x > 200 && (145..345).contains(y));
        let stars = above.filter(|(.., pixel)| pixel[0] > 190 && pixel[2] > pixel[0]).count();
        (colour(&picture, 700, 20), colour(&picture, 700, 400), stars)
    };
    let (top, horizon, stars) = sky(time_with(1.0), 30.0);
    assert!(
        top[2] > 200 && top[2] - top[0] > 100 && horizon[0] > top[0] + 50 && stars < 10,
        "noon {top:?} {horizon:?} {stars}"
    );
    let (top, horizon, _) = sky(time_with(0.0), 30.0);
    assert!(top[2] > top[0] + 30 && horizon[0] > horizon[2] + 80, "twilight {top:?} {horizon:?}");
    for (time, height) in [(time_with(-1.0), 30.0), (time_with(1.0), 180.0)] {
        let (top, _, stars) = sky(time, height);
        assert!(top.iter().sum::<i32>() < 80 && stars > 15, "at {height} m {top:?} {stars}");
    }
}

fn a_nearer_body_hides_a_glow(project: &Project) {
    let (galaxy, space) = (project.galaxy(3), Reference { system: 0, body: None });
    let [planet, moon] =
        [1, 2].map(|body| galaxy.locate(Reference { body: Some(body), ..space }, space, 0.0));
    // A point of the glow, seen past the moon and then through it.
    let towards = (moon.position - planet.position).normalize();
    let aside = towards.any_orthonormal_vector();
    let body = galaxy.body(galaxy.home()).unwrap();
    let eye = moon.position + towards * 230.0;
    let beside = (60..).map(|metres| planet.position + aside * f64::from(metres));
    let mut clear =
        beside.filter(|&at| !body.hides(planet.to_local(at * 2.0 - eye), planet.to_local(eye)));
    let glow = clear.nth(16).unwrap();
    let behind = moon.position + (moon.position - glow).normalize() * 230.0;
    let [open, hidden] = [behind + aside.cross(towards) * 70.0, behind].map(|eye| {
        colour(&view(project, 0.0, space, Pose::looking(eye, glow - eye, aside)), 640 - 16, 360)
    });
    assert!(open[2] > 50 && open[2] > 2 * open[0], "{open:?}");
    assert!(hidden[2] < 2 * hidden[0] && hidden != open, "{hidden:?}");
}

fn a_planet_glows_from_its_moons_ground(project: &Project) {
    let (galaxy, moon) = (project.galaxy(3), Reference { system: 0, body: Some(2) });
    let planet = galaxy.locate(galaxy.home(), moon, 0.0).position;
    let up = cubeworld::Face::of(planet.as_vec3()).up().as_dvec3();
    let eye = up * (f64::from(galaxy.body(moon).unwrap().size) / 2.0 + 6.0);
    let picture = view(project, 0.0, moon, Pose::looking(eye, planet - eye, up));
    let middle = picture
        .enumerate_pixels()
        .filter(|(x, y, _)| x.abs_diff(640) < 200 && y.abs_diff(360) < 200);
    let blue = middle.filter(|(.., pixel)| pixel[2] > 100 && pixel[2] / 2 > pixel[0]).count();
    assert!(blue > 2000, "{blue}");
}
