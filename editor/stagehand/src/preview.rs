//! An effect played in the viewport. It is a copy among the editor's own objects, which are never saved.

use crate::open_scene;
use fyrox::{
    core::{futures::executor::block_on, pool::Handle},
    graph::SceneGraph,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{graph::Graph, node::Node, Scene},
};
use fyroxed_base::{asset::item::AssetItem, scene::GameScene, Editor};

/// Four seconds of the editor's steps, which a slow machine takes longer over.
const STEPS: u32 = 240;

#[derive(Default)]
pub(crate) struct Preview(Option<(Handle<Scene>, Handle<Node>, u32)>);

impl Preview {
    pub fn is_playing(&self) -> bool {
        self.0.is_some()
    }

    /// Plays the selected node, or else the prefab that is selected in the asset browser.
    pub fn play_selection(&mut self, editor: &mut Editor) -> Option<()> {
        let Some(node) = open_scene::selected_node(editor) else {
            return self.play_prefab(
                &block_on(
                    open_scene::selected_asset(editor).and_then(AssetItem::resource::<Model>)?,
                )
                .ok()?,
                editor,
            );
        };
        self.stop(editor);
        let scene = open_scene::game_scene(editor)?.scene;
        let graph = &mut editor.engine.scenes[scene].graph;
        let (place, mut aside) = (graph.try_get_node(node).ok()?.global_position(), Graph::new());
        let copy = copy(copy(node, graph, &mut aside), &aside, graph);
        graph[copy].set_position(place);
        self.adopt(copy, editor)
    }

    /// Plays a prefab in the upper half of the view, clear of the Stagehand window.
    pub fn play_prefab(&mut self, prefab: &ModelResource, editor: &mut Editor) -> Option<()> {
        self.stop(editor);
        let open = open_scene::game_scene(editor).filter(|_| prefab.is_ok())?;
        let (scene, camera) = (open.scene, open.camera_controller.camera);
        let scene = &mut editor.engine.scenes[scene];
        let camera = &scene.graph[camera];
        let mut place = camera.global_position()
            + camera.look_vector().try_normalize(f32::EPSILON)? * 5.0
            + camera.up_vector() * 1.6;
        if camera.projection().is_orthographic() {
            place.z = place.z.min(0.0);
        }
        let copy = prefab.instantiate(scene);
        scene.graph[copy].set_position(place);
        self.adopt(copy, editor)
    }

    /// The editor updates only what is below its own root.
    fn adopt(&mut self, copy: Handle<Node>, editor: &mut Editor) -> Option<()> {
        let &GameScene { scene, editor_objects_root, .. } = open_scene::game_scene(editor)?;
        editor.engine.scenes[scene].graph.link_nodes(copy, editor_objects_root);
        self.0 = Some((scene, copy, STEPS));
        Some(())
    }

    pub fn update(&mut self, editor: &mut Editor) {
        self.0.iter_mut().for_each(|(_, _, left)| *left = left.saturating_sub(1));
        if self.0.is_some_and(|(_, _, left)| left == 0) {
            self.stop(editor);
        }
    }

    pub fn stop(&mut self, editor: &mut Editor) {
        if let Some((scene, copy, _)) = self.0.take() {
            editor
                .engine
                .scenes
                .try_get_mut(scene)
                .into_iter()
                .for_each(|scene| scene.graph.remove_nodes(&[copy]));
        }
    }
}

fn copy(node: Handle<Node>, from: &Graph, to: &mut Graph) -> Handle<Node> {
    from.copy_node(node, to, false, &mut |_, _| true, &mut |_, _| (), &mut |_, _, _| ()).0
}
