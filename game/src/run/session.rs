//! One run of the game: it opens the saves, runs the bots, and writes what was asked for.

use super::{report::Reporter, screenshot, window::WindowState, Mode, Options};
use crate::{
    arena,
    flow::{self, Destination},
    galaxy,
    game::Shared,
    input::{self, Input, Intent},
    progress,
    settings::Settings,
    BOOT_SCENE,
};
use fyrox::{
    core::log::Log,
    event::{Event, WindowEvent},
    plugin::PluginContext,
};
use fyrox_stagehand::{
    level::LevelState,
    save::{user_data_dir, ConfigFile},
    Stagehand,
};
use std::{cell::Cell, path::Path, rc::Rc};

/// Steps that a slow machine makes up for in one frame. Past that the game slows down.
const MOST_LAG: f32 = 6.0;

/// Frames that the boot scene has to start its first status.
const BOOT_PATIENCE: u32 = 600;

pub(super) fn is_loading(kit: &Stagehand) -> bool {
    kit.levels.is_busy() || kit.statuses.current().is_none_or(|status| status == flow::LOADING)
}

/// How a session ended, for whoever started it to read once the engine is gone.
#[derive(Clone, Default)]
pub(crate) struct Ending(Rc<Cell<Option<String>>>);

impl Ending {
    pub fn take(&self) -> Result<(), String> {
        self.0.take().map_or(Ok(()), Err)
    }

    /// The first failure is the one that is reported.
    fn note(&self, result: Result<(), String>) {
        self.0.set(self.0.take().or(result.err()));
    }
}

pub(crate) struct Session {
    options: Options,
    kit: Stagehand,
    ending: Ending,
    reporter: Reporter,
    pub input: Input,
    /// The command line named a level that has not started yet.
    first_level_pending: bool,
    frames_with_no_status: u32,
    finished: bool,
    bot: arena::Bot,
    galaxy_bot: galaxy::Bot,
    bot_intent: Intent,
    window: WindowState,
    applied: Option<Settings>,
}

impl Session {
    pub fn new(options: Options, kit: &Stagehand) -> Result<(Self, Ending), String> {
        let input = Input::new(kit, input::MENUS);
        options
            .replay
            .iter()
            .try_for_each(|path| input.play(path))
            .map_err(|error| error.to_string())?;
        for output in [&options.report, &options.screenshot].into_iter().flatten() {
            if output.is_dir()
                || !output.parent().is_some_and(|folder| folder == Path::new("") || folder.is_dir())
            {
                return Err(format!(
                    "Cannot write {}: it is a folder, or its folder is missing.",
                    output.display()
                ));
            }
        }
        options
            .record
            .iter()
            .try_for_each(|path| input.record(path))
            .map_err(|error| error.to_string())?;
        let ending = Ending::default();
        let session = Self {
            kit: kit.clone(),
            ending: ending.clone(),
            reporter: Reporter::new(),
            input,
            first_level_pending: false,
            frames_with_no_status: 0,
            finished: false,
            bot: arena::Bot::default(),
            galaxy_bot: galaxy::Bot::default(),
            bot_intent: Intent::default(),
            window: WindowState::default(),
            applied: None,
            options,
        };
        Ok((session, ending))
    }

    pub fn begin(&mut self, game: &mut Shared, ctx: &mut PluginContext) {
        game.autoplay = self.options.autoplay;
        self.kit.clock.set_scale(self.options.time_scale.unwrap_or(1.0));
        let seed = self.options.fixed_seed();
        game.seed = seed.unwrap_or_else(|| fyrox::rand::random::<u32>().into());
        match self.options.save_dir.clone().or_else(|| user_data_dir("sixfold")) {
            None => Log::warn(
                "There is no folder for saves, so nothing is kept. Give one with --save-dir.",
            ),
            Some(folder) => {
                let mut config = ConfigFile::<Settings>::load(&folder);
                for warning in config.take_warnings() {
                    Log::warn(&warning);
                    self.kit.screens.notify(warning);
                }
                self.kit.saves.open(folder, progress::layout(seed), config.get().last_slot);
                game.config = Some(config);
            }
        }
        if let Some(destination) = self.destination() {
            (game.destination, self.first_level_pending) = (destination, true);
            self.kit.statuses.change(flow::LOADING);
        }
        if !self.options.headless {
            self.window.watch_data(ctx.resource_manager);
        }
    }

    /// Play on the boot scene or on a screen starts the game from its beginning.
    fn destination(&self) -> Option<Destination> {
        let is_level = |path: &&Path| {
            let is_boot = path.canonicalize().ok() == Path::new(BOOT_SCENE).canonicalize().ok();
            !(path.is_file()
                && (is_boot || path.extension().is_some_and(|extension| extension == "ui")))
        };
        let scene = self.options.override_scene.as_deref().filter(is_level);
        let mode = self.options.mode.or(self.options.autoplay.then_some(Mode::Arena));
        scene.map(|path| Destination::Scene(path.to_owned())).or(mode.map(Destination::Mode))
    }

    pub fn on_os_event(&mut self, event: &Event<()>, game: &mut Shared, ctx: &mut PluginContext) {
        match event {
            Event::WindowEvent { event: WindowEvent::CloseRequested, .. } => self.finish(game, ctx),
            // At Cmd+Q on macOS, the program ends with no further callback.
            Event::LoopExiting if !self.finished => {
                self.finish(game, ctx);
                self.end(game);
            }
            _ => (),
        }
    }

