//! One frame of input: signals become events, and events are recorded and applied.

use super::{
    controls::State,
    devices::{past_dead_zone, ways_of, Devices, Push, Rules},
    event::{Event, PlayerEvent},
    line::Line,
    player::{HeldInput, Seat},
    pointer::Button,
    signal::{leaves_text_box, Device, Signal},
    source::{Source, Way},
    widgets::{self, WidgetEvent},
    MenuInput,
};
use fyrox::{
    core::{algebra::Vector2, log::Log},
    engine::GraphicsContext,
    gui::UiContainer,
    keyboard::KeyCode,
    plugin::PluginContext,
    window::{CursorGrabMode, Window},
};

/// Notches of the wheel that count in one event.
const MOST_NOTCHES: u64 = 64;

/// What a game's `Bindings` add to the map.
#[derive(Clone, Copy)]
pub(super) struct Coded<'a> {
    pub action: &'a dyn Fn(Source) -> Option<String>,
    pub hotbar: bool,
    pub look: bool,
}

impl Coded<'_> {
    pub const NONE: Coded<'static> = Coded { action: &|_| None, hotbar: false, look: false };
}

/// What one update did.
#[derive(Default)]
pub(super) struct Update {
    /// The world has seen the presses before it, or must never see them.
    pub has_consumed: bool,
    pub is_counted: bool,
    pub is_extra: bool,
    pub events: Vec<PlayerEvent>,
    /// What the first player held before them, in another engine.
    pub inherited: Option<HeldInput>,
}

impl State {
    pub fn update(&mut self, coded: Coded, ctx: &mut PluginContext) -> Update {
        self.contexts.drop_ended(ctx.scenes);
        self.follow_map_file(ctx.resource_manager);
        self.follow_window(coded, ctx);
        self.quit_on_signal.update(self.recorder.is_some() && !self.runner_hears_signals, ctx);

        let clock = self.clock.clone();
        let is_extra = clock.is_extra_update();
        let has_consumed = self.stepped || clock.is_paused();
        self.begin_update(has_consumed, is_extra, ctx.dt);
        // With whole steps an extra update counts as a frame, as the replays of such games expect.
        let skipped = std::mem::take(&mut self.skipping)
            || clock.pace().is_loading()
            || (is_extra && clock.is_smooth());
        self.stepped = skipped || clock.is_stepping();
        let inherited = if skipped { None } else { self.take_up_inherited() };
        if !skipped {
            self.feed(coded, ctx.user_interfaces);
            self.pointer.update(&self.screens, ctx.user_interfaces);
            self.frame += 1;
        }
        self.refresh_prompts(ctx.user_interfaces);
        let events = std::mem::take(&mut self.applied);
        Update { has_consumed, is_counted: !skipped, is_extra, events, inherited }
    }

    fn begin_update(&mut self, has_consumed: bool, is_extra: bool, dt: f32) {
        // The statuses do not run in an extra update, so what came in one is still new to them.
        let statuses_have_run = !std::mem::replace(&mut self.was_extra, is_extra);
        if has_consumed {
            self.pending_keys.clear();
            self.players.iter_mut().for_each(|player| player.forget_pending());
        }
        if has_consumed && statuses_have_run {
            self.contexts.forget_inputs();
        }
        if statuses_have_run {
            self.wants_pause = false;
            self.has_lost_focus = false;
            for player in &mut self.players {
                player.forget_fresh();
                player.rumble_seconds -= dt;
                if player.rumble_seconds <= 0.0 {
                    player.rumble = 0.0;
                }
            }
        }
    }

