//! What a game adds to the kit from outside.

use crate::{project::*, support::*};
use fyrox::rand::Rng;
use fyrox_stagehand::{
    input::{Action, Bindings, Input, InputEvent},
    inventory::BagWindow,
    prelude::*,
    save::{SaveError, SaveLayout, SaveParticipant, SaveSlot, Saves, Section},
    status::{StatusEntry, StatusManager},
    Service,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Score(u32);

impl Section for Score {
    const NAME: &'static str = "score";
    const VERSION: u32 = 1;
}

struct KeepScore(Service<Score>, Trace);

impl SaveParticipant for KeepScore {
    fn add_sections(&self, layout: SaveLayout) -> SaveLayout {
        layout.section::<Score>()
    }

    fn store(&self, saves: &mut Saves) -> Result<(), SaveError> {
        self.1.push("store");
        saves.set(self.0.borrow().clone())
    }

    fn restore(&self, saves: &Saves) {
        *self.0.borrow_mut() = saves.get::<Score>().unwrap().clone();
    }
}

#[test]
fn a_games_service_is_reached_from_scripts_and_routines_and_takes_part_in_the_save() {
    let (folder, trace) = (tempfile::tempdir().unwrap(), Trace::default());
    for launch in 1..=2 {
        let mut stage = Stage::bare();
        let missing = stage.act(|ctx| ctx.service::<Score>().unwrap_err().to_string());
        assert!(missing.contains("no service kit::extending::Score"), "{missing}");
        let score = stage.kit.services.add(Score(0));
        stage.kit.saves.add_participant(KeepScore(score.clone(), trace.clone()));
        stage.kit.saves.open(folder.path(), SaveLayout::new(2), SaveSlot(1));
        stage.act(|ctx| {
            ctx.service::<Score>().unwrap().borrow_mut().0 += 1;
            ctx.routines().start(|r| async move {
                r.with(|world| world.service::<Score>().unwrap().borrow_mut().0 += 10);
            });
        });
        stage.steps(1);
        trace.take();
        stage.kit.saves.with(|saves| saves.get::<Score>().is_ok());
        assert_eq!(trace.take(), [""; 0], "reading a save stores nothing");
        for (slot, expected) in [(2, 0), (1, 11 * launch)] {
            stage.kit.saves.with(|saves| saves.switch_to(SaveSlot(slot)).unwrap());
            assert_eq!(*score.borrow(), Score(expected));
        }
    }
}

#[test]
fn saves_can_still_be_sent_to_another_thread() {
    let (stage, folder) = (Stage::bare(), tempfile::tempdir().unwrap());
    stage.kit.saves.open(folder.path(), SaveLayout::new(1), SaveSlot(1));
    let saved = stage.kit.saves.with(|saves| {
        std::thread::scope(|scope| scope.spawn(|| saves.save_now().is_ok()).join().unwrap())
    });
    assert_eq!(saved, Some(true));
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Jump;

impl Action for Jump {
    const ALL: &'static [Self] = &[Self];
}

#[test]
fn a_routine_sees_a_press_in_the_same_frame_as_a_script() {
    let (mut stage, trace) = (Stage::bare(), Trace::default());
    let input = Input::<Jump>::new(&stage.kit, Bindings::default());
    stage.run.engine.add_plugin(input.clone());
    let (log, script_log) = (trace.clone(), trace.clone());
    stage.add(named("").with_script(Hook::on_update(move |_, ctx| {
        if ctx.input().actions().pressed_now(Jump) {
            script_log.push("script");
        }
    })));
    stage.act(move |ctx| {
        ctx.routines().start(|r| async move {
            r.until(|world| world.input().actions().pressed_now(Jump)).await;
            log.push("routine");
        })
    });
    stage.steps(3);
    input.send(InputEvent::Press(Jump));
    stage.steps(1);
    assert_eq!(trace.take(), ["routine", "script"]);
}

#[test]
fn a_seed_gives_scripts_the_same_numbers_whatever_other_streams_draw() {
    let rolls = [(7, 0), (7, 5), (8, 0)].map(|(seed, sparks)| {
        let mut stage = Stage::bare();
        stage.kit.random.set_seed(seed);
        stage.act(move |ctx| {
            (0..sparks).for_each(|_| _ = ctx.random().gen::<u32>());
            [(); 2].map(|()| ctx.random().stream("loot").gen::<u64>())
        })
    });
    assert!(rolls[0] == rolls[1] && rolls[0] != rolls[2] && rolls[0][0] != rolls[0][1]);
}

status! {
    /// Takes a screen and bindings, and never gives them back.
    Careless "7b1d2c60-0d0e-4c52-8d7e-0000000000a6" {
        /// Whether it is the overlay.
        is_overlay: bool,
    }
    running {
        trace: Trace,
    }
}

impl Careless {
    fn note(&self, call: &str, ctx: &ScriptContext) -> GameResult {
        self.trace.push(format!("{call} {}", ctx.scene.graph[ctx.handle].name()));
        Ok(())
    }
}

impl Status for Careless {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let bindings = Bindings::<Jump> {
            hotbar: !*self.is_overlay,
            look: *self.is_overlay,
            ..Bindings::default()
        };
        ctx.input().push_bindings(bindings, ctx);
        if *self.is_overlay {
            BagWindow::open(&None, None, ctx);
            let log = self.trace.clone();
            ctx.routines().start(|r| async move {
                let hero = r
                    .with_level(|level| level.scene.graph.find_by_name_from_root("Hero").is_some());
                log.push(format!("hero {hero:?}"));
            });
        }
        self.note("create", ctx)
    }

    fn cover(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.note("cover", ctx)
    }

    fn uncover(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.note("uncover", ctx)
    }

    fn exit(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.note("exit", ctx)
    }
}

#[test]
fn a_status_hears_of_overlays_reaches_the_level_and_takes_its_screens_and_bindings_with_it() {
    let (project, trace) = (Project::new(), Trace::default());
    project.write_scene("level.rgs", scene_of([named("Hero")]));
    let mut stage = project.open();
    let input = Input::<Jump>::new(&stage.kit, Bindings::default());
    stage.run.engine.add_plugin(input.clone());
    let entries = [("Game", false), ("Bag", true)].map(|(name, is_overlay)| {
        let status = Careless { is_overlay: is_overlay.into(), trace: trace.clone() };
        StatusEntry { name: name.to_owned(), node: stage.add(named(name).with_script(status)) }
    });
    stage.add(named("").with_script(StatusManager::new(entries.to_vec(), "Game")));
    stage.steps(3);
    let statuses = stage.kit.statuses.clone();
    let after = |stage: &mut Stage| {
        stage.steps(3);
        let window = stage.kit.screens.find("window", &stage.run.engine.user_interfaces);
        (trace.take().join(", "), window.is_some(), input.bindings().hotbar, input.bindings().look)
    };
    statuses.push("Bag");
    assert_eq!(
        after(&mut stage),
        ("create Game, cover Game, create Bag, hero None".into(), true, false, true)
    );
    statuses.pop();
    assert_eq!(after(&mut stage), ("exit Bag, uncover Game".into(), false, true, false));
    stage.enter(&project.path("level.rgs"));
    statuses.push("Bag");
    assert_eq!(after(&mut stage).0, "cover Game, create Bag, hero Some(true)");
    statuses.change("Game");
    assert_eq!(after(&mut stage), ("exit Bag, exit Game, create Game".into(), false, true, false));
}
