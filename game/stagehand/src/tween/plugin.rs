//! The plugin that moves every tween on.

use super::{
    coats::Coats,
    control::Aim,
    place::Objects,
    run::{Elapsed, Run, Step},
    track::Tracks,
    Change, Ease, Progress, Repeat, Tween, TweenHandle, TweenValue, Tweener,
};
use crate::{
    clock::{Clock, ClockWatch},
    log_once::LogOnce,
    macros::derives::*,
    owner::Owner,
    pool::PoolPlugin,
    shared::shared_plugin,
};
use fyrox::{
    core::pool::Handle,
    engine::GraphicsContext,
    fxhash::FxHashMap,
    gui::{inspector::editors::PropertyEditorDefinitionContainer, UiContainer},
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::{node::Node, Scene, SceneContainer},
};
use std::{cell::RefMut, sync::Arc};

shared_plugin! {
    /// Tweens. Add it after its clock.
    Tweens(State)
}

#[derive(Default)]
pub(super) struct State {
    pub clock: Clock,
    clock_watch: ClockWatch,
    /// In the order of their handles.
    pub runs: Vec<Run>,
    pub spare_steps: Vec<Vec<Step>>,
    last_handle: u64,
    tracks: Tracks,
    coats: Coats,
    /// What is only drawn has been put on in this frame.
    is_painted: bool,
    log: LogOnce,
}

impl State {
    pub fn next_handle(&mut self) -> TweenHandle {
        self.last_handle += 1;
        TweenHandle(self.last_handle)
    }

    pub fn run_mut(&mut self, handle: TweenHandle) -> Option<&mut Run> {
        let at = self.runs.binary_search_by_key(&handle, |run| run.handle).ok()?;
        self.runs.get_mut(at)
    }
}

impl Tweens {
    /// Tweens that follow this clock, and keep what passes out of the scenes that these pools save.
    pub fn new(pools: &PoolPlugin, clock: &Clock) -> Self {
        let tweens = Self::default();
        tweens.state().clock = clock.clone();
        let hook = tweens.clone();
        pools.before_save(move |scene, graph| hook.state().coats.wipe_fields_in(scene, graph));
        tweens
    }

    /// How many tweens, or lists of them, are playing.
    pub fn playing(&self) -> usize {
        self.state.borrow().runs.iter().filter(|run| !run.is_over).count()
    }

    /// Ends a tween, as [`TweenControl::stop`](super::TweenControl::stop) does.
    pub fn stop(&self, tween: TweenHandle) {
        if let Some(run) = self.state().run_mut(tween) {
            run.is_over = true;
        }
    }

