//! What the game draws, in a window under Xvfb.

use crate::project::Project;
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
    the_planet_has_grass_below_a_blue_sky(&project);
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

fn the_planet_has_grass_below_a_blue_sky(project: &Project) {
    let (picture, _) = watch(project, "--mode galaxy --seed 3 --save-dir galaxy --frames 2");
    let count = |rows: std::ops::Range<u32>, channel: usize| {
        let pixels = picture.enumerate_pixels().filter(|(_, y, _)| rows.contains(y));
        pixels.filter(|(.., pixel)| pixel[channel] > 150 && pixel[channel] - 40 > pixel[0]).count()
    };
    assert!(count(0..200, 2) > 100_000 && count(420..620, 1) > 100_000 && count(420..620, 2) == 0);
}
