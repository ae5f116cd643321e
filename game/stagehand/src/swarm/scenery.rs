//! Where a way meets the scene's colliders, by a ray of the engine's physics.

use super::{shape::Contact, HitRules, Space, Vector};
use crate::space::is_finite;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::{BitMask, InteractionGroups},
        dim2,
        graph::{physics, Graph},
        node::Node,
    },
};

/// A projectile stops at least this many metres before a surface, so that its next ray starts outside.
const SKIN: f32 = 0.01;

/// Keeps the rays' buffers.
#[derive(Debug, Default)]
pub(super) struct Scenery {
    found_2d: Vec<dim2::physics::Intersection>,
    found_3d: Vec<physics::Intersection>,
}

impl Scenery {
    /// A collider that the way starts inside does not count, so a shot can leave its shooter.
    pub fn first_contact(
        &mut self,
        start: Vector,
        way: Vector,
        rules: &HitRules,
        space: Space,
        graph: &Graph,
    ) -> Option<Contact> {
        let (length, margin) = (way.norm(), rules.radius.max(SKIN));
        if !is_finite(&(start + way)) || !length.is_normal() {
            return None;
        }
        let (direction, max_len) = (way / length, length + margin);
        let groups = InteractionGroups::new(BitMask::all(), rules.scenery_groups);
        let contact = |node: Handle<Node>, distance: f32, normal: Vector| {
            let counts = distance > 0.0 && normal.dot(&way) < 0.0 && !is_sensor(node, graph);
            counts.then(|| Contact {
                node,
                share: ((distance - margin) / length).clamp(0.0, 1.0),
                normal,
            })
        };
        if space == Space::TwoD {
            let ray = dim2::physics::RayCastOptions {
                ray_origin: start.xy().into(),
                ray_direction: direction.xy(),
                max_len,
                groups,
                sort_results: true,
            };
            graph.physics2d.cast_ray(ray, &mut self.found_2d);
            self.found_2d
                .iter()
                .find_map(|it| contact(it.collider.to_base(), it.toi, it.normal.push(0.0)))
        } else {
            let ray = physics::RayCastOptions {
                ray_origin: start.into(),
                ray_direction: direction,
                max_len,
                groups,
                sort_results: true,
            };
            graph.physics.cast_ray(ray, &mut self.found_3d);
            self.found_3d.iter().find_map(|it| contact(it.collider.to_base(), it.toi, it.normal))
        }
    }
}

/// One that is gone counts as one: the physics world learns of that only in its next step.
fn is_sensor(collider: Handle<Node>, graph: &Graph) -> bool {
    match graph.try_get_node(collider) {
        Ok(node) if node.is_collider() => node.as_collider().is_sensor(),
        Ok(node) if node.is_collider2d() => node.as_collider2d().is_sensor(),
        _ => true,
    }
}
