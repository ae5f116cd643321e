//! Where a tween's property is: in a node's pose, a node, a script or a widget.

use super::{
    route::{end_at, is_same_name, split_path, Found, Route},
    value::{Shape, Tweened},
};
use fyrox::{
    core::{pool::Handle, reflect::Reflect, uuid::Uuid, variable::VariableFlags},
    graph::SceneGraph,
    gui::{UiContainer, UiNode, UserInterface},
    scene::{node::Node, sound::Sound, transform::Transform, Scene, SceneContainer},
};

/// Everything that tweens change.
pub(crate) struct Objects<'a> {
    pub scenes: &'a mut SceneContainer,
    pub uis: &'a mut UiContainer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pose {
    Position,
    Rotation,
    Scale,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Property {
    Pose(Pose),
    Field(Route),
    /// A field of a Sound node, which is heard and not drawn.
    SoundField(Route),
    ScriptField(Uuid, Route),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Node(Handle<Scene>, Handle<Node>, Property),
    Widget(Handle<UserInterface>, Handle<UiNode>, Route),
}

impl Pose {
    pub fn edit(self, transform: &mut Transform, edit: &mut dyn FnMut(&mut dyn Tweened)) {
        match self {
            Self::Position => {
                let mut position = **transform.position();
                edit(&mut position);
                transform.set_position(position);
            }
            Self::Rotation => {
                let mut rotation = **transform.rotation();
                edit(&mut rotation);
                transform.set_rotation(rotation);
            }
            Self::Scale => {
                let mut scale = **transform.scale();
                edit(&mut scale);
                transform.set_scale(scale);
            }
        }
    }
}

impl Property {
    /// Looks in the node's pose, then among its fields, then in each of its scripts.
    pub fn find(node: &Node, path: &str) -> Option<(Self, Found)> {
        let (first, rest) = split_path(path);
        for (name, pose, shape) in [
            ("position", Pose::Position, Shape::Vector(3)),
            ("rotation", Pose::Rotation, Shape::Rotation),
            ("scale", Pose::Scale, Shape::Vector(3)),
        ] {
            if is_same_name(first, name) {
                return Some((Self::Pose(pose), end_at(shape, rest)?));
            }
        }
        if let Some((route, found)) = Route::find(node, path) {
            let is_sound = node.cast::<Sound>().is_some();
            return Some((
                if is_sound { Self::SoundField(route) } else { Self::Field(route) },
                found,
            ));
        }
        node.scripts().find_map(|script| {
            let name = Reflect::type_name(script).rsplit("::").next().unwrap_or_default();
            let by_name = is_same_name(first, name).then(|| Route::find(script, rest)).flatten();
            let (route, found) = by_name.or_else(|| Route::find(script, path))?;
            Some((Self::ScriptField(script.id(), route), found))
        })
    }

    pub fn edit(&self, node: &mut Node, lasts: bool, edit: &mut dyn FnMut(&mut dyn Tweened)) {
        match self {
            Self::Pose(pose) => pose.edit(node.local_transform_mut(), edit),
            Self::Field(route) => route.follow(node, marks(lasts), edit),
            Self::SoundField(route) => {
                route.follow(node, marks(lasts) | VariableFlags::NEED_SYNC, edit)
            }
            Self::ScriptField(id, route) => {
                if let Some(script) = node.scripts_mut().find(|script| script.id() == *id) {
                    route.follow(script, marks(lasts), edit);
                }
            }
        }
    }
}

fn marks(lasts: bool) -> VariableFlags {
    if lasts {
        VariableFlags::MODIFIED | VariableFlags::NEED_SYNC
    } else {
        VariableFlags::NONE
    }
}

pub(super) fn find_in_widget(widget: &UiNode, path: &str) -> Option<(Route, Found)> {
    match split_path(path) {
        (first, rest) if is_same_name(first, "position") => {
            let (route, (shape, _)) = Route::find(widget, "desired_local_position")?;
            Some((route, end_at(shape, rest)?))
        }
        _ => Route::find(widget, path),
    }
}

impl Place {
    /// Whether a passing change of it is put on only for drawing, where no script sees it.
    pub fn is_only_drawn(&self) -> bool {
        matches!(self, Self::Node(_, _, Property::Pose(_) | Property::Field(_)))
    }

    /// Calls `edit` if the property is still there. A change that `lasts` overrides the prefab's value.
    pub fn edit(&self, objects: &mut Objects, lasts: bool, edit: &mut dyn FnMut(&mut dyn Tweened)) {
        match self {
            Self::Node(scene, node, property) => {
                let Ok(scene) = objects.scenes.try_get_mut(*scene) else { return };
                if let Ok(node) = scene.graph.try_get_node_mut(*node) {
                    property.edit(node, lasts, edit);
                }
            }
            Self::Widget(ui, handle, route) => {
                let Ok(ui) = objects.uis.try_get_mut(*ui) else { return };
                let Ok(widget) = ui.try_get_node_mut(*handle) else { return };
                route.follow(widget, marks(lasts), edit);
                widget.invalidate_layout();
                // The engine would go on showing the widget's children as it last drew them.
                ui.traverse_iter(*handle).for_each(|(_, below)| below.invalidate_visual());
                ui.need_render = true;
            }
        }
    }
}
