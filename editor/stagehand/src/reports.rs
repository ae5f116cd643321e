//! Choosing the `--report` files of runs.

use crate::widgets::{named, Widget};
use fyrox::gui::{
    file_browser::{FileSelectorBuilder, FileSelectorMessage},
    message::UiMessage,
    window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    UserInterface,
};
use std::path::PathBuf;

#[derive(Default)]
pub(crate) struct ReportChooser(Widget);

impl ReportChooser {
    pub fn open(&mut self, ui: &mut UserInterface) {
        let window = WindowBuilder::new(
            named("stagehand-report-chooser").with_width(360.0).with_height(440.0),
        )
        .open(false)
        .with_title(WindowTitle::text("A report, or a folder of reports"))
        .with_remove_on_close(true);
        self.0 =
            FileSelectorBuilder::new(window).with_path("./").build(&mut ui.build_ctx()).to_base();
        ui.send(
            self.0,
            WindowMessage::Open {
                alignment: WindowAlignment::Center,
                modal: true,
                focus_content: true,
            },
        );
        ui.send(self.0, FileSelectorMessage::FocusCurrentPath);
    }

    /// The file that `message` chooses, or the `.json` files of the folder that it does.
    pub fn chosen(&self, message: &UiMessage) -> Vec<PathBuf> {
        // The selector sends this to itself, where other widgets post theirs.
        let Some(FileSelectorMessage::Commit(path)) = message.data_for(self.0) else {
            return Vec::new();
        };
        let Ok(entries) = std::fs::read_dir(path) else { return vec![path.clone()] };
        let files = entries.flatten().map(|entry| entry.path());
        files.filter(|file| file.extension().is_some_and(|extension| extension == "json")).collect()
    }
}
