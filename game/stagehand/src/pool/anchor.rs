//! The node that a pool's instances sit under.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
};

/// Marks anchors, so that those in a scene saved during play can be found and dropped.
pub(super) const ANCHOR_TAG: &str = "stagehand.pool";

/// The engine searches a node's siblings to unlink it. So past this many in use at once, instances go
/// on shelves of this many below the anchor.
const SHELF: u32 = 1024;

/// A shelf is made when it is needed, and again if someone removes it.
#[derive(Default)]
pub(super) struct Anchor {
    pub node: Handle<Node>,
    shelves: Vec<Handle<Node>>,
}

impl Anchor {
    pub fn new(prefab: &str, parent: Handle<Node>, graph: &mut Graph) -> Self {
        let base = BaseBuilder::new().with_name(format!("Pool {prefab}"));
        Self {
            node: pivot(base.with_tag(ANCHOR_TAG.to_owned()), parent, graph),
            shelves: Vec::new(),
        }
    }

    /// The parent for the active in this slot of the ledger.
    pub fn place_for(&mut self, slot: u32, graph: &mut Graph) -> Handle<Node> {
        let Some(at) = ((slot / SHELF) as usize).checked_sub(1) else { return self.node };
        self.shelves.resize(self.shelves.len().max(at + 1), Handle::NONE);
        if !graph.is_valid_handle(self.shelves[at]) {
            let base = BaseBuilder::new().with_name(format!("Shelf {}", at + 1));
            self.shelves[at] = pivot(base, self.node, graph);
        }
        self.shelves[at]
    }

    /// Whether `node` is the anchor or one of its shelves.
    pub fn is(&self, node: Handle<Node>) -> bool {
        node == self.node || self.shelves.contains(&node)
    }
}

fn pivot(base: BaseBuilder, parent: Handle<Node>, graph: &mut Graph) -> Handle<Node> {
    let node = PivotBuilder::new(base).build(graph).to_base();
    if graph.is_valid_handle(parent) {
        graph.link_nodes(node, parent);
    }
    graph.update_hierarchical_data_for_descendants(node);
    node
}
