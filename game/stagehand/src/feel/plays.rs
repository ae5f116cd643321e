//! The feedback lists that are playing: when each entry happens, and what it has begun.

use super::{Cue, CueContext, FeelHandle, FeelPlugin, Impact};
use crate::{
    audio::{Audio, SoundHandle},
    clock::TimeHold,
    context::{plugin, Caller, Context},
    deadline::reached,
    manager::node_name,
    owner::Owner,
    random::stable_hash,
    space::is_finite,
    tween::{TweenHandle, Tweens},
    vfx::{EffectAccess, EffectHandle, VfxPlugin},
    Random,
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    rand::{Rng, SeedableRng},
    scene::{node::Node, Scene},
};
use rand_pcg::Pcg32;
use std::collections::BTreeMap;

/// How deep lists may lie in lists, by Shared and Random Choice entries.
const DEEPEST: u8 = 8;
/// The most times that entries happen in one playing.
const MOST_HAPPENINGS: u32 = 10_000;

#[derive(Default)]
pub(super) struct Plays {
    all: BTreeMap<FeelHandle, Play>,
    last_handle: u64,
    cooldowns: FxHashMap<(Handle<Scene>, Handle<Node>), Vec<Cooldown>>,
}

struct Play {
    caller: Owner,
    attacker: Owner,
    target: Owner,
    impact: Impact,
    intensity: f32,
    number: f32,
    /// Its own, so that the order in which playings take their turns changes no choice.
    random: Pcg32,
    happenings: u32,
    waiting: Vec<Waiting>,
    started: Vec<Started>,
}

struct Waiting {
    cue: Cue,
    occasion: Occasion,
    /// Seconds until it happens next.
    left: f64,
    repeats_left: u32,
}

struct Cooldown {
    caller: Owner,
    cue: Cue,
    place: u64,
    left: f64,
}

/// Something that an entry has begun.
#[derive(Debug, Clone, Copy)]
pub(super) enum Started {
    Wait { left: f64, is_real: bool },
    Tween(TweenHandle),
    Sound(SoundHandle),
    Effect(EffectHandle),
    SlowMotion(TimeHold),
}

/// One happening of one entry.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Occasion {
    pub play: FeelHandle,
    /// Follows from its place in the list, and the places of the entries that it lies in.
    place: u64,
    depth: u8,
    /// Seconds since it was due.
    pub late: f64,
    pub is_real: bool,
    pub has_caller: bool,
    /// It is the one that a Random Choice has drawn, so its chance has been used.
    pub is_drawn: bool,
}

impl Occasion {
    /// That of the entry at `index` in a list that this one plays.
    pub fn within(self, index: usize) -> Self {
        let place = stable_hash(&(self.place ^ index as u64).to_le_bytes());
        Self { place, depth: self.depth.saturating_add(1), ..self }
    }
}

/// The seconds of one update for one scene.
#[derive(Debug, Clone, Copy)]
pub(super) struct Elapsed {
    pub game: f32,
    pub real: f32,
}

impl Elapsed {
    pub fn on(self, is_real: bool) -> f64 {
        f64::from(if is_real { self.real } else { self.game })
    }
}

impl Plays {
    /// Counts time down, and forgets what belongs to scenes that have gone, for which `elapsed` has none.
    pub fn advance(&mut self, elapsed: impl Fn(Handle<Scene>) -> Option<Elapsed>) {
        self.all.retain(|_, play| {
            let Some(elapsed) = elapsed(play.caller.scene) else { return false };
            for waiting in &mut play.waiting {
                waiting.left -= elapsed.on(waiting.occasion.is_real);
            }
            for started in &mut play.started {
                if let Started::Wait { left, is_real } = started {
                    *left -= elapsed.on(*is_real);
                }
            }
            true
        });
        self.cooldowns.retain(|&(scene, _), cooldowns| {
            let Some(elapsed) = elapsed(scene) else { return false };
            cooldowns.retain_mut(|cooldown| {
                cooldown.left -= elapsed.on(cooldown.cue.real_time);
                !reached(0.0, cooldown.left)
            });
            !cooldowns.is_empty()
        });
    }

