use crate::support::*;
use fyrox::{graph::SceneGraph, gui::text::Text};
use fyrox_stagehand::{
    monitor::{Figures, Link, SizeTweak},
    pool::PoolRow,
};

#[test]
fn a_stale_half_written_or_foreign_message_is_ignored() {
    let [ours, theirs] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (mut game, mut editor) = (Link::game(ours.path()), Link::editor(ours.path()));
    let file = ours.path().join("game.json");
    assert_eq!(editor.receive::<u32>(), None);
    game.send(&1).unwrap();
    let old = std::fs::read(&file).unwrap();
    game.send(&2).unwrap();
    assert_eq!([editor.receive::<u32>(), editor.receive()], [Some(2), None]);

    game.send(&3).unwrap();
    let new = std::fs::read(&file).unwrap();
    let mut other = Link::game(theirs.path());
    (0..9).for_each(|_| other.send(&9).unwrap());
    let foreign = std::fs::read(theirs.path().join("game.json")).unwrap();
    let cut = (0..new.len()).map(|length| &new[..length]);
    for bytes in cut.chain([&old[..], &foreign, b"[1, 2]", b"\xff\xfe"]) {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(editor.receive::<u32>(), None);
    }
    std::fs::write(&file, new).unwrap();
    assert_eq!(editor.receive(), Some(3));
}

#[test]
fn the_game_sends_its_figures_and_takes_sizes_for_the_right_prefab_or_none() {
    let [first, second, unpooled] = ["First", "Second", "Unpooled"].map(plain);
    let mut stage = Stage::new(vec![PoolRow::new(&first, 2), PoolRow::new(&second, 2)]);
    stage.spawn(&second);
    let folder = tempfile::tempdir().unwrap();
    let mut editor = Link::editor(folder.path());
    editor
        .send(
            &[&unpooled, &second]
                .map(|prefab| SizeTweak { prefab: prefab.resource_uuid(), size: 7 }),
        )
        .unwrap();
    stage.kit.monitor.connect(folder.path());
    stage.steps(1);
    let figures: Figures = editor.receive().unwrap();
    assert_eq!(
        (figures.pools[1].prefab_id, figures.pools[1].counts.active),
        (second.resource_uuid(), 1)
    );
    let sizes: Vec<_> = stage
        .pools()
        .stats()
        .iter()
        .map(|pool| (pool.counts.size, pool.counts.instances))
        .collect();
    assert_eq!(sizes, [(2, 2), (7, 7)]);

    let path = folder.path().to_owned();
    drop(folder);
    stage.kit.monitor.connect(&path);
    stage.steps(2);
    assert!(!path.exists() && stage.pools().spawn(&first).go().is_ok());
}

#[test]
fn the_overlay_shows_the_pools_and_goes_away() {
    let thing = plain("Thing");
    let mut stage = Stage::new(vec![PoolRow::new(&thing, 0)]);
    stage.spawn(&thing);
    let column = |stage: &mut Stage, name: &str| {
        stage.steps(2);
        let ui = stage.run.engine.user_interfaces.first();
        ui.find_by_name_from_root(name).map(|(_, widget)| widget.cast::<Text>().unwrap().text())
    };
    stage.kit.monitor.toggle_overlay();
    assert_eq!(column(&mut stage, "monitor-Pool").unwrap(), "Pool\nThing  (short)");
    assert_eq!(column(&mut stage, "monitor-Grown").unwrap(), "Grown\n1");
    stage.kit.monitor.toggle_overlay();
    assert_eq!(column(&mut stage, "monitor-Pool"), None);
}
