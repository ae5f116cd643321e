//! The player on a planet: walking, looking, breaking and placing.

use super::{drops::SavedDrop, ground::Ground, tile_region, vector};
use crate::{
    fields::prelude::*,
    input::{Action, Actions},
};
use cubeworld::{glam::IVec3, Dug, Input, Refusal, WalkSettings};
use fyrox::{
    core::algebra::UnitQuaternion, resource::model::ModelResource,
    scene::sound::SoundBufferResource,
};
use fyrox_stagehand::screen::{Screen, ScreenResource};

/// Metres walked between footsteps.
const STRIDE: f64 = 1.9;

script! {
    /// Puts its node at the player's eye. Give the node a camera and a Collector.
    #[derive(ComponentProvider)]
    Explorer "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3001" with Screen {
        /// Metres a second.
        #[reflect(min_value = 0.0, max_value = 50.0, step = 0.5)]
        speed: f32 = 5.0,
        /// The height of a jump, in metres.
        #[reflect(min_value = 0.0, max_value = 20.0, step = 0.05)]
        jump_height: f32 = 1.25,
        /// Metres a second squared.
        #[reflect(min_value = 1.0, max_value = 200.0, step = 1.0)]
        gravity: f32 = 24.0,
        /// The fastest that the view turns over an edge, in degrees a second.
        #[reflect(min_value = 30.0, max_value = 3600.0, step = 10.0)]
        turn_speed: f32 = 240.0,
        /// Whether walking into a ledge one block high climbs it.
        auto_step: bool = true,
        /// Metres from the eye within which blocks are broken and placed.
        #[reflect(min_value = 1.0, max_value = 64.0, step = 0.5)]
        reach: f32 = 5.0,
        /// A node that is moved to the middle of the block under the crosshair.
        outline: Handle<Node>,
        /// The effect of a broken block. It gets the block's picture, with +Y against gravity.
        debris: Option<ModelResource>,
        /// Played at each stride.
        footstep: Option<SoundBufferResource>,
        /// Played when a block is broken.
        break_sound: Option<SoundBufferResource>,
        /// Played when a block is placed.
        place_sound: Option<SoundBufferResource>,
        /// A .ui file with the crosshair, and a widget named help.
        screen: Option<ScreenResource>,
    }
}

fn middle(block: IVec3) -> cubeworld::glam::Vec3 {
    block.as_vec3() + 0.5
}

impl Explorer {
    fn walk(
        &self,
        actions: Actions,
        Ground { world, walker, .. }: &mut Ground,
        ctx: &mut ScriptContext,
    ) {
        let input = Input {
            forward: actions.axis(Action::Back, Action::Forward),
            right: actions.axis(Action::Left, Action::Right),
            jump: actions.held(Action::Jump),
            yaw_degrees: actions.look.x,
            pitch_degrees: actions.look.y,
        };
        let settings = WalkSettings {
            speed: *self.speed,
            jump_height: *self.jump_height,
            gravity: *self.gravity,
            turn_speed: *self.turn_speed,
            auto_step: *self.auto_step,
        };
        let strides = (walker.distance_walked() / STRIDE).floor();
        walker.step(world, input, &settings, ctx.dt);
        if (walker.distance_walked() / STRIDE).floor() > strides {
            ctx.audio().play(&self.footstep, 0.6);
        }
    }

    fn dig(&self, ground: &mut Ground, ctx: &mut ScriptContext) -> Option<()> {
        let block = ground.walker.aim(&ground.world, *self.reach)?.block;
        let Dug { position, kind, item } = ground.walker.dig(&mut ground.world, *self.reach)?;
        let inventories = ctx.inventories();
        let taken = inventories
            .kind(&item)
            .is_some_and(|item| inventories.player().lock().add(&item, 1) == 0);
        let drop = SavedDrop { item, count: 1, position: middle(position) };
        if !taken && !ground.drops.add(drop, &ground.world, ctx) {
            ground.world.set_block(position, block);
            ctx.screens().notify("Your bag is full, and this block cannot be dropped here.");
            return None;
        }
        let up = cubeworld::Face::of(middle(position)).up();
        let upright =
            UnitQuaternion::face_towards(&vector(up.any_orthonormal_vector()), &vector(up));
        let debris = ctx.effects().play(&self.debris).at(vector(middle(position)));
        debris.rotated(upright).showing(tile_region(kind.side)).falling(vector(-up));
        ctx.audio().play(&self.break_sound, 1.0);
        ctx.game().galaxy.blocks_broken += 1;
        Some(())
    }

    fn place(&self, ground: &mut Ground, ctx: &mut ScriptContext) -> Option<()> {
        let player = ctx.inventories().player();
        let mut player = player.lock();
        let held = player.held().map(|stack| stack.item().id().as_str());
        match ground.walker.place_item(&mut ground.world, *self.reach, held) {
            Ok(_) => {
                player.held_slot().and_then(|slot| player.take_from(slot, 1));
                ctx.audio().play(&self.place_sound, 1.0);
                ctx.game().galaxy.blocks_placed += 1;
                return Some(());
            }
            Err(Refusal::OutOfReach | Refusal::InsidePlayer) => (),
            Err(refusal) => ctx.screens().notify(refusal.to_string()),
        }
        None
    }

    fn show(&self, Ground { world, walker, .. }: &Ground, ctx: &mut ScriptContext) {
        let view = UnitQuaternion::face_towards(&vector(walker.look()), &vector(walker.view_up()));
        let eye = ctx.scene.graph[ctx.handle].local_transform_mut();
        eye.set_position(vector(walker.eye())).set_rotation(view);
        if let Ok(outline) = ctx.scene.graph.try_get_node_mut(*self.outline) {
            let aim = walker.aim(world, *self.reach);
            outline.set_visibility(aim.is_some());
            outline.set_position(aim.map(|hit| vector(middle(hit.position))).unwrap_or_default());
        }
    }
}

impl ScriptTrait for Explorer {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state = Screen::open(&self.screen, ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (actions, expedition) = (ctx.game().actions, ctx.game().galaxy.clone());
        expedition.with(|ground| {
            // Loading takes a different number of frames each time, so nothing moves during it.
            if !ctx.levels().is_busy() {
                self.walk(actions, ground, ctx);
                let dug = actions.pressed(Action::Break) && self.dig(ground, ctx).is_some();
                let placed = actions.pressed(Action::Place) && self.place(ground, ctx).is_some();
                ground.edited |= dug || placed;
                if placed {
                    self.state.set_visible("help", false);
                }
            }
            self.show(ground, ctx);
        });
        Ok(())
    }
}
