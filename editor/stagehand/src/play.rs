//! The editor's end of the link, for one Play.

use crate::open_scene;
use fyrox::{
    core::log::Log,
    graph::SceneGraph,
    gui::{widget::WidgetMessage, window::Window},
};
use fyrox_build_tools::EnvironmentVariable;
use fyrox_stagehand::monitor::{Figures, Link, SizeTweak, LINK_VARIABLE};
use fyroxed_base::{plugins::inspector::InspectorPlugin, utils::window_content, Editor, Mode};
use tempfile::TempDir;

pub(crate) struct Play {
    link: Link,
    pub debugger: Link,
    pub tuner: Link,
    /// The sizes at the start. Only those that have been changed since are sent.
    at_start: Vec<SizeTweak>,
    scene: fyrox::core::uuid::Uuid,
    sent: Vec<SizeTweak>,
    /// Removed with the link.
    _folder: TempDir,
}

fn sizes(editor: &Editor) -> Vec<SizeTweak> {
    let pools = open_scene::pool_rows(editor).into_iter().map(|(_, row, id)| (id, row.size));
    let swarms = open_scene::swarms(editor).into_iter().map(|(swarm, id)| (id, *swarm.capacity));
    pools.chain(swarms).map(|(prefab, size)| SizeTweak { prefab, size }).collect()
}

/// Names `folder` to the game that the editor is about to start, or withdraws the name.
fn announce(folder: Option<&TempDir>, editor: &mut Editor) {
    let build = &mut editor.settings.build;
    for (at, profile) in build.profiles.iter_mut().enumerate() {
        let variables = &mut profile.run_command.environment_variables;
        variables.retain(|variable| variable.name != LINK_VARIABLE);
        let value = folder
            .filter(|_| at == build.selected_profile)
            .map(|folder| folder.path().display().to_string());
        variables.extend(
            value.map(|value| EnvironmentVariable { name: LINK_VARIABLE.to_owned(), value }),
        );
    }
}

impl Play {
    /// Call before the game is started.
    pub fn prepare(editor: &mut Editor) -> Option<Self> {
        let folder = tempfile::Builder::new().prefix("stagehand-play-").tempdir();
        let folder = folder
            .inspect_err(|error| Log::warn(format!("Stagehand cannot watch this Play: {error}.")))
            .ok()?;
        announce(Some(&folder), editor);
        let scene = editor.scenes.current_scene_entry_ref().id;
        Some(Self {
            link: Link::editor(folder.path()),
            debugger: Link::debugger(folder.path()),
            tuner: Link::tuner(folder.path()),
            at_start: sizes(editor),
            scene,
            sent: Vec::new(),
            _folder: folder,
        })
    }

    /// Call once the game has been started, or will not be. The folder's name is not a setting to keep.
    pub fn withdraw(editor: &mut Editor) {
        announce(None, editor);
    }

    /// A build that fails or is stopped during Play leaves the game running, and the editor in Edit with
    /// no way to end it. This goes back to Play, and says whether it did.
    pub fn resume(editor: &mut Editor) -> bool {
        let Some((process, active)) = editor.running_game_process.take() else { return false };
        editor.mode = Mode::Play { process, active };
        true
    }

    /// The editor locks its inspector during Play, and fields are meant to be changed then: also those of
    /// a prefab or a file that has yet to be opened.
    pub fn unlock_inspector(editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        let window = ui
            .find_component_up::<Window>(inspector.to_base::<fyrox::gui::UiNode>())
            .map(|(window, _)| window.to_variant());
        for window in
            window.into_iter().chain([editor.world_viewer.window, editor.asset_browser.window])
        {
            ui.send(window_content(window, ui), WidgetMessage::Enabled(true));
        }
    }

    /// Sends the sizes that changed, and returns the game's figures if there are new ones.
    pub fn exchange(&mut self, editor: &Editor) -> Option<Figures> {
        if editor.scenes.current_scene_entry_ref().id == self.scene {
            let mut tweaks = sizes(editor);
            tweaks.retain(|now| {
                !self.at_start.contains(now)
                    || self.sent.iter().any(|sent| sent.prefab == now.prefab)
            });
            if tweaks != self.sent && self.link.send(&tweaks).is_ok() {
                self.sent = tweaks;
            }
        }
        self.link.receive()
    }
}
