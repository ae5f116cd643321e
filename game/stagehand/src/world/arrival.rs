//! A level's way from its file into play.

use super::{
    cast::Misfits,
    census::Level,
    original::{asks_to_be_saved, Original, Prefabs},
    record::FileName,
    restore::{Phase, Restore},
    service::{Entry, State},
};
use fyrox::{
    asset::manager::ResourceManager, core::pool::Handle, plugin::PluginContext, scene::Scene,
};
use std::sync::Arc;

pub(super) struct Arrival {
    pub level: Level,
    pub is_saved: bool,
    pub restore: Option<Restore>,
    pub entry: Entry,
    /// The number of the request to the levels that it answers.
    request: u64,
}

pub(super) struct Running {
    pub level: Level,
    /// False for one that only an audit looks at.
    pub is_saved: bool,
    pub entry: Entry,
    pub was_restored: bool,
    /// Of game time, since it was ready.
    pub steps: u32,
    pub misfits: Arc<Misfits>,
    /// The last request to the levels that it has been saved for.
    pub request: u64,
}

impl State {
    /// Call before the levels update.
    pub fn welcome(&mut self, ctx: &mut PluginContext) {
        let levels = self.systems.levels.clone();
        let is_given_up = |arrival: &mut Arrival| {
            arrival.request != levels.requests() || !ctx.scenes.is_valid_handle(arrival.level.scene)
        };
        if let Some(Arrival { level, restore: Some(restore), .. }) =
            self.arrival.take_if(is_given_up)
        {
            if let Ok(scene) = ctx.scenes.try_get_mut(level.scene) {
                restore.leave(&level, scene, ctx.resource_manager);
            }
        }
        if let Some(scene) = levels.incoming().filter(|&scene| scene != self.seen) {
            self.seen = scene;
            self.arrival = self.begin_arrival(scene, ctx);
        }
        let Some(arrival) = &mut self.arrival else { return };
        let has_arrived = match &mut arrival.restore {
            None => levels.current() == arrival.level.scene,
            // It has been ready for a frame, in which a loading screen could make way.
            Some(restore) if restore.phase == Phase::Done && !self.waits_for_audit => true,
            Some(restore) => {
                restore.advance(&mut arrival.level, &self.systems, ctx);
                match restore.phase {
                    Phase::Reading | Phase::Reserving | Phase::Spawning | Phase::Priming(_) => {
                        levels.delay_start()
                    }
                    Phase::Starting => levels.hold(1.0),
                    Phase::Settling(_) | Phase::Waking(_) | Phase::Correcting { .. } => {
                        levels.keep_still(false)
                    }
                    Phase::Done => levels.keep_still(true),
                }
                false
            }
        };
        if let Some(arrival) = self.arrival.take_if(|_| has_arrived) {
            self.begin_play(arrival, ctx.resource_manager);
        }
    }

    fn begin_arrival(&mut self, handle: Handle<Scene>, ctx: &mut PluginContext) -> Option<Arrival> {
        let (request, resources) = (self.systems.levels.requests(), ctx.resource_manager);
        let entry = if self.entry.0 == request { self.entry.1 } else { Entry::Door };
        let scene = ctx.scenes.try_get_mut(handle).ok().filter(|_| entry != Entry::Backdrop)?;
        let is_saved = asks_to_be_saved(&scene.graph);
        if !is_saved && !self.is_audited {
            return None;
        }
        let file = FileName::of_level(&self.systems.levels.last_path()?, resources);
        let is_running = self.running.as_ref().is_some_and(|it| it.level.original.file == file);
        let goes_on = matches!(entry, Entry::Resume | Entry::Preview)
            || (entry == Entry::Door && !is_running);
        let saved = self.section.levels.iter().find(|saved| saved.file.means(&file, resources));
        let text = saved.filter(|_| is_saved && goes_on).map(|saved| saved.state.clone());
        let original = Arc::new(Original::new(file, &scene.graph, false));
        let pools = self.systems.pools.clone();
        if is_saved {
            pools.in_scene(handle, scene, resources).keep_order();
        }
        let level = Level { scene: handle, original, prefabs: Prefabs::default(), pools };
        let restore = text.map(|text| Restore::new(text, &level, ctx));
        Some(Arrival { level, is_saved, restore, entry, request })
    }

    fn begin_play(&mut self, arrival: Arrival, resources: &ResourceManager) {
        let Arrival { level, is_saved, restore, entry, request } = arrival;
        let was_restored = restore.is_some();
        if was_restored && entry == Entry::Resume {
            if let Some(clock) = &self.section.clock {
                self.systems.clock.restore(clock, level.scene, !self.leaves_out_scale);
            }
            if let Some(random) = &self.section.random {
                self.systems.random.restore(random);
            }
        }
        let misfits = Arc::new(restore.map(|it| it.into_misfits(resources)).unwrap_or_default());
        let running = Running { level, is_saved, entry, was_restored, steps: 0, misfits, request };
        if entry == Entry::Preview {
            self.previewed = Some(running);
        } else {
            self.running = Some(running);
        }
    }
}
