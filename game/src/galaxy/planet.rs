//! The galaxy's script: it resumes the voyage, and has it drawn.

use super::{
    backdrop::Backdrop,
    drops::Drops,
    saved,
    scenery::{Props, Scenery},
    sites::Recipes,
    sky,
    voyage::Voyage,
    BlockRow, GalaxyRow, Journal, PlanetRow,
};
use crate::{prelude::*, progress};
use cubeworld::space::Galaxy;
use fyrox::{
    resource::model::ModelResource,
    script::{ScriptMessageContext, ScriptMessagePayload},
};
use fyrox_stagehand::frame::AfterScripts;
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Debug, Clone, Default)]
struct State {
    voyage: Option<Arc<Mutex<Voyage>>>,
    scenery: Scenery,
}

script! {
    /// The galaxy of the save's seed. The body that the player is on stands at the origin.
    CubePlanet "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3000" {
        /// The starting planet's kind: the name of one of the planet kinds below.
        #[reflect(tag = "start")]
        kind: String = "Forest".to_owned(),
        /// Blocks across the starting planet, not counting hills. An even number.
        #[reflect(min_value = 16.0, max_value = 1024.0, step = 2.0)]
        #[reflect(tag = "start")]
        size: u32 = cubeworld::DEFAULT_SIZE,
        /// The counts, sizes, gaps and periods of everything else.
        #[reflect(tag = "start")]
        galaxy: GalaxyRow,
        /// A pooled prefab whose root is a mesh with one surface. Its material draws the blocks.
        #[reflect(tag = "start")]
        chunk: Option<ModelResource>,
        /// A pooled prefab whose root is a unit cube. Its material draws a body's glow.
        #[reflect(tag = "start")]
        glow: Option<ModelResource>,
        /// A mesh whose material draws the sky.
        #[reflect(tag = "start")]
        sky: Handle<Node>,
        /// A mesh whose material draws the star of each system from afar.
        #[reflect(tag = "start")]
        far_stars: Handle<Node>,
        /// The kinds of planet, moon and star.
        #[reflect(tag = "start")]
        planet_kinds: Vec<PlanetRow>,
        /// The kinds of block. Their order has no effect.
        #[reflect(tag = "start")]
        block_kinds: Vec<BlockRow>,
        /// The name of the block that each body's ruin is built of. Empty means no ruins.
        #[reflect(tag = "start")]
        ruin_block: String,
    }
    running {
        state: State,
    }
}

impl CubePlanet {
    fn lay_out(&self, seed: u64) -> Result<Galaxy, String> {
        let settings = self.galaxy.settings((&self.kind, *self.size), &self.planet_kinds);
        Galaxy::new(seed, &settings).map_err(|error| error.to_string())
    }

    pub(super) fn mistakes(&self) -> Vec<String> {
        let recipes = Recipes::new(&self.planet_kinds, &self.block_kinds, &self.ruin_block);
        let kinds = self.planet_kinds.iter().map(|row| &row.name).chain([&*self.kind]);
        let mut mistakes: Vec<String> =
            kinds.filter_map(|kind| recipes.generate(kind, 0, *self.size).err()).collect();
        if mistakes.is_empty() {
            mistakes.extend(self.lay_out(0).err());
        }
        mistakes.extend(
            self.chunk.is_none().then(|| "field Chunk is not set. Choose a prefab.".to_owned()),
        );
        let ruin = &*self.ruin_block;
        if !ruin.is_empty() && self.block_kinds.iter().all(|block| block.name != *ruin) {
            mistakes.push(format!("field Ruin Block: there is no block kind \"{ruin}\"."));
        }
        mistakes.sort();
        mistakes.dedup();
        mistakes
    }

