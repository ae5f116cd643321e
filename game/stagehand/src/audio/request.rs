//! Playing a sound effect in a scene.

use super::{ears::Spot, voice::Voice, Audio, SoundEffect};
use crate::{
    context::{plugin, required, Caller},
    manager::node_name,
    owner::Owner,
    space::current_position,
    Random,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    rand::Rng,
    scene::{node::Node, sound::SoundBufferResource},
};

/// Names one playing of a sound. Once that has ended, the handle does nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SoundHandle(pub(super) u64);

/// A sound being described. It starts at the end of the statement. Get it from
/// [`Services::sound`](crate::Services::sound).
///
/// ```
/// use fyrox_stagehand::{audio::{SoundEffect, SoundHandle}, prelude::*};
///
/// fn start_engine(hum: &SoundEffect, ctx: &mut ScriptContext) -> SoundHandle {
///     let car = ctx.handle;
///     ctx.sound(hum).following(car).handle()
/// }
/// ```
pub struct PlaySound<'a> {
    caller: Caller<'a>,
    /// `None` once it has been started.
    effect: Option<&'a SoundEffect>,
    position: Option<Vector3<f32>>,
    follows: Handle<Node>,
    volume: f32,
}

impl<'a> PlaySound<'a> {
    pub(crate) fn new(effect: &'a SoundEffect, caller: Caller<'a>) -> Self {
        Self { caller, effect: Some(effect), position: None, follows: Handle::NONE, volume: 1.0 }
    }

    /// Gives it a place in the world. With none, it is heard alike everywhere.
    pub fn at(mut self, position: Vector3<f32>) -> Self {
        self.position = Some(position);
        self
    }

    /// Moves it with `node`, for as long as that exists and is not released.
    pub fn following(mut self, node: Handle<Node>) -> Self {
        self.follows = node;
        self
    }

    /// Multiplies its volume.
    pub fn louder(mut self, factor: f32) -> Self {
        self.volume *= factor;
        self
    }

    /// Starts it, and returns the handle that [`Audio`] stops and changes it by.
    pub fn handle(mut self) -> SoundHandle {
        self.start().unwrap_or_default()
    }

    fn start(&mut self) -> Option<SoundHandle> {
        let effect = self.effect.take()?;
        let key = effect.variants.iter().flatten().next()?.key();
        let audio = required::<Audio>(self.caller.plugins)?;
        if let Some(mistake) = effect.mistake() {
            let node = node_name(&self.caller.scene.graph, self.caller.node);
            audio
                .state()
                .log
                .error(format!("A sound of node \"{node}\" is not played: {mistake}."));
            return None;
        }
        let random = plugin::<Random>(self.caller.plugins).cloned().unwrap_or_default();
        let mut random = random.stream("stagehand-sound");
        let (choice, detune): (usize, f32) = match effect.variants.len() {
            1 if effect.pitch_spread == 0.0 => (0, 0.0),
            _ => (random.gen::<u16>().into(), random.gen_range(-1.0..=1.0)),
        };
        let sound = choose(effect, choice, audio.state().last_variants.entry(key).or_default())?;

        let followed = current_position(&self.caller.scene.graph, self.follows);
        let spot = followed.or(self.position).map(|position| Spot {
            scene: self.caller.scene_handle,
            position,
            follows: followed.map(|_| Owner::of_node(self.follows, &mut self.caller)),
            near: effect.near,
            far: effect.far,
        });
        let voice = Voice {
            pitch: effect.pitch * (detune * effect.pitch_spread / 12.0).exp2(),
            priority: effect.priority,
            cap: (effect.cap > 0).then_some((key, effect.cap as usize)),
            follows_game_time: effect.follows_game_time,
            looper: effect.looping.then(|| Owner::of(&mut self.caller)),
            spot,
            ..Voice::plain(effect.volume * self.volume)
        };
        let handle = audio.state().start(sound, voice, &self.caller.scene.graph);
        handle
    }
}

/// `last` is the key of the variant that was chosen before.
fn choose<'a>(
    effect: &'a SoundEffect,
    choice: usize,
    last: &mut u64,
) -> Option<&'a SoundBufferResource> {
    let variants = effect.variants.iter().flatten();
    let mut others = variants.clone().filter(|variant| variant.key() != *last);
    let count = others.clone().count().max(1);
    let chosen = others.nth(choice % count).or_else(|| variants.clone().next())?;
    *last = chosen.key();
    Some(chosen)
}

impl Drop for PlaySound<'_> {
    fn drop(&mut self) {
        self.start();
    }
}
