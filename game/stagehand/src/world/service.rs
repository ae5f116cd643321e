//! What a game asks of the saved world.

use super::{
    arrival::{Arrival, Running},
    keeper::Keeper,
    record::{FileName, WorldSection},
};
use crate::{
    clock::Clock,
    feel::FeelPlugin,
    level::{LevelState, Levels},
    pool::PoolPlugin,
    save::SaveService,
    shared::shared_plugin,
    swarm::Swarms,
    Random,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    scene::Scene,
};
use std::{
    cell::RefMut,
    path::{Path, PathBuf},
};

/// A title screen that is in the first level takes this many steps to stop it.
const STEPS_BEFORE_TITLE: u32 = 4;

shared_plugin! {
    /// The state of each level that has been played, which goes into every save. It works as a part of
    /// [`Stagehand`](crate::Stagehand).
    ///
    /// ```
    /// use fyrox_stagehand::prelude::*;
    ///
    /// fn continue_or_begin(ctx: &mut ScriptContext) {
    ///     if !ctx.saved_world().resume() {
    ///         ctx.saved_world().restart("data/village.rgs");
    ///     }
    /// }
    /// ```
    SavedWorld(State)
}

#[derive(Clone, Default)]
pub(crate) struct Systems {
    pub levels: Levels,
    pub pools: PoolPlugin,
    pub clock: Clock,
    pub saves: SaveService,
    pub feel: FeelPlugin,
    pub tweens: crate::tween::Tweens,
    pub swarms: Swarms,
    pub random: Random,
}

/// How a level is entered.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Entry {
    /// As it was left, unless it is the one that is running.
    #[default]
    Door,
    /// As it was left, with the clock and the random streams.
    Resume,
    Afresh,
    /// Afresh, and never saved.
    Backdrop,
    /// As it was left, and not saved until the game says that it is played.
    Preview,
}

#[derive(Default)]
pub(super) struct State {
    pub systems: Systems,
    pub resources: Option<ResourceManager>,
    pub section: WorldSection,
    /// With the number of the request to the levels that it is about.
    pub entry: (u64, Entry),
    /// The last scene that was looked at as it came in.
    pub seen: Handle<Scene>,
    pub arrival: Option<Arrival>,
    pub running: Option<Running>,
    /// What becomes the running level if the preview is played.
    pub previewed: Option<Running>,
    pub first_level: Option<PathBuf>,
    pub is_behind_title: bool,
    pub skips_title: bool,
    /// The speed of game time is the run's, and not the save's.
    pub leaves_out_scale: bool,
    /// A hot reload opens the saves again, and the level goes on.
    pub is_reloading_code: bool,
    /// An audit looks at levels that are not saved too.
    pub is_audited: bool,
    /// A level that has been restored waits, as if it were still loading.
    pub waits_for_audit: bool,
}

impl SavedWorld {
    pub(crate) fn new(systems: Systems) -> Self {
        let world = Self::default();
        systems.saves.set_world(Keeper(world.state.downgrade()));
        world.state().systems = systems;
        world
    }

    /// The level that [`Self::resume`] loads: the last saved one that was played in this game.
    pub fn saved_level(&self) -> Option<PathBuf> {
        self.state().saved_level()
    }

    /// Loads that level as it was left, with the clock and the random streams. Returns false, and does
    /// nothing, if there is none.
    pub fn resume(&self) -> bool {
        self.state().resume()
    }

    /// Loads a level as its file has it. Once that has been played, its earlier state is lost.
    pub fn restart(&self, level: impl AsRef<Path>) {
        self.state().load(level.as_ref(), Entry::Afresh);
    }

    /// Loads a level as its file has it, and never saves it, as for the background of a menu.
    pub fn load_backdrop(&self, level: impl AsRef<Path>) {
        self.state().load(level.as_ref(), Entry::Backdrop);
    }

    /// Loads a level as it was left, for the background of a menu that can lead straight into it. It
    /// is not saved, and is not the last one played, until [`Self::play_preview`].
    pub fn load_preview(&self, level: impl AsRef<Path>) {
        self.state().load(level.as_ref(), Entry::Preview);
    }

