use crate::support::*;
use cubeworld::{glam::*, *};
use proptest::prelude::*;
use serde_json::{json, Value};

const EDITS_V1: &str = include_str!("samples/edits_v1.json");
const WALKER_V1: &str = include_str!("samples/walker_v1.json");
const PLANKS_AT: IVec3 = ivec3(-3, 12, -4);

fn edited() -> Planet {
    let mut planet = bare(16);
    planet.set_block(PLANKS_AT, named(&planet, "planks"));
    planet.set_block(ivec3(-1, 7, -2), Block::AIR);
    planet
}

fn through_json(planet: &Planet) -> SavedEdits {
    serde_json::from_str(&serde_json::to_string(&planet.saved_edits()).unwrap()).unwrap()
}

fn load_spoiled(spoil: impl FnOnce(&mut Value)) -> Result<Planet, Error> {
    let mut save: Value = serde_json::from_str(EDITS_V1).unwrap();
    spoil(&mut save);
    bare(16).with_edits(&serde_json::from_value(save).unwrap())
}

#[test]
fn edits_survive_a_save_and_a_change_of_the_block_table() {
    let mut planet = forest(64);
    for (i, kind) in (0..).zip(default_blocks()) {
        planet.set_block(ivec3(5 * i - 35, 30 + i, 3 - i), named(&planet, &kind.name));
    }
    let mut blocks: Vec<_> = default_blocks().into_iter().rev().collect();
    blocks.push(BlockKind { name: "adobe".into(), ..BlockKind::default() });
    let fresh = Planet::new(7, 64, &PlanetKind::forest(), &blocks).unwrap();
    assert_eq!(
        fingerprint(&fresh.with_edits(&through_json(&planet)).unwrap()),
        fingerprint(&planet)
    );
}

#[test]
fn a_later_edit_of_a_saved_chunk_is_saved_too() {
    let mut planet = edited();
    let earlier = planet.saved_edits();
    planet.set_block(PLANKS_AT, Block::AIR);
    assert_eq!(name_at(&bare(16).with_edits(&earlier).unwrap(), PLANKS_AT), "planks");
    assert_eq!(name_at(&bare(16).with_edits(&planet.saved_edits()).unwrap(), PLANKS_AT), "air");
}

#[test]
fn a_block_of_a_removed_kind_is_kept_until_the_kind_returns() {
    let mut blocks = default_blocks();
    blocks.retain(|kind| kind.name != "planks");
    let without = Planet::new(7, 16, &PlanetKind::forest(), &blocks).unwrap();
    let mut without = without.with_edits(&through_json(&edited())).unwrap();
    let stand_in = without.blocks().kind(without.block(PLANKS_AT)).unwrap();
    assert_eq!((stand_in.top, stand_in.breakable), (UNKNOWN_TILE, false));

    without.set_block(PLANKS_AT + IVec3::Y, named(&without, "sand"));
    let with = bare(16).with_edits(&through_json(&without)).unwrap();
    assert_eq!(with.block(PLANKS_AT), named(&with, "planks"));
}

#[test]
fn no_edits_load_as_the_generated_planet() {
    let planet = edited().with_edits(&SavedEdits::default()).unwrap();
    assert_eq!(fingerprint(&planet), fingerprint(&bare(16)));
}

#[test]
fn version_1_edits_still_load() {
    assert_eq!(fingerprint(&load_spoiled(|_| ()).unwrap()), fingerprint(&edited()));
}

#[test]
fn a_version_1_walker_still_loads_in_the_middle_of_a_turn() {
    let mut walker: Walker = serde_json::from_str(WALKER_V1).unwrap();
    assert_eq!(walker.zone(), Face::NegZ);
    assert!(walker.view_up().y > 0.3);
    run(&mut walker, &bare(16), Input::default(), 90);
    assert!(walker.grounded() && walker.look().abs_diff_eq(Vec3::NEG_Y, 1e-3));
}

#[test]
fn a_loaded_walker_carries_on_exactly_as_the_saved_one() {
    let planet = forest(32);
    let mut walker = Walker::new(planet.spawn_point());
    let input = Input { jump: true, yaw_degrees: 0.1, ..FORWARD };
    for _ in 0..40 {
        let mut loaded: Walker = serde_json::from_value(json!(walker)).unwrap();
        run(&mut walker, &planet, input, 13);
        run(&mut loaded, &planet, input, 13);
        assert_eq!(loaded, walker);
    }
}

#[test]
fn a_damaged_walker_is_an_error_that_names_the_field() {
    for (pointer, value, field) in [
        ("/position/0", json!(1e30), "position"),
        ("/zone", json!("+Z"), "zone"),
        ("/view/heading", json!([0, 0, 0]), "view"),
        ("/view/tilt/3", json!(9), "view"),
        ("/rise", json!(1e9), "rise"),
    ] {
        let mut save: Value = serde_json::from_str(WALKER_V1).unwrap();
        *save.pointer_mut(pointer).unwrap() = value;
        assert!(serde_json::from_value::<Walker>(save).unwrap_err().to_string().contains(field));
    }
}

#[test]
fn edits_of_another_version_are_refused() {
    for field in ["format", "generator"] {
        let error = load_spoiled(|save| save[field] = json!(2)).unwrap_err();
        assert_eq!(error, Error::Version { what: field, found: 2, supported: 1 });
    }
}

#[test]
fn damaged_edits_are_an_error() {
    let spoilers: [fn(&mut Value); 5] = [
        |save| save["blocks"] = json!([]),
        |save| save["chunks"][0]["at"] = json!([i32::MIN, 0, i32::MAX]),
        |save| save["chunks"][0]["cells"] = json!("not base64!"),
        |save| save["chunks"][0]["cells"] = json!("EAA="),
        |save| save["chunks"] = json!([save["chunks"][0], save["chunks"][0]]),
    ];
    for spoil in spoilers {
        assert!(matches!(load_spoiled(spoil), Err(Error::Damaged(_))));
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn corrupted_cells_never_panic(at: prop::sample::Index, letter in b'A'..=b'z', cut: bool) {
        let loaded = load_spoiled(|save| {
            let mut text = save["chunks"][0]["cells"].as_str().unwrap().as_bytes().to_vec();
            let at = at.index(text.len());
            text[at] = letter;
            text.truncate(if cut { at } else { usize::MAX });
            save["chunks"][0]["cells"] = json!(String::from_utf8(text).unwrap());
        });
        if let Ok(planet) = loaded {
            planet.mesh(ivec3(-1, 0, -1));
        }
    }
}
