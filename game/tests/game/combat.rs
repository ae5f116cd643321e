use crate::play::Play;
use fyrox::{graph::SceneGraph, scene::dim2::rectangle::Rectangle};
use fyrox_stagehand::pool::Lease;
use sixfold::{
    arena::{EnemyState, Stance},
    input::{Action::*, InputEvent},
};

fn attack(play: &mut Play) -> Option<String> {
    play.fighter().attack().map(|(name, _)| name.to_owned())
}

/// The frames until the fighter is free again.
fn finish(play: &mut Play) -> u32 {
    play.steps_until(|play| play.fighter().stance() == Stance::Free)
}

/// A grunt that stands still and does nothing.
fn dummy(play: &mut Play, right: f32) -> Lease {
    let grunt = play.spawn("enemies/grunt", right, 0.0);
    *play.enemy(grunt).rest = 1e9;
    *play.enemy(grunt).speed = 0.0;
    play.enemy(grunt).moves.clear();
    grunt
}

/// A grunt that has just begun the telegraph of a blow, which lands 28 frames later.
fn attacker(play: &mut Play) -> Lease {
    let grunt = play.spawn("enemies/grunt", 1.3, 0.0);
    play.steps_until(|play| play.enemy(grunt).current() == Some(EnemyState::Attack));
    grunt
}

#[test]
fn the_light_chain_goes_1_2_3_1_steps_forward_and_restarts_after_the_interval() {
    let mut play = Play::arena();
    let mut chain = Vec::new();
    for rest in [0, 0, 0, 25, 35] {
        play.steps(rest);
        play.tap(Light);
        chain.extend(attack(&mut play));
        finish(&mut play);
    }
    assert_eq!(chain, ["light1", "light2", "light3", "light1", "light1"]);
    let fighter = play.node("Fighter");
    assert!((-3.4..-2.4).contains(&play.graph()[fighter].global_position().x));
}

#[test]
fn locks_last_four_and_six_fourteenths_of_a_second() {
    let mut play = Play::arena();
    let frames = |fourteenths: f32| (fourteenths / 14.0 * 60.0).ceil() as u32;
    for (in_air, action, name, lock) in [
        (false, Light, "light1", 4.0),
        (false, Heavy, "heavy", 6.0),
        (true, Light, "air_light", 4.0),
        (true, Heavy, "slam", 6.0),
    ] {
        play.steps(90);
        if in_air {
            play.keys(&[Jump]);
        }
        play.tap(action);
        assert_eq!((attack(&mut play).unwrap().as_str(), finish(&mut play)), (name, frames(lock)));
    }
}

#[test]
fn a_late_press_is_kept_and_fires_once_and_an_early_one_is_not() {
    let mut play = Play::arena();
    play.tap(Light);
    play.steps(9);
    play.tap(Light);
    play.tap(Light);
    assert_eq!(finish(&mut play), 7 + 18);
    play.steps(60);
    play.tap(Heavy);
    play.tap(Light);
    assert_eq!(finish(&mut play), 25);
}

#[test]
fn no_attack_starts_while_dashing_parrying_or_hurt() {
    for (action, stance) in
        [(Some(Dash), Stance::Dashing), (Some(Parry), Stance::Parrying), (None, Stance::Hurt)]
    {
        let mut play = Play::arena();
        match action {
            Some(action) => play.tap(action),
            None => _ = attacker(&mut play),
        }
        play.steps_until(|play| play.fighter().stance() == stance);
        play.keys(&[Light, Heavy]);
        assert_eq!(play.fighter().stance(), stance);
        play.steps_until(|play| play.fighter().stance() != stance);
        play.steps(2);
        assert_eq!(play.fighter().stance(), Stance::Free, "{stance:?}");
    }
}

#[test]
fn being_hit_in_mid_attack_leaves_no_lock_and_no_hitbox() {
    let mut play = Play::arena();
    play.tap(Heavy);
    play.steps_until(|play| play.fighter().attack() == Some(("heavy", true)));
    play.spawn("orb", 0.0, 0.8);
    play.steps(1);
    assert_eq!((play.fighter().stance(), play.fighter().attack()), (Stance::Hurt, None));
    let bystander = dummy(&mut play, 1.0);
    assert_eq!(finish(&mut play), 3 + 15, "only the hit-stop and the stun");
    assert_eq!(play.enemy(bystander).health(), 45.0);
}

