//! One player's input: what is kept of it, and how a script reads it.

use super::{controls::State, AxisRow, Controls, DeviceKind};
use fyrox::core::algebra::Vector2;

/// The most players at one machine.
pub const MAX_PLAYERS: usize = 8;

/// The longest rumble, in seconds.
const LONGEST_RUMBLE: f32 = 10.0;

/// Declares an enum for the actions and axes of an input map, so that a misspelt one does not compile.
///
/// ```
/// use fyrox_stagehand::prelude::*;
///
/// actions! {
///     /// What the hero does.
///     Hero {
///         Jump = "jump",
///         Move = "move",
///     }
/// }
///
/// fn walk(ctx: &mut ScriptContext) {
///     let player = ctx.controls().player(0);
///     let step = player.vector(Hero::Move) * ctx.dt;
///     let hop = if player.pressed(Hero::Jump) { 1.0 } else { 0.0 };
///     ctx.scene.graph[ctx.handle].local_transform_mut().offset(Vector3::new(step.x, hop, step.y));
/// }
/// ```
#[macro_export]
macro_rules! actions {
    ($(#[$meta:meta])* $name:ident { $($variant:ident = $text:literal),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum $name {
            $(#[doc = concat!("`", $text, "` in the input map.")] $variant,)*
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }
    };
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Seat {
    #[default]
    Free,
    Taken,
    /// Its pad is disconnected. The next device to join gets it.
    Away,
}

#[derive(Default)]
pub(super) struct Player {
    pub seat: Seat,
    pub device: DeviceKind,
    held: Vec<String>,
    /// Pressed since game time last moved, so that a hit-stop or slow motion loses no press.
    pending: Vec<String>,
    /// Pressed since the statuses last ran.
    fresh: Vec<String>,
    /// The axes that an analog control or a replay is pushing.
    analog: Vec<(String, Vector2<f32>)>,
    pub look: Vector2<f32>,
    pub rumble: f32,
    pub rumble_seconds: f32,
}

/// What lasts of a player's input from one frame to the next.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct HeldInput {
    pub held: Vec<String>,
    pub pending: Vec<String>,
    pub look: [f32; 2],
    analog: Vec<(String, [f32; 2])>,
    has_joined: bool,
}

impl Player {
    /// `is_consumed` says that the world has seen the pending presses.
    pub fn held_input(&self, is_consumed: bool) -> HeldInput {
        HeldInput {
            held: self.held.clone(),
            pending: if is_consumed { Vec::new() } else { self.pending.clone() },
            look: if is_consumed { [0.0; 2] } else { self.look.into() },
            analog: self
                .analog
                .iter()
                .map(|(axis, value)| (axis.clone(), (*value).into()))
                .collect(),
            has_joined: self.seat != Seat::Free,
        }
    }

    pub fn take_up(&mut self, input: &HeldInput) {
        self.held.clone_from(&input.held);
        self.pending.clone_from(&input.pending);
        self.look = input.look.into();
        self.analog =
            input.analog.iter().map(|(axis, value)| (axis.clone(), (*value).into())).collect();
        self.seat = if input.has_joined { Seat::Taken } else { Seat::Free };
    }

    pub fn press(&mut self, action: &str) {
        for set in [&mut self.held, &mut self.pending, &mut self.fresh] {
            if !has(set, action) {
                set.push(action.to_owned());
            }
        }
    }

    pub fn release(&mut self, action: &str) {
        self.held.retain(|held| held != action);
    }

    pub fn push_axis(&mut self, axis: &str, value: Vector2<f32>) {
        self.analog.retain(|(name, _)| name != axis);
        if value != Vector2::zeros() {
            self.analog.push((axis.to_owned(), value));
        }
    }

    pub fn forget_pending(&mut self) {
        self.pending.clear();
        self.look = Vector2::zeros();
    }

    pub fn forget_fresh(&mut self) {
        self.fresh.clear();
    }

    fn is_held(&self, action: &str) -> bool {
        has(&self.held, action) || has(&self.pending, action)
    }

    fn vector(&self, axis: &AxisRow) -> Vector2<f32> {
        let value = match self.analog.iter().find(|(name, _)| *name == axis.name) {
            Some(&(_, analog)) => analog,
            None => {
                let [left, right, back, forward] =
                    axis.ways().map(|action| f32::from(u8::from(self.is_held(action))));
                Vector2::new(right - left, forward - back)
            }
        };
        if axis.round {
            return value.cap_magnitude(1.0);
        }
        value
    }
}

fn has(actions: &[String], action: &str) -> bool {
    actions.iter().any(|other| other == action)
}

/// One player's input, from [`Controls::player`]. An action or an axis is a `&str`, or a value of an
/// enum made with [`actions!`](crate::actions). One that the map lacks is logged once.
#[derive(Debug, Clone)]
pub struct PlayerInput {
    pub(super) controls: Controls,
    pub(super) number: usize,
}

impl PlayerInput {
    /// Which player it is, from 0.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether an action is down. A tap that is shorter than a frame counts as held for one step.
    pub fn held(&self, action: impl AsRef<str>) -> bool {
        self.read_action(action.as_ref(), Player::is_held)
    }

    /// Whether it went down since game time last moved: for scripts in a level.
    pub fn pressed(&self, action: impl AsRef<str>) -> bool {
        self.read_action(action.as_ref(), |player, action| has(&player.pending, action))
    }

    /// Whether it went down in this frame: for statuses, which run on real time.
    pub fn pressed_now(&self, action: impl AsRef<str>) -> bool {
        self.read_action(action.as_ref(), |player, action| has(&player.fresh, action))
    }

    /// An axis of the map: x is right and y is forward, each from -1 to 1.
    pub fn vector(&self, axis: impl AsRef<str>) -> Vector2<f32> {
        let (state, axis) = (&mut *self.controls.state(), axis.as_ref());
        let Some(row) = state.scheme.map.axis(axis) else {
            state.report_unknown("axis", axis);
            return Vector2::zeros();
        };
        state.players.get(self.number).map_or(Vector2::zeros(), |player| player.vector(row))
    }

    /// The x of [`Self::vector`], for an axis that has only `left` and `right`.
    pub fn axis(&self, axis: impl AsRef<str>) -> f32 {
        self.vector(axis).x
    }

    /// Degrees right and up that the view has turned since game time last moved.
    pub fn look(&self) -> Vector2<f32> {
        self.read(|player| player.look)
    }

    /// Whether the player has joined. The first one of a game for one always has.
    pub fn has_joined(&self) -> bool {
        self.read(|player| player.seat != Seat::Free)
    }

    /// Whether the player has joined, and still has a device.
    pub fn is_connected(&self) -> bool {
        self.read(|player| player.seat == Seat::Taken)
    }

    /// The kind of device that the player last used.
    pub fn device(&self) -> DeviceKind {
        self.read(|player| player.device)
    }

    /// What to show for an action, on that device.
    pub fn prompt(&self, action: impl AsRef<str>) -> String {
        self.controls.prompt_on(action, self.device())
    }

    /// Shakes the player's pad with a strength from 0 to 1, for at most 10 real seconds. A weaker
    /// rumble does not cut a stronger one short.
    pub fn rumble(&self, strength: f32, seconds: f32) {
        let mut state = self.controls.state();
        let Some(player) = state.players.get_mut(self.number) else { return };
        if strength >= player.rumble && seconds > 0.0 {
            player.rumble = strength.min(1.0);
            player.rumble_seconds = seconds.min(LONGEST_RUMBLE);
        }
    }

    /// How strongly the player's pad shakes now.
    pub fn rumbling(&self) -> f32 {
        self.controls.state().rumble_of(self.number)
    }

    fn read<T: Default>(&self, read: impl FnOnce(&Player) -> T) -> T {
        self.controls.state().players.get(self.number).map(read).unwrap_or_default()
    }

    fn read_action(&self, action: &str, read: impl FnOnce(&Player, &str) -> bool) -> bool {
        self.controls.state().check_action(action);
        self.read(|player| read(player, action))
    }
}

impl State {
    /// A pad that has been put down for the keyboard lies still, as do all while the window is away.
    pub fn rumble_of(&self, player: usize) -> f32 {
        match self.players.get(player) {
            Some(player) if player.device == DeviceKind::Pad && self.devices.has_focus() => {
                player.rumble
            }
            _ => 0.0,
        }
    }
}
