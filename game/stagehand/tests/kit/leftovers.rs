//! Pooled behaves as unpooled, and nothing that the kit did outlives a use, with either reset.

use crate::{effects, parts::*, support::*};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle, visitor::Visitor},
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        camera::CameraBuilder, dim2::rectangle::RectangleBuilder, node::Node, pivot::PivotBuilder,
        sprite::SpriteBuilder,
    },
};
use fyrox_stagehand::{
    feel::{Feedback, Impact},
    inventory::{Collector, Hotbar, Item, ItemResource, Pickup},
    pool::{self, PoolRow, Released, Reset, SpawnError, WhenEmpty},
    vfx::{EffectEnd, EffectRow},
    Services,
};
use std::sync::Arc;

const RESETS: [Reset; 2] = [Reset::Full, Reset::RootOnly];

fn narrowed(prefab: &ModelResource, size: u32) -> PoolRow {
    PoolRow { reset: Reset::RootOnly, ..PoolRow::new(prefab, size) }
}

pub fn ore() -> ItemResource {
    let mut item = Item::default();
    item.id = "ore".to_owned();
    ItemResource::new_embedded(item)
}

pub fn pickup(item: &ItemResource, count: u32) -> Pickup {
    let mut pickup = Pickup::default();
    (*pickup.item, *pickup.count) = (Some(item.clone()), count);
    pickup
}

pub fn owned(stage: &Stage, item: &ItemResource) -> u64 {
    let count = stage.kit.inventories.player().lock().count(&item.data_ref().kind().unwrap());
    count
}

/// An empty root, with these nodes below it.
fn group(name: &str, children: Vec<fyrox::scene::base::BaseBuilder>) -> ModelResource {
    prefab_of(name, |scene| {
        let mut root = named("");
        for child in children {
            root = root.with_child(PivotBuilder::new(child).build(&mut scene.graph));
        }
        PivotBuilder::new(root).build(&mut scene.graph).to_base()
    })
}

#[test]
fn taking_one_pickup_of_a_pooled_piece_leaves_the_piece_and_the_others() {
    for reset in RESETS {
        let ore = ore();
        let piece = group(
            "Piece",
            (0..3).map(|x| at("Ore", x as f32 * 5.0, 0.0).with_script(pickup(&ore, 1))).collect(),
        );
        let mut stage = Stage::new(vec![PoolRow { reset, ..PoolRow::new(&piece, 1) }]);
        stage.add(named("Player").with_script(Collector::default()));
        for uses in 1..=2 {
            let lease = stage.spawn(&piece);
            stage.steps(3);
            assert_eq!(
                (stage.graph()[lease.node()].children().len(), owned(&stage, &ore)),
                (2, uses)
            );
            stage.pools().release(lease).unwrap();
        }
    }
}

#[test]
fn a_pickup_below_an_empty_root_goes_back_whole_and_is_full_again() {
    for reset in RESETS {
        let ore = ore();
        let lump = group("Lump", vec![named("Ore").with_script(pickup(&ore, 2))]);
        ore.data_ref().world_prefab = Some(lump.clone());
        let mut stage = Stage::new(vec![PoolRow { reset, ..PoolRow::new(&lump, 1) }]);
        stage.add(named("Player").with_script(Collector::default()));
        let dropped = ore.clone();
        let far =
            stage.act(move |ctx| Pickup::spawn(&dropped, 40, Vector3::x() * 9.0, ctx).unwrap());
        stage.pools().release(far).unwrap();
        let dropped = ore.clone();
        stage.act(move |ctx| Pickup::spawn(&dropped, 7, Vector3::zeros(), ctx).unwrap());
        for total in [7, 9, 11] {
            stage.steps(3);
            assert_eq!((owned(&stage, &ore), stage.counts().active), (total, 0), "{reset:?}");
            stage.spawn(&lump);
        }
    }
}

#[test]
fn dropping_items_as_a_prefab_with_no_pickup_is_an_error() {
    let (ore, rock) = (ore(), plain("Plain rock"));
    ore.data_ref().world_prefab = Some(rock.clone());
    let mut stage = Stage::new(vec![PoolRow::new(&rock, 1)]);
    let result = stage.act(move |ctx| Pickup::spawn(&ore, 7, Vector3::zeros(), ctx));
    assert_eq!(
        (result, stage.counts().active),
        (Err(SpawnError::NoPickup("Plain rock".into())), 0)
    );
}

