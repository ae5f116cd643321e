//! Which enemies come, and when.

use super::{actor, field::Standing, Field, Fighter, Outcome};
use crate::{prelude::*, progress::Player};
use fyrox::{rand::seq::SliceRandom, resource::model::ModelResource};
use fyrox_stagehand::{
    feel::{kinds::SlowMotion, Cue, Feedback, Impact},
    pool::{Lease, SpawnError},
};

row! {
    /// Some enemies of one kind.
    Squad "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2008" {
        /// The enemy's prefab. It needs a pool.
        enemy: Option<ModelResource>,
        /// How many come.
        #[reflect(min_value = 0.0, max_value = 10_000.0, step = 1.0)]
        count: u32 = 1,
    }
}

row! {
    /// One wave. It ends when all its enemies are dead.
    Wave "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2009" {
        /// Its enemies. They come in an order that the seed chooses.
        squads: Vec<Squad>,
        /// Seconds between one enemy and the next.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
        interval: f32 = 1.5,
        /// Enemies that may be alive at once.
        #[reflect(min_value = 1.0, max_value = 10_000.0, step = 1.0)]
        at_once: u32 = 5,
    }
}

/// Seconds in which the slow motion of the win sets in.
const WIN_EASING: f32 = 0.2;

/// It ends with the level, but only one that has a length is saved.
const WIN_SECONDS: f32 = 3600.0;

/// The most enemies of one squad; the inspector allows no more either.
const LARGEST_SQUAD: u32 = 10_000;

#[derive(Visit, Reflect, Debug, Clone, Default)]
#[visit(optional)]
struct State {
    /// The waves that have begun.
    begun: usize,
    /// The squad of each enemy that has yet to come.
    queue: Vec<usize>,
    alive: Vec<Lease>,
    wait: f32,
    resting: bool,
}

script! {
    /// Sends the waves, and declares the win after the last.
    Waves "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2007" {
        /// The waves, in their order.
        waves: Vec<Wave>,
        /// The nodes that enemies appear at.
        portals: Vec<Handle<Node>>,
        /// Seconds before each wave.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
        rest: f32 = 2.5,
        /// Health that the player gets back after each wave.
        #[reflect(min_value = 0.0, max_value = 10_000.0, step = 5.0)]
        healing: f32 = 20.0,
        /// Played where an enemy appears.
        arrival_feedback: Vec<Feedback>,
        /// Played at the win.
        win_feedback: Vec<Feedback>,
        /// Played with the slow motion of the win.
        finish: Vec<Cue>,
        /// The speed of game time after the win.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        win_time_scale: f32 = 0.5,
    }
    saved {
        state: State,
        standing: Standing,
    }
}

impl Waves {
    /// Call after each frame, paused or not, so that a save finds the field in the level.
    pub(crate) fn note_standing(field: &Field, graph: &mut Graph) {
        if let Ok(waves) = graph.try_get_script_of_mut::<Self>(field.keeper) {
            waves.standing.note(field);
        }
    }

    pub(super) fn mistakes(&self, graph: &Graph) -> Vec<String> {
        let no_portal = !self.portals.iter().any(|&portal| graph.is_valid_handle(portal));
        let empty = self
            .waves
            .iter()
            .zip(1..)
            .filter(|(wave, _)| wave.squads.iter().any(|squad| squad.enemy.is_none()));
        let empty = empty.map(|(_, number)| {
            format!("Waves row {number} has a squad with no enemy. Choose a prefab.")
        });
        empty
            .chain(no_portal.then(|| "Waves field Portals has no node. Assign one.".to_owned()))
            .collect()
    }

    fn begin_wave(&mut self, ctx: &mut ScriptContext) {
        let squads = self.waves[self.state.begun].squads.iter().enumerate();
        self.state.queue = squads
            .flat_map(|(at, squad)| vec![at; squad.count.min(LARGEST_SQUAD) as usize])
            .collect();
        (self.state.begun, self.state.resting) = (self.state.begun + 1, false);
        let (wave, field) = (self.state.begun as u32, &mut ctx.game().arena);
        self.state.queue.shuffle(&mut field.random);
        field.tally.wave = wave;
        record(ctx, |player| player.best_wave = player.best_wave.max(wave));
    }

