//! The node that draws all the ribbons of a scene: in one call for each texture and glow.

use super::ribbon::Ribbon;
use crate::macros::derives::*;
use fyrox::{
    asset::untyped::ResourceKind,
    core::{
        algebra::{Vector2, Vector3},
        log::Log,
        math::{aabb::AxisAlignedBoundingBox, TriangleDefinition},
        parking_lot::Mutex,
        uuid::uuid,
        value_as_u8_slice,
    },
    graph::constructor::ConstructorProvider,
    material::{
        shader::{ShaderResource, ShaderResourceExtension},
        Material, MaterialResource,
    },
    renderer::{self, bundle::RenderContext, observer::ObserverPosition},
    resource::texture::TextureResource,
    scene::{
        base::{Base, BaseBuilder},
        dim2::rectangle::RectangleVertex,
        graph::Graph,
        mesh::{
            buffer::{TriangleBufferRefMut, VertexBufferRefMut, VertexTrait},
            RenderPath,
        },
        node::{constructor::NodeConstructor, Node, NodeTrait, RdcControlFlow},
    },
};
use std::{
    ops::{Deref, DerefMut},
    sync::{Arc, LazyLock},
};

static SHADER: LazyLock<Option<ShaderResource>> = LazyLock::new(|| {
    let id = uuid!("3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca006");
    let text = include_str!("../../assets/trail.shader");
    let shader = ShaderResource::from_str(id, text, ResourceKind::Embedded);
    shader.inspect_err(|cause| Log::err(format!("Trails are not drawn: {cause}"))).ok()
});

/// The ribbons of one scene, oldest first. The plugin and the node share them.
#[derive(Debug, Default)]
pub(super) struct Ribbons {
    pub all: Vec<Ribbon>,
    materials: Vec<(Surface, MaterialResource)>,
}

/// A texture, and a glow in sixteenths, so that a glow that changes does not make materials for ever.
type Surface = (Option<TextureResource>, u8);

fn surface_of(ribbon: &Ribbon) -> (&Option<TextureResource>, u8) {
    (&*ribbon.look.texture, (ribbon.look.glow.min(1.0) * 16.0).round() as u8)
}

#[derive(Visit, Reflect, Debug, Clone, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ce011")]
#[reflect(derived_type = "Node")]
pub(super) struct RibbonNode {
    base: Base,
    #[visit(skip)]
    #[reflect(hidden)]
    ribbons: Arc<Mutex<Ribbons>>,
}

impl RibbonNode {
    pub fn new(ribbons: Arc<Mutex<Ribbons>>) -> Self {
        Self { base: BaseBuilder::new().with_name("Trails").build_base(), ribbons }
    }
}

impl Ribbons {
    fn add_missing_materials(&mut self) -> Option<()> {
        for (texture, glow) in self.all.iter().map(surface_of) {
            if self.materials.iter().all(|(known, _)| (&known.0, known.1) != (texture, glow)) {
                let mut material = Material::from_shader(SHADER.clone()?);
                material.bind("diffuseTexture", texture.clone());
                material.set_property("glow", f32::from(glow) / 16.0);
                material.set_property("hasSoftEdges", texture.is_none());
                let material = MaterialResource::new_embedded(material);
                self.materials.push(((texture.clone(), glow), material));
            }
        }
        Some(())
    }
}

/// The way from `point` to the camera.
fn to_camera(point: Vector3<f32>, observer: &ObserverPosition) -> Vector3<f32> {
    let is_orthographic = observer.projection_matrix[(3, 3)] != 0.0;
    if is_orthographic {
        observer.view_matrix.fixed_view::<1, 3>(2, 0).transpose()
    } else {
        observer.translation - point
    }
}

fn add_strip(
    ribbon: &Ribbon,
    observer: &ObserverPosition,
    vertices: &mut VertexBufferRefMut,
    triangles: &mut TriangleBufferRefMut,
) {
    let (corners, look, first) = (&ribbon.corners, &ribbon.look, vertices.vertex_count());
    let mut across = Vector3::zeros();
    for (at, corner) in corners.iter().enumerate() {
        let older = corners.get(at + 1).unwrap_or(corner);
        let along = corners[at.saturating_sub(1)].position - older.position;
        let side = along.cross(&to_camera(corner.position, observer));
        across = side.try_normalize(1e-9).unwrap_or(across);
        let life = ribbon.life_used(corner);
        let curve = &*look.width_over_life;
        let width = *look.width * if curve.is_empty() { 1.0 } else { curve.value_at(life) };
        let color = look.color.get_color(life);
        for edge in [0.0, 1.0] {
            let position = corner.position + across * width * (edge - 0.5);
            let vertex = RectangleVertex { position, tex_coord: Vector2::new(life, edge), color };
            // It fails only for a vertex of another size than the layout's.
            let _ = vertices.push_vertex_raw(value_as_u8_slice(&vertex));
        }
    }
    let halves = (0..corners.len() as u32 - 1).flat_map(|stretch| {
        [[0, 1, 2], [2, 1, 3]].map(|half| TriangleDefinition(half.map(|it| 2 * stretch + it)))
    });
    triangles.push_triangles_iter_with_offset(first, halves);
}

impl NodeTrait for RibbonNode {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.local_bounding_box()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.world_bounding_box()
    }

    fn id(&self) -> Uuid {
        Self::type_uuid()
    }

    fn collect_render_data(&self, ctx: &mut RenderContext) -> RdcControlFlow {
        let ribbons = &mut *self.ribbons.lock();
        if renderer::is_shadow_pass(ctx.render_pass_name)
            || ribbons.add_missing_materials().is_none()
        {
            return RdcControlFlow::Continue;
        }
        for ((texture, glow), material) in &ribbons.materials {
            let is_drawn =
                |it: &&Ribbon| it.corners.len() > 1 && surface_of(it) == (texture, *glow);
            let drawn = ribbons.all.iter().filter(is_drawn);
            let heads = drawn.clone().map(|it| ctx.calculate_sorting_index(it.corners[0].position));
            // Just behind the nearest node that leaves one.
            let Some(order) = heads.max().map(|order| order.saturating_sub(1)) else { continue };
            let observer = ctx.observer_position;
            ctx.storage.push_triangles(
                ctx.dynamic_surface_cache,
                RectangleVertex::layout(),
                material,
                RenderPath::Forward,
                order,
                self.handle(),
                &mut |mut vertices, mut triangles| {
                    for ribbon in drawn.clone() {
                        add_strip(ribbon, observer, &mut vertices, &mut triangles);
                    }
                },
            );
        }
        RdcControlFlow::Continue
    }
}

impl Deref for RibbonNode {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for RibbonNode {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

/// A plain `Scene::save` writes the node, so it must load. No menu offers it.
impl ConstructorProvider<Node, Graph> for RibbonNode {
    fn constructor() -> NodeConstructor {
        NodeConstructor::new::<Self>()
    }
}
