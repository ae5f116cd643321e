//! The Chart window: the graph editor, and the debugger beside it.

mod debugger;
mod edits;
mod opener;
mod picture;
mod selection;
mod tools;
mod window;

pub(crate) use selection::{ChartSelection, Part};
pub(crate) use window::ChartWindow;

use fyrox::{asset::manager::ResourceManager, core::futures::executor::block_on};
use fyrox_stagehand::chart::{ChartResource, Statechart};
use std::path::{Path, PathBuf};

pub(crate) fn is_chart(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "chart" || extension == "scxml")
}

/// A copy of what the resource holds, once it has loaded.
pub(crate) fn contents(chart: &ChartResource) -> Option<Statechart> {
    block_on(chart.clone()).ok()?.state().data_ref().cloned()
}

pub(crate) fn project_charts(resources: &ResourceManager) -> Vec<PathBuf> {
    let registry = resources.state().resource_registry.clone();
    let mut paths: Vec<PathBuf> = registry
        .lock()
        .inner()
        .values()
        .filter(|path| is_chart(path) && path.is_file())
        .cloned()
        .collect();
    paths.sort();
    paths
}
