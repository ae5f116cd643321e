//! Sixfold's part in one run: it opens the saves, runs the bots, and reports.

use super::{options::Flags, window::WindowState, Mode};
use crate::{
    arena,
    flow::{self, Destination},
    galaxy,
    game::Shared,
    input::{Input, Intent, STOCK_MAP},
    profiles::SaveFolder,
    settings::Settings,
    widgets, BOOT_SCENE,
};
use fyrox::{
    core::{log::Log, pool::Handle},
    plugin::PluginContext,
    scene::Scene,
};
use fyrox_stagehand::{
    input::InputMap,
    runner::{Options, Run},
    save::ConfigFile,
    Stagehand,
};

/// Frames that the boot scene has to start its first status, and a level to give the bot a game.
const PATIENCE: u32 = 600;

pub(crate) struct Session {
    run: Run,
    options: Options,
    flags: Flags,
    kit: Stagehand,
    pub input: Input,
    frames_with_no_status: u32,
    has_reported: bool,
    bot: arena::Bot,
    galaxy_bot: galaxy::Bot,
    seeker: galaxy::Seeker,
    bot_intent: Intent,
    window: WindowState,
    kept: Option<Settings>,
}

impl Session {
    pub fn new(run: Run, flags: Flags, kit: Stagehand, input: Input) -> Self {
        Self {
            options: run.options(),
            run,
            flags,
            kit,
            input,
            frames_with_no_status: 0,
            has_reported: false,
            bot: arena::Bot::default(),
            galaxy_bot: galaxy::Bot::default(),
            seeker: galaxy::Seeker::default(),
            bot_intent: Intent::default(),
            window: WindowState::default(),
            kept: None,
        }
    }

    pub fn begin(&mut self, game: &mut Shared) {
        game.autoplay = self.flags.autoplay;
        game.seed = self.kit.random.seed();
        match InputMap::parse(STOCK_MAP) {
            Ok(map) => self.kit.controls.set_map(map),
            Err(cause) => Log::err(cause),
        }
        if self.flags.autoplay {
            // Someone who watches the bot keeps the cursor.
            self.kit.controls.set_look_enabled(false);
            self.run.outlast_replay();
        }
        if let Some(folder) = self.run.save_folder() {
            let config = self.kit.settings.open_beside::<Settings>(&folder);
            self.kit.saves.add_participant(game.galaxy.logbook());
            let folder = SaveFolder { root: folder, seed: self.run.fixed_seed() };
            folder.open(config.get(), config.get().last_slot, &self.kit.saves);
            game.save_folder = Some(folder);
            game.config = Some(config);
        }
        let bots_mode = if self.flags.objectives { Mode::Galaxy } else { Mode::Arena };
        let mode = self.flags.mode.or(self.flags.autoplay.then_some(bots_mode));
        let scene = self.run.level().map(Destination::Scene);
        let saved = self.kit.world.saved_level().filter(|_| self.options.resume);
        game.continues = saved.is_some();
        let saved = saved.map(Destination::Scene);
        if let Some(destination) = saved.or(scene).or(mode.map(Destination::Mode)) {
            game.destination = destination;
            self.run.await_level();
            self.kit.statuses.change(flow::LOADING);
        }
    }

    pub fn update(&mut self, game: &mut Shared, ctx: &mut PluginContext) {
        if let Some(cause) = self.fatal_failure(game) {
            self.run.fail(cause);
        }
        self.window.update(ctx);
        widgets::crop_backdrop(&self.kit.screens, ctx.user_interfaces);
        self.keep_settings(game);
        if game.quit || (self.run.is_counting() && self.is_bot_done(game)) {
            self.run.quit();
        }
        if self.flags.autoplay && self.run.is_counting() {
            self.run_bot(game, ctx);
        }
        self.report_if_ending(game);
    }

    pub fn ready_level(&self) -> Option<Handle<Scene>> {
        (!self.kit.levels.is_busy()).then(|| self.kit.levels.current())
    }

