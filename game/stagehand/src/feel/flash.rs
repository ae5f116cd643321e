//! Hit flash. It is painted over a node's own look for drawing, and wiped off before the scripts run.

use super::{plays::Elapsed, FeelHandle};
use crate::{deadline::reached, engine::inheritance::unmarked};
use fyrox::{
    core::{color::Color, pool::Handle},
    fxhash::FxHashMap,
    graph::{SceneGraph, SceneGraphNode},
    material::{MaterialProperty, MaterialResource, MaterialResourceExtension},
    scene::{
        dim2::rectangle::Rectangle,
        graph::Graph,
        mesh::{surface::Surface, Mesh},
        node::Node,
        sprite::Sprite,
    },
};

const DIFFUSE: &str = "diffuseColor";

/// A value of the node's own, and what was painted over it.
struct Coat<T> {
    own: T,
    painted: T,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct FlashStyle {
    pub color: Color,
    pub seconds: f32,
    /// How much of the colour it starts with, from 0 to 1.
    pub strength: f32,
    pub is_real: bool,
    /// The playing of a list that it is stopped with.
    pub play: FeelHandle,
}

impl FlashStyle {
    pub fn new(color: Color, seconds: f32) -> Self {
        Self { color, seconds: seconds.max(0.0), strength: 1.0, ..Self::default() }
    }
}

#[derive(Default)]
struct Flash {
    style: FlashStyle,
    age: f64,
    /// For a sprite or a rectangle, while it is painted.
    tint: Option<Coat<Color>>,
    /// For a mesh, one for each surface. Other nodes may share a material, so a copy is tinted.
    materials: Vec<Coat<MaterialResource>>,
}

#[derive(Default)]
pub(super) struct Flashes(FxHashMap<Handle<Node>, Flash>);

/// The nodes at and below `target` that can flash.
pub(super) fn visible_parts(graph: &Graph, target: Handle<Node>) -> Vec<Handle<Node>> {
    if !graph.is_valid_handle(target) {
        return Vec::new();
    }
    let parts = graph.traverse_iter(target);
    parts.filter(|(_, node)| node.is_mesh() || color_of(node).is_some()).map(|(h, _)| h).collect()
}

impl Flashes {
    /// Starts a flash on one node, in place of any that it has.
    pub fn start(&mut self, node: Handle<Node>, style: FlashStyle, age: f64) {
        let flash = self.0.entry(node).or_default();
        flash.style = style;
        flash.age = age;
    }

    /// Lets those of one playing end with the next update.
    pub fn stop(&mut self, play: FeelHandle) {
        for flash in self.0.values_mut().filter(|flash| flash.style.play == play) {
            flash.style = FlashStyle::default();
        }
    }

    pub fn end(&mut self, node: Handle<Node>, graph: &mut Graph) {
        if let (Some(mut flash), Ok(node)) = (self.0.remove(&node), graph.try_get_node_mut(node)) {
            flash.wipe(node);
        }
    }

    /// Call while they are wiped off.
    pub fn advance(&mut self, elapsed: Elapsed, graph: &Graph) {
        self.0.retain(|&node, flash| {
            flash.age += elapsed.on(flash.style.is_real);
            graph.is_valid_handle(node) && !reached(flash.age, flash.style.seconds.into())
        });
    }

    pub fn paint(&mut self, graph: &mut Graph) {
        for (&node, flash) in &mut self.0 {
            if let Ok(node) = graph.try_get_node_mut(node) {
                flash.paint(node);
            }
        }
    }

    pub fn wipe(&mut self, graph: &mut Graph) {
        for (&node, flash) in &mut self.0 {
            if let Ok(node) = graph.try_get_node_mut(node) {
                flash.wipe(node);
            }
        }
    }
}

impl Flash {
    fn mix(&self, own: Color) -> Color {
        let FlashStyle { color, seconds, strength, .. } = self.style;
        let left = if self.age > 0.0 { (1.0 - self.age as f32 / seconds).max(0.0) } else { 1.0 };
        own.lerp(color.with_new_alpha(own.a), left * strength)
    }

    fn paint(&mut self, node: &mut Node) {
        self.wipe(node);
        if let Some(own) = color_of(node) {
            let painted = self.mix(own);
            set_color(node, painted);
            self.tint = Some(Coat { own, painted });
        }
        let Some(mesh) = node.cast_mut::<Mesh>() else { return };
        let mut earlier = std::mem::take(&mut self.materials).into_iter();
        for surface in mesh.surfaces_mut() {
            let own = surface.material().clone();
            let painted = match earlier.next() {
                Some(coat) if coat.own == own && coat.painted != own => coat.painted,
                _ if own.is_ok() => own.deep_copy_as_embedded(),
                _ => own.clone(),
            };
            if painted != own {
                painted.data_ref().set_property(DIFFUSE, self.mix(diffuse_color(&own)));
                set_material(surface, painted.clone());
            }
            self.materials.push(Coat { own, painted });
        }
    }

    /// A value that is no longer what was painted has been set by the game since, and stays.
    fn wipe(&mut self, node: &mut Node) {
        if let Some(coat) = self.tint.take().filter(|coat| color_of(node) == Some(coat.painted)) {
            set_color(node, coat.own);
        }
        let Some(mesh) = node.cast_mut::<Mesh>() else { return };
        for (surface, coat) in mesh.surfaces_mut().iter_mut().zip(&self.materials) {
            if *surface.material() == coat.painted {
                set_material(surface, coat.own.clone());
            }
        }
    }
}

fn color_of(node: &Node) -> Option<Color> {
    let rectangle = node.component_ref::<Rectangle>().map(Rectangle::color);
    rectangle.or(node.cast::<Sprite>().map(Sprite::color))
}

fn set_color(node: &mut Node, color: Color) {
    if let Some(rectangle) = node.component_mut::<Rectangle>() {
        unmarked(rectangle, "color", |rectangle| _ = rectangle.set_color(color));
    } else if let Some(sprite) = node.cast_mut::<Sprite>() {
        unmarked(sprite, "color", |sprite| _ = sprite.set_color(color));
    }
}

fn set_material(surface: &mut Surface, material: MaterialResource) {
    unmarked(surface, "material", |surface| surface.set_material(material));
}

fn diffuse_color(material: &MaterialResource) -> Color {
    let state = material.state();
    let group = state.data_ref().and_then(|material| material.property_group_ref("properties"));
    match group.and_then(|group| group.property_ref(DIFFUSE)) {
        Some(MaterialProperty::Color(color)) => *color,
        _ => Color::WHITE,
    }
}
