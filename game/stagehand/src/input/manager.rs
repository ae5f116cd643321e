//! The script that gives a game its input map.

use super::{ControlAccess, InputMap, InputMapResource};
use crate::macros::derives::*;
use fyrox::{
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

script! {
    /// Sets the input map, which then lasts across scenes. Put it in the boot scene or the first level.
    #[non_exhaustive]
    InputManager "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb005" {
        /// An .input file. Empty means the kit's own, with the axis move and the action jump.
        #[reflect(tag = "start")]
        map: Option<InputMapResource>,
        /// With 1, every device is the player's. With more, each device joins by a press.
        #[reflect(min_value = 1.0, max_value = 8.0, step = 1.0)]
        #[reflect(tag = "start")]
        players: u32 = 1,
    }
}

impl ScriptTrait for InputManager {
    /// Before any script's `on_start`, which may read an action.
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let controls = ctx.controls();
        if !controls.state().manager.take_charge("InputManager", ctx) {
            return Ok(());
        }
        controls.set_most_players(*self.players as usize);
        match &*self.map {
            Some(file) => {
                let mut state = controls.state();
                state.map_file = Some((file.clone(), None));
                state.follow_map_file(ctx.resource_manager);
            }
            None => controls.set_map(InputMap::default()),
        }
        Ok(())
    }
}
