//! Turns the wishes of `cubeworld`'s bot into ordinary input.

use super::Expedition;
use crate::input::{Action, InputEvent, Intent};

#[derive(Default)]
pub(crate) struct Bot(Option<cubeworld::Bot>);

impl Bot {
    /// The frames of a headless run that is given no count: two minutes.
    pub const FRAMES: u64 = 7200;

    /// The actions to hold in a step of `dt` seconds. A turn of the view is added to `events`.
    pub fn think(
        &mut self,
        expedition: &Expedition,
        seed: u64,
        dt: f32,
        events: &mut Vec<InputEvent>,
    ) -> Intent {
        let bot = self.0.get_or_insert_with(|| cubeworld::Bot::new(seed));
        let wish = expedition
            .with(|ground| bot.think(&ground.walker, &ground.world, dt))
            .unwrap_or_default();
        let look = [wish.input.yaw_degrees, wish.input.pitch_degrees];
        events.extend((look != [0.0; 2]).then_some(InputEvent::Look(look)));
        let mut intent = Intent::default();
        intent.set(Action::Forward, wish.input.forward > 0.0);
        intent.set(Action::Jump, wish.input.jump);
        intent.set(Action::Break, wish.dig);
        intent.set(Action::Place, wish.place);
        intent
    }
}