    /// Makes the preview the level that is played, with no loading. Returns false, and does nothing, if
    /// it has yet to arrive, or if another level or game has been loaded since.
    pub fn play_preview(&self) -> bool {
        let mut state = self.state();
        let levels = state.systems.levels.clone();
        let has_arrived = levels.state() == LevelState::Ready && state.arrival.is_none();
        if state.entry != (levels.requests(), Entry::Preview) || !has_arrived {
            return false;
        }
        state.entry.1 = Entry::Door;
        state.running = state.previewed.take();
        true
    }

    /// Whether this game has played a level, so that loading it finds it as it was left.
    pub fn has_visited(&self, level: impl AsRef<Path>) -> bool {
        let state = self.state();
        let Some(resources) = &state.resources else { return false };
        let file = FileName::of_level(level.as_ref(), resources);
        state.played_level().is_some_and(|running| running.level.original.file == file)
            || state.section.levels.iter().any(|saved| saved.file.means(&file, resources))
    }

    /// Whether the current level is being brought to a saved state. A script asks in `on_start`, to leave
    /// out what must happen only once. Its saved fields are there by then.
    pub fn is_restoring(&self) -> bool {
        let state = self.state();
        let current = state.systems.levels.current();
        state.arrival.as_ref().is_some_and(|it| it.restore.is_some() && it.level.scene == current)
    }

    /// Sets the level that a new game begins in. The runner sets its first level.
    pub fn set_first_level(&self, level: impl Into<PathBuf>) {
        self.state().first_level = Some(level.into());
    }

    /// As [`Self::resume`], and the title screen gives way.
    pub(crate) fn resume_at_launch(&self) -> bool {
        let mut state = self.state();
        state.skips_title = state.resume();
        state.skips_title
    }

    /// True once after [`Self::resume_at_launch`].
    pub(crate) fn take_skips_title(&self) -> bool {
        std::mem::take(&mut self.state().skips_title)
    }

    /// Whether a level is being restored, or has been so lately that a title screen is only now coming up.
    pub(crate) fn has_just_restored(&self) -> bool {
        let state = self.state();
        state.arrival.as_ref().is_some_and(|arrival| arrival.restore.is_some())
            || state
                .running
                .as_ref()
                .is_some_and(|it| it.entry == Entry::Resume && it.steps <= STEPS_BEFORE_TITLE)
    }

    /// The level is no longer one that has just been restored, however few steps it has had.
    pub(crate) fn count_as_played(&self) {
        if let Some(running) = &mut self.state().running {
            running.steps = running.steps.max(STEPS_BEFORE_TITLE + 1);
        }
    }

    /// A level that has only been loaded behind a title screen is not a game, and is not saved.
    pub(crate) fn set_behind_title(&self, is_behind: bool) {
        self.state().is_behind_title = is_behind;
    }

    pub(crate) fn has_saved_level_running(&self) -> bool {
        self.state().running.as_ref().is_some_and(|running| running.is_saved)
    }

    pub(crate) fn leave_out_scale(&self) {
        self.state().leaves_out_scale = true;
    }

    pub(super) fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }
}

impl State {
    /// The level that is running, if a save would hold it.
    pub fn played_level(&self) -> Option<&Running> {
        self.running.as_ref().filter(|running| {
            let idle_steps = if self.is_behind_title { STEPS_BEFORE_TITLE } else { 0 };
            running.is_saved && (running.was_restored || running.steps > idle_steps)
        })
    }

    pub fn is_backdrop(&self) -> bool {
        let (request, entry) = self.entry;
        request == self.systems.levels.requests()
            && matches!(entry, Entry::Backdrop | Entry::Preview)
    }

    fn saved_level(&self) -> Option<PathBuf> {
        let running = self.played_level().map(|running| &running.level.original.file);
        let file = running.or(self.section.levels.last().map(|saved| &saved.file))?;
        let resources = self.resources.as_ref()?;
        Some(file.present_path(resources)).filter(|path| resources.resource_io().exists_sync(path))
    }

    pub fn resume(&mut self) -> bool {
        let Some(level) = self.saved_level() else { return false };
        if self.played_level().is_none() {
            self.running = None;
        }
        self.load(&level, Entry::Resume);
        true
    }

    pub fn load(&mut self, level: &Path, entry: Entry) {
        self.systems.levels.load(level);
        self.entry = (self.systems.levels.requests(), entry);
    }
}
