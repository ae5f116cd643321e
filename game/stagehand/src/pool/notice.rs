//! Spawn and release notices, for scripts that care about pooling.

use crate::pool::PoolAccess;
use fyrox::script::{ScriptContext, ScriptMessagePayload};

/// The script message that an instance gets in the frame of its spawn.
#[derive(Debug, ScriptMessagePayload)]
pub struct Spawned;

/// The script message that an instance gets when its lease has ended. Its nodes are still in the
/// graph, hidden, and leave it once the message has been handled.
#[derive(Debug, ScriptMessagePayload)]
pub struct Released;

/// Call this in `on_start` to get [`Spawned`] and [`Released`] in `on_message`. It does nothing in
/// a node that did not come from a pool.
pub fn subscribe(ctx: &mut ScriptContext) {
    let (node, sender) = (ctx.handle, ctx.message_sender);
    let is_new = ctx.pools().with(|pools, graph| {
        // The manager may not have started yet.
        pools.shared.sender.get_or_insert_with(|| sender.clone());
        let lease = pools.lease_of(node, graph)?;
        let listeners = &mut pools.active(lease, graph).ok()?.instance.listeners;
        (!listeners.contains(&node)).then(|| listeners.push(node))
    });
    if is_new.flatten().is_some() {
        ctx.message_dispatcher.subscribe_to::<Spawned>(node);
        ctx.message_dispatcher.subscribe_to::<Released>(node);
        ctx.message_sender.send_to_target(node, Spawned);
    }
}
