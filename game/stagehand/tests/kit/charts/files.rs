use super::*;
use crate::{project::*, support::*};
use fyrox::asset::ResourceData;
use fyrox_stagehand::chart::{Chart, MAX_DEPTH, MAX_STATES};

fn problems(states: &str) -> Vec<String> {
    chart(&format!("(states: [{states}])")).problems(None).iter().map(ToString::to_string).collect()
}

#[test]
fn each_problem_names_its_state_and_its_cause() {
    let cases = [
        (r#"(name: "A"), (name: "B")"#, r#"state "B": it is unreachable"#),
        (r#"(name: "A"), (name: "A")"#, "another state has this name"),
        (r#"(name: "A", parent: "B"), (name: "B", parent: "A")"#, "circle"),
        (
            r#"(name: "A", transitions: [(on: "x", to: "Z")])"#,
            r#"state "A", transition 1: field to: there is no state "Z""#,
        ),
        (r#"(name: "A", transitions: [(when: "helth < 1")])"#, "helth"),
        (r#"(name: "A", transitions: [(when: "1 +")])"#, "field when"),
        (r#"(name: "A", transitions: [(when: "time")])"#, "field when"),
        (r#"(name: "A", on_enter: [Set("n", 1)])"#, r#"on_enter row 1: there is no variable "n""#),
        (
            r#"(name: "A", transitions: [(on: "hit"), (on: "hit.fire")])"#,
            "transition 2: it can never fire",
        ),
        (
            r#"(name: "A", transitions: [(after: 1, to: "A"), (after: 2, to: "A")])"#,
            "a shorter delay",
        ),
        (r#"(name: "A", transitions: [(on: "x", when: false)])"#, "always false"),
        (r#"(name: "A", transitions: [(on: "done.state.A")])"#, "no final state"),
        ("", "no states"),
        (r#"(name: "A", transitions: [(on: "hit miss")])"#, "is one event"),
        (r#"(name: "A", transitions: [(on: "x", when: "chance(25)")])"#, "from 0 to 1"),
    ];
    for (states, part) in cases {
        let found = problems(states);
        assert!(found.len() == 1 && found[0].contains(part), "{states}: {found:?}");
    }
    assert_eq!(chart(DOOR).problems(None), []);
}

#[test]
fn the_limits_are_kept_to_the_state() {
    let flat = |count: usize| {
        (0..count)
            .map(|at| {
                format!(
                    r#"(name: "S{at}", transitions: [(on: "x", to: "S{}")]),"#,
                    (at + 1) % count
                )
            })
            .collect::<String>()
    };
    let deep = |count: usize| {
        (1..count).fold(r#"(name: "S0"),"#.to_owned(), |text, at| {
            text + &format!(r#"(name: "S{at}", parent: "S{}"),"#, at - 1)
        })
    };
    assert_eq!([problems(&flat(MAX_STATES)), problems(&deep(MAX_DEPTH))], [[""; 0]; 2]);
    assert!(
        problems(&flat(MAX_STATES + 1))[0].contains("limit")
            && problems(&deep(MAX_DEPTH + 1))[0].contains("deep")
    );
    let nested = format!("<scxml>{}", "<state>".repeat(100_000));
    assert!(Statechart::from_scxml(&nested).unwrap_err().contains("deep"));
    let bracketed = format!(
        r#"(name: "A", transitions: [(when: "{}true{}")])"#,
        "(".repeat(400),
        ")".repeat(400)
    );
    assert!(problems(&bracketed)[0].contains("field when"));
}

#[test]
fn an_import_skips_log_and_refuses_the_rest_by_element_and_line() {
    let import = |inside: &str| {
        Statechart::from_scxml(&format!("<?xml version='1.0'?>\r\n<scxml xmlns='http://www.w3.org/2005/07/scxml'>\r\n<state id='a'>\r\n{inside}</state><final id='b'/></scxml>"))
    };
    let timed = "<onentry><log expr='1'/><send event='late' delay='500ms' id='x'/><send event='soon' delay='.2s'/></onentry>
        <transition event='undo'><cancel sendid='x'/></transition><transition event='late' cond=\"In('a')\" target='b'/>";
    let mut waited = ChartTrace::start(&import(timed).unwrap(), 0).unwrap();
    let mut cancelled = waited.clone();
    waited.advance(0.49);
    assert!(waited.is_in("a"));
    waited.advance(0.01);
    cancelled.send("undo");
    cancelled.advance(9.0);
    assert_eq!([waited.current(), cancelled.current()], [["b"], ["a"]]);
    let refused = [
        ("<invoke src='x'/>", "invoke"),
        ("<onentry><assign location='x'/></onentry>", "assign"),
        ("<transition cond='x &gt; 1' target='b'/>", "cond"),
        ("<onentry><send event='x' target='#_parent'/></onentry>", "target"),
        ("<transition target='nowhere'/>", "nowhere"),
    ];
    for (inside, part) in refused {
        let error = import(inside).unwrap_err();
        assert!(error.contains("line 4") && error.contains(part), "{error}");
    }
}

#[test]
fn a_file_is_written_as_it_was_read_and_then_never_changes() {
    let project = Project::new();
    project.write_scene("puff.rgs", scene_of([named("Puff")]));
    let actions = r#"Effect("~/puff.rgs"), Spawn(prefab: "~/gone.rgs", offset: (0, 1, 0)), Own("Future", (size: [1, 2])), Feedback([HitStop(frames: 2)])"#;
    project.write(
        "a.chart",
        &format!(
            "\u{feff}// Mine\r\n{}",
            DOOR.replace(
                r#"(name: "Broken")"#,
                &format!("(name: \"Brökén \\\"x\\\"\", at: (10, -20), on_exit: [{actions}],)")
            )
        ),
    );
    let stage = project.open();
    let text = |from: &str, to: &str| {
        project.load::<Statechart>(&stage, from).data_ref().save(&project.path(to)).unwrap();
        std::fs::read_to_string(project.path(to)).unwrap()
    };
    let first = text("a.chart", "b.chart");
    assert_eq!(first, text("b.chart", "c.chart"));
    for part in [
        "/puff.rgs",
        "/gone.rgs",
        "Own(\"Future\", (size: [1, 2]))",
        "Brökén",
        "\n                (after: \"seconds\", to: \"Shut\"),\n",
    ] {
        assert!(first.contains(part), "{part} in {first}");
    }
}

#[test]
fn check_names_the_file_the_node_and_the_field() {
    let project = Project::new();
    project.write(
        "door.chart",
        &DOOR.replace(
            r#"(name: "Broken")"#,
            r#"(name: "Broken", on_enter: [Animate("fall"), Own("Nope", ()), Effect("~/no.rgs")])"#,
        ),
    );
    project.write("typo.chart", "(states: [\n(nmae: \"A\")])");
    project.write("bad.scxml", "<scxml>\n<script/></scxml>");
    let door = project.load(&project.open(), "door.chart");
    let wrong = Chart::new(door).with_variable("secnds", 1.0).with_variable("pushes", true);
    project.write_scene(
        "level.rgs",
        scene_of([named("Door").with_script(wrong), named("Empty").with_script(Chart::default())]),
    );
    let found = project.check();
    let expected = [
        ["bad.scxml", "line 2"],
        ["door.chart", "no struct Nope"],
        ["door.chart", "no.rgs"],
        ["\"Door\"", "secnds"],
        ["\"Door\"", "pushes"],
        ["\"Door\"", "animation \"fall\""],
        ["\"Empty\"", "not set"],
        ["typo.chart", "nmae"],
    ];
    for parts in expected {
        assert!(
            found.iter().any(|line| parts.iter().all(|part| line.contains(part))),
            "{parts:?} in {found:#?}"
        );
    }
    assert_eq!(found.len(), expected.len(), "{found:#?}");
}

#[test]
fn a_long_delay_ends_at_the_time_that_was_typed_and_a_number_may_have_an_exponent() {
    let text = r#"(states: [(name: "A", transitions: [(after: 3600.1, when: "time > 1e-3", to: "B")]), (name: "B")])"#;
    let mut trace = ChartTrace::start(&chart(text), 0).unwrap();
    trace.advance(3600.09);
    assert!(trace.is_in("A"));
    trace.advance(0.01);
    assert!(trace.is_in("B"));
}
