//! The plugin that adds every system of the kit.

use crate::{
    audio::Audio, clock::Clock, feel::FeelPlugin, inventory::Inventories, level::Levels,
    monitor::Monitor, pool::PoolPlugin, save::SaveService, screen::Screens, services::plugin,
    status::Statuses, vfx::VfxPlugin,
};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    event::Event,
    gui::{
        inspector::editors::PropertyEditorDefinitionContainer, message::UiMessage, UserInterface,
    },
    plugin::{
        error::GameResult, Plugin, PluginContainer, PluginContext, PluginRegistrationContext,
    },
};
use std::{path::PathBuf, sync::Arc};

/// Every system of the kit in one plugin. A clone shares the same systems: give one to a plugin of
/// your own that needs them.
#[derive(Visit, Reflect, Debug, Clone)]
#[non_exhaustive]
pub struct Stagehand {
    /// Loading and changing scenes.
    #[reflect(hidden)]
    pub levels: Levels,
    /// Pools.
    #[reflect(hidden)]
    pub pools: PoolPlugin,
    /// Effects.
    #[reflect(hidden)]
    pub effects: VfxPlugin,
    /// Game statuses.
    #[reflect(hidden)]
    pub statuses: Statuses,
    /// Screens made from `.ui` files.
    #[reflect(hidden)]
    pub screens: Screens,
    /// Sound effects and music.
    #[reflect(hidden)]
    pub audio: Audio,
    /// Items and inventories.
    #[reflect(hidden)]
    pub inventories: Inventories,
    /// Saved games.
    #[reflect(hidden)]
    pub saves: SaveService,
    /// Game time and routines.
    #[reflect(hidden)]
    pub clock: Clock,
    /// Hit-stop, shake, flash and afterimages.
    #[reflect(hidden)]
    pub feel: FeelPlugin,
    /// The overlay on F3, and the link to the editor.
    #[reflect(hidden)]
    pub monitor: Monitor,
}

impl Default for Stagehand {
    fn default() -> Self {
        let (pools, clock) = (PoolPlugin::default(), Clock::default());
        let (inventories, screens) = (Inventories::default(), Screens::default());
        let (effects, statuses) = (VfxPlugin::default(), Statuses::default());
        Self {
            monitor: Monitor::new(&pools, &effects, &statuses, &screens),
            saves: SaveService::new(&inventories, &screens),
            levels: Levels::new(&pools, &clock),
            feel: FeelPlugin::new(&pools, &clock),
            audio: Audio::default(),
            effects,
            statuses,
            inventories,
            screens,
            pools,
            clock,
        }
    }
}

/// The systems in the order that they update, behind `&` or `&mut`.
macro_rules! systems {
    ($($kit:tt)+) => {
        [
            $($kit)+.levels, $($kit)+.pools, $($kit)+.effects, $($kit)+.statuses,
            $($kit)+.screens, $($kit)+.audio, $($kit)+.inventories, $($kit)+.saves,
            $($kit)+.clock, $($kit)+.feel, $($kit)+.monitor,
        ]
    };
}

impl Stagehand {
    /// The kit, with a scene of lasting services that is loaded first and never unloaded.
    pub fn with_boot_scene(path: impl Into<PathBuf>) -> Self {
        let kit = Self::default();
        kit.levels.set_boot_scene(path.into());
        kit
    }

    /// The kit's systems among `plugins`, with idle stand-ins for those that are not there.
    pub(crate) fn gather(plugins: &[PluginContainer]) -> Self {
        fn or<P: Plugin + Clone>(plugins: &[PluginContainer], stand_in: P) -> P {
            plugin::<P>(plugins).cloned().unwrap_or(stand_in)
        }
        let idle = Self::default();
        Self {
            levels: or(plugins, idle.levels),
            pools: or(plugins, idle.pools),
            effects: or(plugins, idle.effects),
            statuses: or(plugins, idle.statuses),
            screens: or(plugins, idle.screens),
            audio: or(plugins, idle.audio),
            inventories: or(plugins, idle.inventories),
            saves: or(plugins, idle.saves),
            clock: or(plugins, idle.clock),
            monitor: or(plugins, idle.monitor),
            feel: or(plugins, idle.feel),
        }
    }

    pub(crate) fn system<P: Plugin>(&self) -> Option<&P> {
        self.systems().find_map(|system| system.cast::<P>())
    }

    fn systems(&self) -> impl Iterator<Item = &(dyn Plugin + 'static)> {
        let systems: [&dyn Plugin; 11] = systems!(&self);
        systems.into_iter()
    }

    /// Calls every system even if one fails, and returns the first failure.
    fn each(&mut self, call: impl FnMut(&mut dyn Plugin) -> GameResult) -> GameResult {
        let systems: [&mut dyn Plugin; 11] = systems!(&mut self);
        systems.map(call).into_iter().collect()
    }
}

/// The same context again, for a callback that takes it by value.
fn reborrow<'a>(ctx: &'a mut PluginContext) -> PluginContext<'a, 'a> {
    PluginContext {
        scenes: ctx.scenes,
        user_interfaces: ctx.user_interfaces,
        graphics_context: ctx.graphics_context,
        lag: ctx.lag,
        task_pool: ctx.task_pool,
        ..*ctx
    }
}

impl Plugin for Stagehand {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        self.systems().try_for_each(|system| system.register(PluginRegistrationContext { ..ctx }))
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        self.systems().for_each(|system| system.register_property_editors(editors.clone()));
    }

    fn init(&mut self, scene_path: Option<&str>, mut ctx: PluginContext) -> GameResult {
        self.each(|system| system.init(scene_path, reborrow(&mut ctx)))
    }

    fn on_deinit(&mut self, mut ctx: PluginContext) -> GameResult {
        self.each(|system| system.on_deinit(reborrow(&mut ctx)))
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.clock.thaw(ctx.scenes);
        self.each(|system| system.update(ctx))
    }

    fn on_os_event(&mut self, event: &Event<()>, mut ctx: PluginContext) -> GameResult {
        self.each(|system| system.on_os_event(event, reborrow(&mut ctx)))
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.each(|system| system.post_update(ctx))
    }

    fn on_ui_message(
        &mut self,
        ctx: &mut PluginContext,
        message: &UiMessage,
        ui: Handle<UserInterface>,
    ) -> GameResult {
        self.each(|system| system.on_ui_message(ctx, message, ui))
    }
}
