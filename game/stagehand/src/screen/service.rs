//! The user interface that all screens are shown in.

use super::{inbox::Inbox, words::Dictionary, Notices, PointerMessage, Screen};
use crate::{
    context::{self, Hooks, Kit},
    engine::before_scripts,
    frame::Pace,
    manager::node_name,
    owner::Owner,
    shared::Shared,
};
use fyrox::{
    asset::Resource,
    core::{
        algebra::{Matrix3, Vector2},
        log::Log,
        pool::Handle,
        reflect::prelude::*,
        visitor::prelude::*,
    },
    event::{Event, WindowEvent},
    graph::SceneGraph,
    gui::{
        message::UiMessage,
        screen::ScreenBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        UiContainer, UiNode, UserInterface,
    },
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::Scene,
    script::ScriptContext,
};
use std::{collections::VecDeque, fmt::Display, rc::Rc, sync::Arc};

/// A `.ui` file.
pub type ScreenResource = Resource<UserInterface>;

/// Screens are scaled so that this many units always fit in the window.
pub const DESIGN_SIZE: Vector2<f32> = Vector2::new(800.0, 600.0);

/// Notices that wait to be shown. More are dropped.
const MOST_NOTICES: usize = 16;

/// Holds the open screens, and keeps the messages of their widgets for scripts to read.
#[derive(Visit, Reflect, Debug, Clone, Default)]
pub struct Screens {
    #[visit(skip)]
    #[reflect(hidden)]
    state: Shared<State>,
    /// The scene of the script that this handle was made for.
    #[visit(skip)]
    #[reflect(hidden)]
    reader: Handle<Scene>,
}

#[derive(Default)]
struct State {
    ui: Handle<UserInterface>,
    host: Handle<UiNode>,
    scale: f32,
    inbox: Inbox,
    /// The open screens, lowest first, each with the script that opened it.
    open: Vec<(Screen, Owner)>,
    notices: VecDeque<String>,
    dictionary: Arc<Dictionary>,
}

impl Screen {
    /// Shows a `.ui` file above the screens that are open, until it is closed or the calling script's
    /// node, lease or status ends. If the field is empty or the file did not load, that is logged and the screen
    /// is a closed one.
    pub fn open(file: &Option<ScreenResource>, ctx: &mut ScriptContext) -> Self {
        let Some(screens) = context::required::<Screens>(&ctx.plugins).cloned() else {
            return Self::default();
        };
        if let Some(pace) = Kit::pace(&ctx.plugins) {
            screens.follow(pace);
        }
        let name = file.as_ref().map(|file| crate::prefab::file_name(file, ctx.resource_manager));
        let name = name.unwrap_or_else(|| "(not set)".to_owned());
        let source = file.as_ref().map(Resource::state);
        let Some(source) = source.as_ref().and_then(|source| source.data_ref()) else {
            let node = node_name(&ctx.scene.graph, ctx.handle);
            Log::err(format!(
                "Node \"{node}\" cannot open its screen {name}. Choose a valid .ui file."
            ));
            return Self::default();
        };
        let owner = Owner::of(ctx);
        let mut state = screens.state.borrow_mut();
        let ui = state.ui(ctx.user_interfaces);
        let dictionary = state.dictionary.clone();
        // Copying sends layout events to the source, where nothing would ever read them.
        let (root, _) = source.clone().copy_node_to(source.root(), ui, &mut |_, _, _| ());
        ui.link_nodes(root, state.host, false);
        let screen = Self::new(name, root, dictionary.clone(), ui);
        state.open.push((screen.clone(), owner));
        drop(state);
        dictionary.replace_texts_below(root, ui);
        Kit::screen_opened(&ctx.plugins, root, ui);
        screen
    }
}

impl Screens {
    /// The same screens, whose [`Self::messages`] are those that `scene` has not seen.
    pub(crate) fn read_by(self, scene: Handle<Scene>) -> Self {
        Self { reader: scene, ..self }
    }

    /// Keeps messages for the scenes that the clock holds still.
    pub(crate) fn follow(&self, pace: Pace) {
        self.state.borrow_mut().inbox.pace = pace;
    }

    /// Closes the screens of a status that has just exited, so that they are not drawn once more.
    pub(crate) fn close_ended(&self) {
        for (screen, owner) in &self.state.borrow().open {
            if owner.term_has_ended() {
                screen.close();
            }
        }
    }