#[test]
fn an_instance_below_a_released_one_is_told_and_released_with_it() {
    for (outer_reset, inner_reset) in RESETS.into_iter().flat_map(|a| RESETS.map(|b| (a, b))) {
        let trace = Trace::default();
        let log = trace.clone();
        let hook = Hook::default().and_start(|_, ctx| pool::subscribe(ctx)).and_message(
            move |message, ctx| {
                if message.downcast_ref::<Released>().is_some() {
                    let at = fyrox_stagehand::current_position(&ctx.scene.graph, ctx.handle);
                    log.push(format!("released at {}", at.unwrap().x));
                }
            },
        );
        let (ship, gun) = (plain("Ship"), prefab("Gun", named("").with_script(hook)));
        let mut stage = Stage::new(vec![
            PoolRow { reset: outer_reset, ..PoolRow::new(&ship, 1) },
            PoolRow { reset: inner_reset, ..PoolRow::new(&gun, 2) },
        ]);
        let outer = stage.pools().spawn(&ship).at(Vector3::x() * 3.0).go().unwrap();
        let middle = stage.pools().spawn(&gun).below(outer.node()).go().unwrap();
        let inner = stage.pools().spawn(&gun).below(middle.node()).go().unwrap();
        stage.steps(1);
        stage.pools().release(outer).unwrap();
        assert!(!stage.pools().is_live(middle) && !stage.pools().is_live(inner));
        let next = stage.spawn(&ship);
        stage.steps(1);
        assert_eq!(trace.take(), ["released at 3"; 2]);
        assert!(stage.graph()[next.node()].children().is_empty());
        assert_eq!(stage.pools().stats()[1].counts.active, 0);
    }
}

#[test]
fn recycling_instances_that_want_notices_keeps_no_old_scripts() {
    let copies = Arc::new(());
    let held = copies.clone();
    let mut hook = Hook::default().and_start(|_, ctx| pool::subscribe(ctx));
    hook.keepsake = Some(held);
    let thing = prefab("Thing", named("").with_script(hook));
    let mut stage = Stage::new(vec![PoolRow {
        when_empty: WhenEmpty::RecycleOldest,
        ..PoolRow::new(&thing, 4)
    }]);
    let alive = [10, 990].map(|frames| {
        for _ in 0..frames {
            stage.spawn(&thing);
            stage.steps(1);
        }
        Arc::strong_count(&copies)
    });
    assert!(alive[0] == alive[1] && alive[1] < 12, "{alive:?}");
}

#[test]
fn an_impulse_in_the_frame_of_a_release_does_not_move_the_next_user() {
    for (age, rest) in [(0, 0), (0, 2), (3, 0), (3, 2)] {
        let ball = prefab_of("Ball", |scene| {
            let body = body_3d(&mut scene.graph, named(""));
            scene.graph[body].as_rigid_body_mut().set_lin_vel(Vector3::zeros());
            body
        });
        let mut stage = Stage::new(vec![narrowed(&ball, 1)]);
        let first = stage.spawn(&ball);
        stage.steps(age);
        let body = stage.graph()[first.node()].as_rigid_body_mut();
        body.apply_impulse(Vector3::x() * 9.0);
        body.apply_force(Vector3::x() * 9.0);
        stage.pools().release(first).unwrap();
        stage.steps(rest);
        let second = stage.spawn(&ball);
        stage.steps(3);
        assert_eq!(stage.graph()[second.node()].as_rigid_body().lin_vel().x, 0.0, "{age} {rest}");
    }
}

#[test]
fn a_released_or_recycled_instance_is_no_parent() {
    let thing = plain("Thing");
    let mut stage =
        Stage::new(vec![PoolRow { when_empty: WhenEmpty::RecycleOldest, ..narrowed(&thing, 1) }]);
    let node = stage.spawn(&thing).node();
    for _recycled_then_idle in 0..2 {
        assert_eq!(
            stage.pools().spawn(&thing).below(node).go(),
            Err(SpawnError::NoParent("Thing".into()))
        );
    }
}

#[test]
fn an_effect_with_the_narrowed_reset_plays_anew_after_a_tint_and_a_stop() {
    for looping in [true, false] {
        let smoke = prefab_of("Smoke", |scene| {
            let dust = particles(&mut scene.graph, looping);
            RectangleBuilder::new(named("").with_child(dust)).build(&mut scene.graph).to_base()
        });
        let (mut stage, _) = effects::stage_with(
            vec![EffectRow { end: EffectEnd::WhenFinished, ..effects::row(&smoke) }],
            9,
        );
        stage.manager().groups[0].pools[0] = narrowed(&smoke, 1);
        let red = smoke.clone();
        let handle = stage.act(move |ctx| ctx.effects().play(&red).tinted(Color::RED).handle());
        stage.act(move |ctx| ctx.effects().stop(handle));
        stage.steps_until(|stage| effects::stats(stage).active == 0);
        effects::play(&mut stage, &[(&smoke, 0.0)]);
        stage.steps(if looping { 100 } else { 20 });
        let node = |stage: &mut Stage, name| stage.graph().find_by_name_from_root(name).unwrap().0;
        let (root, dust) = (node(&mut stage, "Smoke"), node(&mut stage, "Particles"));
        assert_eq!(
            (stage.graph()[root].as_rectangle().color(), effects::stats(&stage).active),
            (Color::WHITE, 1)
        );
        assert_eq!(stage.graph()[dust].as_particle_system().particles()[0].color, Color::WHITE);
    }
}

