//! The plugin that carries feedback on from frame to frame, also while a scene stands still.

use super::{
    catch_up::CatchUp,
    flash::Flashes,
    floating::FloatingTexts,
    overlay::Overlays,
    plays::{Elapsed, Plays},
    shake::Shake,
    veil::Veils,
    Afterimage, AfterimageTrail, Cue, CueKind, CueList, Feedback, Impact, Rehearsing, Shaker,
};
use crate::{
    built_in,
    clock::{Clock, ClockWatch},
    context::{plugin, Caller, Hooks, Kit},
    log_once::LogOnce,
    manager::node_name,
    pool::PoolPlugin,
    screen::Screens,
    shared::shared_plugin,
    space::is_finite,
    text_file,
    tween::Tweens,
    vfx::{EffectAccess, EffectHandle},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    fxhash::FxHashMap,
    gui::{inspector::editors::PropertyEditorDefinitionContainer, UiNode, UserInterface},
    plugin::{
        error::GameResult, Plugin, PluginContainer, PluginContext, PluginRegistrationContext,
    },
    scene::{graph::Graph, node::Node, Scene, SceneContainer},
    script::ScriptMessageSender,
};
use std::{cell::RefMut, collections::BTreeMap, rc::Rc, sync::Arc};

shared_plugin! {
    /// Feedback lists and afterimages. Add it after its clock, and before the tweens.
    FeelPlugin(State)
}

#[derive(Default)]
pub(super) struct State {
    pub clock: Clock,
    clock_watch: ClockWatch,
    shake_setting: Option<f32>,
    scenes: FxHashMap<Handle<Scene>, SceneFeel>,
    log: LogOnce,
    pub plays: Plays,
    pub veils: Veils,
    /// Effects that a script of another scene has stopped.
    pub effects_to_stop: Vec<(Handle<Scene>, EffectHandle)>,
    overlays: Overlays,
    /// The kit's systems, for entries that happen when no script is running.
    systems: Option<Rc<[PluginContainer]>>,
    counts: BTreeMap<String, u64>,
    rehearsing: Option<Rehearsing>,
}

impl State {
    pub fn count(&mut self, kind: &str) {
        match self.counts.get_mut(kind) {
            Some(count) => *count += 1,
            None => _ = self.counts.insert(kind.to_owned(), 1),
        }
    }
}

#[derive(Default)]
pub(super) struct SceneFeel {
    pub shake: Shake,
    pub flashes: Flashes,
    pub catch_ups: Vec<CatchUp>,
    pub texts: FloatingTexts,
}

impl SceneFeel {
    fn wipe(&mut self, graph: &mut Graph) {
        self.flashes.wipe(graph);
        self.shake.wipe(graph);
    }
}

impl FeelPlugin {
    /// A plugin that stops this clock, and keeps its looks out of the scenes that these pools save.
    pub fn new(pools: &PoolPlugin, clock: &Clock) -> Self {
        let feel = Self::default();
        feel.state.borrow_mut().clock = clock.clone();
        let hook = feel.clone();
        pools.before_save(move |scene, graph| hook.in_scene(scene).wipe(graph));
        feel
    }

    /// Sets the player's choice of how much cameras shake: 0 is not at all, 1 is as designed.
    pub fn set_shake(&self, setting: f32) {
        let setting = if setting > 0.0 { setting.min(10.0) } else { 0.0 };
        self.state.borrow_mut().shake_setting = Some(setting);
    }

    /// How often each kind of entry has happened. The kit's kinds are named like `slow-motion`, and a
    /// game's own by their structs.
    pub fn counts(&self) -> BTreeMap<String, u64> {
        self.state.borrow().counts.clone()
    }

    /// What the floating texts of a scene say now, oldest first.
    pub fn floating_texts(&self, scene: Handle<Scene>) -> Vec<String> {
        let state = self.state.borrow();
        state.scenes.get(&scene).iter().flat_map(|it| it.texts.words()).map(str::to_owned).collect()
    }

