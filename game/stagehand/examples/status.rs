//! A status is a script. This one waits a second, and then asks for the next.

mod stage;

use fyrox_stagehand::{
    status::{Status, StatusEntry, StatusManager},
    status_script,
};
use stage::*;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider)]
#[type_uuid(id = "5d1c8a40-72be-4c0f-9e31-0b6a4f7de005")]
struct Slide {
    next: String,
}

impl Status for Slide {
    fn create(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let next = self.next.clone();
        ctx.routines().start(|routine| async move {
            routine.real_seconds(1.0).await;
            routine.with(|world| world.statuses().change(&next));
        });
        Ok(())
    }
}

status_script!(Slide);

/// Runs the example.
pub fn main() {
    let (mut run, kit) = engine();
    let mut scene = Scene::new();
    let mut manager = BaseBuilder::new();
    let statuses = [("Title", "Demo"), ("Demo", "Title")].map(|(name, next)| StatusEntry {
        name: name.into(),
        node: PivotBuilder::new(node(Slide { next: next.into() }))
            .build(&mut scene.graph)
            .to_base(),
    });
    manager = statuses.iter().fold(manager, |manager, status| manager.with_child(status.node));
    PivotBuilder::new(manager.with_script(StatusManager::new(statuses.into(), "Title")))
        .build(&mut scene.graph);
    run.engine.scenes.add(scene);

    run.steps(150);
    println!("{:?}", kit.statuses.history());
    assert_eq!(kit.statuses.history(), ["Title", "Demo", "Title"]);
}
