//! The controls that are down, turned into the events of actions, axes and menus.

use super::{
    event::{Event, PlayerEvent},
    scheme::Scheme,
    signal::Device,
    source::{Chord, Pad, Source, Stick, Way},
    InputMap, MenuInput, MAX_PLAYERS,
};
use fyrox::{core::algebra::Vector2, keyboard::KeyCode};

/// Degrees that the view turns for a count of the mouse, at a look speed of 1.
const MOUSE_DEGREES: f32 = 0.12;

/// Degrees that it turns in a frame with the right stick pushed fully.
const STICK_DEGREES: f32 = 2.5;

/// Frames until a direction that is held in a menu repeats, and between its repeats.
const REPEAT_DELAY: u32 = 24;
const REPEAT_INTERVAL: u32 = 6;

/// What decides the meaning of a control at this moment.
pub(super) struct Rules<'a> {
    pub scheme: &'a Scheme,
    pub context: &'a str,
    /// The menu that is on top.
    pub menu: Option<u64>,
    pub hotbar: bool,
    pub look: bool,
    /// The action that a game's `Bindings` give a control.
    pub coded: &'a dyn Fn(Source) -> Option<String>,
    pub held_slot: &'a dyn Fn() -> i64,
}

/// A new position of a control.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub device: Device,
    pub player: usize,
    pub source: Source,
    pub value: f32,
    /// Going down makes no action of the map: it is typed, or is being listened for.
    pub is_spent: bool,
}

/// A control that is away from rest.
struct Held {
    push: Push,
    is_down: bool,
    /// It went down in another context, or to join, and so presses nothing anew.
    is_stale: bool,
    /// The length of the longest chord that it has ended. Shorter ones wait for its next press.
    longest_chord: usize,
    coded: Option<String>,
}

/// What has been announced of one player.
#[derive(Default)]
struct Told {
    actions: Vec<String>,
    axes: Vec<(String, Vector2<f32>)>,
}

/// An action of the map that a control is pushing.
struct Drive<'a> {
    action: &'a str,
    chord: &'a Chord,
    /// The place of the chord's main control among those held.
    main: usize,
}

#[derive(Default)]
pub(super) struct Devices {
    held: Vec<Held>,
    /// As the devices report them.
    sticks: Vec<(Device, Stick, Vector2<f32>)>,
    told: [Told; MAX_PLAYERS],
    context: (String, Option<u64>),
    /// The direction that is held in a menu, and the frames until it repeats.
    repeat: Option<(Source, u32)>,
    notches: f32,
    /// Unknown until the window says.
    pub focus: Option<bool>,
    pub events: Vec<PlayerEvent>,
}

/// How far a control is pushed, once the map's dead zone is taken out.
pub(super) fn past_dead_zone(travel: f32, map: &InputMap) -> f32 {
    ((travel - map.dead_zone) / (1.0 - map.dead_zone)).clamp(0.0, 1.0)
}

/// How far a vector goes each way.
pub(super) fn ways_of(vector: Vector2<f32>) -> [(Way, f32); 4] {
    [(Way::Left, -vector.x), (Way::Right, vector.x), (Way::Down, -vector.y), (Way::Up, vector.y)]
        .map(|(way, value)| (way, value.clamp(0.0, 1.0)))
}

impl Devices {
    pub fn has_focus(&self) -> bool {
        self.focus != Some(false)
    }

    /// Notes one axis of a stick. Returns the whole stick, with a round dead zone taken out.
    pub fn move_stick(
        &mut self,
        (device, stick): (Device, Stick),
        (axis, value): (usize, f32),
        map: &InputMap,
    ) -> Vector2<f32> {
        let known = self.sticks.iter().position(|it| (it.0, it.1) == (device, stick));
        let mut position = known.map_or(Vector2::zeros(), |at| self.sticks.swap_remove(at).2);
        position[axis] = value;
        self.sticks.push((device, stick, position));
        let direction = position.try_normalize(f32::EPSILON).unwrap_or_default();
        direction * past_dead_zone(position.norm(), map)
    }

    /// Notes a control's new position. `is_muted` keeps it from the menus and from `Bindings` too.
    pub fn push(&mut self, push: Push, is_muted: bool, rules: &Rules) {
        let is_same = |it: &Held| (it.push.device, it.push.source) == (push.device, push.source);
        let at = match self.held.iter().position(is_same) {
            Some(at) => at,
            None if push.value > 0.0 => {
                let (is_down, is_stale) = (false, false);
                self.held.push(Held { push, is_down, is_stale, longest_chord: 0, coded: None });
                self.held.len() - 1
            }
            None => return,
        };
        let (held, map) = (&mut self.held[at], &rules.scheme.map);
        let was_down = held.is_down;
        held.push.value = push.value;
        held.is_down =
            if was_down { push.value > map.release_at } else { push.value >= map.press_at };
        if held.is_down && !was_down {
            held.push.is_spent = push.is_spent || is_muted;
            held.is_stale = false;
            held.longest_chord = 0;
            held.coded = (rules.coded)(push.source).filter(|_| !is_muted);
            self.go_down(push, is_muted, rules);
        } else if push.value <= 0.0 {
            self.held.remove(at);
        }
        self.announce_actions(push.player, rules);
    }

