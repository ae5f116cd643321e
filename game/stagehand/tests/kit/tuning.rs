//! A field that is changed in the editor during Play, from the editor's end of the link to the game's.

use crate::{project::*, support::*};
use fyrox::{
    core::uuid::Uuid,
    resource::model::{Model, ModelResourceExtension},
    scene::Scene,
};
use fyrox_stagehand::{
    monitor::{FieldChange, FieldWatch, Link, TweakResult},
    pool::{PoolGroup, PoolManager, PoolRow},
    prelude::*,
};

script! {
    /// Notes the speed that it starts with.
    Guard "7b1d2c60-0d0e-4c52-8d7e-0000000020a4" {
        /// A number.
        speed: f32 = 1.0,
        /// A list.
        words: Vec<String>,
        /// A node.
        post: Handle<Node>,
        /// A field that is read once.
        #[reflect(tag = "start")]
        health: f32,
    }
    running {
        speed_at_start: f32,
    }
}

impl ScriptTrait for Guard {
    fn on_start(&mut self, _: &mut ScriptContext) -> GameResult {
        self.speed_at_start = *self.speed;
        Ok(())
    }
}

fn open(project: &Project) -> Stage {
    let stage = project.unscanned();
    stage.run.engine.serialization_context.script_constructors.add::<Guard>("Guard");
    stage.run.open_project();
    stage
}

/// `level.rgs` has a guard of its own, a pool of `guard.rgs`, and two placed ones, one with its own speed.
fn project() -> Project {
    let project = Project::new();
    project.write_scene(
        "guard.rgs",
        scene_of([named("Guard").with_script(Guard::default()), named("Hat")]),
    );
    let prefab = project.load::<Model>(&open(&project), "guard.rgs");
    let pools = PoolManager::new(vec![PoolGroup {
        name: "All".into(),
        pools: vec![PoolRow::new(&prefab, 3)],
    }]);
    let mut level = scene_of([
        named("Pools").with_script(pools),
        named("Captain").with_script(Guard::default()),
    ]);
    for name in ["Plain", "Fast"] {
        let root = prefab.instantiate(&mut level);
        let guard = level.graph.find_by_name(root, "Guard").unwrap().0;
        level.graph[guard].set_name(name);
    }
    *guard_in(&mut level.graph, "Fast").speed = 9.0;
    project.write_scene("level.rgs", level);
    project
}

fn guard_in<'a>(graph: &'a mut Graph, name: &str) -> &'a mut Guard {
    let node = graph.find_by_name_from_root(name).unwrap().0;
    graph.try_get_script_of_mut(node).unwrap()
}

/// The editor with one file open, and the game that it has started.
struct Play {
    game: Stage,
    /// The open scene uses its resources.
    _editor: Stage,
    open: (Uuid, Scene),
    watch: FieldWatch,
    link: Link,
    folder: tempfile::TempDir,
    project: Project,
}

impl Play {
    fn new(file: &str) -> Self {
        let (project, folder) = (project(), tempfile::tempdir().unwrap());
        let (editor, mut game) = (open(&project), open(&project));
        let id = project.load::<Model>(&editor, file).resource_uuid();
        let scene = editor.run.read_scene(project.path(file)).unwrap();
        game.enter(&project.path("level.rgs"));
        let (watch, link) = (FieldWatch::default(), Link::tuner(folder.path()));
        let mut play =
            Self { game, _editor: editor, open: (id, scene), watch, link, folder, project };
        assert_eq!(play.edit(|_| ()).0, []);
        play
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Graph)) -> (Vec<FieldChange>, Vec<TweakResult>) {
        let graph = &mut self.open.1.graph;
        edit(graph);
        let changes = self.watch.look(self.open.0, graph, graph.get_root());
        self.link.send(&self.watch.tweaks()).unwrap();
        // Connecting makes the next frame talk at once, and starts its messages' numbers again.
        self.game.kit.monitor.connect(self.folder.path());
        self.game.steps(1);
        (changes, Link::tuner(self.folder.path()).receive().unwrap_or_default())
    }

    fn guard(&mut self, name: &str) -> &mut Guard {
        guard_in(self.game.graph(), name)
    }
}

#[test]
fn a_change_in_the_level_reaches_that_one_script_and_is_there_when_the_level_loads_again() {
    let mut play = Play::new("level.rgs");
    *play.guard("Captain").health = 3.0;
    let (changes, results) = play.edit(|graph| {
        let pools = graph.find_by_name_from_root("Pools").unwrap().0;
        let captain = guard_in(graph, "Captain");
        (*captain.speed, *captain.words, *captain.post) = (4.0, vec!["Halt".into()], pools);
        *guard_in(graph, "Plain").speed = 2.0;
    });
    assert_eq!(changes.len(), 4);
    assert!(results.len() == 4 && results.iter().all(|result| result.scripts == Some(1)));
    let captain = play.guard("Captain").clone();
    assert_eq!((*captain.speed, captain.words[0].as_str(), *captain.health), (4.0, "Halt", 3.0));
    assert_eq!(play.game.graph()[*captain.post].name(), "Pools");
    assert_eq!([*play.guard("Plain").speed, *play.guard("Fast").speed], [2.0, 9.0]);

    play.game.enter(&play.project.path("level.rgs"));
    assert_eq!(play.guard("Captain").speed_at_start, 4.0);
}

#[test]
fn a_change_in_a_prefab_reaches_its_instances_and_later_spawns_but_no_override() {
    let mut play = Play::new("guard.rgs");
    let prefab = play.project.load::<Model>(&play.game, "guard.rgs");
    let early = play.game.spawn(&prefab);
    play.game.steps(1);
    for speed in [3.0, 5.0] {
        let (_, results) = play.edit(|graph| *guard_in(graph, "Guard").speed = speed);
        assert_eq!((results[0].scripts, results[0].is_in_prefab), (Some(2), true));
    }
    play.edit(|graph| {
        *guard_in(graph, "Guard").post = graph.find_by_name_from_root("Hat").unwrap().0
    });
    let late = play.game.spawn(&prefab);
    play.game.steps(1);
    assert_eq!(["Plain", "Fast", "Captain"].map(|name| *play.guard(name).speed), [5.0, 9.0, 1.0]);
    for (lease, at_start) in [(early, 1.0), (late, 5.0)] {
        let graph = play.game.graph();
        let guard =
            graph.find_by_name(lease.node(), "Guard").unwrap().1.try_get_script::<Guard>().unwrap();
        assert_eq!((*guard.speed, guard.speed_at_start), (5.0, at_start));
        assert_eq!(*guard.post, graph.find_by_name(lease.node(), "Hat").unwrap().0);
    }
}

#[test]
fn what_cannot_take_effect_is_said() {
    let mut play = Play::new("level.rgs");
    let (changes, _) = play.edit(|graph| *guard_in(graph, "Captain").health = 1.0);
    assert_eq!(
        changes,
        [FieldChange::Sent { serial: 1, field: "Health".into(), is_read_at_start: true }]
    );
    let (changes, _) = play.edit(|graph| {
        fyrox::scene::pivot::PivotBuilder::new(named("Recruit").with_script(Guard::default()))
            .build(graph);
    });
    assert!(matches!(&changes[..], [FieldChange::Held(hint)] if hint.contains("next Play")));
    let (_, results) = play.edit(|graph| *guard_in(graph, "Recruit").speed = 2.0);
    assert_eq!((results[1].scripts, results[1].is_in_prefab), (Some(0), false));
}
