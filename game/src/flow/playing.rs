//! The status in which a level is played.

use super::{prelude::*, BAG, ENDING, INTERMISSION, OUTCOME, PAUSE};
use crate::{
    input::{ARENA, GALAXY},
    progress::Player,
};
use fyrox_stagehand::{inventory::ItemError, level::LevelState};

status! {
    /// Lets the level run, and opens the overlays that the player asks for.
    Playing "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a1005" {
        /// Seconds from a win or a death until its screen.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
        outcome_delay: f32 = 2.0,
        /// Whether the game pauses when its window loses the focus.
        pause_when_away: bool = true,
    }
    running {
        /// The wave of Arena and whether its game goes on, or `None` in Galaxy, as the save last had them.
        told: Option<Option<(u32, bool)>>,
    }
}

impl Playing {
    /// Keeps what the menus say of the save up to date.
    fn describe_save(&mut self, ctx: &mut ScriptContext) {
        let game = ctx.game();
        let tally = Some(&game.arena.tally).filter(|_| !game.galaxy.is_under_way());
        let arena = tally.map(|tally| (tally.wave, tally.outcome.is_none()));
        if self.told.replace(arena) == Some(arena) {
            return;
        }
        ctx.saves().with(|saves| match arena {
            None => saves.set_summary("Galaxy"),
            Some((wave, goes_on)) => {
                saves.set_summary(format!("Arena, wave {}", wave.max(1)));
                if let Ok(player) = saves.get_mut::<Player>() {
                    player.is_in_arena = goes_on;
                }
            }
        });
    }
}

impl Status for Playing {
    fn create(&mut self, _: &mut ScriptContext) -> GameResult {
        self.told = None;
        Ok(())
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let LevelState::Failed(cause) = ctx.levels().state() {
            super::loading::fail(cause, ctx);
            return Ok(());
        }
        let (statuses, input, controls) = (ctx.statuses(), ctx.input(), ctx.controls());
        let context = if ctx.game().galaxy.is_under_way() { GALAXY } else { ARENA };
        if controls.context() != context {
            controls.push_context(context, ctx);
        }
        self.describe_save(ctx);
        let dt = if ctx.levels().is_busy() { 0.0 } else { ctx.dt };
        let game = ctx.game();
        let is_away = *self.pause_when_away && controls.has_lost_focus() && !game.autoplay;
        game.arena.since_outcome += if game.arena.tally.outcome.is_some() { dt } else { 0.0 };
        if game.arena.tally.outcome.is_some() && game.arena.since_outcome >= *self.outcome_delay {
            statuses.push(OUTCOME);
        } else if game.arena.tally.is_on_break && dt > 0.0 {
            statuses.push(INTERMISSION);
        } else if game.galaxy.take_ending() {
            statuses.push(ENDING);
        } else if controls.wants_pause() || is_away {
            statuses.push(PAUSE);
        } else if input.actions().pressed_now(Action::Bag) {
            statuses.push(BAG);
        } else if input.actions().pressed_now(Action::Drop) {
            let inventories = ctx.inventories();
            if let Some(error) =
                inventories.drop_held(1).err().filter(|it| *it != ItemError::EmptySlot)
            {
                ctx.screens().notify(inventories.explain(&error));
            }
        }
        Ok(())
    }

    fn exit(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.saves().with(|saves| saves.save_in_background());
        Ok(())
    }
}
