use super::*;
use fyrox_stagehand::{
    pool::{PoolRow, Reset},
    tween::Ease,
};

#[test]
fn entries_happen_in_their_order_and_agree_at_30_60_and_144_steps_a_second() {
    let trace = |rate: u32| {
        let (mut stage, target) = stage();
        let slide = Tween::by("position.x", 1.0).seconds(0.3).ease(Ease::SineIn);
        let cues = [
            stamp("c").after(0.505),
            stamp("a"),
            stamp("b").after(0.1).repeated(3, 0.2),
            Cue::new(slide).after(0.07).repeated(1, 0.21),
            kind!(Punch { seconds: 0.9 }).after(0.02),
        ];
        play(&mut stage, &cues, target);
        let mut sample = |_| {
            (0..rate / 6).for_each(|_| stage.run.step_by(1.0 / rate as f32));
            (tag(&mut stage, target), stage.graph()[target].global_transform())
        };
        (0..6).map(&mut sample).collect::<Vec<_>>()
    };
    let usual = trace(60);
    let tags: Vec<&str> = usual.iter().map(|(tag, _)| tag.as_str()).collect();
    assert_eq!(tags, ["ab", "abb", "abbb", "abbbc", "abbbcb", "abbbcb"]);
    for rate in [30, 144] {
        for (found, expected) in trace(rate).iter().zip(&usual) {
            assert_eq!(found.0, expected.0);
            assert!((found.1 - expected.1).norm() < 1e-3, "at {rate}");
        }
    }
}

#[test]
fn chance_and_a_random_choice_follow_their_weights_and_the_seed_alone() {
    let letters = |seed: u64| {
        let (mut stage, target) = stage();
        stage.kit.random.set_seed(seed);
        let choices = vec![
            stamp("x").with_chance(0.3),
            stamp("y").with_chance(0.1),
            stamp("z").with_chance(0.0),
        ];
        let cues = [stamp("a").with_chance(0.25), kind!(RandomChoice { choices: choices })];
        stage.act(move |ctx| {
            (0..1000).for_each(|_| _ = ctx.feel().sequence(&cues, blow(target)).go())
        });
        tag(&mut stage, target)
    };
    let drawn = letters(1);
    let [a, x, y] = ["a", "x", "y"].map(|letter| drawn.matches(letter).count());
    assert!(a.abs_diff(250) < 50 && y.abs_diff(250) < 50 && x + y == 1000, "{a} {x} {y}");
    assert!(drawn == letters(1) && drawn != letters(2));
}

#[test]
fn a_cooldown_is_for_one_entry_and_one_caller_and_holds_in_a_pause() {
    let (mut stage, _) = stage();
    let eager = Hook::on_update(|_, ctx| {
        let (cues, own) =
            ([stamp("a").with_cooldown(0.5), stamp("b").with_cooldown(0.2)], ctx.handle);
        ctx.feel().sequence(&cues, blow(own)).go();
    });
    let nodes = [(); 2].map(|()| stage.add(named("Eager").with_script(eager.clone())));
    stage.steps(20);
    stage.kit.clock.set_paused(true);
    stage.steps(100);
    stage.kit.clock.set_paused(false);
    stage.steps(20);
    assert_eq!(nodes.map(|node| tag(&mut stage, node)), ["abbbab"; 2]);
}

#[test]
fn only_an_entry_on_real_time_happens_in_a_pause() {
    let (mut stage, target) = stage();
    play(&mut stage, &[stamp("g").after(0.1), stamp("r").after(0.2).on_real_time()], target);
    stage.kit.clock.set_paused(true);
    stage.steps(30);
    assert_eq!(tag(&mut stage, target), "r");
    stage.kit.clock.set_paused(false);
    stage.steps(6);
    assert_eq!(tag(&mut stage, target), "rg");
}

#[test]
fn a_routine_awaits_the_last_thing_that_a_list_has_begun_and_a_stop_ends_it_all() {
    let (mut stage, target) = stage();
    let cues =
        [kind!(Squash { seconds: 0.5 }).after(0.5), kind!(SlowMotion { speed: 1.0, seconds: 0.2 })];
    stage.act(move |ctx| {
        let play = ctx.feel().sequence(&cues, blow(target)).go();
        ctx.routines().start(move |routine| async move {
            routine.join_feedback(play).await;
            routine.with(|world| world.scene.graph[target].set_tag("done".into()));
        });
    });
    assert!((60..=63).contains(&stage.steps_until(|stage| tag(stage, target) == "done")));

    stage.kit.clock.set_smooth(true);
    let cues = [
        stamp("late").after(0.3),
        kind!(Squash { seconds: 9.0 }),
        kind!(SlowMotion { seconds: 9.0, ease_out: 0.0 }),
    ];
    let handle = play(&mut stage, &cues, target);
    stage.steps(10);
    assert_eq!((stage.kit.clock.speed(), stage.kit.tweens.playing()), (0.25, 1));
    assert!(stage.act(move |ctx| {
        let was_playing = ctx.feel().is_playing(handle);
        ctx.feel().stop(handle);
        was_playing && !ctx.feel().is_playing(handle)
    }));
    stage.steps(60);
    assert_eq!((stage.kit.clock.speed(), tag(&mut stage, target).as_str()), (1.0, "done"));
    assert_eq!(stage.graph()[target].global_transform(), fyrox::core::algebra::Matrix4::identity());
}

#[test]
fn a_list_outlasts_its_caller_and_leaves_the_next_use_of_its_target_alone() {
    let thing = plain("Thing");
    let mut stage = Stage::new(vec![PoolRow { reset: Reset::RootOnly, ..PoolRow::new(&thing, 1) }]);
    stage.steps(1);
    let lease = stage.spawn(&thing);
    let dying = Hook::on_update(move |_, ctx| {
        let cues =
            [Cue::new(Knockback::default()).after(0.2), Cue::new(Text::default()).after(0.2)];
        ctx.feel().sequence(&cues, blow(lease.node())).number(7.0).go();
        ctx.pools().release_self();
    });
    stage.add(named("Bullet").with_script(dying));
    stage.steps(2);
    stage.pools().release(lease).unwrap();
    let again = stage.spawn(&thing);
    stage.steps(30);
    assert_eq!(stage.graph()[again.node()].global_position(), Vector3::zeros());
    assert_eq!(stage.kit.feel.floating_texts(stage.scene), ["7"]);
}

#[test]
fn a_wrong_entry_is_logged_once_and_the_rest_of_the_list_plays() {
    let (mut stage, target) = stage();
    let cues = || {
        [
            stamp("x").after(f32::NAN),
            kind!(Shake { seconds: -1.0 }),
            Cue::new(Own::default()),
            stamp("a"),
            kind!(HitStop { frames: 0 }).repeated(u32::MAX, 0.0),
        ]
    };
    let player = Hook::on_update(move |_, ctx| _ = ctx.feel().sequence(&cues(), blow(target)).go());
    stage.add(named("Careless player").with_script(player));
    stage.steps(2);
    assert_eq!(tag(&mut stage, target), "aa");
    let lines = stage.logged("Careless player");
    assert_eq!(lines.len(), 3, "{lines:?}");
    assert!(lines[1]
        .ends_with("whose Shake entry is left out: its Seconds is negative, NaN or infinite."));
    assert!(lines[2].contains("10000 times"));
}
