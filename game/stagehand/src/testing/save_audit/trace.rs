//! What the first engine saw and did after the save.

use crate::{
    input::Handover,
    runner::HeadlessRun,
    world::{flatten_json, Observation},
    Stagehand,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The nodes that have changed in a frame, each with all its fields, or with `None` if it is gone.
pub(super) type Changes = BTreeMap<String, Option<BTreeMap<String, String>>>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Trace {
    pub(super) saved_at: u64,
    pub(super) has_saved_level: bool,
    /// The current one, and then its overlays.
    pub(super) statuses: Vec<String>,
    pub(super) input: Handover,
    pub(super) frames: Vec<Changes>,
    #[serde(skip)]
    last: Observation,
}

impl Trace {
    pub(super) fn begin(kit: &Stagehand) -> Self {
        kit.controls.begin_handover();
        Self {
            saved_at: kit.controls.frame(),
            has_saved_level: kit.world.has_saved_level_running(),
            statuses: statuses(kit),
            input: Handover::default(),
            frames: Vec::new(),
            last: Observation::new(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    pub(super) fn add_frame(&mut self, run: &mut HeadlessRun) {
        let now = observe(run);
        let gone = self.last.keys().filter(|node| !now.contains_key(*node));
        let mut changes: Changes = gone.map(|node| (node.clone(), None)).collect();
        let changed = now.iter().filter(|(node, fields)| self.last.get(*node) != Some(fields));
        changes.extend(changed.map(|(node, fields)| (node.clone(), Some(fields.clone()))));
        self.frames.push(changes);
        self.last = now;
    }
}

pub(super) fn statuses(kit: &Stagehand) -> Vec<String> {
    kit.statuses.current().into_iter().chain(kit.statuses.overlays()).collect()
}

/// The level, and what a save would hold besides.
pub(super) fn observe(run: &mut HeadlessRun) -> Observation {
    let mut seen = run.kit.world.observe(&mut run.headless.engine);
    let sections = run.kit.saves.with(|saves| saves.sections_as_json()).unwrap_or_default();
    for (name, data) in &sections {
        flatten_json("", data, seen.entry(format!("Section \"{name}\"")).or_default());
    }
    seen
}
