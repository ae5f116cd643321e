//! The game's plugin: it registers the scripts, and holds what they share.

use crate::{
    arena::{self, Field},
    flow::{self, Destination},
    galaxy::{self, GalaxyLink},
    input::Actions,
    profiles::SaveFolder,
    run::Session,
    settings::Settings,
};
use fyrox::{
    core::{
        reflect::prelude::*,
        uuid::{uuid, Uuid},
        visitor::prelude::*,
    },
    event::Event,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::node::constructor::NodeConstructor,
    script::{ScriptContext, ScriptMessageContext},
};
use fyrox_stagehand::{chart::Chart, inventory::Item, save::ConfigFile, Services, Stagehand};
use std::sync::Arc;

/// The scene of the lasting services, and the one path that is in code.
pub const BOOT_SCENE: &str = "data/boot.rgs";

/// Sixfold's plugin. Add it after [`Stagehand`]. The default one only registers the scripts, which is
/// all that the editor needs; [`run`](crate::run) makes one that plays.
#[derive(Visit, Reflect, Default)]
#[reflect(non_cloneable)]
pub struct Game {
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) shared: Shared,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) session: Option<Session>,
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Game")
    }
}

/// What the game's scripts share.
#[derive(Default)]
pub struct Shared {
    pub(crate) autoplay: bool,
    pub(crate) config: Option<ConfigFile<Settings>>,
    pub(crate) save_folder: Option<SaveFolder>,
    pub(crate) seed: u64,
    /// Where the Loading status goes.
    pub(crate) destination: Destination,
    /// Whether it goes on there as the save has it.
    pub(crate) continues: bool,
    /// Why the last level did not load.
    pub(crate) failure: Option<String>,
    pub(crate) arena: Field,
    pub(crate) galaxy: GalaxyLink,
    pub(crate) quit: bool,
}

impl Shared {
    pub(crate) fn settings(&self) -> Settings {
        self.config.as_ref().map(|config| config.get().clone()).unwrap_or_default()
    }

    /// The session writes the change.
    pub(crate) fn edit_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        if let Some(config) = &mut self.config {
            config.edit(change);
        }
    }
}

/// `ctx.game()` and `ctx.actions()`, for the game's scripts.
pub trait GameAccess: Services + Sized {
    fn game(&mut self) -> &mut Shared;

    fn actions(&mut self) -> Actions {
        self.input().actions()
    }
}

impl GameAccess for ScriptContext<'_, '_, '_> {
    fn game(&mut self) -> &mut Shared {
        &mut self.plugins.get_mut::<Game>().shared
    }
}

impl GameAccess for ScriptMessageContext<'_, '_, '_> {
    fn game(&mut self) -> &mut Shared {
        &mut self.plugins.get_mut::<Game>().shared
    }
}

impl Game {
    /// The kit as the game sets it up.
    pub fn kit() -> Stagehand {
        Stagehand::with_boot_scene(BOOT_SCENE).with_smooth_time()
    }
}

/// The id that the first release's prefabs have for a Flipbook.
const FIRST_FLIPBOOK: Uuid = uuid!("a51f01d0-6c1e-4d57-8a0b-5e8f4c2a200f");

impl Plugin for Game {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        let scripts = &ctx.serialization_context.script_constructors;
        ctx.serialization_context
            .node_constructors
            .add_custom(FIRST_FLIPBOOK, NodeConstructor::new::<arena::Flipbook>());
        Item::register_data::<arena::Healing>(&ctx);
        Item::register_data::<arena::Gear>(&ctx);
        Item::register_data::<galaxy::Tool>(&ctx);
        Chart::register_action::<arena::Leap>(&ctx);
        scripts.add::<crate::Prompt>("Prompt");
        flow::register(scripts);
        arena::register(scripts);
        galaxy::register(scripts);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        arena::register_editors(&editors);
        galaxy::register_editors(&editors);
    }

    fn init(&mut self, _: Option<&str>, _: PluginContext) -> GameResult {
        if let Some(session) = &mut self.session {
            session.begin(&mut self.shared);
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if let Some(session) = &mut self.session {
            session.update(&mut self.shared, ctx);
        }
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let level = self.session.as_ref().and_then(Session::ready_level);
        if let Some(level) = level.and_then(|level| ctx.scenes.try_get_mut(level).ok()) {
            arena::Waves::note_standing(&self.shared.arena, &mut level.graph);
        }
        Ok(())
    }

    fn on_os_event(&mut self, _: &Event<()>, _: PluginContext) -> GameResult {
        if let Some(session) = &mut self.session {
            session.report_if_ending(&mut self.shared);
        }
        Ok(())
    }
}
