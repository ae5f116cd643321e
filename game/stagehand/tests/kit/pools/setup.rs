use crate::support::*;
use fyrox::{
    asset::{event::ResourceEvent, state::LoadError, untyped::ResourceKind},
    core::{uuid::Uuid, visitor::Visitor},
    graph::{NodeMapping, SceneGraph},
    resource::model::{Model, ModelResource},
};
use fyrox_stagehand::{
    pool::{PoolGroup, PoolManager, PoolRow, SpawnError, MAX_POOL_SIZE},
    Services,
};

fn manager(group: &str, pools: Vec<PoolRow>) -> PoolManager {
    PoolManager::new(vec![PoolGroup { name: group.to_owned(), pools }])
}

fn edit(prefab: &ModelResource, into: &ModelResource) {
    let scene = into.data_ref().get_scene().clone();
    *prefab.data_ref() = Model::new(NodeMapping::UseHandles, scene);
}

#[test]
fn each_mistake_is_named_once_and_the_other_pools_work() {
    let [good, empty, huge, selfish] = ["good", "empty", "huge", "selfish"].map(plain);
    edit(
        &selfish,
        &prefab("selfish", named("").with_script(manager("", vec![PoolRow::new(&selfish, 1)]))),
    );
    let broken = ModelResource::new_load_error(
        ResourceKind::External,
        "".into(),
        LoadError::new("cut short"),
    );
    let mut stage = Stage::with(manager(
        "Mistakes",
        vec![
            PoolRow::new(&good, 2),
            PoolRow::new(&good, 9),
            PoolRow::default(),
            PoolRow::new(&broken, 1),
            PoolRow::new(&huge, u32::MAX),
            PoolRow::new(&selfish, 1),
            PoolRow::new(&empty, 0),
        ],
    ));
    stage.steps(3);
    let id = broken.resource_uuid();
    assert_eq!(
        stage.logged("\"Mistakes\""),
        [
            "row 2: good is listed twice. Remove one row.".to_owned(),
            "row 3: no prefab is set. Choose one or remove the row.".to_owned(),
            format!("row 4: the prefab with id {id} failed to load: cut short"),
            "row 5: huge has a size of 4294967295. Lower it to 100000 or less.".to_owned(),
            "row 6: selfish pools itself. Move its PoolManager out of the prefab.".to_owned(),
        ]
        .map(|line| format!("Pool \"Mistakes\" {line}"))
    );
    let instances: Vec<u32> =
        stage.pools().stats().iter().map(|pool| pool.counts.instances).collect();
    assert_eq!(instances, [2, 0]);
    assert!(stage.pools().spawn(&good).go().is_ok() && stage.pools().spawn(&empty).go().is_ok());
    assert!(
        stage.pools().spawn(&huge).go().is_err() && stage.pools().spawn(&selfish).go().is_err()
    );
}

#[test]
fn the_largest_size_works() {
    let mut stage = Stage::new(vec![PoolRow::new(&plain("Thing"), MAX_POOL_SIZE)]);
    assert_eq!(stage.counts().instances, 100_000);
}

#[test]
fn a_prefab_with_no_pool_is_an_error_logged_once_unless_pools_are_made_on_demand() {
    let stray = plain("Stray");
    let mut stage = Stage::new(vec![]);
    for _ in 0..3 {
        assert_eq!(stage.pools().spawn(&stray).go(), Err(SpawnError::NoPool("Stray".into())));
        stage.steps(1);
    }
    assert_eq!(stage.logged("Stray").len(), 1);
    *stage.manager().pool_on_demand = true;
    stage.steps(1);
    stage.spawn(&stray);
    assert_eq!(stage.pools().stats()[0].group, "On demand");
}

#[test]
fn a_script_that_starts_before_the_manager_finds_the_pools_full() {
    let thing = plain("Thing");
    let (mut stage, to_spawn) = (Stage::bare(), std::sync::Mutex::new(thing.clone()));
    stage.add(named("Early").with_script(Hook::default().and_start(move |_, ctx| {
        ctx.pools().spawn(&*to_spawn.lock().unwrap()).go().unwrap();
    })));
    stage.add(named("Late").with_script(manager("", vec![PoolRow::new(&thing, 4)])));
    stage.steps(1);
    assert_eq!((stage.counts().active, stage.counts().instances, stage.counts().grown), (1, 4, 0));
}

#[test]
fn a_second_manager_is_switched_off_and_removing_the_first_ends_its_pools() {
    let thing = plain("Thing");
    let mut stage = Stage::new(vec![PoolRow::new(&thing, 1)]);
    stage.add(named("Spare pools").with_script(manager("", vec![PoolRow::new(&thing, 7)])));
    stage.steps(2);
    assert_eq!(stage.counts().size, 1);
    let warning = "The PoolManager on \"Spare pools\" is switched off: the one on \"Pools\" came first. Remove one.";
    assert_eq!(stage.logged("Spare pools"), [warning]);

    let (root, first) = (stage.graph().get_root(), stage.manager);
    let lease = stage.pools().spawn(&thing).below(root).go().unwrap();
    stage.graph().remove_node(first);
    stage.steps(2);
    assert!(!stage.graph().is_valid_handle(lease.node()));
    assert_eq!(stage.pools().spawn(&thing).go(), Err(SpawnError::NoManager("Thing".into())));
}

#[test]
fn a_prefab_that_is_still_loading_gets_its_pool_when_it_arrives() {
    let late = ModelResource::new_pending(Uuid::new_v4(), ResourceKind::External);
    let mut stage = Stage::new(vec![PoolRow::new(&late, 2)]);
    assert!(matches!(stage.pools().spawn(&late).go(), Err(SpawnError::Loading(_))));
    late.header().state.commit_ok(plain("Late").data_ref().clone());
    stage.steps(1);
    assert_eq!(stage.counts().instances, 2);
}

#[test]
fn an_edited_prefab_reaches_idle_instances_and_those_that_come_back() {
    let thing = plain("Before");
    let mut stage = Stage::new(vec![PoolRow::new(&thing, 2)]);
    let in_use = stage.spawn(&thing);
    stage.steps(1);
    edit(&thing, &plain("After"));
    let reloaded = ResourceEvent::Reloaded(thing.clone().into_untyped());
    stage.run.engine.resource_manager.state().event_broadcaster.broadcast(reloaded);
    stage.steps(1);
    stage.pools().release(in_use).unwrap();
    for _ in 0..2 {
        let node = stage.spawn(&thing).node();
        assert_eq!(stage.graph()[node].name(), "After");
    }
}

#[test]
fn a_saved_scene_has_no_pooled_instances() {
    let thing = plain("Pooled thing");
    let mut stage = Stage::new(vec![PoolRow::new(&thing, 2)]);
    stage.manager().groups[0].pools[0].prefab = None;
    *stage.manager().pool_on_demand = true;
    let root = stage.graph().get_root();
    let leases = [stage.spawn(&thing), stage.pools().spawn(&thing).below(root).go().unwrap()];
    let mut visitor = Visitor::new();
    stage.pools().save_scene("Scene", &mut visitor).unwrap();
    let text = visitor.save_ascii_to_string();
    assert!(text.contains("Pools") && !text.contains("Pooled thing"));
    stage.steps(1);
    assert!(leases.iter().all(|&lease| stage.pools().release(lease).is_ok()));
}
