//! The worlds of one system, made one after another on a thread of their own.

use super::{BlockRow, PlanetRow, SavedPlanets};
use cubeworld::{
    glam::Vec3,
    space::{Body, Reference},
    BlockKind, Planet, PlanetKind, World,
};
use std::sync::{mpsc, Arc};

/// The designer's tables, which bodies are generated from.
#[derive(Debug)]
pub(super) struct Recipes {
    kinds: Vec<PlanetKind>,
    blocks: Vec<BlockKind>,
    /// The block of ruins. With none there are no ruins.
    ruin: String,
}

impl Recipes {
    pub fn new(kinds: &[PlanetRow], blocks: &[BlockRow], ruin: &str) -> Self {
        let kinds = kinds.iter().map(PlanetRow::kind).collect();
        Self { kinds, blocks: blocks.iter().map(BlockRow::kind).collect(), ruin: ruin.to_owned() }
    }

    pub fn generate(&self, kind: &str, seed: u64, size: u32) -> Result<Planet, String> {
        let found = self.kinds.iter().find(|other| other.name == kind);
        let found =
            found.ok_or_else(|| format!("field Kind: there is no planet kind \"{kind}\"."))?;
        Planet::new(seed, size, found, &self.blocks).map_err(|error| error.to_string())
    }

    /// The body as the player left it.
    pub fn restore(&self, body: &Body, saved: &SavedPlanets) -> Result<Planet, String> {
        let edits = saved.of(body).map(|saved| saved.edits.clone()).unwrap_or_default();
        let mut planet = self.generate(&body.kind, body.seed, body.size)?;
        if !self.ruin.is_empty() {
            planet = planet.with_ruin(&self.ruin).map_err(|error| error.to_string())?;
        }
        planet.with_edits(&edits).map_err(|error| format!("{}: {error}", body.name))
    }
}

#[derive(Debug, Default)]
pub(super) struct Sites {
    worlds: Vec<Option<World>>,
    arrivals: Option<mpsc::Receiver<Result<(usize, World), String>>>,
    pub failure: Option<String>,
}

impl Sites {
    /// Starts on another system. Freeing the old worlds is left to the thread too. With a `focus`
    /// the player is waiting on that body, so it comes first, and every core is used.
    pub fn open(
        &mut self,
        bodies: Vec<Body>,
        (recipes, saved): (Arc<Recipes>, SavedPlanets),
        focus: Option<(usize, Vec3)>,
    ) {
        let (sender, arrivals) = mpsc::channel();
        let worlds = bodies.iter().map(|_| None).collect();
        let old = std::mem::replace(self, Self { worlds, arrivals: Some(arrivals), failure: None });
        let load = move || {
            drop(old);
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            let spare = cores.saturating_sub(if focus.is_some() { 1 } else { 2 });
            let (first, point) = focus.unwrap_or_default();
            for at in (0..bodies.len()).map(|turn| (first + turn) % bodies.len()) {
                let planet = recipes.restore(&bodies[at], &saved);
                let world = planet.map(|planet| World::new(planet, point, spare));
                let help = world.as_ref().ok().map(World::helper);
                if sender.send(world.map(|world| (at, world))).is_err() {
                    return;
                }
                help.into_iter().for_each(|help| help());
            }
        };
        let thread = std::thread::Builder::new().name("galaxy".into()).spawn(load);
        self.failure = thread.err().map(|error| format!("no thread can be started: {error}."));
    }

    /// Takes in the next world if it has been made, or with `wait` once it has. False if none came.
    fn receive(&mut self, wait: bool) -> bool {
        let Some(arrivals) = &self.arrivals else { return false };
        match if wait { arrivals.recv().ok() } else { arrivals.try_recv().ok() } {
            Some(Ok((at, world))) => self.worlds[at] = Some(world),
            Some(Err(cause)) => self.failure = Some(cause),
            None => return false,
        }
        true
    }

    /// A body's world, if it has been made.
    pub fn get(&mut self, body: usize) -> Option<&mut World> {
        while self.receive(false) {}
        self.worlds.get_mut(body)?.as_mut()
    }

    /// A body's world, once it has been made. `None` if that failed.
    pub fn wait_for(&mut self, body: usize) -> Option<&mut World> {
        while self.worlds.get(body)?.is_none() && self.receive(true) {}
        self.get(body)
    }

    /// The world of a frame's body, as [`Self::wait_for`] gives it. A system's frame has none.
    pub fn ground(&mut self, frame: Reference) -> Option<&mut World> {
        self.wait_for(frame.body?)
    }

    /// The share of the system's meshes that have been taken.
    pub fn progress(&self) -> f32 {
        self.worlds.iter().flatten().map(World::progress).sum::<f32>() / self.worlds.len() as f32
    }
}
