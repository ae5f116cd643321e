//! The plugin that knows which effect manager is in charge of each scene.

use super::{EffectDetail, EffectEnd, EffectHandle, EffectRow, EffectStats, Quality, VfxManager};
use crate::{manager::ScriptId, shared::shared_plugin};
use fyrox::{
    core::{log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    fxhash::FxHashMap,
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::{graph::Graph, Scene},
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What an effect manager has counted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VfxStats {
    /// Effects that were started.
    pub played: u64,
    /// Effects that are playing.
    pub active: u32,
    /// Effects that were not started, or were cut short to make room.
    pub dropped: u64,
}

shared_plugin! {
    /// Effects. It needs the [`PoolPlugin`](crate::pool::PoolPlugin) beside it.
    VfxPlugin(State)
}

#[derive(Default)]
struct State {
    scenes: FxHashMap<Handle<Scene>, (ScriptId, VfxStats)>,
    /// Scenes that were found to have no manager, and whether that has been logged.
    unmanaged: FxHashMap<Handle<Scene>, bool>,
    last_handle: u64,
    quality: Quality,
}

impl VfxPlugin {
    /// What the manager of a scene has counted.
    pub fn stats(&self, scene: Handle<Scene>) -> VfxStats {
        (self.state.borrow().scenes.get(&scene)).map_or_else(VfxStats::default, |(_, stats)| *stats)
    }

    /// What it has counted for each effect that has been asked for, in the order of their first playings.
    pub fn effect_stats(&self, handle: Handle<Scene>, scene: &Scene) -> Vec<EffectStats> {
        self.manager(handle, &scene.graph).map(|it| it.effect_stats().collect()).unwrap_or_default()
    }

    /// The player's choice of quality.
    pub fn quality(&self) -> Quality {
        self.state.borrow().quality
    }

    /// Sets the quality of the effects that start from now on.
    pub fn set_quality(&self, quality: Quality) {
        self.state.borrow_mut().quality = quality;
    }

    /// Whether an effect is playing, or is about to.
    pub(crate) fn is_playing(
        &self,
        effect: EffectHandle,
        scene: Handle<Scene>,
        graph: &Graph,
    ) -> bool {
        self.manager(scene, graph).is_some_and(|manager| manager.is_playing(effect))
    }

    fn manager<'a>(&self, scene: Handle<Scene>, graph: &'a Graph) -> Option<&'a VfxManager> {
        let node = self.state.borrow().scenes.get(&scene)?.0.node;
        graph.try_get_node(node).ok()?.try_get_script()
    }

    pub(crate) fn all_stats(&self) -> VfxStats {
        self.state.borrow().scenes.values().fold(VfxStats::default(), |sum, (_, stats)| VfxStats {
            played: sum.played + stats.played,
            active: sum.active + stats.active,
            dropped: sum.dropped + stats.dropped,
        })
    }

    /// Whether a manager is in charge of a scene, or is about to be.
    pub(crate) fn has_manager(&self, scene: Handle<Scene>, graph: &Graph) -> bool {
        let mut state = self.state.borrow_mut();
        if state.scenes.contains_key(&scene) {
            return true;
        }
        if state.unmanaged.contains_key(&scene) {
            return false;
        }
        let mut enabled = graph.linear_iter().filter(|node| node.is_globally_enabled());
        let found = enabled.any(|node| node.has_script::<VfxManager>());
        if !found {
            state.unmanaged.insert(scene, false);
        }
        found
    }

    pub(super) fn report_no_manager(&self, scene: Handle<Scene>) {
        if self.state.borrow_mut().unmanaged.insert(scene, true) != Some(true) {
            Log::err("Effects are not played: the scene has no Vfx Manager. Add one to any node.");
        }
    }

    pub(super) fn next_handle(&self) -> EffectHandle {
        let mut state = self.state.borrow_mut();
        state.last_handle += 1;
        EffectHandle(state.last_handle)
    }

    /// Puts the manager at `script_id` in charge unless another is, and returns the one that is.
    pub(super) fn claim(&self, scene: Handle<Scene>, script_id: ScriptId) -> ScriptId {
        let mut state = self.state.borrow_mut();
        state.scenes.entry(scene).or_insert((script_id, VfxStats::default())).0
    }

    pub(super) fn publish(&self, scene: Handle<Scene>, stats: VfxStats) {
        if let Some(entry) = self.state.borrow_mut().scenes.get_mut(&scene) {
            entry.1 = stats;
        }
    }

    pub(super) fn close(&self, scene: Handle<Scene>) {
        self.state.borrow_mut().scenes.remove(&scene);
    }
}

impl Plugin for VfxPlugin {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        let scripts = &ctx.serialization_context.script_constructors;
        scripts.add::<VfxManager>("Vfx Manager");
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        crate::register_rows!(editors: EffectRow, EffectDetail);
        editors.register_inheritable_enum::<Quality, _>();
        editors.register_inheritable_enum::<EffectEnd, _>();
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let mut state = self.state.borrow_mut();
        state.scenes.retain(|scene, _| ctx.scenes.is_valid_handle(*scene));
        state.unmanaged.retain(|scene, _| ctx.scenes.is_valid_handle(*scene));
        Ok(())
    }
}
