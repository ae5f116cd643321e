//! Swarms with the kit's other systems.

use super::*;
use crate::project::*;
use fyrox::{
    core::{futures::executor::block_on, visitor::Visitor},
    scene::SceneLoader,
};
use fyrox_stagehand::{
    monitor::{Figures, Link, SizeTweak},
    pool::{PoolRow, Reset},
};

fn spiral() -> SwarmEmitter {
    SwarmEmitter::new(
        Pattern::new(PatternKind::Burst { degrees: 360.0, speed_spread: 0.5 }, 20),
        0.1,
    )
}

/// Projectiles that have pierced targets and are still inside some.
fn busy() -> Range {
    let mut range =
        Range::on(Stage::bare(), named("Swarm").with_script(spiral()), Space::TwoD, |swarm| {
            swarm.hits.at_target = AtTarget::Pierce { times: 1 };
            swarm.motion.lifetime = 1.0;
            *swarm.on_death =
                Pattern::new(PatternKind::Burst { degrees: 90.0, speed_spread: 0.2 }, 2);
        });
    range.stage.kit.random.set_seed(3);
    for x in [-2.0, 1.5, 2.5] {
        range.ball(x, 0.0);
    }
    range.steps(70);
    range
}

#[test]
fn it_stands_still_in_a_pause_and_follows_slow_and_fast_time() {
    for smooth in [true, false] {
        let mut range = Range::new(Space::TwoD, |_| ());
        range.stage.kit.clock.set_smooth(smooth);
        range.fire(Vector::zeros(), Vector::x());
        let pause = range.stage.kit.clock.pause();
        range.steps(30);
        assert_eq!(range.all()[0].position.x, 0.0);
        range.stage.kit.clock.release(pause);
        range.stage.kit.clock.set_scale(0.25);
        range.steps(120);
        assert_near(range.all()[0].position, xy(0.5, 0.0), 0.02);
        range.stage.kit.clock.set_scale(3.0);
        range.steps(30);
        assert_near(range.all()[0].position, xy(2.0, 0.0), 0.04);
    }
}

#[test]
fn a_script_hears_each_hit_once_at_any_speed() {
    for (smooth, scale) in [(true, 0.3), (false, 0.3), (true, 2.5), (false, 4.0)] {
        let (mut range, trace) = (Range::new(Space::TwoD, |_| ()), Trace::default());
        let (target, heard) = (range.ball(2.0, 0.0), trace.clone());
        range.stage.graph()[target].add_script(Hook::on_update(move |_, ctx| {
            ctx.swarm_hits().for_each(|hit| heard.push(hit.projectile.tag.to_string()));
        }));
        range.stage.kit.clock.set_smooth(smooth);
        range.stage.kit.clock.set_scale(scale);
        for tag in 0..4 {
            range.control().fire(xy(tag as f32 * -0.07, 0.0), Vector::x()).tag(tag).go().unwrap();
        }
        range.steps(120);
        assert_eq!(trace.take(), ["0", "1", "2", "3"]);
    }
}

#[test]
fn a_pooled_swarm_starts_empty_and_a_released_target_is_not_hit() {
    for reset in [Reset::Full, Reset::RootOnly] {
        let turret = prefab_of("Turret", |scene| {
            scene
                .graph
                .add_node(Node::new(Swarm::new(named("").with_script(spiral()), Space::TwoD)))
        });
        let victim = prefab("Victim", named("").with_script(SwarmTarget::default()));
        let rows = [&turret, &victim].map(|prefab| PoolRow { reset, ..PoolRow::new(prefab, 1) });
        let mut range = Range::on(Stage::new(rows.into()), named("Swarm"), Space::TwoD, |_| ());
        for _ in 0..2 {
            let lease = range.stage.spawn(&turret);
            let live = |range: &mut Range| {
                range.stage.graph()[lease.node()].cast::<Swarm>().unwrap().live()
            };
            assert_eq!(live(&mut range), 0);
            range.steps(30);
            assert!(live(&mut range) >= 80);
            range.stage.pools().release(lease).unwrap();
            range.steps(1);
        }
        for is_released in [false, true, false] {
            let lease = range.stage.pools().spawn(&victim).at(xy(3.0, 0.0)).go().unwrap();
            range.steps(1);
            if is_released {
                range.stage.pools().release(lease).unwrap();
            }
            range.fire(Vector::zeros(), xy(10.0, 0.0));
            assert_eq!(range.steps(60).len(), usize::from(!is_released), "{reset:?}");
            let _ = range.stage.pools().release(lease);
            range.steps(1);
        }
    }
}

