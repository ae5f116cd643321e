//! The thread that writes background saves.

use super::folder::{Folder, Place};
use super::format::Snapshot;
use std::sync::mpsc::{channel, Receiver, Sender};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

type Job = (Place, Snapshot);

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
            self.folder.tell_error(&super::SaveError::Unsavable(cause));
        }
    }
}

fn run(folder: &Folder, queue: &Receiver<Job>) {
    for job in queue {
        let mut jobs: Vec<Job> = [job].into_iter().chain(queue.try_iter()).collect();
        while !jobs.is_empty() {
            let (place, snapshot) = jobs.remove(0);
            let is_superseded = jobs.iter().any(|(later, _)| *later == place);
            if let Some(Err(error)) = (!is_superseded).then(|| folder.write(&place, &snapshot)) {
                folder.tell_error(&error);
            }
        }
    }
}