    /// Each playing, with its scene.
    pub fn list(&self) -> impl Iterator<Item = (FeelHandle, Handle<Scene>)> + '_ {
        self.all.iter().map(|(&handle, play)| (handle, play.caller.scene))
    }

    /// Whether chance and its cooldown let `cue` happen. If so, the cooldown begins.
    fn admits(&mut self, cue: &Cue, occasion: Occasion) -> bool {
        let Some(play) = self.all.get_mut(&occasion.play) else { return false };
        if !occasion.is_drawn && cue.chance < 1.0 && play.random.gen::<f32>() >= cue.chance {
            return false;
        }
        if cue.cooldown <= 0.0 {
            return true;
        }
        let (caller, place) = (play.caller.clone(), occasion.place);
        let cooldowns = self.cooldowns.entry((caller.scene, caller.script_id.node)).or_default();
        // Lists are copied freely, so an entry is known by its place and what it says.
        if cooldowns
            .iter()
            .any(|it| it.place == place && it.cue == *cue && !it.caller.term_has_ended())
        {
            return false;
        }
        let left = f64::from(cue.cooldown) - occasion.late;
        cooldowns.push(Cooldown { caller, cue: cue.clone(), place, left });
        true
    }

    /// Takes the entry of a playing that has been due longest.
    fn take_due(&mut self, play: FeelHandle) -> Option<(Cue, Occasion)> {
        let waiting = &mut self.all.get_mut(&play)?.waiting;
        let due = waiting.iter_mut().enumerate().filter(|(_, it)| reached(0.0, it.left));
        let (at, first) = due.min_by(|(_, one), (_, other)| one.left.total_cmp(&other.left))?;
        let occasion = Occasion { late: (-first.left).max(0.0), ..first.occasion };
        if first.repeats_left == 0 {
            return Some((waiting.remove(at).cue, occasion));
        }
        first.repeats_left -= 1;
        first.left += f64::from(first.cue.interval);
        Some((first.cue.clone(), occasion))
    }
}

impl FeelPlugin {
    pub(super) fn begin(
        &self,
        cues: &[Cue],
        mut impact: Impact,
        [intensity, number]: [f32; 2],
        caller: &mut Caller,
    ) -> FeelHandle {
        self.connect(caller.plugins);
        self.complain_of_non_numbers(&impact, caller);
        let direction = impact.direction.try_normalize(f32::EPSILON).filter(|way| is_finite(way));
        impact.direction = direction.unwrap_or_default();
        let random = plugin::<Random>(caller.plugins).cloned().unwrap_or_default();
        let play = Play {
            caller: Owner::of(caller),
            attacker: Owner::of_node(impact.attacker, caller),
            target: Owner::of_node(impact.target, caller),
            impact,
            intensity,
            number,
            random: Pcg32::seed_from_u64(random.stream("stagehand-feel").gen()),
            happenings: 0,
            waiting: Vec::new(),
            started: Vec::new(),
        };
        let handle = {
            let plays = &mut self.state().plays;
            plays.last_handle += 1;
            plays.all.insert(FeelHandle(plays.last_handle), play);
            FeelHandle(plays.last_handle)
        };
        let start = Occasion { play: handle, ..Occasion::default() };
        for (index, cue) in cues.iter().enumerate() {
            self.schedule(cue, start.within(index), caller);
        }
        self.carry_on(handle, caller);
        handle
    }

    /// Lets `cue` happen now if it is due, and keeps what is to come of it for later.
    pub(super) fn schedule(&self, cue: &Cue, occasion: Occasion, caller: &mut Caller) {
        if let Some(mistake) = cue.mistake() {
            return self.complain(cue, &mistake, caller);
        }
        if occasion.depth > DEEPEST {
            let cause =
                format!("lists lie more than {DEEPEST} deep in each other, or one plays itself");
            return self.complain(cue, &cause, caller);
        }
        if !self.state().plays.admits(cue, occasion) {
            return;
        }
        let is_real = occasion.is_real || cue.real_time;
        let occasion = Occasion { is_real, is_drawn: false, ..occasion };
        let (first, repeats) = match cue.delay == 0.0 {
            true => (cue.interval, cue.repeats.checked_sub(1)),
            false => (cue.delay, Some(cue.repeats)),
        };
        if let (Some(play), Some(repeats_left)) =
            (self.state().plays.all.get_mut(&occasion.play), repeats)
        {
            let left = f64::from(first) - occasion.late;
            play.waiting.push(Waiting { cue: cue.clone(), occasion, left, repeats_left });
        }
        if cue.delay == 0.0 {
            self.perform(cue, occasion, caller);
        }
    }

