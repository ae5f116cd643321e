//! `block-mesh`'s greedy mesher, made to produce the same vertex and index buffers.
//!
//! It is spared two things that `cubeworld` pays for: ambient occlusion, and gathering a chunk's
//! border from its neighbours.

use block_mesh::{
    greedy_quads,
    ndshape::{ConstShape, ConstShape3u32},
    GreedyQuadsBuffer, MergeVoxel, Voxel, VoxelVisibility, RIGHT_HANDED_Y_UP_CONFIG as CONFIG,
};
use cubeworld::{glam::*, ChunkMesh, Planet, Vertex, CHUNK_SIZE};

const PADDED: u32 = CHUNK_SIZE as u32 + 2;
type Shape = ConstShape3u32<PADDED, PADDED, PADDED>;

/// A block's top tile plus one, or 0 for air.
#[derive(Clone, Copy)]
pub struct Cell(u8);

impl Voxel for Cell {
    fn get_visibility(&self) -> VoxelVisibility {
        match self.0 {
            0 => VoxelVisibility::Empty,
            _ => VoxelVisibility::Opaque,
        }
    }
}

impl MergeVoxel for Cell {
    type MergeValue = u8;

    fn merge_value(&self) -> u8 {
        self.0
    }
}

pub fn padded(planet: &Planet, chunk: IVec3) -> Vec<Cell> {
    let cell = |index| {
        let at = chunk * CHUNK_SIZE - 1 + UVec3::from(Shape::delinearize(index)).as_ivec3();
        Cell(planet.blocks().kind(planet.block(at)).map_or(0, |kind| kind.top as u8 + 1))
    };
    (0..Shape::SIZE).map(cell).collect()
}

pub fn mesh(cells: &[Cell], buffer: &mut GreedyQuadsBuffer) -> ChunkMesh {
    greedy_quads(cells, &Shape {}, [0; 3], [PADDED - 1; 3], &CONFIG.faces, buffer);
    let mut vertices = Vec::with_capacity(4 * buffer.quads.num_quads());
    let mut indices = Vec::with_capacity(6 * buffer.quads.num_quads());
    for (quads, face) in buffer.quads.groups.iter().zip(&CONFIG.faces) {
        let normal = face.quad_mesh_normals()[0];
        for quad in quads {
            indices.extend(face.quad_mesh_indices(vertices.len() as u32));
            let tile = f32::from(cells[Shape::linearize(quad.minimum) as usize].0);
            let uvs = face.tex_coords(CONFIG.u_flip_face, true, quad);
            let corners = face.quad_mesh_positions(quad, 1.0).into_iter().zip(uvs);
            vertices.extend(corners.map(|(position, uv)| Vertex {
                position,
                uv,
                tile,
                light: 1.0,
                normal,
            }));
        }
    }
    ChunkMesh { chunk: IVec3::ZERO, vertices, indices }
}
