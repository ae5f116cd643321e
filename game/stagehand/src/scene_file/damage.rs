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

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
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