    pub(super) fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }

    pub(super) fn shake_setting(&self) -> f32 {
        self.state.borrow().shake_setting.unwrap_or(1.0)
    }

    pub(super) fn rehearsing(&self) -> Option<Rehearsing> {
        self.state.borrow().rehearsing
    }

    pub(crate) fn begin_rehearsal(&self, rehearsing: Rehearsing) {
        self.state().rehearsing = Some(rehearsing);
    }

    /// Lets go of the other systems, which hold this one. Returns the widgets that it has made.
    pub(crate) fn disconnect(&self) -> [Handle<UiNode>; 2] {
        let _systems = self.state().systems.take();
        self.state().overlays.widgets()
    }

    pub(super) fn connect(&self, plugins: &[PluginContainer]) {
        if self.state().systems.is_none() {
            let systems = Kit::systems(plugins).into();
            self.state().systems = Some(systems);
        }
    }

    pub(super) fn complain_of_non_numbers(&self, impact: &Impact, caller: &Caller) {
        if !is_finite(&impact.at) || !is_finite(&impact.direction) {
            let node = node_name(&caller.scene.graph, caller.node);
            self.log_once(format!(
                "Node \"{node}\" played feedback whose point or direction is NaN or infinite, and so is ignored."
            ));
        }
    }

    pub(super) fn in_scene(&self, scene: Handle<Scene>) -> RefMut<'_, SceneFeel> {
        RefMut::map(self.state.borrow_mut(), |state| state.scenes.entry(scene).or_default())
    }

    pub(super) fn log_once(&self, error: String) {
        self.state.borrow_mut().log.error(error);
    }

    /// Takes flashes off, so that the game's code sees its own colours.
    pub(crate) fn wipe(&self, scenes: &mut SceneContainer) {
        self.state.borrow_mut().scenes.retain(|&handle, feel| {
            let Ok(scene) = scenes.try_get_mut(handle) else { return false };
            feel.flashes.wipe(&mut scene.graph);
            true
        });
    }

    /// For a save: each player and animation that is making up for a hit-stop, and its seconds behind.
    pub(crate) fn catch_ups(
        &self,
        scene: Handle<Scene>,
        graph: &Graph,
    ) -> Vec<(Handle<Node>, String, f32)> {
        let describe =
            |it: &CatchUp| Some((it.player, it.animation_name(graph)?.to_owned(), it.behind));
        self.in_scene(scene).catch_ups.iter().filter_map(describe).collect()
    }

    pub(crate) fn add_catch_up(
        &self,
        scene: Handle<Scene>,
        graph: &Graph,
        player: Handle<Node>,
        animation: &str,
        behind: f32,
    ) {
        let is_meant =
            |it: &CatchUp| it.player == player && it.animation_name(graph) == Some(animation);
        if let Some(mut catch_up) = CatchUp::of(graph, player).into_iter().find(is_meant) {
            catch_up.behind = behind;
            self.in_scene(scene).catch_ups.push(catch_up);
        }
    }

    pub(super) fn real_time(&self) -> f64 {
        self.state.borrow().clock.real_time()
    }

    pub(super) fn hit_stop(&self, frames: u32, scene: Handle<Scene>, animations: Vec<CatchUp>) {
        self.state.borrow().clock.hit_stop(frames);
        let catch_ups = &mut self.in_scene(scene).catch_ups;
        for animation in animations {
            if !catch_ups.iter().any(|known| known.is_same(&animation)) {
                catch_ups.push(animation);
            }
        }
    }

    /// Moves on what is under way, by the clock's step.
    pub(crate) fn advance(&self, scenes: &mut SceneContainer) {
        self.wipe(scenes);
        let setting = self.shake_setting();
        let State { clock, scenes: feels, plays, veils, .. } = &mut *self.state();
        let (now, lost, real) = (clock.real_time(), clock.lost_to_hit_stop(), clock.real_dt());
        let step_of = |handle, scene: &Scene| clock.step_of(handle).filter(|_| *scene.enabled);
        for (&handle, feel) in feels {
            let scene = &mut scenes[handle];
            let step = step_of(handle, scene);
            let elapsed = Elapsed { game: step.unwrap_or(0.0), real };
            feel.flashes.advance(elapsed, &scene.graph);
            feel.texts.advance(elapsed);
            feel.shake.update(&mut scene.graph, now, setting, step.is_none());
            match step {
                Some(dt) => {
                    feel.catch_ups.retain_mut(|catch_up| catch_up.step(&mut scene.graph, dt))
                }
                None => feel.catch_ups.iter_mut().for_each(|catch_up| catch_up.behind += lost),
            }
        }
        veils.advance(Elapsed { game: clock.dt(), real });
        plays.advance(|handle| {
            let game = step_of(handle, scenes.try_get(handle).ok()?).unwrap_or(0.0);
            Some(Elapsed { game, real })
        });
    }

    /// Lets the entries that have come due happen. `sender_of` gives a scene's way to its scripts.
    pub(crate) fn play_due<'a>(
        &self,
        scenes: &mut SceneContainer,
        resources: &ResourceManager,
        sender_of: impl Fn(Handle<Scene>) -> Option<&'a ScriptMessageSender>,
    ) {
        let Some(plugins) = self.state().systems.clone() else { return };
        let mut in_scene = |scene_handle: Handle<Scene>, act: &dyn Fn(&mut Caller)| {
            if let (Ok(scene), Some(sender)) =
                (scenes.try_get_mut(scene_handle), sender_of(scene_handle))
            {
                let (plugins, node) = (&*plugins, scene.graph.get_root());
                act(&mut Caller {
                    plugins,
                    scene,
                    scene_handle,
                    resources,
                    sender,
                    node,
                    script: 0,
                    is_in_script: false,
                });
            }
        };
        let plays: Vec<_> = self.state().plays.list().collect();
        for (play, scene) in plays {
            in_scene(scene, &|caller| self.carry_on(play, caller));
        }
        let effects = std::mem::take(&mut self.state().effects_to_stop);
        for (scene, effect) in effects {
            in_scene(scene, &|caller| caller.effects().stop(effect));
        }
    }

    /// Puts the flashes on, over any tweens.
    pub(crate) fn paint(&self, scenes: &mut SceneContainer) {
        for (&handle, feel) in &mut self.state().scenes {
            if let Ok(scene) = scenes.try_get_mut(handle) {
                feel.flashes.paint(&mut scene.graph);
            }
        }
    }

    /// Shows the floating texts and screen flashes in the widget that `host` gives, if there are any.
    pub(crate) fn show<'a>(
        &self,
        scenes: &SceneContainer,
        host: impl FnOnce() -> (&'a mut UserInterface, Handle<UiNode>),
    ) {
        let State { scenes: feels, veils, overlays, rehearsing, .. } = &mut *self.state();
        let has_texts = feels.values().any(|feel| feel.texts.words().next().is_some());
        if !has_texts && veils.0.is_empty() && !overlays.is_showing {
            return;
        }
        let (ui, parent) = host();
        overlays.show(ui, parent, |picture, is_on_top| {
            picture.veils.extend(veils.colors(is_on_top));
            for (&scene, feel) in feels.iter().filter(|_| !is_on_top) {
                if let Ok(scene) = scenes.try_get(scene) {
                    feel.texts.write(scene, rehearsing.map(|it| it.camera), picture);
                }
            }
        });
    }
}

