use crate::project::Project;
use serde_json::{json, Value};

fn trace(project: &Project, words: &str) -> Value {
    let exit = project.run(&format!("trace-chart {words}"));
    assert_eq!(exit.code, Some(0), "{}", exit.err);
    serde_json::from_str(&exit.out).unwrap()
}

#[test]
fn version_1_of_a_chart_still_runs() {
    let project = Project::new();
    project.copy_in("tests/executor/samples/v2/data", "data");
    assert_eq!(
        trace(&project, "data/v2/turret.chart see +0.6 cut power +5.1 see +0.6"),
        json!([
            ["Aim", "Dim"],
            ["Fire", "Dim"],
            ["Aim", "Bright"],
            ["Off"],
            ["Aim", "Bright"],
            ["Aim", "Dim"],
            ["Fire", "Dim"],
            ["Spent"],
        ])
    );
}

#[test]
fn an_scxml_is_traced_and_what_it_cannot_run_is_refused_by_element_and_line() {
    let project = Project::new();
    let door = |action: &str| {
        format!(
            "<scxml xmlns=\"http://www.w3.org/2005/07/scxml\" version=\"1.0\">\r\n\
             <state id=\"shut\"><transition event=\"push\" target=\"open\"/></state>\r\n\
             <state id=\"open\"><onentry>{action}</onentry>\r\n\
             <transition event=\"swing\" target=\"shut\"/></state></scxml>"
        )
    };
    project.write("door.scxml", door(r#"<send event="swing.back" delay="1500ms"/>"#));
    assert_eq!(
        trace(&project, "door.scxml pushy push.hard +1.4 +0.1"),
        json!([["shut"], ["shut"], ["open"], ["open"], ["shut"]])
    );
    project.write("door.scxml", door("<script>slam()</script>"));
    let exit = project.run("trace-chart door.scxml");
    assert_ne!(exit.code, Some(0));
    assert!(
        ["door.scxml", "script", "line 3"].iter().all(|it| exit.err.contains(it)),
        "{}",
        exit.err
    );
}

#[test]
fn a_trace_names_a_missing_file_a_bad_step_and_an_endless_chain() {
    let project = Project::new();
    let states = r#"(name: "Tick", transitions: [(to: "Tock")]), (name: "Tock", transitions: [(to: "Tick")])"#;
    project.write("clock.chart", format!("(states: [{states}])"));
    for (words, cause) in [
        ("none.chart", "none.chart"),
        ("clock.chart +soon", "+soon"),
        ("clock.chart", "Tick > Tock"),
    ] {
        let exit = project.run(&format!("trace-chart {words}"));
        assert!(exit.code.is_some_and(|code| code == 1 || code == 2), "{words}");
        assert!(exit.err.contains(cause), "{words}: {}", exit.err);
    }
}

#[test]
fn the_report_counts_the_states_of_each_chart_as_enemy_states_does() {
    let report = Project::new().report("--autoplay --seed 1 --frames 1500");
    let entered = &report["charts"]["data/charts/enemy.chart"];
    for state in ["Idle", "Run", "Hurt", "Attack"] {
        assert!(entered[state].as_u64() > Some(0), "{state}: {entered}");
        assert_eq!(entered[state], report["arena"]["enemy_states"][state], "{state}");
    }
    assert!(report["charts"]["data/charts/fighter.chart"]["Attacking"].as_u64() > Some(0));
}

#[test]
fn check_names_the_file_and_the_state_of_a_mistake_in_a_chart() {
    let project = Project::new();
    project.edit("data/charts/enemy.chart", "gap < 0.35", "gapp < 0.35");
    let exit = project.run("check");
    assert_eq!(exit.code, Some(1));
    assert!(
        ["enemy.chart", "\"Run\"", "gapp"].iter().all(|it| exit.out.contains(it)),
        "{}",
        exit.out
    );
}
