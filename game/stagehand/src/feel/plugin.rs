//! The plugin that carries feedback on from frame to frame, also while a scene stands still.

use super::{
    catch_up::CatchUp, flash::Flashes, shake::Shake, Afterimage, AfterimageTrail, Feedback,
};
use crate::{
    built_in,
    clock::{Clock, ClockWatch},
    log_once::LogOnce,
    pool::PoolPlugin,
    shared::shared_plugin,
};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    fxhash::FxHashMap,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::{graph::Graph, node::Node, Scene, SceneContainer},
};
use std::{cell::RefMut, sync::Arc};

shared_plugin! {
    /// Hit-stop, shake, flash and afterimages. Add it after its clock.
    FeelPlugin(State)
}

#[derive(Default)]
struct State {
    clock: Clock,
    clock_watch: ClockWatch,
    shake_setting: Option<f32>,
    scenes: FxHashMap<Handle<Scene>, SceneFeel>,
    log: LogOnce,
}

#[derive(Default)]
pub(super) struct SceneFeel {
    pub shake: Shake,
    pub flashes: Flashes,
    pub catch_ups: Vec<CatchUp>,
}

impl SceneFeel {
    fn wipe(&mut self, graph: &mut Graph) {
        self.flashes.wipe(graph);
        self.shake.wipe(graph);
    }
}

impl FeelPlugin {
    /// A plugin that stops this clock, and keeps its looks out of the scenes that these pools save.
    pub fn new(pools: &PoolPlugin, clock: &Clock) -> Self {
        let feel = Self::default();
        feel.state.borrow_mut().clock = clock.clone();
        let hook = feel.clone();
        pools.before_save(move |scene, graph| hook.in_scene(scene).wipe(graph));
        feel
    }

    /// Sets the player's choice of how much cameras shake: 0 is not at all, 1 is as designed.
    pub fn set_shake(&self, setting: f32) {
        let setting = if setting > 0.0 { setting.min(10.0) } else { 0.0 };
        self.state.borrow_mut().shake_setting = Some(setting);
    }

    pub(super) fn in_scene(&self, scene: Handle<Scene>) -> RefMut<'_, SceneFeel> {
        RefMut::map(self.state.borrow_mut(), |state| state.scenes.entry(scene).or_default())
    }

    pub(super) fn log_once(&self, error: String) {
        self.state.borrow_mut().log.error(error);
    }

    /// Takes flashes off, so that the game's code sees its own colours.
    pub(crate) fn wipe(&self, scenes: &mut SceneContainer) {
        self.state.borrow_mut().scenes.retain(|&handle, feel| {
            let Ok(scene) = scenes.try_get_mut(handle) else { return false };
            feel.flashes.wipe(&mut scene.graph);
            true
        });
    }

    /// For a save: each player and animation that is making up for a hit-stop, and its seconds behind.
    pub(crate) fn catch_ups(
        &self,
        scene: Handle<Scene>,
        graph: &Graph,
    ) -> Vec<(Handle<Node>, String, f32)> {
        let describe =
            |it: &CatchUp| Some((it.player, it.animation_name(graph)?.to_owned(), it.behind));
        self.in_scene(scene).catch_ups.iter().filter_map(describe).collect()
    }

    pub(crate) fn add_catch_up(
        &self,
        scene: Handle<Scene>,
        graph: &Graph,
        player: Handle<Node>,
        animation: &str,
        behind: f32,
    ) {
        let is_meant =
            |it: &CatchUp| it.player == player && it.animation_name(graph) == Some(animation);
        if let Some(mut catch_up) = CatchUp::of(graph, player).into_iter().find(is_meant) {
            catch_up.behind = behind;
            self.in_scene(scene).catch_ups.push(catch_up);
        }
    }

    pub(super) fn real_time(&self) -> f64 {
        self.state.borrow().clock.real_time()
    }

    pub(super) fn hit_stop(&self, frames: u32, scene: Handle<Scene>, animations: Vec<CatchUp>) {
        self.state.borrow().clock.hit_stop(frames);
        let catch_ups = &mut self.in_scene(scene).catch_ups;
        for animation in animations {
            if !catch_ups.iter().any(|known| known.is_same(&animation)) {
                catch_ups.push(animation);
            }
        }
    }
}

impl Plugin for FeelPlugin {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        let scripts = &ctx.serialization_context.script_constructors;
        scripts.add::<AfterimageTrail>("Afterimage Trail").add::<Afterimage>("Afterimage");
        built_in::add_prefab(&built_in::AFTERIMAGE_2D, &ctx)?;
        built_in::add_prefab(&built_in::AFTERIMAGE_3D, &ctx)?;
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        editors.register_inheritable_enum::<Feedback, _>();
        editors.register_inheritable_vec_collection::<Feedback>();
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.wipe(ctx.scenes);
        let state = &mut *self.state.borrow_mut();
        if !state.clock_watch.check(&state.clock, "FeelPlugin") {
            // They would never end.
            state.scenes.clear();
        }
        let setting = state.shake_setting.unwrap_or(1.0);
        let (now, lost) = (state.clock.real_time(), state.clock.lost_to_hit_stop());
        for (&handle, feel) in &mut state.scenes {
            let scene = &mut ctx.scenes[handle];
            let step = state.clock.step_of(handle).filter(|_| *scene.enabled);
            feel.flashes.advance(step.unwrap_or(0.0), &scene.graph);
            feel.shake.update(&mut scene.graph, now, setting, step.is_none());
            match step {
                Some(dt) => {
                    feel.catch_ups.retain_mut(|catch_up| catch_up.step(&mut scene.graph, dt))
                }
                None => feel.catch_ups.iter_mut().for_each(|catch_up| catch_up.behind += lost),
            }
        }
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let state = &mut *self.state.borrow_mut();
        for (&handle, feel) in &mut state.scenes {
            if let Ok(scene) = ctx.scenes.try_get_mut(handle) {
                feel.flashes.paint(&mut scene.graph);
            }
        }
        Ok(())
    }
}
