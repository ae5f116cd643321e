//! Opening a scene where `Levels` cannot.

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginContext},
};

/// Opens a scene at the start with the engine's own loader. It is for the executors that have no
/// runner and no file system: those of the web and Android.
#[derive(Visit, Reflect, Debug, Clone)]
pub struct FirstScene {
    path: String,
}

impl FirstScene {
    /// Opens the scene at `path`, unless the executor names another.
    pub fn new(path: &str) -> Self {
        Self { path: path.to_owned() }
    }
}

impl Plugin for FirstScene {
    fn init(&mut self, scene_path: Option<&str>, mut ctx: PluginContext) -> GameResult {
        ctx.load_scene_or_ui::<Self>(scene_path.unwrap_or(&self.path));
        Ok(())
    }
}
