//! The system that has the input map, the players and the replay.

use super::{
    contexts::Contexts,
    devices::Devices,
    event::PlayerEvent,
    feed::Coded,
    player::{Player, Seat},
    pointer::Pointer,
    prompts::Prompts,
    rebinding::Listening,
    replay::Recorder,
    scheme::Scheme,
    signal::{Device, Signal, Signals},
    ActionRow, AxisRow, ContextRow, DeviceKind, InputManager, InputMap, InputMapResource,
    ItemListener, MenuInput, PlayerInput, MAX_PLAYERS,
};
use crate::{
    clock::Clock,
    context::Context,
    log_once::LogOnce,
    macros::derives::*,
    manager::LastingManager,
    owner::Owner,
    quit::{self, QuitOnSignal},
    screen::{Screen, Screens},
    shared::shared_plugin,
    text_file,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector2, log::Log},
    event::Event,
    gui::{inspector::editors::PropertyEditorDefinitionContainer, UiContainer},
    keyboard::KeyCode,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
};
use std::{cell::RefMut, collections::VecDeque, sync::Arc};

shared_plugin! {
    /// The players' input, as the actions of an [`InputMap`]. A clone is the same input. It holds
    /// none of the game's types, so it works across a hot reload.
    Controls(State)
}

#[derive(Default)]
pub(super) struct State {
    pub clock: Clock,
    pub screens: Screens,
    pub items: Option<Box<dyn ItemListener>>,
    /// An `Input` plugin updates it, later in the frame than the kit would.
    pub has_driver: bool,
    /// The actions of that plugin.
    pub coded_actions: Vec<String>,

    pub manager: LastingManager,
    /// The map's file, and what was last read from it.
    pub map_file: Option<(InputMapResource, Option<InputMap>)>,
    pub scheme: Scheme,
    /// Where the player's changes were read from.
    pub changes_file: Option<String>,
    pub contexts: Contexts,
    pub listening: Listening,
    pub prompts: Prompts,
    pub log: LogOnce,

    pub signals: Signals,
    pub devices: Devices,
    #[cfg(feature = "gamepad")]
    pub pads: super::pads::Pads,
    /// The devices that have joined, each with its player.
    pub seats: Vec<(Device, usize)>,
    pub most_players: usize,
    pub look_speed: f32,
    pub frees_cursor: bool,
    pub is_cursor_locked: bool,
    pub real_window_size: Option<Vector2<f32>>,

    pub players: [Player; MAX_PLAYERS],
    pub last_device: DeviceKind,
    /// Pressed since game time last moved.
    pub pending_keys: Vec<KeyCode>,
    pub pointer_at: Vector2<f32>,
    pub window_size: Option<Vector2<f32>>,
    pub wants_pause: bool,
    pub has_lost_focus: bool,
    pub applied: Vec<PlayerEvent>,

    /// In the order of their frames.
    pub queue: VecDeque<(u64, PlayerEvent)>,
    pub pointer: Pointer,
    pub recorder: Option<Recorder>,
    pub handover: Option<super::Handover>,
    /// What the players of another engine held.
    pub inherited: Option<Vec<super::player::HeldInput>>,
    pub ignores_sent_events: bool,
    pub quit_on_signal: QuitOnSignal,
    pub runner_hears_signals: bool,
    pub frame: u64,
    pub skipping: bool,
    /// Whether the world has had a step in which to see the last frame's presses.
    pub stepped: bool,
    pub was_extra: bool,
}

impl Controls {
    pub(crate) fn connected(
        clock: &Clock,
        screens: &Screens,
        items: Option<Box<dyn ItemListener>>,
    ) -> Self {
        let controls = Self::default();
        controls.set_most_players(1);
        controls.set_look_speed(1.0);
        let mut state = controls.state();
        state.clock = clock.clone();
        state.screens = screens.clone();
        state.items = items;
        drop(state);
        controls
    }

    /// One player's input, from 0. A player who has not joined holds nothing.
    pub fn player(&self, number: usize) -> PlayerInput {
        PlayerInput { controls: self.clone(), number }
    }

