//! A 2D rectangle that shows one cell of a sprite sheet.
//!
//! The engine's animations cannot key a rectangle's `uv_rect`. They can key this node's `cell`, and
//! because it is a node and not a script, the animation editor shows the frames.

use crate::macros::derives::*;
use fyrox::{
    core::{
        algebra::Vector2,
        math::{aabb::AxisAlignedBoundingBox, Rect},
    },
    graph::constructor::ConstructorProvider,
    plugin::{error::GameResult, Plugin, PluginRegistrationContext},
    renderer::bundle::RenderContext,
    scene::{
        base::Base,
        dim2::rectangle::Rectangle,
        graph::Graph,
        node::{constructor::NodeConstructor, Node, NodeTrait, RdcControlFlow, UpdateContext},
    },
};
use std::ops::{Deref, DerefMut};

/// A 2D rectangle that shows one cell of a sprite sheet.
#[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ce020")]
#[reflect(derived_type = "Node")]
#[visit(optional)]
pub struct Flipbook {
    /// The rectangle. The size of its UV rect is the size of one cell.
    #[component(include)]
    base: Rectangle,
    /// The column and the row of the cell that is shown, counted from 0 at the top left.
    #[reflect(min_value = 0.0, step = 1.0)]
    pub cell: InheritableVariable<Vector2<f32>>,
}

impl Flipbook {
    /// A flipbook of this rectangle, at its first cell.
    pub fn new(base: Rectangle) -> Self {
        Self { base, ..Self::default() }
    }

    fn cell_region(&self) -> Rect<f32> {
        let size = self.base.uv_rect().size;
        Rect { position: self.cell.map(f32::floor).component_mul(&size), size }
    }
}

impl Deref for Flipbook {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for Flipbook {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

impl ConstructorProvider<Node, Graph> for Flipbook {
    fn constructor() -> NodeConstructor {
        NodeConstructor::new::<Self>()
            .with_variant("Flipbook", |_| Node::new(Self::default()).into())
            .with_group("2D")
    }
}

impl NodeTrait for Flipbook {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        NodeTrait::local_bounding_box(&self.base)
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        NodeTrait::world_bounding_box(&self.base)
    }

    fn id(&self) -> Uuid {
        Self::type_uuid()
    }

    /// An animation writes the field directly, and would not call a setter.
    fn update(&mut self, _: &mut UpdateContext) {
        if self.base.uv_rect() != self.cell_region() {
            self.base.set_uv_rect(self.cell_region());
        }
    }

    fn collect_render_data(&self, ctx: &mut RenderContext) -> RdcControlFlow {
        if self.base.uv_rect() == self.cell_region() {
            return self.base.collect_render_data(ctx);
        }
        // The animation player was updated after this node, or the editor updates neither.
        let mut shown = self.base.clone();
        shown.set_uv_rect(self.cell_region());
        shown.collect_render_data(ctx)
    }
}

/// Adds the [`Flipbook`] node to the engine.
#[derive(Visit, Reflect, Debug, Clone, Default)]
#[non_exhaustive]
pub struct FlipbookPlugin {}

impl Plugin for FlipbookPlugin {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        ctx.serialization_context.node_constructors.add::<Flipbook>();
        Ok(())
    }
}
