use crate::support::*;
use cubeworld::{glam::IVec3, *};
use proptest::prelude::*;

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn a_ruin_only_fills_air_and_has_room_on_its_floor(seed: u64, half in 8..40u32, kind in 0..3usize) {
        let plain = planet(seed, 2 * half, &stock_kinds()[kind]);
        let ruined = plain.clone().with_ruin("planks").unwrap();
        let middle = ruined.ruin().unwrap();
        prop_assert!(ruined.block(middle - IVec3::Y).is_solid());
        let around = cells(middle - 12, middle + 12);
        let changed: Vec<_> = around.filter(|&at| plain.block(at) != ruined.block(at)).collect();
        prop_assert!(changed.iter().all(|&at| !plain.block(at).is_solid() && at != middle));
        let planks = ruined.census().into_iter().find(|(kind, _)| kind.name == "planks");
        prop_assert_eq!(planks.map(|(_, count)| count), Some(changed.len() as u64));
        prop_assert!(changed.len() > 40 && ruined.saved_edits().chunk_count() == 0);
    }
}

#[test]
fn a_chunk_that_was_edited_before_there_were_ruins_stays_as_it_was_saved() {
    let mut before = forest(128);
    let middle = forest(128).with_ruin("planks").unwrap().ruin().unwrap();
    before.set_block(middle, named(&before, "sand"));
    let after = forest(128).with_ruin("planks").unwrap().with_edits(&before.saved_edits()).unwrap();
    let corner = middle.div_euclid(IVec3::splat(CHUNK_SIZE)) * CHUNK_SIZE;
    assert!(cells(corner, corner + CHUNK_SIZE - 1).all(|at| before.block(at) == after.block(at)));
}

#[test]
fn a_ruin_of_an_unknown_block_is_refused_by_name() {
    let error = forest(32).with_ruin("marble").unwrap_err().to_string();
    assert!(error.contains("ruin") && error.contains("marble"), "{error}");
}
