//! Lets the saved scripts of a level start, and keeps them from their first update.
//!
//! A script's start sets its fields afresh, so the saved ones must be put back after it. The engine
//! updates a script in the frame of its start, and has no callback in between. But the script that was
//! added first is updated first.

use crate::{engine::globals, macros::derives::*};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

script! {
    /// It is in a level only while that is restored.
    Usher "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ce002" {}
    running {
        /// The saved nodes whose scripts had started.
        pub(super) guests: Vec<Handle<Node>>,
        pub(super) has_run: bool,
    }
}

/// It comes first, so that the guests get the messages that their starts have sent.
#[derive(Debug, ScriptMessagePayload)]
struct UpdatesAreOver;

impl Usher {
    /// Call before any other script is added.
    pub(super) fn add(graph: &mut Graph) -> Handle<Node> {
        let base = BaseBuilder::new().with_name("Restoring").with_script(Self::default());
        PivotBuilder::new(base).build(graph).to_base()
    }

    pub(super) fn let_guests_run(&self, may_run: bool, graph: &Graph) {
        for guest in self.guests.iter().filter_map(|&guest| graph.try_get_node(guest).ok()) {
            globals::set_enabled(guest, may_run);
        }
    }
}

impl ScriptTrait for Usher {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<UpdatesAreOver>(ctx.handle);
        ctx.message_sender.send_to_target(ctx.handle, UpdatesAreOver);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.has_run = true;
        self.let_guests_run(false, &ctx.scene.graph);
        ctx.message_sender.send_to_target(ctx.handle, UpdatesAreOver);
        // The engine asks again before physics and animation.
        ctx.scene.enabled.set_value_silent(false);
        Ok(())
    }

    fn on_message(
        &mut self,
        _: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        self.let_guests_run(true, &ctx.scene.graph);
        Ok(())
    }
}
