//! What the clock and the levels have decided about an update, for the systems that cannot import them.

use crate::shared::Shared;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    scene::{Scene, SceneContainer},
};
use std::ops::RangeInclusive;

/// With no clock, each update is a frame, and every scene runs in it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Pace(Shared<State>);

#[derive(Default)]
struct State {
    update: u64,
    is_extra: bool,
    real_time: f64,
    on_real_time: Vec<Handle<Scene>>,
    level: Handle<Scene>,
    is_loading: bool,
    speed: Option<f32>,
    /// For each scene, the last run of updates in which it stood still.
    rests: FxHashMap<Handle<Scene>, RangeInclusive<u64>>,
}

impl Pace {
    /// Begins an update. An extra one is taken to speed game time up, and takes no real time.
    pub fn begin_update(&self, is_extra: bool, dt: f32) {
        let state = &mut *self.0.borrow_mut();
        state.rests.retain(|_, rest| *rest.end() == state.update);
        state.update += 1;
        state.is_extra = is_extra;
        if !is_extra {
            state.real_time += f64::from(dt);
        }
    }

    /// Notes that `scene` stands still in this update.
    pub fn rest(&self, scene: Handle<Scene>) {
        let state = &mut *self.0.borrow_mut();
        let since = state.rests.get(&scene).map_or(state.update, |rest| *rest.start());
        state.rests.insert(scene, since..=state.update);
    }

    pub fn run_on_real_time(&self, scene: Handle<Scene>) {
        self.0.borrow_mut().on_real_time.push(scene);
    }

    pub fn is_on_real_time(&self, scene: Handle<Scene>) -> bool {
        self.0.borrow().on_real_time.contains(&scene)
    }

    pub fn forget_removed(&self, scenes: &SceneContainer) {
        self.0.borrow_mut().on_real_time.retain(|&scene| scenes.is_valid_handle(scene));
    }

    /// Notes the current level, and whether any scene is loading.
    pub fn set_level(&self, level: Handle<Scene>, is_loading: bool) {
        let state = &mut *self.0.borrow_mut();
        state.level = level;
        state.is_loading = is_loading;
    }

    pub fn set_speed(&self, speed: f32) {
        self.0.borrow_mut().speed = Some(speed);
    }

    /// The speed of game time. It is 0 in a pause, and a hit-stop does not count.
    pub fn speed(&self) -> f32 {
        self.0.borrow().speed.unwrap_or(1.0)
    }

    pub fn level(&self) -> Handle<Scene> {
        self.0.borrow().level
    }

    pub fn is_loading(&self) -> bool {
        self.0.borrow().is_loading
    }

    /// The number of updates that have begun.
    pub fn update(&self) -> u64 {
        self.0.borrow().update
    }

    pub fn is_extra(&self) -> bool {
        self.0.borrow().is_extra
    }

    /// The scenes that stand still in this update, each with the update in which it stopped.
    pub fn resting(&self) -> Vec<(Handle<Scene>, u64)> {
        let state = self.0.borrow();
        let now = state.rests.iter().filter(|(_, rest)| *rest.end() == state.update);
        now.map(|(&scene, rest)| (scene, *rest.start())).collect()
    }

    /// The update in which `scene` stopped, if this is the first in which it runs again.
    pub fn resumes_from(&self, scene: Handle<Scene>) -> Option<u64> {
        let state = self.0.borrow();
        let rest = state.rests.get(&scene)?;
        (*rest.end() < state.update).then_some(*rest.start())
    }
}

/// Measures real time for a script, whatever time its scene runs on.
#[derive(Debug, Clone, Default)]
pub(crate) struct Stopwatch {
    last: Option<f64>,
}

impl Stopwatch {
    /// The real seconds since the last call. For the first, and with no clock, that is `dt`.
    pub fn lap(&mut self, pace: Option<Pace>, dt: f32) -> f32 {
        let now = pace.map(|pace| pace.0.borrow().real_time);
        match (std::mem::replace(&mut self.last, now), now) {
            (Some(last), Some(now)) => (now - last) as f32,
            _ => dt,
        }
    }
}
