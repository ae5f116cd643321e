//! Running a chart with no engine.

use super::{
    compile::compile,
    program::Program,
    run::{Host, ListenerId, Run, Stepper},
    Action, ChartSnapshot, StateChange, Statechart, Value,
};
use fyrox::core::pool::Handle;
use std::sync::Arc;

/// Guards that ask for the time or a chance are asked this often, as in a game.
const FRAME: f64 = 1.0 / 60.0;

const THE_CALLER: ListenerId = (Handle::NONE, 0);

/// A chart that runs with no scene, for tests and tools. Actions that need one do nothing, the game's
/// own guards are false, and an animation ends after a frame. A clone goes on by itself.
///
/// ```
/// use fyrox_stagehand::chart::{ChartTrace, Statechart};
///
/// let text = r#"(states: [
///     (name: "Shut", transitions: [(on: "push", to: "Open")]),
///     (name: "Open", transitions: [(after: 2, to: "Shut")]),
/// ])"#;
/// let mut door = ChartTrace::start(&Statechart::from_text(text, None)?, 0)?;
/// door.send("push");
/// assert_eq!(door.current(), ["Open"]);
/// door.advance(2.0);
/// assert!(door.is_in("Shut"));
/// # Ok::<(), String>(())
/// ```
#[derive(Debug, Clone)]
pub struct ChartTrace {
    program: Arc<Program>,
    run: Run,
}

struct NoScene;

impl Host for NoScene {
    fn perform(&mut self, _: &Action) {}

    fn perform_own(&mut self, _: usize, _: &Program, _: &mut Run) {}

    fn ask_own(&mut self, _: usize, _: &Program, _: &mut Run) -> bool {
        false
    }

    fn is_animation_over(&mut self, _: f64) -> bool {
        true
    }
}

impl ChartTrace {
    /// Starts `chart`, with `seed` for its chances. The error is its first mistake.
    pub fn start(chart: &Statechart, seed: u64) -> Result<Self, String> {
        let (program, problems) = compile(chart, None);
        if let Some(mistake) = problems.iter().find(|problem| problem.is_mistake) {
            return Err(mistake.to_string());
        }
        let mut trace = Self { run: Run::new(&program, seed), program: Arc::new(program) };
        trace.drive(|stepper| stepper.settle());
        Ok(trace)
    }

    /// Sends an event, and takes every transition that follows from it.
    pub fn send(&mut self, event: &str) {
        self.drive(|stepper| stepper.send(event));
    }

    /// Lets time pass. A negative or non-finite time counts as none.
    pub fn advance(&mut self, seconds: f64) {
        let end = self.run.now() + if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        loop {
            let next = self.run.sleeps_until().max(self.run.now() + FRAME).min(end);
            self.drive(|stepper| stepper.advance_to(next));
            if next >= end {
                return;
            }
        }
    }

    /// Sets a variable, and takes every transition that follows from it.
    pub fn set(&mut self, variable: &str, value: impl Into<Value>) -> Result<(), String> {
        self.run.set(variable, value.into(), &self.program)?;
        self.settle();
        Ok(())
    }

    /// The value of a variable.
    pub fn get(&self, variable: &str) -> Option<&Value> {
        self.run.get(variable, &self.program).ok()
    }

    /// Ends the hold of every state that holds.
    pub fn ready(&mut self) {
        self.run.end_holds();
        self.settle();
    }

    /// Whether the chart has this state, and it is active.
    pub fn is_in(&self, state: &str) -> bool {
        self.run.is_in(state, &self.program)
    }

    /// The active states that have none inside them, in the chart's order.
    pub fn current(&self) -> Vec<&str> {
        self.run.leaves(&self.program)
    }

    /// The states that were entered and left since the last call. The first call gives the active ones.
    pub fn changes(&mut self) -> Vec<StateChange> {
        self.run.listen(THE_CALLER, &self.program);
        self.run.take_changes(THE_CALLER)
    }

    /// Leaves every state, for good.
    pub fn stop(&mut self) {
        self.drive(|stepper| stepper.stop());
    }

    /// All that the chart is at this moment.
    pub fn snapshot(&self) -> ChartSnapshot {
        self.run.snapshot(&self.program)
    }

    /// Goes back, or on, to where `snapshot` was taken.
    pub fn restore(&mut self, snapshot: &ChartSnapshot) {
        let (fresh, program) = (Run::new(&self.program, 0), self.program.clone());
        self.drive(|stepper| stepper.replace(fresh, &program, snapshot));
        self.settle();
    }

    /// What a game would have logged since the last call, such as an endless chain.
    pub fn take_errors(&mut self) -> Vec<String> {
        std::mem::take(&mut self.run.errors)
    }

    fn settle(&mut self) {
        if self.run.is_unsettled() {
            self.drive(|stepper| stepper.settle());
        }
    }

    #[inline]
    fn drive(&mut self, act: impl FnOnce(&mut Stepper)) {
        let mut stepper =
            Stepper { program: &self.program, run: &mut self.run, host: &mut NoScene };
        act(&mut stepper);
        if std::mem::take(&mut stepper.run.wants_release) {
            stepper.stop();
        }
    }
}
