//! The player: walking, flying, looking, breaking and placing.

use super::{
    backdrop, drops::SavedDrop, markers::Markers, place, tile_region, vector, voyage::Voyage,
};
use crate::{
    input::{Action, Actions, MOVE},
    prelude::*,
};
use cubeworld::{glam::IVec3, space::FlightSettings, Dug, Input, Refusal, WalkSettings, Walker};
use fyrox::{
    core::algebra::UnitQuaternion, resource::model::ModelResource,
    scene::sound::SoundBufferResource,
};
use fyrox_stagehand::{
    audio::SoundEffect,
    inventory::Dropper,
    screen::{Screen, ScreenResource},
};

/// Metres walked between footsteps.
const STRIDE: f64 = 1.9;

script! {
    /// Puts its node at the player's eye. Give the node a camera, a Collector and a Dropper.
    Explorer "a51f01d0-6c1e-4d57-8a0b-5e8f4c2a3001" {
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
        /// Metres a second in flight, at a body's surface.
        #[reflect(min_value = 1.0, max_value = 200.0, step = 1.0)]
        flight_speed: f32 = FlightSettings::default().speed,
        /// Metres a second that flight gains for each metre from the nearest body.
        #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
        flight_gain: f32 = FlightSettings::default().gain,
        /// The most metres a second in flight.
        #[reflect(min_value = 1.0, max_value = 100_000.0, step = 100.0)]
        top_speed: f32 = FlightSettings::default().top_speed,
        /// Metres from the eye within which blocks are broken and placed.
        #[reflect(min_value = 1.0, max_value = 64.0, step = 0.5)]
        reach: f32 = 5.0,
        /// A node that is moved to the middle of the block under the crosshair.
        outline: Handle<Node>,
        /// A node whose scripts are removed while the galaxy stands behind the menu, such as the hotbar's.
        #[reflect(tag = "start")]
        hud: Handle<Node>,
        /// The effect of a broken block. It gets the block's picture, with +Y against gravity.
        debris: Option<ModelResource>,
        /// Played at each stride.
        footstep: Option<SoundBufferResource>,
        /// Played when a block is broken.
        break_sound: Option<SoundBufferResource>,
        /// Played when a block is placed.
        place_sound: Option<SoundBufferResource>,
        /// A .ui file with the crosshair, the widgets help and place, and the texts marker-0 to marker-11.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
    }
    saved {
        /// The help is shown until the first block has been placed.
        has_built: bool,
    }
    running {
        state: Markers,
    }
}

fn middle(block: IVec3) -> cubeworld::glam::Vec3 {
    block.as_vec3() + 0.5
}

/// These sounds come again and again, so no two are at quite the same pitch.
fn varied(sound: &Option<SoundBufferResource>) -> SoundEffect {
    let mut effect = SoundEffect::new(sound.clone());
    effect.pitch_spread = 1.5;
    effect.near = 2.0;
    effect.far = 30.0;
    effect
}

