//! Starting an engine with the game in it.

use super::{options::Flags, Options, Session};
use crate::{arena, flow, galaxy, input::Action, Game};
use fyrox::scene::{node::Node, Scene};
use fyrox_stagehand::{
    input::Bindings,
    runner::{self, HeadlessRun, Runner, Setup, Stepper},
    testing::Headless,
    Stagehand,
};
use std::process::ExitCode;

/// Plays Sixfold, or checks its files, as the command line asks.
pub fn main() -> ExitCode {
    runner().main_with_flags(add_game)
}

/// The mistakes in the game's own scripts on one node.
pub fn own_checks(scene: &Scene, node: &Node) -> Vec<String> {
    [
        flow::mistakes(node),
        arena::mistakes(&scene.graph, node),
        galaxy::mistakes(&scene.graph, node),
    ]
    .concat()
}

fn runner() -> Runner<Action> {
    Runner::new("Sixfold", Game::kit())
        .with_version(env!("CARGO_PKG_VERSION"))
        .with_bindings(Bindings::default())
        .with_checks(own_checks)
        .with_loading_test(|kit| {
            kit.levels.is_busy() || kit.statuses.current().is_none_or(|now| now == flow::LOADING)
        })
}

fn add_game(setup: Setup<Action>, flags: Flags) -> Result<(), String> {
    let session = setup.run.map(|run| Session::new(run, flags, setup.kit, setup.input));
    setup.engine.add_plugin(Game { session, ..Game::default() });
    Ok(())
}

/// A headless run of the game, stepped by its owner. The working directory must be the project.
pub struct Run {
    /// The engine.
    pub headless: Headless,
    /// The kit's services.
    pub kit: Stagehand,
    stepper: Stepper,
}

impl Run {
    /// Sets up a run. The error is a line for the user.
    pub fn new(
        Options { mode, autoplay, frames, seed, save_dir, report }: Options,
    ) -> Result<Self, String> {
        let mut options = runner::Options::default();
        options.frames = frames;
        options.seed = seed;
        options.save_dir = save_dir;
        options.report = report;
        let HeadlessRun { headless, kit, stepper, .. } = runner().headless(options, |setup| {
            add_game(setup, Flags { mode, autoplay, objectives: false })
        })?;
        Ok(Self { headless, kit, stepper })
    }

    /// Takes one step, and waits for any loading that follows it. Returns whether the game goes on.
    pub fn step(&mut self) -> bool {
        self.stepper.step(&mut self.headless, &self.kit)
    }

    fn game(&mut self) -> Option<&mut Game> {
        self.headless.engine.plugins_mut().iter_mut().find_map(|plugin| plugin.cast_mut::<Game>())
    }

    /// Adds input for the next step.
    pub fn send(&mut self, event: crate::input::InputEvent) {
        if let Some(session) = self.game().and_then(|game| game.session.as_ref()) {
            session.input.send(event);
        }
    }

    /// Adds the input that flies the player towards a body of the galaxy in the next step. False once
    /// the player has alighted there.
    pub fn steer(&mut self, body: cubeworld::space::Reference) -> bool {
        let events = self.game().and_then(|game| game.shared.galaxy.steer(body, 1.0 / 60.0));
        events.map(|events| events.into_iter().for_each(|event| self.send(event))).is_some()
    }

    /// The report's `galaxy`, as it is now.
    pub fn galaxy(&mut self) -> serde_json::Value {
        self.game().map(|game| game.shared.galaxy.report()).unwrap_or_default()
    }

    /// Saves, and writes the files that were asked for.
    pub fn finish(self) -> Result<(), String> {
        self.stepper.finish(self.headless)
    }
}
