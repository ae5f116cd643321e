//! Trying a feedback list in the editor.
//!
//! It is played on a copy of the node, among the editor's own objects, by a kit that is in no engine.
//! So nothing that is saved changes.

use crate::{
    context::Caller,
    engine::{globals, script_list},
    feel::{Cue, Feel, FeelHandle, Impact, Rehearsing},
    Stagehand,
};
use fyrox::{
    core::{algebra::Vector3, math::Matrix4Ext, pool::Handle},
    engine::Engine,
    graph::SceneGraph,
    gui::{widget::WidgetMessage, UiNode},
    plugin::PluginContainer,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder, Scene},
    script::ScriptMessageSender,
};

/// What a floating text shows.
const NUMBER: f32 = 12.0;
/// Seconds after which a list that goes on is stopped.
const LONGEST: f64 = 20.0;

/// Where in the editor a list is tried.
#[derive(Debug, Clone, Copy)]
pub struct RehearsalStage {
    /// The scene that is open.
    pub scene: Handle<Scene>,
    /// A node whose children are shown and not saved.
    pub own_objects: Handle<Node>,
    /// The editor's camera.
    pub camera: Handle<Node>,
    /// The widget of the first user interface that shows the scene.
    pub viewport: Handle<UiNode>,
}

/// One trial of a list. End it with [`Self::stop`].
pub struct Rehearsal {
    kit: Stagehand,
    stage: RehearsalStage,
    original: Handle<Node>,
    /// What it has made is below this.
    root: Handle<Node>,
    sender: ScriptMessageSender,
    play: FeelHandle,
}

/// Only the engine makes one. This one's messages go nowhere.
fn idle_sender(engine: &mut Engine) -> Option<ScriptMessageSender> {
    let scene = engine.scenes.add(Scene::new());
    engine.register_scripted_scene(scene);
    let scripted = engine.script_processor.scripted_scenes.pop();
    engine.scenes.remove(scene);
    scripted.map(|scripted| scripted.message_sender)
}

/// Returns the root of what is made, and the copy. The copy is drawn where the original is.
fn stand_in(
    original: Handle<Node>,
    own_objects: Handle<Node>,
    graph: &mut Graph,
) -> [Handle<Node>; 2] {
    let copy_to = |node, from: &Graph, to: &mut Graph| {
        from.copy_node(node, to, false, &mut |_, _| true, &mut |_, _| (), &mut |_, _, _| ()).0
    };
    let mut aside = Graph::new();
    let copy = copy_to(copy_to(original, graph, &mut aside), &aside, graph);
    let [root, holder]: [Handle<Node>; 2] =
        [(); 2].map(|()| PivotBuilder::new(BaseBuilder::new()).build(graph).to_base());
    let parent = graph[original].parent();
    if let Ok(above) = graph.try_get_node(parent) {
        let position = above.global_transform().position();
        let (rotation, scale) =
            (crate::space::current_rotation(graph, parent), graph.global_scale(parent));
        graph[holder]
            .local_transform_mut()
            .set_position(position)
            .set_rotation(rotation)
            .set_scale(scale);
    }
    graph.link_nodes(root, own_objects);
    graph.link_nodes(holder, root);
    graph.link_nodes(copy, holder);
    graph.update_hierarchical_data_for_descendants(root);
    [root, copy]
}

impl Rehearsal {
    /// Plays `cues` on a stand-in for `node`, as a blow from the left of the view.
    pub fn start(
        cues: &[Cue],
        node: Handle<Node>,
        stage: RehearsalStage,
        engine: &mut Engine,
    ) -> Option<Self> {
        let (kit, sender) = (Stagehand::default().with_smooth_time(), idle_sender(engine)?);
        kit.clock.rehearse(0.0, &engine.scenes);
        kit.audio.advance(0.0, None, &mut engine.scenes);
        let mut rehearsal = Self {
            kit,
            stage,
            original: node,
            root: Handle::NONE,
            sender,
            play: FeelHandle::default(),
        };
        let scene = engine.scenes.try_get_mut(stage.scene).ok();
        let Some(scene) = scene.filter(|scene| scene.graph.is_valid_handle(node)) else {
            rehearsal.stop(engine);
            return None;
        };
        let [root, copy] = stand_in(node, stage.own_objects, &mut scene.graph);
        rehearsal.root = root;
        rehearsal.kit.feel.begin_rehearsal(Rehearsing { parent: root, camera: stage.camera });
        let left =
            scene.graph.try_get_node(stage.camera).map_or(Vector3::x(), |it| it.side_vector());
        let at = scene.graph[copy].global_position();
        let impact = Impact { at, direction: -left, attacker: copy, target: copy };
        let caller = Caller {
            plugins: &[PluginContainer::Static(Box::new(rehearsal.kit.clone()))],
            scene,
            scene_handle: stage.scene,
            resources: &engine.resource_manager,
            sender: &rehearsal.sender,
            node: copy,
            script: 0,
            is_in_script: false,
        };
        let play = Feel(caller).sequence(cues, impact).number(NUMBER).go();
        Some(Self { play, ..rehearsal })
    }

    /// Takes off what was put on for drawing. Call it before the engine's update.
    pub fn wipe(&self, engine: &mut Engine) {
        self.kit.feel.wipe(&mut engine.scenes);
        self.kit.tweens.wipe(&mut engine.scenes, &mut engine.user_interfaces);
    }

    /// Takes a step, and puts on what is to be drawn. Call it after the engine's update. Returns whether
    /// the list goes on.
    pub fn step(&self, dt: f32, engine: &mut Engine) -> bool {
        self.wipe(engine);
        let Stagehand { clock, audio, feel, tweens, .. } = &self.kit;
        let (scenes, uis) = (&mut engine.scenes, &mut engine.user_interfaces);
        clock.rehearse(dt, scenes);
        audio.advance(dt, None, scenes);
        feel.advance(scenes);
        feel.play_due(scenes, &engine.resource_manager, |_| Some(&self.sender));
        tweens.advance(scenes, uis);
        let Ok(scene) = scenes.try_get_mut(self.stage.scene) else { return false };
        if !scene.graph.is_valid_handle(self.root) || !scene.graph.is_valid_handle(self.original) {
            return false;
        }
        scene.graph.update_hierarchical_data_for_descendants(self.root);
        for (_, hidden) in scene.graph.traverse_iter(self.original) {
            globals::set_visible(hidden, false);
        }
        tweens.paint(scenes, uis, &engine.graphics_context);
        feel.paint(scenes);
        feel.show(scenes, || (uis.first_mut(), self.stage.viewport));
        feel.is_playing(self.play) && clock.real_time() < LONGEST
    }

    /// Takes every trace of it out of the engine.
    pub fn stop(self, engine: &mut Engine) {
        self.wipe(engine);
        self.kit.audio.disconnect(&mut engine.scenes);
        for widget in self.kit.feel.disconnect().into_iter().filter(|widget| widget.is_some()) {
            engine.user_interfaces.first().send(widget, WidgetMessage::Remove);
        }
        let Ok(Scene { graph, .. }) = engine.scenes.try_get_mut(self.stage.scene) else { return };
        if graph.is_valid_handle(self.root) {
            // The editor never runs scripts, so they would wait for ever to be deinitialised.
            for copy in graph.traverse_handle_iter(self.root).collect::<Vec<_>>() {
                script_list::drop_silently(&mut graph[copy], |_| true);
            }
            graph.remove_node(self.root);
        }
        if graph.is_valid_handle(self.original) {
            graph.update_hierarchical_data_for_descendants(self.original);
        }
    }
}