    fn follow_window(&mut self, coded: Coded, ctx: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = &*ctx.graphics_context else {
            // With no window, screens are laid out as they were in the recording.
            let ui = ctx.user_interfaces.try_get_mut(self.screens.ui());
            if let Some((ui, size)) = ui.ok().zip(self.window_size) {
                ui.set_screen_size(size);
            }
            return;
        };
        let size = graphics.window.inner_size();
        let size = Vector2::new(size.width.max(1) as f32, size.height.max(1) as f32);
        if self.real_window_size.replace(size) != Some(size) {
            self.signals.queue.push(Signal::Widget(WidgetEvent::Size(size)));
        }
        let looks = self.with_rules(coded, |devices, rules| rules.look && devices.has_focus());
        let locked = looks && !self.frees_cursor;
        if std::mem::replace(&mut self.is_cursor_locked, locked) != locked {
            lock_cursor(&graphics.window, locked);
        }
        #[cfg(feature = "gamepad")]
        self.follow_pads();
    }

    fn with_rules<R>(&mut self, coded: Coded, act: impl FnOnce(&mut Devices, &Rules) -> R) -> R {
        let context = self.contexts.current(&self.scheme.map);
        let (row, menu) = (self.scheme.map.context(context), self.contexts.top_menu());
        let looks = coded.look || row.is_some_and(|row| row.look);
        let rules = Rules {
            scheme: &self.scheme,
            context,
            menu,
            hotbar: coded.hotbar || row.is_some_and(|row| row.hotbar),
            look: looks && menu.is_none() && !self.frees_cursor,
            coded: coded.action,
            held_slot: &|| self.items.as_ref().map_or(0, |items| items.held_slot() as i64),
        };
        act(&mut self.devices, &rules)
    }

    fn feed(&mut self, coded: Coded, uis: &mut UiContainer) {
        self.end_overdue_listening();
        self.with_rules(coded, |devices, rules| devices.follow_context(rules));
        let signals = std::mem::take(&mut self.signals.queue);
        self.take_signals(signals, coded);
        while let Some((_, cue)) = self.queue.pop_front_if(|(frame, _)| *frame <= self.frame) {
            self.take_cue(cue, coded, uis);
        }

        let counts = std::mem::take(&mut self.signals.motion);
        let mouse_player = self.player_of(Device::Keyboard);
        if let Some(player) = mouse_player.filter(|_| self.devices.has_focus()) {
            for (way, value) in ways_of(counts / self.scheme.map.mouse_range) {
                let (device, source) = (Device::Keyboard, Source::Motion(way));
                let push = Push { device, player, source, value, is_spent: false };
                self.with_rules(coded, |devices, rules| devices.push(push, false, rules));
            }
        }
        let mouse = mouse_player.map_or((0, Vector2::zeros()), |player| (player, counts));
        let speed = self.look_speed;
        self.with_rules(coded, |devices, rules| devices.end_frame(mouse, speed, rules));
        self.apply_devices();
    }

    /// A stick's two axes come one after the other, and count as one move.
    fn take_signals(&mut self, signals: impl IntoIterator<Item = Signal>, coded: Coded) {
        let mut signals = signals.into_iter().peekable();
        while let Some(signal) = signals.next() {
            match (&signal, signals.peek()) {
                (
                    &Signal::Stick { device, stick, axis, value },
                    Some(&Signal::Stick {
                        device: next_device,
                        stick: next_stick,
                        axis: next_axis,
                        ..
                    }),
                ) if (device, stick) == (next_device, next_stick) && axis < next_axis => {
                    self.devices.move_stick((device, stick), (axis, value), &self.scheme.map);
                }
                _ => self.take_signal(signal, coded),
            }
        }
    }