    /// The players who have joined.
    pub fn players(&self) -> Vec<PlayerInput> {
        (0..MAX_PLAYERS).map(|number| self.player(number)).filter(PlayerInput::has_joined).collect()
    }

    /// With 1, every device is the first player's. With more, each joins as a player of its own by a
    /// press. A change of the number sends everyone away.
    pub fn set_most_players(&self, most: usize) {
        let most = most.clamp(1, MAX_PLAYERS);
        if std::mem::replace(&mut self.state().most_players, most) != most {
            (0..MAX_PLAYERS).for_each(|number| self.remove_player(number));
        }
    }

    /// Frees a player's place. The device can join again.
    pub fn remove_player(&self, number: usize) {
        let state = &mut *self.state();
        let Some(player) = state.players.get_mut(number) else { return };
        let is_only_player = number == 0 && state.most_players == 1;
        player.seat = if is_only_player { Seat::Taken } else { Seat::Free };
        for (device, _) in state.seats.extract_if(.., |seat| seat.1 == number) {
            state.signals.queue.push(Signal::Disconnected(device));
        }
    }

    /// Replaces the map, for a game that makes its own. An [`InputManager`] does this from a file.
    pub fn set_map(&self, map: InputMap) {
        let mut state = self.state();
        state.map_file = None;
        state.use_map(map, "The input map");
    }

    /// The map, without the player's changes. It is empty until one is set.
    pub fn map(&self) -> InputMap {
        self.state().scheme.map.clone()
    }

    /// Chooses the context that applies below those of [`Self::push_context`] and of open menus.
    pub fn set_context(&self, name: &str) {
        let mut state = self.state();
        if state.contexts.base.as_deref() != Some(name) {
            state.check_context(name);
            state.contexts.base = Some(name.to_owned());
        }
    }

    /// Puts a context above the others until the calling status exits, or its node or lease ends.
    pub fn push_context(&self, name: &str, ctx: &mut impl Context) {
        let caller = Owner::of(ctx);
        let mut state = self.state();
        state.check_context(name);
        state.contexts.push(name, caller);
    }

    /// The context that applies now.
    pub fn context(&self) -> String {
        let state = self.state();
        state.contexts.current(&state.scheme.map).to_owned()
    }

    /// Makes the context `menu` while `screen` is open, and keeps its [`MenuInput`]s for it.
    pub fn open_menu(&self, screen: &Screen) {
        self.state().contexts.push_menu(screen.clone());
    }

    /// What the player has asked of that screen since the last call. It has nothing that was pressed
    /// before it opened, or while another was above it.
    pub fn menu_inputs(&self, screen: &Screen) -> Vec<MenuInput> {
        self.state().contexts.take_inputs(screen)
    }

    /// Whether Escape or Start went down in this frame, with no menu open.
    pub fn wants_pause(&self) -> bool {
        self.state().wants_pause
    }

    /// Whether the window lost the focus in this frame.
    pub fn has_lost_focus(&self) -> bool {
        self.state().has_lost_focus
    }

    /// Where the pointer is: from 0 to 1 across the window, and down it. Unlike the engine's, it is
    /// in recordings.
    pub fn pointer(&self) -> Vector2<f32> {
        let state = self.state();
        state.pointer_at.component_div(&state.window_size.unwrap_or(crate::screen::DESIGN_SIZE))
    }

    /// Scales how fast the devices turn the view. The default is 1.
    pub fn set_look_speed(&self, speed: f32) {
        self.state().look_speed = if speed.is_finite() { speed } else { 1.0 };
    }

    /// With `false`, no context locks the cursor and no device turns the view, as while a bot plays.
    pub fn set_look_enabled(&self, enabled: bool) {
        self.state().frees_cursor = !enabled;
    }

    pub(crate) fn has_map(&self) -> bool {
        !self.state().scheme.map.actions.is_empty()
    }

    /// Of any player.
    pub(crate) fn last_device(&self) -> DeviceKind {
        self.state().last_device
    }