#[test]
fn one_swing_hits_each_of_two_overlapping_enemies_once() {
    let mut play = Play::arena();
    let (pair, behind) = ([1.2, 1.3].map(|right| dummy(&mut play, right)), dummy(&mut play, -1.5));
    play.tap(Light);
    play.steps(60);
    assert_eq!(
        [pair[0], pair[1], behind].map(|enemy| play.enemy(enemy).health()),
        [35.0, 35.0, 45.0]
    );
}

#[test]
fn a_hit_stop_does_not_lengthen_the_attack_and_keeps_a_press() {
    let mut play = Play::arena();
    dummy(&mut play, 1.2);
    play.tap(Light);
    assert_eq!(finish(&mut play), 18);

    play.tap(Light);
    play.steps_until(|play| !play.run.kit.clock.is_stepping());
    play.tap(Light);
    assert!(!play.run.kit.clock.is_stepping());
    play.steps_until(|play| attack(play).as_deref() != Some("light2"));
    assert_eq!(attack(&mut play).as_deref(), Some("light3"));
}

#[test]
fn a_parry_stops_a_blow_in_its_window_and_not_outside_it() {
    for (wait, health, state) in [(20, 100.0, EnemyState::Hurt), (8, 90.0, EnemyState::Attack)] {
        let mut play = Play::arena();
        let grunt = attacker(&mut play);
        play.steps(wait);
        play.tap(Parry);
        play.steps(40 - wait);
        assert_eq!((play.fighter().health(), play.enemy(grunt).current()), (health, Some(state)));
    }
}

#[test]
fn a_recycled_enemy_starts_idle_at_full_health_with_no_flash() {
    let mut play = Play::arena();
    let first = dummy(&mut play, 3.0);
    play.run.send(InputEvent::Press(Shoot));
    play.steps_until(|play| !play.graph().is_valid_handle(first.node()));
    play.send(InputEvent::Release(Shoot));
    let second = play.spawn("enemies/grunt", -9.0, 0.0);
    play.steps(1);
    assert_eq!(
        (play.enemy(second).current(), play.enemy(second).health()),
        (Some(EnemyState::Idle), 45.0)
    );
    let sprite = *play.enemy(second).sprite;
    assert_eq!(
        play.graph().try_get_of_type::<Rectangle>(sprite).unwrap().color(),
        fyrox::core::color::Color::WHITE
    );
}

#[test]
fn a_dash_leaves_afterimages_of_its_frames_facing_its_way() {
    let mut play = Play::arena();
    play.run.send(InputEvent::Press(Left));
    play.tap(Dash);
    play.steps(8);
    let ghosts = play
        .graph()
        .linear_iter()
        .filter(|node| node.name() == "Afterimage")
        .map(|node| node.as_rectangle());
    let rows: Vec<_> = ghosts
        .map(|ghost| ((ghost.uv_rect().position.y * 13.0).round(), ghost.is_flip_x()))
        .collect();
    assert!(rows.iter().filter(|&&look| look == (4.0, true)).count() >= 6, "{rows:?}");
    play.steps(30);
    assert!(play.graph().find_by_name_from_root("Afterimage").is_none());
}

#[test]
fn running_shows_every_frame_of_the_run_animation() {
    let mut play = Play::arena();
    let sprite = play.node("Sprite");
    play.send(InputEvent::Press(Right));
    play.steps(5);
    let mut cells = std::collections::BTreeSet::new();
    for _ in 0..60 {
        play.steps(1);
        let region = play.graph().try_get_of_type::<Rectangle>(sprite).unwrap().uv_rect();
        let cell = region.position.component_div(&region.size).map(|at| at.round() as u32);
        cells.insert((cell.x, cell.y));
    }
    assert_eq!(cells, (0..6).map(|column| (column, 1)).collect());
}

#[test]
fn an_enemy_that_is_thrown_stops_at_the_floor_and_the_wall() {
    let mut play = Play::arena();
    let grunt = play.spawn("enemies/grunt", -19.0, 3.0);
    let width = play.enemy(grunt).size.x;
    let body = play.graph()[grunt.node()].as_rigid_body2d_mut();
    body.set_lin_vel([25.0, -25.0].into());
    let mut extremes = (0.0_f32, f32::MAX);
    for _ in 0..200 {
        play.steps(1);
        let feet = play.graph()[grunt.node()].local_transform().position();
        extremes = (extremes.0.max(feet.x + width / 2.0), extremes.1.min(feet.y));
    }
    assert!((extremes.0 - 20.05).abs() < 0.01 && extremes.1.abs() < 0.01, "{extremes:?}");
}

