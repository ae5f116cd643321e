//! Greedy meshing with ambient occlusion. Bit masks find the exposed faces, so the work follows
//! the surface and not the volume.

use crate::{
    chunk::{Chunk, CHUNK_SIZE, SIDE},
    face::{across, largest, level},
    occupancy::{Layer, Occupancy},
    Face, Planet,
};
use glam::IVec3;

/// Quads reach this far past their edges, to cover the pinholes that open at T-junctions.
const OVERLAP: f32 = 1.0 / 512.0;
/// The light at a corner, by how many of the three cells in front of it are open.
const LIGHT: [f32; 4] = [0.4, 0.6, 0.8, 1.0];
/// A quad's corners as steps along its two axes.
const CORNERS: [[usize; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];

/// A corner of a quad: ten floats with no padding.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vertex {
    /// Metres from the chunk's origin.
    pub position: [f32; 3],
    /// In blocks: the fractional part is the place in the tile, with v growing down the picture.
    pub uv: [f32; 2],
    /// The atlas tile.
    pub tile: f32,
    /// Ambient occlusion, from 0.4 in a corner to 1 in the open.
    pub light: f32,
    /// The outward normal.
    pub normal: [f32; 3],
}

/// The visible faces of one chunk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChunkMesh {
    /// The chunk, counted in chunks from the centre.
    pub chunk: IVec3,
    /// Four for each quad.
    pub vertices: Vec<Vertex>,
    /// Three for each triangle, counter-clockwise from the front.
    pub indices: Vec<u32>,
}

impl ChunkMesh {
    /// The point that vertex positions are relative to.
    pub fn origin(&self) -> glam::Vec3 {
        self.chunk.as_vec3() * CHUNK_SIZE as f32
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }
}

/// How a block face looks. Neighbours that look the same merge. They share two corners, so equal
/// looks also mean that the light is constant along the way, and merging changes no shading.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Look(u32);

impl Look {
    fn new(tile: u8, picture_up: Face, openness: u8) -> Self {
        Self(u32::from_le_bytes([tile, picture_up as u8, openness, 0]))
    }

    fn tile(self) -> u8 {
        self.0 as u8
    }

    fn picture_up(self) -> usize {
        usize::from((self.0 >> 8) as u8)
    }

    fn openness(self, corner: usize) -> usize {
        (self.0 >> (16 + 2 * corner) & 3) as usize
    }
}

/// Two bits of openness for each corner, for each pattern of the 3 × 3 cells in front of a face.
const OPENNESS: [u8; 512] = {
    let mut table = [0; 512];
    let mut i = 0;
    while i < 4 * 512 {
        let (solid, corner) = (i / 4, i % 4);
        let (u, v) = (2 * CORNERS[corner][0], 2 * CORNERS[corner][1]);
        let sides = (solid >> (3 + u) & 1) + (solid >> (3 * v + 1) & 1);
        let open = if sides == 2 { 0 } else { 3 - sides - (solid >> (3 * v + u) & 1) };
        table[solid] |= (open as u8) << (2 * corner);
        i += 1;
    }
    table
};

struct Quad {
    /// Its lowest corner: along its two axes, then along its normal's axis.
    start: [u8; 3],
    size: [u8; 2],
    look: Look,
}

impl Planet {
    /// Meshes one chunk on this thread. [`World`](crate::World) does this for a whole planet.
    pub fn mesh(&self, at: IVec3) -> ChunkMesh {
        let mut mesh = ChunkMesh { chunk: at, ..ChunkMesh::default() };
        let visible = |chunk: &&Chunk| !chunk.is_empty() && !Occupancy::is_buried(self, at);
        let Some(chunk) = self.chunk(at).filter(visible) else { return mesh };
        let mut tiles = [[0; 3]; 256];
        for (tiles, kind) in tiles[1..].iter_mut().zip(self.blocks.kinds()) {
            *tiles = [kind.top, kind.side, kind.bottom].map(|tile| tile as u8);
        }
        let mesher = Mesher { chunk, origin: (at * CHUNK_SIZE).to_array(), tiles };
        let [x, y, z] = &Occupancy::gather(self, at).0;
        let quads = [
            mesher.quads::<0>(x, false),
            mesher.quads::<0>(x, true),
            mesher.quads::<1>(y, false),
            mesher.quads::<1>(y, true),
            mesher.quads::<2>(z, false),
            mesher.quads::<2>(z, true),
        ];
        let count: usize = quads.iter().map(Vec::len).sum();
        mesh.vertices.reserve_exact(4 * count);
        mesh.indices.reserve_exact(6 * count);
        for (face, quads) in Face::ALL.into_iter().zip(&quads) {
            match face.axis() {
                0 => emit::<0>(face, quads, &mut mesh),
                1 => emit::<1>(face, quads, &mut mesh),
                _ => emit::<2>(face, quads, &mut mesh),
            }
        }
        mesh
    }
}

struct Mesher<'a> {
    chunk: &'a Chunk,
    origin: [i32; 3],
    /// Top, side and bottom, by block number.
    tiles: [[u8; 3]; 256],
}