    /// Whether this key went down since game time last moved.
    pub(crate) fn key_pressed(&self, key: KeyCode) -> bool {
        self.state().pending_keys.contains(&key)
    }

    /// Whether the first player pressed this action since game time last moved, if the map has it.
    pub(crate) fn action_pressed(&self, action: &str) -> Option<bool> {
        let is_known = self.state().scheme.map.has_action(action);
        is_known.then(|| self.player(0).pressed(action))
    }

    /// Whether the map has this action, and the first player pressed it in this frame.
    pub(crate) fn action_pressed_now(&self, action: &str) -> bool {
        let is_known = self.state().scheme.map.has_action(action);
        is_known && self.player(0).pressed_now(action)
    }

    /// The runner ends a run at a signal itself, so that it can write the report first.
    pub(crate) fn leave_signals_to_runner(&self) {
        self.state().runner_hears_signals = true;
    }

    pub(super) fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }

    pub(super) fn hear(&self, event: &Event<()>, uis: &UiContainer) {
        self.state().on_os_event(event, uis);
        if matches!(event, Event::LoopExiting) {
            self.stop_recording().unwrap_or_else(|error| Log::err(error.to_string()));
        } else if quit::may_be_last(event) {
            // A failure is reported when the recording ends.
            let _ = self.state().recorder.as_mut().map(Recorder::flush);
        }
    }

    pub(super) fn shut_down(&self) {
        self.stop_recording().unwrap_or_else(|error| Log::err(error.to_string()));
        self.state().quit_on_signal = QuitOnSignal::default();
    }
}

impl State {
    fn use_map(&mut self, map: InputMap, name: &str) {
        for mistake in map.mistakes() {
            self.log.error(format!("{name}: {mistake}"));
        }
        self.scheme.map = map.in_range();
        self.work_out_scheme();
    }

    pub fn work_out_scheme(&mut self) {
        for cause in self.scheme.work_out() {
            let origin = self.changes_file.as_deref().unwrap_or("The player's changes");
            self.log.warning(format!("{origin}: a control is ignored, as {cause}."));
        }
        self.prompts.outdate();
    }

    /// The editor saves the file during Play, and the engine loads it again.
    pub fn follow_map_file(&mut self, resources: &ResourceManager) {
        let Some((file, read)) = &mut self.map_file else { return };
        let now = file.state().data_ref().filter(|&now| read.as_ref() != Some(now)).cloned();
        if let Some(map) = now {
            *read = Some(map.clone());
            let name = crate::prefab::file_name(file, resources);
            self.use_map(map, &name);
        }
    }

    pub fn check_action(&mut self, name: &str) {
        if !self.scheme.map.has_action(name) && !self.coded_actions.iter().any(|it| it == name) {
            self.report_unknown("action", name);
        }
    }

    fn check_context(&mut self, name: &str) {
        if !self.scheme.map.has_context(name) && !self.scheme.map.actions.is_empty() {
            self.report_unknown("context", name);
        }
    }

    pub fn report_unknown(&mut self, kind: &str, name: &str) {
        self.log.error(if self.scheme.map.actions.is_empty() {
            format!("There is no input map for the {kind} \"{name}\". Add an Input Manager script.")
        } else {
            format!("The input map has no {kind} \"{name}\". Add it, or correct the name.")
        });
    }
}

impl Plugin for Controls {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        text_file::register::<InputMap>(ctx.resource_manager);
        ctx.serialization_context.script_constructors.add::<InputManager>("Input Manager");
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        register_rows!(editors: ActionRow, AxisRow, ContextRow);
        editors.register_inheritable_enum::<MenuInput, _>();
        editors.register_inheritable_option::<MenuInput>();
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let mut state = self.state();
        if !state.has_driver {
            state.update(Coded::NONE, ctx);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, ctx: PluginContext) -> GameResult {
        if !self.state().has_driver {
            self.hear(event, ctx.user_interfaces);
        }
        Ok(())
    }

    fn on_deinit(&mut self, _: PluginContext) -> GameResult {
        if !self.state().has_driver {
            self.shut_down();
        }
        Ok(())
    }
}
