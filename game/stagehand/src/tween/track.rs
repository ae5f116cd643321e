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
    /// The last update in which a tween asked for it.
    last_use: u64,
}

impl Track {
    fn new(shape: Shape, update: u64) -> Self {
        Self {
            exact: Value::zeros(),
            written: Value::repeat(f64::NAN),
            added: shape.value_of(Value::zeros()),
            claims: [0; 4],
            last_use: update,
        }
    }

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

/// A tween keeps the index of its track, so it looks for that only as it begins.
#[derive(Default)]
pub(super) struct Tracks {
    tracks: Vec<Track>,
    by_place: FxHashMap<Place, usize>,
    free: Vec<usize>,
    update: u64,
    uses_in_update: usize,
    last_serial: u64,
}

impl Tracks {
    /// The index of the track of `place`. It holds for as long as it is used in every update.
    pub fn find(&mut self, place: &Place, shape: Shape) -> usize {
        let known = self.by_place.get(place).copied();
        if let Some(at) = known.filter(|&at| self.tracks[at].last_use + 1 >= self.update) {
            return at;
        }
        let track = Track::new(shape, self.update);
        let at = known.or_else(|| self.free.pop()).unwrap_or(self.tracks.len());
        match self.tracks.get_mut(at) {
            Some(old) => *old = track,
            None => self.tracks.push(track),
        }
        self.by_place.insert(place.clone(), at);
        at
    }

    pub fn use_at(&mut self, at: usize) -> &mut Track {
        self.uses_in_update += 1;
        self.tracks[at].last_use = self.update;
        &mut self.tracks[at]
    }

    pub fn next_serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }

    /// Ends an update. Once most tracks are unused, those are freed.
    pub fn sweep(&mut self) {
        if self.by_place.len() > 2 * std::mem::take(&mut self.uses_in_update) {
            self.by_place.retain(|_, &mut at| {
                let is_in_use = self.tracks[at].last_use == self.update;
                self.free.extend((!is_in_use).then_some(at));
                is_in_use
            });
        }
        self.update += 1;
    }
}