    fn go_down(&mut self, push: Push, is_muted: bool, rules: &Rules) {
        let Push { player, source, is_spent, .. } = push;
        if !matches!(source, Source::Motion(_)) {
            self.events.push((player, Event::Heard(source)));
        }
        if is_muted || is_spent {
            return;
        }
        let is_bound = rules.scheme.is_bound(source, rules.context);
        match MenuInput::of(source) {
            Some(MenuInput::Pause) => self.events.push((player, Event::Menu(MenuInput::Pause))),
            Some(input) if rules.menu.is_some() && (input.is_reserved() || !is_bound) => {
                self.work_menu(push, input);
            }
            _ if rules.hotbar && !is_bound && player == 0 => {
                let slots = hotbar_step(source, rules.held_slot).filter(|&slots| slots != 0);
                self.events.extend(slots.map(|slots| (0, Event::Wheel(slots))));
            }
            _ => (),
        }
    }

    fn work_menu(&mut self, push: Push, input: MenuInput) {
        let is_sticks = |held: &&Held| {
            held.is_down
                && held.push.device == push.device
                && matches!(held.push.source, Source::Stick(Stick::LeftStick, _))
        };
        // A stick that is pushed askew makes one move, not two.
        if push.source.is_movement() && self.held.iter().filter(is_sticks).count() > 1 {
            return;
        }
        self.events.push((push.player, Event::Menu(input)));
        self.repeat = input.is_move().then_some((push.source, REPEAT_DELAY));
    }

    /// Adds to the wheel's turn. Returns its whole notches.
    pub fn turn_wheel(&mut self, notches: f32) -> i64 {
        let total = self.notches + notches;
        self.notches = total.fract();
        total as i64
    }

    /// Lets go of every control of the devices that `is_gone` picks.
    pub fn let_go(&mut self, is_gone: impl Fn(Device) -> bool, rules: &Rules) {
        self.held.retain(|held| !is_gone(held.push.device));
        self.sticks.retain(|&(device, ..)| !is_gone(device));
        (0..MAX_PLAYERS).for_each(|player| self.announce_actions(player, rules));
    }

    /// Call before a frame's signals.
    pub fn follow_context(&mut self, rules: &Rules) {
        if (self.context.0.as_str(), self.context.1) == (rules.context, rules.menu) {
            return;
        }
        self.context = (rules.context.to_owned(), rules.menu);
        self.repeat = None;
        self.held.iter_mut().for_each(|held| held.is_stale = held.is_down);
        (0..MAX_PLAYERS).for_each(|player| self.announce_actions(player, rules));
    }

    /// Call after them. `mouse` is the player who has the mouse, and its counts.
    pub fn end_frame(&mut self, mouse: (usize, Vector2<f32>), look_speed: f32, rules: &Rules) {
        self.repeat_move();
        for player in 0..MAX_PLAYERS {
            self.announce_axes(player, rules);
            let counts = if player == mouse.0 { mouse.1 } else { Vector2::zeros() };
            let look = counts * MOUSE_DEGREES + self.right_stick(player) * STICK_DEGREES;
            if rules.look && self.has_focus() && look != Vector2::zeros() {
                self.events.push((player, Event::Look(look * look_speed)));
            }
        }
    }

    fn repeat_move(&mut self) {
        let Some((source, frames)) = self.repeat.take() else { return };
        let held = self.held.iter().find(|held| held.push.source == source && held.is_down);
        let Some((held, input)) = held.zip(MenuInput::of(source)) else { return };
        if frames == 0 {
            self.events.push((held.push.player, Event::Menu(input)));
        }
        self.repeat = Some((source, frames.checked_sub(1).unwrap_or(REPEAT_INTERVAL - 1)));
    }

    fn right_stick(&self, player: usize) -> Vector2<f32> {
        let mut sum = Vector2::zeros();
        for Held { push, .. } in self.held.iter().filter(|held| held.push.player == player) {
            match push.source {
                Source::Stick(Stick::RightStick, Way::Left) => sum.x -= push.value,
                Source::Stick(Stick::RightStick, Way::Right) => sum.x += push.value,
                Source::Stick(Stick::RightStick, Way::Down) => sum.y -= push.value,
                Source::Stick(Stick::RightStick, Way::Up) => sum.y += push.value,
                _ => (),
            }
        }
        sum
    }

