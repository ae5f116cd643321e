//! Guards against scene files that would take the engine's reader down.

use fyrox::{
    core::futures::{future::poll_fn, FutureExt},
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::graph::Graph,
};
use std::{
    cell::Cell,
    future::Future,
    panic::{self, AssertUnwindSafe},
    pin::pin,
    sync::Once,
};

/// The deepest nesting of a scene stored as text. The engine's reader recurses at each level.
pub const MAX_SCENE_NESTING: usize = 128;

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn nests_too_deeply(bytes: &[u8]) -> bool {
    if !bytes.starts_with(b"FTAX") {
        return false;
    }
    let (mut depth, mut in_text, mut before) = (0_usize, false, 0_u8);
    for &byte in bytes {
        match byte {
            b'"' if !in_text || before != b'\\' => in_text = !in_text,
            // The writer keeps each text on one line.
            b'\n' => in_text = false,
            b'{' if !in_text => depth += 1,
            b'}' if !in_text => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_SCENE_NESTING {
            return true;
        }
        before = byte;
    }
    false
}

/// The future's result, or nothing if it panics, as the engine does on some damaged files.
/// Such a panic prints nothing, since the caller names the file. Other panics print as usual.
pub(super) async fn guarded<T>(future: impl Future<Output = T>) -> Option<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !GUARDED.get() {
                usual(info);
            }
        }));
    });
    let mut future = pin!(AssertUnwindSafe(future).catch_unwind());
    let polls = poll_fn(|context| {
        GUARDED.set(true);
        let poll = future.as_mut().poll(context);
        GUARDED.set(false);
        poll
    });
    polls.await.ok()
}

/// Whether the root exists, and each node below it is the child of one parent, which it knows.
pub(super) fn is_tree(graph: &Graph) -> bool {
    let (mut waiting, mut seen) = (vec![graph.get_root()], FxHashSet::default());
    while let Some(handle) = waiting.pop() {
        let Ok(node) = graph.try_get_node(handle) else { return false };
        let knows = |&child| graph.try_get_node(child).is_ok_and(|child| child.parent() == handle);
        if !seen.insert(handle) || !node.children().iter().all(knows) {
            return false;
        }
        waiting.extend(node.children());
    }
    true
}
