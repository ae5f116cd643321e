//! Which enemies come, and when.

use super::{
    actor,
    field::Standing,
    rewards::{self, record},
    Field, Fighter, Outcome,
};
use crate::prelude::*;
use fyrox::{
    rand::{seq::SliceRandom, Rng},
    resource::model::ModelResource,
};
use fyrox_stagehand::{
    feel::{kinds::SlowMotion, Cue, Feedback, Impact},
    inventory::LootResource,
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

/// Seconds that it lasts, which is until the result has come up.
const WIN_SECONDS: f32 = 2.5;

/// Seconds for which a wave counts as new, and its banner shows.
const BANNER_SECONDS: f32 = 1.6;

/// The score of a cleared wave, for each wave so far.
const WAVE_SCORE: u32 = 100;

/// The most enemies of one squad; the inspector allows no more either.
const LARGEST_SQUAD: u32 = 10_000;

#[derive(Visit, Reflect, Debug, Clone, Default)]
#[visit(optional)]
struct State {
    /// The waves that have begun.
    begun: usize,
    /// The squad of each enemy that has yet to come. The surprises follow the wave's own.
    queue: Vec<usize>,
    alive: Vec<Lease>,
    wait: f32,
    resting: bool,
    /// Whether this rest has yet to offer its upgrades.
    owes_break: bool,
    /// Of game time: in all, and as the last wave began.
    seconds: f32,
    begun_at: f32,
}

script! {
    /// Sends the waves, calls a break between them, and declares the win after the last.
    Waves "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a2007" {
        /// The waves, in their order.
        waves: Vec<Wave>,
        /// One of these squads, chosen by chance, joins each wave but the first and the last.
        surprises: Vec<Squad>,
        /// The wave that comes again and again after the win. With no squads, the win ends the game.
        endless: Wave,
        /// The share that each endless wave adds to its enemies' numbers, health and damage.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        endless_growth: f32 = 0.12,
        /// The items with Gear data that a break offers three of. With none there are no breaks.
        upgrades: Option<LootResource>,
        /// The nodes that enemies appear at.
        portals: Vec<Handle<Node>>,
        /// Seconds before each wave. The break comes half way through.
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
        let lacks_enemy = |squads: &[Squad]| squads.iter().any(|squad| squad.enemy.is_none());
        let rows =
            self.waves.iter().zip(1..).map(|(wave, row)| (format!("row {row}"), &wave.squads));
        let others =
            [("field Surprises", &*self.surprises), ("field Endless", &self.endless.squads)];
        rows.chain(others.map(|(place, squads)| (place.to_owned(), squads)))
            .filter(|(_, squads)| lacks_enemy(squads))
            .map(|(place, _)| format!("Waves {place} has a squad with no enemy. Choose a prefab."))
            .chain(no_portal.then(|| "Waves field Portals has no node. Assign one.".to_owned()))
            .collect()
    }

    /// The wave that began last, and the share by which it has grown.
    fn wave(&self) -> (&Wave, f32) {
        let endless = self.state.begun.saturating_sub(self.waves.len());
        let wave = self.waves.get(self.state.begun.saturating_sub(1)).unwrap_or(&self.endless);
        (wave, endless as f32 * self.endless_growth.max(0.0))
    }

    fn begin_wave(&mut self, ctx: &mut ScriptContext) {
        self.state.begun += 1;
        self.state.resting = false;
        self.state.begun_at = self.state.seconds;
        let (field, (wave, growth)) = (&mut ctx.game().arena, self.wave());
        let mut squads: Vec<(usize, &Squad)> = wave.squads.iter().enumerate().collect();
        let is_plain = self.state.begun == 1 || self.state.begun == self.waves.len();
        if !is_plain && !self.surprises.is_empty() {
            let chosen = field.random.gen_range(0..self.surprises.len() as u32) as usize;
            squads.push((wave.squads.len() + chosen, &self.surprises[chosen]));
        }
        let mut queue = Vec::new();
        for (at, squad) in squads {
            let count = (squad.count as f32 * (1.0 + growth)).round() as u32;
            queue.extend(vec![at; count.min(LARGEST_SQUAD) as usize]);
        }
        queue.shuffle(&mut field.random);
        self.state.queue = queue;

        let wave = self.state.begun as u32;
        field.tally.wave = wave;
        field.tally.toughness = growth;
        record(ctx, |player| {
            player.best_wave = player.best_wave.max(wave);
            if wave == 1 {
                player.score_to_beat = player.best_score;
            }
        });
    }

    fn call_break(&mut self, ctx: &mut ScriptContext) {
        self.state.owes_break = false;
        let offer = rewards::roll_offer(&self.upgrades, ctx);
        let field = &mut ctx.game().arena;
        field.is_break_new = true;
        field.tally.is_on_break = !offer.is_empty();
        field.tally.offer = offer;
    }

    fn end_wave(&mut self, ctx: &mut ScriptContext) {
        let player = ctx.game().arena.player;
        rewards::add_score(WAVE_SCORE * self.state.begun as u32, ctx);
        if self.state.begun == self.waves.len() {
            ctx.game().arena.tally.outcome = Some(Outcome::Won);
            let at = actor::position(&ctx.scene.graph, player).unwrap_or_default().push(-0.5);
            super::attack::play(&self.win_feedback, Impact { at, ..Impact::default() }, ctx);
            let mut slow = SlowMotion::default();
            slow.speed = *self.win_time_scale;
            slow.seconds = WIN_SECONDS;
            slow.ease_in = WIN_EASING;
            slow.ease_out = WIN_EASING;
            let finish = [&[Cue::new(slow)], self.finish.as_slice()].concat();
            ctx.feel().sequence(&finish, Impact { at, target: player, ..Impact::default() }).go();
            let seconds = ctx.game().arena.tally.seconds;
            record(ctx, |player| {
                player.wins = player.wins.saturating_add(1);
                player.best_time = Some(player.best_time.unwrap_or(seconds).min(seconds));
            });
        } else if let Ok(fighter) = ctx.scene.graph.try_get_script_of_mut::<Fighter>(player) {
            fighter.heal(*self.healing);
        }
        (self.state.resting, self.state.wait) = (true, *self.rest);
        self.state.owes_break = self.upgrades.is_some();
    }

    fn send_enemy(&mut self, ctx: &mut ScriptContext) -> Option<()> {
        let (wave, growth) = self.wave();
        if self.state.alive.len() >= (wave.at_once.max(1) as f32 * (1.0 + growth)) as usize {
            return None;
        }
        let squad = *self.state.queue.last()?;
        let mut squads = wave.squads.iter().chain(self.surprises.iter());
        let enemy = squads.nth(squad).map(|squad| squad.enemy.clone());
        self.state.wait = wave.interval / (1.0 + growth);
        self.state.queue.pop();
        let portal = self.portals.choose(&mut ctx.game().arena.random).copied().unwrap_or_default();
        let at = actor::position(&ctx.scene.graph, portal).unwrap_or_default().push(0.1);
        match ctx.pools().spawn(&enemy?).at(at).go() {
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
        ctx.game().arena.has_endless_waves = !self.endless.squads.is_empty();
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state.alive.retain(|&lease| ctx.pools().is_live(lease));
        let (field, graph) =
            (&mut ctx.plugins.get_mut::<crate::Game>().shared.arena, &ctx.scene.graph);
        field.enemies.retain(|&enemy| graph.is_valid_handle(enemy));
        field.waves = self.waves.len() as u32;
        field.is_wave_new =
            self.state.begun > 0 && self.state.seconds < self.state.begun_at + BANNER_SECONDS;
        let is_waiting = field.tally.outcome.is_some() || field.tally.is_on_break;
        field.tally.seconds = self.state.seconds as u32;
        if self.state.owes_break {
            rewards::pull_treasure(ctx);
        }
        if is_waiting || self.waves.is_empty() {
            return Ok(());
        }
        self.state.wait -= ctx.dt;
        self.state.seconds += ctx.dt;
        let (state, waiting) = (&self.state, self.state.queue.len());
        if !state.resting && state.queue.is_empty() && state.alive.is_empty() {
            self.end_wave(ctx);
        } else if state.owes_break && state.wait <= *self.rest / 2.0 {
            self.call_break(ctx);
        } else if state.wait <= 0.0 && state.resting {
            self.begin_wave(ctx);
        } else if state.wait <= 0.0 {
            self.send_enemy(ctx);
        }
        // One that has just been sent counts as an enemy only once it has started.
        ctx.game().arena.waiting = waiting.max(self.state.queue.len()) as u32;
        Ok(())
    }
}
