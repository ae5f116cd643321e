//! Galaxy: cube planets to walk on, build on and fly between. The rules are in the `cubeworld` crate.

mod backdrop;
mod bot;
mod chunks;
mod debris;
mod digging;
mod drops;
mod explorer;
mod kinds;
mod link;
mod logbook;
mod markers;
mod objective;
mod objectives;
mod planet;
mod ruin;
mod saved;
mod scenery;
mod seeker;
mod settings;
mod sites;
mod sky;
mod tool;
mod voyage;
mod wildlife;

pub(crate) use bot::Bot;
pub use debris::Debris;
pub use explorer::Explorer;
pub use kinds::{BlockRow, OreRow, PlanetRow, PlantRow, Shape};
pub(crate) use link::GalaxyLink;
pub use objective::{Deed, Objective};
pub use objectives::Objectives;
pub use planet::CubePlanet;
pub use ruin::RuinChest;
pub(crate) use saved::{Journal, SavedPlanets, SavedTraveller};
pub(crate) use seeker::Seeker;
pub use settings::{GalaxyRow, RoleChoice, SkyRow};
pub use tool::Tool;
pub use wildlife::{Creature, Wildlife};

use cubeworld::{
    glam::{IVec3, Vec3},
    space::Pose,
    ATLAS_COLUMNS,
};
use fyrox::{
    core::{
        algebra::{Quaternion, UnitQuaternion, Vector3},
        math::Rect,
    },
    gui::inspector::editors::{
        inherit::InheritablePropertyEditorDefinition, PropertyEditorDefinitionContainer,
    },
    scene::{graph::Graph, node::Node},
    script::constructor::ScriptConstructorContainer,
};

pub(crate) fn register(scripts: &ScriptConstructorContainer) {
    scripts
        .add::<CubePlanet>("Cube Planet")
        .add::<Explorer>("Explorer")
        .add::<Debris>("Debris")
        .add::<Objectives>("Objectives")
        .add::<RuinChest>("Ruin Chest")
        .add::<Wildlife>("Wildlife")
        .add::<Creature>("Creature");
}

pub(crate) fn register_editors(editors: &PropertyEditorDefinitionContainer) {
    crate::prelude::register_rows!(editors: BlockRow, PlanetRow, PlantRow, OreRow, GalaxyRow, SkyRow, Objective);
    editors.register_inheritable_enum::<Deed, _>();
    editors.insert(InheritablePropertyEditorDefinition::<Vec<String>>::new());
    editors.register_inheritable_enum::<RoleChoice, _>();
    editors.register_inheritable_enum::<Shape, _>();
}

pub(crate) fn mistakes(graph: &Graph, node: &Node) -> Vec<String> {
    let planets = node.try_get_scripts::<CubePlanet>().flat_map(CubePlanet::mistakes);
    let objectives = node.try_get_scripts::<Objectives>().flat_map(|it| it.mistakes(graph));
    let wildlife = node.try_get_scripts::<Wildlife>().flat_map(|it| it.mistakes(graph));
    planets.chain(objectives).chain(wildlife).collect()
}

/// Whether a Cube Planet of the scene has this planet kind.
fn has_kind(kind: &str, graph: &Graph) -> bool {
    let mut planets = graph.linear_iter().filter_map(|node| node.try_get_script::<CubePlanet>());
    planets.any(|planet| planet.planet_kinds.iter().any(|row| row.name == kind))
}

/// The middle of a block.
fn middle(block: IVec3) -> Vec3 {
    block.as_vec3() + 0.5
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
