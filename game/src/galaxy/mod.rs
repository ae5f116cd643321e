//! Galaxy: cube planets to walk on, build on and fly between. The rules are in the `cubeworld` crate.

mod backdrop;
mod bot;
mod chunks;
mod debris;
mod drops;
mod explorer;
mod kinds;
mod link;
mod logbook;
mod markers;
mod planet;
mod saved;
mod scenery;
mod settings;
mod sites;
mod sky;
mod voyage;

pub(crate) use bot::Bot;
pub use debris::Debris;
pub use explorer::Explorer;
pub use kinds::{BlockRow, OreRow, PlanetRow, PlantRow, Shape};
pub(crate) use link::GalaxyLink;
pub use planet::CubePlanet;
pub(crate) use saved::{SavedPlanets, SavedTraveller};
pub use settings::{GalaxyRow, RoleChoice, SkyRow};

use cubeworld::{glam::Vec3, space::Pose, ATLAS_COLUMNS};
use fyrox::{
    core::{
        algebra::{Quaternion, UnitQuaternion, Vector3},
        math::Rect,
    },
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    scene::node::Node,
    script::constructor::ScriptConstructorContainer,
};

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts.add::<CubePlanet>("Cube Planet").add::<Explorer>("Explorer").add::<Debris>("Debris");
}

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    crate::prelude::register_rows!(editors: BlockRow, PlanetRow, PlantRow, OreRow, GalaxyRow, SkyRow);
    editors.register_inheritable_enum::<RoleChoice, _>();
    editors.register_inheritable_enum::<Shape, _>();
}

pub(crate) fn mistakes(node: &Node) -> Vec<String> {
    node.try_get_scripts::<CubePlanet>().flat_map(CubePlanet::mistakes).collect()
}

fn vector(point: Vec3) -> Vector3<f32> {
    point.to_array().into()
}

fn place(node: &mut Node, Pose { position, rotation }: Pose) {
    let rotation = UnitQuaternion::new_normalize(Quaternion::from(rotation.as_quat().to_array()));
    node.local_transform_mut().set_position(vector(position.as_vec3())).set_rotation(rotation);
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
