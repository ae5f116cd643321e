//! What a chart's actions do in a scene.

use super::{
    animation,
    own::{ACTION, GUARD},
    program::Program,
    run::{Host, Run},
    Action, ChartAction, ChartContext, ChartGuard, Charts, Order,
};
use crate::{
    audio::AudioAccess,
    context::{service, Caller, Context},
    feel::{Cue, Feel, Impact},
    pool::PoolAccess,
    space::{current_position, current_rotation, current_transform},
    text_file::Role,
    vfx::EffectAccess,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};

/// The world around one running chart.
pub(super) struct Stage<'a> {
    /// The Chart script.
    pub caller: Caller<'a>,
    pub animations: Handle<Node>,
    /// Lines for the log.
    pub errors: Vec<String>,
    /// The game's code has run, and may have released the node.
    pub has_called_game: bool,
}

impl Stage<'_> {
    fn player(&self) -> Handle<Node> {
        animation::player_of(self.animations, self.caller.node, &self.caller.scene.graph)
    }

    /// The node is its attacker and its target, and it goes the way that the node faces.
    fn impact_at(&self, at: Vector3<f32>) -> Impact {
        let node = self.caller.node;
        let direction = current_rotation(&self.caller.scene.graph, node) * Vector3::z();
        Impact { at, direction, attacker: node, target: node }
    }

    /// Calls one of the game's structs, if this build has it and the node is still there.
    fn call<T: 'static, R>(
        &mut self,
        (own, role): (usize, Role),
        program: &Program,
        run: &mut Run,
        call: impl FnOnce(&T, &mut ChartContext) -> R,
    ) -> Option<R> {
        let charts: Charts = service(self.caller.plugins);
        let built = charts.own(program, own, role, self.caller.resources)?;
        let built = built.downcast_ref()?;
        self.caller.scene.graph.try_get_node(self.caller.node).ok()?;
        self.has_called_game = true;
        charts.begin_call(self.caller.scene_handle, self.caller.node);
        let result = call(built, &mut ChartContext::new(self.caller.caller(), program, run));
        for order in charts.end_call() {
            match order {
                Order::Send(event) => run.queue(program.events.number(&event)),
                Order::Set(variable, value) => {
                    self.errors.extend(run.set(&variable, value, program).err())
                }
                Order::Ready => run.end_holds(),
                Order::Restore(_) => {
                    self.errors.push("it cannot be restored by its own action.".to_owned())
                }
            }
        }
        Some(result)
    }
}

impl Host for Stage<'_> {
    fn perform(&mut self, action: &Action) {
        let (node, graph) = (self.caller.node, &self.caller.scene.graph);
        let Some(at) = current_position(graph, node) else { return };
        match action {
            Action::Animate { animation } => {
                let player = self.player();
                let result =
                    animation::play(animation.trim(), player, &mut self.caller.scene.graph);
                self.errors.extend(result.err());
            }
            Action::Effect { prefab: Some(prefab) } => {
                _ = self.caller.effects().play(prefab).at(at)
            }
            Action::Sound { sound, volume } => self.caller.audio().play(sound, *volume),
            Action::Feedback { list } => {
                let impact = self.impact_at(at);
                Feel(self.caller.caller()).play(list, impact);
            }
            Action::Play { feedback: Some(file) } => {
                let impact = self.impact_at(at);
                Feel(self.caller.caller()).sequence(&[Cue::new(file.clone())], impact).go();
            }
            Action::Spawn { prefab: Some(prefab), offset } => {
                let at = current_transform(graph, node).transform_point(&(*offset).into()).coords;
                let rotation = current_rotation(graph, node);
                // The pools log what is a mistake, and count what is a shortage.
                let _ = self.caller.pools().spawn(prefab).at(at).rotated(rotation).go();
            }
            _ => (),
        }
    }

    fn perform_own(&mut self, own: usize, program: &Program, run: &mut Run) {
        let result =
            self.call::<Box<dyn ChartAction>, _>((own, ACTION), program, run, |action, ctx| {
                action.run(ctx)
            });
        if let Some(Err(error)) = result {
            self.errors.push(format!("action {} failed: {}", program.own[own].name(), error.kind));
        }
    }

    fn ask_own(&mut self, own: usize, program: &Program, run: &mut Run) -> bool {
        self.call::<Box<dyn ChartGuard>, _>((own, GUARD), program, run, |guard, ctx| {
            guard.holds(ctx)
        })
        .unwrap_or(false)
    }

    fn is_animation_over(&mut self, seconds: f64) -> bool {
        animation::is_over(seconds, self.player(), &self.caller.scene.graph)
    }
}