impl Mesher<'_> {
    /// The merged faces that point one way along an axis.
    fn quads<const AXIS: usize>(&self, layers: &[Layer], negative: bool) -> Vec<Quad> {
        let mut quads = Vec::with_capacity(256);
        let mut looks = [[Look::default(); SIDE]; SIDE];
        for w in 0..SIDE {
            let (own, front) = (&layers[w + 1], &layers[if negative { w } else { w + 2 }]);
            let mut exposed: [u32; SIDE] =
                std::array::from_fn(|v| ((own[v + 1] & !front[v + 1]) >> 1) as u32);
            if exposed == [0; SIDE] {
                continue;
            }
            for (v, mut row) in exposed.into_iter().enumerate() {
                while row != 0 {
                    let u = row.trailing_zeros() as usize;
                    row &= row - 1;
                    let three = |dv: usize| (front[v + dv] >> u & 7) << (3 * dv);
                    let openness = OPENNESS[(three(0) | three(1) | three(2)) as usize];
                    looks[v][u] = self.look::<AXIS>(xyz::<AXIS, _>([u, v, w]), negative, openness);
                }
            }
            merge(&mut exposed, &looks, (w + usize::from(!negative)) as u8, &mut quads);
        }
        quads
    }

    #[inline]
    fn look<const AXIS: usize>(&self, cell: [usize; 3], negative: bool, openness: u8) -> Look {
        let block = self.chunk.get(cell[0] + SIDE * (cell[1] + SIDE * cell[2]));
        let [top, side, bottom] = self.tiles[usize::from(block.0)];
        let levels = [0, 1, 2].map(|axis| level(self.origin[axis] + cell[axis] as i32));
        let zone = largest(levels);
        let outward = negative == (self.origin[AXIS] < 0);
        let flat = Face::on_axis(across(AXIS)[1], true);
        // A block on an edge or corner is in several zones, and has a top in each.
        if outward && levels[AXIS] == levels[zone] {
            Look::new(top, flat, openness)
        } else if zone == AXIS {
            Look::new(bottom, flat, openness)
        } else {
            Look::new(side, Face::on_axis(zone, self.origin[zone] < 0), openness)
        }
    }
}

/// Reorders coordinates along a face's two axes and its normal into x, y, z.
#[inline]
fn xyz<const AXIS: usize, T>([u, v, w]: [T; 3]) -> [T; 3] {
    match AXIS {
        0 => [w, u, v],
        1 => [u, w, v],
        _ => [u, v, w],
    }
}

/// Covers a layer's exposed faces with rectangles that each have one look.
fn merge(exposed: &mut [u32; SIDE], looks: &[[Look; SIDE]; SIDE], w: u8, quads: &mut Vec<Quad>) {
    for v in 0..SIDE {
        while exposed[v] != 0 {
            let u = exposed[v].trailing_zeros() as usize;
            let look = looks[v][u];
            let run = (exposed[v] >> u).trailing_ones() as usize;
            let width = looks[v][u..u + run].iter().take_while(|&&other| other == look).count();
            let span = u32::MAX >> (SIDE - width) << u;
            exposed[v] &= !span;
            let mut end = v + 1;
            while end < SIDE
                && exposed[end] & span == span
                && looks[end][u..u + width].iter().all(|&other| other == look)
            {
                exposed[end] &= !span;
                end += 1;
            }
            let size = [width as u8, (end - v) as u8];
            quads.push(Quad { start: [u as u8, v as u8, w], size, look });
        }
    }
}

fn emit<const AXIS: usize>(face: Face, quads: &[Quad], mesh: &mut ChunkMesh) {
    let normal = face.up();
    let [u_axis, v_axis] = across(AXIS);
    // How each texture coordinate grows along u and v, for each way that the picture can be turned.
    let gradients = Face::ALL.map(|up| {
        [up.up().cross(normal), -up.up()].map(|towards| [towards[u_axis], towards[v_axis]])
    });
    // X × Z is -Y, so the corners run the other way round on the Y faces.
    let triangles = if face.is_negative() == (AXIS == 1) {
        [[0, 1, 2, 0, 2, 3], [1, 2, 3, 1, 3, 0]]
    } else {
        [[0, 2, 1, 0, 3, 2], [1, 3, 2, 1, 0, 3]]
    };
    for &Quad { start, size, look } in quads {
        let [u, v, w] = start.map(f32::from);
        let (us, vs) = ([u, u + f32::from(size[0])], [v, v + f32::from(size[1])]);
        let [s, t] = gradients[look.picture_up()];
        let vertex = |corner: usize| {
            let [du, dv] = CORNERS[corner];
            let (u, v, grow) = (us[du], vs[dv], [-OVERLAP, OVERLAP]);
            Vertex {
                position: xyz::<AXIS, _>([u + grow[du], v + grow[dv], w]),
                uv: [SIDE as f32 + s[0] * u + s[1] * v, SIDE as f32 + t[0] * u + t[1] * v],
                tile: f32::from(look.tile()),
                light: LIGHT[look.openness(corner)],
                normal: normal.to_array(),
            }
        };
        // Splitting along the lighter diagonal gives a shadow the same shape in every direction.
        let flip = look.openness(0) + look.openness(2) < look.openness(1) + look.openness(3);
        let first = mesh.vertices.len() as u32;
        mesh.indices.extend(triangles[usize::from(flip)].map(|corner: u32| first + corner));
        mesh.vertices.extend([vertex(0), vertex(1), vertex(2), vertex(3)]);
    }
}
