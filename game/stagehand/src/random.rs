//! Random numbers that follow from one seed, so that a run can be played again.

use crate::shared::Shared;
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::Plugin,
    rand::{Error, RngCore, SeedableRng},
};
use rand_pcg::Pcg32;
use std::collections::BTreeMap;

/// A stream of random numbers, with the methods of `fyrox::rand::Rng`. A clone is the same stream.
///
/// ```
/// use fyrox::rand::Rng;
/// use fyrox_stagehand::Stagehand;
///
/// let random = Stagehand::default().random;
/// random.set_seed(7);
/// let roll: u32 = random.stream("loot").gen_range(1..=6);
///
/// random.set_seed(7);
/// let _sparks: f32 = random.stream("effects").gen();
/// assert_eq!(random.stream("loot").gen_range(1..=6), roll);
/// ```
#[derive(Visit, Reflect, Debug, Clone, Default)]
pub struct Random {
    #[visit(skip)]
    #[reflect(hidden)]
    state: Shared<State>,
    #[visit(skip)]
    #[reflect(hidden)]
    stream: u64,
}

#[derive(Default)]
struct State {
    seed: Option<u64>,
    streams: BTreeMap<u64, Pcg32>,
}

impl Random {
    /// The seed. If none has been set, one is chosen by chance.
    pub fn seed(&self) -> u64 {
        *self.state.borrow_mut().seed.get_or_insert_with(|| fyrox::rand::random::<u32>().into())
    }

    /// Sets the seed, and starts every stream again.
    pub fn set_seed(&self, seed: u64) {
        *self.state.borrow_mut() = State { seed: Some(seed), streams: BTreeMap::new() };
    }

    /// The stream called `name`. Drawing from one never changes what another gives.
    pub fn stream(&self, name: &str) -> Self {
        Self { state: self.state.clone(), stream: stable_hash(name.as_bytes()) }
    }

    fn draw<R>(&self, draw: impl FnOnce(&mut Pcg32) -> R) -> R {
        let seed = self.seed() ^ self.stream;
        let streams = &mut self.state.borrow_mut().streams;
        draw(streams.entry(self.stream).or_insert_with(|| Pcg32::seed_from_u64(seed)))
    }
}

/// The seed and the streams in a saved game.
#[cfg(feature = "world")]
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct RandomRecord {
    seed: u64,
    streams: Vec<(u64, Pcg32)>,
}

#[cfg(feature = "world")]
impl Random {
    pub(crate) fn record(&self) -> RandomRecord {
        let seed = self.seed();
        RandomRecord { seed, streams: self.state.borrow().streams.clone().into_iter().collect() }
    }

    pub(crate) fn restore(&self, RandomRecord { seed, streams }: &RandomRecord) {
        let streams = streams.iter().cloned().collect();
        *self.state.borrow_mut() = State { seed: Some(*seed), streams };
    }
}

impl RngCore for Random {
    fn next_u32(&mut self) -> u32 {
        self.draw(Pcg32::next_u32)
    }

    fn next_u64(&mut self) -> u64 {
        self.draw(Pcg32::next_u64)
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        self.draw(|stream| stream.fill_bytes(bytes));
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.draw(|stream| stream.try_fill_bytes(bytes))
    }
}

impl Plugin for Random {}

/// FNV-1a, whose value is the same on every platform and in every release.
pub(crate) fn stable_hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
