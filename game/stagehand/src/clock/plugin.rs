//! The clock as a service. It alone decides which scenes run in an update, and for how long.

use super::{
    holds::{Holds, Kind},
    scenes::Scenes,
    scheduler::Scheduler,
    time::{Demand, Time},
    SlowMotion, TimeHold, MAX_SCALE,
};
use crate::{
    engine::{before_scripts::BeforeScripts, throttle::Throttle},
    frame::Pace,
    shared::shared_plugin,
};
use fyrox::{
    core::{log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    gui::{message::UiMessage, UserInterface},
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::{Scene, SceneContainer},
};
use std::cell::RefMut;

shared_plugin! {
    /// Game time, which can be scaled and paused, and real time. Changes apply from the next frame.
    ///
    /// ```
    /// use fyrox_stagehand::{testing::Headless, Stagehand};
    ///
    /// let kit = Stagehand::default().with_smooth_time();
    /// let mut run = Headless::default().with_plugin(kit.clone());
    /// kit.clock.set_scale(0.5);
    /// run.steps(120);
    /// assert!((kit.clock.game_time() - 1.0).abs() < 1e-4);
    /// ```
    Clock(State)
}

#[derive(Default)]
pub(super) struct State {
    pub time: Time,
    pub scheduler: Scheduler,
    pub holds: Holds,
    pub scenes: Scenes,
    scale: Option<f32>,
    paused: bool,
    /// A level is in its first frames, which it gets whatever holds game time.
    level_is_starting: bool,
    /// What was asked of the last update that has ended, and of the one under way.
    last_demand: Option<Demand>,
    demand: Option<Demand>,
    pace: Pace,
    throttle: Throttle,
    before_scripts: BeforeScripts,
    has_begun: bool,
    /// The input plugins that updated in the last frame, and so far in this one.
    inputs_expected: usize,
    inputs_updated: usize,
}

impl Clock {
    /// Seconds of game time since the start. That includes loading, which differs from run to run.
    pub fn game_time(&self) -> f64 {
        self.state.borrow().time.game
    }

    /// Seconds of real time since the start.
    pub fn real_time(&self) -> f64 {
        self.state.borrow().time.real
    }

    /// Whether game time moves in this frame.
    pub fn is_stepping(&self) -> bool {
        self.state.borrow().time.stepping
    }

    /// The seconds of game time in this update. In a level's `on_update` that is `ctx.dt`; use this
    /// in `on_message`, routines and plugins, whose `dt` is never scaled.
    pub fn dt(&self) -> f32 {
        self.state.borrow().time.game_dt()
    }

    /// Whether this update is one of the extra ones that a frame takes above full speed.
    pub fn is_extra_update(&self) -> bool {
        self.state.borrow().pace.is_extra()
    }

    /// The scale that was set with [`Self::set_scale`].
    pub fn scale(&self) -> f32 {
        self.state.borrow().scale.unwrap_or(1.0)
    }

    /// Sets the speed of game time, from 0 to [`MAX_SCALE`]. Slow motions multiply it. A NaN is ignored.
    pub fn set_scale(&self, scale: f32) {
        if !scale.is_nan() {
            self.state().scale = Some(scale.clamp(0.0, MAX_SCALE));
        }
    }

    /// The speed of game time apart from pause and hit-stop: the scale times every slow motion.
    pub fn speed(&self) -> f32 {
        (self.scale() * self.state.borrow().holds.scale()).min(MAX_SCALE)
    }

    /// Whether a change of speed shortens the steps, rather than leaving some out.
    pub fn is_smooth(&self) -> bool {
        self.state.borrow().time.smooth
    }

    /// With smooth time, a level moves in every frame at any speed, and its scripts' `ctx.dt` is
    /// scaled. Without it, which is the default, `ctx.dt` never changes and slow motion is jerky.
    pub fn set_smooth(&self, smooth: bool) {
        self.state().time.smooth = smooth;
    }

    /// Whether the game is paused, by the flag or by a hold.
    pub fn is_paused(&self) -> bool {
        let state = self.state.borrow();
        state.paused || state.holds.is_paused()
    }

    /// Sets the pause flag. It is one flag for all callers; [`Self::pause`] gives each its own.
    pub fn set_paused(&self, paused: bool) {
        self.state().paused = paused;
    }

    /// Pauses game time until the hold is released. In a script, use
    /// [`Services::time`](crate::Services::time), whose holds also end with the script.
    #[must_use = "only releasing the hold ends the pause"]
    pub fn pause(&self) -> TimeHold {
        self.state().holds.add(Kind::Pause, None)
    }

    /// Slows game time until the motion ends or the hold is released. It has no owner to end with.
    pub fn slow(&self, motion: SlowMotion) -> TimeHold {
        self.state().holds.add(Kind::Slow(motion), None)
    }

    /// A slow motion that ends with `scene`, if it has not by then.
    pub(crate) fn slow_with_scene(&self, motion: SlowMotion, scene: Handle<Scene>) -> TimeHold {
        self.state().holds.add_with_scene(motion, scene)
    }

    /// Ends a pause or a slow motion. Returns whether it was still held. A slow motion that was given
    /// an [easing](SlowMotion::easing) eases out from now.
    pub fn release(&self, hold: TimeHold) -> bool {
        self.state().holds.release(hold)
    }

    /// Whether a pause or a slow motion has yet to end.
    pub fn is_held(&self, hold: TimeHold) -> bool {
        self.state.borrow().holds.contains(hold)
    }

    /// Lets a scene run whatever game time does, as the scene of lasting services does.
    pub fn run_on_real_time(&self, scene: Handle<Scene>) {
        self.state().pace.run_on_real_time(scene);
    }

    pub(crate) fn end_routines(&self) {
        // They are dropped outside the borrow, as they are user code.
        let routines = self.state().scheduler.take_all();
        drop(routines);
    }

    pub(crate) fn hit_stop(&self, frames: u32) {
        self.state().time.hit_stop(frames);
    }

    /// The game seconds that a hit-stop costs this frame.
    pub(crate) fn lost_to_hit_stop(&self) -> f32 {
        let state = self.state.borrow();
        match state.demand {
            Some(Demand::Run { speed }) if state.time.stopped => state.time.real_dt * speed,
            _ => 0.0,
        }
    }

    /// The real seconds of this update.
    pub(crate) fn real_dt(&self) -> f32 {
        self.state.borrow().time.real_dt
    }

    /// Takes one frame of a clock that is in no engine, and so steers no scene.
    pub(crate) fn rehearse(&self, dt: f32, scenes: &SceneContainer) {
        self.state().holds.update(dt, scenes);
        let speed = self.speed().min(1.0);
        let state = &mut *self.state();
        state.pace.begin_update(false, dt);
        state.time.advance(dt, Demand::Run { speed });
    }

    /// The seconds of this update for `scene`, unless it stands still.
    pub(crate) fn step_of(&self, scene: Handle<Scene>) -> Option<f32> {
        let state = self.state.borrow();
        state.scenes.step_of(scene, &state.time, &state.pace)
    }

    /// Whether the short steps of `scene` add up to another whole one with this update.
    pub(crate) fn completes_whole_step(&self, scene: Handle<Scene>) -> bool {
        let state = self.state.borrow();
        state.pace.is_on_real_time(scene) || state.time.completes_whole_step
    }

    /// Holds one scene still, with its routines, in place of the one before. `NONE` holds none.
    pub(crate) fn suspend(&self, scene: Handle<Scene>) {
        self.state().scenes.suspended = scene;
    }

    /// While a level is starting, game time runs at full speed.
    pub(crate) fn set_level_is_starting(&self, is_starting: bool) {
        self.state().level_is_starting = is_starting;
    }

    /// Whether the last update gave a starting level its step.
    pub(crate) fn has_stepped_starting_level(&self) -> bool {
        self.state.borrow().last_demand == Some(Demand::Force)
    }

    /// Call at the end of an input plugin's update. Routines wait for those, to see this frame's input.
    pub(crate) fn input_has_updated(&self, ctx: &mut PluginContext) {
        self.state().inputs_updated += 1;
        let is_last = {
            let state = self.state.borrow();
            state.inputs_updated == state.inputs_expected
        };
        if is_last {
            self.run_routines(ctx);
        }
    }

    pub(crate) fn pace(&self) -> Pace {
        self.state.borrow().pace.clone()
    }

    #[inline]
    pub(super) fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }

    /// The part of the update that must come before the other systems'. A second call does nothing.
    pub(crate) fn begin_update(&self, ctx: &mut PluginContext) {
        let state = &mut *self.state();
        if std::mem::replace(&mut state.has_begun, true) {
            return;
        }
        // The stock headless executor never calls `post_update`.
        state.end_update(ctx);
        state.last_demand = state.demand.take();
        state.scenes.engine_dt = ctx.dt;
        state.throttle.split(ctx);
        state.pace.begin_update(state.time.owes_a_step(), ctx.dt);
    }

    fn advance(&self, ctx: &mut PluginContext) {
        let played = if self.is_paused() || self.is_extra_update() { 0.0 } else { ctx.dt };
        self.state().holds.update(played, ctx.scenes);
        let (paused, speed) = (self.is_paused(), self.speed());
        let state = &mut *self.state();
        let demand = match (state.level_is_starting, paused) {
            (true, _) => Demand::Force,
            (false, true) => Demand::Pause,
            (false, false) => Demand::Run { speed },
        };
        state.demand = Some(demand);
        state.time.advance(ctx.dt, demand);
        // Else the disk's speed would decide in which of a frame's steps the level starts.
        if state.time.smooth && state.pace.is_loading() {
            state.time.end_frame_early();
        }
        if state.time.owes_a_step() {
            *ctx.lag += ctx.dt;
        }
        state.scenes.silent = paused || speed == 0.0;
        state.pace.set_speed(if paused { 0.0 } else { speed });
        state.scenes.plan(&state.time, &state.pace, paused, ctx);
    }
}

