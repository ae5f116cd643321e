//! An hour of each mode, played by the bot.

use crate::{heap::live_bytes, play::Play};
use sixfold::{
    input::InputEvent,
    run::{Mode, Options},
};

const SECONDS_IN_TEN_MINUTES: u32 = 600;

pub fn an_hour_of_each_mode() {
    for mode in [Mode::Arena, Mode::Galaxy] {
        let saves = tempfile::tempdir().unwrap();
        let path = saves.path().join("report.json");
        let options = Options {
            mode: Some(mode),
            autoplay: true,
            frames: Some(u64::from(6 * SECONDS_IN_TEN_MINUTES * 60) + 2),
            report: Some(path.clone()),
            ..Options::default()
        };
        let mut play = Play::with(options, saves);
        let heap = [(); 6].map(|()| {
            for _ in 0..SECONDS_IN_TEN_MINUTES {
                // The bot plays again only after a death.
                if play.status() == "Game+Outcome" {
                    play.run.send(InputEvent::Click("retry".to_owned()));
                }
                play.steps(60);
            }
            live_bytes() as f64 / 1e6
        });
        while play.run.step() {}
        play.run.finish().unwrap();
        let report: serde_json::Value =
            serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        println!(
            "{mode:?}: heap every ten minutes, in MB: {heap:.2?}; {} retries, {} blocks broken; errors {}, warnings {}",
            report["arena"]["retries"], report["galaxy"]["blocks_broken"], report["errors"], report["warnings"]
        );
        assert_eq!(report["errors"], serde_json::json!([]));
    }
}
