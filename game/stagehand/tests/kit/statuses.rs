use crate::support::*;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{pivot::PivotBuilder, Scene},
    script::ScriptContext,
};
use fyrox_stagehand::{
    status::{
        AllowedChange, Status, StatusChange, StatusEntry, StatusListener, StatusManager, MAX_CHAIN,
    },
    status_script, Services,
};

/// Writes its calls to a trace, and asks for a change in those that have a rule.
#[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider)]
#[type_uuid(id = "7b1d2c60-0d0e-4c52-8d7e-0000000000a2")]
struct Step {
    #[visit(skip)]
    #[reflect(hidden)]
    trace: Trace,
    #[visit(skip)]
    #[reflect(hidden)]
    rules: Vec<(&'static str, &'static str)>,
}

impl Step {
    fn called(&self, call: &str, ctx: &mut ScriptContext) -> GameResult {
        let line = format!("{call} {}", ctx.scene.graph[ctx.handle].name());
        self.rules
            .iter()
            .filter(|(when, _)| *when == line)
            .for_each(|(_, to)| ctx.statuses().change(to));
        self.trace.push(line);
        Ok(())
    }
}

impl Status for Step {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.called("create", ctx)
    }

    fn execute(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.called("execute", ctx)
    }

    fn exit(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.called("exit", ctx)
    }
}

status_script!(Step);

fn add_manager(scene: &mut Scene, name: &str, step: &Step, allowed: &[(&str, &str)]) {
    let entries = ["A", "B", "C", "Ping", "Pong"].map(|name| StatusEntry {
        name: name.to_owned(),
        node: PivotBuilder::new(named(name).with_script(step.clone()))
            .build(&mut scene.graph)
            .to_base(),
    });
    let mut manager = StatusManager::new(entries.to_vec(), "A");
    let row =
        |&(from, to): &(&str, &str)| AllowedChange { from: from.to_owned(), to: to.to_owned() };
    *manager.allowed = allowed.iter().map(row).collect();
    let base = entries
        .iter()
        .fold(named(name).with_script(manager), |base, entry| base.with_child(entry.node));
    PivotBuilder::new(base).build(&mut scene.graph);
}

struct Game {
    stage: Stage,
    step: Step,
}

impl Game {
    /// A game whose first status, A, has just been created.
    fn new(rules: &[(&'static str, &'static str)], allowed: &[(&str, &str)]) -> Self {
        let (mut stage, step) = (Stage::bare(), Step { rules: rules.to_vec(), ..Step::default() });
        add_manager(&mut stage.run.engine.scenes[stage.scene], "Statuses", &step, allowed);
        stage.steps_until(|stage| stage.kit.statuses.current().is_some());
        assert_eq!(step.trace.take(), ["create A"]);
        Self { stage, step }
    }

    fn frame(&mut self) -> String {
        self.stage.steps(1);
        self.step.trace.take().join(", ")
    }

    fn change(&mut self, to: &[&str]) -> String {
        to.iter().for_each(|to| self.stage.kit.statuses.change(to));
        self.frame()
    }
}

#[test]
fn changes_from_outside_exit_then_create_in_the_order_asked() {
    let mut game = Game::new(&[], &[]);
    assert_eq!(game.frame(), "execute A");
    assert_eq!(game.change(&["B", "C"]), "exit A, create B, exit B, create C");
    assert_eq!(game.frame(), "execute C");
    assert_eq!(game.change(&["C"]), "exit C, create C");
    assert_eq!(game.stage.kit.statuses.history(), ["A", "B", "C", "C"]);
}

#[test]
fn changes_from_inside_wait_for_the_call_to_return() {
    let mut game = Game::new(&[("create B", "C")], &[]);
    assert_eq!(game.change(&["B"]), "exit A, create B, exit B, create C");
    let mut game = Game::new(&[("execute A", "B")], &[]);
    assert_eq!(game.frame(), "execute A, exit A, create B");
    assert_eq!(game.frame(), "execute B");
    let mut game = Game::new(&[("exit A", "C")], &[]);
    assert_eq!(game.change(&["B"]), "exit A, create B, exit B, create C");
}

