//! The clock as a service, and how it holds the engine still.

use super::{scheduler::Scheduler, time::Time, MAX_SCALE};
use crate::shared::shared_plugin;
use fyrox::{
    core::{algebra::Vector2, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    graph::SceneGraph,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::{camera::Camera, Scene, SceneContainer},
};
use std::cell::RefMut;

shared_plugin! {
    /// Game time, which can be scaled and paused, and real time. Changes apply from the next frame.
    Clock(State)
}

#[derive(Default)]
pub(super) struct State {
    pub time: Time,
    pub scheduler: Scheduler,
    real_time_scenes: Vec<Handle<Scene>>,
    /// Scenes that are disabled for this update, and enabled again before they are drawn.
    frozen: Vec<Handle<Scene>>,
}

impl Clock {
    /// Seconds of game time since the start.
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

    /// The speed of game time, apart from pause and hit-stop.
    pub fn scale(&self) -> f32 {
        self.state.borrow().time.scale
    }

    /// Sets the speed of game time, from 0 to [`MAX_SCALE`]. A NaN is ignored.
    pub fn set_scale(&self, scale: f32) {
        if !scale.is_nan() {
            self.state().time.scale = scale.clamp(0.0, MAX_SCALE);
        }
    }

    /// Whether the game is paused.
    pub fn is_paused(&self) -> bool {
        self.state.borrow().time.paused
    }

    /// Pauses or resumes game time. The scale is kept.
    pub fn set_paused(&self, paused: bool) {
        self.state().time.paused = paused;
    }

    /// Lets a scene run whatever game time does, as the scene of lasting services does.
    pub fn run_on_real_time(&self, scene: Handle<Scene>) {
        self.state().real_time_scenes.push(scene);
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
        let time = &self.state.borrow().time;
        if time.stopped && !time.paused {
            time.real_dt * time.scale
        } else {
            0.0
        }
    }

    pub(crate) fn is_frozen(&self, scene: Handle<Scene>) -> bool {
        self.state.borrow().frozen.contains(&scene)
    }

    pub(super) fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }

    /// The engine has no time scale, but it skips the update of a disabled scene.
    fn freeze(&self, scenes: &mut SceneContainer) {
        let state = &mut *self.state();
        state.real_time_scenes.retain(|&scene| scenes.is_valid_handle(scene));
        if state.time.stepping {
            return;
        }
        let silent = state.time.paused || state.time.scale == 0.0;
        for (handle, scene) in scenes.pair_iter_mut() {
            if *scene.enabled && !state.real_time_scenes.contains(&handle) {
                scene.enabled.set_value_silent(false);
                // The scene's next update resumes its sounds.
                scene.graph.sound_context.state().pause(silent);
                state.frozen.push(handle);
            }
        }
    }

    pub(crate) fn thaw(&self, scenes: &mut SceneContainer) {
        for handle in self.state().frozen.drain(..) {
            if let Ok(scene) = scenes.try_get_mut(handle) {
                scene.enabled.set_value_silent(true);
            }
        }
    }

    /// Cameras follow shakes and the window's size even while their scene stands still.
    fn refresh_cameras(&self, ctx: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = ctx.graphics_context else {
            return;
        };
        let size = graphics.window.inner_size();
        let size = Vector2::new(size.width as f32, size.height as f32);
        for &handle in &self.state.borrow().frozen {
            let nodes =
                ctx.scenes.try_get_mut(handle).into_iter().flat_map(|s| s.graph.linear_iter_mut());
            for camera in nodes.filter_map(|node| node.cast_mut::<Camera>()) {
                if camera.render_target().is_none() {
                    camera.calculate_matrices(size);
                }
            }
        }
    }
}

impl Plugin for Clock {
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        // The stock headless executor never calls `post_update`.
        self.thaw(ctx.scenes);
        self.state().time.advance(ctx.dt);
        if self.state().time.owes_a_step() {
            *ctx.lag += ctx.dt;
        }
        self.run_routines(ctx);
        self.freeze(ctx.scenes);
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.refresh_cameras(ctx);
        self.thaw(ctx.scenes);
        Ok(())
    }

    fn on_deinit(&mut self, _: PluginContext) -> GameResult {
        // Routines hold the clock.
        self.end_routines();
        Ok(())
    }
}
