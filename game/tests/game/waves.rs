//! The breaks between waves, the result, and the endless waves.

use crate::play::Play;
use fyrox::graph::SceneGraph;
use sixfold::{
    arena::{Enemy, Waves},
    input::Action::*,
    run::{Mode, Options},
};

impl Play {
    fn waves() -> Self {
        Self::start(Some(Mode::Arena), tempfile::tempdir().unwrap())
    }

    /// Kills each enemy as it comes, until an overlay opens. Returns the health of each.
    fn clear_wave(&mut self) -> Vec<f32> {
        let mut healths = Vec::new();
        self.steps_until(|play| {
            let enemies = play.graph().pair_iter().filter(|(_, node)| node.is_globally_enabled());
            let mut enemies = enemies
                .filter_map(|(at, node)| Some((at, node.try_get_script::<Enemy>()?.health())));
            let enemy = enemies.find(|(_, health)| *health > 0.0);
            drop(enemies);
            if let Some((node, health)) = enemy {
                healths.push(health);
                play.hurt(node, health);
            }
            play.status() != "Game"
        });
        self.steps(30);
        healths
    }

    fn offer(&mut self) -> Vec<String> {
        (0..3).filter_map(|at| self.text(&format!("upgrade-{at}-name"))).collect()
    }
}

#[test]
fn a_break_holds_the_game_until_one_of_three_upgrades_is_chosen_even_over_a_restart() {
    let mut play = Play::waves();
    play.steps_until(|play| play.text("banner").is_some_and(|banner| banner == "Wave 1"));
    play.clear_wave();
    let offer = play.offer();
    assert!(
        offer.len() == 3 && offer[0] != offer[1] && offer[1] != offer[2] && offer[0] != offer[2]
    );
    play.click(&["next"]);
    play.steps(600);
    assert_eq!(play.status(), "Game+Intermission");

    let mut play = play.restart(None);
    play.click(&["continue", "continue", "continue"]);
    play.steps(40);
    assert_eq!(play.offer(), offer);
    play.keys(&[Right, Jump]);
    assert_eq!(play.offer(), [offer[1].clone()]);
    play.keys(&[Jump]);
    play.steps_until(|play| play.text("banner").is_some_and(|banner| banner == "Wave 2"));
}

#[test]
fn an_upgrade_lasts_for_its_game_and_no_longer() {
    let mut play = Play::waves();
    let only_hearts = play.script::<Waves>().upgrades.clone_inner().unwrap();
    only_hearts.data_ref().entries.drain(2..);
    play.clear_wave();
    let heart = play.offer().iter().position(|name| name == "Big heart").unwrap();
    play.click(&[&format!("upgrade-{heart}"), "next"]);
    assert_eq!(play.fighter().most_health(), 130.0);
    let fighter = play.node("Fighter");
    play.steps(60);
    play.hurt(fighter, 500.0);
    play.steps_until(|play| play.status() == "Game+Outcome");
    play.click(&["retry"]);
    assert_eq!(play.fighter().most_health(), 100.0);
}

#[test]
fn a_waves_coins_come_to_the_player_and_the_shop_sells_potions_and_tools() {
    let mut play = Play::waves();
    play.clear_wave();
    let coins = play.count("coin");
    assert!(coins > 0);
    play.give("coin", 6);
    play.give("gem", 4);
    let (potions, gems) = (play.count("potion"), play.count("gem"));
    play.click(&["shop", "buy-potion", "buy-steel_pick", "buy-star_drive"]);
    let counts = ["coin", "potion", "gem", "steel_pick", "star_drive"].map(|item| play.count(item));
    assert_eq!(counts, [coins, potions + 1, gems - 4, 1, 0]);
    play.keys(&[Pause]);
    assert_eq!(play.status(), "Game+Intermission");
}

#[test]
fn a_replay_from_before_there_were_breaks_fights_on_through_one() {
    let mut play = Play::waves();
    play.clear_wave();
    play.keys(&[Light]);
    assert_eq!(play.status(), "Game");
    play.steps_until(|play| play.text("banner").is_some_and(|banner| banner == "Wave 2"));
}

#[test]
fn two_games_have_different_offers_and_enemies() {
    let [first, second] = [1, 2].map(|seed| {
        let options = Options { mode: Some(Mode::Arena), seed: Some(seed), ..Options::default() };
        let mut play = Play::with(options, tempfile::tempdir().unwrap());
        let (mut offers, mut enemies) = (Vec::new(), Vec::new());
        for _ in 0..4 {
            enemies.push(play.clear_wave().iter().sum::<f32>());
            offers.push(play.offer());
            play.click(&["upgrade-0", "next"]);
        }
        (offers, enemies)
    });
    assert!(first.0 != second.0 && first.1 != second.1, "{first:?}");
}

#[test]
fn the_win_shows_time_score_and_best_and_leads_to_endless_waves_that_rise() {
    let mut play = Play::waves();
    play.script::<Waves>().waves.truncate(1);
    let first = play.clear_wave();
    assert_eq!(play.status(), "Game+Outcome");
    let score = (first.iter().sum::<f32>() + 100.0).to_string();
    let time = play.text("time").unwrap();
    assert_eq!((play.text("score").unwrap(), time.starts_with("0:0")), (score, true));
    assert_eq!(play.text("best-score").unwrap(), "A new best!");
    assert_eq!(play.text("best-time").unwrap(), format!("Quickest win {time}"));

    play.click(&["endless"]);
    assert!(play.clear_wave().is_empty() && play.status() == "Game+Intermission");
    let waves = [(); 4].map(|()| {
        play.click(&["upgrade-0", "next"]);
        play.clear_wave()
    });
    let strongest = waves.each_ref().map(|wave| wave.iter().copied().fold(0.0, f32::max));
    assert!(strongest.is_sorted_by(|a, b| a < b) && waves[0].len() < waves[3].len(), "{waves:?}");
    assert_eq!(play.run.kit.clock.scale(), 1.0);

    let mut play = play.restart(Some(Mode::Arena));
    play.steps(200);
    let fighter = play.node("Fighter");
    play.hurt(fighter, 500.0);
    play.steps_until(|play| play.status() == "Game+Outcome");
    play.steps(3);
    assert!(
        play.text("best-score").unwrap().starts_with("Best ") && play.widget("endless").is_none()
    );
}
