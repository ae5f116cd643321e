//! Pauses and slow motions that compose, and end with their owners.

use super::MAX_SCALE;
use crate::{deadline::reached, owner::Owner};
use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    scene::{Scene, SceneContainer},
    script::Script,
};

/// Names one pause or slow motion. The default one names none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TimeHold(u64);

/// A change in the speed of game time. Its times are real seconds, not counting pauses.
///
/// ```
/// use fyrox_stagehand::{clock::SlowMotion, Stagehand};
///
/// let kit = Stagehand::default().with_smooth_time();
/// let finisher = SlowMotion::to(0.2).for_seconds(1.5).easing(0.1, 0.4);
/// let hold = kit.clock.slow(finisher);
/// assert!(kit.clock.release(hold));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SlowMotion {
    scale: f32,
    seconds: f32,
    /// The seconds of easing in and out, if they were given.
    easing: Option<(f32, f32)>,
}

/// The share of a timed slow motion that eases in, and that eases out, unless it says otherwise.
const USUAL_EASING: (f32, f32) = (0.1, 0.25);

impl SlowMotion {
    /// Multiplies the speed by `scale`, from 0 to [`MAX_SCALE`], until it is released. NaN counts as 1.
    pub fn to(scale: f32) -> Self {
        let scale = if scale.is_nan() { 1.0 } else { scale.clamp(0.0, MAX_SCALE) };
        Self { scale, seconds: f32::INFINITY, easing: None }
    }

    /// Ends by itself after this long. Its first tenth eases in, and its last quarter eases out.
    #[must_use]
    pub fn for_seconds(mut self, seconds: f32) -> Self {
        self.seconds = seconds.max(0.0);
        self
    }

    /// The seconds at its start in which it eases in, and those before its end, or after its release,
    /// in which it eases out.
    #[must_use]
    pub fn easing(mut self, ease_in: f32, ease_out: f32) -> Self {
        self.easing = Some((ease_in.max(0.0), ease_out.max(0.0)));
        self
    }

    fn scale_at(&self, age: f32) -> f32 {
        let (ease_in, ease_out) = match self.easing {
            Some(easing) => easing,
            None if self.seconds.is_infinite() => (0.0, 0.0),
            None => (self.seconds * USUAL_EASING.0, self.seconds * USUAL_EASING.1),
        };
        let ramp = |done: f32, length: f32| if done < length { done / length } else { 1.0 };
        let depth = ramp(age, ease_in).min(ramp(self.seconds - age, ease_out));
        let eased = depth * depth * (3.0 - 2.0 * depth);
        self.scale * eased + (1.0 - eased)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Pause,
    Slow(SlowMotion),
}

struct Hold {
    name: TimeHold,
    kind: Kind,
    age: f64,
    owner: Option<Owner>,
    /// Tells the owner's script from the node's others, whose removal shifts its index.
    identity: Option<(usize, Uuid)>,
    /// It is only easing out.
    is_released: bool,
    /// The scene that it ends with, in place of an owner.
    level: Option<Handle<Scene>>,
}

#[derive(Default)]
pub(super) struct Holds {
    all: Vec<Hold>,
    last_name: u64,
}

impl Holds {
    pub fn add(&mut self, kind: Kind, owner: Option<Owner>) -> TimeHold {
        self.last_name += 1;
        let name = TimeHold(self.last_name);
        self.all.push(Hold {
            name,
            kind,
            age: 0.0,
            owner,
            identity: None,
            is_released: false,
            level: None,
        });
        name
    }

    pub fn add_with_scene(&mut self, motion: SlowMotion, scene: Handle<Scene>) -> TimeHold {
        let name = self.add(Kind::Slow(motion), None);
        if let Some(hold) = self.all.last_mut() {
            hold.level = Some(scene);
        }
        name
    }

    pub fn contains(&self, name: TimeHold) -> bool {
        self.all.iter().any(|hold| hold.name == name && !hold.is_released)
    }

    pub fn release(&mut self, name: TimeHold) -> bool {
        let was_held = self.contains(name);
        self.all.retain_mut(|hold| hold.name != name || hold.start_easing_out());
        was_held
    }

