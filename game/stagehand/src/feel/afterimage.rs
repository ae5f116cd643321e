//! Afterimages: fading, pooled copies of a sprite as it was at one moment.

use crate::{
    clock::Clock,
    pool::Lease,
    services::plugin,
    space::{current_rotation, current_transform},
    time::reached,
    Services,
};
use fyrox::{
    core::{
        algebra::Vector3, color::Color, math::Matrix4Ext, pool::Handle, reflect::prelude::*,
        type_traits::prelude::*, variable::InheritableVariable, visitor::prelude::*,
    },
    graph::{SceneGraph, SceneGraphNode},
    plugin::error::GameResult,
    resource::model::ModelResource,
    scene::{dim2::rectangle::Rectangle, graph::Graph, node::Node, sprite::Sprite},
    script::{ScriptContext, ScriptTrait},
};

/// Leaves an afterimage of a sprite in each step while it is switched on.
#[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5001")]
#[visit(optional)]
pub struct AfterimageTrail {
    /// The 2D rectangle or 3D sprite to copy. Unassigned means this node.
    pub source: InheritableVariable<Handle<Node>>,
    /// A pooled prefab whose root is the same kind of node, with an Afterimage script. The
    /// built-in resources have one for 2D and one for 3D.
    pub prefab: InheritableVariable<Option<ModelResource>>,
    /// Whether afterimages are being left. A character's script switches this.
    pub emitting: InheritableVariable<bool>,
    /// Metres that each copy is moved by, to put it behind the source.
    pub offset: InheritableVariable<Vector3<f32>>,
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

/// Fades its rectangle or sprite out, then goes back to its pool.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c5002")]
#[visit(optional)]
pub struct Afterimage {
    /// The colour that the copy is multiplied by.
    pub tint: InheritableVariable<Color>,
    /// The opacity at the start, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub start_alpha: InheritableVariable<f32>,
    /// Seconds of game time that the fade takes.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub active_time: InheritableVariable<f32>,

    #[visit(skip)]
    #[reflect(hidden)]
    age: f64,
    /// The use that the age belongs to. A narrowed reset keeps this script as it is.
    #[visit(skip)]
    #[reflect(hidden)]
    lease: Option<Lease>,
}

impl Default for Afterimage {
    fn default() -> Self {
        Self {
            tint: Color::opaque(128, 128, 255).into(),
            start_alpha: 0.8.into(),
            active_time: 0.15.into(),
            age: 0.0,
            lease: None,
        }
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
