//! Projectiles that are pooled nodes.
//!
//! They get the easier job: a sprite is only moved, and tested against nothing, and a body only meets
//! the targets' colliders. Neither ever ends, and all share one material.

use super::field::{Vector, SPEED, TURNING};
use crate::support::*;
use fyrox::{
    core::algebra::Rotation3,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        collider::{BitMask, ColliderBuilder, ColliderShape, InteractionGroups},
        dim2,
        rigidbody::{RigidBody, RigidBodyBuilder},
        sprite::SpriteBuilder,
    },
};
use fyrox_stagehand::{pool::PoolRow, prelude::*, swarm::Space};

script! {
    /// Flies in a circle.
    Flier "7b1d2c60-0d0e-4c52-8d7e-0000000000d1" {}
    running {
        velocity: Vector,
        turn: Rotation3<f32>,
    }
}

impl ScriptTrait for Flier {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.velocity = self.turn * self.velocity;
        ctx.scene.graph[ctx.handle].local_transform_mut().offset(self.velocity * ctx.dt);
        Ok(())
    }
}

pub struct Nodes {
    prefab: ModelResource,
    live: usize,
}

fn picture(space: Space, base: BaseBuilder, graph: &mut Graph) -> Handle<Node> {
    if space == Space::TwoD {
        let material = MaterialResource::new_embedded(Material::standard_2d());
        dim2::rectangle::RectangleBuilder::new(base).with_material(material).build(graph).to_base()
    } else {
        SpriteBuilder::new(base).build(graph).to_base()
    }
}

fn body(space: Space, graph: &mut Graph) -> Handle<Node> {
    // They pass through each other.
    let groups = InteractionGroups::new(BitMask(2), BitMask(1));
    let base = named("").with_child(picture(space, named("Picture"), graph));
    if space == Space::TwoD {
        let collider = dim2::collider::ColliderBuilder::new(named("Collider"))
            .with_shape(dim2::collider::ColliderShape::ball(0.1));
        let base =
            base.with_child(collider.with_collision_groups(groups).with_sensor(true).build(graph));
        dim2::rigidbody::RigidBodyBuilder::new(base).with_gravity_scale(0.0).build(graph).to_base()
    } else {
        let collider = ColliderBuilder::new(named("Collider")).with_shape(ColliderShape::ball(0.1));
        let base =
            base.with_child(collider.with_collision_groups(groups).with_sensor(true).build(graph));
        RigidBodyBuilder::new(base).with_gravity_scale(0.0).build(graph).to_base()
    }
}

impl Nodes {
    pub fn new(space: Space, are_bodies: bool) -> Self {
        let axis = if space == Space::TwoD { Vector::z() } else { Vector::y() };
        let flier = Flier {
            turn: Rotation3::new(axis * (TURNING / 60.0).to_radians()),
            ..Flier::default()
        };
        let prefab = prefab_of("Bullet", |scene| match are_bodies {
            true => body(space, &mut scene.graph),
            false => picture(space, named("").with_script(flier), &mut scene.graph),
        });
        Self { prefab, live: 0 }
    }

    pub fn row(&self, count: usize) -> PoolRow {
        PoolRow::new(&self.prefab, count as u32)
    }

    pub fn top_up(
        &mut self,
        count: usize,
        shot: &mut impl FnMut() -> (Vector, Vector),
        stage: &mut Stage,
    ) {
        for _ in std::mem::replace(&mut self.live, count)..count {
            let (from, direction) = shot();
            let lease = stage.pools().spawn(&self.prefab).at(from).go().unwrap();
            let (node, velocity) = (&mut stage.graph()[lease.node()], direction * SPEED);
            if let Some(flier) = node.try_get_script_mut::<Flier>() {
                flier.velocity = velocity;
            } else if let Some(body) = node.cast_mut::<RigidBody>() {
                body.set_lin_vel(velocity);
            } else {
                node.as_rigid_body2d_mut().set_lin_vel(velocity.xy());
            }
        }
    }
}