impl Explorer {
    fn travel(&self, actions: Actions, voyage: &mut Voyage, ctx: &mut ScriptContext) {
        let walk = ctx.controls().player(0).vector(MOVE);
        let input = Input {
            forward: walk.y,
            right: walk.x,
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
        let flight = FlightSettings {
            speed: *self.flight_speed,
            gain: *self.flight_gain,
            top_speed: *self.top_speed,
        };
        let strides = |walker: &Walker| (walker.distance_walked() / STRIDE).floor();
        let before = voyage.traveller.walker().map(strides);
        if let Err(refusal) =
            voyage.step((input, actions.pressed(Action::Fly)), (&settings, &flight), ctx.dt)
        {
            ctx.screens().notify(refusal.to_string());
        }
        if before.is_some() && voyage.traveller.walker().map(strides) > before {
            ctx.sound(&varied(&self.footstep)).louder(0.6);
        }
    }

    fn dig(&self, voyage: &mut Voyage, ctx: &mut ScriptContext) -> Option<()> {
        let ground = voyage.sites.ground(voyage.frame())?;
        let Dug { position, block, kind, item } =
            voyage.traveller.hands().dig(ground, *self.reach)?;
        let inventories = ctx.inventories();
        let taken = inventories
            .kind(&item)
            .is_some_and(|item| inventories.player().lock().add(&item, 1) == 0);
        let data = inventories.kind(&item).map(|item| item.data().clone()).unwrap_or_default();
        let drop = SavedDrop { item, count: 1, position: middle(position), data };
        if !taken && !voyage.drops.add(&drop, &None, ground, ctx) {
            ground.set_block(position, block);
            ctx.screens().notify("Your bag is full, and this block cannot be dropped here.");
            return None;
        }
        let up = cubeworld::Face::of(middle(position)).up();
        let upright =
            UnitQuaternion::face_towards(&vector(up.any_orthonormal_vector()), &vector(up));
        let debris = ctx.effects().play(&self.debris).at(vector(middle(position)));
        debris.rotated(upright).showing(tile_region(kind.side)).falling(vector(-up));
        ctx.sound(&varied(&self.break_sound)).at(vector(middle(position)));
        ctx.game().galaxy.blocks_broken += 1;
        Some(())
    }

    fn build(&self, voyage: &mut Voyage, ctx: &mut ScriptContext) -> Option<()> {
        let (hands, ground) = (voyage.traveller.hands(), voyage.ground()?);
        let player = ctx.inventories().player();
        let mut player = player.lock();
        let held = player.held().map(|stack| stack.item().id().as_str());
        match hands.place_item(ground, *self.reach, held) {
            Ok(position) => {
                player.held_slot().and_then(|slot| player.take_from(slot, 1));
                ctx.sound(&varied(&self.place_sound)).at(vector(middle(position)));
                ctx.game().galaxy.blocks_placed += 1;
                return Some(());
            }
            Err(Refusal::OutOfReach | Refusal::InsidePlayer) => (),
            Err(refusal) => ctx.screens().notify(refusal.to_string()),
        }
        None
    }

    fn act(&mut self, actions: Actions, voyage: &mut Voyage, ctx: &mut ScriptContext) {
        self.travel(actions, voyage, ctx);
        let dug = actions.pressed(Action::Break) && self.dig(voyage, ctx).is_some();
        let placed = actions.pressed(Action::Place) && self.build(voyage, ctx).is_some();
        if dug || placed {
            voyage.record_edits();
        }
        if placed {
            self.has_built = true;
            self.state.screen.set_visible("help", false);
        }
    }

    fn show(&self, voyage: &mut Voyage, graph: &mut Graph) {
        if let Ok(outline) = graph.try_get_node_mut(*self.outline) {
            let (hands, playing) = (voyage.traveller.hands(), voyage.backdrop.is_none());
            let aim = voyage.ground().filter(|_| playing).and_then(|at| hands.aim(at, *self.reach));
            outline.set_visibility(aim.is_some());
            outline.set_position(aim.map(|hit| vector(middle(hit.position))).unwrap_or_default());
        }
    }
}

impl ScriptTrait for Explorer {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if !ctx.game().galaxy.behind_menu {
            self.state = Markers::on(Screen::open(&self.screen, ctx));
            self.state.screen.set_visible("help", !self.has_built);
        } else if let Ok(hud) = ctx.scene.graph.try_get_node_mut(*self.hud) {
            hud.remove_all_scripts();
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (actions, link) = (ctx.actions(), ctx.game().galaxy.clone());
        link.with(|voyage| {
            // Loading takes a different number of frames each time, so nothing moves during it.
            let busy = ctx.levels().is_busy();
            if voyage.backdrop.is_some() {
                backdrop::circle(voyage, if busy { 0.0 } else { ctx.dt });
            } else if !busy && ctx.statuses().current().as_deref() != Some(crate::flow::LOADING) {
                self.act(actions, voyage, ctx);
            }
            place(&mut ctx.scene.graph[ctx.handle], voyage.in_scene(voyage.traveller.camera()));
            self.show(voyage, &mut ctx.scene.graph);
            if let Some(dropper) = ctx.scene.graph[ctx.handle].try_get_script_mut::<Dropper>() {
                *dropper.allowed = voyage.backdrop.is_none() && voyage.frame().body.is_some();
            }
            self.state.update(voyage, ctx);
        });
        Ok(())
    }
}
