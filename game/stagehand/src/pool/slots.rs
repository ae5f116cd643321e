//! The places in the graph that instances take and leave.
//!
//! Letting the engine choose them has two faults. It ignores the first changes to a node whose place
//! was vacated in the same frame, and it makes a collider a frame late if the collider's place comes
//! before its body's. So places rest for a frame, and are handed out in ascending order.

use fyrox::{
    core::pool::{Handle, Ticket},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, pivot::Pivot},
};
use std::{collections::BTreeMap, ops::Range};

/// With this many places resting, a burst of spawns reuses them rather than enlarging the graph.
const MOST_RESTING: usize = 4096;

struct Place {
    ticket: Ticket<Node>,
    last_used_by: Handle<Node>,
}

#[derive(Default)]
pub(super) struct Slots {
    resting: Vec<Place>,
    ready: Vec<Place>,
    /// For a level that is being loaded, by the places that they stand for in its save.
    aside: BTreeMap<u32, Place>,
    /// Places that are not used again, and those of them that have been left.
    disowned: (Range<u32>, Vec<Place>),
    /// New places come after all others, whatever gaps the graph has.
    grows_at_the_end: bool,
}

impl Slots {
    pub fn at_the_end() -> Self {
        let mut slots = Self::default();
        slots.grows_at_the_end = true;
        slots
    }

    /// The one that is used next is last.
    pub fn free_places(&self) -> Vec<u32> {
        self.ready.iter().chain(&self.resting).map(|place| place.last_used_by.index()).collect()
    }

    /// Makes a new place, after all others, to stand for `saved`.
    pub fn set_aside(&mut self, saved: u32, graph: &mut Graph) {
        let handle = Handle::new(graph.capacity(), 1);
        graph.add_node_at_handle(Node::new(Pivot::default()), handle);
        let (ticket, _) = graph.take_reserve(handle);
        self.aside.insert(saved, Place { ticket, last_used_by: handle });
    }

    /// Makes the places that `other` has set aside for `saved` the next to be used.
    pub fn take_over(&mut self, saved: &[u32], other: &mut Self) {
        self.next_frame();
        self.ready.extend(saved.iter().filter_map(|saved| other.aside.remove(saved)));
    }

    /// Makes sure that no instance gets one of these places again.
    pub fn disown(&mut self, places: Range<u32>) {
        self.next_frame();
        let is_among = |place: &Place| places.contains(&place.last_used_by.index());
        let (left, ready) = std::mem::take(&mut self.ready).into_iter().partition(is_among);
        self.ready = ready;
        self.disowned = (places, left);
    }

    /// Takes a childless node out of the graph, and keeps its place.
    pub fn take(&mut self, graph: &mut Graph, handle: Handle<Node>) -> Node {
        let (ticket, node) = graph.take_reserve(handle);
        let (disowned, left) = &mut self.disowned;
        let list = if disowned.contains(&handle.index()) { left } else { &mut self.resting };
        list.push(Place { ticket, last_used_by: handle });
        node
    }

    /// Call once the engine has updated the graph.
    pub fn next_frame(&mut self) {
        self.ready.append(&mut self.resting);
    }

    /// Fills `handles` with `count` new, free handles in ascending order. The engine wants a node
    /// with each ticket, and hands it back: `any` serves for that.
    pub fn vacate(
        &mut self,
        graph: &mut Graph,
        count: usize,
        handles: &mut Vec<Handle<Node>>,
        mut any: Node,
    ) -> Node {
        if self.ready.len() < count && self.resting.len() >= MOST_RESTING {
            self.next_frame();
        }
        handles.clear();
        if self.grows_at_the_end && self.ready.len() < count {
            let end = graph.capacity();
            handles.extend((end..end + count as u32).map(|index| Handle::new(index, 1)));
            return any;
        }
        let keep = self.ready.len().saturating_sub(count);
        for place in self.ready.drain(keep..) {
            let old = place.last_used_by;
            any = graph.forget_ticket(place.ticket, any);
            handles.push(Handle::new(old.index(), old.generation() + 1));
        }
        if handles.len() < count {
            *handles = graph.generate_free_handles(count);
        }
        handles.sort_unstable_by_key(|handle| handle.index());
        any
    }

    fn make_all_ready(&mut self) {
        self.next_frame();
        self.ready.extend(std::mem::take(&mut self.aside).into_values());
        self.ready.append(&mut self.disowned.1);
    }

    /// Gives every place back to the graph.
    pub fn give_back(&mut self, graph: &mut Graph) {
        self.make_all_ready();
        let mut any = Node::new(Pivot::default());
        for place in self.ready.drain(..) {
            any = graph.forget_ticket(place.ticket, any);
        }
    }
}

impl Drop for Slots {
    fn drop(&mut self) {
        // A ticket panics when dropped, even if its graph is gone.
        self.make_all_ready();
        self.ready.drain(..).for_each(std::mem::forget);
    }
}

/// Adds `node` at `handle`, directly below `parent`.
pub(super) fn add_below(graph: &mut Graph, node: Node, handle: Handle<Node>, parent: Handle<Node>) {
    // The engine links each new node to the root, and moving it from there scans the root's children.
    let root = graph.root();
    graph.set_root(parent);
    graph.add_node_at_handle(node, handle);
    graph.set_root(root);
}
