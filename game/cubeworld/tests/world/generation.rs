use crate::support::*;
use cubeworld::{glam::*, *};
use std::collections::HashSet;

/// Saves hold only edited chunks, so a change here needs a new `GENERATOR_VERSION`.
#[test]
fn each_stock_kind_generates_its_frozen_planet() {
    let hashes = stock_kinds().map(|kind| format!("{:016x}", fingerprint(&planet(7, 100, &kind))));
    assert_eq!(GENERATOR_VERSION, 1);
    assert_eq!(hashes, ["ce60682f6bda4829", "3c9f14819f4e9d28", "df73cce9ce8f85eb"]);
}

#[test]
fn another_seed_gives_another_planet() {
    assert_ne!(fingerprint(&forest(40)), fingerprint(&planet(8, 40, &PlanetKind::forest())));
}

#[test]
fn threads_and_chunk_order_do_not_change_the_planet() {
    let expected = fingerprint(&forest(72));
    for (threads, focus) in [(0, Vec3::X), (1, Vec3::NEG_Y), (2, Vec3::ONE), (5, Vec3::ZERO)] {
        let mut world = World::new(forest(72), focus * 60.0, threads);
        world.take_meshes(20);
        assert_eq!(fingerprint(&world), expected, "{threads} threads");
    }
}

#[test]
fn the_order_of_the_block_table_does_not_change_the_planet() {
    let reversed: Vec<_> = default_blocks().into_iter().rev().collect();
    let other = Planet::new(7, 40, &PlanetKind::forest(), &reversed).unwrap();
    assert_eq!(fingerprint(&other), fingerprint(&forest(40)));
    assert_eq!(other.mesh(IVec3::ZERO), forest(40).mesh(IVec3::ZERO));
}

#[test]
fn every_face_of_every_kind_has_hills_plants_and_ores() {
    for kind in stock_kinds() {
        let planet = planet(3, DEFAULT_SIZE, &kind);
        let mut seen = HashSet::new();
        for at in all_cells(&planet).filter(|&at| planet.block(at).is_solid()) {
            let centre = at.as_vec3() + 0.5;
            let raised = centre.abs().max_element() > 65.0;
            if planet.block(at) != planet.block(at + IVec3::X) {
                seen.insert((Face::of(centre), name_at(&planet, at), raised));
            }
        }
        for face in Face::ALL {
            let has = |name: &String, raised| seen.contains(&(face, name.as_str(), raised));
            assert!(has(&kind.surface, true), "{} {face:?} has no hills", kind.name);
            assert!(has(&kind.plants[0].trunk, true), "{} {face:?} has no plants", kind.name);
            assert!(kind.ores.iter().all(|ore| has(&ore.block, false)), "{} {face:?}", kind.name);
        }
    }
}

#[test]
fn the_steepest_hills_rise_one_block_at_a_time() {
    for (hill_height, hill_width) in [(1, 4), (3, 9), (8, 24), (32, 96)] {
        let kind = PlanetKind { hill_height, hill_width, plants: vec![], ..PlanetKind::forest() };
        let planet = planet(1, 192, &kind);
        let ground = |at: IVec3| (96..).find(|&y| !planet.block(at.with_y(y)).is_solid()).unwrap();
        for at in cells(ivec3(-96, 0, -96), ivec3(96, 1, 96)) {
            for side in [IVec3::X, IVec3::Z] {
                assert!(ground(at).abs_diff(ground(at + side)) <= 1, "{at}");
            }
        }
    }
}

#[test]
fn memory_grows_with_the_surface() {
    let bytes = |size| {
        let planet = forest(size);
        planet.chunks().for_each(|chunk| _ = planet.block(chunk * CHUNK_SIZE));
        planet.memory_bytes()
    };
    assert!(bytes(256) < 5 * bytes(128));
}

#[test]
fn a_ray_reports_the_block_its_face_and_the_distance() {
    let planet = bare(32);
    for face in Face::ALL {
        let from = face.up() * 20.0 + (1.0 - face.up().abs()) * 0.5;
        let hit = planet.cast_ray(from, -face.up(), 10.0).unwrap();
        assert_eq!((hit.normal, hit.distance), (face.normal(), 4.0));
        assert_eq!(hit.block, named(&planet, "grass"));
        assert_eq!(hit.position, (from - face.up() * 4.5).floor().as_ivec3());
        assert_eq!(planet.cast_ray(from, -face.up(), 3.9), None);
    }
    let slanted = planet.cast_ray(vec3(0.5, 20.0, 0.5), vec3(3.0, -4.0, 0.0), 10.0).unwrap();
    assert_eq!(slanted.position, ivec3(3, 15, 0));
    assert!((slanted.distance - 5.0).abs() < 1e-4);
}

#[test]
fn senseless_rays_and_positions_meet_nothing() {
    let mut planet = bare(32);
    assert_eq!(planet.cast_ray(Vec3::NAN, Vec3::X, 5.0), None);
    assert_eq!(planet.cast_ray(Vec3::MAX, Vec3::X, 5.0), None);
    assert_eq!(planet.cast_ray(Vec3::Y * 30.0, Vec3::ZERO, 5.0), None);
    assert_eq!(planet.cast_ray(Vec3::Y * 30.0, Vec3::Y, f32::INFINITY), None);
    assert_eq!(planet.block(IVec3::MIN), Block::AIR);
    assert_eq!(planet.set_block(IVec3::MAX, named(&planet, "dirt")), None);
    assert!(planet.mesh(IVec3::MAX).is_empty());
}
