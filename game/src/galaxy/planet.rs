//! The planet's script: it generates the world, draws it, and keeps the save up to date.

use super::{
    chunks::Chunks,
    drops::Drops,
    ground::{Expedition, Ground, SavedPlanet},
    BlockRow, PlanetRow, SavedPlanets,
};
use crate::{fields::prelude::*, progress::Galaxy};
use cubeworld::{BlockKind, Planet, Walker, World};
use fyrox::{
    resource::model::ModelResource,
    script::{ScriptMessageContext, ScriptMessagePayload},
};
use std::sync::{Arc, Mutex};

/// Sent to itself, to come after every script's update. So the blocks, the drops and the inventory
/// in a save are always of one moment.
#[derive(Debug, ScriptMessagePayload)]
struct Store {
    seconds: f32,
}

#[derive(Debug, Clone, Default)]
struct State {
    ground: Option<Arc<Mutex<Ground>>>,
    chunks: Chunks,
    /// The save's generation, and the planet's key in it.
    place: (u64, String),
}

script! {
    /// A cube planet at the origin, generated from the save's seed.
    #[derive(ComponentProvider)]
    CubePlanet "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3000" with State {
        /// The name of one of the planet kinds below.
        kind: String = "Forest".to_owned(),
        /// Blocks across, not counting hills. An even number.
        #[reflect(min_value = 16.0, max_value = 1024.0, step = 2.0)]
        size: u32 = cubeworld::DEFAULT_SIZE,
        /// A pooled prefab whose root is a mesh with one surface. Its material draws the blocks.
        chunk: Option<ModelResource>,
        /// The kinds of planet.
        planet_kinds: Vec<PlanetRow>,
        /// The kinds of block. Their order has no effect.
        block_kinds: Vec<BlockRow>,
    }
}

impl CubePlanet {
    fn generate(&self, kind: &str, seed: u64) -> Result<Planet, String> {
        let row = self.planet_kinds.iter().find(|row| row.name == kind);
        let row = row.ok_or_else(|| format!("field Kind: there is no planet kind \"{kind}\"."))?;
        let blocks: Vec<BlockKind> = self.block_kinds.iter().map(BlockRow::kind).collect();
        Planet::new(seed, *self.size, &row.kind(), &blocks).map_err(|error| error.to_string())
    }

    pub(super) fn mistakes(&self) -> Vec<String> {
        let kinds = self.planet_kinds.iter().map(|row| &row.name).chain([&*self.kind]);
        let mut mistakes: Vec<String> =
            kinds.filter_map(|kind| self.generate(kind, 0).err()).collect();
        mistakes.extend(
            self.chunk.is_none().then(|| "field Chunk is not set. Choose a prefab.".to_owned()),
        );
        mistakes.sort();
        mistakes.dedup();
        mistakes
    }

    fn expedition(&self) -> Expedition {
        self.state.ground.as_ref().map(Expedition::on).unwrap_or_default()
    }

    fn land(&mut self, ctx: &mut ScriptContext) -> Result<(), String> {
        let key = format!("{} {}", *self.kind, *self.size);
        let saved = ctx.saves().with(|saves| {
            let planet = saves.get::<SavedPlanets>().ok()?.0.get(&key).cloned();
            Some((saves.generation(), saves.get::<Galaxy>().ok()?.seed, planet.unwrap_or_default()))
        });
        let unsaved = (0, ctx.game().seed, SavedPlanet::default());
        let (generation, seed, saved) = saved.flatten().unwrap_or(unsaved);
        let planet = self.generate(&self.kind, seed)?.with_edits(&saved.edits);
        let planet = planet.map_err(|error| error.to_string())?;
        let walker = saved.player.unwrap_or_else(|| Walker::new(planet.spawn_point()));
        let drops = Drops::restore(saved.drops, &planet, ctx);
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let world = World::new(planet, walker.position(), threads);
        let ground = Ground { kind: (*self.kind).clone(), world, walker, drops, edited: false };
        let ground = self.state.ground.insert(Arc::new(Mutex::new(ground)));
        (ctx.game().galaxy, self.state.place) = (Expedition::on(ground), (generation, key));
        Ok(())
    }

    fn draw(&mut self, ground: &mut Ground, ctx: &mut ScriptContext) -> Result<(), String> {
        let progress = ground.world.progress();
        if progress < 1.0 {
            ctx.levels().hold(progress);
        } else if !ctx.levels().is_busy() {
            ground.drops.fall(&ground.world, ctx.dt, &mut ctx.scene.graph);
            ctx.message_sender.send_to_target(ctx.handle, Store { seconds: ctx.dt });
        }
        self.state.chunks.update(&mut ground.world, &self.chunk, ctx)
    }

    fn give_up(&mut self, result: Result<(), String>, ctx: &mut ScriptContext) {
        if let Err(cause) = result {
            self.state.ground = None;
            let node = ctx.scene.graph[ctx.handle].name_owned();
            ctx.levels().fail(format!("The planet of node \"{node}\" cannot be made: {cause}"));
        }
    }
}

impl ScriptTrait for CubePlanet {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Store>(ctx.handle);
        let landed = self.land(ctx);
        self.give_up(landed, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let drawn = self.expedition().with(|ground| self.draw(ground, ctx));
        self.give_up(drawn.unwrap_or(Ok(())), ctx);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let Some(Store { seconds }) = message.downcast_ref() else { return Ok(()) };
        let (generation, key) = &self.state.place;
        self.expedition().with(|ground| {
            let drops = ground.drops.left(ctx);
            ctx.saves().with(|saves| {
                (saves.generation() == *generation).then_some(())?;
                saves.get_mut::<Galaxy>().ok()?.time += f64::from(*seconds);
                let saved = saves.get_mut::<SavedPlanets>().ok()?.0.entry(key.clone()).or_default();
                (saved.player, saved.drops) = (Some(ground.walker.clone()), drops);
                std::mem::take(&mut ground.edited).then(|| saved.edits = ground.world.saved_edits())
            })
        });
        Ok(())
    }
}