#[test]
fn an_endless_chain_is_cut_with_an_error_that_lists_it() {
    let mut game = Game::new(&[("create Ping", "Pong"), ("create Pong", "Ping")], &[]);
    assert_eq!(game.change(&["Ping"]).matches("create").count(), MAX_CHAIN);
    assert_eq!(game.frame(), "execute Pong");
    assert_eq!(game.stage.logged("was cut: Ping > Pong > Ping").len(), 1);
}

#[test]
fn an_unknown_or_forbidden_status_is_an_error_and_the_current_one_goes_on() {
    let mut game = Game::new(&[], &[("A", "B"), ("", "A")]);
    assert_eq!(game.change(&["Nowhere", "Pong"]), "execute A");
    assert_eq!(game.stage.logged("There is no status \"Nowhere\"").len(), 1);
    assert_eq!(game.stage.logged("allows no change from \"A\" to \"Pong\"").len(), 1);
    assert_eq!(game.change(&["B", "A"]), "exit A, create B, exit B, create A");
}

#[test]
fn overlays_leave_the_status_below_and_listeners_hear_every_change() {
    let mut game = Game::new(&[], &[]);
    let (statuses, mut listener) = (game.stage.kit.statuses.clone(), StatusListener::default());
    assert_eq!(
        statuses.listen(&mut listener),
        [StatusChange::Changed { from: None, to: "A".into() }]
    );
    statuses.push("B");
    statuses.push("C");
    assert_eq!([game.frame(), game.frame()], ["create B, create C", "execute C"]);
    assert_eq!(
        (statuses.current().unwrap(), statuses.overlays()),
        ("A".into(), vec!["B".into(), "C".into()])
    );
    statuses.pop();
    assert_eq!([game.frame(), game.frame()], ["exit C", "execute B"]);
    assert_eq!(game.change(&["C"]), "exit B, exit A, create C");
    use StatusChange::*;
    let last = Changed { from: Some("A".into()), to: "C".into() };
    let heard =
        [Pushed("B".into()), Pushed("C".into()), Popped("C".into()), Popped("B".into()), last];
    assert_eq!(statuses.listen(&mut listener), heard);
    assert_eq!(statuses.listen(&mut listener), []);
}

#[test]
fn the_first_manager_outlasts_its_scene_and_a_pause_and_stays_in_charge() {
    let (mut stage, step) = (Stage::bare(), Step::default());
    let scene = &mut stage.run.engine.scenes[stage.scene];
    add_manager(scene, "First statuses", &step, &[]);
    add_manager(scene, "Same scene", &step, &[]);
    stage.steps(3);
    stage.run.engine.scenes.remove(stage.scene);
    let mut later = Scene::new();
    add_manager(&mut later, "Later scene", &step, &[]);
    stage.run.engine.scenes.add(later);
    stage.steps(3);
    stage.kit.clock.set_paused(true);
    step.trace.take();
    stage.steps(2);
    assert_eq!(step.trace.take(), ["execute A", "execute A"]);
    let warning = |on| {
        format!("The StatusManager on \"{on}\" is switched off: the one on \"First statuses\" came first. Remove one.")
    };
    assert_eq!(stage.logged("First statuses"), ["Same scene", "Later scene"].map(warning));
}

#[test]
fn a_change_that_no_manager_comes_for_is_named_once_and_kept() {
    let mut stage = Stage::bare();
    stage.kit.statuses.change("B");
    stage.steps(1000);
    assert_eq!(stage.logged("there is no Status Manager").len(), 1);
    add_manager(&mut stage.run.engine.scenes[stage.scene], "Statuses", &Step::default(), &[]);
    stage.steps_until(|stage| stage.kit.statuses.current().as_deref() == Some("B"));
}
