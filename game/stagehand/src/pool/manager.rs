//! The script that a designer lists pools in.

use super::{setup::sort_rows, PoolGroup, PoolPlugin};
use crate::{
    context::plugin,
    frame::AfterScripts,
    macros::derives::*,
    manager::{warn_second, ScriptId},
    pool::PoolAccess,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    plugin::error::GameResult,
    scene::node::Node,
    script::{
        ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait,
    },
};

/// Release notices may cause more releases. After this many rounds the rest wait for the next frame.
const MOST_ROUNDS: u8 = 7;

script! {
    /// Holds the pools of its scene. Changes to its fields take effect while the game runs.
    PoolManager "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c1000" {
        /// Named lists of pools.
        groups: Vec<PoolGroup>,
        /// The node that the pools' anchors are made below. Unassigned means this node.
        parent: Handle<Node>,
        /// Milliseconds a frame spent on filling pools. With 0 they fill at once.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        fill_budget_ms: f32,
        /// Make a growing pool for a prefab that has none, instead of refusing to spawn it.
        pool_on_demand: bool,
    }
    running {
        in_charge: bool,
        /// Another manager came first.
        pub(super) switched_off: bool,
        /// Times that [`AfterScripts`] has come round in this frame.
        round: u8,
        /// For each pool, the released instances whose notices are ahead in the message queue.
        told: Vec<usize>,
    }
}

impl PoolManager {
    /// A manager with these groups, and its other fields at their defaults.
    pub fn new(groups: Vec<PoolGroup>) -> Self {
        Self { groups: groups.into(), ..Self::default() }
    }

    pub(crate) fn mistakes(&self, resources: &ResourceManager) -> Vec<String> {
        sort_rows(&self.groups, resources).1
    }

    fn apply(&self, ctx: &mut ScriptContext) {
        let (resources, sender) = (ctx.resource_manager, ctx.message_sender);
        ctx.pools().with(|pools, graph| {
            pools.shared.sender.get_or_insert_with(|| sender.clone());
            pools.configure(self, graph, resources);
            pools.note_scripts_run();
        });
    }
}

impl ScriptTrait for PoolManager {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let script_id = ScriptId::of(ctx);
        let Some(pools) = plugin::<PoolPlugin>(&ctx.plugins) else {
            return Ok(());
        };
        let first = pools.claim(ctx.scene_handle, script_id, &mut ctx.scene.graph);
        (self.in_charge, self.switched_off) = (first == script_id, first != script_id);
        if self.in_charge {
            self.apply(ctx);
        } else {
            warn_second("PoolManager", first.node, ctx);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.in_charge {
            self.apply(ctx);
            self.round = 0;
            self.told.clear();
            AfterScripts::request(ctx);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if !self.in_charge || !AfterScripts::has_come(message, ctx) {
            return Ok(());
        }
        self.round += 1;
        let dt = ctx.dt;
        let again = ctx.pools().with(|pools, graph| {
            // The scripts of what is released here would outlast a reload of their code.
            if pools.suspended {
                return false;
            }
            if self.round == 1 {
                pools.expire(dt, graph);
            }
            self.told.resize(pools.pools.len(), 0);
            for (pool, told) in pools.pools.iter_mut().zip(&mut self.told) {
                pool.sweep(*told, graph, &mut pools.shared);
                *told = pool.leaving();
            }
            self.told.iter().any(|&told| told > 0)
        });
        if again == Some(true) && self.round < MOST_ROUNDS {
            AfterScripts::repeat(ctx);
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        if let Some(pools) = plugin::<PoolPlugin>(&ctx.plugins).filter(|_| self.in_charge) {
            pools.close(ctx.scene_handle, &mut ctx.scene.graph);
        }
        Ok(())
    }
}
