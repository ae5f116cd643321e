//! Finding what a save has forgotten: a game goes on in the engine that saved it, and in one that has
//! loaded it, and the two are compared in every frame.

mod compare;
mod trace;

pub use compare::SAVE_AUDIT_TOLERANCE;
pub(crate) use trace::Trace;

use crate::{
    runner::{HeadlessRun, Options},
    save::Saves,
};
use compare::Comparison;
use std::{fs, io, path::Path, time::Duration};

/// The frames that both engines run after the save.
pub const SAVE_AUDIT_FRAMES: usize = 300;

/// Frames that a game has to reach its saved status by itself, and then to answer each request.
const STATUS_PATIENCE: u32 = 5;

/// Plays to `options.frames`, saves, and loads that in a new engine. Then it runs both for
/// [`SAVE_AUDIT_FRAMES`] with the same input, and returns a line for each node and field that differs,
/// the earliest first. The error is a line for the user.
///
/// `start` is called twice, and must make a new kit each time. `options.save_dir` is only read.
///
/// ```no_run
/// use fyrox_stagehand::{runner::*, save::SaveLayout, testing::audit_save, Stagehand};
///
/// let mut options = Options::default();
/// options.frames = Some(600);
/// let differences = audit_save(options, |options| {
///     Runner::new("My game", Stagehand::default())
///         .with_first_level("data/scene.rgs")
///         .with_saves(SaveLayout::new(1))
///         .headless(options, |_setup| Ok(()))
/// });
/// assert_eq!(differences, Ok(Vec::new()));
/// ```
pub fn audit_save(
    options: Options,
    mut start: impl FnMut(Options) -> Result<HeadlessRun, String>,
) -> Result<Vec<String>, String> {
    let folder = scratch_folder()?;
    let trace = play_and_save(options.clone(), folder.path(), &mut start)?;
    load_and_compare(options, folder.path(), trace, start)
}

pub(crate) fn scratch_folder() -> Result<tempfile::TempDir, String> {
    tempfile::tempdir().map_err(|error| format!("Cannot make a folder for the audit: {error}."))
}

/// The first engine's part. It leaves the save in `folder`.
pub(crate) fn play_and_save(
    mut options: Options,
    folder: &Path,
    start: impl FnOnce(Options) -> Result<HeadlessRun, String>,
) -> Result<Trace, String> {
    let frames = options.frames.replace(u64::MAX);
    let frames = frames.ok_or("audit-save needs --frames N: the frame to save at.")?;
    let saves = folder.join("first");
    if let Some(given) = options.save_dir.replace(saves.clone()).filter(|given| given.is_dir()) {
        copy_saves(&given, &saves)?;
    }
    let mut run = start(options)?;
    let kit = run.kit.clone();
    kit.world.begin_audit();
    while kit.controls.frame() < frames.max(1) {
        if !run.step() {
            let last = kit.controls.frame();
            run.finish()?;
            return Err(format!("The game ended at frame {last}, before the save."));
        }
    }

    let mut trace = Trace::begin(&kit);
    let saved = kit.saves.with(Saves::save_now);
    let saved = saved.ok_or("The game has no saves to audit. Give the runner `with_saves`.")?;
    saved.map_err(|error| error.to_string())?;
    let mut is_copied = false;
    for _ in 0..SAVE_AUDIT_FRAMES {
        // A saved level is written as the next frame begins.
        let is_written = !trace.is_empty() || !kit.saves.has_requests();
        if is_written && !is_copied {
            copy_saves(&saves, &folder.join("second"))?;
            is_copied = true;
        }
        if !run.step() {
            break;
        }
        trace.add_frame(&mut run);
    }
    trace.input = kit.controls.end_handover();
    run.finish().map(|()| trace)
}

/// The second engine's part.
pub(crate) fn load_and_compare(
    mut options: Options,
    folder: &Path,
    mut trace: Trace,
    start: impl FnOnce(Options) -> Result<HeadlessRun, String>,
) -> Result<Vec<String>, String> {
    options.frames = Some(u64::MAX);
    options.save_dir = Some(folder.join("second"));
    options.resume = trace.has_saved_level;
    options.replay = None;
    options.record = None;
    options.report = None;
    let mut run = start(options)?;
    let kit = run.kit.clone();
    kit.world.begin_audit();
    kit.world.set_waits_for_audit(true);
    wait_for_level(&mut run);
    take_up_statuses(&mut run, &trace.statuses);
    kit.world.set_waits_for_audit(false);
    kit.controls.take_over(std::mem::take(&mut trace.input));

    let mut comparison = Comparison::new(trace.saved_at);
    for changes in trace.frames {
        if !run.step() {
            comparison.note_end();
            break;
        }
        comparison.add_frame(changes, &trace::observe(&mut run));
    }
    run.finish().map(|()| comparison.lines())
}

/// A level that has been restored is ready, and still counts as loading.
fn wait_for_level(run: &mut HeadlessRun) {
    let kit = run.kit.clone();
    loop {
        kit.controls.skip_frame();
        run.headless.step();
        let is_restored =
            kit.levels.state() == crate::level::LevelState::Ready && kit.world.is_restoring();
        if is_restored || !run.stepper.is_loading(&kit) || !run.headless.is_running() {
            return;
        }
        std::thread::sleep(Duration::from_micros(200));
    }
}

/// Statuses are not saved, but a pause menu that was open is a part of the same input.
fn take_up_statuses(run: &mut HeadlessRun, statuses: &[String]) {
    let kit = run.kit.clone();
    for (depth, name) in statuses.iter().enumerate() {
        let is_there = || trace::statuses(&kit).get(depth) == Some(name);
        for frame in 0..2 * STATUS_PATIENCE {
            if is_there() {
                break;
            }
            match frame {
                STATUS_PATIENCE if depth == 0 => kit.statuses.change(name),
                STATUS_PATIENCE => kit.statuses.push(name),
                _ => (),
            }
            wait_for_level(run);
        }
    }
    // So that their screens are laid out.
    if statuses.len() > 1 {
        (0..STATUS_PATIENCE).for_each(|_| wait_for_level(run));
    }
}

fn copy_saves(from: &Path, to: &Path) -> Result<(), String> {
    let copy = || -> io::Result<()> {
        fs::create_dir_all(to)?;
        for entry in fs::read_dir(from)? {
            let entry = entry?;
            if entry.file_type()?.is_file() && entry.file_name() != "saves.lock" {
                fs::copy(entry.path(), to.join(entry.file_name()))?;
            }
        }
        Ok(())
    };
    copy().map_err(|error| format!("Cannot copy the saves in {}: {error}.", from.display()))
}
