//! How the clock makes each scene take the step that it should.
//!
//! The engine has no time scale, but it skips a disabled scene. A scene is disabled only from just
//! before its scripts until just after its update, so the game always sees and sets its own value.

use super::time::Time;
use crate::{
    engine::scaled_step::{frame_size, ScaledStep},
    frame::Pace,
};
use fyrox::{
    core::pool::Handle,
    engine::input::{InputState, Keyboard},
    fxhash::FxHashMap,
    graph::SceneGraph,
    plugin::PluginContext,
    scene::{camera::Camera, Scene, SceneContainer},
};
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Scenes {
    /// A level that waits for the next one to load.
    pub suspended: Handle<Scene>,
    /// The `dt` that the engine gives scenes in this update.
    pub engine_dt: f32,
    /// Whether the scenes on game time are paused, and not merely between two steps.
    pub silent: bool,
    frozen: Vec<Handle<Scene>>,
    scaled: Vec<(Handle<Scene>, Arc<ScaledStep>)>,
    /// The keys that went down and up while a scene stood still.
    missed_keys: FxHashMap<Handle<Scene>, Keyboard>,
}

impl Scenes {
    /// The seconds of this update for `scene`, unless it stands still.
    pub fn step_of(&self, scene: Handle<Scene>, time: &Time, pace: &Pace) -> Option<f32> {
        if scene == self.suspended {
            None
        } else if pace.is_on_real_time(scene) {
            (!pace.is_extra()).then_some(time.whole_dt)
        } else {
            time.stepping.then(|| time.game_dt())
        }
    }

    /// Notes which scenes stand still, and what they miss. Presses in a pause are for its menu, and
    /// are dropped.
    pub fn plan(&mut self, time: &Time, pace: &Pace, paused: bool, ctx: &PluginContext) {
        pace.forget_removed(ctx.scenes);
        self.missed_keys.retain(|&scene, _| ctx.scenes.try_get(scene).is_ok_and(|s| *s.enabled));
        let keys = &ctx.input_state.keyboard;
        let any_key = !keys.pressed_keys.is_empty() || !keys.released_keys.is_empty();
        for (scene, _) in ctx.scenes.pair_iter() {
            if self.step_of(scene, time, pace).is_some() {
                continue;
            }
            pace.rest(scene);
            if any_key && !paused && scene != self.suspended {
                add_keys(self.missed_keys.entry(scene).or_default(), keys);
            }
        }
    }

    /// Whether the engine would do anything wrong in this update if it were left alone.
    pub fn need_steering(&self, time: &Time, pace: &Pace, scenes: &SceneContainer) -> bool {
        let differs = |scene| self.step_of(scene, time, pace) != Some(self.engine_dt);
        // A later plugin may yet add a scene, which is on game time.
        time.game_dt() != self.engine_dt
            || !self.missed_keys.is_empty()
            || scenes.pair_iter().any(|(scene, _)| differs(scene))
    }

    /// Call just before the scripts.
    pub fn steer(&mut self, time: &Time, pace: &Pace, ctx: &mut PluginContext) {
        for (handle, scene) in ctx.scenes.pair_iter_mut().filter(|(_, scene)| *scene.enabled) {
            let Some(dt) = self.step_of(handle, time, pace) else {
                scene.enabled.set_value_silent(false);
                // The scene's next update resumes its sounds.
                let silent = self.silent && !pace.is_on_real_time(handle);
                scene.graph.sound_context.state().pause(silent);
                self.frozen.push(handle);
                continue;
            };
            let input = self.missed_keys.get(&handle).map(|keys| with_keys(ctx.input_state, keys));
            if dt != self.engine_dt || input.is_some() {
                let scripted = &ctx.script_processor.scripted_scenes;
                let runs_scripts = scripted.iter().any(|scripted| scripted.handle == handle);
                let step = ScaledStep::new(dt, time.whole_dt, self.engine_dt, input);
                self.scaled.push((handle, step.begin(scene, runs_scripts)));
            }
        }
    }

    /// Undoes [`Self::steer`], because the scripts do not come next after all.
    pub fn let_go(&mut self, scenes: &mut SceneContainer) {
        for handle in self.frozen.drain(..) {
            if let Ok(scene) = scenes.try_get_mut(handle) {
                scene.enabled.set_value_silent(true);
            }
        }
        for (handle, step) in self.scaled.drain(..) {
            if let Ok(scene) = scenes.try_get_mut(handle) {
                step.withdraw(scene);
            }
        }
    }

    /// Call after the engine's update. It updates the scaled scenes, and lets all be drawn.
    pub fn finish(&mut self, ctx: &mut PluginContext) {
        for (handle, step) in self.scaled.drain(..) {
            self.missed_keys.remove(&handle);
            if let Ok(scene) = ctx.scenes.try_get_mut(handle) {
                step.finish(scene, ctx.graphics_context);
            }
        }
        // Cameras follow the window's size even while their scene stands still.
        if matches!(ctx.graphics_context, fyrox::engine::GraphicsContext::Initialized(_)) {
            for &handle in &self.frozen {
                let Ok(scene) = ctx.scenes.try_get_mut(handle) else { continue };
                for node in scene.graph.linear_iter_mut() {
                    if let Some(camera) = node.cast_mut::<Camera>() {
                        let target = camera.render_target();
                        let target = target.or(scene.rendering_options.render_target.as_ref());
                        camera.calculate_matrices(frame_size(target, ctx.graphics_context));
                    }
                }
            }
        }
        self.let_go(ctx.scenes);
    }
}

fn add_keys(to: &mut Keyboard, from: &Keyboard) {
    to.pressed_keys.extend(&from.pressed_keys);
    to.released_keys.extend(&from.released_keys);
}

fn with_keys(input: &InputState, missed: &Keyboard) -> InputState {
    let mut input = input.clone();
    add_keys(&mut input.keyboard, missed);
    input
}
