//! An input map turns a stick and a key into typed actions, and the player rebinds one.

mod stage;

use fyrox_stagehand::{actions, input::InputManager};
use serde_json::json;
use stage::*;

actions! {
    /// Two of the names in the kit's own map.
    Hero {
        Move = "move",
        Jump = "jump",
    }
}

/// Runs the example.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut run, kit) = engine();
    play(&mut run, node(InputManager::default()));
    run.step();

    kit.controls.rebind(Hero::Jump, "KeyZ")?;
    kit.controls.send(json!({"control": "LeftStick", "value": [1, 0]}))?;
    kit.controls.send(json!({"control": "KeyZ", "down": true}))?;
    run.step();

    // A script gets the same from `ctx.controls().player(0)`.
    let player = kit.controls.player(0);
    println!("Press {} to jump.", player.prompt(Hero::Jump));
    assert!(player.pressed(Hero::Jump) && player.vector(Hero::Move).x == 1.0);
    Ok(())
}
