//! A skinned surface from an FBX file keeps the importer's weights for each vertex. Nothing reads them
//! again, but every clone of the mesh copies them. And a mesh that has not yet worked out its bounding
//! box leaves each of its clones to go through all the vertices.

use fyrox::{
    asset::untyped::UntypedResource,
    core::variable::mark_inheritable_properties_non_modified,
    scene::{
        mesh::{surface::Surface, Mesh},
        node::{Node, NodeTrait},
    },
};
use std::any::TypeId;

/// The weights are private, so each skinned surface is made again without them. `node` must be a
/// fresh instance of a prefab, in which nothing is marked as overridden.
pub(crate) fn make_cheap_to_clone(node: &mut Node) {
    let Some(mesh) = node.cast_mut::<Mesh>() else { return };
    for surface in mesh.surfaces_mut().iter_mut().filter(|surface| !surface.bones.is_empty()) {
        let mut lean = Surface::new(surface.data());
        lean.set_material(surface.material().clone());
        lean.set_unique_material(surface.is_unique_material());
        lean.bones = surface.bones.clone();
        mark_inheritable_properties_non_modified(&mut lean, &[TypeId::of::<UntypedResource>()]);
        *surface = lean;
    }
    mesh.local_bounding_box();
}
