//! Short messages to the player, shown one after another.

use super::{Screen, ScreenResource};
use crate::{built_in::NOTICE, frame::Stopwatch, services, Services};
use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

/// Shows what is sent with [`Screens::notify`](super::Screens::notify). Put it in the boot scene.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7c8000")]
#[visit(optional)]
pub struct Notices {
    /// A .ui file with a text widget named notice. Empty means the kit's own.
    pub screen: InheritableVariable<Option<ScreenResource>>,
    /// Seconds that a notice stays, apart from the time to read it.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
    pub seconds: InheritableVariable<f32>,
    /// Letters that the player is taken to read in a second.
    #[reflect(min_value = 1.0, max_value = 1000.0, step = 1.0)]
    pub reading_speed: InheritableVariable<f32>,

    #[visit(skip)]
    #[reflect(hidden)]
    shown: Screen,
    #[visit(skip)]
    #[reflect(hidden)]
    left: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    stopwatch: Stopwatch,
}

impl Default for Notices {
    fn default() -> Self {
        Self {
            screen: None.into(),
            seconds: 1.5.into(),
            reading_speed: 20.0.into(),
            shown: Screen::default(),
            left: 0.0,
            stopwatch: Stopwatch::default(),
        }
    }
}

impl ScriptTrait for Notices {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.left -= self.stopwatch.lap(services::pace(&ctx.plugins), ctx.dt);
        if self.left > 0.0 {
            ctx.screens().raise(&self.shown);
            return Ok(());
        }
        self.shown.close();
        if let Some(notice) = ctx.screens().next_notice() {
            self.left = *self.seconds + notice.chars().count() as f32 / self.reading_speed.max(1.0);
            self.shown = Screen::open(&NOTICE.unless(&self.screen, ctx.resource_manager), ctx);
            self.shown.set_text("notice", notice);
        }
        Ok(())
    }
}
