//! A launcher that fires a pooled prefab, and the script that makes it fly.

use fyrox_stagehand::prelude::*;

script! {
    /// Swings from side to side, and fires along its own +Y.
    Launcher "9e4b7c12-35d8-4a6e-b0f1-7c2d5a8e6100" {
        /// What is fired. It needs a row in the scene's Pool Manager.
        bullet: Option<ModelResource>,
        /// Seconds between shots.
        #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
        interval: f32 = 0.1,
        /// Seconds until a bullet goes back to its pool.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.5)]
        bullet_time: f32 = 2.0,
    }
    saved {
        wait: f32,
        elapsed: f32,
    }
}

impl ScriptTrait for Launcher {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.elapsed += ctx.dt;
        let swing = (self.elapsed * 1.5).sin() * 0.4;
        let node = &mut ctx.scene.graph[ctx.handle];
        node.set_rotation_z(swing);
        let muzzle = node.global_position() + node.up_vector() * 0.8;
        let aim = **node.local_transform().rotation();

        self.wait -= ctx.dt;
        if self.wait <= 0.0 {
            self.wait = *self.interval;
            ctx.pools()
                .spawn(&self.bullet)
                .at(muzzle)
                .rotated(aim)
                .for_seconds(*self.bullet_time)
                .go()?;
        }
        Ok(())
    }
}

script! {
    /// Flies along its own +Y, and falls. It needs no clean-up code: the pool resets `age` too.
    Bullet "9e4b7c12-35d8-4a6e-b0f1-7c2d5a8e6101" {
        /// Metres a second at the start.
        #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
        speed: f32 = 10.0,
    }
    saved {
        age: f32,
    }
}

impl ScriptTrait for Bullet {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.age += ctx.dt;
        let transform = ctx.scene.graph[ctx.handle].local_transform_mut();
        let ahead = **transform.rotation() * Vector3::y();
        transform.offset((ahead * *self.speed - Vector3::y() * 9.8 * self.age) * ctx.dt);
        Ok(())
    }
}
