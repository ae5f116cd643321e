//! One run of the game: it counts the frames, feeds the input, and writes what was asked for.

use super::{report::Reporter, screenshot, window::WindowState, Mode, Options};
use crate::{
    arena,
    flow::{self, Destination},
    galaxy,
    game::Shared,
    input::{read_replay, Devices, Gestures, InputEvent, Intent, Pointer, Recorder},
    progress,
    settings::Settings,
    BOOT_SCENE,
};
use fyrox::{
    core::{algebra::Vector2, log::Log},
    event::{Event, WindowEvent},
    gui::message::UiMessage,
    plugin::PluginContext,
};
use fyrox_stagehand::{
    inventory::Reach,
    level::LevelState,
    save::{user_data_dir, ConfigFile},
    Stagehand,
};
use std::{cell::Cell, collections::VecDeque, path::Path, rc::Rc};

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
    /// The frames that have been counted, and so the number of the next.
    frame: u64,
    /// Whether the last update was a counted frame in which game time moved.
    stepped: bool,
    /// The command line named a level that has not started yet.
    first_level_pending: bool,
    frames_with_no_status: u32,
    finished: bool,
    replay: VecDeque<(u64, InputEvent)>,
    recorder: Option<Recorder>,
    pointer: Pointer,
    gestures: Gestures,
    devices: Devices,
    bot: arena::Bot,
    galaxy_bot: galaxy::Bot,
    bot_intent: Intent,
    window: WindowState,
    applied: Option<Settings>,
}

impl Session {
    pub fn new(options: Options, kit: &Stagehand) -> Result<(Self, Ending), String> {
        let replay = options.replay.as_deref().map(read_replay).transpose()?.unwrap_or_default();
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
        let ending = Ending::default();
        let session = Self {
            kit: kit.clone(),
            ending: ending.clone(),
            reporter: Reporter::new(),
            frame: 0,
            stepped: false,
            first_level_pending: false,
            frames_with_no_status: 0,
            finished: false,
            replay,
            recorder: options.record.as_deref().map(Recorder::create).transpose()?,
            pointer: Pointer::default(),
            gestures: Gestures::default(),
            devices: if options.headless { Devices::default() } else { Devices::new() },
            bot: arena::Bot::default(),
            galaxy_bot: galaxy::Bot::default(),
            bot_intent: Intent::default(),
            window: WindowState::default(),
            applied: None,
            options,
        };
        Ok((session, ending))
    }

    pub fn inject(&mut self, event: InputEvent) {
        let after = self.replay.partition_point(|(frame, _)| *frame <= self.frame);
        self.replay.insert(after, (self.frame, event));
    }

    pub fn begin(&mut self, game: &mut Shared, ctx: &mut PluginContext) {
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
        self.devices.on_os_event(event, game.actions.controls);
        if let Event::WindowEvent { event: WindowEvent::CloseRequested, .. } = event {
            self.finish(game, ctx);
        }
    }

