//! The pristine copy of a prefab that every instance is made from and reset to.

use crate::engine::{handles::InnerHandle, surfaces};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        self, dim2,
        graph::Graph,
        node::{Node, NodeTrait},
        Scene,
    },
};

/// Copies the second node over the first.
type Overwrite = fn(&mut Node, &Node);

/// One node of the prefab, with no links.
pub(super) struct Part {
    pub node: Node,
    /// The parent's position among the parts.
    pub parent: Option<usize>,
    overwrite: Overwrite,
}

impl Part {
    /// Puts `node` back in the prefab's state. Its old scripts go to the engine to be deinitialised,
    /// as they do when a node is removed.
    pub fn reset(&self, node: &mut Node) {
        (self.overwrite)(node, &self.node);
    }
}

#[derive(Default)]
pub(super) struct Template {
    /// Parents come before their children.
    pub parts: Vec<Part>,
    pub inner_handles: Vec<InnerHandle>,
    /// The parts that are rigid bodies.
    pub bodies: Vec<usize>,
    /// A cloned node still reports to the graph of its original, and logs an error on drop if that
    /// graph is gone. Declared last, so that it outlives the parts.
    _home: Graph,
}

impl Template {
    /// `prefab` must be loaded.
    pub fn new(prefab: &ModelResource) -> Self {
        let mut scene = Scene::new();
        let root = prefab.instantiate(&mut scene);
        let home = scene.graph;

        let mut order = Vec::new();
        let mut stack = vec![root];
        while let Some(handle) = stack.pop() {
            order.push(handle);
            stack.extend(home[handle].children().iter().rev());
        }
        let positions: FxHashMap<Handle<Node>, usize> = order.iter().copied().zip(0..).collect();
        let position = |handle: Handle<Node>| positions.get(&handle).copied();

        let mut home = home;
        let parents: Vec<_> = order.iter().map(|&h| position(home[h].parent())).collect();
        for &handle in order.iter().rev() {
            home.isolate_node(handle);
            surfaces::make_cheap_to_clone(&mut home[handle]);
        }
        let parts: Vec<Part> = (order.iter().zip(parents))
            .map(|(&handle, parent)| Part {
                node: home[handle].clone(),
                parent,
                overwrite: overwrite_for(&home[handle]),
            })
            .collect();
        let inner_handles = (parts.iter().enumerate())
            .flat_map(|(holder, part)| InnerHandle::find_all(holder, &part.node, &position))
            .collect();
        let is_body = |node: &Node| node.is_rigid_body() || node.is_rigid_body2d();
        let bodies = (0..parts.len()).filter(|&part| is_body(&parts[part].node)).collect();
        Self { parts, inner_handles, bodies, _home: home }
    }

    pub fn root(&self) -> &Node {
        &self.parts[0].node
    }
}

fn overwrite_as<T: NodeTrait + Clone>(node: &mut Node, pristine: &Node) {
    match (node.cast_mut::<T>(), pristine.cast::<T>()) {
        (Some(node), Some(pristine)) => *node = pristine.clone(),
        _ => *node = pristine.clone(),
    }
}

/// Nodes of the common types are overwritten where they lie. Any other gets a new box.
fn overwrite_for(node: &Node) -> Overwrite {
    macro_rules! first_match {
        ($($kind:ty),*) => {$(
            if node.cast::<$kind>().is_some() {
                return overwrite_as::<$kind>;
            }
        )*};
    }
    first_match!(
        scene::pivot::Pivot,
        scene::sprite::Sprite,
        scene::mesh::Mesh,
        scene::decal::Decal,
        scene::sound::Sound,
        scene::light::point::PointLight,
        scene::light::spot::SpotLight,
        scene::particle_system::ParticleSystem,
        scene::animation::AnimationPlayer,
        scene::animation::absm::AnimationBlendingStateMachine,
        scene::rigidbody::RigidBody,
        scene::collider::Collider,
        scene::joint::Joint,
        dim2::rectangle::Rectangle,
        dim2::rigidbody::RigidBody,
        dim2::collider::Collider,
        dim2::joint::Joint
    );
    |node, pristine| *node = pristine.clone()
}
