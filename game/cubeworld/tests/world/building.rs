use crate::support::*;
use cubeworld::{glam::*, *};
use std::collections::HashSet;

fn looking(planet: Planet, pitch: f32) -> (World, Walker) {
    let mut walker = Walker::new(planet.spawn_point());
    look(&mut walker, &planet, 0.0, pitch);
    (world(planet), walker)
}

#[test]
fn a_new_player_stands_in_the_open_and_digs_one_block_straight_down() {
    for (seed, kind) in (0..12).zip(stock_kinds().iter().cycle()) {
        let (mut world, walker) = looking(planet(seed, DEFAULT_SIZE, kind), -90.0);
        assert!(walker.grounded() && walker.zone() == Face::PosY);
        assert_eq!(walker.position(), world.spawn_point());
        assert_eq!(world.cast_ray(walker.eye(), Vec3::Y, 100.0), None);
        let dug = walker.hands().dig(&mut world, REACH).unwrap();
        assert_eq!(dug.kind.name, kind.surface);
        assert_eq!(dug.position, walker.position().floor().as_ivec3() - IVec3::Y);
        assert_eq!(world.block(dug.position), Block::AIR);
    }
}

#[test]
fn digging_through_the_centre_leaves_the_player_at_rest_there() {
    let (mut world, mut walker) = looking(forest(32), -90.0);
    let mut items = HashSet::new();
    for _ in 0..600 {
        items.extend(walker.hands().dig(&mut world, REACH).map(|dug| dug.item));
        step(&mut walker, &world, Input::default());
        assert!(walker.eye().is_finite() && walker.look().is_finite());
        assert_eq!(walker.zone(), Face::PosY);
    }
    assert!(items.contains("core") && walker.grounded());
    assert_eq!(walker.position(), vec3(0.5, 0.0, 0.5));
}

#[test]
fn the_exact_centre_of_a_hollow_gives_no_nan() {
    let mut planet = bare(32);
    cells(IVec3::splat(-4), IVec3::splat(4)).for_each(|at| _ = planet.set_block(at, Block::AIR));
    let mut walker = Walker::new(Vec3::ZERO);
    for input in [Input::default(), FORWARD] {
        run(&mut walker, &planet, input, 300);
        assert!(walker.eye().is_finite() && walker.view_up().is_normalized());
    }
}

#[test]
fn an_unbreakable_block_stays() {
    let mut blocks = default_blocks();
    blocks.push(BlockKind { name: "bedrock".into(), ..BlockKind::default() });
    let planet = Planet::new(1, 32, &PlanetKind::forest(), &blocks).unwrap();
    let (mut world, walker) = looking(planet, -90.0);
    let below = walker.hands().aim(&world, REACH).unwrap().position;
    world.set_block(below, named(&world, "bedrock"));
    assert_eq!(walker.hands().dig(&mut world, REACH), None);
    assert_eq!(name_at(&world, below), "bedrock");
    assert_ne!(world.spawn_point(), walker.position());
}

#[test]
fn a_block_is_placed_against_the_face_that_is_aimed_at() {
    let (mut world, walker) = looking(bare(32), -40.0);
    assert_eq!(walker.hands().place_item(&mut world, REACH, Some("sand")), Ok(ivec3(0, 16, -2)));
    assert_eq!(name_at(&world, ivec3(0, 16, -2)), "sand");
}

#[test]
fn a_refused_placement_changes_nothing() {
    for (pitch, held, refusal) in [
        (-90.0, Some("stone"), Refusal::InsidePlayer),
        (-10.0, Some("stone"), Refusal::OutOfReach),
        (-40.0, None, Refusal::EmptyHand),
        (-40.0, Some("potion"), Refusal::NotABlock),
    ] {
        let (mut world, walker) = looking(bare(32), pitch);
        assert_eq!(walker.hands().place_item(&mut world, REACH, held), Err(refusal));
        assert_eq!(walker.hands().place(&mut world, REACH, Block::AIR), Err(Refusal::NotABlock));
        assert_eq!(world.saved_edits().chunk_count(), 0);
        assert!(world.take_meshes(0).is_empty());
    }
}