    /// Lets the entries that are due happen, and ends the playing if nothing is left of it.
    pub(super) fn carry_on(&self, handle: FeelHandle, caller: &mut Caller) {
        loop {
            let Some((cue, occasion)) = self.state().plays.take_due(handle) else { break };
            self.perform(&cue, occasion, caller);
        }
        let state = &mut *self.state();
        let Some(play) = state.plays.all.get_mut(&handle) else { return };
        let plugins = caller.plugins;
        play.started.retain(|started| match *started {
            Started::Wait { left, .. } => !reached(0.0, left),
            Started::Tween(it) => plugin::<Tweens>(plugins).is_some_and(|all| all.is_playing(it)),
            Started::Sound(it) => plugin::<Audio>(plugins).is_some_and(|all| all.is_playing(it)),
            Started::Effect(it) => plugin::<VfxPlugin>(plugins)
                .is_some_and(|all| all.is_playing(it, caller.scene_handle, &caller.scene.graph)),
            Started::SlowMotion(hold) => state.clock.is_held(hold),
        });
        if play.waiting.is_empty() && play.started.is_empty() {
            state.plays.all.remove(&handle);
        }
    }

    fn perform(&self, cue: &Cue, occasion: Occasion, caller: &mut Caller) {
        let mut state = self.state();
        let Some(play) = state.plays.all.get_mut(&occasion.play) else { return };
        play.happenings += 1;
        if play.happenings > MOST_HAPPENINGS {
            state.plays.all.remove(&occasion.play);
            drop(state);
            let cause = format!("entries have happened {MOST_HAPPENINGS} times in one playing");
            return self.complain(cue, &cause, caller);
        }
        let caller = caller.caller();
        let node_of = |it: &Owner| it.is_alive_in(caller.scene).then_some(it.script_id.node);
        let (attacker, target) = (node_of(&play.attacker), node_of(&play.target));
        let own_node = node_of(&play.caller);
        let mut ctx = CueContext {
            handle: own_node.unwrap_or(caller.scene.graph.get_root()),
            script: play.caller.script_id.script,
            impact: Impact {
                attacker: attacker.unwrap_or_default(),
                target: target.unwrap_or_default(),
                ..play.impact
            },
            intensity: play.intensity,
            number: play.number,
            occasion: Occasion { has_caller: own_node.is_some(), ..occasion },
            scene: caller.scene,
            scene_handle: caller.scene_handle,
            resource_manager: caller.resources,
            message_sender: caller.sender,
            plugins: caller.plugins,
            is_in_script: caller.is_in_script,
            feel: self,
        };
        state.count(cue.kind.report_name());
        drop(state);
        if let Err(error) = cue.kind.play(&mut ctx) {
            self.complain(cue, &error.kind.to_string(), &ctx.caller());
        }
    }

    fn complain(&self, cue: &Cue, cause: &str, caller: &Caller) {
        let (node, kind) = (node_name(&caller.scene.graph, caller.node), cue.kind.as_ref());
        let cause = cause.trim_end_matches('.');
        self.log_once(format!(
            "Node \"{node}\" played feedback whose {kind} entry is left out: {cause}."
        ));
    }

    pub(super) fn note_started(&self, play: FeelHandle, started: Started) {
        if let Some(play) = self.state().plays.all.get_mut(&play) {
            play.started.push(started);
        }
    }

    /// A number from 0 up to 1.
    pub(super) fn draw(&self, play: FeelHandle) -> f32 {
        self.state().plays.all.get_mut(&play).map_or(0.0, |play| play.random.gen())
    }

    pub(crate) fn is_playing(&self, play: FeelHandle) -> bool {
        self.state().plays.all.contains_key(&play)
    }

    pub(super) fn stop(&self, handle: FeelHandle, caller: &mut Caller) {
        let Some(play) = self.state().plays.all.remove(&handle) else { return };
        for started in play.started {
            match started {
                Started::Wait { .. } => (),
                Started::Tween(it) => _ = plugin::<Tweens>(caller.plugins).map(|all| all.stop(it)),
                Started::Sound(it) => _ = plugin::<Audio>(caller.plugins).map(|all| all.stop(it)),
                Started::Effect(it) if play.caller.scene == caller.scene_handle => {
                    caller.effects().stop(it)
                }
                Started::Effect(it) => self.state().effects_to_stop.push((play.caller.scene, it)),
                Started::SlowMotion(hold) => _ = self.state().clock.release(hold),
            }
        }
        self.in_scene(play.caller.scene).flashes.stop(handle);
        self.state().veils.stop(handle);
    }
}