    pub fn update(&mut self, game: &mut Shared, ctx: &mut PluginContext) {
        if self.finished {
            return;
        }
        *ctx.lag = ctx.lag.min(MOST_LAG * ctx.dt);
        self.first_level_pending &= self.kit.levels.state() != LevelState::Ready;
        let fatal = self.fatal_failure(game);
        if let Some(cause) = fatal {
            self.reporter.silence();
            self.ending.note(Err(cause));
            return self.finish(game, ctx);
        }
        self.reporter.read_log();
        self.apply_settings(game, ctx);
        self.window.lock_cursor(
            self.devices.is_looking(game.actions.controls) && !self.options.autoplay,
            ctx,
        );
        game.actions.next_frame(self.stepped || self.kit.clock.is_paused());

        // Loading takes as long as the machine needs, so it is outside the count of frames.
        let loading = is_loading(&self.kit);
        self.stepped = loading || self.kit.clock.is_stepping();
        if game.quit || (!loading && self.is_over(game)) {
            return self.finish(game, ctx);
        }
        self.reporter.time_frame(!loading);
        if !loading {
            self.reporter.note_first_inventory(&self.kit);
            self.feed_input(game, ctx);
            self.frame += 1;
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
    }

    /// With no frame count, a headless run ends with the bot's game, or else with its replay.
    fn is_over(&self, game: &Shared) -> bool {
        let Options { frames, headless, autoplay, replay, .. } = &self.options;
        match frames {
            Some(frames) => self.frame >= *frames,
            None if *autoplay && game.galaxy.is_under_way() => {
                *headless && self.frame >= galaxy::Bot::FRAMES
            }
            None if *autoplay => *headless && game.arena.tally.outcome.is_some(),
            None => {
                *headless && replay.is_some() && self.replay.is_empty() && !self.pointer.is_busy()
            }
        }
    }

    fn feed_input(&mut self, game: &mut Shared, ctx: &mut PluginContext) {
        let held_slot =
            self.kit.inventories.player().lock().held_slot().map_or(0, |slot| slot.0 as i64);
        let look_speed = self.applied.as_ref().map_or(1.0, |settings| settings.mouse_speed);
        let mut events = self.devices.take(&mut game.actions, held_slot, look_speed);
        if self.options.autoplay && game.galaxy.is_under_way() {
            if self.stepped {
                let wanted = self.galaxy_bot.think(&game.galaxy, game.seed, ctx.dt, &mut events);
                self.bot_intent.change_to(wanted, &mut events);
            }
        } else if self.options.autoplay {
            let level = ctx.scenes.try_get(self.kit.levels.current()).ok();
            let wanted = level.map(|level| self.bot.think(&game.arena, &level.graph, self.stepped));
            self.bot_intent.change_to(wanted.unwrap_or_default(), &mut events);
        }
        while let Some((_, event)) = self.replay.pop_front_if(|(frame, _)| *frame <= self.frame) {
            events.push(event);
        }
        for event in events {
            // Clicks and drags are recorded as they land, whoever made them.
            if let Some(recorder) = self
                .recorder
                .as_mut()
                .filter(|_| !matches!(event, InputEvent::Click(_) | InputEvent::Drag(_)))
            {
                recorder.write(self.frame, event.clone());
            }
            self.apply(event, game);
        }
        game.actions.any_click |= self.pointer.is_busy();
        self.pointer.update(&self.kit.screens, ctx.user_interfaces);
    }

    fn apply(&mut self, event: InputEvent, game: &mut Shared) {
        let inventories = &self.kit.inventories;
        match event {
            InputEvent::Press(action) => game.actions.press(action),
            InputEvent::Release(action) => game.actions.release(action),
            InputEvent::Look(degrees) => game.actions.look += Vector2::from(degrees),
            InputEvent::Wheel(slots) => inventories.player().lock().scroll(slots),
            InputEvent::Click(widget) => self.pointer.queue(vec![widget]),
            InputEvent::Drag(widgets) => self.pointer.queue(widgets.into()),
            InputEvent::Give(id, count) => match inventories.kind(&id) {
                Some(kind) => {
                    _ = inventories.player().lock().change(&kind, count, Reach::default())
                }
                None => Log::err(format!(
                    "The replay gives \"{id}\", and there is no item with that id."
                )),
            },
        }
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, ctx: &PluginContext) {
        let ui = ctx.user_interfaces.try_get(self.kit.screens.ui()).ok();
        if let (Some(recorder), Some(ui)) = (&mut self.recorder, ui) {
            let gesture = self.gestures.follow(message, ui);
            gesture
                .into_iter()
                .for_each(|event| recorder.write(self.frame.saturating_sub(1), event));
        }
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
        self.reporter.gather(self.frame, game, &self.kit, ctx);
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

    pub fn end(mut self, game: &mut Shared) {
        if let Some(Err(error)) = game.config.as_mut().map(ConfigFile::save) {
            Log::warn(error.to_string());
        }
        if let Some(recorder) = &mut self.recorder {
            // An event that does nothing marks the last frame, so that the playback is as long.
            if let Some(last) = self.frame.checked_sub(1) {
                recorder.write(last, InputEvent::Wheel(0));
            }
            self.ending.note(recorder.flush());
        }
        self.reporter.read_log();
        if let Some(path) = &self.options.report {
            self.ending.note(self.reporter.write(path));
        }
    }
}
