//! A scene for trying effects out.

use crate::{input::Action, prelude::*};
use fyrox::{resource::model::ModelResource, scene::camera::Camera};
use fyrox_stagehand::screen::{Screen, ScreenResource};
use std::fmt::Write;

#[derive(Debug, Clone, Default)]
struct State {
    screen: Screen,
    chosen: usize,
}

script! {
    /// Plays the chosen effect at the cursor on a right click. Left and right choose. It goes on a camera.
    Playground "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a200e" {
        /// The effects to choose from. Each needs a pool.
        effects: Vec<Option<ModelResource>>,
        /// A .ui file with the texts chosen and counts.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
    }
    running {
        state: State,
    }
}

/// Where the cursor's ray meets the plane z = 0.
fn cursor(ctx: &mut ScriptContext) -> Option<Vector3<f32>> {
    let ui = ctx.screens().ui();
    let ui = ctx.user_interfaces.try_get(ui).ok()?;
    // It is at the corner until the mouse has moved.
    let cursor = Some(ui.cursor_position()).filter(|cursor| *cursor != Vector2::zeros())?;
    let ray = ctx.scene.graph[ctx.handle].cast::<Camera>()?.make_ray(cursor, ui.screen_size());
    Some(ray.get_point(-ray.origin.z / ray.dir.z))
        .filter(|point| point.iter().all(|part| part.is_finite()))
}

impl ScriptTrait for Playground {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state.screen = Screen::open(&self.screen, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (actions, count) = (ctx.actions(), self.effects.len().max(1));
        let turn = usize::from(actions.pressed(Action::Right))
            + (count - 1) * usize::from(actions.pressed(Action::Left));
        self.state.chosen = (self.state.chosen + turn) % count;
        let effect = self.effects.get(self.state.chosen).cloned().flatten();
        if actions.pressed(Action::Heavy) {
            let at = cursor(ctx).unwrap_or_default();
            ctx.effects().play(&effect).at(at);
        }
        let path = effect
            .and_then(|effect| ctx.resource_manager.resource_path(effect))
            .unwrap_or_default();
        self.state
            .screen
            .set_text("chosen", path.file_stem().unwrap_or_default().to_string_lossy());
        let mut counts = String::new();
        for pool in ctx.pools().stats() {
            let (name, pool) = (pool.prefab.rsplit('/').next().unwrap_or_default(), pool.counts);
            let _ = writeln!(
                counts,
                "{name}:  {} of {} in use, peak {}",
                pool.active, pool.instances, pool.peak
            );
        }
        self.state.screen.set_text("counts", counts);
        Ok(())
    }
}