#[test]
fn a_ledge_is_solid_from_above_only() {
    let mut play = Play::arena();
    let fighter = play.node("Fighter");
    play.graph()[fighter].set_position_xyz(11.0, 0.0, 0.0);
    play.steps(5);
    play.tap(Jump);
    play.steps(90);
    assert!((play.graph()[fighter].global_position().y - 2.6).abs() < 0.05);
    play.run.send(InputEvent::Press(Back));
    play.steps(60);
    assert!(play.graph()[fighter].global_position().y.abs() < 0.05);
}

#[test]
fn a_potion_is_drunk_only_when_it_helps() {
    let mut play = Play::arena();
    play.give("potion", 2);
    play.keys(&[Place]);
    assert_eq!(play.slots(), "0:potion:2");
    play.spawn("orb", 0.0, 0.8);
    play.steps(40);
    play.send(InputEvent::Wheel(1));
    play.keys(&[Place]);
    assert_eq!((play.fighter().health(), play.slots().as_str()), (100.0, "0:potion:1"));
}

#[test]
fn a_death_leads_to_a_retry_with_everything_fresh() {
    let mut play = Play::arena();
    play.spawn("enemies/boss", 3.0, 0.0);
    play.steps_until(|play| play.status() == "Game+Outcome");
    play.steps(3);
    assert!(play.widget("lost").is_some() && play.widget("won").is_none());
    play.click(&["retry"]);
    assert_eq!((play.status().as_str(), play.fighter().health()), ("Game", 100.0));
    assert!(
        play.graph().find_by_name_from_root("Golem").is_none() && play.run.kit.clock.is_stepping()
    );
}

#[test]
fn the_combo_counts_hits_and_not_swings_at_the_air() {
    let mut play = Play::arena();
    let swing = |play: &mut Play| {
        play.tap(Light);
        finish(play);
        play.steps(2);
        play.fighter().combo()
    };
    assert_eq!([(); 4].map(|()| swing(&mut play)), [0; 4]);
    let fighter = play.node("Fighter");
    let right = -play.graph()[fighter].global_position().x;
    let row = [1.2, 2.2].map(|ahead| dummy(&mut play, right + ahead));
    assert_eq!([(); 2].map(|()| swing(&mut play)), [1, 2]);
    assert_eq!(play.text("combo").unwrap(), "2 hits");
    row.into_iter().for_each(|grunt| play.graph().remove_node(grunt.node()));
    assert_eq!(swing(&mut play), 0);
    assert!(play.widget("combo").is_none());
}

#[test]
fn an_enemy_shows_its_health_once_it_is_hurt_and_not_in_its_next_life() {
    let mut play = Play::arena();
    let bar = |play: &mut Play, grunt: Lease| {
        let fill = play.graph().find_by_name(grunt.node(), "Fill").unwrap().1;
        fill.global_visibility().then(|| fill.local_transform().scale().x)
    };
    for _ in 0..2 {
        let grunt = dummy(&mut play, 6.0);
        play.steps(3);
        assert_eq!(bar(&mut play, grunt), None);
        let full = play.enemy(grunt).health();
        play.hurt(grunt.node(), full / 4.0);
        assert_eq!(bar(&mut play, grunt), Some(0.75));
        play.hurt(grunt.node(), full);
    }
}

#[test]
fn the_highest_jump_from_the_highest_ledge_stays_in_view() {
    let mut play = Play::arena();
    let (fighter, camera) = (play.node("Fighter"), play.node("Camera"));
    play.graph()[fighter].set_position_xyz(5.0, 5.3, 0.0);
    *play.fighter().jumps = 5;
    play.steps(20);
    let mut highest: f32 = 0.0;
    for step in 0..240 {
        if step % 22 == 0 && step < 100 {
            play.tap(Jump);
        }
        play.steps(1);
        let [feet, view] = [fighter, camera].map(|it| play.graph()[it].global_position().y);
        assert!(feet + 2.0 < view + 6.75 && feet > view - 6.75, "{feet} in {view}");
        highest = highest.max(feet);
    }
    assert!(highest > 15.0 && (play.graph()[camera].global_position().y - 4.0).abs() < 0.05);
}
