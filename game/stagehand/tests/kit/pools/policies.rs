use crate::support::*;
use fyrox::graph::SceneGraph;
use fyrox_stagehand::pool::{Lease, PoolRow, Reset, SpawnError, WhenEmpty};
use proptest::prelude::*;
use std::collections::HashSet;

#[derive(Debug, Clone)]
enum Op {
    Spawn,
    Release(usize),
    Remove(usize),
    Resize(u32),
    Step,
}

fn op() -> impl Strategy<Value = Op> {
    prop_oneof![
        6 => Just(Op::Spawn),
        3 => any::<usize>().prop_map(Op::Release),
        1 => any::<usize>().prop_map(Op::Remove),
        1 => (0..8u32).prop_map(Op::Resize),
        1 => Just(Op::Step),
    ]
}

const MAXIMUM: u32 = 10;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_instance_is_leased_twice_and_the_counts_add_up(
        when_empty in prop_oneof![
            (1..4u32).prop_map(|step| WhenEmpty::Grow { step }),
            Just(WhenEmpty::RecycleOldest),
            Just(WhenEmpty::Refuse),
        ],
        reset in prop_oneof![Just(Reset::Full), Just(Reset::RootOnly)],
        ops in prop::collection::vec(op(), 1..80),
    ) {
        let thing = plain("Thing");
        let row = PoolRow { when_empty, reset, maximum: MAXIMUM, ..PoolRow::new(&thing, 3) };
        let mut stage = Stage::new(vec![row]);
        let (mut live, mut all) = (Vec::<Lease>::new(), Vec::<Lease>::new());
        let (mut size, mut peak, mut recycled, mut refused) = (3, 0, 0, 0);
        for op in ops {
            match op {
                Op::Spawn => {
                    let in_use = live.len() as u32;
                    let result = stage.pools().spawn(&thing).go();
                    let refuses = match when_empty {
                        WhenEmpty::Grow { .. } => in_use >= MAXIMUM,
                        WhenEmpty::RecycleOldest => size == 0 && in_use == 0,
                        WhenEmpty::Refuse => in_use >= size,
                    };
                    if refuses {
                        prop_assert_eq!(result, Err(SpawnError::Exhausted("Thing".into())));
                        refused += 1;
                    } else {
                        if when_empty == WhenEmpty::RecycleOldest && in_use >= size {
                            live.remove(0);
                            recycled += 1;
                        }
                        live.extend(result.clone());
                        all.push(result.unwrap());
                    }
                }
                Op::Release(pick) if !all.is_empty() => {
                    let lease = all[pick % all.len()];
                    prop_assert_eq!(stage.pools().release(lease).is_ok(), live.contains(&lease));
                    live.retain(|&other| other != lease);
                }
                Op::Remove(pick) if !live.is_empty() => {
                    let lease = live.remove(pick % live.len());
                    stage.graph().remove_node(lease.node());
                    stage.steps(1);
                }
                Op::Resize(to) => {
                    size = to;
                    stage.manager().groups[0].pools[0].size = to;
                    stage.steps(2);
                    prop_assert!(stage.counts().instances >= to);
                }
                _ => stage.steps(1),
            }
            peak = peak.max(live.len() as u32);
            for lease in &all {
                prop_assert_eq!(stage.pools().is_live(*lease), live.contains(lease));
            }
            prop_assert_eq!(live.iter().map(|l| l.node()).collect::<HashSet<_>>().len(), live.len());
            let counts = stage.counts();
            prop_assert_eq!(
                (counts.size, counts.active, counts.peak, counts.spawns, counts.recycled, counts.refused),
                (size, live.len() as u32, peak, all.len() as u64, recycled, refused)
            );
            prop_assert!(counts.active <= counts.instances && counts.instances <= MAXIMUM);
            let in_play = stage.graph().linear_iter().filter(|n| n.name() == "Thing" && n.is_enabled());
            prop_assert_eq!(in_play.count(), live.len());
        }
    }
}

#[test]
fn a_pool_grows_by_its_step_and_warns_when_its_scene_ends() {
    let thing = plain("Outgrown");
    let when_empty = WhenEmpty::Grow { step: 5 };
    let mut stage = Stage::new(vec![PoolRow { when_empty, ..PoolRow::new(&thing, 2) }]);
    for _ in 0..4 {
        stage.spawn(&thing);
    }
    assert_eq!((stage.counts().instances, stage.counts().grown), (7, 5));
    stage.run.engine.scenes.remove(stage.scene);
    stage.steps(1);
    let warning = "Pool \"Test\": Outgrown outgrew its size of 2 and reached 7. Set its size to 5.";
    assert_eq!(stage.logged("Outgrown"), [warning]);
}

#[test]
fn shrinking_waits_for_the_instances_in_use() {
    let thing = plain("Thing");
    let mut stage = Stage::new(vec![PoolRow::new(&thing, 8)]);
    let leases = [(); 3].map(|()| stage.spawn(&thing));
    stage.manager().groups[0].pools[0].size = 1;
    stage.steps(1);
    assert!(leases.iter().all(|&lease| stage.pools().is_live(lease)));
    assert_eq!(stage.counts().instances, 3);
    stage.pools().release_all();
    stage.steps(1);
    assert_eq!(stage.counts().instances, 1);
}

#[test]
fn a_fill_budget_spreads_the_work_and_shows_progress() {
    let thing = plain("Thing");
    let mut stage = Stage::new(vec![PoolRow::new(&thing, 10)]);
    *stage.manager().fill_budget_ms = f32::MIN_POSITIVE;
    let mut seen = vec![stage.pools().progress()];
    stage.steps_until(|stage| {
        seen.push(stage.pools().progress());
        seen[seen.len() - 1] == 1.0
    });
    assert!(seen[0] == 0.0 && seen.len() > 4 && seen.is_sorted(), "{seen:?}");
    assert_eq!(stage.counts().instances, 10);
}

#[test]
fn thousands_in_use_stay_under_the_anchor_in_place_with_few_siblings() {
    use fyrox::{core::algebra::Vector3, graph::SceneGraph};
    for reset in [fyrox_stagehand::pool::Reset::Full, fyrox_stagehand::pool::Reset::RootOnly] {
        let thing = plain("Many");
        let mut stage = Stage::new(vec![PoolRow { reset, ..PoolRow::new(&thing, 3000) }]);
        let manager = stage.manager;
        stage.graph()[manager].set_position(Vector3::y() * 7.0);
        stage.steps(1);
        let anchor = stage.graph().find_by_name_from_root("Pool Many").unwrap().0;
        for _ in 0..2 {
            for x in 0..3000 {
                let at = Vector3::x() * x as f32;
                let node = stage.pools().spawn(&thing).at(at).go().unwrap().node();
                let graph = stage.graph();
                let parent = &graph[graph[node].parent()];
                assert!([parent.handle(), parent.parent()].contains(&anchor));
                assert_eq!(graph[node].global_position(), at);
            }
            assert!(stage.graph().linear_iter().all(|node| node.children().len() <= 1026));
            assert_eq!(stage.pools().release_all(), 3000);
            stage.steps(1);
        }
    }
}
