//! The plugin that gathers the figures, a few times a second and only while someone is looking.

use super::{
    debugger::Debugger, labels::Labels, overlay::Overlay, tuning::Tuner, Figures, Link,
    SceneFigures, SizeTweak, LINK_VARIABLE,
};
use crate::{
    chart::Charts,
    clock::Clock,
    level::Levels,
    pool::{PoolManager, PoolPlugin},
    screen::Screens,
    shared::shared_plugin,
    status::Statuses,
    swarm::{Swarm, Swarms},
    vfx::VfxPlugin,
};
use fyrox::{
    core::{instant::Instant, log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    event::{Event, WindowEvent},
    graph::SceneGraph,
    keyboard::KeyCode,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::{Scene, SceneContainer},
};
use std::{path::Path, time::Duration};

/// By the wall clock, as a headless game runs far faster than anyone can watch.
const INTERVAL: Duration = Duration::from_millis(200);

/// Statuses of the history that are passed on.
const RECENT: usize = 8;

shared_plugin! {
    /// Shows the kit's figures on F3, and sends them to the editor that started the game.
    Monitor(State)
}

#[derive(Default)]
struct State {
    pools: PoolPlugin,
    effects: VfxPlugin,
    statuses: Statuses,
    levels: Levels,
    screens: Screens,
    is_connected: bool,
    link: Option<Link>,
    tweaks: Vec<SizeTweak>,
    overlay_wanted: bool,
    ignores_key: bool,
    overlay: Option<Overlay>,
    last_look: Option<Instant>,
    /// This update has looked, and the debugger is to follow after the scripts.
    has_looked: bool,
    debugger: Debugger,
    tuner: Tuner,
    labels_wanted: bool,
    labels: Option<Labels>,
    is_shift_held: bool,
}

impl Monitor {
    /// A monitor of these systems, whose overlay is shown on these screens.
    pub fn new(
        pools: &PoolPlugin,
        effects: &VfxPlugin,
        statuses: &Statuses,
        screens: &Screens,
    ) -> Self {
        let monitor = Self::default();
        let mut state = monitor.state.borrow_mut();
        (state.pools, state.effects) = (pools.clone(), effects.clone());
        (state.statuses, state.screens) = (statuses.clone(), screens.clone());
        state.is_connected = true;
        drop(state);
        monitor
    }

    /// The monitor, with a debugger for these charts that pauses this clock.
    #[must_use]
    pub fn with_charts(self, charts: &Charts, clock: &Clock) -> Self {
        let mut state = self.state.borrow_mut();
        (state.debugger.charts, state.debugger.clock) = (charts.clone(), clock.clone());
        drop(state);
        self
    }

    pub(crate) fn with_levels(self, levels: &Levels) -> Self {
        self.state.borrow_mut().levels = levels.clone();
        self
    }

    /// Labels each chart and machine with its states, or stops that, as Shift+F3 does.
    pub fn toggle_labels(&self) {
        let mut state = self.state.borrow_mut();
        state.labels_wanted = !state.labels_wanted;
    }

    /// Shows the overlay if it is hidden, and hides it if it is shown, as F3 does.
    pub fn toggle_overlay(&self) {
        let mut state = self.state.borrow_mut();
        (state.overlay_wanted, state.last_look) = (!state.overlay_wanted, None);
    }

    /// Sets whether F3 shows the overlay. Switch it off in a game that you ship.
    pub fn set_key_enabled(&self, enabled: bool) {
        self.state.borrow_mut().ignores_key = !enabled;
    }

    /// Links the game to an editor through `folder`, as the variable `STAGEHAND_LINK` does at the start.
    pub fn connect(&self, folder: &Path) {
        let mut state = self.state.borrow_mut();
        (state.link, state.last_look) = (Some(Link::game(folder)), None);
        state.debugger.connect(folder);
        state.tuner.connect(folder);
    }
}

impl State {
    fn scene_figures(&self, handle: Handle<Scene>, ctx: &PluginContext) -> SceneFigures {
        let scene = &ctx.scenes[handle];
        let (manager, pools) = self.pools.manager_and_stats(handle).unwrap_or_default();
        let manager_id = scene.graph.try_get_node(manager).ok().map(|node| node.instance_id().0);
        SceneFigures {
            id: self
                .levels
                .file_of(handle, ctx.resource_manager)
                .or(manager_id)
                .unwrap_or_default(),
            pools,
            swarms: Swarms::stats(scene),
            effects: self.effects.effect_stats(handle, scene),
        }
    }

    fn figures(&self, ctx: &PluginContext) -> Figures {
        let mut history = self.statuses.history();
        history.drain(..history.len().saturating_sub(RECENT));
        let scenes: Vec<SceneFigures> =
            ctx.scenes.pair_iter().map(|(handle, _)| self.scene_figures(handle, ctx)).collect();
        Figures {
            pools: scenes.iter().flat_map(|scene| scene.pools.clone()).collect(),
            swarms: scenes.iter().flat_map(|scene| scene.swarms.clone()).collect(),
            effects: self.effects.all_stats(),
            each_effect: scenes.iter().flat_map(|scene| scene.effects.clone()).collect(),
            scenes,
            status: self.statuses.current(),
            overlays: self.statuses.overlays(),
            history,
        }
    }

    /// Applied again and again, so that a level that is loaded later gets them too.
    fn apply_tweaks(&self, scenes: &mut SceneContainer) {
        let nodes = scenes.iter_mut().flat_map(|scene| scene.graph.linear_iter_mut());
        let managers = nodes.flat_map(|node| node.try_get_scripts_mut::<PoolManager>());
        for row in managers
            .flat_map(|manager| manager.groups.iter_mut().flat_map(|group| &mut group.pools))
        {
            let prefab = row.prefab.as_ref().map(|prefab| prefab.resource_uuid());
            let tweak = self.tweaks.iter().find(|tweak| Some(tweak.prefab) == prefab);
            row.size = tweak.map_or(row.size, |tweak| tweak.size);
        }
        let nodes = scenes.iter_mut().flat_map(|scene| scene.graph.linear_iter_mut());
        for swarm in nodes.filter_map(|node| node.cast_mut::<Swarm>()) {
            if let Some(tweak) = self.tweaks.iter().find(|it| it.prefab == swarm.instance_id().0) {
                *swarm.capacity = tweak.size;
            }
        }
    }
}

impl Plugin for Monitor {
    fn init(&mut self, _: Option<&str>, _: PluginContext) -> GameResult {
        if !self.state.borrow().is_connected {
            Log::err("The Monitor plugin has no systems to watch. Make it with Monitor::new, or add Stagehand.");
        }
        std::env::var_os(LINK_VARIABLE)
            .into_iter()
            .for_each(|folder| self.connect(folder.as_ref()));
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        if let Event::WindowEvent { event: WindowEvent::KeyboardInput { event, .. }, .. } = event {
            let is_pressed =
                event.physical_key == KeyCode::F3 && event.state.is_pressed() && !event.repeat;
            if is_pressed && !self.state.borrow().ignores_key {
                let is_shift_held = self.state.borrow().is_shift_held;
                if is_shift_held {
                    self.toggle_labels()
                } else {
                    self.toggle_overlay()
                }
            }
        } else if let Event::WindowEvent { event: WindowEvent::ModifiersChanged(keys), .. } = event
        {
            self.state.borrow_mut().is_shift_held = keys.state().shift_key();
        }
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let state = &mut *self.state.borrow_mut();
        if state.link.is_some() {
            state.debugger.end_update();
            if std::mem::take(&mut state.has_looked) {
                state.debugger.exchange(ctx.scenes);
            }
        }
        if state.labels_wanted || state.labels.is_some() {
            let (ui, host) = state.screens.host(ctx.user_interfaces);
            let labels = state.labels.take().unwrap_or_else(|| Labels::open(ui, host));
            if state.labels_wanted {
                state.labels.insert(labels).show(ctx.scenes, ui);
            } else {
                labels.close(ui);
            }
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let state = &mut *self.state.borrow_mut();
        state.tuner.enter_new_scenes(ctx);
        let watched = state.link.is_some() || state.overlay_wanted || state.overlay.is_some();
        if !watched || state.last_look.is_some_and(|last| last.elapsed() < INTERVAL) {
            return Ok(());
        }
        (state.last_look, state.has_looked) = (Some(Instant::now()), true);
        let figures = state.figures(ctx);
        if let Some(link) = &mut state.link {
            // The editor may have gone, which is no concern of the game's.
            let _ = link.send(&figures);
            if let Some(tweaks) = link.receive() {
                state.tweaks = tweaks;
            }
        }
        state.tuner.exchange(&state.pools, ctx);
        if !state.tweaks.is_empty() {
            state.apply_tweaks(ctx.scenes);
            state.pools.reconfigure(ctx);
        }
        if state.overlay_wanted || state.overlay.is_some() {
            let (ui, host) = state.screens.host(ctx.user_interfaces);
            let overlay = state.overlay.take().unwrap_or_else(|| Overlay::open(ui, host));
            if state.overlay_wanted {
                state.overlay.insert(overlay).show(&figures, ui);
            } else {
                overlay.close(ui);
            }
        }
        Ok(())
    }
}
