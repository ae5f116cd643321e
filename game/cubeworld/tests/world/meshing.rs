use crate::support::*;
use cubeworld::{glam::*, *};
use proptest::prelude::*;
use std::collections::HashMap;

/// A block's position and the normal of one of its faces.
type BlockFace = (IVec3, IVec3);

fn corner(mesh: &ChunkMesh, vertex: &Vertex) -> Vec3 {
    Vec3::from(vertex.position).round() + mesh.origin()
}

/// The quad that covers each block face. No face may be covered twice.
fn faces(mesh: &ChunkMesh) -> HashMap<BlockFace, &[Vertex]> {
    let mut faces = HashMap::new();
    for quad in mesh.vertices.chunks(4) {
        let normal = Vec3::from(quad[0].normal).as_ivec3();
        let [a, b] = [0, 2].map(|i| corner(mesh, &quad[i]).as_ivec3());
        let low = a.min(b) - normal.max(IVec3::ZERO);
        for at in cells(low, low + (a - b).abs() + normal.abs()) {
            assert!(faces.insert((at, normal), quad).is_none(), "{at} is covered twice");
        }
    }
    faces
}

/// The light at a corner of a face, from the cells in front of it.
fn reference_light(planet: &Planet, (at, normal): BlockFace, u: IVec3, v: IVec3) -> f32 {
    let solid = |offset| planet.block(at + normal + offset).is_solid();
    let count = [u, v, u + v].into_iter().filter(|&offset| solid(offset)).count();
    1.0 - 0.2 * if solid(u) && solid(v) { 3.0 } else { count as f32 }
}

fn assert_matches_reference(planet: &Planet, chunk: IVec3) {
    let mesh = planet.mesh(chunk);
    let mut faces = faces(&mesh);
    let solid = |at| planet.block(at).is_solid();
    for at in cells(chunk * CHUNK_SIZE, (chunk + 1) * CHUNK_SIZE).filter(|&at| solid(at)) {
        for normal in Face::ALL.map(Face::normal).into_iter().filter(|&n| !solid(at + n)) {
            let quad = faces.remove(&(at, normal)).unwrap_or_else(|| panic!("a hole at {at}"));
            let kind = planet.blocks().kind(planet.block(at)).unwrap();
            let centre = at.as_vec3() + 0.5;
            let tile = match centre.dot(normal.as_vec3()) == centre.abs().max_element() {
                true => kind.top,
                false if normal == -Face::of(centre).normal() => kind.bottom,
                false => kind.side,
            };
            assert_eq!(quad[0].tile, tile as f32, "the tile at {at} {normal}");

            let start = corner(&mesh, &quad[0]);
            let [along, up] = [1, 3].map(|i| corner(&mesh, &quad[i]) - start);
            for (su, sv) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
                let (u, v) = (along.normalize().round() * su, up.normalize().round() * sv);
                let point = centre + (u + v) * 0.5 - start;
                let [s, t] = [along, up].map(|edge| point.dot(edge) / edge.length_squared());
                let near = quad[0].light.lerp(quad[1].light, s);
                let light = near.lerp(quad[3].light.lerp(quad[2].light, s), t);
                let expected = reference_light(planet, (at, normal), u.as_ivec3(), v.as_ivec3());
                assert!((light - expected).abs() < 1e-4, "the light at {at} {normal}");
            }
        }
    }
    assert!(faces.is_empty(), "{} hidden faces are drawn", faces.len());
}

#[test]
fn terrain_meshes_have_exactly_the_exposed_faces_with_their_tiles_and_light() {
    for kind in stock_kinds() {
        let planet = planet(2, 64, &kind);
        planet.chunks().for_each(|chunk| assert_matches_reference(&planet, chunk));
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn random_blocks_across_chunk_borders_mesh_like_the_reference(
        meeting in prop::array::uniform3(-1..=1),
        blocks in prop::collection::vec(0..30usize, 216),
    ) {
        let (mut planet, kinds, meeting) = (forest(64), default_blocks(), IVec3::from(meeting));
        let around = cells(meeting * CHUNK_SIZE - 3, meeting * CHUNK_SIZE + 3);
        for (at, index) in around.zip(blocks) {
            let block = kinds.get(index).map_or(Block::AIR, |kind| named(&planet, &kind.name));
            planet.set_block(at, block);
        }
        cells(meeting - 1, meeting + 1).for_each(|chunk| assert_matches_reference(&planet, chunk));
    }
}

#[test]
fn triangles_are_counter_clockwise_and_split_along_the_lighter_diagonal() {
    let planet = forest(64);
    for mesh in planet.chunks().map(|chunk| planet.mesh(chunk)) {
        for (quad, indices) in mesh.vertices.chunks(4).zip(mesh.indices.chunks(6)) {
            for triangle in indices.chunks(3) {
                let [a, b, c] =
                    [0, 1, 2].map(|i| corner(&mesh, &mesh.vertices[triangle[i] as usize]));
                assert!((b - a).cross(c - a).dot(quad[0].normal.into()) > 0.0);
            }
            let shared = indices[..3].iter().filter(|index| indices[3..].contains(index));
            let diagonal: f32 = shared.map(|&index| mesh.vertices[index as usize].light).sum();
            assert!(2.0 * diagonal > quad.iter().map(|vertex| vertex.light).sum::<f32>() - 1e-4);
        }
    }
}

#[test]
fn the_sides_of_grass_are_upright_and_unmirrored_in_every_zone() {
    let planet = forest(96);
    let side = planet.blocks().kind(named(&planet, "grass")).unwrap().side as f32;
    let mut seen = std::collections::HashSet::new();
    for mesh in planet.chunks().map(|chunk| planet.mesh(chunk)) {
        for ((at, normal), quad) in faces(&mesh).into_iter().filter(|f| f.1[0].tile == side) {
            let zone = Face::of(at.as_vec3() + 0.5);
            let right = (-normal.as_vec3()).cross(zone.up());
            let span = corner(&mesh, &quad[2]) - corner(&mesh, &quad[0]);
            let uv_span = Vec2::from(quad[2].uv) - Vec2::from(quad[0].uv);
            assert_eq!(uv_span, vec2(span.dot(right), -span.dot(zone.up())));
            seen.insert((zone, normal));
        }
    }
    assert_eq!(seen.len(), 24);
}

#[test]
fn a_bare_cube_is_all_grass_tops_in_one_quad_for_each_chunk_face() {
    let planet = bare(64);
    let vertices: Vec<_> = planet.chunks().flat_map(|chunk| planet.mesh(chunk).vertices).collect();
    assert_eq!(vertices.len(), 6 * 4 * 4);
    assert!(vertices.iter().all(|vertex| vertex.tile == 0.0 && vertex.light == 1.0));
}
