//! Running a scene with another `dt`, or other key presses, than the engine's.
//!
//! The scripts of one pass share a context, and a new script's `on_init` comes before all their
//! starts and updates. So a script that is added for one update can change that context. After the
//! scripts it disables the scene, which the engine then leaves for [`ScaledStep::finish`] to update.

use super::{particles, script_list};
use crate::frame::AfterScripts;
use fyrox::{
    core::{algebra::Vector2, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    engine::{input::InputState, GraphicsContext},
    plugin::error::GameResult,
    resource::texture::{TextureKind, TextureResource},
    scene::Scene,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use std::{
    fmt,
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        Arc,
    },
};

/// Scripts that are spawned during a pass start in a further pass, with a new context. This many
/// passes of one update are scaled.
const PASSES: u8 = 8;

/// One update of one scene.
#[derive(Default)]
pub(crate) struct ScaledStep {
    dt: f32,
    /// The `dt` of a step at full speed.
    whole: f32,
    /// Whether the engine has another `dt`, so that it must not update the scene.
    differs: bool,
    input: Option<InputState>,
    /// Whether the scene has been disabled, and waits for its update.
    waiting: AtomicBool,
}

impl ScaledStep {
    /// A step of `dt` seconds, out of a `whole` one, in an update to which the engine gives `engine_dt`.
    pub fn new(dt: f32, whole: f32, engine_dt: f32, input: Option<InputState>) -> Self {
        Self { dt, whole, differs: dt != engine_dt, input, waiting: AtomicBool::new(false) }
    }

    /// Call before the scripts run, and keep the result until they have.
    pub fn begin(self, scene: &mut Scene, runs_scripts: bool) -> Arc<Self> {
        let step = Arc::new(self);
        let root = scene.graph.get_root();
        if runs_scripts {
            scene.graph[root].add_script(StepScript { step: step.clone(), passes_left: PASSES });
        } else {
            step.keep_from_engine(scene);
        }
        step
    }

    fn keep_from_engine(&self, scene: &mut Scene) {
        if self.differs && scene.enabled.set_value_silent(false) {
            self.waiting.store(true, Relaxed);
        }
    }

    /// Takes the step's traces out of the scene. Returns whether the scene was waiting for its update.
    pub fn withdraw(&self, scene: &mut Scene) -> bool {
        let root = scene.graph.get_root();
        script_list::drop_silently(&mut scene.graph[root], |script| {
            script.cast::<StepScript>().is_some()
        });
        let was_waiting = self.waiting.swap(false, Relaxed);
        if was_waiting {
            scene.enabled.set_value_silent(true);
        }
        was_waiting
    }

    /// Updates the scene's physics, animation and particles.
    pub fn finish(&self, scene: &mut Scene, graphics: &GraphicsContext) {
        if !self.withdraw(scene) {
            return;
        }
        let size = frame_size(scene.rendering_options.render_target.as_ref(), graphics);
        let share = self.dt / self.whole;
        let fixed = fixed_physics_steps(scene).map(|step| *step);
        for step in fixed_physics_steps(scene) {
            *step = step.map(|seconds| seconds * share);
        }
        let systems = particles::mark(&mut scene.graph);
        scene.update(size, self.dt, Default::default());
        particles::correct(&mut scene.graph, &systems, self.whole, share);
        for (step, before) in fixed_physics_steps(scene).into_iter().zip(fixed) {
            *step = before;
        }
    }
}

fn fixed_physics_steps(scene: &mut Scene) -> [&mut Option<f32>; 2] {
    let graph = &mut scene.graph;
    [
        &mut graph.physics.integration_parameters.get_value_mut_silent().dt,
        &mut graph.physics2d.integration_parameters.get_value_mut_silent().dt,
    ]
}

/// The size in pixels of what is drawn to `target`, or else to the window.
pub(crate) fn frame_size(
    target: Option<&TextureResource>,
    graphics: &GraphicsContext,
) -> Vector2<f32> {
    let kind = target.and_then(|target| target.state().data_ref().map(|texture| texture.kind()));
    match (kind, graphics) {
        (Some(TextureKind::Rectangle { width, height }), _) => Vector2::new(width, height).cast(),
        (_, GraphicsContext::Initialized(graphics)) => {
            let size = graphics.window.inner_size();
            Vector2::new(size.width, size.height).cast()
        }
        _ => Vector2::repeat(1.0),
    }
}

/// Its UUID is nil, which a scene that is saved meanwhile reads back as no script.
#[derive(Visit, Reflect, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "00000000-0000-0000-0000-000000000000")]
struct StepScript {
    #[visit(skip)]
    #[reflect(hidden)]
    step: Arc<ScaledStep>,
    passes_left: u8,
}

impl fmt::Debug for StepScript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("StepScript")
    }
}

impl ScriptTrait for StepScript {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.dt = self.step.dt;
        if let Some(input) = &self.step.input {
            // SAFETY: the context lasts for one pass of scripts. The caller of `begin` holds the step
            // for longer than that, and nothing changes its `input`.
            ctx.input_state = unsafe { &*std::ptr::from_ref(input) };
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.passes_left > 1 {
            let next = Self { step: self.step.clone(), passes_left: self.passes_left - 1 };
            ctx.scene.graph[ctx.handle].add_script(next);
        } else if self.step.differs {
            AfterScripts::request(ctx);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if AfterScripts::has_come(message, ctx) {
            self.step.keep_from_engine(ctx.scene);
        }
        Ok(())
    }
}
