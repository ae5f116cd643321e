//! Where the Stagehand window is among the editor's own, from one start to the next.

use crate::{local_files, widgets::Widget};
use fyrox::{
    core::ImmutableString,
    graph::SceneGraph,
    gui::{
        dock::{
            config::{
                DockingManagerLayoutDescriptor as Layout, MultiWindowDescriptor,
                SplitTilesDescriptor, TileContentDescriptor as Content, TileDescriptor,
            },
            DockingManagerMessage,
        },
        widget::WidgetMessage,
        Orientation::{self, Horizontal, Vertical},
    },
};
use fyroxed_base::Editor;

/// A layout refers to windows by their names.
pub(crate) const WINDOW: &str = "Stagehand";
const LOG: &str = "LogPanel";

const FILE: &str = "layout.json";

/// The share of the editor's height that is above the window.
const UPPER_SHARE: f32 = 0.66;

#[derive(Default)]
pub(crate) struct Dock {
    /// `None` until the editor has been arranged.
    remembered: Option<Layout>,
}

impl Dock {
    /// Arranges the editor as it was left. Call it once the editor has laid itself out.
    pub fn arrange(&mut self, editor: &mut Editor) {
        editor.default_layout.root_tile_descriptor = Some(TileDescriptor { content: usual() });
        if let Some(saved) = &mut editor.settings.data_mut().windows.layout {
            make_place(saved);
        }
        let usual = editor.settings.windows.layout.as_ref().unwrap_or(&editor.default_layout);
        let mut layout = local_files::read(FILE).unwrap_or_else(|| usual.clone());
        make_place(&mut layout);
        apply(layout.clone(), editor);
        self.remembered = Some(layout);
    }

    /// Writes the layout if it has changed, and nothing is being dragged.
    pub fn remember(&mut self, editor: &Editor) {
        let Some(remembered) = &mut self.remembered else { return };
        let layout = present(editor);
        let is_dragging = editor.engine.user_interfaces.first().captured_node().is_some();
        if layout != *remembered && !is_dragging && has_place(&layout) {
            local_files::write(FILE, &layout);
            *remembered = layout;
        }
    }

    /// Brings the window to the front. If it has been closed, it is docked again.
    pub fn reveal(window: Widget, editor: &Editor) {
        let (mut layout, ui) = (present(editor), editor.engine.user_interfaces.first());
        if layout.has_window(WINDOW) || ui.node(window).visibility() {
            ui.send(window, WidgetMessage::Topmost);
        } else {
            layout.floating_windows.retain(|floating| floating.name.as_str() != WINDOW);
            make_place(&mut layout);
            apply(layout, editor);
        }
    }
}

fn present(editor: &Editor) -> Layout {
    let ui = editor.engine.user_interfaces.first();
    ui[editor.docking_manager].layout(ui)
}

fn apply(layout: Layout, editor: &Editor) {
    let ui = editor.engine.user_interfaces.first();
    ui.send(editor.docking_manager, DockingManagerMessage::Layout(layout));
}

fn split(orientation: Orientation, splitter: f32, halves: [Content; 2]) -> Content {
    let children = halves.map(|content| Box::new(TileDescriptor { content }));
    Content::SplitTiles(SplitTilesDescriptor { splitter, orientation, children })
}

/// The editor's own layout, with its three small panels as tabs behind the window.
fn usual() -> Content {
    let window = |name: &str| Content::Window(name.into());
    let tabs = [WINDOW, LOG, "CommandStackPanel", "AudioPanel"].map(ImmutableString::new).to_vec();
    let tabs = Content::MultiWindow(MultiWindowDescriptor { index: 0, names: tabs });
    let right = split(Horizontal, 0.58, [window("SceneViewer"), window("Inspector")]);
    let upper = split(Horizontal, 0.18, [window("WorldOutliner"), right]);
    let lower = split(Horizontal, 0.355, [window("AssetBrowser"), tabs]);
    split(Vertical, UPPER_SHARE, [upper, lower])
}

fn has_place(layout: &Layout) -> bool {
    layout.has_window(WINDOW) || layout.floating_windows.iter().any(|it| it.name.as_str() == WINDOW)
}

/// Adds the window to a layout that lacks it: as a tab beside the log, or else along the foot.
fn make_place(layout: &mut Layout) {
    if has_place(layout) {
        return;
    }
    let root = &mut layout.root_tile_descriptor.get_or_insert_default().content;
    if root.has_window(LOG) {
        add_tab(root);
    } else {
        *root =
            split(Vertical, UPPER_SHARE, [std::mem::take(root), Content::Window(WINDOW.into())]);
    }
}

fn add_tab(content: &mut Content) {
    let mut names = match content {
        _ if !content.has_window(LOG) => return,
        Content::SplitTiles(split) => {
            return split.children.iter_mut().for_each(|half| add_tab(&mut half.content));
        }
        Content::MultiWindow(tabs) => tabs.names.clone(),
        _ => vec![LOG.into()],
    };
    names.insert(0, WINDOW.into());
    *content = Content::MultiWindow(MultiWindowDescriptor { index: 0, names });
}