impl Plugin for FeelPlugin {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        let scripts = &ctx.serialization_context.script_constructors;
        scripts.add::<AfterimageTrail>("Afterimage Trail").add::<Afterimage>("Afterimage");
        scripts.add::<Shaker>("Shaker");
        text_file::register::<CueList>(ctx.resource_manager);
        built_in::add_prefab(&built_in::AFTERIMAGE_2D, &ctx)?;
        built_in::add_prefab(&built_in::AFTERIMAGE_3D, &ctx)?;
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        editors.register_inheritable_enum::<Feedback, _>();
        editors.register_inheritable_vec_collection::<Feedback>();
        crate::register_rows!(editors: Cue);
        CueKind::register_editors(&editors);
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.wipe(ctx.scenes);
        {
            let state = &mut *self.state();
            if !state.clock_watch.check(&state.clock, "FeelPlugin") {
                // They would never end.
                state.scenes.clear();
                state.veils.0.clear();
                state.plays.advance(|_| None);
            }
        }
        self.advance(ctx.scenes);
        let scripted = &ctx.script_processor.scripted_scenes;
        self.play_due(ctx.scenes, ctx.resource_manager, |scene| {
            scripted.iter().find(|it| it.handle == scene).map(|it| &it.message_sender)
        });
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        let Some(systems) = self.state().systems.clone() else { return Ok(()) };
        if let Some(tweens) = plugin::<Tweens>(&systems) {
            tweens.paint(ctx.scenes, ctx.user_interfaces, ctx.graphics_context);
        }
        self.paint(ctx.scenes);
        if let Some(screens) = plugin::<Screens>(&systems) {
            self.show(ctx.scenes, || screens.host(ctx.user_interfaces));
        }
        Ok(())
    }

    fn on_deinit(&mut self, _: PluginContext) -> GameResult {
        self.disconnect();
        Ok(())
    }
}