impl State {
    fn end_update(&mut self, ctx: &mut PluginContext) {
        self.before_scripts.end(ctx.user_interfaces);
        self.scenes.finish(ctx);
    }
}

impl Plugin for Clock {
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.begin_update(ctx);
        self.advance(ctx);
        let inputs = std::mem::take(&mut self.state().inputs_updated);
        self.state().inputs_expected = inputs;
        if inputs == 0 {
            self.run_routines(ctx);
        }
        let state = &mut *self.state();
        state.has_begun = false;
        if state.before_scripts.is_blocked() {
            state.scenes.steer(&state.time, &state.pace, ctx);
        } else if state.scenes.need_steering(&state.time, &state.pace, ctx.scenes) {
            state.before_scripts.request(ctx.user_interfaces);
        }
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        ctx: &mut PluginContext,
        message: &UiMessage,
        ui: Handle<UserInterface>,
    ) -> GameResult {
        let state = &mut *self.state();
        if state.before_scripts.has_come(message) {
            state.scenes.steer(&state.time, &state.pace, ctx);
        } else if state.before_scripts.came_too_early() {
            if let Ok(ui) = ctx.user_interfaces.try_get(ui) {
                state.scenes.let_go(ctx.scenes);
                state.before_scripts.request_through(ui);
            }
        }
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.state().end_update(ctx);
        Ok(())
    }

    fn on_deinit(&mut self, _: PluginContext) -> GameResult {
        // Routines hold the clock.
        self.end_routines();
        Ok(())
    }
}

/// Notices that a system was given a clock that is not in the engine.
#[derive(Default)]
pub(crate) struct ClockWatch {
    updates: u8,
}

impl ClockWatch {
    /// Call in each update of `system`. Returns whether the clock runs, and says once if it does not.
    pub fn check(&mut self, clock: &Clock, system: &str) -> bool {
        if clock.state.borrow().pace.update() > 0 {
            return true;
        }
        self.updates = self.updates.saturating_add(1);
        if self.updates == 2 {
            Log::err(format!(
                "The {system} plugin follows a clock that is not in the engine. Make it with {system}::new, or add Stagehand."
            ));
        }
        false
    }
}
