use super::{audit::audit, *};
use fyrox_stagehand::{
    trail::Trail,
    tween::{Repeat, Tween, Tweener},
};

#[test]
fn a_tween_goes_on_after_a_load_and_what_passes_is_not_saved_as_the_value() {
    let mut game = Game::new();
    let (door, hero) = (game.find("Crate"), game.find("Hero"));
    game.stage.act(move |ctx| {
        ctx.tweens().play(door, Tween::to("position.x", 9.0).seconds(1.0));
        ctx.tweens().play(hero, Tween::pulse("speed", 5.0).seconds(1.0));
    });
    game.stage.steps(20);
    let saved_at = game.x("Crate");
    let mut game = game.restart();
    assert!(game.x("Crate") == saved_at && saved_at < 8.0);
    game.stage.steps(10);
    assert!(*game.hero().speed > 4.9);
    game.stage.steps(31);
    assert_eq!((game.x("Crate"), *game.hero().speed), (9.0, 1.0));
}

#[test]
fn a_level_of_tweeners_and_trails_passes_the_audit_at_any_frame_and_speed() {
    let project = project(|level, _, _| {
        let mut patrol = Tweener::default();
        *patrol.tweens = vec![
            Tween::to("position.x", 4.0),
            Tween::by("rotation.y", 70.0).after(0.1),
            Tween::punch("scale", 0.5),
        ];
        *patrol.repeat = Repeat::FOREVER.back_and_forth();
        add(marked(named("Lift")).with_script(patrol).with_script(Trail::default()), level);
        add(marked(named("Gate")).with_script(Tweener::default()), level);
    });
    for (frames, speed) in [(1, None), (31, None), (110, None), (77, Some(0.4))] {
        let mut lines = audit(&project, frames, speed);
        lines.retain(|line| !line.contains("health_at_start") && !line.contains("was_restored"));
        assert_eq!(lines, [""; 0], "at frame {frames}");
    }
}