    pub fn release_all_of(&mut self, script: &Owner) {
        self.all.retain_mut(|hold| {
            let is_its = hold.owner.as_ref().is_some_and(|owner| owner.is_same_script(script));
            !is_its || hold.start_easing_out()
        });
    }

    pub fn is_paused(&self) -> bool {
        self.all.iter().any(|hold| hold.kind == Kind::Pause)
    }

    /// The product of the slow motions.
    pub fn scale(&self) -> f32 {
        let scale = |hold: &Hold| match hold.kind {
            Kind::Slow(motion) => motion.scale_at(hold.age as f32),
            Kind::Pause => 1.0,
        };
        self.all.iter().map(scale).fold(1.0, |product, scale| (product * scale).min(f32::MAX))
    }

    /// Counts the real seconds that have been played, and ends the holds whose time or owner is gone.
    pub fn update(&mut self, played: f32, scenes: &SceneContainer) {
        self.all.retain_mut(|hold| {
            let is_over =
                matches!(hold.kind, Kind::Slow(motion) if reached(hold.age, motion.seconds.into()));
            hold.age += f64::from(played);
            if let Kind::Slow(motion) = hold.kind {
                hold.age = hold.age.min(motion.seconds.into());
            }
            let has_its_level = hold.level.is_none_or(|level| scenes.is_valid_handle(level));
            !is_over && has_its_level && hold.has_its_owner(scenes)
        });
    }
}

/// A slow motion that ends by itself, in a saved game.
#[cfg(feature = "world")]
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct SlowRecord {
    scale: f32,
    seconds: f32,
    easing: Option<(f32, f32)>,
    age: f64,
}

#[cfg(feature = "world")]
impl Holds {
    pub fn record(&self) -> Vec<SlowRecord> {
        self.all.iter().filter_map(Hold::record).collect()
    }

    pub fn restore(&mut self, records: &[SlowRecord], level: Handle<Scene>) {
        self.all.retain(|hold| hold.record().is_none());
        for &SlowRecord { scale, seconds, easing, age } in records {
            self.add(
                Kind::Slow(SlowMotion { easing, ..SlowMotion::to(scale).for_seconds(seconds) }),
                None,
            );
            if let Some(hold) = self.all.last_mut() {
                hold.age = age;
                hold.level = Some(level);
            }
        }
    }
}

impl Hold {
    #[cfg(feature = "world")]
    fn record(&self) -> Option<SlowRecord> {
        let Kind::Slow(SlowMotion { scale, seconds, easing }) = self.kind else { return None };
        let easing =
            easing.map(|(ease_in, ease_out)| (ease_in.min(f32::MAX), ease_out.min(f32::MAX)));
        seconds.is_finite().then_some(SlowRecord { scale, seconds, easing, age: self.age })
    }

    /// Releases it. Returns whether it has easing left to do.
    fn start_easing_out(&mut self) -> bool {
        let Kind::Slow(motion) = &mut self.kind else { return false };
        let ease_out = motion.easing.map_or(0.0, |(_, ease_out)| ease_out);
        motion.seconds = motion.seconds.min(self.age as f32 + ease_out);
        self.is_released = true;
        self.owner = None;
        ease_out > 0.0 && ease_out.is_finite()
    }

    fn has_its_owner(&mut self, scenes: &SceneContainer) -> bool {
        let Some(owner) = &mut self.owner else { return true };
        let Some(scene) = scenes.try_get(owner.scene).ok().filter(|s| owner.is_alive_in(s)) else {
            return false;
        };
        let node = scene.graph.node(owner.script_id.node);
        let identity_at = |index: usize| node.script(index).map(identity);
        self.identity = self.identity.or_else(|| identity_at(owner.script_id.script));
        let is_owner =
            |&index: &usize| self.identity.is_some() && identity_at(index) == self.identity;
        let Some(index) = (0..node.script_count()).find(is_owner) else { return false };
        // The engine closes the gaps of removed scripts before it calls the others again.
        owner.script_id.script = (0..index).filter(|&at| node.script(at).is_some()).count();
        true
    }
}

/// Scripts with no fields share an address, so the type is part of it.
fn identity(script: &Script) -> (usize, Uuid) {
    (std::ptr::from_ref(&**script).addr(), script.id())
}
