//! The script that listens for play messages and sees each effect to its end.

use super::{
    nodes,
    request::{PlayEffect, StopEffect},
    rewind::Beginning,
    EffectEnd, EffectHandle, EffectRow, VfxPlugin, VfxStats,
};
use crate::{
    context::plugin,
    deadline::reached,
    frame::AfterScripts,
    macros::derives::*,
    manager::{warn_second, ScriptId},
    pool::PoolAccess,
    pool::{Lease, Pools},
    prefab::{load_failure, PrefabName},
    space::{current_position, move_to},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector3, log::Log, pool::Handle},
    plugin::{error::GameResult, PluginContainer},
    scene::{camera::Camera, graph::Graph, node::Node, Scene},
    script::{
        ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait,
    },
};

script! {
    /// Plays the effects that the scripts of its scene ask for.
    VfxManager "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c2000" {
        /// Settings for the effects that need other than the defaults.
        effects: Vec<EffectRow>,
        /// Effects that may play at once. Past it, the least important one gives way.
        #[reflect(min_value = 0.0, max_value = 100_000.0, step = 1.0)]
        budget: u32 = 256,
    }
    running {
        in_charge: bool,
        /// Oldest first.
        playing: Vec<Playing>,
        stats: VfxStats,
        /// Where the cameras are, once an effect has asked in this frame.
        cameras: Option<Vec<Vector3<f32>>>,
    }
}

#[derive(Debug, Clone)]
struct Playing {
    handle: EffectHandle,
    lease: Lease,
    prefab_key: u64,
    priority: i32,
    end: EffectEnd,
    age: f64,
    /// All its particles were made in its first step.
    is_burst: bool,
    followed: Option<Followed>,
}

#[derive(Debug, Clone, Copy)]
struct Followed {
    node: Handle<Node>,
    /// The use that the node was part of. The next one has the same handle, and is not followed.
    lease: Option<Lease>,
    offset: Vector3<f32>,
}

impl VfxManager {
    /// A manager with these rows, and the default budget.
    pub fn new(effects: Vec<EffectRow>) -> Self {
        Self { effects: effects.into(), ..Self::default() }
    }

    /// Of the effects that are playing.
    pub(crate) fn roots(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.playing.iter().map(|playing| playing.lease.node())
    }

    pub(crate) fn mistakes(&self, resources: &ResourceManager) -> Vec<String> {
        let describe = |(at, row): (usize, &EffectRow)| {
            let mistake = match &row.prefab {
                None => "no prefab is set. Choose one or remove the row.".to_owned(),
                Some(prefab) => {
                    let name = PrefabName::of(prefab, resources).file;
                    if self.effects[..at].iter().any(|other| other.prefab == row.prefab) {
                        format!("{name} is listed twice. Remove one row.")
                    } else {
                        format!("{name} failed to load: {}", load_failure(prefab)?)
                    }
                }
            };
            Some(format!("Effect row {}: {mistake}", at + 1))
        };
        self.effects.iter().enumerate().filter_map(describe).collect()
    }

    fn is_too_far(&mut self, position: Vector3<f32>, distance: f32, graph: &Graph) -> bool {
        if distance <= 0.0 {
            return false;
        }
        let cameras = self.cameras.get_or_insert_with(|| {
            (graph.linear_iter().filter_map(|node| node.cast::<Camera>()))
                .filter(|camera| camera.is_enabled() && camera.is_globally_enabled())
                .filter_map(|camera| current_position(graph, camera.handle()))
                .collect()
        });
        !cameras.is_empty() && cameras.iter().all(|at| at.metric_distance(&position) > distance)
    }

    /// The effect, if any, that must give way to a new one. `None` if it is the new one that must.
    fn must_give_way(&self, row: &EffectRow, prefab_key: u64) -> Option<Option<usize>> {
        let same = |playing: &Playing| playing.prefab_key == prefab_key;
        let cap = row.cap as usize;
        if self.playing.len() >= cap && self.playing.iter().filter(|p| same(p)).count() >= cap {
            self.playing.iter().position(same).map(Some)
        } else if self.playing.len() >= *self.budget as usize {
            let (at, least) = self.playing.iter().enumerate().min_by_key(|(_, p)| p.priority)?;
            (least.priority <= row.priority).then_some(Some(at))
        } else {
            Some(None)
        }
    }

    fn cut_short(&mut self, at: usize, pools: &mut Pools) {
        self.stats.dropped += u64::from(pools.release(self.playing.remove(at).lease).is_ok());
    }

