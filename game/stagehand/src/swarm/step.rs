//! One step of one swarm.
//!
//! First all projectiles move, on any number of threads, and the few that something may happen to are
//! noted. Then one thread deals with those, oldest first. So threads never change the result.

use super::{
    batch::{move_batch, Noted},
    contact::{Death, Follower},
    flock::{Block, Flock},
    grid::Grid,
    lanes::bits_in,
    motion::Mover,
    scenery::Scenery,
    shape::{Placed, Solid},
    target::nearest_target,
    AtScenery, Swarm, SwarmHit, Vector,
};
use crate::space::{current_position, is_finite};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use rayon::prelude::*;

/// Blocks that one thread takes at a time.
const BATCH: usize = 512;
/// With fewer projectiles, waking other threads costs more than it saves.
const FEWEST_FOR_THREADS: usize = 30_000;
/// Projectiles whose speed is looked at to size the grid.
const SAMPLES: usize = 16;

/// Steps swarms, and keeps the memory that that needs.
#[derive(Debug, Default)]
pub(super) struct Stepper {
    /// The scene's targets in this step.
    pub targets: Vec<Placed>,
    grid: Grid,
    scenery: Scenery,
    /// One list for each batch.
    noted: Vec<Vec<Noted>>,
    /// Of the swarm that was stepped last.
    pub deaths: Vec<Death>,
}

impl Stepper {
    /// Moves the swarm on `node`, and adds to `hits`. Its settings must have no mistake.
    pub fn step(
        &mut self,
        node: Handle<Node>,
        dt: f32,
        graph: &mut Graph,
        hits: &mut Vec<SwarmHit>,
    ) {
        let Ok(swarm) = graph.try_get_mut_of_type::<Swarm>(node) else { return };
        let mut flock = std::mem::take(&mut swarm.flock);
        let hits_before = hits.len();
        if let Ok(swarm) = graph.try_get_of_type::<Swarm>(node) {
            self.step_flock(&mut flock, swarm, dt, graph, hits);
        }
        if let Ok(swarm) = graph.try_get_mut_of_type::<Swarm>(node) {
            swarm.flock = flock;
            swarm.hit_count += (hits.len() - hits_before) as u64;
        }
    }

    fn step_flock(
        &mut self,
        flock: &mut Flock,
        swarm: &Swarm,
        dt: f32,
        graph: &Graph,
        hits: &mut Vec<SwarmHit>,
    ) {
        let space = *swarm.space;
        let wanted = self.targets.iter().filter(|target| target.layers & flock.layers != 0);
        self.grid.solids.clear();
        self.grid
            .solids
            .extend(wanted.filter_map(|target| Solid::new(target, space, swarm.hits.radius)));
        self.grid.fill(space.flatten(Vector::repeat(1.0)), usual_speed(flock) * dt);

        let goal = if swarm.motion.homing > 0.0 { self.goal_of(swarm, graph) } else { None };
        let mover = Mover::new(&swarm.motion, space, goal, dt);
        let batches = flock.blocks.len().div_ceil(BATCH);
        self.noted.resize_with(batches.max(self.noted.len()), || Vec::with_capacity(BATCH / 4));
        let (grid, notes_all) = (&self.grid, swarm.hits.at_scenery != AtScenery::Ignore);
        let work = |(batch, (blocks, noted)): (usize, (&mut [Block], &mut Vec<Noted>))| {
            move_batch(blocks, batch * BATCH, &mover, grid, notes_all, noted);
        };
        if *swarm.use_threads && flock.live() >= FEWEST_FOR_THREADS {
            flock.blocks.par_chunks_mut(BATCH).zip(&mut self.noted).enumerate().for_each(work);
        } else {
            flock.blocks.chunks_mut(BATCH).zip(&mut self.noted).enumerate().for_each(work);
        }

        self.deaths.clear();
        let (scenery, deaths) = (&mut self.scenery, &mut self.deaths);
        let mut follower = Follower { swarm, flock, grid, scenery, graph, hits, deaths };
        for noted in self.noted[..batches].iter().flatten() {
            follower.follow(noted);
        }
        flock.close_gaps();
    }

    /// The point that the swarm homes on, and that an aimed pattern on death points at.
    pub fn goal_of(&self, swarm: &Swarm, graph: &Graph) -> Option<Vector> {
        let nearest = || {
            let targets = self.targets.iter().copied();
            nearest_target(targets, swarm.hits.layers.0, swarm.global_position(), swarm.handle())
        };
        let goal = match swarm.motion.homing_target {
            node if node.is_some() => current_position(graph, node),
            _ => nearest(),
        };
        goal.filter(|goal| is_finite(goal))
    }
}

/// The highest speed among a few. The grid is right for any, but slower for those far above this.
fn usual_speed(flock: &Flock) -> f32 {
    let samples = flock.blocks.iter().step_by(flock.blocks.len() / SAMPLES + 1);
    let speed =
        |block: &Block| Some(block.velocity.lane(bits_in(block.live_lanes()).next()?).norm());
    samples.filter_map(speed).fold(0.0, f32::max)
}
