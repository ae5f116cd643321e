//! What a script does with a swarm.

use super::{
    error::Mistakes, firing::Volley, pattern::Frame, Pattern, Projectile, ProjectileHandle, Swarm,
    SwarmError, SwarmSnapshot, Swarms, Vector,
};
use crate::{
    context::{required, Caller},
    pool::PoolAccess,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};

/// One swarm. Get it from [`Services::swarm`](crate::Services::swarm).
///
/// ```
/// use fyrox_stagehand::prelude::*;
///
/// fn shoot(bullets: Handle<Node>, aim: Vector3<f32>, ctx: &mut ScriptContext) -> GameResult {
///     let muzzle = ctx.scene.graph[ctx.handle].global_position();
///     ctx.swarm(bullets).fire(muzzle, aim).damage(5.0).go()?;
///     Ok(())
/// }
/// ```
pub struct SwarmControl<'a> {
    pub(super) swarm: Option<&'a mut Swarm>,
    /// What is wrong with its settings, for which it refuses shots.
    pub(super) mistake: Option<SwarmError>,
    /// The source of its shots.
    pub(super) caller: Handle<Node>,
    pub(super) seed: u64,
}

impl<'a> SwarmControl<'a> {
    pub(crate) fn of(node: Handle<Node>, mut caller: Caller<'a>) -> Self {
        let gone = Self { swarm: None, mistake: None, caller: caller.node, seed: 0 };
        let Some(swarms) = required::<Swarms>(caller.plugins) else { return gone };
        let empty =
            caller.scene.graph.try_get_of_type::<Swarm>(node).ok().filter(|it| it.live() == 0);
        if let Some(death_swarm) = empty.map(|swarm| *swarm.death_swarm) {
            // What is fired after a release would be there in the next use.
            if !caller.pools().is_in_play(node) {
                return gone;
            }
            for node in [node, death_swarm] {
                caller.pools().on_release(node, "swarm", move |graph| {
                    if let Ok(swarm) = graph.try_get_mut_of_type::<Swarm>(node) {
                        swarm.flock.clear();
                    }
                });
            }
        }
        Self { caller: caller.node, ..swarms.in_scene(caller.scene_handle, caller.scene, node) }
    }

    /// Describes a shot from `position`, in the world. The length of `direction` does not matter.
    pub fn fire(&mut self, position: Vector3<f32>, direction: Vector3<f32>) -> Shot<'_> {
        let swarm = match &self.mistake {
            Some(mistake) => Err(mistake.clone()),
            None => self.swarm.as_deref_mut().ok_or(SwarmError::NotASwarm),
        };
        let caller = self.caller;
        let settings =
            swarm.as_ref().map(|it| (it.projectile_at(position, caller), it.motion.speed));
        let (model, speed) = settings.unwrap_or_default();
        Shot { swarm, model, speed, direction, up: Vector::y(), seed: self.seed }
    }

    /// Projectiles in flight.
    pub fn live(&self) -> usize {
        self.swarm.as_ref().map_or(0, |swarm| swarm.live())
    }

    /// A projectile, unless it has ended.
    pub fn get(&self, handle: ProjectileHandle) -> Option<Projectile> {
        let swarm = self.swarm.as_ref()?;
        Some(swarm.flock.get(swarm.place_of(handle)?))
    }

    /// Every projectile, oldest first.
    pub fn all(&self) -> impl Iterator<Item = (ProjectileHandle, Projectile)> + '_ {
        self.swarm.as_deref().into_iter().flat_map(|swarm| {
            swarm.flock.places().map(move |place| (swarm.handle_at(place), swarm.flock.get(place)))
        })
    }

    /// Steers or reflects a projectile. Returns whether it was still there. A change to a number that
    /// is not finite is refused.
    pub fn change(
        &mut self,
        handle: ProjectileHandle,
        edit: impl FnOnce(&mut Projectile),
    ) -> Result<bool, SwarmError> {
        let swarm = self.swarm.as_mut().ok_or(SwarmError::NotASwarm)?;
        match swarm.place_of(handle) {
            Some(place) => swarm.change_at(place, edit).map(|()| true),
            None => Ok(false),
        }
    }

    /// Changes each projectile within `radius` of `centre`, and returns how many. It stops at the first
    /// change that is refused.
    pub fn change_within(
        &mut self,
        centre: Vector3<f32>,
        radius: f32,
        mut edit: impl FnMut(&mut Projectile),
    ) -> Result<usize, SwarmError> {
        self.for_each_within(centre, radius, |swarm, place| swarm.change_at(place, &mut edit))
    }

    /// Removes a projectile, with no pattern on death. Returns whether it was still there.
    pub fn remove(&mut self, handle: ProjectileHandle) -> bool {
        let Some(swarm) = &mut self.swarm else { return false };
        let Some(place) = swarm.place_of(handle) else { return false };
        swarm.flock.remove(place);
        true
    }

    /// Removes each projectile within `radius` of `centre`, and returns how many.
    pub fn remove_within(
        &mut self,
        centre: Vector3<f32>,
        radius: f32,
    ) -> Result<usize, SwarmError> {
        self.for_each_within(centre, radius, |swarm, place| {
            swarm.flock.remove(place);
            Ok(())
        })
    }

    /// Removes every projectile.
    pub fn clear(&mut self) {
        if let Some(swarm) = &mut self.swarm {
            swarm.flock.clear();
        }
    }

    /// Its projectiles, for a section of a save.
    pub fn snapshot(&self) -> SwarmSnapshot {
        self.swarm.as_ref().map(|swarm| SwarmSnapshot::of(&swarm.flock)).unwrap_or_default()
    }

    /// Replaces its projectiles with those of `snapshot`. A damaged one changes nothing.
    pub fn restore(&mut self, snapshot: &SwarmSnapshot) -> Result<(), SwarmError> {
        let swarm = self.swarm.as_mut().ok_or(SwarmError::NotASwarm)?;
        let mut flock = snapshot.to_flock()?;
        // So that a handle from after the snapshot never names another projectile.
        flock.last_serial = flock.last_serial.max(swarm.flock.last_serial);
        swarm.flock = flock;
        Ok(())
    }

    fn for_each_within(
        &mut self,
        centre: Vector,
        radius: f32,
        mut act: impl FnMut(&mut Swarm, usize) -> Result<(), SwarmError>,
    ) -> Result<usize, SwarmError> {
        let swarm = self.swarm.as_mut().ok_or(SwarmError::NotASwarm)?;
        let mut mistakes = Mistakes::of("Area");
        mistakes.finite("centre", centre.as_slice());
        mistakes.not_negative("radius", &[radius]);
        mistakes.into_result()?;
        let (axes, mut count) = (swarm.space.flatten(Vector::repeat(1.0)), 0);
        for block in 0..swarm.flock.blocks.len() {
            for place in swarm.flock.places_within(block, centre, radius, axes) {
                act(swarm, place)?;
                count += 1;
            }
        }
        Ok(count)
    }
}