    fn take_signal(&mut self, signal: Signal, coded: Coded) {
        match signal {
            Signal::Control { device, source, value, is_typed } => {
                let map = &self.scheme.map;
                let value = if source.is_analog() { past_dead_zone(value, map) } else { value };
                self.push_control(device, (source, value), is_typed, coded);
            }
            Signal::Stick { device, stick, axis, value } => {
                let map = &self.scheme.map;
                let mut ways =
                    ways_of(self.devices.move_stick((device, stick), (axis, value), map));
                // The way that it leans most comes first, for the menus.
                ways.sort_by(|one, other| other.1.total_cmp(&one.1));
                for (way, value) in ways {
                    self.push_control(device, (Source::Stick(stick, way), value), false, coded);
                }
            }
            Signal::Wheel(turn) => {
                let notches = self.devices.turn_wheel(turn);
                let source = Source::Wheel(if notches > 0 { Way::Up } else { Way::Down });
                for _ in 0..notches.unsigned_abs().min(MOST_NOTCHES) {
                    self.push_control(Device::Keyboard, (source, 1.0), false, coded);
                    self.push_control(Device::Keyboard, (source, 0.0), false, coded);
                }
            }
            Signal::Disconnected(device) => {
                self.with_rules(coded, |devices, rules| devices.let_go(|it| it == device, rules));
                if let Some((_, player)) = self.seats.extract_if(.., |it| it.0 == device).last() {
                    self.devices.events.push((player, Event::Connected(false)));
                }
            }
            Signal::Focus(focus) => self.follow_focus(focus, coded),
            Signal::Widget(event) => self.record_and_apply((0, Event::Widget(event))),
        }
        self.apply_devices();
    }

    fn follow_focus(&mut self, focus: bool, coded: Coded) {
        let had_focus = self.devices.focus.replace(focus) == Some(true);
        if focus {
            return;
        }
        let is_real = |device| !matches!(device, Device::Replay(_));
        self.with_rules(coded, |devices, rules| devices.let_go(is_real, rules));
        // Someone who looks away must not change what a replay does.
        if had_focus && self.queue.is_empty() {
            self.devices.events.push((0, Event::Focus(false)));
        }
    }

    fn push_control(
        &mut self,
        device: Device,
        (source, value): (Source, f32),
        is_typed: bool,
        coded: Coded,
    ) {
        if matches!(device, Device::Pad(_)) && !self.devices.has_focus() {
            return;
        }
        let seated = self.player_of(device);
        let can_join = value >= self.scheme.map.press_at && !source.is_movement();
        let Some(player) = seated.or_else(|| can_join.then(|| self.join(device)).flatten()) else {
            return;
        };
        let is_listening = self.is_listening();
        let push = Push { device, player, source, value, is_spent: is_typed };
        self.with_rules(coded, |devices, rules| {
            // The press that joins does nothing else, unless it is meant for a menu.
            let is_muted = is_listening || (seated.is_none() && rules.menu.is_none());
            devices.push(push, is_muted, rules);
        });
    }

    pub fn player_of(&self, device: Device) -> Option<usize> {
        match device {
            Device::Replay(player) => Some(player),
            _ if self.most_players == 1 => Some(0),
            _ => self.seats.iter().find(|seat| seat.0 == device).map(|seat| seat.1),
        }
    }

    /// Gives a device to a player who has lost one, or else to a new player.
    fn join(&mut self, device: Device) -> Option<usize> {
        let players = &self.players[..self.most_players];
        let first = |seat: Seat| players.iter().position(|player| player.seat == seat);
        let player = first(Seat::Away).or(first(Seat::Free))?;
        self.seats.push((device, player));
        self.devices.events.push((player, Event::Connected(true)));
        Some(player)
    }

    fn take_cue(&mut self, (player, event): PlayerEvent, coded: Coded, uis: &mut UiContainer) {
        let device = Device::Replay(player);
        match event {
            Event::Control(source, value) => self.act_as_device(device, source, value, coded, uis),
            Event::Stick(stick, position) => {
                let signal = |axis| Signal::Stick { device, stick, axis, value: position[axis] };
                self.take_signals([0, 1].map(signal), coded);
            }
            event => {
                if let Event::Widget(event) = &event {
                    event.deliver(&self.screens, uis);
                }
                self.record_and_apply((player, event));
            }
        }
    }