#[test]
fn a_saved_scene_goes_on_as_the_first_does() {
    let mut first = busy();
    let mut file = Visitor::new();
    first.stage.run.engine.scenes[first.stage.scene].save("Scene", &mut file).unwrap();
    let mut file = Visitor::load_from_memory(file.save_ascii_to_string().as_bytes()).unwrap();

    let mut second = Range { stage: Stage::bare(), node: first.node };
    second.stage.kit.random.set_seed(3);
    let engine = &mut second.stage.run.engine;
    let (scripts, types) =
        (engine.serialization_context.clone(), engine.dyn_type_constructors.clone());
    let loader = SceneLoader::load(
        "Scene",
        scripts,
        types,
        engine.resource_manager.clone(),
        &mut file,
        None,
    );
    second.stage.scene = engine.scenes.add(block_on(loader.unwrap().finish()));

    let hits = first.steps(90);
    assert!(hits.len() > 20 && hits == second.steps(90));
    assert_eq!(first.all(), second.all());
}

#[test]
fn a_snapshot_restores_through_json_and_keeps_the_handles() {
    let mut range = busy();
    *range.swarm().try_get_script_mut::<SwarmEmitter>().unwrap().is_on = false;
    let handles: Vec<_> = range.control().all().collect();
    let text = serde_json::to_string(&range.control().snapshot()).unwrap();
    let play_on = |range: &mut Range| {
        let hits: Vec<_> = range.steps(40).iter().map(|hit| (hit.target, hit.projectile)).collect();
        (hits, range.all())
    };
    let future = play_on(&mut range);
    let (later, _) = range.control().all().last().unwrap();
    range.control().restore(&serde_json::from_str(&text).unwrap()).unwrap();
    assert!(handles.iter().all(|&(handle, it)| range.control().get(handle) == Some(it)));
    assert_eq!(play_on(&mut range), future);
    assert_eq!(range.control().get(later), None);
}

#[test]
fn version_1_of_a_snapshot_still_loads_and_a_damaged_one_changes_nothing() {
    let frozen = r#"{"version":1,"last_serial":9,"volleys":2,"projectiles":[
        [4,[1.0,2.0,0.0],[3.0,0.0,0.0],[0.5,2.0],7.0,42,[0,0],1,[1,0],false,[[5,1]]]]}"#;
    let mut range = Range::new(Space::TwoD, |_| ());
    range.control().restore(&serde_json::from_str(frozen).unwrap()).unwrap();
    let it = range.all()[0];
    assert_eq!(
        (it.position, it.velocity, it.age, it.damage, it.tag),
        (xy(1.0, 2.0), xy(3.0, 0.0), 0.5, 7.0, 42)
    );
    for (old, new, cause) in
        [(":1,", ":2,", "version"), (":9,", ":3,", "order"), ("2.0],7", "0.0],7", "lifetime")]
    {
        let damaged = serde_json::from_str(&frozen.replacen(old, new, 1)).unwrap();
        assert!(range.control().restore(&damaged).unwrap_err().to_string().contains(cause));
        assert_eq!(range.all(), [it]);
    }
}

#[test]
fn the_editor_hears_its_counts_and_resizes_it() {
    let (mut range, folder) = (busy(), tempfile::tempdir().unwrap());
    let (mut editor, id) = (Link::editor(folder.path()), range.swarm().stats().id);
    editor.send(&vec![SizeTweak { prefab: id, size: 77 }]).unwrap();
    range.stage.kit.monitor.connect(folder.path());
    range.steps(1);
    let heard = editor.receive::<Figures>().unwrap().swarms.remove(0);
    assert!(heard.id == id && heard.live > 100 && heard.hits > 0);
    assert_eq!(*range.swarm().capacity, 77);
}

#[test]
fn a_level_that_is_loaded_again_starts_with_no_projectile_target_or_hit_of_the_last() {
    let project = Project::new();
    let mut level = scene_of([at("Target", 2.0, 0.0).with_script(SwarmTarget::default())]);
    let ring = SwarmEmitter::new(Pattern::new(PatternKind::Ring, 40), 0.2);
    let node =
        level.graph.add_node(Node::new(Swarm::new(named("Swarm").with_script(ring), Space::TwoD)));
    project.write_scene("level.rgs", level);
    let mut range = Range { stage: project.open(), node };
    let visits = [(); 2].map(|()| {
        range.stage.enter(&project.path("level.rgs"));
        (range.steps(60).len(), range.all())
    });
    assert!(visits[0].0 > 5 && visits[0] == visits[1]);
}
