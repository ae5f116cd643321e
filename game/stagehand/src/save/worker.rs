//! The thread that writes background saves.

use super::folder::Folder;
use super::format::Snapshot;
use super::SaveSlot;
use std::sync::mpsc::{channel, Receiver, Sender};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

type Job = (SaveSlot, Snapshot);

/// Dropping it waits for the saves that it was given, which is how they are kept in order with
/// everything that the main thread does to the folder.
pub(super) struct Worker {
    jobs: Option<Sender<Job>>,
    thread: Option<JoinHandle<()>>,
    folder: Arc<Folder>,
}

impl Worker {
    pub fn start(folder: &Arc<Folder>) -> Self {
        let (jobs, queue) = channel();
        let shared = Arc::clone(folder);
        let thread =
            thread::Builder::new().name("saves".into()).spawn(move || run(&shared, &queue));
        Self { jobs: Some(jobs), thread: thread.ok(), folder: Arc::clone(folder) }
    }

    /// False if the thread could not start or has died.
    pub fn send(&self, job: Job) -> bool {
        self.jobs.as_ref().is_some_and(|jobs| jobs.send(job).is_ok())
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.jobs = None;
        if self.thread.take().is_some_and(|thread| thread.join().is_err()) {
            let cause = "the thread that writes saves panicked".into();
            self.folder.tell(&super::SaveError::Unsavable(cause));
        }
    }
}

fn run(folder: &Folder, queue: &Receiver<Job>) {
    for job in queue {
        // A worker never outlives a change of slot, so the newest job supersedes the others.
        let (slot, snapshot) = queue.try_iter().last().unwrap_or(job);
        if let Err(error) = folder.write(slot, &snapshot) {
            folder.tell(&error);
        }
    }
}
