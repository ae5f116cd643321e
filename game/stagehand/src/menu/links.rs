//! The statuses that the menus' buttons lead to.

use super::{prelude::*, *};
use crate::status::StatusManager;
use fyrox::scene::{graph::Graph, node::Node};
use std::path::Path;

/// Hides each of these buttons whose status the game does not have.
pub(super) fn hide_unlinked(menu: &Menu, links: &[(&str, &str)], ctx: &mut ScriptContext) {
    for (button, status) in links {
        if menu.screen().has(button) && !ctx.statuses().has(status) {
            menu.screen().set_visible(button, false);
        }
    }
}

/// The mistakes in the ready-made statuses on one node.
pub(crate) fn mistakes(node: &Node, graph: &Graph) -> Vec<String> {
    let mut mistakes = Vec::new();
    for level in node.try_get_scripts::<LoadingScreen>().map(|loading| &*loading.level) {
        if level != Path::new("") && !level.is_file() {
            mistakes
                .push(format!("LoadingScreen field Level: there is no file {}.", level.display()));
        }
    }
    let lists_node =
        |manager: &&StatusManager| manager.statuses.iter().any(|it| it.node == node.handle());
    let links = links(node);
    let mut managers = graph.linear_iter().flat_map(|it| it.try_get_scripts::<StatusManager>());
    let Some(manager) = (!links.is_empty()).then(|| managers.find(lists_node)).flatten() else {
        return mistakes;
    };
    for (field, name) in links.into_iter().filter(|(_, name)| !name.is_empty()) {
        if manager.statuses.iter().all(|entry| entry.name != name) {
            mistakes.push(format!(
                "{field}: there is no status \"{name}\". Add it to the StatusManager, or clear the field."
            ));
        }
    }
    mistakes
}

/// Each field that names a status, and that name.
fn links(node: &Node) -> Vec<(&'static str, &str)> {
    let mut links: Vec<(&'static str, &str)> = Vec::new();
    for title in node.try_get_scripts::<TitleMenu>() {
        links.push(("TitleMenu field Play", &title.play));
        links.push(("TitleMenu field Saves", &title.saves));
        links.push(("TitleMenu field Settings", &title.settings));
    }
    for loading in node.try_get_scripts::<LoadingScreen>() {
        links.push(("LoadingScreen field Next", &loading.next));
        links.push(("LoadingScreen field Failed", &loading.failed));
    }
    for playing in node.try_get_scripts::<Playing>() {
        links.push(("Playing field Pause", &playing.pause));
        links.extend(playing.overlays.iter().map(|key| ("Playing field Overlays", &*key.status)));
    }
    for pause in node.try_get_scripts::<PauseMenu>() {
        links.push(("PauseMenu field Settings", &pause.settings));
        links.push(("PauseMenu field Title", &pause.title));
    }
    for over in node.try_get_scripts::<GameOver>() {
        links.push(("GameOver field Retry", &over.retry));
        links.push(("GameOver field Title", &over.title));
    }
    for confirmation in node.try_get_scripts::<Confirmation>() {
        links.push(("Confirmation field Yes", &confirmation.yes));
    }
    links
}
