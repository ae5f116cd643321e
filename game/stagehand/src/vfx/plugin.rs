//! The plugin that knows which effect manager is in charge of each scene.

use super::{EffectEnd, EffectHandle, EffectRow, VfxManager};
use crate::{manager::ScriptId, shared::shared_plugin};
use fyrox::{
    core::{log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    fxhash::FxHashMap,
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
}

impl VfxPlugin {
    /// What the manager of a scene has counted.
    pub fn stats(&self, scene: Handle<Scene>) -> VfxStats {
        (self.state.borrow().scenes.get(&scene)).map_or_else(VfxStats::default, |(_, stats)| *stats)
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
        crate::register_rows!(editors: EffectRow);
        editors.register_inheritable_enum::<EffectEnd, _>();
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let mut state = self.state.borrow_mut();
        state.scenes.retain(|scene, _| ctx.scenes.is_valid_handle(*scene));
        state.unmanaged.retain(|scene, _| ctx.scenes.is_valid_handle(*scene));
        Ok(())
    }
}