    pub(super) fn state(&self) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }

    /// How many have been started.
    pub(crate) fn played(&self) -> u64 {
        self.state.borrow().last_handle
    }

    pub(crate) fn is_playing(&self, tween: TweenHandle) -> bool {
        self.state().run_mut(tween).is_some_and(|run| !run.is_over)
    }

    /// Takes off everything that passes.
    pub(crate) fn wipe(&self, scenes: &mut SceneContainer, uis: &mut UiContainer) {
        let state = &mut *self.state();
        state.coats.wipe(&mut Objects { scenes, uis });
        state.is_painted = false;
    }

    /// Moves every tween on by the clock's step.
    pub(crate) fn advance(&self, scenes: &mut SceneContainer, uis: &mut UiContainer) {
        self.wipe(scenes, uis);
        let State { clock, runs, spare_steps, tracks, coats, log, .. } = &mut *self.state();
        let (update, real) = (clock.pace().update(), clock.real_dt());
        let objects = &mut Objects { scenes, uis };
        let mut last_step: Option<(Handle<Scene>, Option<f32>)> = None;
        runs.retain_mut(|run| {
            let scene = objects.scenes.try_get(run.scene).ok();
            let goes_on = match scene.filter(|scene| run.is_alive_in(scene)) {
                None => false,
                Some(scene) => {
                    let known = last_step.filter(|(known, _)| *known == run.scene);
                    let step = || (run.scene, clock.step_of(run.scene).filter(|_| *scene.enabled));
                    let game = last_step.insert(known.unwrap_or_else(step)).1;
                    let elapsed = match run.born == update {
                        true => Elapsed { game: game.and(Some(0.0)), real: 0.0 },
                        false => Elapsed { game, real },
                    };
                    let result = run.advance(elapsed, tracks, objects);
                    result.inspect_err(|line| log.error(line)).unwrap_or(false)
                }
            };
            if !goes_on {
                run.progress.steps.clear();
                spare_steps.push(std::mem::take(&mut run.progress.steps));
            }
            goes_on
        });
        tracks.sweep();
        for run in runs.iter().filter(|run| run.is_passing) {
            run.paint(false, coats, objects);
        }
    }

    /// Puts on what is only drawn. A second call in one frame does nothing.
    pub(crate) fn paint(
        &self,
        scenes: &mut SceneContainer,
        uis: &mut UiContainer,
        graphics: &GraphicsContext,
    ) {
        let State { runs, coats, is_painted, .. } = &mut *self.state();
        if std::mem::replace(is_painted, true) {
            return;
        }
        let objects = &mut Objects { scenes, uis };
        for run in runs.iter().filter(|run| run.is_passing) {
            if objects.scenes.try_get(run.scene).is_ok_and(|scene| run.is_alive_in(scene)) {
                run.paint(true, coats, objects);
            }
        }
        coats.finish(objects.scenes, graphics);
    }

    /// For a save: the tweens on the nodes of a scene.
    pub(crate) fn record(
        &self,
        handle: Handle<Scene>,
        scene: &Scene,
    ) -> Vec<(Handle<Node>, Progress)> {
        let state = self.state.borrow();
        let runs = state.runs.iter().filter(|run| run.scene == handle && run.is_alive_in(scene));
        let is_sound =
            |run: &&Run| run.progress.steps.iter().all(|it| it.tween.mistake().is_none());
        runs.filter(is_sound).filter_map(|run| Some((run.node()?, run.progress.clone()))).collect()
    }

    /// Gives nodes of a loaded level the tweens that they had, in place of those that the starts of its
    /// scripts have begun. One that was begun again keeps its handle and its owner.
    pub(crate) fn restore<'a>(
        &self,
        scene: Handle<Scene>,
        nodes: impl Iterator<Item = (Owner, &'a [Progress])>,
    ) {
        let state = &mut *self.state();
        let mut begun: FxHashMap<Handle<Node>, Vec<usize>> = FxHashMap::default();
        for (at, run) in state.runs.iter().enumerate().filter(|(_, run)| run.scene == scene) {
            begun.entry(run.node().unwrap_or_default()).or_default().push(at);
        }
        for (lease, saved) in nodes {
            let node = lease.script_id.node;
            let mut begun = begun.remove(&node).unwrap_or_default();
            for progress in saved.iter().cloned() {
                let same = begun.iter().position(|&at| state.runs[at].progress.is_like(&progress));
                if let Some(same) = same {
                    let run = &mut state.runs[begun.remove(same)];
                    (run.progress, run.active) = (progress, None);
                } else {
                    let run = Run::new(state.next_handle(), scene, Aim::Node(node), progress);
                    state.runs.push(Run { lease: Some(lease.clone()), ..run });
                }
            }
            for at in begun {
                state.runs[at].is_over = true;
            }
        }
    }
}

impl Plugin for Tweens {
    fn register(&self, ctx: PluginRegistrationContext) -> GameResult {
        ctx.serialization_context.script_constructors.add::<Tweener>("Tweener");
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        register_rows!(editors: Tween, Repeat);
        editors.register_inheritable_enum::<Change, _>();
        editors.register_inheritable_enum::<Ease, _>();
        editors.register_inheritable_enum::<TweenValue, _>();
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        {
            let state = &mut *self.state();
            if !state.clock_watch.check(&state.clock, "Tweens") {
                // They would never end.
                state.runs.clear();
            }
        }
        self.advance(ctx.scenes, ctx.user_interfaces);
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.paint(ctx.scenes, ctx.user_interfaces, ctx.graphics_context);
        Ok(())
    }
}
