use cubeworld::*;

fn field_of<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    match result {
        Err(Error::Field { field, .. }) => field,
        other => panic!("expected a field error, got {other:?}"),
    }
}

#[test]
fn a_bad_block_row_is_refused_by_field_name() {
    let broken = |spoil: fn(&mut BlockKind)| {
        let mut blocks = default_blocks();
        spoil(&mut blocks[3]);
        field_of(Blocks::new(&blocks))
    };
    assert_eq!(broken(|b| b.name.clear()), "name");
    assert_eq!(broken(|b| b.name = "grass".into()), "name");
    assert_eq!(broken(|b| b.side = 64), "side");
    assert_eq!(broken(|b| b.item = None), "item");
    assert_eq!(field_of(Blocks::new(&[])), "rows");
    assert_eq!(field_of(Blocks::new(&vec![BlockKind::default(); MAX_BLOCK_KINDS + 1])), "rows");
}

#[test]
fn a_bad_planet_kind_is_refused_by_field_name() {
    let broken = |spoil: fn(&mut PlanetKind)| {
        let mut kind = PlanetKind::forest();
        spoil(&mut kind);
        field_of(kind.validate(&Blocks::new(&default_blocks()).unwrap()))
    };
    assert_eq!(broken(|k| k.soil = "mud".into()), "soil");
    assert_eq!(broken(|k| k.hill_height = u32::MAX), "hill_height");
    assert_eq!(broken(|k| k.hill_width = 10), "hill_width");
    assert_eq!(broken(|k| k.plants[0].density = f32::NAN), "plants[0].density");
    assert_eq!(broken(|k| k.plants[1].density = 1.0), "plants[1].density");
    assert_eq!(broken(|k| k.plants[1].leaves.clear()), "plants[1].leaves");
    assert_eq!(broken(|k| k.ores[1].max_depth = 0), "ores[1].max_depth");
    assert_eq!(broken(|k| k.ores[0].rarity = 0), "ores[0].rarity");
}

#[test]
fn a_size_past_the_limit_is_refused_with_the_limit() {
    let make = |size| Planet::new(1, size, &PlanetKind::forest(), &default_blocks());
    assert_eq!(
        make(2048).unwrap_err().to_string(),
        "Planet, field `size`: 2048 is out of range. Use 16 to 1024."
    );
    assert_eq!(field_of(make(0)), "size");
    assert_eq!(field_of(make(101)), "size");
    assert!([MIN_SIZE, 100, MAX_SIZE].into_iter().all(|size| make(size).is_ok()));
}

#[test]
fn bad_walk_settings_are_refused_by_field_name() {
    assert_eq!(WalkSettings::default().validate(), Ok(()));
    assert_eq!(field_of(WalkSettings { gravity: 0.0, ..Default::default() }.validate()), "gravity");
}

#[test]
fn grass_gives_dirt_and_dirt_places_dirt() {
    let blocks = Blocks::new(&default_blocks()).unwrap();
    let grass = blocks.kind(blocks.named("grass").unwrap()).unwrap();
    assert_eq!(grass.item.as_deref(), Some("dirt"));
    for item in ["dirt", "stone", "sand"] {
        assert_eq!(blocks.kind(blocks.for_item(item).unwrap()).unwrap().name, item);
    }
}
