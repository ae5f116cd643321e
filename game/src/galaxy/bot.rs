//! Turns the wishes of `cubeworld`'s bot and pilot into ordinary input.

use super::{voyage::Voyage, GalaxyLink};
use crate::input::{Action, InputEvent, Intent};
use cubeworld::{
    space::{Pilot, Role},
    Wish,
};

/// Seconds that the bot stays on a planet, and on a moon.
const STAY: [f32; 2] = [45.0, 90.0];

/// Digs and builds for a while, flies to a moon and builds where it lands, flies back, and so on.
#[derive(Default)]
pub(crate) struct Bot {
    on_foot: Option<cubeworld::Bot>,
    pilot: Option<Pilot>,
    stayed: f32,
}

impl Bot {
    /// The frames of a headless run that is given no count: two minutes.
    pub const FRAMES: u64 = 7200;

    /// The actions to hold in a step of `dt` seconds. A turn of the view is added to `events`.
    pub fn think(
        &mut self,
        link: &GalaxyLink,
        seed: u64,
        dt: f32,
        events: &mut Vec<InputEvent>,
    ) -> Intent {
        let wish = link.with(|voyage| self.wish(voyage, seed, dt)).flatten().unwrap_or_default();
        as_input(wish, events)
    }

    fn wish(&mut self, voyage: &mut Voyage, seed: u64, dt: f32) -> Option<Wish> {
        let (galaxy, traveller, frame) = (&voyage.galaxy, &voyage.traveller, voyage.frame());
        let on_moon = galaxy.body(frame).is_some_and(|body| body.role == Role::Moon);
        self.stayed += dt;
        if self.pilot.is_none()
            && (self.stayed > STAY[usize::from(on_moon)] || traveller.walker().is_none())
        {
            let role = if on_moon { Role::Planet } else { Role::Moon };
            let distance = |at| voyage.locate(at).position.distance(traveller.position());
            let bodies = galaxy.bodies_of(frame.system).filter(|(_, body)| body.role == role);
            let target =
                bodies.map(|(at, _)| at).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            self.pilot =
                Some(Pilot { target: target.unwrap_or(traveller.nearest(galaxy, voyage.time)) });
        }
        let ground = voyage.sites.ground(frame).map(|world| &**world);
        if let Some(pilot) = self.pilot {
            let wish = pilot.think(traveller, (galaxy, voyage.time), ground, dt);
            (self.pilot, self.stayed, self.on_foot) = (wish.map(|_| pilot), 0.0, None);
            return wish;
        }
        let bot = self.on_foot.get_or_insert_with(|| {
            if on_moon {
                cubeworld::Bot::settled(seed)
            } else {
                cubeworld::Bot::new(seed)
            }
        });
        Some(bot.think(traveller.walker()?, ground?, dt))
    }
}

/// Adds a wish's turn and taps to `events`, and returns what it holds.
pub(super) fn as_input(wish: Wish, events: &mut Vec<InputEvent>) -> Intent {
    let look = [wish.input.yaw_degrees, wish.input.pitch_degrees];
    events.extend((look != [0.0; 2]).then_some(InputEvent::Look(look)));
    let taps = [(Action::Break, wish.dig), (Action::Place, wish.place), (Action::Fly, wish.fly)];
    for (action, _) in taps.into_iter().filter(|(_, wanted)| *wanted) {
        events.extend([InputEvent::Press(action), InputEvent::Release(action)]);
    }
    let mut intent = Intent::default();
    intent.set(Action::Forward, wish.input.forward > 0.0);
    intent.set(Action::Jump, wish.input.jump);
    intent
}
