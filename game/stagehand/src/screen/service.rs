//! The user interface that all screens are shown in.

use super::Screen;
use crate::shared::shared_plugin;
use fyrox::{
    asset::{manager::ResourceManager, Resource},
    core::{
        algebra::{Matrix3, Vector2},
        log::Log,
        pool::Handle,
        reflect::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    gui::{
        message::UiMessage,
        screen::ScreenBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        UiContainer, UiNode, UserInterface,
    },
    plugin::{error::GameResult, Plugin, PluginContext},
};
use std::rc::Rc;

/// A `.ui` file.
pub type ScreenResource = Resource<UserInterface>;

/// Screens are scaled so that this many units always fit in the window.
pub const DESIGN_SIZE: Vector2<f32> = Vector2::new(800.0, 600.0);

shared_plugin! {
    /// Opens screens, and keeps the messages of their widgets for scripts to read.
    Screens(State)
}

#[derive(Default)]
struct State {
    ui: Handle<UserInterface>,
    host: Handle<UiNode>,
    scale: f32,
    messages: Rc<Vec<UiMessage>>,
}

impl Screens {
    /// Shows a `.ui` file above the screens that are open. If the field is empty or the file did
    /// not load, that is logged and the screen is a closed one.
    pub fn open(
        &self,
        file: &Option<ScreenResource>,
        uis: &mut UiContainer,
        resources: &ResourceManager,
    ) -> Screen {
        let Some(file) = file else {
            Log::err("A script opened an empty screen field. Set it in the inspector.");
            return Screen::default();
        };
        let name = resources.resource_path(file).unwrap_or_default().display().to_string();
        let source = file.state();
        let Some(source) = source.data_ref() else {
            Log::err(format!(
                "Cannot open the screen {name}: it is missing, damaged or no .ui file."
            ));
            return Screen::default();
        };
        let mut state = self.state.borrow_mut();
        let ui = state.ui(uis);
        let (root, _) = source.copy_node_to(source.root(), ui, &mut |_, _, _| ());
        ui.link_nodes(root, state.host, false);
        Screen::new(name, root, ui)
    }

    /// The user interface that the screens are in, once one has been opened.
    pub fn ui(&self) -> Handle<UserInterface> {
        self.state.borrow().ui
    }

    /// The messages that the screens' widgets sent and got in this frame.
    pub fn messages(&self) -> Rc<Vec<UiMessage>> {
        self.state.borrow().messages.clone()
    }

    /// The visible widget called `name` in the topmost screen that has one.
    pub fn find(&self, name: &str, uis: &UiContainer) -> Option<Handle<UiNode>> {
        let state = self.state.borrow();
        let ui = uis.try_get(state.ui).ok()?;
        let mut wanted = |widget: &UiNode| widget.name() == name && widget.is_globally_visible();
        let mut screens = ui.try_get_node(state.host).ok()?.children().iter().rev();
        screens.find_map(|&screen| Some(ui.find(screen, &mut wanted)?.0))
    }
}

impl State {
    fn ui<'a>(&mut self, uis: &'a mut UiContainer) -> &'a mut UserInterface {
        if !uis.is_valid_handle(self.ui) {
            let mut ui = UserInterface::new(DESIGN_SIZE);
            self.host =
                ScreenBuilder::new(WidgetBuilder::new()).build(&mut ui.build_ctx()).to_base();
            (self.ui, self.scale) = (uis.add(ui), 1.0);
        }
        &mut uis[self.ui]
    }
}

impl Plugin for Screens {
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let mut state = self.state.borrow_mut();
        Rc::make_mut(&mut state.messages).clear();
        if let Ok(ui) = ctx.user_interfaces.try_get(state.ui) {
            let scale = ui.screen_size().component_div(&DESIGN_SIZE).min().max(0.1);
            if scale != state.scale {
                state.scale = scale;
                ui.send(state.host, WidgetMessage::RenderTransform(Matrix3::new_scaling(scale)));
            }
        }
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        _: &mut PluginContext,
        message: &UiMessage,
        ui: Handle<UserInterface>,
    ) -> GameResult {
        let mut state = self.state.borrow_mut();
        if ui == state.ui {
            Rc::make_mut(&mut state.messages).push(message.clone());
        }
        Ok(())
    }
}
