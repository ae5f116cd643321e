//! One use of a pooled instance, and what must be undone when it ends.

use super::instance::Instance;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    scene::{graph::Graph, node::Node},
};

/// The right to one use of a pooled instance. It is checked, so it can be kept and copied freely. The
/// default one has ended. One in a script's `saved` block holds the same instance after a load.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[reflect(hide_all)]
pub struct Lease {
    pub(super) node: Handle<Node>,
    pub(super) pool: u32,
    pub(super) slot: u32,
    /// Unique to this spawn, among all scenes.
    pub(super) serial: u64,
}

impl Lease {
    /// The root node of the instance.
    pub fn node(self) -> Handle<Node> {
        self.node
    }

    /// One that has a root, and holds nothing.
    pub(crate) fn ended(node: Handle<Node>) -> Self {
        Self { node, ..Self::default() }
    }

    /// Rises with each spawn.
    pub(crate) fn serial(self) -> u64 {
        self.serial
    }
}

/// Only the root is written, and so one that is read has ended.
impl Visit for Lease {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        self.node.visit(name, visitor)?;
        if visitor.is_reading() {
            *self = Self::ended(self.node);
        }
        Ok(())
    }
}

/// An instance in use.
pub(super) struct ActiveInstance {
    pub instance: Instance,
    pub serial: u64,
    /// When the instance is released, on the clock of the scene's pools.
    pub deadline: f64,
    pub cleanups: Vec<Cleanup>,
    /// What the instance's scripts own holds this weakly, and so ends with the lease.
    pub term: Option<std::rc::Rc<()>>,
}

/// Undoes something that another system did to an instance.
pub(super) struct Cleanup {
    /// What is undone, and on which node.
    pub key: (&'static str, Handle<Node>),
    pub run: Box<dyn FnOnce(&mut Graph)>,
}