#[test]
fn what_is_done_to_an_instance_ends_with_its_lease_even_in_one_frame() {
    let (glow, trace) = (plain("Glow"), Trace::default());
    let log = trace.clone();
    let dying = Hook::on_update(move |hook, ctx| {
        if hook.updates == 3 {
            ctx.pools().release_self();
            let (log, target) = (log.clone(), ctx.handle);
            ctx.routines().start(|_| async move { log.push("ran") });
            ctx.feel().play(&[FLASH], Impact { target, ..Impact::default() });
        }
    });
    let base = named("").with_script(dying).with_script(Hotbar::default());
    let enemy =
        prefab_of("Enemy", |scene| SpriteBuilder::new(base).build(&mut scene.graph).to_base());
    let (mut stage, _) = effects::stage_with(vec![effects::row(&glow)], 9);
    stage.manager().groups[0].pools.push(narrowed(&enemy, 1));
    let target = stage.spawn(&enemy).node();
    stage.act(move |ctx| {
        ctx.effects().play(&glow).following(target);
        ctx.feel().play(&[FLASH], Impact { target, ..Impact::default() });
    });
    stage.steps(2);
    stage.pools().spawn(&enemy).at(Vector3::x() * 5.0).go().unwrap();
    stage.steps(2);
    assert_eq!((stage.graph()[target].as_sprite().color(), trace.take().len()), (Color::WHITE, 0));
    assert_eq!(stage.graph().find_by_name_from_root("Glow").unwrap().1.global_position().x, 0.0);
    assert_eq!(stage.kit.screens.find("hotbar-0", &stage.run.engine.user_interfaces), None);
}

const FLASH: Feedback = Feedback::Flash { color: Color::RED, seconds: 0.5 };

#[test]
fn a_colour_that_is_set_in_mid_flash_stays() {
    for by_script in [true, false] {
        let mut stage = Stage::bare();
        let target: Handle<Node> = SpriteBuilder::new(named("")).build(stage.graph()).to_base();
        stage.act(move |ctx| ctx.feel().play(&[FLASH], Impact { target, ..Impact::default() }));
        if by_script {
            let seen = stage
                .act(move |ctx| ctx.scene.graph[target].as_sprite_mut().set_color(Color::BLUE));
            assert_eq!(seen, Color::WHITE);
        } else {
            stage.graph()[target].as_sprite_mut().set_color(Color::BLUE);
        }
        stage.steps(13);
        let halfway = stage.graph()[target].as_sprite().color();
        assert!(halfway.r > 100 && halfway.b > 100 && halfway.g == 0, "{halfway:?}");
        stage.steps(20);
        assert_eq!(stage.graph()[target].as_sprite().color(), Color::BLUE);
    }
}

#[test]
fn a_scene_saved_in_mid_shake_and_mid_flash_is_as_without_them() {
    let hero = prefab_of("Hero", |scene| {
        let camera = CameraBuilder::new(named("Camera")).build(&mut scene.graph);
        SpriteBuilder::new(named("").with_child(camera)).build(&mut scene.graph).to_base()
    });
    let mut stage = Stage::new(vec![]);
    let target = hero.instantiate(&mut stage.run.engine.scenes[stage.scene]);
    let director = stage.add(named("").with_script(Hook::on_update(move |hook, ctx| {
        if std::mem::take(&mut hook.updates) > 1 {
            let shake = Feedback::Shake { strength: 1.0, seconds: 1.0, radius: 0.0 };
            ctx.feel().play(&[FLASH, shake], Impact { target, ..Impact::default() });
        }
    })));
    let saved = |stage: &mut Stage| {
        stage.steps(3);
        let is_flashing = stage.graph()[target].as_sprite().color() != Color::WHITE;
        let mut file = Visitor::new();
        stage.pools().save_scene("Scene", &mut file).unwrap();
        (is_flashing, file.save_ascii_to_string())
    };
    let plain = saved(&mut stage);
    stage.graph().try_get_script_of_mut::<Hook>(director).unwrap().updates = 1;
    let shaken = saved(&mut stage);
    assert!(!plain.0 && shaken.0 && plain.1 == shaken.1);
}

#[test]
fn a_scene_is_saved_whole_from_a_routine_and_refused_from_a_script() {
    let (mut stage, trace) = (Stage::new(vec![]), Trace::default());
    let log = trace.clone();
    let refusal = stage.act(move |ctx| {
        ctx.routines().start(|r| async move {
            let mut file = Visitor::new();
            r.with(|world| world.pools().save_scene("Scene", &mut file)).unwrap();
            log.push(file.save_ascii_to_string());
        });
        ctx.pools().save_scene("Scene", &mut Visitor::new()).unwrap_err().to_string()
    });
    assert!(refusal.contains("running script of node \"Actor\""), "{refusal}");
    stage.steps(1);
    assert!(trace.take()[0].contains("7b1d2c60-0d0e-4c52-8d7e-0000000000a1"));
}
