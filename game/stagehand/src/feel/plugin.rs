//! The plugin that carries feedback on from frame to frame, also while a scene stands still.

use super::{
    catch_up::CatchUp, flash::Flashes, shake::Shake, Afterimage, AfterimageTrail, Feedback,
};
use crate::{built_in, clock::Clock, pool::PoolPlugin, shared::shared_plugin};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    fxhash::FxHashMap,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::Scene,
};
use std::{cell::RefMut, sync::Arc};

shared_plugin! {
    /// Hit-stop, shake, flash and afterimages. Add it after its clock.
    FeelPlugin(State)
}

struct State {
    pools: PoolPlugin,
    clock: Clock,
    shake_setting: f32,
    scenes: FxHashMap<Handle<Scene>, SceneFeel>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            pools: PoolPlugin::default(),
            clock: Clock::default(),
            shake_setting: 1.0,
            scenes: FxHashMap::default(),
        }
    }
}

#[derive(Default)]
pub(super) struct SceneFeel {
    pub shake: Shake,
    pub flashes: Flashes,
    catch_ups: Vec<CatchUp>,
}

impl FeelPlugin {
    /// A plugin that stops this clock, and ends flashes with the leases of these pools.
    pub fn new(pools: &PoolPlugin, clock: &Clock) -> Self {
        let feel = Self::default();
        let mut state = feel.state.borrow_mut();
        (state.pools, state.clock) = (pools.clone(), clock.clone());
        drop(state);
        feel
    }

    /// Sets the player's choice of how much cameras shake: 0 is not at all, 1 is as designed.
    pub fn set_shake(&self, setting: f32) {
        self.state.borrow_mut().shake_setting = if setting > 0.0 { setting.min(10.0) } else { 0.0 };
    }

    pub(super) fn in_scene(&self, scene: Handle<Scene>) -> RefMut<'_, SceneFeel> {
        RefMut::map(self.state.borrow_mut(), |state| state.scenes.entry(scene).or_default())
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
        let state = &mut *self.state.borrow_mut();
        let (now, lost) = (state.clock.real_time(), state.clock.lost_to_hit_stop());
        state.scenes.retain(|&handle, feel| {
            let Ok(scene) = ctx.scenes.try_get_mut(handle) else {
                return false;
            };
            let frozen = state.clock.is_frozen(handle);
            let mut pools = state.pools.in_scene(handle, scene, ctx.resource_manager);
            let ended: Vec<_> =
                feel.flashes.leases().filter(|&lease| !pools.is_live(lease)).collect();
            let graph = &mut scene.graph;
            feel.flashes.update(graph, if frozen { 0.0 } else { ctx.dt }, &ended);
            feel.shake.update(graph, now, state.shake_setting, frozen);
            if frozen {
                feel.catch_ups.iter_mut().for_each(|catch_up| catch_up.behind += lost);
            } else {
                feel.catch_ups.retain_mut(|catch_up| catch_up.step(graph, ctx.dt));
            }
            true
        });
        Ok(())
    }
}