    /// Of the chords that end in one control, only the longest counts.
    fn drives<'a>(&self, player: usize, rules: &Rules<'a>) -> Vec<Drive<'a>> {
        let mut drives = Vec::new();
        for (main, held) in self.held.iter().enumerate() {
            if held.push.player != player || !self.can_drive(held, rules) {
                continue;
            }
            let first = drives.len();
            for (action, chords) in rules.scheme.actions() {
                let is_made = |chord: &&Chord| self.is_made(chord, held);
                if let Some(chord) =
                    chords.iter().filter(is_made).max_by_key(|it| it.sources().len())
                {
                    if action.works_in(rules.context) && self.may_press(held, &action.name, rules) {
                        drives.push(Drive { action: &action.name, chord, main });
                    }
                }
            }
            let lengths = drives[first..].iter().map(|drive| drive.chord.sources().len());
            let longest = lengths.max().unwrap_or(0).max(held.longest_chord);
            drives.retain(|drive| drive.main != main || drive.chord.sources().len() == longest);
        }
        drives
    }

    fn can_drive(&self, held: &Held, rules: &Rules) -> bool {
        let works_menus = MenuInput::of(held.push.source).is_some_and(MenuInput::is_reserved);
        let is_menus = works_menus && rules.menu.is_some();
        !held.push.is_spent && !is_menus
    }

    fn is_made(&self, chord: &Chord, main: &Held) -> bool {
        let is_down = |source: &Source| {
            let mut own = self.held.iter().filter(|held| held.push.player == main.push.player);
            own.any(|held| held.push.source == *source && held.is_down)
        };
        let before_main = &chord.sources()[..chord.sources().len() - 1];
        chord.main() == main.push.source && before_main.iter().all(is_down)
    }

    /// A player who leaves a menu with a direction held walks at once, and does not jump.
    fn may_press(&self, held: &Held, action: &str, rules: &Rules) -> bool {
        !held.is_stale
            || self.told[held.push.player].actions.iter().any(|told| told == action)
            || (rules.menu.is_none() && rules.scheme.is_direction(action))
    }

    fn announce_actions(&mut self, player: usize, rules: &Rules) {
        let mut wanted: Vec<String> = Vec::new();
        for drive in self.drives(player, rules) {
            let held = &mut self.held[drive.main];
            if held.is_down {
                held.longest_chord = drive.chord.sources().len();
                wanted.push(drive.action.to_owned());
            }
        }
        let down = self.held.iter().filter(|held| held.push.player == player && held.is_down);
        wanted.extend(down.filter_map(|held| held.coded.clone()));
        wanted.sort();
        wanted.dedup();
        let told = &mut self.told[player].actions;
        let released = told.iter().filter(|action| !wanted.contains(action));
        self.events.extend(released.map(|action| (player, Event::Release(action.clone()))));
        let pressed = wanted.iter().filter(|action| !told.contains(action));
        self.events.extend(pressed.map(|action| (player, Event::Press(action.clone()))));
        *told = wanted;
    }

    /// An axis that only keys push needs no event: it follows from its actions.
    fn announce_axes(&mut self, player: usize, rules: &Rules) {
        let drives = self.drives(player, rules);
        let mut wanted = Vec::new();
        for axis in &rules.scheme.map.axes {
            let mut is_analog = false;
            let [left, right, back, forward] = axis.ways().map(|action| {
                let pushes = drives.iter().filter(|drive| drive.action == action);
                pushes.map(|drive| self.held[drive.main].push).fold(0.0, |most: f32, push| {
                    is_analog |= push.source.is_analog();
                    most.max(push.value)
                })
            });
            if is_analog {
                wanted.push((axis.name.clone(), Vector2::new(right - left, forward - back)));
            }
        }
        let told = &mut self.told[player].axes;
        for (axis, _) in told.iter().filter(|(axis, _)| wanted.iter().all(|it| it.0 != *axis)) {
            self.events.push((player, Event::Axis(axis.clone(), Vector2::zeros())));
        }
        for (axis, value) in wanted.iter().filter(|now| !told.contains(now)) {
            self.events.push((player, Event::Axis(axis.clone(), *value)));
        }
        *told = wanted;
    }
}

/// The slots that a control moves the held slot on by.
fn hotbar_step(source: Source, held_slot: &dyn Fn() -> i64) -> Option<i64> {
    match source {
        Source::Pad(Pad::LeftTrigger) | Source::Wheel(Way::Up) => Some(-1),
        Source::Pad(Pad::RightTrigger) | Source::Wheel(Way::Down) => Some(1),
        Source::Key(key) => {
            let digit = key as i64 - KeyCode::Digit1 as i64;
            (0..9).contains(&digit).then(|| digit - held_slot())
        }
        _ => None,
    }
}