    fn end_wave(&mut self, ctx: &mut ScriptContext) {
        let player = ctx.game().arena.player;
        if self.state.begun >= self.waves.len() {
            ctx.game().arena.tally.outcome = Some(Outcome::Won);
            let at = actor::position(&ctx.scene.graph, player).unwrap_or_default().push(-0.5);
            super::attack::play(&self.win_feedback, Impact { at, ..Impact::default() }, ctx);
            let mut slow = SlowMotion::default();
            slow.speed = *self.win_time_scale;
            slow.seconds = WIN_SECONDS;
            slow.ease_in = WIN_EASING;
            slow.ease_out = 0.0;
            let finish = [&[Cue::new(slow)], self.finish.as_slice()].concat();
            ctx.feel().sequence(&finish, Impact { at, target: player, ..Impact::default() }).go();
            record(ctx, |player| player.wins = player.wins.saturating_add(1));
        } else if let Ok(fighter) = ctx.scene.graph.try_get_script_of_mut::<Fighter>(player) {
            fighter.heal(*self.healing);
        }
        (self.state.resting, self.state.wait) = (true, *self.rest);
    }

    fn send_enemy(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let wave = self.waves.get(self.state.begun.checked_sub(1)?)?;
        if self.state.alive.len() >= wave.at_once.max(1) as usize {
            return None;
        }
        let squad = self.state.queue.pop()?;
        let portal = self.portals.choose(&mut ctx.game().arena.random).copied().unwrap_or_default();
        let at = actor::position(&ctx.scene.graph, portal).unwrap_or_default().push(0.1);
        self.state.wait = wave.interval;
        match ctx.pools().spawn(&wave.squads.get(squad)?.enemy).at(at).go() {
            Ok(lease) => self.state.alive.push(lease),
            // It comes when another has died. Any other mistake the pool has logged.
            Err(SpawnError::Exhausted(_)) if !self.state.alive.is_empty() => {
                self.state.queue.push(squad);
                return None;
            }
            Err(_) => return None,
        }
        super::attack::play(
            &self.arrival_feedback,
            Impact { at: at + Vector3::new(0.0, 1.0, -0.6), ..Impact::default() },
            ctx,
        );
        Some(())
    }
}

fn record(ctx: &mut ScriptContext, change: impl FnOnce(&mut Player)) {
    ctx.saves().with(|saves| saves.get_mut::<Player>().map(change));
}

/// Why the level cannot be played, if the prefab of its fighter did not load.
fn missing_fighter(ctx: &ScriptContext) -> Option<String> {
    let fighter = ctx.scene.graph.linear_iter().find(|node| node.has_script::<Fighter>())?;
    let prefab = fighter.resource().filter(|prefab| prefab.is_failed_to_load())?;
    let file = match ctx.resource_manager.resource_path(&prefab) {
        Some(path) => path.display().to_string(),
        None => "its prefab".to_owned(),
    };
    let name = fighter.name();
    Some(format!(
        "The fighter \"{name}\" is missing, because {file} does not load. Run `executor check`."
    ))
}

impl ScriptTrait for Waves {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(cause) = missing_fighter(ctx) {
            ctx.levels().fail(cause);
        }
        (self.state.resting, self.state.wait) = (true, *self.rest);
        let node = ctx.handle;
        self.standing.restore(&mut ctx.game().arena);
        ctx.game().arena.keeper = node;
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state.alive.retain(|&lease| ctx.pools().is_live(lease));
        self.state.wait -= ctx.dt;
        let (field, graph) =
            (&mut ctx.plugins.get_mut::<crate::Game>().shared.arena, &ctx.scene.graph);
        field.enemies.retain(|&enemy| graph.is_valid_handle(enemy));
        field.waves = self.waves.len() as u32;
        let state = &self.state;
        if field.tally.outcome.is_some() || self.waves.is_empty() {
            return Ok(());
        }
        if !state.resting && state.queue.is_empty() && state.alive.is_empty() {
            self.end_wave(ctx);
        } else if state.wait <= 0.0 && state.resting && state.begun < self.waves.len() {
            self.begin_wave(ctx);
        } else if state.wait <= 0.0 {
            self.send_enemy(ctx);
        }
        ctx.game().arena.waiting = self.state.queue.len() as u32;
        Ok(())
    }
}
