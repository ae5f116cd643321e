//! Afterimages: fading, pooled copies of a sprite as it was at one moment.

use crate::{
    clock::Clock,
    context::plugin,
    deadline::reached,
    macros::derives::*,
    pool::Lease,
    pool::PoolAccess,
    space::{current_rotation, current_transform},
};
use fyrox::{
    core::{algebra::Vector3, color::Color, math::Matrix4Ext, pool::Handle},
    graph::{SceneGraph, SceneGraphNode},
    plugin::error::GameResult,
    resource::model::ModelResource,
    scene::{dim2::rectangle::Rectangle, graph::Graph, node::Node, sprite::Sprite},
    script::{ScriptContext, ScriptTrait},
};

script! {
    /// Leaves an afterimage of a sprite in each step while it is switched on.
    AfterimageTrail "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5001" {
        /// The 2D rectangle or 3D sprite to copy. Unassigned means this node.
        source: Handle<Node>,
        /// A pooled prefab whose root is the same kind of node, with an Afterimage script. The
        /// built-in resources have one for 2D and one for 3D.
        prefab: Option<ModelResource>,
        /// Whether afterimages are being left. A character's script switches this.
        emitting: bool,
        /// Metres that each copy is moved by, to put it behind the source.
        offset: Vector3<f32>,
    }
}

impl ScriptTrait for AfterimageTrail {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let source = if self.source.is_some() { *self.source } else { ctx.handle };
        if !*self.emitting || !ctx.scene.graph.is_valid_handle(source) {
            return Ok(());
        }
        // In smooth slow motion, as many as at full speed.
        let clock = plugin::<Clock>(&ctx.plugins);
        if clock.is_some_and(|clock| !clock.completes_whole_step(ctx.scene_handle)) {
            return Ok(());
        }
        let graph = &ctx.scene.graph;
        let position = current_transform(graph, source).position() + *self.offset;
        let (rotation, scale) = (current_rotation(graph, source), graph.global_scale(source));
        let copy =
            ctx.pools().spawn(&self.prefab).at(position).rotated(rotation).scaled(scale).go();
        if let Ok(copy) = copy {
            copy_look(&mut ctx.scene.graph, source, copy.node());
        }
        Ok(())
    }
}

fn copy_look(graph: &mut Graph, source: Handle<Node>, copy: Handle<Node>) {
    if !graph.is_valid_handle(source) {
        return;
    }
    let (source, copy) = graph.get_two_mut((source, copy));
    if let (Some(source), Some(copy)) =
        (source.component_ref::<Rectangle>(), copy.component_mut::<Rectangle>())
    {
        copy.material_mut().clone_from(source.material());
        copy.set_uv_rect(source.uv_rect());
        copy.set_flip_x(source.is_flip_x());
        copy.set_flip_y(source.is_flip_y());
    } else if let (Some(source), Some(copy)) = (source.cast::<Sprite>(), copy.cast_mut::<Sprite>())
    {
        copy.material_mut().clone_from(source.material());
        copy.set_uv_rect(source.uv_rect());
        copy.set_flip_x(source.is_flip_x());
        copy.set_flip_y(source.is_flip_y());
        copy.set_size(source.size());
        copy.set_rotation(source.rotation());
    }
}

script! {
    /// Fades its rectangle or sprite out, then goes back to its pool.
    Afterimage "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5002" {
        /// The colour that the copy is multiplied by.
        tint: Color = Color::opaque(128, 128, 255),
        /// The opacity at the start, from 0 to 1.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        start_alpha: f32 = 0.8,
        /// Seconds of game time that the fade takes.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        active_time: f32 = 0.15,
    }
    running {
        age: f64,
        /// The use that the age belongs to. A narrowed reset keeps this script as it is.
        lease: Option<Lease>,
    }
}

impl ScriptTrait for Afterimage {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let handle = ctx.handle;
        let lease = ctx.pools().last_lease_of(handle);
        if std::mem::replace(&mut self.lease, lease) != lease {
            self.age = 0.0;
        }
        self.age += f64::from(ctx.dt);
        let left = (1.0 - self.age as f32 / *self.active_time).max(0.0);
        let color = self.tint.with_new_alpha((*self.start_alpha * left * 255.0).round() as u8);
        let node = &mut ctx.scene.graph[ctx.handle];
        node.component_mut::<Rectangle>().map(|rectangle| rectangle.set_color(color));
        node.cast_mut::<Sprite>().map(|sprite| sprite.set_color(color));
        if reached(self.age, (*self.active_time).into()) {
            ctx.pools().release_self();
        }
        Ok(())
    }
}
