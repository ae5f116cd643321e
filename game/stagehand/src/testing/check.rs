//! Finds the mistakes in a project's files without playing it.

#[cfg(feature = "items")]
use super::item_check;
#[cfg(all(feature = "text", not(target_arch = "wasm32")))]
use super::text_check;
use super::{
    file_ids,
    scene_check::{broken, lost_scripts, scene_mistakes},
    Headless, OwnChecks,
};
use crate::{files::project_files, scene_file::is_scene};
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    core::futures::executor::block_on,
    gui::UserInterface,
};

/// Loads every file of the open project, and returns a line for each mistake.
pub fn check_project(run: &Headless, own_checks: OwnChecks) -> Vec<String> {
    let resources = &run.engine.resource_manager;
    let mut mistakes = file_ids::meta_mistakes(resources);
    mistakes.extend(file_ids::cycles(resources));
    // This loads their world prefabs, which must come before any scene is looked at.
    #[cfg(feature = "items")]
    let in_items = item_check::item_mistakes(resources);
    crate::scene_file::wait_for_resources(resources);
    #[cfg(all(feature = "text", not(target_arch = "wasm32")))]
    let fonts = crate::text::ShippedFonts::of(resources);
    for path in project_files(resources) {
        #[cfg(feature = "items")]
        if crate::inventory::is_item(&path) {
            continue;
        }
        let mut found = Vec::new();
        if is_scene(&path) {
            match run.read_scene(&path) {
                Err(cause) => mistakes.push(cause),
                Ok(scene) => {
                    let in_nodes = [
                        lost_scripts(&path, &scene),
                        scene_mistakes(&scene, resources, own_checks),
                    ];
                    found.extend(in_nodes.into_iter().flatten().map(|(_, line)| line));
                    #[cfg(all(feature = "text", not(target_arch = "wasm32")))]
                    found.extend(text_check::scene_mistakes(&scene, &fonts));
                }
            }
        } else {
            match block_on(resources.request_untyped(&path)) {
                Err(cause) => mistakes.push(format!("Cannot load {}: {cause}", path.display())),
                Ok(resource) => {
                    found.extend(resource_mistakes(&resource, resources));
                    #[cfg(all(feature = "text", not(target_arch = "wasm32")))]
                    found.extend(text_check::file_mistakes(&resource, &fonts));
                }
            }
        }
        mistakes.extend(found.iter().map(|line| format!("{}: {line}", path.display())));
    }
    #[cfg(feature = "items")]
    mistakes.extend(in_items);
    #[cfg(all(feature = "items", feature = "text", not(target_arch = "wasm32")))]
    mistakes.extend(text_check::item_mistakes(resources, &fonts));
    mistakes
}

#[allow(clippy::mutable_key_type)] // Resources hash by address, which never changes.
fn resource_mistakes(resource: &UntypedResource, resources: &ResourceManager) -> Vec<String> {
    let mut mistakes = Vec::new();
    #[cfg(feature = "items")]
    mistakes.extend(item_check::file_mistakes(resource));
    #[cfg(feature = "chart")]
    if let Some(chart) = resource.try_cast::<crate::chart::Statechart>() {
        let chart = chart.data_ref().clone();
        mistakes.extend(chart.problems(Some(resources)).iter().map(ToString::to_string));
    }
    #[cfg(feature = "feel")]
    if let Some(list) = resource.try_cast() {
        mistakes.extend(crate::feel::CueList::mistakes(&list, resources));
    }
    #[cfg(feature = "actions")]
    if let Some(map) = resource.try_cast::<crate::input::InputMap>() {
        mistakes.extend(map.data_ref().mistakes());
    }
    #[cfg(feature = "text")]
    if let Some(words) = resource.try_cast::<crate::text::Words>() {
        mistakes.extend(words.data_ref().mistakes());
    }
    if let Some(screen) = resource.try_cast::<UserInterface>() {
        let used = screen.data_ref().collect_used_resources();
        mistakes.extend(used.iter().filter_map(|used| broken(used, resources)));
    }
    mistakes
}
