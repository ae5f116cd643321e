mod debugger;
mod files;
mod naive;
mod rules;
mod scene;
mod standard;

use fyrox_stagehand::chart::{ChartResource, ChartTrace, StateChange, Statechart};

fn chart(text: &str) -> Statechart {
    Statechart::from_text(text, None).unwrap()
}

fn resource(text: &str) -> ChartResource {
    ChartResource::new_embedded(chart(text))
}

fn trace(text: &str) -> ChartTrace {
    ChartTrace::start(&chart(text), 0).unwrap()
}

/// `+A` for an entry, and `-A` for an exit.
fn signed(changes: Vec<StateChange>) -> Vec<String> {
    let sign = |change: &StateChange| {
        change
            .entered()
            .map_or_else(|| format!("-{}", change.exited().unwrap()), |name| format!("+{name}"))
    };
    changes.iter().map(sign).collect()
}

const DOOR: &str = r#"(
    variables: [(name: "seconds", value: Number(1.0)), (name: "pushes", value: Whole(0))],
    states: [
        (name: "Shut", transitions: [
            (on: "push", to: "Open", actions: [Set("pushes", "pushes + 1")]),
            (when: "pushes > 5", to: "Broken"),
        ]),
        (name: "Open", transitions: [(after: "seconds", to: "Shut")]),
        (name: "Broken"),
    ],
)"#;
