//! Hit flash. It changes nodes, never a material that other nodes may share.

use crate::{pool::Lease, time::reached};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::{SceneGraph, SceneGraphNode},
    material::{MaterialProperty, MaterialResource, MaterialResourceExtension},
    scene::{dim2::rectangle::Rectangle, graph::Graph, mesh::Mesh, node::Node, sprite::Sprite},
};

const DIFFUSE: &str = "diffuseColor";

/// How a node looked before the flash.
enum Look {
    Color(Color),
    Materials(Vec<MaterialResource>),
}

struct Flash {
    node: Handle<Node>,
    lease: Option<Lease>,
    look: Look,
    color: Color,
    seconds: f32,
    age: f64,
}

#[derive(Default)]
pub(super) struct Flashes(Vec<Flash>);

impl Flashes {
    pub fn start(
        &mut self,
        graph: &mut Graph,
        target: Handle<Node>,
        lease: Option<Lease>,
        color: Color,
        seconds: f32,
    ) {
        if !graph.is_valid_handle(target) {
            return;
        }
        for node in graph.traverse_handle_iter(target).collect::<Vec<_>>() {
            let earlier = self.0.iter().position(|flash| flash.node == node);
            let look = earlier.map(|at| self.0.swap_remove(at).look);
            if let Some(look) = look.or_else(|| take_look(&mut graph[node])) {
                paint(&mut graph[node], &look, color, 1.0);
                self.0.push(Flash { node, lease, look, color, seconds, age: 0.0 });
            }
        }
    }

    /// The leases of the instances that are flashing.
    pub fn leases(&self) -> impl Iterator<Item = Lease> + '_ {
        self.0.iter().filter_map(|flash| flash.lease)
    }

    /// Fades each flash by `dt`, and ends those of the `ended` leases.
    pub fn update(&mut self, graph: &mut Graph, dt: f32, ended: &[Lease]) {
        self.0.retain_mut(|flash| {
            let Ok(node) = graph.try_get_node_mut(flash.node) else {
                return false;
            };
            flash.age += f64::from(dt);
            let over = reached(flash.age, flash.seconds.max(0.0).into())
                || flash.lease.is_some_and(|lease| ended.contains(&lease));
            let amount = if over { 0.0 } else { 1.0 - flash.age as f32 / flash.seconds };
            paint(node, &flash.look, flash.color, amount);
            !over
        });
    }
}

/// Notes how a node looks. A mesh gets materials of its own to be tinted.
fn take_look(node: &mut Node) -> Option<Look> {
    if let Some(mesh) = node.cast_mut::<Mesh>() {
        let own = mesh.surfaces_mut().iter_mut().map(|surface| {
            let shared = surface.material().clone();
            if shared.is_ok() {
                surface.set_material(shared.deep_copy_as_embedded());
            }
            shared
        });
        return Some(Look::Materials(own.collect()));
    }
    let rectangle = node.component_ref::<Rectangle>().map(Rectangle::color);
    rectangle.or(node.cast::<Sprite>().map(Sprite::color)).map(Look::Color)
}

/// With an `amount` of 0 the node is exactly as it was.
fn paint(node: &mut Node, look: &Look, color: Color, amount: f32) {
    let mix = |from: Color| match amount > 0.0 {
        true => from.lerp(color.with_new_alpha(from.a), amount),
        false => from,
    };
    match look {
        &Look::Color(before) => {
            node.component_mut::<Rectangle>().map(|rectangle| rectangle.set_color(mix(before)));
            node.cast_mut::<Sprite>().map(|sprite| sprite.set_color(mix(before)));
        }
        Look::Materials(shared) => {
            let surfaces = node.cast_mut::<Mesh>().into_iter().flat_map(Mesh::surfaces_mut);
            for (surface, shared) in surfaces.zip(shared) {
                if amount <= 0.0 {
                    surface.set_material(shared.clone());
                } else if surface.material() != shared {
                    let color = mix(diffuse_color(shared));
                    surface
                        .material()
                        .state()
                        .data()
                        .into_iter()
                        .for_each(|m| m.set_property(DIFFUSE, color));
                }
            }
        }
    }
}

fn diffuse_color(material: &MaterialResource) -> Color {
    let state = material.state();
    let group = state.data_ref().and_then(|material| material.property_group_ref("properties"));
    match group.and_then(|group| group.property_ref(DIFFUSE)) {
        Some(MaterialProperty::Color(color)) => *color,
        _ => Color::WHITE,
    }
}
