//! A game shows its own words for one of the kit's sentences, and outlines all its texts.

mod stage;

use fyrox_stagehand::text::{Language, TextStyle, Words, WordsResource};
use stage::*;

/// Runs the example.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut run, kit) = engine();
    // In a project this is a .words file, made in the asset browser.
    let mut words = Words::default();
    let slot = words.sentences.iter_mut().find(|sentence| sentence.from == "Slot {0}");
    slot.ok_or("the kit has no such sentence")?.to = "Ячейка {0}".to_owned();
    let mut language = Language::default();
    *language.words = Some(WordsResource::new_embedded(words));
    let mut style = TextStyle::default();
    *style.outline_width = 0.08;
    play(&mut run, node(language).with_script(style));
    run.step();

    let shown = kit.screens.say("Slot {0}", &[&2]);
    println!("{shown}");
    assert_eq!(shown, "Ячейка 2");
    Ok(())
}
