//! The report of a run, and the log that goes into it.

use super::Run;
use crate::{
    inventory::{Pickup, Stack},
    random::stable_hash,
    swarm::{Swarm, Swarms},
    testing::Complaints,
    Stagehand,
};
use fyrox::{
    core::instant::Instant, graph::SceneGraph, plugin::PluginContext, scene::graph::Graph,
};
use serde_json::{json, Value};
use std::{collections::BTreeMap, path::Path};

/// Frame times are counted in buckets, each this much wider than the one before.
const BUCKET_RATIO: f64 = 1.01;

pub(super) struct Reporter {
    log: Complaints,
    silent: bool,
    frame_began: Option<Instant>,
    frame_times: BTreeMap<i32, u64>,
    first_inventory: Option<BTreeMap<String, i64>>,
    gathered: Value,
}

impl Reporter {
    pub fn new() -> Self {
        Self {
            log: Complaints::listen(),
            silent: false,
            frame_began: None,
            frame_times: BTreeMap::new(),
            first_inventory: None,
            gathered: json!({}),
        }
    }

    /// Prints nothing more: the run is about to end with one line of its own.
    pub fn silence(&mut self) {
        self.silent = true;
    }

    pub fn print_log(&mut self) {
        for line in self.log.read().iter().filter(|_| !self.silent) {
            super::platform::complain(line);
        }
    }

    /// Ends the timing of the last frame, and begins that of this one if it is `counted`.
    pub fn time_frame(&mut self, counted: bool) {
        if let Some(began) = std::mem::replace(&mut self.frame_began, counted.then(Instant::now)) {
            let milliseconds = (began.elapsed().as_secs_f64() * 1000.0).max(1e-4);
            *self.frame_times.entry(milliseconds.log(BUCKET_RATIO).ceil() as i32).or_default() += 1;
        }
    }

    fn frame_ms(&self, share: f64) -> f64 {
        let mut left = (self.frame_times.values().sum::<u64>() as f64 * share).ceil() as u64;
        let bucket = self.frame_times.iter().find(|(_, &count)| {
            left = left.saturating_sub(count);
            left == 0
        });
        bucket.map_or(0.0, |(&bucket, _)| (BUCKET_RATIO.powi(bucket) * 1e4).round() / 1e4)
    }

    pub fn note_first_inventory(&mut self, kit: &Stagehand) {
        self.first_inventory.get_or_insert_with(|| totals(kit));
    }

    pub fn gather(&mut self, frames: u64, run: &Run, kit: &Stagehand, ctx: &mut PluginContext) {
        self.time_frame(false);
        let level = kit.levels.current();
        let mut scene = ctx.scenes.try_get_mut(level).ok();
        let pools = scene
            .as_mut()
            .map(|scene| kit.pools.in_scene(level, scene, ctx.resource_manager).stats());
        // The change, not the contents, so that what an earlier run left in the save does not count.
        let mut gained = totals(kit);
        for (item, count) in self.first_inventory.clone().unwrap_or_else(|| gained.clone()) {
            *gained.entry(item).or_default() -= count;
        }
        gained.retain(|_, count| *count != 0);
        let status = json!({
            "current": kit.statuses.current(),
            "overlays": kit.statuses.overlays(),
            "history": kit.statuses.history(),
        });
        let pickups = scene.as_ref().map_or(0, |scene| count_pickups(&scene.graph));
        let swarms = scene.as_deref().map(Swarms::stats).unwrap_or_default();
        let projectiles = scene.as_ref().map(|scene| projectiles(&scene.graph)).unwrap_or_default();
        let run = run.state();
        let mut state = vec![json!(kit.random.seed()), status.clone()];
        state.extend(run.hashed.iter().map(|(_, value)| value.clone()));
        state.extend([json!(gained), json!(scene.map(|scene| poses(&scene.graph)))]);
        state.extend(projectiles);
        let (entered, taken) = chart_counts(kit);
        let save_slot = kit.saves.current_slot();
        let player = kit.inventories.player();
        let player = player.lock();
        let slots = player.stacks().map(|(slot, stack)| {
            let mut described = describe(stack);
            described["slot"] = json!(slot);
            described
        });
        self.gathered = json!({
            "frames": frames,
            "seed": kit.random.seed(),
            "state_hash": format!("{:016x}", stable_hash(Value::from(state).to_string().as_bytes())),
            "frame_ms": {"p50": self.frame_ms(0.5), "p99": self.frame_ms(0.99), "max": self.frame_ms(1.0)},
            "status": status,
            "level_id": kit.levels.file_of(level, ctx.resource_manager),
            "pools": pools.unwrap_or_default(),
            "vfx": kit.effects.stats(level),
            "inventory": slots.collect::<Vec<_>>(),
            "equipment": equipment(kit),
            "held_slot": player.held_slot(),
            "save_slot": save_slot,
            "pickups": pickups,
            "swarms": swarms,
            "feel": feel_counts(kit),
            "charts": entered,
            "chart_transitions": taken,
        });
        for (key, value) in &run.reported {
            if self.gathered.get(key).is_none() {
                self.gathered[key] = value.clone();
            }
        }
    }

