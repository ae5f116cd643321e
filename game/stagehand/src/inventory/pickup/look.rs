//! Showing an item's icon in the world.

use crate::inventory::{Inventories, ItemId, ItemKind};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::{SceneGraph, SceneGraphNode},
    material::{Material, MaterialResource},
    scene::{dim2::rectangle::Rectangle, graph::Graph, node::Node, sprite::Sprite},
};

/// One material for each item, so that its pickups are drawn together.
#[derive(Default)]
pub(in crate::inventory) struct IconMaterials {
    of_sprites: FxHashMap<ItemId, MaterialResource>,
    of_rectangles: FxHashMap<ItemId, MaterialResource>,
}

pub(super) fn show_icon(
    item: &ItemKind,
    node: Handle<Node>,
    inventories: &Inventories,
    graph: &mut Graph,
) {
    let Ok(node) = graph.try_get_node_mut(node) else { return };
    let icon = inventories.icon(item.id().as_str());
    let with_icon = |mut material: Material| {
        material.bind("diffuseTexture", icon);
        MaterialResource::new_embedded(material)
    };
    let materials = &mut inventories.state().icon_materials;
    if let Some(sprite) = node.cast_mut::<Sprite>() {
        let material = materials.of_sprites.entry(item.id().clone());
        let material = material.or_insert_with(|| with_icon(Material::standard_sprite()));
        sprite.material_mut().set_value_and_mark_modified(material.clone());
    } else if let Some(rectangle) = node.component_mut::<Rectangle>() {
        let material = materials.of_rectangles.entry(item.id().clone());
        let material = material.or_insert_with(|| with_icon(Material::standard_2d()));
        rectangle.material_mut().set_value_and_mark_modified(material.clone());
    }
}