    pub fn report_if_ending(&mut self, game: &mut Shared) {
        if !self.run.is_ending() || std::mem::replace(&mut self.has_reported, true) {
            return;
        }
        let galaxy = game.galaxy.report();
        self.run.report("arena", &game.arena.tally);
        self.run.report("galaxy", &galaxy);
        self.run.hash("arena", &game.arena.tally);
        self.run.hash("galaxy", galaxy);
        self.run.hash("edits", game.galaxy.edits());
        if let Some(Err(error)) = game.config.as_mut().map(ConfigFile::save) {
            Log::warn(error.to_string());
        }
    }

    /// A game that cannot begin as it was asked to has failed; later failures go back to the menu.
    fn fatal_failure(&mut self, game: &Shared) -> Option<String> {
        let idle = self.kit.statuses.current().is_none() && !self.kit.levels.is_busy();
        self.frames_with_no_status = if idle { self.frames_with_no_status + 1 } else { 0 };
        if self.frames_with_no_status > PATIENCE {
            return Some(format!(
                "{BOOT_SCENE} starts no status. Run `executor check` to see why."
            ));
        }
        if game.failure.is_some() && self.run.is_awaiting_level() {
            return game.failure.clone();
        }
        if !self.waits_for_bot() || !self.run.is_counting() || game.galaxy.is_under_way() {
            return None;
        }
        if self.options.time_scale == Some(0.0) {
            return Some("At --time-scale 0 the bot's game never ends. Give --frames.".to_owned());
        }
        let has_game = game.arena.player.is_some() && game.arena.waves > 0;
        (!has_game && self.input.frame() > u64::from(PATIENCE))
            .then(|| "The bot has no fighter or no waves in this level. Give --frames.".to_owned())
    }

    /// With no frame count, a headless run ends with the bot's game.
    fn waits_for_bot(&self) -> bool {
        self.flags.autoplay && self.options.headless && self.options.frames.is_none()
    }

    fn is_bot_done(&self, game: &Shared) -> bool {
        if game.galaxy.is_under_way() && self.flags.objectives {
            let is_over = game.galaxy.has_ended() || self.input.frame() >= galaxy::Seeker::FRAMES;
            self.waits_for_bot() && is_over
        } else if game.galaxy.is_under_way() {
            self.waits_for_bot() && self.input.frame() >= galaxy::Bot::FRAMES
        } else {
            self.waits_for_bot() && game.arena.tally.outcome.is_some()
        }
    }

    fn run_bot(&mut self, game: &Shared, ctx: &PluginContext) {
        let (stepping, mut events) = (self.kit.clock.is_stepping(), Vec::new());
        let wanted = if !game.galaxy.is_under_way() {
            let level = ctx.scenes.try_get(self.kit.levels.current()).ok();
            level
                .map(|level| self.bot.think(&game.arena, &level.graph, stepping))
                .unwrap_or_default()
        } else if self.flags.objectives {
            let is_covered = !self.kit.statuses.overlays().is_empty();
            let dt = ctx.dt * self.kit.clock.speed();
            self.seeker.think(&game.galaxy, is_covered, dt, &mut events)
        } else if stepping {
            self.galaxy_bot.think(
                &game.galaxy,
                game.seed,
                ctx.dt * self.kit.clock.speed(),
                &mut events,
            )
        } else {
            self.bot_intent
        };
        self.bot_intent.change_to(wanted, &mut events);
        events.into_iter().for_each(|event| self.input.send(event));
    }

    fn keep_settings(&mut self, game: &mut Shared) {
        let Some(config) = &mut game.config else {
            return;
        };

        if self.kept.as_ref() == Some(config.get()) {
            return;
        }
        self.kept = Some(config.get().clone());
        if let Err(error) = config.save() {
            Log::warn(error.to_string());
            self.kit.screens.notify(error.to_string());
        }
    }
}
