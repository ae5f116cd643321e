//! Passing changes. They are put on over a property's own value in each frame, and taken off again.
//!
//! A pose is put on only in the global transforms that are drawn, so physics never sees it.

use super::{
    place::{Objects, Place, Property},
    value::{Tweened, Value},
};
use crate::engine::{globals, scaled_step::frame_size};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2},
        pool::Handle,
    },
    engine::GraphicsContext,
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        camera::Camera, graph::Graph, node::Node, transform::Transform, Scene, SceneContainer,
    },
};

type SceneNode = (Handle<Scene>, Handle<Node>);

struct Coat<At, T> {
    at: At,
    own: T,
    painted: T,
}

#[derive(Default)]
pub(super) struct Coats {
    fields: Vec<Coat<Place, Value>>,
    /// The local transforms that nodes are to be drawn with.
    poses: FxHashMap<SceneNode, Transform>,
    transforms: Vec<Coat<SceneNode, Matrix4<f32>>>,
    /// The cameras that have been changed, each with the size of its picture.
    cameras: Vec<(SceneNode, Vector2<f32>)>,
    /// Kept for its memory.
    waiting: Vec<Handle<Node>>,
}

impl Coats {
    pub fn add(&mut self, place: &Place, objects: &mut Objects, paint: impl Fn(Value) -> Value) {
        if let &Place::Node(scene, node, Property::Pose(pose)) = place {
            let Some(own) = node_at((scene, node), objects.scenes) else { return };
            let transform = self.poses.entry((scene, node));
            let transform = transform.or_insert_with(|| own.local_transform().clone());
            return pose.edit(transform, &mut |field| field.put(paint(field.value())));
        }
        place.edit(objects, false, &mut |field: &mut dyn Tweened| {
            let own = field.value();
            if own.iter().all(|part| part.is_finite()) {
                field.put(paint(own));
                self.fields.push(Coat { at: place.clone(), own, painted: field.value() });
            }
        });
    }

    /// Call when all have been added, and the scenes have been updated.
    pub fn finish(&mut self, scenes: &mut SceneContainer, graphics: &GraphicsContext) {
        let mut poses = std::mem::take(&mut self.poses);
        for ((scene, node), transform) in poses.drain() {
            self.draw_at(&transform, (scene, node), &scenes[scene].graph);
        }
        self.poses = poses;

        let with_fields = self.fields.iter().filter_map(|coat| match coat.at {
            Place::Node(scene, node, _) => Some((scene, node)),
            Place::Widget(..) => None,
        });
        for (scene, node) in with_fields.chain(self.transforms.iter().map(|coat| coat.at)) {
            let Ok(holder) = scenes.try_get(scene) else { continue };
            if let Ok(camera) = holder.graph.try_get_of_type::<Camera>(node) {
                let target = camera.render_target();
                let target = target.or(holder.rendering_options.render_target.as_ref());
                self.cameras.push(((scene, node), frame_size(target, graphics)));
            }
        }
        self.refresh_cameras(scenes);
    }

    fn draw_at(&mut self, transform: &Transform, (scene, root): SceneNode, graph: &Graph) {
        let node = &graph[root];
        let (own, global) = (node.local_transform().matrix(), node.global_transform());
        // A body is drawn where it was a step ago, so this keeps to the engine's global transform.
        let Some(above) = own.try_inverse().map(|to_parent| global * to_parent) else { return };
        let painted = above * transform.matrix();
        globals::set_transform(node, painted);
        self.transforms.push(Coat { at: (scene, root), own: global, painted });
        if node.children().is_empty() {
            return;
        }
        let Some(change) = global.try_inverse().map(|to_local| painted * to_local) else { return };
        self.waiting.extend(node.children());
        while let Some(handle) = self.waiting.pop() {
            let below = &graph[handle];
            let own = below.global_transform();
            globals::set_transform(below, change * own);
            self.transforms.push(Coat { at: (scene, handle), own, painted: change * own });
            self.waiting.extend(below.children());
        }
    }

    /// A value that is no longer what was put on has been set by the game since, and stays.
    pub fn wipe(&mut self, objects: &mut Objects) {
        for Coat { at, own, painted } in self.transforms.drain(..).rev() {
            let node = node_at(at, objects.scenes);
            if let Some(node) = node.filter(|node| node.global_transform() == painted) {
                globals::set_transform(node, own);
            }
        }
        for coat in self.fields.drain(..).rev() {
            coat.at.edit(objects, false, &mut |field| coat.take_off(field));
        }
        self.refresh_cameras(objects.scenes);
        self.cameras.clear();
    }

    /// Takes off what a saved copy of one scene would hold.
    pub fn wipe_fields_in(&mut self, scene: Handle<Scene>, graph: &mut Graph) {
        for coat in self.fields.iter().rev() {
            match &coat.at {
                Place::Node(own_scene, node, property) if *own_scene == scene => {
                    if let Ok(node) = graph.try_get_node_mut(*node) {
                        property.edit(node, false, &mut |field| coat.take_off(field));
                    }
                }
                _ => (),
            }
        }
        self.fields.retain(|coat| !matches!(coat.at, Place::Node(own, ..) if own == scene));
    }

    fn refresh_cameras(&self, scenes: &mut SceneContainer) {
        for &((scene, node), size) in &self.cameras {
            let Ok(scene) = scenes.try_get_mut(scene) else { continue };
            if let Ok(camera) = scene.graph.try_get_mut_of_type::<Camera>(node) {
                camera.calculate_matrices(size);
            }
        }
    }
}

impl Coat<Place, Value> {
    fn take_off(&self, field: &mut dyn Tweened) {
        if field.value() == self.painted {
            field.put(self.own);
        }
    }
}

fn node_at((scene, node): SceneNode, scenes: &SceneContainer) -> Option<&Node> {
    scenes.try_get(scene).ok()?.graph.try_get_node(node).ok()
}
