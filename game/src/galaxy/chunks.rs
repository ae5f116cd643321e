//! The pooled nodes that draw a planet's chunks.

use super::vector;
use crate::fields::prelude::*;
use cubeworld::{glam::IVec3, ChunkMesh, World};
use fyrox::{
    core::math::TriangleDefinition,
    fxhash::FxHashMap,
    resource::model::ModelResource,
    scene::mesh::{
        buffer::{
            BytesStorage, TriangleBuffer, VertexAttributeDataType, VertexAttributeDescriptor,
            VertexAttributeUsage as Usage, VertexBuffer,
        },
        surface::{Surface, SurfaceData, SurfaceResource},
        Mesh,
    },
};
use fyrox_stagehand::pool::Lease;

/// Streamed meshes are taken until a frame has had this many vertices, which keeps frames even.
const VERTICES_A_FRAME: usize = 30_000;

const fn floats(usage: Usage, size: u8, shader_location: u8) -> VertexAttributeDescriptor {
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
pub(super) struct Chunks(FxHashMap<IVec3, Lease>);

impl Chunks {
    /// Shows every edit, and this frame's share of the meshes that the workers have finished.
    pub fn update(
        &mut self,
        world: &mut World,
        prefab: &Option<ModelResource>,
        ctx: &mut ScriptContext,
    ) -> Result<(), String> {
        let mut vertices = 0;
        while vertices < VERTICES_A_FRAME {
            let meshes = world.take_meshes(1);
            if meshes.is_empty() {
                break;
            }
            for mesh in meshes {
                vertices += mesh.vertices.len();
                self.show(mesh, prefab, ctx)?;
            }
        }
        Ok(())
    }

    fn show(
        &mut self,
        mesh: ChunkMesh,
        prefab: &Option<ModelResource>,
        ctx: &mut ScriptContext,
    ) -> Result<(), String> {
        if let Some(old) = self.0.remove(&mesh.chunk) {
            let _ = ctx.pools().release(old);
        }
        if mesh.is_empty() {
            return Ok(());
        }
        let lease = ctx.pools().spawn(prefab).at(vector(mesh.origin())).go();
        let lease = lease.map_err(|error| format!("field Chunk: {error}"))?;
        self.0.insert(mesh.chunk, lease);
        let node = ctx.scene.graph.try_get_mut_of_type::<Mesh>(lease.node()).ok();
        let node = node.filter(|node| !node.surfaces().is_empty());
        let node = node.ok_or("field Chunk: the prefab's root must be a mesh with one surface.")?;

        let corners = mesh.indices.chunks_exact(3);
        let triangles = corners.map(|at| TriangleDefinition([at[0], at[1], at[2]])).collect();
        let vertices = VertexBuffer::new_with_layout(
            &LAYOUT,
            mesh.vertices.len(),
            BytesStorage::new(mesh.vertices),
        );
        let data = SurfaceData::new(
            vertices.map_err(|error| error.to_string())?,
            TriangleBuffer::new(triangles),
        );
        let mut surface = Surface::new(SurfaceResource::new_embedded(data));
        surface.set_material(node.surfaces()[0].material().clone());
        // Unlike `set_surfaces`, these make the engine measure the mesh again for culling.
        node.clear_surfaces();
        node.add_surface(surface);
        Ok(())
    }
}
