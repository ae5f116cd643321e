use crate::support::*;
use cubeworld::{glam::*, *};
use std::collections::HashMap;

/// What an engine would be drawing.
type Screen = HashMap<IVec3, ChunkMesh>;

fn show(screen: &mut Screen, meshes: Vec<ChunkMesh>) {
    screen.extend(meshes.into_iter().map(|mesh| (mesh.chunk, mesh)));
    screen.retain(|_, mesh| !mesh.is_empty());
}

fn finish(world: &mut World, screen: &mut Screen) {
    while world.progress() < 1.0 {
        show(screen, world.take_meshes(4));
        std::thread::yield_now();
    }
}

fn assert_current(screen: &Screen, planet: &Planet) {
    let mut expected = Screen::new();
    show(&mut expected, planet.chunks().map(|chunk| planet.mesh(chunk)).collect());
    assert!(*screen == expected);
}

fn rebuilt_by(at: IVec3, block: &str) -> Vec<IVec3> {
    let mut world = world(bare(128));
    world.set_block(at, world.blocks().named(block).unwrap_or(Block::AIR));
    world.take_meshes(0).iter().map(|mesh| mesh.chunk).collect()
}

#[test]
fn any_number_of_threads_delivers_every_mesh() {
    for threads in [0, 1, 3] {
        let (mut world, mut screen) = (World::new(forest(64), Vec3::Y, threads), Screen::new());
        assert!(world.progress() < 1.0);
        finish(&mut world, &mut screen);
        assert_current(&screen, &world);
        assert!(world.take_meshes(usize::MAX).is_empty());
    }
}

#[test]
fn chunks_arrive_nearest_to_the_focus_first() {
    let mut world = World::new(forest(128), vec3(1.0, 63.0, 1.0), 0);
    let meshes = world.take_meshes(20);
    assert_eq!(meshes.len(), 20);
    assert!(meshes.is_sorted_by_key(|mesh| mesh.chunk.distance_squared(IVec3::Y)));
    world.set_focus(Vec3::splat(-60.0));
    assert_eq!(world.take_meshes(1)[0].chunk, IVec3::splat(-2));
}

#[test]
fn an_edit_rebuilds_only_the_chunks_that_it_touches() {
    assert_eq!(rebuilt_by(ivec3(10, 60, 10), "air"), [ivec3(0, 1, 0)]);
    assert_eq!(rebuilt_by(ivec3(31, 60, 10), "air"), [ivec3(0, 1, 0), ivec3(1, 1, 0)]);
    assert_eq!(rebuilt_by(ivec3(31, 32, 31), "air").len(), 8);
    assert!(rebuilt_by(ivec3(10, 63, 10), "grass").is_empty());
}

#[test]
fn a_block_shades_the_chunk_diagonally_beside_it() {
    assert!(rebuilt_by(ivec3(31, 64, 31), "stone").contains(&ivec3(1, 1, 1)));
}

#[test]
fn removing_a_chunks_last_block_sends_an_empty_mesh() {
    let mut world = world(bare(32));
    for (block, empty) in [(named(&world, "stone"), false), (Block::AIR, true)] {
        world.set_block(ivec3(5, 40, 5), block);
        assert_eq!(world.take_meshes(0)[0].is_empty(), empty);
    }
}

#[test]
fn a_workers_stale_mesh_never_replaces_a_newer_one() {
    // Workers mesh the planet as it was at the start, so theirs are stale however fast they run.
    let (mut world, mut screen) = (World::new(forest(64), Vec3::ZERO, 2), Screen::new());
    for at in cells(ivec3(-2, 30, -2), ivec3(2, 34, 2)) {
        world.set_block(at, Block::AIR);
    }
    show(&mut screen, world.take_meshes(0));
    finish(&mut world, &mut screen);
    assert_current(&screen, &world);
}

#[test]
fn the_screen_stays_current_while_a_bot_digs_and_builds() {
    let planet = forest(64);
    let (mut walker, mut bot) = (Walker::new(planet.spawn_point()), Bot::new(1));
    let (mut world, mut screen) = (World::new(planet, walker.position(), 1), Screen::new());
    for _ in 0..6000 {
        let wish = bot.think(&walker, &world, DT);
        step(&mut walker, &world, wish.input);
        wish.dig.then(|| walker.hands().dig(&mut world, REACH));
        wish.place.then(|| walker.hands().place_item(&mut world, REACH, Some("planks")));
        show(&mut screen, world.take_meshes(1));
    }
    finish(&mut world, &mut screen);
    assert_current(&screen, &world);
}
