//! The pooled nodes that draw a body's chunks.

use super::{sky, vector};
use crate::prelude::*;
use cubeworld::{glam::IVec3, ChunkMesh};
use fyrox::{
    core::math::TriangleDefinition,
    fxhash::FxHashMap,
    material::{MaterialResource, MaterialResourceExtension},
    resource::model::ModelResource,
    scene::mesh::{
        buffer::{
            BytesStorage, TriangleBuffer, VertexAttributeDataType, VertexAttributeDescriptor,
            VertexAttributeUsage as Usage, VertexBuffer,
        },
        surface::{Surface, SurfaceData, SurfaceResource},
        Mesh,
    },
    script::ScriptMessageContext,
};
use fyrox_stagehand::pool::Lease;

pub(super) const fn floats(
    usage: Usage,
    size: u8,
    shader_location: u8,
) -> VertexAttributeDescriptor {
    let data_type = VertexAttributeDataType::F32;
    VertexAttributeDescriptor {
        usage,
        data_type,
        size,
        divisor: 0,
        shader_location,
        normalized: false,
    }
}

/// The fields of [`cubeworld::Vertex`], as `data/shaders/blocks.shader` reads them.
const LAYOUT: [VertexAttributeDescriptor; 4] = [
    floats(Usage::Position, 3, 0),
    floats(Usage::TexCoord0, 2, 1),
    floats(Usage::TexCoord1, 2, 2),
    floats(Usage::Normal, 3, 3),
];

#[derive(Debug, Clone, Default)]
pub(super) struct Chunks {
    pub leases: FxHashMap<IVec3, Lease>,
    /// A copy of the prefab's, because each body has its own light.
    pub material: Option<MaterialResource>,
}

impl Chunks {
    /// Replaces a chunk's node below `body`.
    pub fn show(
        &mut self,
        mesh: ChunkMesh,
        (prefab, body): (&Option<ModelResource>, Handle<Node>),
        ctx: &mut ScriptMessageContext,
    ) -> Result<(), String> {
        if let Some(old) = self.leases.remove(&mesh.chunk) {
            let _ = ctx.pools().release(old);
        }
        if mesh.is_empty() {
            return Ok(());
        }
        let lease = ctx.pools().spawn(prefab).below(body).go();
        let lease = lease.map_err(|error| format!("field Chunk: {error}"))?;
        self.leases.insert(mesh.chunk, lease);
        let stock = sky::material(lease.node(), &ctx.scene.graph);
        let stock =
            stock.ok_or("field Chunk: the prefab's root must be a mesh with one surface.")?;
        let material = self.material.get_or_insert_with(|| stock.deep_copy_as_embedded()).clone();
        let node = ctx.scene.graph[lease.node()].as_mesh_mut();
        node.set_position(vector(mesh.origin()));
        reshape(node, &LAYOUT, mesh.vertices, &mesh.indices, material)
    }
}

/// Gives a mesh one surface, made of these triangles.
pub(super) fn reshape<V: Copy>(
    node: &mut Mesh,
    layout: &[VertexAttributeDescriptor],
    vertices: Vec<V>,
    indices: &[u32],
    material: MaterialResource,
) -> Result<(), String> {
    let corners = indices.chunks_exact(3);
    let triangles = corners.map(|at| TriangleDefinition([at[0], at[1], at[2]])).collect();
    let vertices =
        VertexBuffer::new_with_layout(layout, vertices.len(), BytesStorage::new(vertices));
    let data = SurfaceData::new(
        vertices.map_err(|error| error.to_string())?,
        TriangleBuffer::new(triangles),
    );
    let mut surface = Surface::new(SurfaceResource::new_embedded(data));
    surface.set_material(material);
    // Unlike `set_surfaces`, these make the engine measure the mesh again for culling.
    node.clear_surfaces();
    node.add_surface(surface);
    Ok(())
}
