//! The game's end of the chart debugger.

use super::{running, Link};
use crate::{
    chart::{tell, view_of, ChartCounts, Charts, InstanceId, InstanceView, Order},
    clock::{Clock, TimeHold},
};
use fyrox::scene::SceneContainer;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// Instances that are listed at once. The filter finds the others.
const MOST_LISTED: usize = 100;

/// What the editor wants. Each message says everything.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DebugRequest {
    /// Only instances whose line has this in it are listed.
    pub filter: String,
    /// The instance to show in full.
    pub watched: Option<InstanceId>,
    /// Files and states whose entry pauses the game.
    pub breakpoints: Vec<(String, String)>,
    /// Every command that the game has not confirmed, each with a rising number.
    pub commands: Vec<(u64, DebugCommand)>,
}

/// Something that the game does once.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum DebugCommand {
    /// Pauses game time.
    Pause,
    /// Ends that pause.
    Resume,
    /// Takes one step of game time, and pauses.
    Step,
    /// Tells one instance something.
    Tell(InstanceId, Order),
}

/// What the game answers.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DebugReport {
    /// Charts and machines that fit the filter: each with its name and its states.
    pub instances: Vec<(InstanceId, String, String)>,
    /// How many more fit.
    pub unlisted: usize,
    /// The watched chart, if it is still running.
    pub watched: Option<(InstanceId, InstanceView)>,
    /// The counts of every chart.
    pub counts: Vec<ChartCounts>,
    /// Whether the debugger has paused the game.
    pub is_paused: bool,
    /// The instance and the state that paused it.
    pub stopped_at: Option<(InstanceId, String)>,
    /// The number of the last command that was done.
    pub done: u64,
}

#[derive(Default)]
pub(super) struct Debugger {
    pub charts: Charts,
    pub clock: Clock,
    link: Option<Link>,
    request: DebugRequest,
    done: u64,
    pause: Option<TimeHold>,
    pauses_after_step: bool,
    stopped_at: Option<(InstanceId, String)>,
    finder: running::Finder,
}

impl Debugger {
    pub fn connect(&mut self, folder: &Path) {
        self.link = Some(Link::debugged_game(folder));
        self.charts.debug(Vec::new());
    }

    /// Call after the scripts of every update.
    pub fn end_update(&mut self) {
        if let Some(stop) = self.charts.take_breakpoint() {
            self.set_paused(true);
            self.stopped_at = Some(stop);
        } else if self.pauses_after_step && self.clock.is_stepping() {
            self.set_paused(true);
        }
    }

    /// Call after [`Self::end_update`], a few times a second.
    pub fn exchange(&mut self, scenes: &mut SceneContainer) {
        if let Some(request) = self.link.as_mut().and_then(Link::receive::<DebugRequest>) {
            self.charts.debug(request.breakpoints.clone());
            self.request = request;
        }
        // A step must be taken before the next command, or two would count as one.
        while !self.pauses_after_step {
            let Some((number, command)) =
                self.request.commands.iter().find(|(number, _)| *number > self.done).cloned()
            else {
                break;
            };
            self.done = number;
            self.obey(command, scenes);
        }
        let report = self.report(scenes);
        if let Some(link) = &mut self.link {
            // The editor may have gone, which is no concern of the game's.
            let _ = link.send(&report);
        }
    }

    fn obey(&mut self, command: DebugCommand, scenes: &mut SceneContainer) {
        match command {
            DebugCommand::Pause => self.set_paused(true),
            DebugCommand::Resume => self.set_paused(false),
            DebugCommand::Step => {
                self.set_paused(false);
                self.pauses_after_step = true;
            }
            DebugCommand::Tell(instance, order) => tell(instance, order, scenes),
        }
    }

    fn set_paused(&mut self, is_paused: bool) {
        if let Some(pause) = self.pause.take() {
            self.clock.release(pause);
        }
        self.pause = is_paused.then(|| self.clock.pause());
        (self.pauses_after_step, self.stopped_at) = (false, None);
    }

    fn report(&mut self, scenes: &mut SceneContainer) -> DebugReport {
        let mut report = DebugReport {
            watched: self.request.watched.and_then(|id| Some((id, view_of(id, scenes)?))),
            counts: self.charts.counts(),
            is_paused: self.pause.is_some() || self.pauses_after_step,
            stopped_at: self.stopped_at.clone(),
            done: self.done,
            ..DebugReport::default()
        };
        let filter = self.request.filter.trim().to_lowercase();
        self.finder.each(scenes, |found| {
            let fits = filter.is_empty()
                || format!("{} {}", found.name(), found.states()).to_lowercase().contains(&filter);
            if fits && report.instances.len() < MOST_LISTED {
                report.instances.push((found.id, found.name(), found.states()));
            } else {
                report.unlisted += usize::from(fits);
            }
        });
        report
    }
}
