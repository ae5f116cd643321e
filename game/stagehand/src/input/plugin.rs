//! The plugin that counts frames, and feeds each one its input.

use super::{
    devices::Devices,
    event::FullEvent,
    gestures::Gestures,
    pointer::{Gesture, Pointer},
    replay::{self, Recorder},
    Action, Actions, Bindings, InputEvent, ItemListener, ReplayError,
};
use crate::{
    clock::{Clock, ClockWatch},
    context::Context,
    owner::Owner,
    quit::{self, QuitOnSignal},
    screen::Screens,
    shared::Shared,
};
use fyrox::{
    core::{algebra::Vector2, log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    event::Event,
    gui::{message::UiMessage, UserInterface},
    plugin::{error::GameResult, Plugin, PluginContext},
};
use std::{collections::VecDeque, path::Path};

/// The input of a game whose actions are `A`. Add it to the executor after the kit, and after any
/// plugin that sends it events. A clone shares the same input.
///
/// ```
/// use fyrox_stagehand::{input::Action, prelude::*};
///
/// #[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
/// enum Move { Left, Right }
///
/// impl Action for Move {
///     const ALL: &'static [Self] = &[Self::Left, Self::Right];
/// }
///
/// fn walk(ctx: &mut ScriptContext) {
///     let step = ctx.input().actions().axis(Move::Left, Move::Right) * ctx.dt;
///     ctx.scene.graph[ctx.handle].local_transform_mut().offset(Vector3::x() * step);
/// }
/// ```
#[derive(Visit, Reflect, Debug, Clone)]
pub struct Input<A: Action> {
    #[visit(skip)]
    #[reflect(hidden)]
    state: Shared<State<A>>,
}

struct State<A> {
    /// What was set with `set_bindings`, and what scripts have put above it, the latest last.
    bindings: Bindings<A>,
    owned_bindings: Vec<(Owner, Bindings<A>)>,
    actions: Actions<A>,
    devices: Devices<A>,
    look_speed: f32,
    /// In the order of their frames.
    queue: VecDeque<(u64, FullEvent<A>)>,
    rest: Rest,
}

/// What does not depend on the game's actions.
#[derive(Default)]
struct Rest {
    clock: Clock,
    screens: Screens,
    items: Option<Box<dyn ItemListener>>,
    #[cfg(feature = "gamepad")]
    pads: super::pads::Pads,
    recorder: Option<Recorder>,
    quit_on_signal: QuitOnSignal,
    clock_watch: ClockWatch,
    pointer: Pointer,
    gestures: Gestures,
    frame: u64,
    skipping: bool,
    /// Whether the world has had a step in which to see the last frame's presses.
    stepped: bool,
}

impl<A> Default for State<A> {
    fn default() -> Self {
        Self {
            bindings: Bindings::default(),
            owned_bindings: Vec::new(),
            actions: Actions::default(),
            devices: Devices::default(),
            look_speed: 1.0,
            queue: VecDeque::new(),
            rest: Rest::default(),
        }
    }
}

impl<A: Action> Default for Input<A> {
    fn default() -> Self {
        Self { state: Shared::default() }
    }
}

impl<A: Action> Input<A> {
    pub(crate) fn connected(
        clock: &Clock,
        screens: &Screens,
        items: Option<Box<dyn ItemListener>>,
    ) -> Self {
        let input = Self::default();
        let mut state = input.state.borrow_mut();
        state.rest.clock = clock.clone();
        state.rest.screens = screens.clone();
        state.rest.items = items;
        drop(state);
        input
    }

    /// What is held and pressed in this frame.
    pub fn actions(&self) -> Actions<A> {
        self.state.borrow().actions
    }

    /// Changes what the devices do. A control that is down keeps its action until it is let go.
    pub fn set_bindings(&self, bindings: Bindings<A>) {
        let state = &mut *self.state.borrow_mut();
        state.bindings = bindings;
        state.choose_bindings();
    }

    /// Puts the calling script's bindings above those of [`Self::set_bindings`] and of earlier callers,
    /// until its status exits, or its node or lease ends. Then those below apply again.
    pub fn push_bindings(&self, bindings: Bindings<A>, ctx: &mut impl Context) {
        let caller = Owner::of(ctx);
        let state = &mut *self.state.borrow_mut();
        state.owned_bindings.retain(|(owner, _)| !owner.is_same_script(&caller));
        state.owned_bindings.push((caller, bindings));
        state.choose_bindings();
    }

    /// The bindings that apply now.
    pub fn bindings(&self) -> Bindings<A> {
        let state = &mut *self.state.borrow_mut();
        state.choose_bindings();
        state.devices.bindings
    }

    /// Scales how fast the devices turn the view. The default is 1.
    pub fn set_look_speed(&self, speed: f32) {
        self.state.borrow_mut().look_speed = if speed.is_finite() { speed } else { 1.0 };
    }

    /// The frames that have been counted, and so the number of the next. Those in which a scene
    /// loads are not counted and get no input, so a replay does not depend on the disk's speed.
    pub fn frame(&self) -> u64 {
        self.state.borrow().rest.frame
    }

    /// Leaves the next frame out of the count too, as for a game's own loading screen.
    pub fn skip_frame(&self) {
        self.state.borrow_mut().rest.skipping = true;
    }

    /// Adds an event to the next counted frame.
    pub fn send(&self, event: InputEvent<A>) {
        let State { queue, rest, .. } = &mut *self.state.borrow_mut();
        queue.insert(
            queue.partition_point(|(frame, _)| *frame <= rest.frame),
            (rest.frame, event.into()),
        );
    }

    /// Adds the events of a replay file, each to the frame that it names.
    pub fn play(&self, path: impl AsRef<Path>) -> Result<(), ReplayError> {
        let queue = &mut self.state.borrow_mut().queue;
        queue.extend(replay::read(path.as_ref())?);
        queue.make_contiguous().sort_by_key(|(frame, _)| *frame);
        Ok(())
    }

    /// Whether an event, a click or a drag has yet to be played.
    pub fn is_playing(&self) -> bool {
        let state = self.state.borrow();
        !state.queue.is_empty() || state.rest.pointer.is_busy()
    }

    /// Writes all input to a replay file, until [`Self::stop_recording`] or the end of the game.
    pub fn record(&self, path: impl AsRef<Path>) -> Result<(), ReplayError> {
        self.stop_recording()?;
        self.state.borrow_mut().rest.recorder = Some(Recorder::create(path.as_ref())?);
        Ok(())
    }

    /// Ends the recording, if there is one, and says whether all of it was written.
    pub fn stop_recording(&self) -> Result<(), ReplayError> {
        let rest = &mut self.state.borrow_mut().rest;
        let Some(mut recorder) = rest.recorder.take() else { return Ok(()) };
        // An event that does nothing marks the last frame, so that the playback is as long.
        if let Some(last) = rest.frame.checked_sub(1) {
            recorder.write(last, InputEvent::<A>::Wheel(0).into());
        }
        recorder.flush()
    }
}

impl<A: Action> State<A> {
    fn choose_bindings(&mut self) {
        self.owned_bindings.retain(|(owner, _)| !owner.term_has_ended());
        self.devices.bindings = self.owned_bindings.last().map_or(self.bindings, |owned| owned.1);
    }

    fn feed(&mut self) {
        let held_slot = || self.rest.items.as_ref().map_or(0, |items| items.held_slot() as i64);
        let of_devices = self.devices.take(&mut self.actions, held_slot, self.look_speed);
        let mut events: Vec<FullEvent<A>> = of_devices.into_iter().map(FullEvent::from).collect();
        while let Some((_, event)) = self.queue.pop_front_if(|(frame, _)| *frame <= self.rest.frame)
        {
            events.push(event);
        }
        for event in events {
            // Clicks and drags are recorded as they land, whoever made them.
            let gesture = matches!(event.event, InputEvent::Click(_) | InputEvent::Drag(_));
            if let Some(recorder) = self.rest.recorder.as_mut().filter(|_| !gesture) {
                recorder.write(self.rest.frame, event.clone());
            }
            self.apply(event);
        }
        self.actions.any_click |= self.rest.pointer.is_busy();
    }

    fn apply(&mut self, event: FullEvent<A>) {
        let FullEvent { event, button, with, data } = event;
        match (event, &self.rest.items) {
            (InputEvent::Press(action), _) => self.actions.press(action),
            (InputEvent::Release(action), _) => self.actions.release(action),
            (InputEvent::Look(degrees), _) => self.actions.look += Vector2::from(degrees),
            (InputEvent::Click(widget), _) => {
                self.rest.pointer.queue(Gesture { from: widget, to: None, button, with })
            }
            (InputEvent::Drag([from, to]), _) => {
                self.rest.pointer.queue(Gesture { from, to: Some(to), button, with })
            }
            (InputEvent::Wheel(slots), Some(items)) => items.scroll(slots),
            (InputEvent::Give(id, count), Some(items)) => items.give(&id, count, data),
            (InputEvent::Wheel(_), None) => (),
            (InputEvent::Give(id, _), None) => {
                Log::err(format!("The replay gives \"{id}\", and this game has no inventories."));
            }
        }
    }

    fn update(&mut self, ctx: &mut PluginContext) {
        self.owned_bindings.retain(|(owner, _)| owner.is_alive(ctx.scenes));
        self.choose_bindings();
        if let GraphicsContext::Initialized(graphics) = &*ctx.graphics_context {
            self.devices.lock_cursor_if_looking(&graphics.window);
            #[cfg(feature = "gamepad")]
            self.rest.pads.poll(&mut self.devices);
        }
        let clock = self.rest.clock.clone();
        self.actions.next_frame(self.rest.stepped || clock.is_paused());
        self.rest.clock_watch.check(&clock, "Input");
        self.rest.quit_on_signal.update(self.rest.recorder.is_some(), ctx);
        let is_extra = clock.is_extra_update();
        // With whole steps an extra update counts as a frame, as the replays of such games expect.
        let skipped = std::mem::take(&mut self.rest.skipping)
            || clock.pace().is_loading()
            || (is_extra && clock.is_smooth());
        self.rest.stepped = skipped || clock.is_stepping();
        if !skipped {
            self.feed();
            self.actions.align_with_frames(is_extra);
            self.rest.pointer.update(&self.rest.screens, ctx.user_interfaces);
            self.rest.frame += 1;
        }
    }
}

impl<A: Action> Plugin for Input<A> {
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.state.borrow_mut().update(ctx);
        let clock = self.state.borrow().rest.clock.clone();
        clock.input_has_updated(ctx);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        self.state.borrow_mut().choose_bindings();
        self.state.borrow_mut().devices.on_os_event(event);
        if matches!(event, Event::LoopExiting) {
            self.stop_recording().unwrap_or_else(|error| Log::err(error.to_string()));
        } else if quit::may_be_last(event) {
            // A failure is reported when the recording ends.
            let _ = self.state.borrow_mut().rest.recorder.as_mut().map(Recorder::flush);
        }
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        ctx: &mut PluginContext,
        message: &UiMessage,
        ui: Handle<UserInterface>,
    ) -> GameResult {
        let rest = &mut self.state.borrow_mut().rest;
        if let Some(recorder) = rest.recorder.as_mut().filter(|_| ui == rest.screens.ui()) {
            if let Some(event) = rest.gestures.follow::<A>(message, &ctx.user_interfaces[ui]) {
                recorder.write(rest.frame.saturating_sub(1), event);
            }
        }
        Ok(())
    }

    fn on_deinit(&mut self, _: PluginContext) -> GameResult {
        self.stop_recording().unwrap_or_else(|error| Log::err(error.to_string()));
        self.state.borrow_mut().rest.quit_on_signal = QuitOnSignal::default();
        Ok(())
    }
}
