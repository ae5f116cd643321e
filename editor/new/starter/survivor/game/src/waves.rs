//! Enemies in waves that grow.

use crate::hero::GLADE_RADIUS;
use fyrox_stagehand::{
    feel::Cue,
    pool::Lease,
    prelude::*,
    screen::{Screen, ScreenResource},
};

script! {
    /// Sends the next wave when the last has been beaten.
    Waves "9e4b7c12-35d8-4a6e-b0f1-7c2d5a8e6112" {
        /// Pooled prefabs, which come in turn. Each wave uses one more of the list.
        enemies: Vec<Option<ModelResource>>,
        /// The enemies that each wave adds.
        growth: u32 = 4,
        /// A screen with a text named wave.
        screen: Option<ScreenResource>,
        /// What the end of a wave's last enemy feels like.
        on_finish: Vec<Cue>,
    }
    saved {
        wave: u32,
        to_come: u32,
        wait: f32,
        alive: Vec<Lease>,
    }
    running {
        shown: Screen,
    }
}

impl ScriptTrait for Waves {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.shown = Screen::open(&self.screen, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.wait -= ctx.dt;
        self.alive.retain(|&enemy| ctx.pools().is_live(enemy));
        if self.alive.is_empty() && self.to_come == 0 {
            if self.wave > 0 {
                let impact = ctx.feel().impact_on_self();
                ctx.feel().sequence(&self.on_finish, impact).go();
                self.wait = 4.0;
            }
            self.wave += 1;
            self.to_come = self.wave * (*self.growth).max(1);
        }
        let kinds = self.enemies.iter().take(self.wave as usize);
        let next = kinds.cycle().nth(self.to_come as usize);
        if let Some(prefab) = next.filter(|_| self.to_come > 0 && self.wait <= 0.0) {
            self.to_come -= 1;
            self.wait = 0.5;
            let (x, z) = (self.to_come * 3 % 7, self.to_come * 5 % 8);
            let edge = Vector3::new(x as f32 - 3.0, 0.0, z as f32 - 3.5).normalize() * GLADE_RADIUS;
            self.alive.push(ctx.pools().spawn(prefab).at(edge).go()?);
        }
        let left = self.to_come as usize + self.alive.len();
        self.shown.set_text("wave", format!("Wave {}:  {left} left", self.wave));
        Ok(())
    }
}
