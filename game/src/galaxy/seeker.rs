//! A bot that goes through the objectives, with the input that a player has.

use super::{bot::as_input, middle, ruin::chest_cell, voyage::Voyage, Deed, GalaxyLink};
use crate::input::{Action, InputEvent, Intent};
use cubeworld::{
    glam::{DVec3, IVec3},
    space::Pilot,
    Face, Wish,
};

/// Degrees a second.
const LOOK_SPEED: f32 = 360.0;
/// Metres above a cube that clear its hills and plants.
const CRUISING: f64 = 22.0;
/// Metres from which it digs a block that it wants, and at which it stands by a chest.
const DIGGING_RANGE: f64 = 4.2;
const CHEST_RANGE: f64 = 2.8;
/// Blocks around it among which it looks for one.
const SIGHT: i32 = 32;
/// Frames between the things that it does in the bag window.
const PAUSE: u32 = 20;

#[derive(Default)]
pub(crate) struct Seeker {
    /// The block that it is after.
    block: Option<IVec3>,
    frames_in_bag: u32,
}

impl Seeker {
    /// The frames after which a headless run that is given no count gives up: half an hour.
    pub const FRAMES: u64 = 108_000;

    /// The actions to hold in a step of `dt` seconds. `is_covered` says that an overlay is open.
    pub fn think(
        &mut self,
        link: &GalaxyLink,
        is_covered: bool,
        dt: f32,
        events: &mut Vec<InputEvent>,
    ) -> Intent {
        let wish = link.with(|voyage| {
            let deed = voyage.next_objective()?.deed;
            if deed == Deed::Craft {
                self.craft(&voyage.next_recipe, is_covered, events);
            }
            if is_covered {
                return None;
            }
            self.wish(voyage, dt)
        });
        as_input(wish.flatten().unwrap_or_default(), events)
    }

    fn craft(&mut self, recipe: &str, is_in_bag: bool, events: &mut Vec<InputEvent>) {
        self.frames_in_bag += 1;
        let turn = self.frames_in_bag % (3 * PAUSE);
        if turn == if is_in_bag { 0 } else { PAUSE } {
            events.extend([InputEvent::Press(Action::Bag), InputEvent::Release(Action::Bag)]);
        } else if turn == 2 * PAUSE && is_in_bag {
            events.push(InputEvent::Click(format!("craft-{recipe}")));
        }
    }

    fn wish(&mut self, voyage: &mut Voyage, dt: f32) -> Option<Wish> {
        let objective = voyage.next_objective()?.clone();
        let eye = voyage.traveller.camera().position;
        match objective.deed {
            Deed::Craft => None,
            Deed::Gather => {
                let (item, ground) = (objective.item_kind()?, voyage.ground()?);
                let block = ground.blocks().for_item(item.id().as_str())?;
                if self.block.is_none_or(|at| ground.block(at) != block) {
                    let here = eye.floor().as_ivec3();
                    let side = 2 * SIGHT + 1;
                    let around = (0..side.pow(3)).map(|at| {
                        here + IVec3::new(at % side, at / side % side, at / side / side) - SIGHT
                    });
                    let found = around.filter(|&at| ground.block(at) == block);
                    self.block = found.min_by_key(|at| at.distance_squared(here));
                }
                go_to(middle(self.block?).as_dvec3(), true, voyage, dt)
            }
            Deed::FindRuin => {
                let chest = chest_cell(voyage.ground()?)?;
                go_to(middle(chest).as_dvec3(), false, voyage, dt)
            }
            Deed::Land | Deed::DigCore => {
                let target = voyage.nearest_of_kind(&objective.kind)?;
                if objective.deed == Deed::DigCore && voyage.frame() == target {
                    let up = Face::of(eye.as_vec3()).up().as_dvec3();
                    return go_to(up * 1.5 + DVec3::splat(0.5).reject_from(up), true, voyage, dt);
                }
                let Voyage { galaxy, time, traveller, sites, .. } = voyage;
                let ground = sites.ground(traveller.reference()).map(|world| &**world);
                Pilot { target }.think(traveller, (galaxy, *time), ground, dt)
            }
        }
    }
}

/// Flies up, across and down to a point of the reference body, and digs what is in the way.
fn go_to(point: DVec3, digs_it: bool, voyage: &mut Voyage, dt: f32) -> Option<Wish> {
    if voyage.traveller.walker().is_some() {
        return Some(Wish { fly: true, ..Wish::default() });
    }
    let camera = voyage.traveller.camera();
    let (eye, up) = (camera.position, Face::of(camera.position.as_vec3()).up().as_dvec3());
    let cruising = f64::from(voyage.galaxy.body(voyage.frame())?.size) / 2.0 + CRUISING;
    // Along the middle of a column of blocks, digging ahead always opens the way.
    let to_column = (eye.floor() + 0.5 - eye).reject_from(up);
    let across = (point - eye).reject_from(up);
    let has_arrived = point.distance(eye) < if digs_it { DIGGING_RANGE } else { CHEST_RANGE };
    let (course, metres) = if has_arrived {
        (point - eye, 0.0)
    } else if (across - to_column).length() < 1.5 {
        let rise = (point - eye).dot(up);
        (to_column + up * 1.2 * rise.signum(), rise.abs())
    } else if eye.dot(up) < cruising - 2.0 {
        (to_column + up * 1.2, cruising - eye.dot(up))
    } else {
        let way = across + up * (cruising - eye.dot(up));
        (way, way.length())
    };

    let off = (camera.rotation * DVec3::Z).angle_between(course).to_degrees();
    let mut input =
        voyage.traveller.turn_towards((&voyage.galaxy, voyage.time), course, LOOK_SPEED * dt);
    // It lets go in time to drift to a stop.
    input.forward = f32::from(off < 10.0 && metres > voyage.velocity.length() / 4.0);
    let hands = voyage.traveller.hands();
    let is_blocked = hands.aim(voyage.ground()?, 2.0).is_some();
    let dig = off < 10.0 && if has_arrived { digs_it } else { is_blocked };
    Some(Wish { input, dig, ..Wish::default() })
}
