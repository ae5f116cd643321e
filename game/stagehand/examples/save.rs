//! A section of a save, which is written when the game quits and read when it starts.

mod stage;

use fyrox_stagehand::save::{SaveLayout, SaveSlot, Section};
use stage::*;

/// Runs the example.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A game would use `save::user_data_dir("my-game")`.
    let folder = tempfile::tempdir()?;
    for launch in 1..=3 {
        let (mut run, kit) = engine();
        kit.saves.open(folder.path(), SaveLayout::new(3).section::<Diary>(), SaveSlot(1));
        run.step();
        let visits = kit
            .saves
            .with(|saves| saves.get_mut::<Diary>().map(Diary::visit))
            .ok_or("no saves")??;
        println!("This is visit {visits}.");
        assert_eq!(visits, launch);
    }
    Ok(())
}

#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
struct Diary {
    visits: u32,
}

impl Diary {
    fn visit(&mut self) -> u32 {
        self.visits += 1;
        self.visits
    }
}

impl Section for Diary {
    const NAME: &'static str = "diary";
    const VERSION: u32 = 1;
}
