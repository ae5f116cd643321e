use crate::play::Play;
use fyrox::{core::algebra::Vector3, scene::sprite::Sprite};
use fyrox_stagehand::inventory::Pickup;
use sixfold::{
    input::{Action::*, InputEvent},
    run::Mode,
};

fn position(play: &mut Play, node: &str) -> Vector3<f32> {
    let node = play.node(node);
    **play.graph()[node].local_transform().position()
}

fn dropped(play: &mut Play) -> u32 {
    let pickups = play.graph().linear_iter().filter_map(|node| node.try_get_script::<Pickup>());
    pickups.map(|pickup| *pickup.count).sum()
}

#[test]
fn explore_lands_on_open_ground_where_looking_down_and_breaking_takes_one_block() {
    let mut play = Play::menu();
    play.click(&["explore"]);
    assert_eq!(play.status(), "Game");
    let (whole, eye) = (play.triangles(), position(&mut play, "Explorer"));
    play.send(InputEvent::Look([0.0, -90.0]));
    assert!((position(&mut play, "Outline") - (eye - Vector3::y() * 2.1)).norm() < 1e-3);
    play.tap(Break);
    assert_eq!(play.slots(), "0:dirt:1");
    assert_ne!(play.triangles(), whole, "the edit shows in the frame that made it");
    play.steps(60);
    assert_eq!(play.slots(), "0:dirt:1");
    assert!((position(&mut play, "Explorer").y - (eye.y - 1.0)).abs() < 1e-3);
}

#[test]
fn debris_shows_the_blocks_tile_and_falls_along_the_local_gravity() {
    let mut play = Play::galaxy();
    play.run.send(InputEvent::Press(Forward));
    play.steps_until(|play| position(play, "Explorer").y < 30.0);
    play.run.send(InputEvent::Release(Forward));
    play.send(InputEvent::Look([0.0, -90.0]));
    play.steps(30);
    play.keys(&[Break]);
    let pieces = |play: &mut Play| -> Vec<_> {
        let sprites = play.graph().linear_iter().filter_map(|node| node.cast::<Sprite>());
        sprites.map(|piece| (piece.uv_rect().position * 8.0, piece.global_position())).collect()
    };
    let early = pieces(&mut play);
    assert!(early.len() == 16 && early.iter().all(|(uv, _)| uv.x.floor() == 1.0 && uv.y < 1.0));
    // On this face, down is +Z.
    let depth = |play: &mut Play| {
        play.steps(8);
        pieces(play).iter().map(|(_, at)| at / 16.0).sum::<Vector3<f32>>()
    };
    let [first, second, third] = [(); 3].map(|()| depth(&mut play));
    assert!((first - 2.0 * second + third).normalize().z > 0.99);
    play.steps(20);
    assert!(pieces(&mut play).is_empty());
}

#[test]
fn placing_inside_the_player_out_of_reach_or_with_no_block_changes_nothing() {
    let mut play = Play::galaxy();
    let whole = play.triangles();
    play.send(InputEvent::Look([0.0, -40.0]));
    play.keys(&[Place]);
    play.give("potion", 1);
    play.keys(&[Place]);
    play.give("stone", 2);
    play.send(InputEvent::Wheel(1));
    for pitch in [-90.0, 180.0] {
        play.send(InputEvent::Look([0.0, pitch]));
        play.keys(&[Place]);
    }
    assert_eq!((play.slots().as_str(), play.triangles()), ("0:potion:1 1:stone:2", whole));
    play.send(InputEvent::Look([0.0, -125.0]));
    play.keys(&[Place]);
    assert!(play.slots() == "0:potion:1 1:stone:1" && play.triangles() != whole);
}

#[test]
fn with_a_full_bag_blocks_drop_and_a_quit_at_any_step_keeps_blocks_items_and_drops() {
    let mut play = Play::galaxy();
    play.give("stone", 36 * 64);
    play.send(InputEvent::Look([0.0, -90.0]));
    for _ in 0..3 {
        play.steps(40);
        play.tap(Break);
    }
    let seen = |play: &mut Play| (play.triangles(), dropped(play), play.slots());
    let (before, eye) = (seen(&mut play), position(&mut play, "Explorer"));
    assert_eq!(before.1, 3);
    play = play.restart(Some(Mode::Galaxy));
    assert_eq!(seen(&mut play), before);
    assert!((position(&mut play, "Explorer") - eye).norm() < 0.1);

    play.steps(60);
    play.give("stone", -64);
    play = play.restart(Some(Mode::Galaxy));
    play.steps(60);
    assert!(play.slots().starts_with("0:dirt:3 ") && dropped(&mut play) == 0, "{}", play.slots());
}
