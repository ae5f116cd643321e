//! Opening the bag window, starting with many item files, and pickups among many collectors.

use crate::{
    meter::{measure, percentile},
    support::*,
};
use criterion::Criterion;
use fyrox::core::algebra::Vector3;
use fyrox_stagehand::inventory::{BagHotkey, Collector, ItemKind, Pickup, MAX_SLOTS};
use std::{fs, path::Path, time::Instant};

pub fn items(c: &mut Criterion) -> Vec<String> {
    let [small, huge] = [36, MAX_SLOTS].map(|slots| open_window(c, slots) / 1e6);
    let [few, many] = [2_000, 20_000].map(start_up);
    let [one, hundred] = [1, 100].map(|collectors| pickups(c, collectors) / 1e6);
    vec![
        format!("a full window opens in {small:.2} ms with 36 slots, {huge:.2} ms with 65,536 ({:.2}x)", huge / small),
        format!("start-up takes {few:.0} ms with 2,000 items, {many:.0} ms with 20,000 ({:.1}x)", many / few),
        format!("10,000 pickups take {one:.2} ms a frame with 1 collector, {hundred:.2} ms with 100 ({:.2}x)", hundred / one),
    ]
}

/// Opens it, runs the frames that lay it out, and closes it.
fn open_window(c: &mut Criterion, slots: usize) -> f64 {
    let mut stage = Stage::bare();
    let player = stage.kit.inventories.player();
    player.lock().resize(slots).unwrap();
    assert_eq!(player.lock().add(&ItemKind::new("stone", 64).unwrap(), 64 * slots as u32), 0);
    let node = stage.add(named("").with_script(BagHotkey::default()));
    measure(c, &format!("items/window/{slots}"), || {
        for (open, frames) in [(true, 3), (false, 1)] {
            *stage.graph().try_get_script_of_mut::<BagHotkey>(node).unwrap().open = open;
            stage.steps(frames);
        }
    })
}

/// The median milliseconds from the engine's scan of the project until an item is found by its id.
/// Every second item has a base.
fn start_up(count: usize) -> f64 {
    let project = tempfile::Builder::new().prefix(".bench-project").tempdir_in(".").unwrap();
    let folder = Path::new(project.path().file_name().unwrap());
    for number in 0..count {
        let base = format!(r#"base: "{}/{}.item""#, folder.display(), number & !1);
        let rest =
            if number % 2 == 1 { &base } else { r#"name: "Thing", data: {"Value": (coins: 3)}"# };
        fs::write(
            folder.join(format!("{number}.item")),
            format!(r#"(id: "item{number}", {rest})"#),
        )
        .unwrap();
    }
    let start = |_| {
        let mut stage = Stage::bare();
        let registry = stage.run.engine.resource_manager.state().resource_registry.clone();
        registry.lock().set_path(folder.join("resources.registry"));
        let began = Instant::now();
        stage.run.open_project();
        stage.steps(1);
        assert!(stage.kit.inventories.item(&format!("item{}", count - 1)).is_some());
        began.elapsed().as_secs_f64() * 1000.0
    };
    // The first start writes the .meta files.
    percentile(&mut (0..4).map(start).skip(1).collect::<Vec<_>>(), 50)
}

/// The collectors stand among the pickups, and reach none.
fn pickups(c: &mut Criterion, collectors: usize) -> f64 {
    let mut stage = Stage::bare();
    let place = |number: usize, side: usize| {
        Vector3::new((number % side) as f32, (number / side) as f32, 0.0) * 300.0 / side as f32
    };
    for number in 0..10_000 {
        let node = stage.add(named("").with_script(Pickup::default()));
        stage.graph()[node].set_position(place(number, 100));
    }
    for number in 0..collectors {
        let node = stage.add(named("").with_script(Collector::default()));
        stage.graph()[node].set_position(place(number, 10) + Vector3::new(1.5, 1.5, 0.0));
    }
    stage.steps(3);
    measure(c, &format!("items/pickups/{collectors}"), || stage.steps(1))
}
