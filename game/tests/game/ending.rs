use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    plugin::{error::GameResult, Plugin, PluginContext},
};
use fyrox_stagehand::{
    runner::{Options, Runner},
    Stagehand,
};

#[derive(Visit, Reflect, Debug, Clone, Default)]
struct Leaver {
    updates: u32,
}

impl Plugin for Leaver {
    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.updates += 1;
        if self.updates == 5 {
            ctx.loop_controller.exit();
        }
        Ok(())
    }
}

#[test]
fn a_plugin_that_ends_the_engines_loop_still_gets_a_whole_report() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut options = Options::default();
    options.save_dir = Some(folder.path().to_owned());
    options.report = Some(folder.path().join("report.json"));
    let run = Runner::new("Leaver", Stagehand::default()).headless(options, |setup| {
        setup.engine.add_plugin(Leaver::default());
        Ok(())
    });
    let mut run = run.unwrap();
    while run.step() {}
    run.finish().unwrap();
    let report = std::fs::read(folder.path().join("report.json")).unwrap();
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&report).unwrap()["frames"], 4);
}
