//! A sound effect, at the player's volume. With no window, the mix is read by hand.

mod stage;

use fyrox_sound::buffer::{DataSource, SoundBufferResource, SoundBufferResourceExtension};
use stage::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1c8a40-72be-4c0f-9e31-0b6a4f7de006")]
struct Bell {
    ring: Option<SoundBufferResource>,
}

impl ScriptTrait for Bell {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.audio().play(&self.ring, 1.0);
        Ok(())
    }
}

/// Runs the example.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut run, kit) = engine();
    let samples = (0..22_050).map(|at| (at as f32 * 0.06).sin()).collect();
    let tone = DataSource::Raw { sample_rate: 44_100, channel_count: 1, samples };
    let ring = Some(SoundBufferResource::new_generic(tone).map_err(|_| "not a sound")?);
    kit.audio.set_volumes(0.6, 0.5);
    play(&mut run, node(Bell { ring }));
    run.steps(2);

    let mut mix = vec![(0.0, 0.0); 4410];
    kit.audio.mix(&mut mix);
    let loudest = mix.iter().map(|(left, _)| left.abs()).fold(0.0, f32::max);
    println!("The loudest sample is {loudest:.2}.");
    assert!(0.1 < loudest && loudest <= 0.5);
    Ok(())
}
