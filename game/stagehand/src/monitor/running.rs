//! Finding the charts and the machines that are running.

use crate::{
    chart::{Chart, InstanceId},
    machine::is_machine,
};
use fyrox::{
    core::{pool::Handle, reflect::Reflect, uuid::Uuid},
    fxhash::FxHashSet,
    scene::{node::Node, Scene, SceneContainer},
    script::Script,
};

/// A script that is a running chart, or has a machine for a field.
pub(super) struct Found<'a> {
    pub id: InstanceId,
    pub scene: Handle<Scene>,
    pub node: &'a Node,
    script: &'a Script,
}

impl Found<'_> {
    /// Its node, with the number that tells pooled instances apart.
    pub fn name(&self) -> String {
        let kind = self.script.cast::<Chart>().and_then(Chart::running_file).unwrap_or("machine");
        let kind = kind.rsplit('/').next().unwrap_or_default();
        format!("{} #{} ({kind})", self.node.name(), self.node.handle().index())
    }

    pub fn states(&self) -> String {
        match self.script.cast::<Chart>() {
            Some(chart) => chart.current().join(", "),
            None => machines_of(self.script).join("; "),
        }
    }
}

#[derive(Default)]
pub(super) struct Finder {
    /// The kinds of script that have no machine.
    plain: FxHashSet<Uuid>,
}

impl Finder {
    pub fn each(&mut self, scenes: &SceneContainer, mut visit: impl FnMut(Found)) {
        for (scene_handle, scene) in scenes.pair_iter() {
            for node in scene.graph.linear_iter().filter(|node| node.is_globally_enabled()) {
                for at in 0..node.script_count() {
                    if let Some(script) = node.script(at).filter(|script| self.has_states(script)) {
                        visit(Found {
                            id: InstanceId::new(scene_handle, node.handle(), at),
                            scene: scene_handle,
                            node,
                            script,
                        });
                    }
                }
            }
        }
    }

    fn has_states(&mut self, script: &Script) -> bool {
        if let Some(chart) = script.cast::<Chart>() {
            return chart.running_file().is_some();
        }
        let has_machine = !self.plain.contains(&script.id()) && !machines_of(script).is_empty();
        if !has_machine {
            self.plain.insert(script.id());
        }
        has_machine
    }
}

fn machines_of(script: &Script) -> Vec<String> {
    let mut machines = Vec::new();
    script.fields_ref(&mut |fields| {
        for field in fields {
            // This looks through an inheritable field to its value.
            field.value.field_value_as_reflect().as_reflect(&mut |value| {
                machines.extend(is_machine(value).then(|| format!("{value:?}")));
            });
        }
    });
    machines
}