    fn resume(&mut self, ctx: &mut ScriptContext) -> Result<(), String> {
        // Now, and not when the player has flown to the body that has the mistake.
        self.mistakes().into_iter().next().map_or(Ok(()), Err)?;
        let saved = ctx.saves().with(|saves| {
            // An earlier voyage may have ended since the last save.
            saves.collect();
            let sections = (saves.get().ok().cloned()?, saves.get().ok().cloned()?);
            Some((saves.get::<progress::Galaxy>().ok()?.clone(), sections))
        });
        let unsaved = (progress::Galaxy { seed: ctx.game().seed, time: 0.0 }, Default::default());
        let (progress::Galaxy { seed, time }, (planets, traveller)) =
            saved.flatten().unwrap_or(unsaved);
        let recipes = Recipes::new(&self.planet_kinds, &self.block_kinds, &self.ruin_block);
        let mut voyage = Voyage::resume((self.lay_out(seed)?, time), recipes, planets, traveller)?;
        let journal = ctx.saves().with(|saves| saves.get::<Journal>().ok().cloned());
        voyage.journal = journal.flatten().unwrap_or_default();
        voyage.backdrop = ctx.game().galaxy.behind_menu.then(|| Backdrop::new(&voyage));
        sky::scatter_stars(&voyage.galaxy, *self.far_stars, &mut ctx.scene.graph)?;
        ctx.game().galaxy.begin(self.state.voyage.insert(Arc::new(Mutex::new(voyage))));
        Ok(())
    }

    fn with_voyage<R>(&mut self, act: impl FnOnce(&mut Self, &mut Voyage) -> R) -> Option<R> {
        let voyage = self.state.voyage.clone()?;
        let mut voyage = voyage.lock().unwrap_or_else(PoisonError::into_inner);
        Some(act(self, &mut voyage))
    }

    /// Brings in the drops of a body that has become the reference, and lets them fall.
    fn tend_drops(voyage: &mut Voyage, ctx: &mut ScriptContext) {
        let frame = voyage.frame();
        let body = voyage.galaxy.body(frame);
        if voyage.drops_of.replace(frame) != Some(frame) {
            voyage.drops = Drops::of(body.map(saved::key).unwrap_or_default(), ctx);
            let saved = body.and_then(|body| voyage.planets.of(body));
            let mut listed = saved.map(|saved| saved.drops.clone()).unwrap_or_default();
            if let Some(ground) = voyage.sites.ground(frame).filter(|_| !listed.is_empty()) {
                voyage.drops.take_from(&mut listed, ground, ctx);
                if let Some(saved) = voyage.record(frame) {
                    saved.drops = listed;
                }
            }
        }
        if let Some(ground) = voyage.sites.ground(frame) {
            voyage.drops.update(ground, ctx.dt, &mut ctx.scene.graph);
        }
    }

    /// It comes after every script, so the picture is of where the player has moved to.
    fn finish_frame(
        &mut self,
        voyage: &mut Voyage,
        ctx: &mut ScriptMessageContext,
    ) -> Result<(), String> {
        let view = sky::View::of(voyage, &self.planet_kinds);
        view.paint([*self.sky, *self.far_stars], voyage, &mut ctx.scene.graph);
        ctx.scene.rendering_options.ambient_lighting_color = view.daylight(voyage);
        let props = Props { chunk: &self.chunk, glow: &self.glow, kinds: &self.planet_kinds };
        self.state.scenery.update(voyage, &view, props, ctx)?;
        let progress = voyage.sites.progress();
        if progress < 1.0 {
            ctx.levels().hold(progress);
        }
        voyage.sites.failure.take().map_or(Ok(()), Err)
    }

    fn give_up(&mut self, cause: String, node: &str, ctx: &mut impl Services) {
        self.state.voyage = None;
        ctx.levels().fail(format!("The galaxy of node \"{node}\" cannot be made: {cause}"));
    }
}

impl ScriptTrait for CubePlanet {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Err(cause) = self.resume(ctx) {
            self.give_up(cause, &ctx.scene.graph[ctx.handle].name_owned(), ctx);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.with_voyage(|_, voyage| {
            if voyage.backdrop.is_none() && !ctx.levels().is_busy() {
                Self::tend_drops(voyage, ctx);
            }
        });
        AfterScripts::request(ctx);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if !AfterScripts::has_come(message, ctx) {
            return Ok(());
        }
        if let Some(Err(cause)) = self.with_voyage(|this, voyage| this.finish_frame(voyage, ctx)) {
            self.give_up(cause, &ctx.scene.graph[ctx.handle].name_owned(), ctx);
        }
        Ok(())
    }
}
