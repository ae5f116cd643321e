//! How a script reaches the kit: `ctx.pools()`, `ctx.effects()`, `ctx.clock()` and the rest.

use crate::{
    context::{self, plugin, service, Context},
    MissingService, Random, Service, ServiceRegistry,
};

/// The kit's services and the game's own, on every script context and inside routines.
///
/// ```
/// use fyrox_stagehand::prelude::*;
///
/// fn explode(blast: &ModelResource, ctx: &mut ScriptContext) {
///     let here = ctx.scene.graph[ctx.handle].global_position();
///     ctx.effects().play(blast).at(here);
///     ctx.pools().release_self();
/// }
/// ```
pub trait Services: Context {
    /// The pools of this scene.
    #[cfg(feature = "pool")]
    fn pools(&mut self) -> crate::pool::Pools<'_> {
        crate::pool::PoolAccess::pools(self)
    }

    /// The state of the levels in the saved game.
    #[cfg(feature = "world")]
    fn saved_world(&mut self) -> crate::world::SavedWorld {
        service(self.caller().plugins)
    }

    /// The effects of this scene.
    #[cfg(feature = "vfx")]
    fn effects(&mut self) -> crate::vfx::Effects<'_> {
        crate::vfx::EffectAccess::effects(self)
    }

    /// Tweens owned by the calling script.
    #[cfg(feature = "tween")]
    fn tweens(&mut self) -> crate::tween::TweenControl<'_> {
        crate::tween::TweenAccess::tweens(self)
    }

    /// Plays a sound effect, which can be given a place in this scene.
    #[cfg(feature = "sound")]
    fn sound<'a>(
        &'a mut self,
        effect: &'a crate::audio::SoundEffect,
    ) -> crate::audio::PlaySound<'a> {
        crate::audio::PlaySound::new(effect, self.caller())
    }

    /// Feedback lists and floating texts in this scene.
    #[cfg(feature = "feel")]
    fn feel(&mut self) -> crate::feel::Feel<'_> {
        crate::feel::Feel(self.caller())
    }

    /// The chart on the calling script's node, or else on a child of it, or else on the nearest node above.
    #[cfg(feature = "chart")]
    fn chart(&mut self) -> crate::chart::ChartControl<'_> {
        let node = self.caller().node;
        self.chart_of(node)
    }

    /// The chart on `node`, or else on a child of it, or else on the nearest node above.
    #[cfg(feature = "chart")]
    fn chart_of(
        &mut self,
        node: fyrox::core::pool::Handle<fyrox::scene::node::Node>,
    ) -> crate::chart::ChartControl<'_> {
        crate::chart::ChartControl::near(node, self.caller())
    }

    /// The swarm on `node`, to fire into and to steer.
    #[cfg(feature = "swarm")]
    fn swarm(
        &mut self,
        node: fyrox::core::pool::Handle<fyrox::scene::node::Node>,
    ) -> crate::swarm::SwarmControl<'_> {
        crate::swarm::SwarmControl::of(node, self.caller())
    }

    /// The hits of swarms on the calling script's node in this frame.
    #[cfg(feature = "swarm")]
    fn swarm_hits(&mut self) -> crate::swarm::SwarmHits {
        let node = self.caller().node;
        self.all_swarm_hits().on(node)
    }

    /// The hits of swarms on any node of this scene in this frame.
    #[cfg(feature = "swarm")]
    fn all_swarm_hits(&mut self) -> crate::swarm::SwarmHits {
        let caller = self.caller();
        let swarms = context::required::<crate::swarm::Swarms>(caller.plugins);
        swarms.map(|swarms| swarms.hits(caller.scene_handle)).unwrap_or_default()
    }

    /// Routines owned by the calling script.
    #[cfg(feature = "time")]
    fn routines(&mut self) -> crate::clock::Routines<'_> {
        crate::clock::ClockAccess::routines(self)
    }

    /// Pauses and slow motions owned by the calling script.
    #[cfg(feature = "time")]
    fn time(&mut self) -> crate::clock::TimeControl<'_> {
        crate::clock::ClockAccess::time(self)
    }

    /// Game time and real time.
    #[cfg(feature = "time")]
    fn clock(&mut self) -> crate::clock::Clock {
        crate::clock::ClockAccess::clock(self)
    }

    /// The game's statuses.
    #[cfg(feature = "status")]
    fn statuses(&mut self) -> crate::status::Statuses {
        crate::status::StatusAccess::statuses(self)
    }

    /// Sound effects and music.
    #[cfg(feature = "sound")]
    fn audio(&mut self) -> crate::audio::Audio {
        crate::audio::AudioAccess::audio(self)
    }

    /// The player's inventory, other inventories, and items by id.
    #[cfg(feature = "items")]
    fn inventories(&mut self) -> crate::inventory::Inventories {
        crate::inventory::InventoryAccess::inventories(self)
    }

    /// Saved games.
    #[cfg(feature = "save")]
    fn saves(&mut self) -> crate::save::SaveService {
        crate::save::SaveAccess::saves(self)
    }

    /// Loading and changing scenes.
    #[cfg(feature = "level")]
    fn levels(&mut self) -> crate::level::Levels {
        service(self.caller().plugins)
    }

    /// Screens made from `.ui` files.
    #[cfg(feature = "screen")]
    fn screens(&mut self) -> crate::screen::Screens {
        crate::screen::ScreenAccess::screens(self)
    }

    /// The players' input, as the actions of the input map.
    #[cfg(feature = "actions")]
    fn controls(&mut self) -> crate::input::Controls {
        crate::input::ControlAccess::controls(self)
    }

    /// The player's settings.
    #[cfg(feature = "menu")]
    fn player_settings(&mut self) -> crate::menu::PlayerSettings {
        service(self.caller().plugins)
    }

    /// The game's actions, from the [`Input`](crate::input::Input) plugin for `A`.
    #[cfg(feature = "actions")]
    fn input<A: crate::input::Action>(&mut self) -> crate::input::Input<A>
    where
        Self: Sized,
    {
        use crate::input::Input;
        let mut plugins = self.caller().plugins.iter();
        if let Some(input) = plugins.find_map(|plugin| plugin.cast::<Input<A>>()) {
            return input.clone();
        }
        match self.service::<Input<A>>() {
            Ok(input) if !self.caller().is_in_script => input.borrow().clone(),
            _ => {
                context::report_missing::<Input<A>>();
                Input::default()
            }
        }
    }

    /// Random numbers from the run's seed.
    fn random(&mut self) -> Random {
        service(self.caller().plugins)
    }

    /// The game's own service of this type.
    fn service<T: 'static>(&mut self) -> Result<Service<T>, MissingService>
    where
        Self: Sized,
    {
        let registry = plugin::<ServiceRegistry>(self.caller().plugins);
        registry.ok_or_else(MissingService::of::<T>)?.get()
    }

    /// The game's own services, to add one from a script.
    fn services(&mut self) -> ServiceRegistry {
        service(self.caller().plugins)
    }
}

impl<T: Context + ?Sized> Services for T {}
