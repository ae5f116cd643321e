//! One run from its start to its files: it counts the frames, and decides when the run is over.

use super::{launch::Description, platform, report::Reporter, screenshot, Options, Run};
use crate::{
    input::{Action, Bindings, Input, ReplayCheck},
    level::LevelState,
    quit::QuitOnSignal,
    save::SaveSlot,
};
use fyrox::{
    core::{log::Log, reflect::prelude::*, visitor::prelude::*},
    event::{Event, WindowEvent},
    plugin::{error::GameResult, Plugin, PluginContext},
};
use std::{cell::RefCell, fmt, path::Path, rc::Rc};

/// Steps that a slow machine makes up for in one frame. Past that the game slows down.
const MOST_LAG: f32 = 6.0;

pub(super) struct Session<A: Action> {
    pub game: Description,
    pub run: Run,
    pub input: Input<A>,
    options: Options,
    reporter: Reporter,
    quit_on_signal: QuitOnSignal,
    save_slot: SaveSlot,
    replay_check: Option<ReplayCheck>,
    is_finished: bool,
}

impl<A: Action> Session<A> {
    /// `name` is that of the game's folder of saves. The error is a line for the user.
    pub fn new(
        name: String,
        game: Description,
        bindings: Bindings<A>,
        options: Options,
    ) -> Result<Self, String> {
        let kit = &game.kit;
        let input = Input::new(kit, bindings);
        kit.controls.leave_signals_to_runner();
        let replay_check = options.replay.as_ref().map(|path| input.play_unchecked(path));
        let replay_check = replay_check.transpose().map_err(|error| error.to_string())?;
        for output in [&options.report, &options.screenshot].into_iter().flatten() {
            check_output(output)?;
        }
        if let Some(path) = &options.record {
            input.record(path).map_err(|error| error.to_string())?;
        }
        if let Some(seed) = options.fixed_seed() {
            kit.random.set_seed(seed);
        }
        if let Some(scale) = options.time_scale {
            kit.clock.set_smooth(true);
            kit.clock.set_scale(scale);
            kit.world.leave_out_scale();
        }
        let run = Run::new(options.clone(), &name, kit);
        kit.services.add_own(run.clone());
        kit.settings.set_folder(run.save_folder());
        let save_slot = kit.settings.last_slot_on_disk();
        Ok(Self {
            game,
            run,
            input,
            options,
            reporter: Reporter::new(),
            quit_on_signal: QuitOnSignal::default(),
            save_slot,
            replay_check,
            is_finished: false,
        })
    }

    fn begin(&mut self, ctx: &PluginContext) {
        if let Some(Err(error)) = self.replay_check.take().map(|check| check(ctx.resource_manager))
        {
            return self.run.fail(error.to_string());
        }
        if self.run.save_folder().is_none() {
            Log::warn(
                "There is no folder for saves, so nothing is kept. Give one with --save-dir.",
            );
        }
        self.keep_saves_open();
        let (world, named) = (&self.game.kit.world, self.run.level());
        let resumes = self.options.resume || (self.game.always_resumes && named.is_none());
        let first = self.game.first_level.clone().map(|first| named.unwrap_or(first));
        if let Some(first) = &first {
            world.set_first_level(first);
        }
        if resumes && world.resume_at_launch() {
            self.run.await_level();
        } else if let Some(first) = first {
            world.restart(first);
            self.run.await_level();
        }
        if !self.options.headless {
            platform::watch_files(ctx.resource_manager);
        }
    }

    /// A hot reload closes them.
    fn keep_saves_open(&mut self) {
        let (Some(layout), saves) = (&self.game.saves, &self.game.kit.saves) else { return };
        if saves.is_open() {
            self.save_slot = saves.current_slot().unwrap_or(self.save_slot);
        } else if let Some(folder) = self.run.save_folder() {
            saves.open(folder, layout.clone(), self.save_slot);
        }
    }

    fn before_game(&mut self, ctx: &mut PluginContext) {
        if self.is_finished {
            return;
        }
        platform::fit_window(ctx.graphics_context);
        *ctx.lag = ctx.lag.min(MOST_LAG * ctx.dt);
        ctx.resource_manager.state().process_filesystem_events();
        self.keep_saves_open();
        self.quit_on_signal.update(true, ctx);
        self.watch_loading();

        // Loading takes as long as the machine needs, so it is outside the count of frames.
        let kit = &self.game.kit;
        let is_loading = (self.game.is_loading)(kit);
        let is_new_frame = !kit.clock.is_extra_update();
        self.run.state().is_counting = is_new_frame && !is_loading;
        if ctx.loop_controller.exiting() || (self.run.is_counting() && self.is_over()) {
            self.run.quit();
        }
        if is_loading {
            self.input.skip_frame();
        } else {
            self.reporter.note_first_inventory(kit);
        }
    }

    /// A game that cannot begin as it was asked to has failed. Later failures are the game's to handle.
    fn watch_loading(&mut self) {
        let levels = &self.game.kit.levels;
        self.run.note(levels.boot_failure().map_or(Ok(()), Err));
        match levels.state() {
            LevelState::Ready => self.run.state().awaits_level = false,
            LevelState::Failed(cause) if self.run.is_awaiting_level() => self.run.fail(cause),
            _ => (),
        }
    }

