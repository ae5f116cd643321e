use crate::play::Play;
use fyrox::core::algebra::Vector2;
use fyrox_stagehand::{chart::Chart, pool::Lease};
use sixfold::{arena::RIGHT, input::Action};

fn state(play: &mut Play, enemy: Lease) -> String {
    play.graph().try_get_script_of::<Chart>(enemy.node()).unwrap().current().join(" ")
}

fn distance(play: &mut Play, enemy: Lease) -> f32 {
    let fighter = play.node("Fighter");
    (play.graph()[enemy.node()].global_position() - play.graph()[fighter].global_position()).norm()
}

#[test]
fn a_grunt_hits_a_player_on_every_ledge() {
    let mut play = Play::arena();
    let ledges = play.graph().linear_iter().filter(|node| node.name() == "Ledge");
    let ledges: Vec<_> = ledges.map(|ledge| ledge.global_position()).collect();
    assert!(ledges.len() > 1);
    for (ledge, start) in ledges.into_iter().flat_map(|ledge| [(ledge, 0.0), (ledge, -6.0)]) {
        let mut play = Play::arena();
        let fighter = play.node("Fighter");
        play.graph()[fighter].set_position_xyz(ledge.x, ledge.y + 1.0, 0.0);
        play.steps(60);
        assert!(play.graph()[fighter].global_position().y > 2.0, "{ledge}");
        let full = play.fighter().health();
        play.spawn("enemies/grunt", ledge.x * RIGHT + start, 0.0);
        let frames = play.steps_until(|play| play.fighter().health() < full);
        assert!(frames < 600, "{ledge}: {frames}");
    }
}

#[test]
fn a_slinger_that_is_badly_hurt_runs_away_and_a_grunt_does_not() {
    for (prefab, flees) in [("enemies/slinger", true), ("enemies/grunt", false)] {
        let mut play = Play::arena();
        let enemy = play.spawn(prefab, 1.2, 0.0);
        *play.enemy(enemy).rest = 1e9;
        play.steps(1);
        // It keeps its health, which is now a third.
        *play.enemy(enemy).full_health *= 3.0;
        play.tap(Action::Light);
        play.steps_until(|play| state(play, enemy) == "Hurt");
        play.steps_until(|play| state(play, enemy) != "Hurt");
        assert_eq!(state(&mut play, enemy) == "Flee", flees, "{prefab}");
        if flees {
            let before = distance(&mut play, enemy);
            play.steps(80);
            assert!(distance(&mut play, enemy) > before + 2.0);
        }
    }
}

/// A boss that stands still and makes no move of its own, 9 metres away.
fn shooting_boss(play: &mut Play) -> Lease {
    let boss = play.spawn("enemies/boss", 9.0, 0.0);
    *play.enemy(boss).rest = 1e9;
    play.enemy(boss).moves.clear();
    boss
}

/// Does `action` just before a shard arrives. Gives the health that the fighter and the boss have lost.
fn answer_a_shard(action: Option<Action>) -> [f32; 2] {
    let mut play = Play::arena();
    let (boss, fighter) = (shooting_boss(&mut play), play.node("Fighter"));
    play.steps(1);
    let before = [play.fighter().health(), play.enemy(boss).health()];
    play.steps_until(|play| {
        let (shards, level) = (play.node("Shards"), play.run.kit.levels.current());
        let chest = play.graph()[fighter].global_position().xy() + Vector2::y() * 0.8;
        let swarm = play.run.kit.swarms.in_scene(
            level,
            &mut play.run.headless.engine.scenes[level],
            shards,
        );
        let is_due = swarm
            .all()
            .any(|(_, it)| ((it.position + it.velocity * 0.1).xy() - chest).norm() < 0.5);
        is_due
    });
    action.into_iter().for_each(|action| play.tap(action));
    play.steps(70);
    [before[0] - play.fighter().health(), before[1] - play.enemy(boss).health()]
}

#[test]
fn the_bosss_shards_hurt_and_a_dash_dodges_them_and_a_parry_sends_them_back() {
    assert_eq!(answer_a_shard(None), [6.0, 0.0]);
    assert_eq!(answer_a_shard(Some(Action::Dash)), [0.0, 0.0]);
    let [own, bosss] = answer_a_shard(Some(Action::Parry));
    assert!(own == 0.0 && bosss >= 6.0, "{own} {bosss}");
}
