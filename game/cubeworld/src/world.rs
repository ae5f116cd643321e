//! Streams a planet's meshes from worker threads, and keeps them current as it is edited.

use crate::{chunk::chunk_of, Block, ChunkMesh, Planet};
use glam::{IVec3, Vec3};
use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashSet, VecDeque},
    ops::Deref,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
};

const MAX_THREADS: usize = 64;

/// A planet and the threads that mesh it. It dereferences to the [`Planet`] for all queries.
///
/// Workers see the planet only as it was when the world was made. Chunks that an edit touches are
/// meshed by [`take_meshes`](Self::take_meshes) itself, and workers' meshes of them are dropped.
#[derive(Debug)]
pub struct World {
    planet: Planet,
    queue: Arc<Queue>,
    workers: Vec<JoinHandle<()>>,
    focus: IVec3,
    total: usize,
    /// Chunks whose mesh is out of date.
    dirty: BTreeSet<[i32; 3]>,
    /// Chunks that have ever been dirty.
    touched: HashSet<IVec3>,
}

#[derive(Debug, Default)]
struct Queue(Mutex<Jobs>);

#[derive(Debug, Default)]
struct Jobs {
    /// The nearest is last.
    waiting: Vec<IVec3>,
    finished: VecDeque<ChunkMesh>,
    /// Chunks that were handed over, or had nothing to show.
    done: usize,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, Jobs> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Meshes the nearest waiting chunk. False if there is none.
    fn work(&self, planet: &Planet) -> bool {
        let Some(chunk) = self.lock().waiting.pop() else { return false };
        let mesh = planet.mesh(chunk);
        let mut jobs = self.lock();
        if mesh.is_empty() {
            jobs.done += 1;
        } else {
            jobs.finished.push_back(mesh);
        }
        true
    }

    fn take(&self) -> Option<ChunkMesh> {
        let mut jobs = self.lock();
        let mesh = jobs.finished.pop_front()?;
        jobs.done += 1;
        Some(mesh)
    }
}

impl World {
    /// Starts generating and meshing, nearest to `focus` first, on up to 64 threads that end when
    /// the work does. With no threads, [`take_meshes`](Self::take_meshes) does the work.
    pub fn new(planet: Planet, focus: Vec3, threads: usize) -> Self {
        let focus = chunk_at(focus);
        let mut waiting: Vec<_> = planet.chunks().collect();
        sort_nearest_last(&mut waiting, focus);
        let total = waiting.len();
        let queue = Arc::new(Queue(Mutex::new(Jobs { waiting, ..Jobs::default() })));
        let (workers, dirty, touched) = Default::default();
        let mut world = Self { planet, queue, workers, focus, total, dirty, touched };
        // A thread that the system refuses leaves more work to the others.
        let spawn = |_| thread::Builder::new().name("cubeworld".into()).spawn(world.helper()).ok();
        world.workers = (0..threads.min(MAX_THREADS)).filter_map(spawn).collect();
        world
    }

    /// The same work as the world's own threads do, for a thread of the caller's. It returns when
    /// no chunk is waiting, so that thread can load one world after another.
    pub fn helper(&self) -> impl FnOnce() + Send {
        let (queue, planet) = (self.queue.clone(), self.planet.clone());
        move || while queue.work(&planet) {}
    }

    /// Moves the point that the remaining chunks are ordered by. Cheap enough for every frame.
    pub fn set_focus(&mut self, focus: Vec3) {
        let focus = chunk_at(focus);
        if std::mem::replace(&mut self.focus, focus) != focus {
            sort_nearest_last(&mut self.queue.lock().waiting, focus);
        }
    }

    /// From 0 to exactly 1, which means that every chunk's first mesh has been taken.
    pub fn progress(&self) -> f32 {
        self.queue.lock().done as f32 / self.total as f32
    }

    /// The meshes of all chunks edited since the last call, then up to `max` streamed ones.
    /// Each replaces any earlier mesh of its chunk; an empty one removes it.
    pub fn take_meshes(&mut self, max: usize) -> Vec<ChunkMesh> {
        let dirty = std::mem::take(&mut self.dirty).into_iter();
        let mut meshes: Vec<_> = dirty.map(|at| self.planet.mesh(at.into())).collect();
        let limit = meshes.len().saturating_add(max);
        while meshes.len() < limit {
            match self.queue.take() {
                Some(mesh) if self.touched.contains(&mesh.chunk) => {}
                Some(mesh) => meshes.push(mesh),
                None if Arc::strong_count(&self.queue) == 1 && self.queue.work(&self.planet) => {}
                None => break,
            }
        }
        meshes
    }

    /// Like [`Planet::set_block`]. The next [`take_meshes`](Self::take_meshes) shows the change.
    pub fn set_block(&mut self, position: IVec3, block: Block) -> Option<Block> {
        let old = self.planet.set_block(position, block)?;
        if old == block {
            return Some(old);
        }
        // A block hides or shades the faces of all 26 solid blocks around it.
        for offset in (0..27).map(|i| IVec3::new(i % 3, i / 3 % 3, i / 9) - 1) {
            if offset == IVec3::ZERO || self.planet.block(position + offset).is_solid() {
                let chunk = chunk_of(position + offset);
                self.dirty.insert(chunk.to_array());
                self.touched.insert(chunk);
            }
        }
        Some(old)
    }
}

impl Deref for World {
    type Target = Planet;

    fn deref(&self) -> &Planet {
        &self.planet
    }
}

impl Drop for World {
    fn drop(&mut self) {
        self.queue.lock().waiting.clear();
        for worker in self.workers.drain(..) {
            // A worker's panic has been printed already, and a second one here would abort.
            let _ = worker.join();
        }
    }
}

fn chunk_at(point: Vec3) -> IVec3 {
    chunk_of(point.floor().as_ivec3())
}

fn sort_nearest_last(chunks: &mut [IVec3], focus: IVec3) {
    chunks.sort_by_key(|chunk| Reverse(chunk.as_i64vec3().distance_squared(focus.as_i64vec3())));
}
