//! Scatters plants over a face and builds their shapes.

use crate::{
    chunk::{cell_index, chunk_of, Cells, CHUNK_SIZE},
    face::{across, level},
    kinds::Plant,
    noise::{hash, unit},
    terrain::{Purpose, Terrain},
    Block, Face, PlantShape,
};
use glam::IVec3;

/// No plant is taller than this.
pub(crate) const MAX_HEIGHT: i32 = 11;
/// No plant spreads further than this from its stem.
const SPREAD: i32 = 2;
/// At most one plant grows on each plot, and never on its last row, so stems never touch.
const PLOT: i32 = 4;
/// Stems keep this far from the edges and centre lines of a face. That leaves open sky at the spawn
/// point, and a clear way from it around the planet.
const CLEARING: i32 = SPREAD + 1;

/// Adds the parts of a face's plants that fall in the chunk at `origin`.
pub(crate) fn grow(terrain: &Terrain, face: Face, origin: IVec3, cells: &mut Cells) {
    let [u_axis, v_axis] = across(face.axis());
    let seed = terrain.seed_for(Purpose::Plants, face);
    let plots = |start: i32| start / PLOT - 1..=(start + CHUNK_SIZE) / PLOT;
    let allowed = |at| (CLEARING..terrain.half - CLEARING).contains(&level(at));
    for plot_v in plots(origin[v_axis]) {
        for plot_u in plots(origin[u_axis]) {
            let bits = hash(seed, [plot_u, plot_v, 0]);
            let pick = |byte: u32, choices: i32| i32::from((bits >> (8 * byte)) as u8) % choices;
            let (u, v) = (plot_u * PLOT + pick(0, PLOT - 1), plot_v * PLOT + pick(1, PLOT - 1));
            let plant = terrain.recipe.plants.iter().find(|p| p.rolls.contains(&unit(bits)));
            let Some(plant) = plant.filter(|_| allowed(u) && allowed(v)) else { continue };
            let ground = terrain.ground(face, u, v);
            build(plant, pick(2, 3), pick(3, 256), |du, dv, height, block| {
                let mut at = IVec3::ZERO;
                (at[u_axis], at[v_axis]) = (u + du, v + dv);
                let height = ground + height;
                at[face.axis()] = if face.is_negative() { -1 - height } else { height };
                let cell = &mut cells[cell_index(at)];
                let is_stem = du == 0 && dv == 0;
                if chunk_of(at) == chunk_of(origin) && (is_stem || *cell == Block::AIR.0) {
                    *cell = block.0;
                }
            });
        }
    }
}

/// Calls `put(du, dv, height, block)` for each block of a plant. `growth` is 0, 1 or 2.
fn build(plant: &Plant, growth: i32, variety: i32, mut put: impl FnMut(i32, i32, i32, Block)) {
    let stem = growth
        + match plant.shape {
            PlantShape::RoundTree => 5,
            PlantShape::Pine => 7,
            PlantShape::Cactus => 2,
            PlantShape::Spike => 4,
        };
    let mut disc = |height, radius_squared| {
        for (du, dv) in (-SPREAD..=SPREAD).flat_map(|u| (-SPREAD..=SPREAD).map(move |v| (u, v))) {
            if du * du + dv * dv <= radius_squared {
                put(du, dv, height, plant.leaves);
            }
        }
    };
    match plant.shape {
        PlantShape::RoundTree => (stem - 2..).zip([5, 5, 2, 1]).for_each(|(h, r)| disc(h, r)),
        PlantShape::Pine => (stem - 4..).zip([5, 2, 4, 1, 1, 0]).for_each(|(h, r)| disc(h, r)),
        PlantShape::Cactus if growth == 2 => {
            let (du, dv) = if variety % 2 == 0 { (1, 0) } else { (0, 1) };
            for (out, height) in [(1, 2), (2, 2), (2, 3), (-1, 1), (-2, 1), (-2, 2)] {
                put(du * out, dv * out, height, plant.leaves);
            }
        }
        PlantShape::Cactus => {}
        PlantShape::Spike => {
            for (side, (du, dv)) in [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().enumerate() {
                // Starts below the stem's foot, to meet the ground on a slope.
                (-1..variety >> (2 * side) & 3).for_each(|h| put(du, dv, h, plant.leaves));
            }
        }
    }
    (0..stem).for_each(|height| put(0, 0, height, plant.trunk));
}