impl Swarm {
    fn place_of(&self, handle: ProjectileHandle) -> Option<usize> {
        self.flock.find(handle.serial).filter(|_| handle.swarm == self.handle())
    }

    fn handle_at(&self, place: usize) -> ProjectileHandle {
        ProjectileHandle { swarm: self.handle(), serial: self.flock.extras[place].serial }
    }

    fn change_at(
        &mut self,
        place: usize,
        edit: impl FnOnce(&mut Projectile),
    ) -> Result<(), SwarmError> {
        let mut projectile = self.flock.get(place);
        edit(&mut projectile);
        projectile.check()?;
        projectile.velocity = self.space.flatten(projectile.velocity);
        self.flock.set(place, &projectile);
        Ok(())
    }
}

/// A shot being described. What is not given comes from the swarm's settings.
#[must_use = "nothing is fired until `go` or `in_pattern`"]
pub struct Shot<'a> {
    swarm: Result<&'a mut Swarm, SwarmError>,
    model: Projectile,
    speed: f32,
    direction: Vector,
    pub(super) up: Vector,
    seed: u64,
}

impl Shot<'_> {
    /// Metres a second.
    pub fn speed(mut self, speed: f32) -> Self {
        self.speed = speed;
        self
    }

    /// Seconds until it ends.
    pub fn for_seconds(mut self, lifetime: f32) -> Self {
        self.model.lifetime = lifetime;
        self
    }

    /// What a hit tells its target.
    pub fn damage(mut self, damage: f32) -> Self {
        self.model.damage = damage;
        self
    }

    /// A number of the game's own, which a hit passes on.
    pub fn tag(mut self, tag: u64) -> Self {
        self.model.tag = tag;
        self
    }

    /// The bits of the layers that it hits.
    pub fn layers(mut self, layers: u32) -> Self {
        self.model.layers = layers;
        self
    }

    /// The node that it does not hit. Otherwise that is the calling script's.
    pub fn source(mut self, node: Handle<Node>) -> Self {
        self.model.source = node;
        self
    }

    /// Fires one projectile.
    pub fn go(self) -> Result<ProjectileHandle, SwarmError> {
        let frame = self.frame()?;
        let swarm = self.swarm?;
        let velocity = swarm.velocity_of(frame.forward(), self.speed);
        let place = swarm.add(&Projectile { velocity, ..self.model })?;
        Ok(swarm.handle_at(place))
    }

    /// Fires a pattern about the direction, and returns how many there was room for. `volley` counts
    /// the earlier ones, by which a spiral turns.
    pub fn in_pattern(self, pattern: &Pattern, volley: u64) -> Result<u32, SwarmError> {
        let frame = self.frame()?;
        let mut mistakes = Mistakes::of("Pattern");
        pattern.check(&mut mistakes);
        mistakes.into_result()?;
        let volley =
            Volley { model: self.model, speed: self.speed, frame, number: volley, seed: self.seed };
        self.swarm?.add_volley(pattern, &volley, |_, _| ())
    }

    fn frame(&self) -> Result<Frame, SwarmError> {
        let swarm = self.swarm.as_ref().map_err(Clone::clone)?;
        if !self.direction.norm_squared().is_finite() {
            return Err(SwarmError::Invalid("A shot's direction is not finite.".to_owned()));
        }
        Ok(Frame::new(self.direction, self.up, *swarm.space))
    }
}
