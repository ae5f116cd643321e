//! Reads a scene file in the background. Whatever goes wrong comes back as a line that names it.

use super::{
    cycles::break_cycles,
    damage::{guarded, is_tree},
};
use crate::{
    engine::nesting::{self, MAX_SCENE_BYTES},
    files::without_bom,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{dyntype::DynTypeConstructorContainer, instant::Instant, visitor::Visitor},
    engine::SerializationContext,
    scene::{Scene, SceneLoader},
};
use std::{
    path::{Path, PathBuf},
    sync::{mpsc, Arc},
    time::Duration,
};

/// With no resource finishing for this long, look for files that wait for each other.
const SUSPICIOUS: Duration = Duration::from_millis(250);

/// With no resource finishing for this long, give up.
const HOPELESS: Duration = Duration::from_secs(60);

pub(crate) struct SceneRead {
    path: PathBuf,
    result: mpsc::Receiver<Result<Scene, String>>,
    resources: ResourceManager,
    loaded_before: usize,
    stall: Stall,
}

impl SceneRead {
    pub fn start(
        path: &Path,
        resources: &ResourceManager,
        scripts: &Arc<SerializationContext>,
        types: &Arc<DynTypeConstructorContainer>,
    ) -> Self {
        let (sender, result) = mpsc::channel();
        let loaded_before = resources.state().count_loaded_resources();
        let reading = read(path.to_owned(), resources.clone(), scripts.clone(), types.clone());
        resources.task_pool().spawn_task(async move {
            let result = guarded(reading).await;
            let _ = sender.send(result.unwrap_or_else(|| Err("it is damaged".to_owned())));
        });
        Self {
            path: path.to_owned(),
            result,
            resources: resources.clone(),
            loaded_before,
            stall: Stall::new(resources),
        }
    }

    /// The share of the resources found so far that have loaded.
    pub fn progress(&self) -> f32 {
        let state = self.resources.state();
        let loaded = state.count_loaded_resources().saturating_sub(self.loaded_before);
        loaded as f32 / (loaded + state.count_pending_resources() + 1) as f32
    }

    pub fn poll(&mut self) -> Option<Result<Scene, String>> {
        // A scene does not wait for what its resources load in turn, but its scripts would.
        let settled = self.resources.state().count_pending_resources() == 0;
        let result = settled.then(|| self.result.try_recv().ok()).flatten();
        let result = result.or_else(|| self.watch_for_stall().map(Err))?;
        Some(result.map_err(|cause| format!("Cannot load {}: {cause}.", self.path.display())))
    }

    pub fn wait(mut self) -> Result<Scene, String> {
        loop {
            match self.poll() {
                Some(result) => return result,
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        }
    }

    fn watch_for_stall(&mut self) -> Option<String> {
        let is_hopeless = self.stall.is_hopeless(&self.resources);
        is_hopeless.then(|| "a resource that it uses never finished loading".to_owned())
    }
}

async fn read(
    path: PathBuf,
    resources: ResourceManager,
    scripts: Arc<SerializationContext>,
    types: Arc<DynTypeConstructorContainer>,
) -> Result<Scene, String> {
    if std::fs::metadata(&path).is_ok_and(|file| !file.is_file() || file.len() > MAX_SCENE_BYTES) {
        return Err(format!("it is not a file of at most {} MiB", MAX_SCENE_BYTES >> 20));
    }
    let bytes = resources.resource_io().load_file(&path).await.map_err(|e| e.to_string())?;
    // For an engine with no `Stagehand`, whose files are not guarded.
    if let Some(cause) = nesting::refusal(without_bom(&bytes)) {
        return Err(cause);
    }
    let loader = {
        let mut visitor = Visitor::load_from_memory(without_bom(&bytes))
            .map_err(|error| format!("it is cut short, damaged or not a scene ({error})"))?;
        SceneLoader::load("Scene", scripts, types, resources, &mut visitor, None)
            .map_err(|error| format!("it is not a scene ({error})"))?
    };
    let scene = loader.finish().await;
    is_tree(&scene.graph).then_some(scene).ok_or_else(|| "its hierarchy is damaged".to_owned())
}

/// Returns when nothing is loading any more, or nothing has finished for too long.
pub(crate) fn wait_for_resources(resources: &ResourceManager) {
    let mut stall = Stall::new(resources);
    while resources.state().count_pending_resources() > 0 && !stall.is_hopeless(resources) {
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// Notices that resources have stopped arriving.
struct Stall {
    last_count: usize,
    last_progress: Instant,
    searched: bool,
}

impl Stall {
    fn new(resources: &ResourceManager) -> Self {
        let last_count = resources.state().count_loaded_resources();
        Self { last_count, last_progress: Instant::now(), searched: false }
    }

    fn is_hopeless(&mut self, resources: &ResourceManager) -> bool {
        if resources.state().count_loaded_resources() != self.last_count {
            *self = Self::new(resources);
        }
        let stalled = self.last_progress.elapsed();
        if stalled > SUSPICIOUS && !std::mem::replace(&mut self.searched, true) {
            break_cycles(resources);
        }
        stalled > HOPELESS
    }
}
