use crate::{parts::*, support::*};
use fyrox::scene::mesh::{surface::*, MeshBuilder};
use fyrox::{
    core::{
        algebra::{Point2, UnitQuaternion, Vector2, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        animation::AnimationPlayer,
        dim2::{physics::RayCastOptions, rectangle::RectangleBuilder},
        graph::{event::GraphEvent, Graph},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::RigidBodyType,
        Scene,
    },
};
use fyrox_stagehand::{
    pool::{PoolRow, Reset},
    testing::audit_prefab,
    testing::Snapshot,
    Services,
};

fn find(graph: &Graph, root: Handle<Node>, name: &str) -> Handle<Node> {
    graph.find_by_name(root, name).unwrap().0
}

/// Moves, scales, recolours, re-parents, adds and deletes.
fn vandalise(hook: &mut Hook, graph: &mut Graph, root: Handle<Node>) {
    let [sprite, flat, solid, sound, inner, leaf] =
        ["Sprite", "Flat", "Solid", "Sound", "Inner", "Leaf"].map(|name| find(graph, root, name));
    graph[root].set_position(Vector3::new(5.0, 6.0, 7.0));
    graph[root].set_uniform_scale(3.0);
    graph[root].set_tag("used".to_owned());
    graph[sprite].as_rectangle_mut().set_color(Color::RED);
    graph[sprite].set_visibility(false);
    graph[sprite].add_script(Hook::default());
    graph[flat].as_rigid_body2d_mut().apply_impulse(Vector2::new(9.0, 9.0));
    graph[solid].as_rigid_body_mut().set_ang_vel(Vector3::y());
    graph[sound].as_sound_mut().stop();
    graph[inner].remove_all_scripts();
    graph.link_nodes(sprite, flat);
    graph.link_nodes(leaf, graph.get_root());
    let added = PivotBuilder::new(named("Added")).build(graph);
    graph.link_nodes(added, root);
    graph.remove_node(find(graph, solid, "Collider"));
    hook.friends.reverse();
}

fn everything() -> ModelResource {
    let inner = prefab_of("Inner", |scene| {
        let leaf = PivotBuilder::new(named("Leaf")).build(&mut scene.graph).to_base();
        let mut hook = Hook::default();
        hook.friends = vec![leaf];
        PivotBuilder::new(named("").with_child(leaf).with_script(hook))
            .build(&mut scene.graph)
            .to_base()
    });
    prefab_of("Everything", |scene| {
        let inner = inner.instantiate(scene);
        let graph = &mut scene.graph;
        let sprite = RectangleBuilder::new(named("Sprite")).build(graph).to_base();
        let parts = [
            sprite,
            body_2d(graph, named("Flat"), RigidBodyType::Dynamic, 1.0),
            body_3d(graph, named("Solid")),
            particles(graph, true),
            animation(graph, sprite, 5.0),
            sound(graph),
            PivotBuilder::new(named("Brief").with_lifetime(0.1)).build(graph).to_base(),
            inner,
        ];
        let mut hook = Hook::on_update(|hook, ctx| {
            if hook.updates == 3 {
                vandalise(hook, &mut ctx.scene.graph, ctx.handle);
            }
        });
        hook.friends = parts.to_vec();
        let base =
            parts.iter().fold(named("").with_script(hook), |base, &part| base.with_child(part));
        PivotBuilder::new(base).build(graph).to_base()
    })
}

#[test]
fn a_reused_instance_equals_a_fresh_one_and_goes_on_alike() {
    let prefab = everything();
    let mut unpooled = Stage::bare();
    let fresh = prefab.instantiate(&mut unpooled.run.engine.scenes[unpooled.scene]);
    let history: Vec<Snapshot> = (0..3)
        .map(|_| {
            let snapshot = Snapshot::of(unpooled.graph(), fresh);
            unpooled.steps(1);
            snapshot
        })
        .collect();

    let mut stage = Stage::new(vec![PoolRow::new(&prefab, 1)]);
    for _ in 0..3 {
        let lease = stage.spawn(&prefab);
        for expected in &history {
            assert_eq!(Snapshot::of(stage.graph(), lease.node()).differences(expected), [""; 0]);
            stage.steps(1);
        }
        stage.steps(30);
        let used = Snapshot::of(stage.graph(), lease.node()).differences(&history[0]);
        assert!(used.len() > 100, "the instance was hardly used: {used:?}");
        for gone in ["Sound", "Brief", "Leaf"] {
            assert!(stage.graph().find_by_name(lease.node(), gone).is_none(), "{gone}");
        }
        stage.pools().release(lease).unwrap();
        assert!(stage.graph().find_by_name_from_root("Added").is_none());
        stage.steps(1);
    }
    assert_eq!((stage.counts().instances, stage.counts().grown), (1, 0));
}

#[test]
fn handles_between_a_prefabs_nodes_point_into_each_instance() {
    let prefab = everything();
    let mut stage = Stage::new(vec![PoolRow::new(&prefab, 2)]);
    let first = stage.spawn(&prefab);
    stage.pools().release(first).unwrap();
    for root in [stage.spawn(&prefab).node(), stage.spawn(&prefab).node()] {
        let graph = stage.graph();
        assert_eq!(graph.try_get_script_of::<Hook>(root).unwrap().friends, graph[root].children());
        let player = graph[find(graph, root, "Player")].cast::<AnimationPlayer>().unwrap();
        let binding = player.animations().iter().flat_map(|a| a.track_bindings().values()).next();
        assert_eq!(binding.unwrap().target, find(graph, root, "Sprite"));
    }
}

/// A ball that falls on a floor, is pushed, and ends its own life in one of two ways.
fn trace_of_a_ball(pooled: bool, by_lifetime: bool) -> Vec<Vec<String>> {
    let trace = Trace::default();
    let log = trace.clone();
    let hook = Hook::on_update(move |hook, ctx| {
        let graph = &mut ctx.scene.graph;
        let collider = graph[graph[ctx.handle].children()[0]].as_collider2d();
        let contacts = collider.active_contacts(&graph.physics2d).count();
        log.push(format!("{:?} {contacts}", graph[ctx.handle].global_position()));
        graph[ctx.handle].as_rigid_body2d_mut().apply_force(Vector2::new(0.1, 0.0));
        if hook.updates == 40 && !by_lifetime {
            graph.remove_node(ctx.handle);
        }
    });
    let base = named("").with_script(hook.traced(&trace)).with_lifetime(0.75);
    let ball =
        prefab_of("Ball", |scene| body_2d(&mut scene.graph, base, RigidBodyType::Dynamic, 0.2));
    let mut stage = Stage::new(vec![PoolRow::new(&ball, 1)]);
    body_2d(stage.graph(), named("Floor"), RigidBodyType::Static, 0.0);
    let place = Vector3::new(0.0, 1.5, 0.0);
    let lives = (0..if pooled { 3 } else { 1 }).map(|_| {
        let ball = ball.clone();
        stage.act(move |ctx| match pooled {
            true => ctx.pools().spawn(&ball).at(place).go().unwrap().node(),
            false => ball.instantiate_at(ctx.scene, place, UnitQuaternion::identity()),
        });
        for frame in 0..60 {
            trace.push(format!("frame {frame}"));
            stage.steps(1);
        }
        trace.take()
    });
    lives.collect()
}

#[test]
fn a_script_that_knows_nothing_of_pools_has_the_same_life_pooled_and_not() {
    for by_lifetime in [false, true] {
        let unpooled = trace_of_a_ball(false, by_lifetime).remove(0);
        assert!(unpooled.iter().any(|line| line.ends_with("] 1")), "it never touched the floor");
        assert!(unpooled.iter().any(|line| line.starts_with("deinit")));
        for life in trace_of_a_ball(true, by_lifetime) {
            assert_eq!(life, unpooled);
        }
    }
}

#[test]
fn an_instance_is_at_its_place_at_once_and_an_idle_one_is_not_hit_or_updated() {
    for reset in [Reset::Full, Reset::RootOnly] {
        let trace = Trace::default();
        let log = trace.clone();
        let base = named("").with_script(Hook::on_update(move |_, _| log.push("update")));
        let block =
            prefab_of("Block", |scene| body_2d(&mut scene.graph, base, RigidBodyType::Static, 0.0));
        let mut stage = Stage::new(vec![PoolRow { reset, ..PoolRow::new(&block, 1) }]);
        let manager = stage.manager;
        stage.graph()[manager].set_position(Vector3::new(100.0, 0.0, 0.0));
        stage.steps(1);
        let hits = |stage: &mut Stage, x: f32| {
            let ray = RayCastOptions {
                ray_origin: Point2::new(x, 5.0),
                ray_direction: -Vector2::y(),
                max_len: 10.0,
                groups: Default::default(),
                sort_results: false,
            };
            let mut hits = Vec::new();
            stage.graph().physics2d.cast_ray(ray, &mut hits);
            hits.len()
        };
        for x in [3.0, 9.0] {
            let lease = stage.pools().spawn(&block).at(Vector3::x() * x).go().unwrap();
            let anchor = stage.graph()[lease.node()].parent();
            assert_eq!(stage.graph()[anchor].name(), "Pool Block");
            assert_eq!(stage.graph()[lease.node()].global_position(), Vector3::x() * x);
            stage.steps(1);
            assert_eq!((hits(&mut stage, x), hits(&mut stage, 12.0 - x)), (1, 0));
            stage.pools().release(lease).unwrap();
            stage.steps(1);
            trace.take();
            stage.steps(3);
            assert_eq!((hits(&mut stage, x), trace.take().len()), (0, 0), "{reset:?}");
        }
    }
}

#[test]
fn a_node_changed_right_after_a_recycle_is_changed_for_the_engine_too() {
    let thing = plain("Thing");
    let mut stage = Stage::new(vec![PoolRow::new(&thing, 1)]);
    let first = stage.spawn(&thing);
    stage.pools().release(first).unwrap();
    let node = stage.spawn(&thing).node();
    stage.graph()[node].set_position(Vector3::y());
    stage.steps(1);
    assert_eq!(stage.graph()[node].global_position(), Vector3::y());
}

#[test]
fn a_narrowed_reset_restores_the_root_and_keeps_script_state() {
    let base = at("", 0.0, 2.0).with_script(Hook::default());
    let ball =
        prefab_of("Ball", |scene| body_2d(&mut scene.graph, base, RigidBodyType::Dynamic, 1.0));
    let mut stage = Stage::new(vec![PoolRow { reset: Reset::RootOnly, ..PoolRow::new(&ball, 1) }]);
    let first = stage.spawn(&ball);
    stage.steps(10);
    stage.pools().release(first).unwrap();
    let second = stage.spawn(&ball);
    let root = &stage.graph()[second.node()];
    assert_eq!(root.global_position(), Vector3::y() * 2.0);
    assert_eq!(root.as_rigid_body2d().lin_vel(), Vector2::x());
    assert_eq!(root.try_get_script::<Hook>().unwrap().updates, 10);
    assert_eq!(first.node(), second.node());
    assert!(stage.pools().release(first).is_err());
}

#[test]
fn graph_listeners_hear_of_a_release() {
    let thing = plain("Thing");
    let mut stage = Stage::new(vec![PoolRow::new(&thing, 1)]);
    stage.steps(1);
    let (sender, events) = std::sync::mpsc::channel();
    stage.graph().event_broadcaster.subscribe(sender);
    let lease = stage.spawn(&thing);
    stage.pools().release(lease).unwrap();
    let heard: Vec<_> = events.try_iter().collect();
    assert_eq!(heard, [GraphEvent::Added(lease.node()), GraphEvent::Removed(lease.node())]);
}

#[test]
fn the_audit_passes_a_sound_prefab_and_names_a_changed_material() {
    let mut stage = Stage::bare();
    assert_eq!(audit_prefab(&mut stage.run, &everything()), Ok(vec![]));
    let hook = Hook::on_update(|_, ctx| {
        let material = ctx.scene.graph[ctx.handle].as_rectangle().material();
        material.data_ref().set_property("glow", 1.0f32);
    });
    let build = |scene: &mut Scene| {
        RectangleBuilder::new(named("").with_script(hook)).build(&mut scene.graph).to_base()
    };
    let found = audit_prefab(&mut stage.run, &prefab_of("Leaky", build)).unwrap();
    assert!(found.len() == 1 && found[0].starts_with("Leaky.material"), "{found:?}");
}

#[test]
fn each_use_of_a_skinned_prefab_has_its_own_bones_and_the_prefabs_mesh_and_material() {
    let surface = Surface::new(SurfaceResource::new_embedded(SurfaceData::make_unit_xy_quad()));
    let mut skin = surface.clone();
    let figure = prefab_of("Figure", |scene| {
        let bone = PivotBuilder::new(named("Bone")).build(&mut scene.graph);
        skin.bones.push(bone.to_base());
        MeshBuilder::new(named("").with_child(bone))
            .with_surfaces(vec![skin])
            .build(&mut scene.graph)
            .to_base()
    });
    let mut stage = Stage::new(vec![PoolRow::new(&figure, 1)]);
    for _ in 0..2 {
        let lease = stage.spawn(&figure);
        let mesh = stage.graph()[lease.node()].as_mesh();
        let found = &mesh.surfaces()[0];
        assert_eq!(found.bones(), mesh.children());
        assert!(found.data() == surface.data() && found.material() == surface.material());
        stage.pools().release(lease).unwrap();
        stage.steps(1);
    }
}