    /// With no frame count, a headless run ends with its replay.
    fn is_over(&self) -> bool {
        match self.options.frames {
            Some(frames) => self.input.frame() >= frames,
            None if self.run.state().has_own_end => false,
            None => {
                self.options.headless && self.options.replay.is_some() && !self.input.is_playing()
            }
        }
    }

    fn after_game(&mut self, ctx: &mut PluginContext) {
        // A plugin of the game may have ended the engine's loop by itself.
        if ctx.loop_controller.exiting() {
            self.run.quit();
        }
        if self.run.is_ending() {
            self.input.skip_frame();
            return self.finish(ctx);
        }
        // A run that fails to begin ends with one line of its own, so the log waits until it has begun.
        if self.input.frame() > 0 {
            self.reporter.print_log();
        }
        if !self.game.kit.clock.is_extra_update() {
            self.reporter.time_frame(self.run.is_counting());
        }
    }

    /// A run ends in the middle of an update, when swarms and the clock have moved on. So if the end can
    /// be foreseen, a saved level is taken between two frames.
    fn after_frame(&mut self, ctx: &mut PluginContext) {
        let kit = &self.game.kit;
        let is_last = !self.is_finished && (self.is_over() || self.run.is_ending());
        let is_between = !kit.clock.is_in_mid_frame() && !(self.game.is_loading)(kit);
        if is_last && is_between && kit.world.has_played_level() {
            kit.world.close(ctx);
            kit.inventories.cancel_drops();
        }
    }

    /// The engine removes its scenes before it tells the plugins, so what needs them is done here.
    fn finish(&mut self, ctx: &mut PluginContext) {
        if std::mem::replace(&mut self.is_finished, true) {
            return;
        }
        if self.run.outcome().is_err() {
            self.reporter.silence();
        }
        let kit = &self.game.kit;
        self.reporter.gather(self.input.frame(), &self.run, kit, ctx);
        kit.world.close(ctx);
        let level = kit.levels.current();
        if let Some(path) = &self.options.screenshot {
            self.run.note(screenshot::write(path, level, ctx));
        }
        // The engine still runs the rest of this frame, which must not reach the save.
        kit.levels.unload();
        if let Ok(level) = ctx.scenes.try_get_mut(level) {
            level.enabled.set_value_silent(false);
        }
        ctx.loop_controller.exit();
        platform::announce_end(self.run.outcome().err().as_deref());
    }

    /// Writes the files. A second call writes the same again.
    fn write_files(&mut self) {
        self.run.note(self.input.stop_recording().map_err(|error| error.to_string()));
        self.reporter.print_log();
        if let Some(path) = &self.options.report {
            self.run.note(self.reporter.write(path));
        }
    }
}

fn check_output(path: &Path) -> Result<(), String> {
    let has_folder = path.parent().is_some_and(|folder| folder == Path::new("") || folder.is_dir());
    if path.is_dir() || !has_folder {
        return Err(format!(
            "Cannot write {}: it is a folder, or its folder is missing.",
            path.display()
        ));
    }
    Ok(())
}

/// One is before the game's plugins, and tells them that the run is ending. The other is after them,
/// and ends it.
#[derive(Visit, Reflect, Clone)]
pub(super) struct SessionPlugin<A: Action> {
    #[visit(skip)]
    #[reflect(hidden)]
    session: Rc<RefCell<Session<A>>>,
    is_before_game: bool,
}

impl<A: Action> SessionPlugin<A> {
    pub fn pair(session: Session<A>) -> (Self, Self) {
        let session = Rc::new(RefCell::new(session));
        (
            Self { session: session.clone(), is_before_game: true },
            Self { session, is_before_game: false },
        )
    }
}

impl<A: Action> fmt::Debug for SessionPlugin<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SessionPlugin")
    }
}

impl<A: Action> Plugin for SessionPlugin<A> {
    /// After the game's, which may add participants to the save.
    fn init(&mut self, _: Option<&str>, ctx: PluginContext) -> GameResult {
        if !self.is_before_game {
            self.session.borrow_mut().begin(&ctx);
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let mut session = self.session.borrow_mut();
        if self.is_before_game {
            session.before_game(ctx);
        } else {
            session.after_game(ctx);
        }
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if !self.is_before_game {
            self.session.borrow_mut().after_frame(ctx);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut ctx: PluginContext) -> GameResult {
        // At Cmd+Q on macOS, the program ends with no callback after `LoopExiting`.
        let is_last = matches!(event, Event::LoopExiting);
        if !is_last
            && !matches!(event, Event::WindowEvent { event: WindowEvent::CloseRequested, .. })
        {
            return Ok(());
        }
        let mut session = self.session.borrow_mut();
        session.run.quit();
        if !self.is_before_game {
            session.finish(&mut ctx);
            if is_last {
                session.write_files();
            }
        }
        Ok(())
    }

    fn on_deinit(&mut self, _: PluginContext) -> GameResult {
        if !self.is_before_game {
            self.session.borrow_mut().write_files();
        }
        Ok(())
    }
}