    /// A real key or mouse button reaches the widgets too.
    fn act_as_device(
        &mut self,
        device: Device,
        source: Source,
        value: f32,
        coded: Coded,
        uis: &mut UiContainer,
    ) {
        let down = value > 0.0;
        let is_typed = matches!(source, Source::Key(key) if !leaves_text_box(key))
            && down
            && widgets::is_typing(uis);
        let keys = &mut self.signals.modifiers;
        let for_widgets = match source {
            Source::Key(KeyCode::ShiftLeft | KeyCode::ShiftRight) => {
                keys.shift = down;
                Some(WidgetEvent::Modifiers(*keys))
            }
            Source::Key(KeyCode::ControlLeft | KeyCode::ControlRight) => {
                keys.control = down;
                Some(WidgetEvent::Modifiers(*keys))
            }
            Source::Key(key) if is_typed => Some(WidgetEvent::Key(key)),
            Source::Mouse(button) => Button::of(button).map(|it| WidgetEvent::Button(it, down)),
            _ => None,
        };
        self.take_signal(Signal::Control { device, source, value, is_typed }, coded);
        if let Some(event) = for_widgets {
            self.take_cue((0, Event::Widget(event)), coded, uis);
        }
    }

    fn apply_devices(&mut self) {
        for event in std::mem::take(&mut self.devices.events) {
            self.record_and_apply(event);
        }
    }

    fn record_and_apply(&mut self, event: PlayerEvent) {
        if let Some(recorder) = &mut self.recorder {
            recorder.write(self.frame, event.clone());
        }
        if let Some(handover) = &mut self.handover {
            handover.add(Line::new(self.frame, event.clone()));
        }
        self.apply(event.clone());
        self.applied.push(event);
    }

    fn apply(&mut self, (number, event): PlayerEvent) {
        let player = &mut self.players[number];
        // A typed replay need not have its players join.
        let is_push = matches!(event, Event::Axis(_, value) if value != Vector2::zeros());
        if player.seat == Seat::Free && (is_push || matches!(event, Event::Press(_))) {
            player.seat = Seat::Taken;
        }
        match event {
            Event::Press(action) => {
                player.press(&action);
                if let Some(input) = self.scheme.map.action(&action).and_then(|it| it.in_menus) {
                    self.tell_menu(input);
                }
            }
            Event::Release(action) => player.release(&action),
            Event::Axis(axis, value) => player.push_axis(&axis, value),
            Event::Look(degrees) => player.look += degrees,
            Event::Connected(true) => player.seat = Seat::Taken,
            Event::Connected(false) => player.seat = Seat::Away,
            Event::Heard(source) => self.hear(number, source),
            Event::Menu(input) => self.tell_menu(input),
            Event::Focus(focus) => self.has_lost_focus |= !focus,
            Event::Gesture(gesture) => self.pointer.queue(gesture),
            Event::Widget(WidgetEvent::Pointer { at, .. }) => self.pointer_at = at,
            Event::Widget(WidgetEvent::Size(size)) => self.window_size = Some(size),
            Event::Wheel(slots) => {
                if let Some(items) = self.items.as_ref().filter(|_| number == 0) {
                    items.scroll(slots);
                }
            }
            Event::Give { id, count, data } => match &self.items {
                Some(items) => items.give(&id, count, data),
                None => Log::err(format!(
                    "The replay gives \"{id}\", and this game has no inventories."
                )),
            },
            Event::Widget(_) | Event::Control(..) | Event::Stick(..) => (),
        }
    }

    fn hear(&mut self, player: usize, source: Source) {
        self.last_device = source.kind();
        if std::mem::replace(&mut self.players[player].device, source.kind()) != source.kind() {
            self.prompts.outdate();
        }
        match source {
            _ if self.is_listening() => self.hear_for_rebinding(source),
            Source::Key(key) if !self.pending_keys.contains(&key) => self.pending_keys.push(key),
            _ => (),
        }
    }

    fn tell_menu(&mut self, input: MenuInput) {
        let has_menu = self.contexts.tell_menu(input);
        self.wants_pause |= input == MenuInput::Pause && !has_menu;
    }
}

fn lock_cursor(window: &Window, locked: bool) {
    // Each platform has only some of the modes.
    let modes = if locked {
        [CursorGrabMode::Locked, CursorGrabMode::Confined]
    } else {
        [CursorGrabMode::None; 2]
    };
    let _ = modes.into_iter().find(|&mode| window.set_cursor_grab(mode).is_ok());
    window.set_cursor_visible(!locked);
}