    fn play(&mut self, play: &PlayEffect, ctx: &mut ScriptMessageContext) -> Option<()> {
        let prefab_key = play.prefab.as_ref()?.key();
        let row = self.effects.iter().find(|row| row.prefab == play.prefab);
        let row = row.cloned().unwrap_or_default();
        let followed = current_position(&ctx.scene.graph, play.follow);
        let position = play.position.or(followed).unwrap_or_default();
        if self.is_too_far(position, row.cull_distance, &ctx.scene.graph) {
            return None;
        }
        let mut pools = ctx.pools();
        let mut leaving = self.must_give_way(&row, prefab_key)?;
        // One of its own kind frees an instance for it. Any other goes only if the spawn succeeds.
        if let Some(at) = leaving.take_if(|&mut at| self.playing[at].prefab_key == prefab_key) {
            self.cut_short(at, &mut pools);
        }
        let mut spawn = pools.spawn(&play.prefab).at(position);
        if let Some(rotation) = play.rotation {
            spawn = spawn.rotated(rotation);
        }
        if let Some(scale) = scale_of(play) {
            spawn = spawn.scaled(scale);
        }
        let lease = spawn.go().ok()?;
        leaving.into_iter().for_each(|at| self.cut_short(at, &mut pools));
        let followed = followed.map(|at| Followed {
            node: play.follow,
            lease: pools.last_lease_of(play.follow),
            offset: position - at,
        });
        if pools.keeps_state(lease) {
            let beginning = Beginning::of(&mut ctx.scene.graph, lease.node());
            ctx.pools().on_release(lease.node(), "effect", |graph| beginning.restore(graph));
        }
        nodes::dress(&mut ctx.scene.graph, lease.node(), play);
        self.playing.push(Playing {
            handle: play.handle,
            lease,
            prefab_key,
            priority: row.priority,
            end: row.end,
            age: 0.0,
            is_burst: false,
            followed,
        });
        Some(())
    }

    fn publish(&mut self, plugins: &[PluginContainer], scene: Handle<Scene>) {
        self.stats.active = self.playing.len() as u32;
        if let Some(effects) = plugin::<VfxPlugin>(plugins) {
            effects.publish(scene, self.stats);
        }
    }
}

/// The scale of the effect's root, unless that stays as in the prefab.
fn scale_of(play: &PlayEffect) -> Option<Vector3<f32>> {
    let Some(size) = play.size else { return play.scale };
    let as_made = || {
        let prefab = play.prefab.as_ref()?.state();
        let graph = &prefab.data_ref()?.get_scene().graph;
        Some(**graph[graph.get_root()].local_transform().scale())
    };
    Some(play.scale.or_else(as_made)? * size)
}

impl Playing {
    fn follow(&mut self, ctx: &mut ScriptMessageContext) {
        let Some(Followed { node, lease, offset }) = self.followed else { return };
        let mut pools = ctx.pools();
        let goes_on = pools.is_live(self.lease) && lease.is_none_or(|lease| pools.is_live(lease));
        match current_position(&ctx.scene.graph, node).filter(|_| goes_on) {
            Some(at) => move_to(&mut ctx.scene.graph, self.lease.node(), at + offset),
            None => self.followed = None,
        }
    }

    /// Returns whether the effect goes on.
    fn advance(&mut self, ctx: &mut ScriptContext) -> bool {
        if !ctx.pools().is_live(self.lease) {
            return false;
        }
        let (graph, root) = (&ctx.scene.graph, self.lease.node());
        if self.age == 0.0 && self.end == EffectEnd::WhenFinished {
            self.is_burst = nodes::is_spent(graph, root);
        }
        self.age += f64::from(ctx.dt);
        let over = match self.end {
            EffectEnd::After { seconds } => reached(self.age, seconds.into()),
            EffectEnd::WhenFinished => nodes::has_finished(graph, root, self.age, self.is_burst),
        };
        !over || ctx.pools().release(self.lease).is_err()
    }
}

impl ScriptTrait for VfxManager {
    /// Before any script starts, so that each finds the manager in charge.
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(effects) = plugin::<VfxPlugin>(&ctx.plugins) {
            effects.claim(ctx.scene_handle, ScriptId::of(ctx));
        }
        Ok(())
    }

    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let script_id = ScriptId::of(ctx);
        let first = plugin::<VfxPlugin>(&ctx.plugins)
            .map_or(script_id, |p| p.claim(ctx.scene_handle, script_id));
        self.in_charge = first == script_id;
        if self.in_charge {
            self.mistakes(ctx.resource_manager).iter().for_each(Log::err);
        } else {
            warn_second("VfxManager", first.node, ctx);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.in_charge {
            // In every frame, as removing any other script from this node ends the node's subscriptions.
            ctx.message_dispatcher.subscribe_to::<PlayEffect>(ctx.handle);
            ctx.message_dispatcher.subscribe_to::<StopEffect>(ctx.handle);
            self.cameras = None;
            self.playing.retain_mut(|playing| playing.advance(ctx));
            self.publish(&ctx.plugins, ctx.scene_handle);
            AfterScripts::request(ctx);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if AfterScripts::has_come(message, ctx) {
            for playing in &mut self.playing {
                playing.follow(ctx);
            }
        } else if let Some(play) = message.downcast_ref::<PlayEffect>().filter(|_| self.in_charge) {
            match self.play(play, ctx) {
                Some(()) => self.stats.played += 1,
                None => self.stats.dropped += 1,
            }
            self.publish(&ctx.plugins, ctx.scene_handle);
        } else if let Some(StopEffect(handle)) = message.downcast_ref() {
            let playing = self.playing.iter_mut().find(|playing| playing.handle == *handle);
            if let Some(playing) = playing.filter(|playing| ctx.pools().is_live(playing.lease)) {
                playing.end = EffectEnd::WhenFinished;
                nodes::wind_down(&mut ctx.scene.graph, playing.lease.node());
            }
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        for playing in self.playing.drain(..) {
            let _ = ctx.pools().release(playing.lease);
        }
        if let Some(effects) = plugin::<VfxPlugin>(&ctx.plugins).filter(|_| self.in_charge) {
            effects.close(ctx.scene_handle);
        }
        Ok(())
    }
}
