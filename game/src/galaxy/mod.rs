//! Galaxy: a cube planet to walk around, dig and build on. The rules are in the `cubeworld` crate.

mod bot;
mod chunks;
mod debris;
mod drops;
mod explorer;
mod ground;
mod kinds;
mod planet;

pub(crate) use bot::Bot;
pub use debris::Debris;
pub use explorer::Explorer;
pub(crate) use ground::{Expedition, SavedPlanets};
pub use kinds::{BlockRow, OreRow, PlanetRow, PlantRow, Shape};
pub use planet::CubePlanet;

use cubeworld::{glam::Vec3, ATLAS_COLUMNS};
use fyrox::{
    core::{algebra::Vector3, math::Rect},
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    scene::node::Node,
    script::constructor::ScriptConstructorContainer,
};

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts.add::<CubePlanet>("Cube Planet").add::<Explorer>("Explorer").add::<Debris>("Debris");
}

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    crate::fields::register_rows!(editors: BlockRow, PlanetRow, PlantRow, OreRow);
    editors.register_inheritable_enum::<Shape, _>();
}

pub(crate) fn mistakes(node: &Node) -> Vec<String> {
    node.try_get_scripts::<CubePlanet>().flat_map(CubePlanet::mistakes).collect()
}

fn vector(point: Vec3) -> Vector3<f32> {
    point.to_array().into()
}

/// The part of the block atlas that shows this tile.
fn tile_region(tile: u32) -> Rect<f32> {
    let side = 1.0 / ATLAS_COLUMNS as f32;
    Rect::new(
        (tile % ATLAS_COLUMNS) as f32 * side,
        (tile / ATLAS_COLUMNS) as f32 * side,
        side,
        side,
    )
}
