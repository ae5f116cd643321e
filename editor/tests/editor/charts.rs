//! The Chart window: drawing by pointer, and the debugger in a real Play.

use crate::{driver::*, gestures::*};
use fyrox::core::algebra::Vector2;
use fyrox_stagehand::chart::Statechart;
use fyroxed_base::{Editor, Message};
use std::path::Path;

const CANVAS: &str = "stagehand-chart-canvas";
const ENEMY: &str = "data/charts/enemy.chart";
const DOOR: &str = "data/charts/door.chart";

fn file(_: &mut Editor) -> String {
    std::fs::read_to_string(DOOR).unwrap()
}

fn door() -> Statechart {
    Statechart::from_text(&std::fs::read_to_string(DOOR).unwrap(), None).unwrap()
}

/// Such as `Open in Shut > Shut`, for a state inside another with one transition.
fn outline() -> Vec<String> {
    let states = door().states.into_iter();
    let line = |state: fyrox_stagehand::chart::ChartState| {
        let parent = if state.parent.is_empty() { "" } else { " in " };
        let targets: String = state.transitions.iter().map(|it| format!(" > {}", it.to)).collect();
        format!("{}{parent}{}{targets}", state.name, state.parent)
    };
    states.map(line).collect()
}

fn expect(driver: &mut Driver, lines: &'static [&'static str]) {
    driver.then(move |_| assert_eq!(outline(), lines));
}

pub fn draw_and_undo() {
    let text = "(states: [(name: \"Shut\"), (name: \"Open\", transitions: [(on: \"pull\", to: \"Shut\")])])";
    let mut chart = Statechart::from_text(text, None).unwrap();
    fyrox::asset::ResourceData::save(&mut chart, Path::new(DOOR)).unwrap();

    let mut driver = Driver::default();
    driver.until_text(
        "stagehand-problem",
        "data/charts/door.chart: state \"Open\": it is unreachable",
    );
    driver.click("stagehand-tab-Problems").click("stagehand-problem");
    driver.until_text("stagehand-chart-message", "Problems: 1.");

    driver.undoably(file, |driver| {
        driver.drag(knob(CANVAS, "Shut"), title(CANVAS, "Open"));
    });
    expect(&mut driver, &["Shut > Open", "Open > Shut"]);
    driver.until_text("stagehand-problem", "No problems");
    driver.undoably(file, |driver| {
        driver.type_in_inspector("open", "push");
    });
    driver.click_at(title(CANVAS, "Open")).undoably(file, |driver| {
        driver.type_in_inspector("Open", "Ajar");
    });
    expect(&mut driver, &["Shut > Ajar", "Ajar > Shut"]);
    driver.undoably(file, |driver| {
        driver.click("stagehand-chart-first");
    });
    driver.then(|_| assert_eq!(door().initial, "Ajar"));
    driver.undoably(file, |driver| {
        driver.click("stagehand-chart-add");
    });
    expect(&mut driver, &["Shut > Ajar", "Ajar > Shut", "State 1 in Ajar"]);
    driver.click("stagehand-chart-fit").undoably(file, |driver| {
        driver.drag(title(CANVAS, "State 1"), title(CANVAS, "Shut"));
    });
    expect(&mut driver, &["Shut > Ajar", "Ajar > Shut", "State 1 in Shut"]);
    driver.undoably(file, |driver| {
        let below = |editor: &Editor| title(CANVAS, "Ajar")(editor) + Vector2::y() * 150.0;
        driver.drag(title(CANVAS, "Ajar"), below);
    });
    driver.undoably(file, |driver| {
        driver.click("stagehand-chart-tidy");
    });
    driver.then(|_| assert!(door().states.iter().all(|state| state.at.is_none())));

    driver.click_at(title(CANVAS, "on pull")).undoably(file, |driver| {
        driver.press("stagehand-state").press("stagehand-pick-State 1");
    });
    expect(&mut driver, &["Shut > Ajar", "Ajar > State 1", "State 1 in Shut"]);
    driver.click_at(title(CANVAS, "on push")).undoably(file, |driver| {
        driver.click("stagehand-chart-delete");
    });
    driver.click_at(title(CANVAS, "Shut")).undoably(file, |driver| {
        driver.click("stagehand-chart-delete");
    });
    expect(&mut driver, &["Ajar"]);
    driver.then(|editor| assert!(!editor.scenes.current_scene_entry_ref().has_unsaved_changes));
    driver.run(new_editor(), false);
}

fn history(editor: &Editor) -> String {
    text(editor, "stagehand-debug-history").unwrap()
}

pub fn debug_in_play() {
    let mut driver = Driver::default();
    driver.until_text("stagehand-bolt-Size", "48").then(use_built_executor);
    driver.double_click_asset(ENEMY).until_text("stagehand-chart-message", "Double-click");
    driver.click_at(title(CANVAS, "Attack")).click("stagehand-chart-breakpoint").then(play);
    driver.until_text("stagehand-chart-message", "Paused on entering Attack.");
    driver.until("the history tells why", |editor| {
        history(editor)
            .lines()
            .next()
            .is_some_and(|line| line.contains("Choose > Attack on attack"))
    });

    // An enemy that is made timid flees from the next hit, before the bot has time to kill it.
    driver.type_in("stagehand-debug-variable-stun", "0.03");
    driver.type_in("stagehand-debug-variable-flee_below", "2");
    driver.type_in("stagehand-debug-event", "hit").click("stagehand-debug-send");
    driver
        .click("stagehand-debug-step")
        .until("the event has arrived", |editor| history(editor).contains("Alive > Hurt on hit"));
    driver.click_at(title(CANVAS, "Attack")).click("stagehand-chart-breakpoint");
    driver.click_at(title(CANVAS, "Flee")).click("stagehand-chart-breakpoint");
    driver.click("stagehand-debug-pause");
    driver.until_text("stagehand-chart-message", "Paused on entering Flee.");
    driver.until("the history has the guard", |editor| history(editor).contains("flee_below"));

    driver.then(|editor| editor.message_sender.send(Message::SwitchToEditMode));
    driver.until("Play has stopped", |editor| editor.mode.is_edit());
    driver.until_text("stagehand-chart-message", "Transitions never taken");
    driver.click("stagehand-chart-forget").until_text("stagehand-chart-message", "Double-click");
    driver.run(new_editor(), true);
}