#[test]
fn nothing_is_built_past_the_limit() {
    let mut world = world(bare(64));
    world.set_block(ivec3(0, 95, 0), named(&world, "stone"));
    let mut walker = Walker::new(vec3(0.5, 98.0, 0.5));
    look(&mut walker, &world, 0.0, -90.0);
    assert_eq!(walker.hands().place_item(&mut world, REACH, Some("stone")), Err(Refusal::TooHigh));
}

struct Tally {
    walker: Walker,
    zones: HashSet<Face>,
    dug: usize,
    placed: usize,
}

/// Lets a bot play with what it digs, and checks that it moves on in every 20 seconds.
fn play(world: &mut World, mut walker: Walker, seed: u64, seconds: u32) -> Tally {
    let (mut bot, mut bag, mut zones, mut placed) = (Bot::new(seed), vec![], HashSet::new(), 0);
    for _ in 0..seconds / 20 {
        let (start, mut furthest) = (walker.position(), 0.0f32);
        for _ in 0..20 * 60 {
            let wish = bot.think(&walker, world, DT);
            step(&mut walker, world, wish.input);
            if wish.dig {
                bag.extend(walker.hands().dig(world, REACH).map(|dug| dug.item));
            }
            let held = bag.last().map(String::as_str);
            if wish.place && walker.hands().place_item(world, REACH, held).is_ok() {
                bag.pop();
                placed += 1;
            }
            zones.insert(walker.zone());
            furthest = furthest.max(walker.position().distance(start));
        }
        assert!(furthest > 3.0, "bot {seed} is stuck at {start}");
    }
    Tally { walker, zones, dug: bag.len() + placed, placed }
}

#[test]
fn the_bot_crosses_edges_digs_and_builds_on_every_kind() {
    for (seed, kind) in (0..15).zip(stock_kinds().iter().cycle()) {
        let mut world = world(planet(seed, DEFAULT_SIZE, kind));
        let walker = Walker::new(world.spawn_point());
        let tally = play(&mut world, walker, seed, 200);
        assert!(tally.zones.len() >= 3 && tally.dug >= 20 && tally.placed >= 10, "seed {seed}");
    }
}

#[test]
fn blocks_in_the_world_and_items_in_the_bag_add_up() {
    let count =
        |planet: &Planet| all_cells(planet).filter(|&at| planet.block(at).is_solid()).count();
    let (mut world, walker) = looking(forest(32), 0.0);
    let before = count(&world);
    let tally = play(&mut world, walker, 1, 200);
    assert_eq!(count(&world) + tally.dug - tally.placed, before);
}

#[test]
fn the_bot_plays_the_same_whether_or_not_workers_have_finished() {
    let end = |threads| {
        let mut world = World::new(forest(64), Vec3::ZERO, threads);
        let walker = Walker::new(world.spawn_point());
        (play(&mut world, walker, 4, 40).walker, world.saved_edits())
    };
    assert_eq!(end(0), end(2));
}

#[test]
fn the_bot_climbs_out_of_a_pit() {
    let mut world = world(bare(128));
    (59..64).for_each(|y| _ = world.set_block(ivec3(0, y, 0), Block::AIR));
    let tally = play(&mut world, Walker::new(vec3(0.5, 59.0, 0.5)), 1, 40);
    assert!(tally.walker.position().abs().max_element() >= 63.0);
}

#[test]
fn the_census_equals_a_count_of_the_blocks_and_falls_by_one_for_a_mined_ore() {
    for kind in stock_kinds().into_iter().chain([PlanetKind::moon(), PlanetKind::star()]) {
        let mut planet = planet(4, 48, &kind);
        let census = |planet: &Planet| -> std::collections::BTreeMap<String, u64> {
            planet.census().into_iter().map(|(kind, count)| (kind.name.clone(), count)).collect()
        };
        let mut counted = std::collections::BTreeMap::new();
        for at in all_cells(&planet).filter(|&at| planet.block(at).is_solid()) {
            *counted.entry(name_at(&planet, at).to_owned()).or_insert(0) += 1;
        }
        assert_eq!(census(&planet), counted);

        let ore = kind.ores.first().map_or(&kind.rock, |ore| &ore.block);
        let vein = all_cells(&planet).find(|&at| name_at(&planet, at) == ore).unwrap();
        planet.set_block(vein, Block::AIR);
        *counted.get_mut(ore).unwrap() -= 1;
        assert_eq!(census(&planet), counted);
    }
}
