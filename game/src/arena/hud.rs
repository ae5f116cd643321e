//! Health, the score, the combo, the wave and the boss's bar.

use super::{Enemy, Fighter};
use crate::{
    prelude::*,
    widgets::{self, with_commas},
};
use fyrox::gui::progress_bar::ProgressBarMessage;
use fyrox_stagehand::screen::{Screen, ScreenResource};

/// All that the HUD says.
#[derive(Debug, Clone, Default, PartialEq)]
struct Reading {
    health: (f32, f32),
    wave: (u32, u32),
    enemies: u32,
    is_wave_new: bool,
    score: u32,
    combo: u32,
    boss: Option<(String, f32)>,
    at_chest: bool,
}

#[derive(Debug, Clone, Default)]
struct State {
    screen: Screen,
    shown: Option<Reading>,
}

script! {
    /// Shows how the game of Arena stands.
    Hud "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a200d" {
        /// A .ui file with the widgets health, health-text, wave, enemies, boss, boss-name, boss-health, and help.
        /// It may have the texts score, combo and banner, and the widget chest-hint.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
    }
    running {
        state: State,
    }
}

impl ScriptTrait for Hud {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state.screen = Screen::open(&self.screen, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (field, graph) = (&ctx.plugins.get::<crate::Game>().shared.arena, &ctx.scene.graph);
        let fighter = graph.try_get_script_of::<Fighter>(field.player).ok();
        let mut enemies =
            field.enemies.iter().filter_map(|&enemy| graph.try_get_script_of::<Enemy>(enemy).ok());
        let reading = Reading {
            health: fighter.map_or((0.0, 1.0), |it| (it.health(), it.most_health())),
            is_wave_new: field.is_wave_new,
            score: field.tally.score,
            combo: fighter.map_or(0, Fighter::combo),
            wave: (field.tally.wave, field.waves),
            enemies: field.enemies.len() as u32 + field.waiting,
            boss: (enemies.find(|enemy| !enemy.boss_name.is_empty()))
                .map(|boss| ((*boss.boss_name).clone(), boss.health_share())),
            at_chest: field.open_chest.is_some(),
        };
        if self.state.shown.as_ref() != Some(&reading) {
            show(&self.state.screen, self.state.shown.insert(reading));
        }
        Ok(())
    }
}

fn show(screen: &Screen, reading: &Reading) {
    let (health, full) = reading.health;
    screen.send("health", ProgressBarMessage::Progress(health / full));
    screen.set_text("health-text", format!("{:.0} / {full:.0}", health.ceil()));
    let (wave, waves) = reading.wave;
    let (heading, banner) = match wave {
        0 => ("Get ready".to_owned(), String::new()),
        _ if wave > waves => (format!("Wave {wave}"), format!("Endless wave {}", wave - waves)),
        _ if wave == waves => (format!("Wave {wave} of {waves}"), "Final wave".to_owned()),
        _ => (format!("Wave {wave} of {waves}"), format!("Wave {wave}")),
    };
    let enemies = match reading.enemies {
        _ if wave == 0 => String::new(),
        0 => "Cleared".to_owned(),
        left => format!("{left} left"),
    };
    screen.set_text("wave", heading);
    screen.set_text("enemies", enemies);
    screen.set_visible("help", wave <= 1);
    widgets::write(screen, "banner", banner);
    widgets::show(screen, "banner", reading.is_wave_new);
    widgets::write(screen, "score", format!("Score {}", with_commas(reading.score.into())));
    widgets::write(screen, "combo", format!("{} hits", reading.combo));
    widgets::show(screen, "combo", reading.combo > 1);
    widgets::show(screen, "chest-hint", reading.at_chest);
    screen.set_visible("boss", reading.boss.is_some());
    if let Some((name, share)) = &reading.boss {
        screen.set_text("boss-name", name);
        screen.send("boss-health", ProgressBarMessage::Progress(*share));
    }
}
