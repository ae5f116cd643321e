//! The script that listens for play messages and sees each effect to its end.

use super::{
    nodes,
    playing::{Fade, Followed, Playing},
    request::{PlayEffect, StopEffect},
    rewind::Beginning,
    tally::Tally,
    views::Views,
    EffectDetail, EffectEnd, EffectHandle, EffectRow, EffectStats, Quality, VfxPlugin, VfxStats,
};
use crate::{
    context::plugin,
    frame::AfterScripts,
    macros::derives::*,
    manager::{warn_second, ScriptId},
    pool::PoolAccess,
    pool::Pools,
    prefab::{load_failure, PrefabName},
    space::current_position,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector3, log::Log, pool::Handle},
    plugin::{error::GameResult, PluginContainer},
    resource::model::ModelResource,
    scene::{node::Node, Scene},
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
        /// Leave out an effect that no camera would see, unless it follows a node or plays until finished.
        cull_off_screen: bool,
        /// Metres beyond the edge of the picture within which an effect counts as seen.
        #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
        cull_margin: f32 = 3.0,
        /// The share of each cap, of the budget and of the particles that Medium quality keeps.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        medium_share: f32 = 0.6,
        /// The share that Low quality keeps.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        low_share: f32 = 0.3,
        /// Effects that lower qualities leave out, or play a simpler one for.
        details: Vec<EffectDetail>,
    }
    running {
        in_charge: bool,
        /// Oldest first.
        playing: Vec<Playing>,
        stats: VfxStats,
                tallies: Vec<(u64, Tally)>,
        /// Seconds of game time since it started.
        now: f64,
        /// The last request that it has heard.
        last_heard: EffectHandle,
        /// What the cameras see, once an effect has asked in this frame.
        views: Option<Views>,
    }
}

