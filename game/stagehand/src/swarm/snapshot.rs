//! A swarm's projectiles as data, for saves and for saved scenes.

use super::{flock::Flock, Projectile, Swarm, SwarmError, MAX_SWARM_CAPACITY};
use fyrox::{
    core::{log::Log, pool::Handle, visitor::prelude::*},
    scene::node::Node,
};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// The projectiles of a swarm at one moment. A swarm that is restored from it goes on exactly as the
/// first does. Nodes are named by their handles, which hold in the same scene file. A saved level has
/// its swarms with no such code.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SwarmSnapshot {
    version: u32,
    last_serial: u64,
    volleys: u64,
    projectiles: Vec<Saved>,
}

/// A node's index and generation.
type SavedNode = (u32, u32);

/// A list and not a map, as there may be a million: serial, position, velocity, age and lifetime,
/// damage, tag, source, layers, hits on targets and on scenery, is a fragment, the targets it has hit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Saved(
    u64,
    [f32; 3],
    [f32; 3],
    [f32; 2],
    f32,
    u64,
    SavedNode,
    u32,
    [u32; 2],
    bool,
    Vec<SavedNode>,
);

impl Default for SwarmSnapshot {
    fn default() -> Self {
        Self { version: VERSION, last_serial: 0, volleys: 0, projectiles: Vec::new() }
    }
}

/// A copy of a swarm's arrays, which is quicker to make than a snapshot.
pub(crate) struct Projectiles(Flock);

impl Projectiles {
    pub fn snapshot(&self) -> SwarmSnapshot {
        SwarmSnapshot::of(&self.0)
    }
}

impl Swarm {
    /// `None` if it has never fired.
    pub(crate) fn copy_projectiles(&self) -> Option<Projectiles> {
        (self.flock.last_serial > 0).then(|| Projectiles(self.flock.clone()))
    }

    /// The mean of the projectiles' positions.
    pub(crate) fn middle(&self) -> super::Vector {
        let positions =
            self.flock.places().map(|place| self.flock.get(place).position.cast::<f64>());
        (positions.sum::<fyrox::core::algebra::Vector3<f64>>() / self.live().max(1) as f64).cast()
    }
}

impl SwarmSnapshot {
    /// Replaces each handle of a node in it.
    pub(crate) fn change_nodes(&mut self, mut change: impl FnMut(Handle<Node>) -> Handle<Node>) {
        for Saved(.., source, _, _, _, targets) in &mut self.projectiles {
            for saved in targets.iter_mut().chain([source]) {
                let node = change(Handle::new(saved.0, saved.1));
                *saved = (node.index(), node.generation());
            }
        }
    }

    /// One that has flown out of range is left out, as it could not be restored.
    pub(super) fn of(flock: &Flock) -> Self {
        let node = |node: Handle<Node>| (node.index(), node.generation());
        let save = |place: usize| {
            let (it, extra) = (flock.get(place), &flock.extras[place]);
            it.check().ok()?;
            Some(Saved(
                extra.serial,
                it.position.into(),
                it.velocity.into(),
                [it.age, it.lifetime],
                it.damage,
                it.tag,
                node(it.source),
                it.layers,
                [extra.target_hits, extra.scenery_hits],
                extra.is_fragment,
                flock.history.targets(extra.hit_list).map(node).collect(),
            ))
        };
        let projectiles = flock.places().filter_map(save).collect();
        Self {
            version: VERSION,
            last_serial: flock.last_serial,
            volleys: flock.volleys,
            projectiles,
        }
    }

    pub(super) fn to_flock(&self) -> Result<Flock, SwarmError> {
        let refuse = |cause: &str| Err(SwarmError::Invalid(format!("The saved swarm {cause}.")));
        if self.version != VERSION {
            return refuse(&format!(
                "is of version {}, and this build reads {VERSION}",
                self.version
            ));
        }
        if self.projectiles.len() > MAX_SWARM_CAPACITY as usize || self.last_serial > u64::MAX / 2 {
            return refuse("has too many projectiles");
        }
        let node = |&(index, generation): &SavedNode| Handle::new(index, generation);
        let mut flock = Flock::default();
        for saved in &self.projectiles {
            let &Saved(
                serial,
                position,
                velocity,
                [age, lifetime],
                damage,
                tag,
                source,
                layers,
                hits,
                is_fragment,
                ref targets,
            ) = saved;
            if serial <= flock.last_serial || serial > self.last_serial {
                return refuse("has its projectiles out of order");
            }
            let (position, velocity, source) = (position.into(), velocity.into(), node(&source));
            let projectile =
                Projectile { position, velocity, age, lifetime, damage, tag, source, layers };
            projectile.check()?;
            flock.last_serial = serial - 1;
            let place = flock.push(&projectile);
            let extra = &mut flock.extras[place];
            [extra.target_hits, extra.scenery_hits] = hits;
            extra.is_fragment = is_fragment;
            for target in targets.iter().rev() {
                flock.remember_hit(place, node(target));
            }
        }
        flock.last_serial = self.last_serial;
        flock.volleys = self.volleys;
        Ok(flock)
    }
}

/// A scene holds a snapshot as JSON, or nothing if the swarm has never fired.
impl Visit for Flock {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut text = String::new();
        if !visitor.is_reading() && self.last_serial > 0 {
            text = serde_json::to_string(&SwarmSnapshot::of(self))
                .map_err(|cause| cause.to_string())?;
        }
        text.visit(name, visitor)?;
        if visitor.is_reading() && !text.is_empty() {
            let snapshot =
                serde_json::from_str::<SwarmSnapshot>(&text).map_err(|cause| cause.to_string());
            match snapshot
                .and_then(|snapshot| snapshot.to_flock().map_err(|cause| cause.to_string()))
            {
                Ok(flock) => *self = flock,
                Err(cause) => Log::err(format!(
                    "A saved Swarm starts empty, as its projectiles are damaged: {cause}"
                )),
            }
        }
        Ok(())
    }
}
