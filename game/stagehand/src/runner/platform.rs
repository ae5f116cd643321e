//! What a run does differently in a browser.

#[cfg(target_arch = "wasm32")]
pub(super) use browser::*;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use desktop::*;

#[cfg(not(target_arch = "wasm32"))]
mod desktop {
    use fyrox::{
        asset::manager::ResourceManager, core::watcher::FileSystemWatcher, dpi::LogicalSize,
        engine::GraphicsContext, window::WindowAttributes,
    };
    use std::{ffi::OsString, io::Write, time::Duration};

    pub fn command_line() -> Vec<OsString> {
        std::env::args_os().collect()
    }

    pub fn complain(line: &str) {
        // The reader may have gone, as with `| head`.
        let _ = writeln!(std::io::stderr(), "{line}");
    }

    pub fn window() -> WindowAttributes {
        WindowAttributes::default()
            .with_inner_size(LogicalSize::new(1280, 720))
            .with_min_inner_size(LogicalSize::new(400, 300))
    }

    pub fn fit_window(_: &GraphicsContext) {}

    pub fn open_files(_: &ResourceManager) -> Result<(), String> {
        Ok(())
    }

    pub fn list_files(_: &ResourceManager) -> Result<(), String> {
        Ok(())
    }

    /// Files that are saved in the editor during Play are loaded again.
    pub fn watch_files(resources: &ResourceManager) {
        resources.state().set_watcher(FileSystemWatcher::new("data", Duration::from_secs(1)).ok());
    }

    pub fn announce_end(_: Option<&str>) {}
}

#[cfg(target_arch = "wasm32")]
mod browser {
    use crate::web::{page, Pack};
    use fyrox::{asset::manager::ResourceManager, window::WindowAttributes};
    use std::ffi::OsString;

    pub(in crate::runner) use page::{complain, end as announce_end, fit_canvas as fit_window};

    pub fn command_line() -> Vec<OsString> {
        let words = ["executor".to_owned()].into_iter().chain(page::flags());
        words.map(OsString::from).collect()
    }

    /// The page's style gives it its size.
    pub fn window() -> WindowAttributes {
        WindowAttributes::default()
    }

    pub fn open_files(resources: &ResourceManager) -> Result<(), String> {
        Pack::install(resources)
    }

    pub fn list_files(resources: &ResourceManager) -> Result<(), String> {
        Pack::scan(resources)
    }

    pub fn watch_files(_: &ResourceManager) {}
}