/// Why an effect must give way to a new one, or the new one is not played.
#[derive(Clone, Copy, PartialEq)]
enum Limit {
    Cap,
    Budget,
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
        let mut mistakes: Vec<String> =
            self.effects.iter().enumerate().filter_map(describe).collect();
        for (_, number) in self.details.iter().zip(1..).filter(|(row, _)| row.prefab.is_none()) {
            mistakes.push(format!(
                "Details row {number}: no prefab is set. Choose one or remove the row."
            ));
        }
        mistakes
    }

    pub(super) fn effect_stats(&self) -> impl Iterator<Item = EffectStats> + '_ {
        self.tallies.iter().map(|(_, tally)| tally.stats.clone())
    }

    pub(super) fn is_playing(&self, effect: EffectHandle) -> bool {
        effect.0 > self.last_heard.0 || self.playing.iter().any(|playing| playing.handle == effect)
    }

    fn share_at(&self, quality: Quality) -> f32 {
        let share = match quality {
            Quality::Low => *self.low_share,
            Quality::Medium => *self.medium_share,
            Quality::High => 1.0,
        };
        if share < 1.0 {
            share.max(0.0)
        } else {
            1.0
        }
    }

    fn tally_of(&mut self, prefab: &ModelResource, resources: &ResourceManager) -> usize {
        self.tallies.iter().position(|(key, _)| *key == prefab.key()).unwrap_or_else(|| {
            let mut tally = Tally::default();
            tally.stats.prefab = PrefabName::of(prefab, resources).path;
            tally.stats.prefab_id = prefab.resource_uuid();
            self.tallies.push((prefab.key(), tally));
            self.tallies.len() - 1
        })
    }

    fn is_culled(
        &mut self,
        play: &PlayEffect,
        position: Vector3<f32>,
        row: &EffectRow,
        ctx: &ScriptMessageContext,
    ) -> bool {
        // Any other may well come into view.
        let is_brief =
            play.follow.is_none() && play.fade.is_none() && row.end != EffectEnd::WhenFinished;
        let (by_distance, by_view) = (row.cull_distance > 0.0, *self.cull_off_screen && is_brief);
        if !by_distance && !by_view {
            return false;
        }
        let views = self.views.get_or_insert_with(|| Views::of(ctx.scene, ctx.graphics_context));
        (by_distance && views.is_farther(position, row.cull_distance))
            || (by_view && views.is_off_screen(position, *self.cull_margin))
    }

    /// The limit that a new effect meets, if any, and the effect that gives way to it, if any does.
    fn limit_met(
        &self,
        row: &EffectRow,
        tally: usize,
        share: f32,
    ) -> Option<(Limit, Option<usize>)> {
        let scaled = |count: u32| (count as f32 * share).ceil() as usize;
        if self.tallies[tally].1.stats.active as usize >= scaled(row.cap) {
            Some((Limit::Cap, self.playing.iter().position(|playing| playing.tally == tally)))
        } else if self.playing.len() >= scaled(*self.budget) {
            let least = self.playing.iter().enumerate().min_by_key(|(_, it)| it.priority);
            let least = least.filter(|(_, least)| least.priority <= row.priority);
            Some((Limit::Budget, least.map(|(at, _)| at)))
        } else {
            None
        }
    }

    /// Counts a copy that has had only `age` seconds.
    fn count_loss(&mut self, limit: Limit, tally: usize, end: EffectEnd, age: f64) {
        let tally = &mut self.tallies[tally].1;
        let whole = match end {
            EffectEnd::After { seconds } => f64::from(seconds),
            EffectEnd::WhenFinished => tally.longest.max(1.0),
        };
        match limit {
            Limit::Cap => tally.cut_by_cap(self.now + whole - age),
            Limit::Budget => tally.stats.over_budget += 1,
        }
        tally.note_demand(self.now);
    }

    fn cut_short(&mut self, at: usize, limit: Limit, pools: &mut Pools) {
        let playing = self.playing.remove(at);
        self.tallies[playing.tally].1.stats.active -= 1;
        if pools.release(playing.lease).is_ok() {
            self.stats.dropped += 1;
            self.count_loss(limit, playing.tally, playing.end, playing.age);
        }
    }

    fn play(&mut self, play: &PlayEffect, ctx: &mut ScriptMessageContext) -> Option<()> {
        let quality = plugin::<VfxPlugin>(&ctx.plugins).map(VfxPlugin::quality).unwrap_or_default();
        let detail = self.details.iter().find(|detail| detail.prefab == play.prefab);
        let prefab = match detail.filter(|detail| quality < detail.least_quality) {
            Some(detail) => detail.simpler.clone(),
            None => play.prefab.clone(),
        };
        let tally = self.tally_of(prefab.as_ref().or(play.prefab.as_ref())?, ctx.resource_manager);
        let row = self.effects.iter().find(|row| row.prefab == prefab);
        let mut row = row.cloned().unwrap_or_default();
        row.end = play.fade.map_or(row.end, |(seconds, _)| EffectEnd::After { seconds });
        self.tallies[tally].1.stats.cap = row.cap;
        let followed = current_position(&ctx.scene.graph, play.follow);
        let position = play.position.or(followed).unwrap_or_default();
        if prefab.is_none() || self.is_culled(play, position, &row, ctx) {
            self.tallies[tally].1.stats.culled += 1;
            return None;
        }

        let (share, mut pools) = (self.share_at(quality), ctx.pools());
        let mut leaving = None;
        match self.limit_met(&row, tally, share) {
            // One of its own kind frees an instance for it. Any other goes only if the spawn succeeds.
            Some((limit, Some(at))) if self.playing[at].tally == tally => {
                self.cut_short(at, limit, &mut pools)
            }
            Some((_, Some(at))) => leaving = Some(at),
            Some((limit, None)) => {
                self.count_loss(limit, tally, row.end, 0.0);
                return None;
            }
            None => (),
        }
        let mut spawn = pools.spawn(&prefab).at(position);
        if let Some(rotation) = play.rotation {
            spawn = spawn.rotated(rotation);
        }
        if let Some(scale) = scale_of(play, prefab.as_ref()?) {
            spawn = spawn.scaled(scale);
        }
        let lease = spawn.go().inspect_err(|_| self.tallies[tally].1.stats.unspawned += 1).ok()?;
        if let Some(at) = leaving {
            self.cut_short(at, Limit::Budget, &mut pools);
        }
        let followed = followed.map(|at| Followed {
            node: play.follow,
            lease: pools.last_lease_of(play.follow),
            offset: position - at,
        });
        if pools.keeps_state(lease) {
            let beginning = Beginning::of(&mut ctx.scene.graph, lease.node());
            ctx.pools().on_release(lease.node(), "effect", |graph| beginning.restore(graph));
        }
        let graph = &mut ctx.scene.graph;
        nodes::dress(graph, lease.node(), play);
        nodes::thin_out(graph, lease.node(), share);
        let fade = |(_, seconds)| Fade { seconds, colors: nodes::colors(graph, lease.node()) };
        self.playing.push(Playing {
            handle: play.handle,
            lease,
            tally,
            priority: row.priority,
            end: row.end,
            age: 0.0,
            is_burst: false,
            followed,
            fade: play.fade.map(fade),
        });
        let tally = &mut self.tallies[tally].1;
        tally.stats.played += 1;
        tally.stats.active += 1;
        tally.note_demand(self.now);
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
fn scale_of(play: &PlayEffect, prefab: &ModelResource) -> Option<Vector3<f32>> {
    let Some(size) = play.size else { return play.scale };
    let as_made = || {
        let prefab = prefab.state();
        let graph = &prefab.data_ref()?.get_scene().graph;
        Some(**graph[graph.get_root()].local_transform().scale())
    };
    Some(play.scale.or_else(as_made)? * size)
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
            self.views = None;
            self.now += f64::from(ctx.dt);
            self.playing.retain_mut(|playing| {
                let (goes_on, tally) = (playing.advance(ctx), &mut self.tallies[playing.tally].1);
                tally.longest = tally.longest.max(playing.age);
                tally.stats.active -= u32::from(!goes_on);
                goes_on
            });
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
            self.last_heard = play.handle;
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
