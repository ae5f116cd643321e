use super::*;
use serde_json::json;

fn data(json: &str) -> StackData {
    json.parse().unwrap()
}

fn marked(mark: u32) -> ItemKind {
    stone().with_data(StackData::default().with("mark", mark).unwrap())
}

/// Each slot as its count, and its mark if it has one.
fn marks(inventory: &Inventory) -> String {
    let word = |at| match inventory.get(SlotIndex(at)) {
        Some(stack) => match stack.data().get::<u32>("mark") {
            Some(mark) => format!("{}#{mark}", stack.count()),
            None => stack.count().to_string(),
        },
        None => ".".into(),
    };
    inventory.all().map(word).collect::<Vec<_>>().join(" ")
}

fn mixed() -> Inventory {
    let mut inventory = Inventory::new(5, 0).unwrap();
    for (item, count) in [(marked(2), 5), (stone(), 6), (marked(1), 7), (marked(2), 3)] {
        inventory.add_exactly(&item, count).unwrap();
    }
    inventory
}

#[test]
fn stacks_merge_only_with_equal_data_and_counting_and_taking_ignore_it() {
    let mut inventory = mixed();
    assert_eq!(marks(&inventory), "8#2 6 7#1 . .");
    assert_eq!((inventory.count(&stone()), inventory.count(&marked(9))), (21, 21));
    assert_eq!(inventory.take(&marked(1), 10), 0);
    assert_eq!(marks(&inventory), ". 4 7#1 . .");
}

#[test]
fn data_survives_a_split_a_swap_a_sort_a_send_and_a_transfer() {
    let (mut inventory, mut chest) = (mixed(), Inventory::new(3, 0).unwrap());
    inventory.split(SlotIndex(0), 3);
    let drag = inventory.drag(SlotIndex(1)).unwrap();
    assert_eq!(inventory.drop_on(&drag, SlotIndex(2)), Dropped::Swapped);
    assert_eq!(marks(&inventory), "5#2 7#1 6 3#2 .");
    inventory.sort(0..5);
    assert_eq!(marks(&inventory), "6 7#1 8#2 . .");
    inventory.send_to(SlotIndex(2), &mut chest);
    inventory.transfer(&stone(), 8, &mut chest).unwrap();
    assert_eq!([marks(&inventory), marks(&chest)], [". 5#1 . . .", "8#2 6 2#1"]);
}

#[test]
fn a_program_that_moves_a_stack_by_its_kind_and_count_keeps_the_data() {
    let (mut inventory, mut chest) = (mixed(), Inventory::new(1, 0).unwrap());
    let stack = inventory.take_from(SlotIndex(2), 4).unwrap();
    assert_eq!(chest.add(stack.item(), stack.count()), 0);
    assert_eq!(marks(&chest), "4#1");
}

#[test]
fn a_transfer_that_does_not_fit_whole_moves_nothing() {
    let (mut inventory, mut chest) = (mixed(), Inventory::new(2, 0).unwrap());
    assert_eq!(
        inventory.transfer(&stone(), 16, &mut chest),
        Err(Shortfall::NoRoom("stone".into(), 2))
    );
    assert_eq!([marks(&inventory), marks(&chest)], ["8#2 6 7#1 . .", ". ."]);
}

#[test]
fn a_save_keeps_the_data_of_stacks_that_are_unknown_or_have_no_slot() {
    let text = serde_json::to_string(&mixed().save()).unwrap();
    let mut small = Inventory::new(1, 0).unwrap();
    small.load(&serde_json::from_str(&text).unwrap(), |_| None);
    small.load(&small.save(), lookup);
    let mut large = Inventory::new(5, 0).unwrap();
    large.load(&small.save(), lookup);
    assert_eq!(marks(&large), "6 7#1 8#2 . .");
}

#[test]
fn equal_values_are_equal_data_however_they_were_written() {
    let built = StackData::default().with("b", 0.1_f32).unwrap().with("a", 7.0).unwrap();
    assert_eq!(built, data(r#"{ "a": 7, "b": 0.1, "c": null }"#));
    assert_eq!(
        (built.get::<u8>("a"), built.get::<String>("a"), built.get::<u8>("c")),
        (Some(7), None, None)
    );
    assert_eq!(built.with("a", None::<u8>).unwrap().with("b", f32::NAN), Ok(StackData::default()));
    for number in [0.1 + 0.2, 1.0 / 3.0, 2.2250738585072014e-308, 1e300] {
        let data = StackData::default().with("n", number).unwrap();
        assert_eq!(
            serde_json::from_value::<StackData>(json!(data)).unwrap().get("n"),
            Some(number)
        );
    }
}

#[test]
fn data_past_its_limits_or_with_no_fields_is_refused() {
    let none = StackData::default();
    assert_eq!(none.with("t", "x".repeat(4088)).unwrap().to_string().len(), MAX_STACK_DATA_BYTES);
    assert_eq!(none.with("t", "x".repeat(4089)), Err(StackDataError::TooLarge(4097)));
    let nested = |levels| {
        format!(r#"{{"deep": {}{}}}"#, "[".repeat(levels), "]".repeat(levels)).parse::<StackData>()
    };
    assert!(nested(16).is_ok() && nested(100_000).is_err());
    assert_eq!(nested(17), Err(StackDataError::TooDeep("deep".into())));
    assert!(matches!(StackData::of(&5), Err(StackDataError::WrongForm(_))));
}

#[test]
fn a_stack_watcher_tells_what_each_slot_held_before_and_after() {
    let (mut inventory, mut watcher) = (mixed(), StackWatcher::default());
    assert_eq!(watcher.changes(&inventory).len(), 3);
    inventory.set_data(SlotIndex(2), data(r#"{"mark": 4}"#));
    let [change] = &watcher.changes(&inventory)[..] else { panic!("one slot changed") };
    let mark =
        |stack: &Option<Stack>| stack.as_ref().and_then(|stack| stack.data().get::<u32>("mark"));
    assert_eq!(
        (change.slot, mark(&change.before), mark(&change.after)),
        (SlotIndex(2), Some(1), Some(4))
    );
    inventory.resize(2).unwrap();
    let [change] = &watcher.changes(&inventory)[..] else { panic!("one slot went") };
    assert_eq!((mark(&change.before), &change.after), (Some(4), &None));
}
