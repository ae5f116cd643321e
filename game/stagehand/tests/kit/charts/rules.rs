use super::*;
use fyrox_stagehand::chart::Value;

#[test]
fn delays_end_at_their_own_times_however_long_the_step() {
    let text = r#"(variables: [(name: "laps", value: Whole(0))], states: [
        (name: "A", transitions: [(after: 0.25, to: "B")]),
        (name: "B", transitions: [(after: 0.5, to: "A", actions: [Set("laps", "laps + 1")])]),
    ])"#;
    let (mut coarse, mut fine) = (trace(text), trace(text));
    coarse.advance(7.8);
    (0..468).for_each(|_| fine.advance(1.0 / 60.0));
    for trace in [coarse, fine] {
        assert_eq!((trace.current(), trace.get("laps")), (vec!["B"], Some(&Value::Whole(10))));
    }
}

#[test]
fn a_hold_keeps_the_last_event_until_it_is_ready_and_force_breaks_it() {
    let text = r#"(states: [
        (name: "Swing", hold: UntilReady, transitions: [
            (on: "jump", to: "Jump"), (on: "dash", to: "Dash"), (on: "hit", to: "Hurt", force: true),
        ]),
        (name: "Jump"), (name: "Dash"), (name: "Hurt"),
    ])"#;
    let mut patient = trace(text);
    patient.send("jump");
    patient.send("dash");
    let mut forced = patient.clone();
    assert!(patient.is_in("Swing"));
    patient.ready();
    forced.send("hit");
    forced.ready();
    assert_eq!([patient.current(), forced.current()], [["Dash"], ["Hurt"]]);
}

#[test]
fn guards_compare_variables_time_and_states() {
    let holds = |guard: &str| {
        let mut trace = trace(&format!(
            r#"(variables: [(name: "health", value: Number(0.3)), (name: "ammo", value: Whole(2)),
                (name: "armed", value: Flag(true)), (name: "mood", value: Text("angry"))],
            states: [(name: "Left hand", transitions: [(on: "ask", when: "{guard}", to: "Yes")]), (name: "Yes")])"#
        ));
        trace.advance(1.5);
        trace.send("ask");
        trace.is_in("Yes")
    };
    let truths = [
        "health == 0.3",
        "health <= 0.3 && ammo != 3",
        "1 + ammo * 2 == 5",
        "armed and not in(Yes)",
        "in(Left hand)",
        "mood == 'angry'",
        "time >= 1.5",
        "-ammo < 0",
        "chance(1)",
    ];
    for truth in truths {
        assert!(holds(truth) && !holds(&format!("not ({truth})")), "{truth}");
    }
}

#[test]
fn a_chance_follows_its_seed() {
    let coin = chart(
        r#"(states: [(name: "Air", transitions: [(when: "chance(0.25)", to: "Heads"), (to: "Tails")]), (name: "Heads"), (name: "Tails")])"#,
    );
    let tosses = || {
        (0..1000)
            .map(|seed| ChartTrace::start(&coin, seed).unwrap().is_in("Heads"))
            .collect::<Vec<_>>()
    };
    assert_eq!(tosses(), tosses());
    assert!((200..300).contains(&tosses().iter().filter(|heads| **heads).count()));
}

#[test]
fn a_variable_keeps_its_type() {
    let mut door = trace(DOOR);
    for (name, value) in [
        ("pushes", Value::Number(1.5)),
        ("seconds", true.into()),
        ("seconds", f32::NAN.into()),
        ("pulls", 1.into()),
    ] {
        assert!(door.set(name, value).unwrap_err().contains(name));
    }
    door.set("pushes", 6.0).unwrap();
    assert_eq!((door.current(), door.get("pushes")), (vec!["Broken"], Some(&Value::Whole(6))));
}

#[test]
fn an_endless_chain_is_cut_and_listed_and_the_chart_goes_on() {
    for (there, back) in [("", ""), ("after: 0,", "after: 0,"), ("on: \"x\",", "on: \"x\",")] {
        let mut trace = trace(&format!(
            r#"(states: [
                (name: "Calm", transitions: [(on: "go", to: "Loop")]),
                (name: "Loop", transitions: [(on: "stop", to: "Calm")]),
                (name: "A", parent: "Loop", on_enter: [Raise("x")], transitions: [({there} to: "B")]),
                (name: "B", parent: "Loop", on_enter: [Send(event: "x")], transitions: [({back} to: "A")]),
            ])"#
        ));
        trace.send("go");
        trace.advance(1.0);
        let errors = trace.take_errors();
        assert!(
            errors.len() == 1
                && ["endless", "A > B", "B > A"].iter().all(|part| errors[0].contains(part)),
            "{errors:?}"
        );
        trace.send("stop");
        assert_eq!(trace.current(), ["Calm"]);
    }
}

#[test]
fn renaming_follows_into_every_field() {
    let text = |state: &str, variable: &str| {
        chart(&format!(
            r#"(initial: "{state}", variables: [(name: "{variable}", value: Number(1.0))], states: [
                (name: "{state}", transitions: [(on: "done.state.{state}", when: "in({state}) and {variable} > 0", to: "{state}")]),
                (name: "Inner", parent: "{state}", on_exit: [Set("{variable}", "{variable} + 1")], transitions: [(after: "{variable}")]),
            ])"#
        ))
    };
    let mut renamed = text("Old", "n");
    renamed.rename_state("Old", "Far away");
    renamed.rename_variable("n", "count");
    assert_eq!(renamed, text("Far away", "count"));
}
