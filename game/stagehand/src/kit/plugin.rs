//! The plugin that adds every system of the kit.

use crate::{
    context::{plugin, System},
    engine::{file_guard, load_failures::LoadFailures},
    shared::Shared,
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
use std::sync::Arc;

/// Declares the plugin from its systems, each behind its feature, in the order that they update.
macro_rules! systems {
    ($($(#[$doc:meta])* $($feature:literal)? $field:ident: $kind:ty,)*) => {
        /// Every system of the kit in one plugin. A clone shares the same systems: give one to a
        /// plugin of your own that needs them.
        ///
        /// ```no_run
        /// use fyrox::{engine::executor::Executor, event_loop::EventLoop};
        /// use fyrox_stagehand::Stagehand;
        ///
        /// let mut executor = Executor::new(EventLoop::new().ok());
        /// executor.add_plugin(Stagehand::default().with_smooth_time());
        /// executor.run();
        /// ```
        #[derive(Visit, Reflect, Debug, Clone)]
        #[non_exhaustive]
        pub struct Stagehand {
            $($(#[$doc])* $(#[cfg(feature = $feature)])? #[reflect(hidden)] pub $field: $kind,)*
            #[visit(skip)]
            #[reflect(hidden)]
            load_failures: Shared<LoadFailures>,
        }

        impl Stagehand {
            /// Systems that know nothing of each other.
            fn unconnected() -> Self {
                Self {
                    $($(#[cfg(feature = $feature)])? $field: Default::default(),)*
                    load_failures: Shared::default(),
                }
            }

            /// A handle to each of the kit's systems that is among `plugins`.
            pub(crate) fn systems_among(plugins: &[PluginContainer]) -> Vec<PluginContainer> {
                let mut found = Vec::new();
                $($(#[cfg(feature = $feature)])?
                if let Some(system) = plugin::<$kind>(plugins) {
                    found.push(PluginContainer::Static(Box::new(system.clone())));
                })*
                found
            }

            /// Calls every system even if one fails, and returns the first failure.
            fn each(&mut self, mut call: impl FnMut(&mut dyn Plugin) -> GameResult) -> GameResult {
                let result = Ok(());
                $($(#[cfg(feature = $feature)])? let result = result.and(call(&mut self.$field));)*
                result
            }
        }

        $($(#[cfg(feature = $feature)])?
        impl System for $kind {
            fn within(plugin: &dyn Plugin) -> Option<&Self> {
                match plugin.cast::<Stagehand>() {
                    Some(kit) => Some(&kit.$field),
                    None => plugin.cast::<Self>(),
                }
            }
        })*
    };
}

systems! {
    /// The state of the levels in a saved game.
    "world" world: crate::world::SavedWorld,
    /// Loading and changing scenes.
    "level" levels: crate::level::Levels,
    /// Pools.
    "pool" pools: crate::pool::PoolPlugin,
    /// Effects.
    "vfx" effects: crate::vfx::VfxPlugin,
    /// Game statuses.
    "status" statuses: crate::status::Statuses,
    /// Screens made from `.ui` files.
    "screen" screens: crate::screen::Screens,
    /// Sound effects and music.
    "sound" audio: crate::audio::Audio,
    /// Items and inventories.
    "items" inventories: crate::inventory::Inventories,
    /// Saved games.
    "save" saves: crate::save::SaveService,
    /// Game time and routines.
    "time" clock: crate::clock::Clock,
    /// The players' input.
    "actions" controls: crate::input::Controls,
    /// Fallback fonts, and a game's own words for the kit's.
    "text" text: crate::text::TextPlugin,
    /// The ready-made screens.
    "menu" menus: crate::menu::Menus,
    /// What the player has set in them.
    "menu" settings: crate::menu::PlayerSettings,
    /// Feedback lists and afterimages.
    "feel" feel: crate::feel::FeelPlugin,
    /// Tweens.
    "tween" tweens: crate::tween::Tweens,
    /// Trails.
    "trail" trails: crate::trail::Trails,
    /// The Flipbook node.
    "flipbook" flipbooks: crate::flipbook::FlipbookPlugin,
    /// Statecharts.
    "chart" charts: crate::chart::Charts,
    /// Swarms of projectiles.
    "swarm" swarms: crate::swarm::Swarms,
    /// The overlay on F3, and the link to the editor.
    "monitor" monitor: crate::monitor::Monitor,
    /// Random numbers from one seed.
    random: crate::Random,
    /// The game's own services.
    services: crate::ServiceRegistry,
}

impl Default for Stagehand {
    fn default() -> Self {
        let mut kit = Self::unconnected();
        #[cfg(all(feature = "time", feature = "screen"))]
        kit.screens.follow(kit.clock.pace());
        #[cfg(all(feature = "time", feature = "sound"))]
        kit.audio.follow(kit.clock.pace());
        #[cfg(feature = "level")]
        {
            kit.levels = crate::level::Levels::new(&kit.pools, &kit.clock);
        }
        #[cfg(feature = "save")]
        {
            kit.saves = crate::save::SaveService::new(&kit.screens);
            #[cfg(feature = "items")]
            kit.saves.include_inventories(&kit.inventories);
        }
        #[cfg(feature = "feel")]
        {
            kit.feel = crate::feel::FeelPlugin::new(&kit.pools, &kit.clock);
        }
        #[cfg(feature = "tween")]
        {
            kit.tweens = crate::tween::Tweens::new(&kit.pools, &kit.clock);
        }
        #[cfg(feature = "trail")]
        {
            kit.trails = crate::trail::Trails::new(&kit.pools, &kit.clock);
        }
        #[cfg(all(feature = "pool", feature = "sound"))]
        {
            let audio = kit.audio.clone();
            kit.pools.before_save(move |scene, graph| audio.restore_buses(scene, graph));
        }
        #[cfg(feature = "text")]
        {
            kit.text = crate::text::TextPlugin::new(&kit.screens);
        }
        #[cfg(feature = "actions")]
        {
            kit.controls = kit.new_controls();
        }
        #[cfg(feature = "menu")]
        {
            kit.settings = crate::menu::PlayerSettings::new(
                &kit.audio,
                &kit.feel,
                &kit.effects,
                &kit.controls,
                &kit.screens,
            );
        }
        #[cfg(feature = "swarm")]
        {
            kit.swarms = crate::swarm::Swarms::new(&kit.clock, &kit.effects, &kit.random);
        }
        #[cfg(feature = "world")]
        {
            kit.world = crate::world::SavedWorld::new(crate::world::Systems {
                levels: kit.levels.clone(),
                pools: kit.pools.clone(),
                clock: kit.clock.clone(),
                saves: kit.saves.clone(),
                feel: kit.feel.clone(),
                tweens: kit.tweens.clone(),
                swarms: kit.swarms.clone(),
                random: kit.random.clone(),
            });
        }
        #[cfg(feature = "monitor")]
        {
            kit.monitor =
                crate::monitor::Monitor::new(&kit.pools, &kit.effects, &kit.statuses, &kit.screens)
                    .with_charts(&kit.charts, &kit.clock)
                    .with_levels(&kit.levels);
        }
        kit
    }
}

#[cfg(feature = "time")]
impl Stagehand {
    /// Makes slow motion smooth. See [`Clock::set_smooth`](crate::clock::Clock::set_smooth).
    #[must_use]
    pub fn with_smooth_time(self) -> Self {
        self.clock.set_smooth(true);
        self
    }
}

#[cfg(feature = "level")]
impl Stagehand {
    /// The kit, with a scene of lasting services that is loaded first and never unloaded.
    pub fn with_boot_scene(path: impl Into<std::path::PathBuf>) -> Self {
        let kit = Self::default();
        kit.levels.set_boot_scene(path.into());
        kit
    }

    /// Like [`Self::with_boot_scene`], but the game runs without one until that file is made.
    pub fn with_boot_scene_if_present(path: impl Into<std::path::PathBuf>) -> Self {
        let kit = Self::with_boot_scene(path);
        kit.levels.make_boot_scene_optional();
        kit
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
        file_guard::install(ctx.resource_manager);
        self.clone().each(|system| system.register(PluginRegistrationContext { ..ctx }))
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        let _ = self.clone().each(|system| {
            system.register_property_editors(editors.clone());
            Ok(())
        });
    }

    fn init(&mut self, scene_path: Option<&str>, mut ctx: PluginContext) -> GameResult {
        self.each(|system| system.init(scene_path, reborrow(&mut ctx)))
    }

    fn on_deinit(&mut self, mut ctx: PluginContext) -> GameResult {
        self.each(|system| system.on_deinit(reborrow(&mut ctx)))
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        #[cfg(feature = "time")]
        self.clock.begin_update(ctx);
        #[cfg(feature = "feel")]
        self.feel.wipe(ctx.scenes);
        #[cfg(feature = "tween")]
        self.tweens.wipe(ctx.scenes, ctx.user_interfaces);
        #[cfg(feature = "status")]
        self.statuses.watch_for_manager(self.levels.is_busy());
        self.load_failures.borrow_mut().report(ctx.resource_manager);
        self.each(|system| system.update(ctx))
    }

    fn on_os_event(&mut self, event: &Event<()>, mut ctx: PluginContext) -> GameResult {
        self.each(|system| system.on_os_event(event, reborrow(&mut ctx)))
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let result = self.each(|system| system.post_update(ctx));
        // Last, because floating texts have the interface drawn again.
        #[cfg(feature = "text")]
        self.text.add_outlines(ctx.user_interfaces);
        result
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