    pub fn write(&mut self, path: &Path) -> Result<(), String> {
        self.gathered["warnings"] = self.log.warnings.clone().into();
        self.gathered["errors"] = self.log.errors.clone().into();
        std::fs::write(path, format!("{:#}\n", self.gathered))
            .map_err(|error| format!("Cannot write {}: {error}.", path.display()))
    }
}

fn describe(stack: &Stack) -> Value {
    let mut described = json!({"item": stack.item().id(), "count": stack.count()});
    if !stack.data().is_empty() {
        described["data"] = json!(stack.data());
    }
    described
}

/// By file: the states that were entered, and every transition, each with how often.
fn chart_counts(kit: &Stagehand) -> (Value, Value) {
    let (mut entered, mut taken) = (json!({}), json!({}));
    for mut counts in kit.charts.counts() {
        counts.states.retain(|_, times| *times > 0);
        entered[&counts.file] = json!(counts.states);
        taken[&counts.file] = json!(counts.transitions);
    }
    (entered, taken)
}

/// How often each kind of feedback has been played. Every tween counts, whatever has started it.
fn feel_counts(kit: &Stagehand) -> BTreeMap<String, u64> {
    let mut counts = kit.feel.counts();
    counts.insert("tween".to_owned(), kit.tweens.played());
    for kind in ["text", "slow-motion"] {
        counts.entry(kind.to_owned()).or_default();
    }
    counts
}

/// The filled slots, by name.
fn equipment(kit: &Stagehand) -> BTreeMap<String, Value> {
    let Some(equipment) = kit.inventories.equipment_if_any() else { return BTreeMap::new() };
    let equipment = equipment.lock();
    let named = |(slot, stack)| Some((equipment.slot_name(slot)?.to_owned(), describe(stack)));
    equipment.stacks().filter_map(named).collect()
}

/// How many the player has of each item. Stacks with data of their own are counted apart.
fn totals(kit: &Stagehand) -> BTreeMap<String, i64> {
    let player = kit.inventories.player();
    let player = player.lock();
    let mut totals = BTreeMap::new();
    for (_, stack) in player.stacks() {
        let data = if stack.data().is_empty() { String::new() } else { stack.data().to_string() };
        *totals.entry(format!("{}{data}", stack.item().id())).or_default() +=
            i64::from(stack.count());
    }
    for (slot, stack) in equipment(kit) {
        totals.insert(format!("(equipped) {slot} {stack}"), 1);
    }
    totals.insert("(held slot)".to_owned(), player.held_slot().map_or(0, |slot| slot.0 as i64));
    totals
}

/// Where every node is, in no order of the graph's. Meshes are left out, as worker threads may
/// decide when generated ones appear.
fn poses(graph: &Graph) -> Vec<String> {
    let pose = |(_, node): (_, &fyrox::scene::node::Node)| {
        let transform = node.local_transform();
        json!([
            node.name(),
            transform.position().as_slice(),
            transform.rotation().coords.as_slice()
        ])
    };
    let mut poses: Vec<String> = graph
        .traverse_iter(graph.get_root())
        .filter(|(_, node)| !node.is_mesh())
        .map(|node| pose(node).to_string())
        .collect();
    poses.sort();
    poses
}

/// A hash for each swarm that has projectiles.
fn projectiles(graph: &Graph) -> Vec<Value> {
    let swarms = graph.linear_iter().filter_map(|node| node.cast::<Swarm>());
    let mut hashes: Vec<u64> =
        swarms.filter(|swarm| swarm.live() > 0).map(Swarm::state_hash).collect();
    hashes.sort_unstable();
    hashes.into_iter().map(Value::from).collect()
}

fn count_pickups(graph: &Graph) -> usize {
    let in_play = graph.linear_iter().filter(|node| node.is_globally_enabled());
    in_play.flat_map(|node| node.try_get_scripts::<Pickup>()).count()
}
