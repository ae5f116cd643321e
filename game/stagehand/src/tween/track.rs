//! What the lasting tweens of one property know of each other.

use super::{
    place::Place,
    value::{Shape, Tweened, Value},
};
use fyrox::fxhash::FxHashMap;

pub(super) struct Track {
    /// Finer than a colour or a whole number can hold it, so that small steps add up.
    exact: Value,
    /// What the property held after the last write. Anything else has been set by the game.
    written: Value,
    /// All that By tweens have added. A To that is under way adds that to its goal.
    pub added: Value,
    /// For each part, the serial number of the last To that began. Earlier tweens leave it alone.
    pub claims: [u64; 4],
    is_in_use: bool,
}

impl Track {
    pub fn read(&mut self, field: &dyn Tweened) -> Value {
        let present = field.value();
        if present != self.written {
            self.exact = present;
        }
        self.exact
    }

    pub fn write(&mut self, field: &mut dyn Tweened, value: Value) {
        field.put(value);
        self.exact = value;
        self.written = field.value();
    }
}

#[derive(Default)]
pub(super) struct Tracks {
    by_place: FxHashMap<Place, Track>,
    last_serial: u64,
}

impl Tracks {
    pub fn of(&mut self, place: &Place, shape: Shape) -> &mut Track {
        let track = self.by_place.entry(place.clone()).or_insert_with(|| Track {
            exact: Value::zeros(),
            written: Value::repeat(f64::NAN),
            added: shape.value_of(Value::zeros()),
            claims: [0; 4],
            is_in_use: true,
        });
        track.is_in_use = true;
        track
    }

    pub fn next_serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }

    /// Forgets those that nothing has asked for since the last call.
    pub fn sweep(&mut self) {
        self.by_place.retain(|_, track| std::mem::take(&mut track.is_in_use));
    }
}
