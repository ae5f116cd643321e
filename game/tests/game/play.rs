//! A run of the real game, and the ways that tests drive it and look at it.

use cubeworld::space::Reference;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        futures::executor::block_on,
        pool::Handle,
    },
    graph::SceneGraph,
    gui::{message::OsEvent, text::Text, UiNode, UserInterface},
    resource::model::Model,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use fyrox_stagehand::pool::Lease;
use sixfold::{
    arena::{Enemy, Fighter, RIGHT},
    input::{Action, InputEvent},
    run::{Mode, Options, Run},
};
use std::path::Path;
use tempfile::TempDir;

pub struct Play {
    pub run: Run,
    pub saves: TempDir,
}

impl Play {
    pub fn start(mode: Option<Mode>, saves: TempDir) -> Self {
        Self::with(Options { mode, ..Options::default() }, saves)
    }

    pub fn with(options: Options, saves: TempDir) -> Self {
        std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap();
        let options = Options {
            seed: options.seed.or(Some(1)),
            save_dir: Some(saves.path().to_owned()),
            ..options
        };
        let mut play = Self { run: Run::new(options).unwrap(), saves };
        play.steps(2);
        play
    }

    pub fn launch() -> Self {
        Self::start(None, tempfile::tempdir().unwrap())
    }

    pub fn menu() -> Self {
        let mut play = Self::launch();
        play.click(&["continue", "continue"]);
        play
    }

    pub fn galaxy() -> Self {
        Self::start(Some(Mode::Galaxy), tempfile::tempdir().unwrap())
    }

    /// Arena with no waves, and the fighter at rest.
    pub fn arena() -> Self {
        let mut play = Self::start(Some(Mode::Arena), tempfile::tempdir().unwrap());
        let waves = play.node("Waves");
        play.graph().remove_node(waves);
        play.steps(10);
        play
    }

    /// Quits, and starts again on the same saves.
    pub fn restart(self, mode: Option<Mode>) -> Self {
        self.run.finish().unwrap();
        Self::start(mode, self.saves)
    }

    pub fn steps(&mut self, count: u32) {
        (0..count).for_each(|_| assert!(self.run.step(), "the game quit"));
    }

    pub fn steps_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) -> u32 {
        let mut steps = 0;
        while !done(self) {
            self.steps(1);
            steps += 1;
            assert!(steps < 20_000, "it never happened");
        }
        steps
    }

    /// Sends the event and runs the frame that it acts in.
    pub fn send(&mut self, event: InputEvent) {
        self.run.send(event);
        self.steps(1);
    }

    pub fn tap(&mut self, action: Action) {
        self.run.send(InputEvent::Press(action));
        self.send(InputEvent::Release(action));
    }

    /// Taps each action, and lets the screens settle after each.
    pub fn keys(&mut self, actions: &[Action]) {
        for &action in actions {
            self.tap(action);
            self.steps(3);
        }
    }

    pub fn click(&mut self, widgets: &[&str]) {
        for widget in widgets {
            self.run.send(InputEvent::Click((*widget).to_owned()));
            self.steps(6);
        }
    }

    /// Flies to a body of a system and waits to stand on it.
    pub fn fly_to(&mut self, system: usize, body: usize) {
        self.steps_until(|play| !play.run.steer(Reference { system, body: Some(body) }));
        self.steps(90);
    }

    /// The triangles of every chunk that is drawn.
    pub fn triangles(&mut self) -> usize {
        let chunks = self.graph().linear_iter().filter(|node| node.name() == "Chunk");
        let shown = chunks.filter(|node| node.global_visibility());
        let surfaces = shown.flat_map(|node| node.as_mesh().surfaces());
        surfaces.map(|surface| surface.data().data_ref().geometry_buffer.len()).sum()
    }

    /// The script of this type in any scene.
    pub fn script<S: ScriptTrait>(&mut self) -> &mut S {
        let nodes = self
            .run
            .headless
            .engine
            .scenes
            .iter_mut()
            .flat_map(|scene| scene.graph.linear_iter_mut());
        nodes.filter_map(|node| node.try_get_script_mut::<S>()).next().unwrap()
    }

    pub fn give(&mut self, item: &str, count: i64) {
        self.send(InputEvent::Give(item.to_owned(), count));
    }

    /// Puts on the first item of the bag that has this id.
    pub fn wear(&mut self, item: &str) {
        let inventories = &self.run.kit.inventories;
        let player = inventories.player();
        let slot =
            player.lock().stacks().find(|(_, it)| it.item().id().as_str() == item).unwrap().0;
        inventories.use_slot(&player, slot).unwrap();
        self.steps(2);
    }

    pub fn count(&self, item: &str) -> u64 {
        let inventories = &self.run.kit.inventories;
        let kind = inventories.kind(item).unwrap();
        inventories.player().lock().count(&kind)
    }

    /// The filled slots, as `slot:item:count`.
    pub fn slots(&self) -> String {
        let player = self.run.kit.inventories.player();
        let player = player.lock();
        let slots: Vec<_> = player
            .stacks()
            .map(|(slot, stack)| format!("{}:{}:{}", slot.0, stack.item().id(), stack.count()))
            .collect();
        slots.join(" ")
    }

    pub fn status(&self) -> String {
        let statuses = &self.run.kit.statuses;
        statuses.current().into_iter().chain(statuses.overlays()).collect::<Vec<_>>().join("+")
    }

    pub fn ui(&mut self) -> &mut UserInterface {
        &mut self.run.headless.engine.user_interfaces[self.run.kit.screens.ui()]
    }

    pub fn widget(&mut self, name: &str) -> Option<&UiNode> {
        let widget = self.run.kit.screens.find(name, &self.run.headless.engine.user_interfaces)?;
        Some(self.ui().node(widget))
    }

    pub fn text(&mut self, name: &str) -> Option<String> {
        Some(self.widget(name)?.cast::<Text>()?.text())
    }

    pub fn middle(&mut self, name: &str) -> Vector2<f32> {
        self.widget(name).unwrap().screen_bounds().center()
    }

    pub fn os_event(&mut self, event: OsEvent) {
        self.ui().process_os_event(&event);
        self.steps(3);
    }

    pub fn graph(&mut self) -> &mut Graph {
        &mut self.run.headless.engine.scenes[self.run.kit.levels.current()].graph
    }

    pub fn node(&mut self, name: &str) -> Handle<Node> {
        self.graph().find_by_name_from_root(name).unwrap().0
    }

    pub fn fighter(&mut self) -> &mut Fighter {
        let node = self.node("Fighter");
        self.graph().try_get_script_of_mut(node).unwrap()
    }

    /// Spawns a pooled prefab this many metres to the right of the middle.
    pub fn spawn(&mut self, prefab: &str, right: f32, up: f32) -> Lease {
        let (engine, level) = (&mut self.run.headless.engine, self.run.kit.levels.current());
        let prefab = block_on(
            engine.resource_manager.request::<Model>(format!("data/prefabs/{prefab}.rgs")),
        )
        .unwrap();
        let mut pools =
            self.run.kit.pools.in_scene(level, &mut engine.scenes[level], &engine.resource_manager);
        pools.spawn(&prefab).at(Vector3::new(right * RIGHT, up, 0.0)).go().unwrap()
    }

    pub fn enemy(&mut self, enemy: Lease) -> &mut Enemy {
        self.graph().try_get_script_of_mut(enemy.node()).unwrap()
    }
}