    /// Queues a sentence for a [`Notices`] script to show, unless it is already waiting.
    pub fn notify(&self, notice: impl Into<String>) {
        let (notices, notice) = (&mut self.state.borrow_mut().notices, notice.into());
        if notices.len() < MOST_NOTICES && !notices.contains(&notice) {
            notices.push_back(notice);
        }
    }

    /// The user interface, made if need be, and the scaled widget that screens go below.
    pub(crate) fn host<'a>(
        &self,
        uis: &'a mut UiContainer,
    ) -> (&'a mut UserInterface, Handle<UiNode>) {
        let mut state = self.state.borrow_mut();
        (state.ui(uis), state.host)
    }

    /// Puts a message among those of the widgets.
    pub(crate) fn post(&self, message: PointerMessage, uis: &UiContainer) {
        let state = self.state.borrow();
        if let Ok(ui) = uis.try_get(state.ui) {
            ui.post(state.host, message);
        }
    }

    pub(super) fn next_notice(&self) -> Option<String> {
        let notice = self.state.borrow_mut().notices.pop_front()?;
        Some(self.translate(&notice))
    }

    /// A sentence in the game's own words, if its Language script has any for it, with `values` in
    /// place of `{0}`, `{1}` and so on.
    pub fn say(&self, sentence: &str, values: &[&dyn Display]) -> String {
        self.state.borrow().dictionary.say(sentence, values)
    }

    /// Like [`Self::say`], for a sentence whose values are filled in already.
    pub(crate) fn translate(&self, sentence: &str) -> String {
        self.state.borrow().dictionary.translate(sentence)
    }

    pub(crate) fn set_dictionary(&self, dictionary: Dictionary) {
        self.state.borrow_mut().dictionary = Arc::new(dictionary);
    }

    /// Brings `screen` above those opened since.
    pub fn raise(&self, screen: &Screen) {
        let state = &mut *self.state.borrow_mut();
        let at = state.open.iter().position(|(open, ..)| open.root() == screen.root());
        if let Some(at) = at.filter(|at| at + 1 < state.open.len()) {
            state.open[at..].rotate_left(1);
            screen.send_to(screen.root(), WidgetMessage::LinkWith(state.host));
        }
    }

    /// The user interface that the screens are in, once one has been opened.
    pub fn ui(&self) -> Handle<UserInterface> {
        self.state.borrow().ui
    }

    /// Pixels of the window for each unit of a screen, once one has been opened.
    pub fn scale(&self) -> f32 {
        self.state.borrow().scale
    }

    /// The messages that the screens' widgets sent and got in this frame. A script also gets what
    /// they reported in the frames in which its scene stood still.
    pub fn messages(&self) -> Rc<Vec<UiMessage>> {
        self.state.borrow().inbox.for_scene(self.reader)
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
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        ctx.serialization_context.script_constructors.add::<Notices>("Notices");
        crate::built_in::add_screen(&crate::built_in::NOTICE, &ctx)?;
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let mut state = self.state.borrow_mut();
        state.inbox.next_update(ctx.scenes);
        state.open.retain(|(screen, owner)| {
            if !owner.is_alive(ctx.scenes) {
                screen.close();
            }
            screen.is_open()
        });
        if let Ok(ui) = ctx.user_interfaces.try_get(state.ui) {
            let scale = ui.screen_size().component_div(&DESIGN_SIZE).min().max(0.1);
            if scale != state.scale {
                state.scale = scale;
                ui.send(state.host, WidgetMessage::RenderTransform(Matrix3::new_scaling(scale)));
            }
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, ctx: PluginContext) -> GameResult {
        if let Event::WindowEvent { event: WindowEvent::ModifiersChanged(keys), .. } = event {
            self.post(PointerMessage::Keys(keys.into()), ctx.user_interfaces);
        }
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        ctx: &mut PluginContext,
        message: &UiMessage,
        ui: Handle<UserInterface>,
    ) -> GameResult {
        let state = &mut *self.state.borrow_mut();
        if ui == state.ui && !before_scripts::is_marker(message) {
            let (ui, widget) = (&ctx.user_interfaces[ui], message.destination());
            state.inbox.add(message, || {
                let (root, _) = ui.find_up(widget, &mut |above| above.parent() == state.host)?;
                Some(state.open.iter().find(|(screen, ..)| screen.root() == root)?.1.scene)
            });
            // The engine would go on showing the widget's children as it last drew them.
            if matches!(message.data(), Some(WidgetMessage::Opacity(_)))
                && ui.is_valid_handle(widget)
            {
                ui.traverse_iter(widget).for_each(|(_, below)| below.invalidate_visual());
            }
        }
        Ok(())
    }
}
