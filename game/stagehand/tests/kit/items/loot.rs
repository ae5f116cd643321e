use super::*;
use fyrox_stagehand::Random;

fn game_with(tables: &[(&str, &str)]) -> Game {
    let project = project();
    tables.iter().for_each(|(name, text)| project.write(&format!("{name}.loot"), text));
    Game::of(project, tempfile::tempdir().unwrap())
}

const GEAR: &str = r#"(entries: [
    (item: "~/sword.item", min: 2, data: [(name: "damage", min: 4, max: 6)]),
    (item: "~/coin.item", weight: 2, min: 0, max: 30),
    (weight: 2)])"#;
const BOSS: &str = r#"(min_picks: 0, max_picks: 3,
    entries: [(table: "~/gear.loot", min: 1, max: 2), (item: "~/log.item", weight: 3), (item: "~/key.item", weight: 0)],
    always: [(item: "~/potion.item", min: 5), (table: "~/gear.loot")])"#;

#[test]
fn rolls_match_the_odds_that_the_inspector_shows_and_keep_to_their_ranges() {
    let game = game_with(&[("gear", GEAR), ("boss", BOSS)]);
    let (table, mut random) = (game.file::<LootTable>("boss.loot"), Random::default());
    random.set_seed(1);
    let rolls: Vec<Vec<Stack>> = (0..5000).map(|_| game.items.roll(&table, &mut random)).collect();
    let odds = table.unwrap().data_ref().odds.clone();
    for id in ["sword", "coin", "log", "potion", "key"] {
        let count = |roll: &Vec<Stack>| {
            roll.iter().filter(|it| it.item().id().as_str() == id).map(Stack::count).sum::<u32>()
        };
        let chance = rolls.iter().filter(|roll| count(roll) > 0).count() as f64 / 5000.0;
        let average = f64::from(rolls.iter().map(count).sum::<u32>()) / 5000.0;
        assert!((chance - odds.chance(id)).abs() < 0.02, "{id}: {chance} against {odds}");
        assert!(
            (average - odds.average(id)).abs() <= 0.05 * average,
            "{id}: {average} against {odds}"
        );
    }
    assert!(odds.to_string().starts_with("potion: 100.0%, 5.00 on average\n"), "{odds}");
    let swords = rolls.iter().flatten().filter(|stack| *stack.item() == game.kind("sword"));
    let data: std::collections::BTreeSet<String> =
        swords.map(|sword| sword.data().to_string()).collect();
    assert_eq!(
        Vec::from_iter(data),
        [4, 5, 6].map(|damage| format!(r#"{{"damage":{damage},"wear":0}}"#))
    );
    assert!(rolls.iter().flatten().all(|stack| stack.count() <= stack.item().limit()));
}

#[test]
fn a_script_rolls_the_same_loot_from_the_same_seed() {
    let mut game = game_with(&[("gear", GEAR), ("boss", BOSS)]);
    let mut roll = |seed| {
        game.stage.kit.random.set_seed(seed);
        let table = game.file("boss.loot");
        game.stage.act(move |ctx| [(); 9].map(|()| LootTable::roll(&table, ctx)))
    };
    assert_eq!(roll(5), roll(5));
    assert_ne!(roll(5), roll(6));
}

#[test]
fn rings_deep_chains_and_huge_rolls_are_named_and_give_nothing() {
    let nest = |next: &str, times| {
        format!(r#"(always: [(item: "~/coin.item"), (table: "~/{next}.loot", min: {times})])"#)
    };
    let mut tables = vec![
        ("a".to_owned(), nest("b", 1)),
        ("b".to_owned(), nest("a", 1)),
        ("own".to_owned(), nest("own", 1)),
        ("huge".to_owned(), nest("large", 1000)),
        ("large".to_owned(), nest("level8", 1000)),
        ("level8".to_owned(), r#"(always: [(item: "~/coin.item")])"#.to_owned()),
    ];
    tables.extend(
        (0..8).map(|level| (format!("level{level}"), nest(&format!("level{}", level + 1), 1))),
    );
    let mut game = game_with(
        &tables.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect::<Vec<_>>(),
    );
    let mistakes = game.project.check();
    for (line, start) in mistakes.iter().zip([
        "~/a.loot: field always, row 2: ~/b.loot leads back to this table",
        "~/b.loot: field always, row 2: ~/a.loot leads back to this table",
        "~/huge.loot: field entries or always: one roll could come to more than 100000",
        "~/level0.loot: field always, row 2: its table has a mistake, leads back to this one, or makes more than 8 levels",
        "~/own.loot: field always, row 2: ~/own.loot leads back to this table",
    ]) {
        assert!(line.starts_with(start), "{line}");
    }
    assert_eq!(mistakes.len(), 5, "{mistakes:#?}");
    let stacks = ["a", "a", "huge", "level0", "level1"].map(|name| {
        game.items.roll(&game.file(&format!("{name}.loot")), &mut Random::default()).len()
    });
    assert_eq!(stacks, [0, 0, 0, 0, 8]);
    assert_eq!(game.stage.logged(&format!("{}/a.loot: field", game.project.name())).len(), 1);
}