    pub fn update(&mut self, game: &mut Shared, ctx: &mut PluginContext) {
        if self.finished {
            return self.input.skip_frame();
        }
        *ctx.lag = ctx.lag.min(MOST_LAG * ctx.dt);
        self.first_level_pending &= self.kit.levels.state() != LevelState::Ready;
        let fatal = self.fatal_failure(game);
        if let Some(cause) = fatal {
            self.reporter.silence();
            self.ending.note(Err(cause));
            return self.finish(game, ctx);
        }
        // A first level that fails ends the run with one line of its own.
        if !self.first_level_pending && self.kit.statuses.current().is_some() {
            self.reporter.read_log();
        }
        self.apply_settings(game, ctx);

        // Loading takes as long as the machine needs, so it is outside the count of frames.
        let loading = is_loading(&self.kit);
        let is_new_frame = !self.kit.clock.is_extra_update();
        // The kit asks to exit at a signal.
        let is_quitting = game.quit || ctx.loop_controller.exiting();
        if is_quitting || (is_new_frame && !loading && self.is_over(game)) {
            return self.finish(game, ctx);
        }
        if !is_new_frame {
            return;
        }
        self.reporter.time_frame(!loading);
        if loading {
            return self.input.skip_frame();
        }
        self.reporter.note_first_inventory(&self.kit);
        if self.options.autoplay {
            self.run_bot(game, ctx);
        }
    }

    /// A game that cannot begin as it was asked to has failed; later failures go back to the menu.
    fn fatal_failure(&mut self, game: &Shared) -> Option<String> {
        let idle = self.kit.statuses.current().is_none() && !self.kit.levels.is_busy();
        self.frames_with_no_status = if idle { self.frames_with_no_status + 1 } else { 0 };
        let cause = match self.kit.levels.state() {
            LevelState::Failed(cause) => Some(cause),
            _ => game.failure.clone(),
        };
        let no_status =
            || format!("{BOOT_SCENE} starts no status. Run `executor check` to see why.");
        (self.kit.levels.boot_failure())
            .or(cause.filter(|_| self.first_level_pending))
            .or_else(|| (self.frames_with_no_status > BOOT_PATIENCE).then(no_status))
            .or_else(|| self.endless_autoplay(game))
    }

    /// Why a headless run that waits for the end of the bot's game would wait for ever, if it would.
    fn endless_autoplay(&self, game: &Shared) -> Option<String> {
        let Options { frames, headless, autoplay, time_scale, .. } = &self.options;
        if !*headless
            || !*autoplay
            || frames.is_some()
            || game.galaxy.is_under_way()
            || is_loading(&self.kit)
        {
            return None;
        }
        if *time_scale == Some(0.0) {
            return Some("At --time-scale 0 the bot's game never ends. Give --frames.".to_owned());
        }
        let has_game = game.arena.player.is_some() && game.arena.waves > 0;
        (!has_game && self.input.frame() > u64::from(BOOT_PATIENCE))
            .then(|| "The bot has no fighter or no waves in this level. Give --frames.".to_owned())
    }

    /// With no frame count, a headless run ends with the bot's game, or else with its replay.
    fn is_over(&self, game: &Shared) -> bool {
        let Options { frames, headless, autoplay, replay, .. } = &self.options;
        match frames {
            Some(frames) => self.input.frame() >= *frames,
            None if *autoplay && game.galaxy.is_under_way() => {
                *headless && self.input.frame() >= galaxy::Bot::FRAMES
            }
            None if *autoplay => *headless && game.arena.tally.outcome.is_some(),
            None => *headless && replay.is_some() && !self.input.is_playing(),
        }
    }

    fn run_bot(&mut self, game: &Shared, ctx: &PluginContext) {
        let (stepping, mut events) = (self.kit.clock.is_stepping(), Vec::new());
        let wanted = if !game.galaxy.is_under_way() {
            let level = ctx.scenes.try_get(self.kit.levels.current()).ok();
            level
                .map(|level| self.bot.think(&game.arena, &level.graph, stepping))
                .unwrap_or_default()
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

    fn apply_settings(&mut self, game: &mut Shared, ctx: &mut PluginContext) {
        let Some(config) = &mut game.config else {
            return;
        };
        self.window.update(config.get(), ctx);
        if self.applied.as_ref() == Some(config.get()) {
            return;
        }
        let settings = self.applied.insert(config.get().clone());
        self.kit.audio.set_volumes(settings.music, settings.effects);
        self.kit.feel.set_shake(settings.shake);
        self.input.set_look_speed(settings.mouse_speed);
        if let Err(error) = config.save() {
            Log::warn(error.to_string());
            self.kit.screens.notify(error.to_string());
        }
    }

    /// The engine removes its scenes before it tells the plugins, so what needs them is done here.
    fn finish(&mut self, game: &mut Shared, ctx: &mut PluginContext) {
        if std::mem::replace(&mut self.finished, true) {
            return;
        }
        self.input.skip_frame();
        self.reporter.gather(self.input.frame(), game, &self.kit, ctx);
        if let Some(path) = &self.options.screenshot {
            self.ending.note(screenshot::write(path, self.kit.levels.current(), ctx));
        }
        // The engine still runs the rest of this frame, which must not reach the save.
        let level = self.kit.levels.current();
        self.kit.levels.unload();
        if let Ok(level) = ctx.scenes.try_get_mut(level) {
            level.enabled.set_value_silent(false);
        }
        ctx.loop_controller.exit();
    }

    /// Writes the files. A second call writes the same again.
    pub fn end(&mut self, game: &mut Shared) {
        if let Some(Err(error)) = game.config.as_mut().map(ConfigFile::save) {
            Log::warn(error.to_string());
        }
        self.ending.note(self.input.stop_recording().map_err(|error| error.to_string()));
        self.reporter.read_log();
        if let Some(path) = &self.options.report {
            self.ending.note(self.reporter.write(path));
        }
    }
}
