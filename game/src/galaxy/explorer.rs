//! The player: walking, flying, looking and placing.

use super::{backdrop, markers::Markers, middle, place, vector, voyage::Voyage, Tool};
use crate::{
    input::{Action, Actions, BOOST, MOVE},
    prelude::*,
};
use cubeworld::{space::FlightSettings, Input, WalkSettings, Walker};
use fyrox::{resource::model::ModelResource, scene::sound::SoundBufferResource};
use fyrox_stagehand::{
    audio::SoundEffect,
    inventory::Dropper,
    screen::{Screen, ScreenResource},
};

/// Seconds in which a boost sets in, and dies away.
const BOOST_EASING: f32 = 0.5;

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
        /// How many times as fast flight is while Boost is held.
        #[reflect(min_value = 1.0, max_value = 4.0, step = 0.1)]
        boost: f32 = 2.0,
        /// Seconds for each block while the button is held, with no tool.
        #[reflect(min_value = 0.05, max_value = 5.0, step = 0.05)]
        dig_time: f32 = 0.45,
        /// Metres from the eye within which blocks are broken and placed.
        #[reflect(min_value = 1.0, max_value = 64.0, step = 0.5)]
        reach: f32 = 5.0,
        /// A node that is moved to the middle of the block under the crosshair.
        outline: Handle<Node>,
        /// A node that is disabled while the galaxy stands behind the menu, such as the hotbar's.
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
        /// It may have the widgets on-foot, in-flight and can-land, and the text speed.
        #[reflect(tag = "start")]
        screen: Option<ScreenResource>,
    }
    saved {
        /// The help is shown until the first block has been placed.
        has_built: bool,
        /// Seconds until the held button digs again.
        pub(super) dig_wait: Option<f32>,
        /// How far the boost has set in, from 0 to 1.
        boosting: f32,
    }
    running {
        state: Markers,
        is_behind_menu: bool,
    }
}

/// These sounds come again and again, so no two are at quite the same pitch.
pub(super) fn varied(sound: &Option<SoundBufferResource>) -> SoundEffect {
    let mut effect = SoundEffect::new(sound.clone());
    effect.pitch_spread = 1.5;
    effect.near = 2.0;
    effect.far = 30.0;
    effect
}

impl Explorer {
    fn flight(&mut self, voyage: &Voyage, ctx: &mut ScriptContext) -> FlightSettings {
        if voyage.traveller.walker().is_some() {
            self.boosting = 0.0;
            return FlightSettings {
                speed: *self.flight_speed,
                gain: *self.flight_gain,
                top_speed: *self.top_speed,
            };
        }
        let change = if ctx.controls().player(0).held(BOOST) { ctx.dt } else { -ctx.dt };
        self.boosting = (self.boosting + change / BOOST_EASING).clamp(0.0, 1.0);
        let boost = 1.0 + (*self.boost - 1.0) * self.boosting;
        let engine = Tool::of_player(ctx).flight_speed;
        FlightSettings {
            speed: *self.flight_speed * boost,
            gain: *self.flight_gain * boost * engine,
            top_speed: *self.top_speed * boost * engine,
        }
    }

    fn travel(&mut self, actions: Actions, voyage: &mut Voyage, ctx: &mut ScriptContext) {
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
        let flight = self.flight(voyage, ctx);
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
            Err(refusal) => ctx.screens().notify(refusal.to_string()),
        }
        None
    }

    fn act(&mut self, actions: Actions, voyage: &mut Voyage, ctx: &mut ScriptContext) {
        self.travel(actions, voyage, ctx);
        let dug = self.dig(actions, voyage, ctx);
        let placed = actions.pressed(Action::Place) && self.build(voyage, ctx).is_some();
        if dug || placed {
            voyage.record_edits();
        }
        if placed {
            self.has_built = true;
            self.state.screen.set_visible("help", false);
        }
    }

    fn open_hud(&mut self, ctx: &mut ScriptContext) {
        self.state = Markers::on(Screen::open(&self.screen, ctx));
        self.state.screen.set_visible("help", !self.has_built);
        self.enable_hud(true, &mut ctx.scene.graph);
    }

    fn enable_hud(&self, is_enabled: bool, graph: &mut Graph) {
        if let Ok(hud) = graph.try_get_node_mut(*self.hud) {
            hud.set_enabled(is_enabled);
            // Now, or its scripts would start in this frame.
            graph.update_hierarchical_data_for_descendants(*self.hud);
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
        self.is_behind_menu = ctx.game().galaxy.behind_menu;
        if self.is_behind_menu {
            self.enable_hud(false, &mut ctx.scene.graph);
        } else {
            self.open_hud(ctx);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (actions, link) = (ctx.actions(), ctx.game().galaxy.clone());
        if self.is_behind_menu && !link.behind_menu {
            self.is_behind_menu = false;
            self.open_hud(ctx);
        }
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
