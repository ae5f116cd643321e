//! Importing W3C SCXML. What a chart cannot hold is refused, by element and line.

mod tree;

use super::{formula, Action, ChartState, ChartTransition, StateKind, Statechart};
use fyrox::fxhash::FxHashSet;
use tree::Element;

const OWN_PROCESSOR: &str = "http://www.w3.org/TR/scxml/#SCXMLEventProcessor";

pub(super) fn import(text: &str) -> Result<Statechart, String> {
    let root = tree::read(text.trim_start_matches('\u{feff}'))?;
    if root.name != "scxml" {
        return Err(root.refusal("is at the top, where <scxml> must be"));
    }
    root.allow(&["initial", "name", "version", "datamodel", "binding", "profile"])?;
    let mut chart = Statechart { initial: list(root.get("initial")), ..Statechart::default() };
    for child in &root.children {
        match child.name.as_str() {
            "state" | "parallel" | "final" => add_state(child, "", &mut chart.states)?,
            _ => return Err(unsupported(child, &root)),
        }
    }
    let names = chart.states.iter().map(|state| state.name.as_str()).collect();
    check_targets(&root, &names)?;
    Ok(chart)
}

/// Compiling would find a missing state too, but not its line.
fn check_targets(element: &Element, names: &FxHashSet<&str>) -> Result<(), String> {
    let attribute = if element.name == "transition" { "target" } else { "initial" };
    let mut targets = element.get(attribute).unwrap_or_default().split_whitespace();
    if let Some(missing) = targets.find(|target| !names.contains(target)) {
        return Err(element.refusal(format!("leads to \"{missing}\", and no state has that id")));
    }
    element.children.iter().try_for_each(|child| check_targets(child, names))
}

fn unsupported(element: &Element, parent: &Element) -> String {
    element.refusal(format!("is not supported inside <{}>", parent.name))
}

/// SCXML separates names with spaces, and a chart with commas.
fn list(names: Option<&str>) -> String {
    names.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(", ")
}

fn add_state(element: &Element, parent: &str, states: &mut Vec<ChartState>) -> Result<(), String> {
    let (kind, attributes): (StateKind, &[&str]) =
        match (element.name.as_str(), element.get("type")) {
            ("parallel", _) => (StateKind::Parallel, &["id"]),
            ("final", _) => (StateKind::Final, &["id"]),
            ("history", None | Some("shallow")) => (StateKind::History, &["id", "type"]),
            ("history", Some("deep")) => (StateKind::DeepHistory, &["id", "type"]),
            ("history", _) => return Err(element.refusal("needs the type shallow or deep")),
            _ => (StateKind::Plain, &["id", "initial"]),
        };
    element.allow(attributes)?;
    let at = states.len();
    // No id has a space in it.
    let name = element.get("id").map_or_else(|| format!("state {}", at + 1), str::to_owned);
    let mut state = ChartState {
        name: name.clone(),
        parent: parent.to_owned(),
        kind,
        initial: list(element.get("initial")),
        ..ChartState::default()
    };
    // It goes before the states inside it.
    states.push(ChartState::default());
    let may_nest = matches!(kind, StateKind::Plain | StateKind::Parallel);
    for child in &element.children {
        match child.name.as_str() {
            "transition" if kind.is_history() => set_initial(child, &mut state)?,
            "transition" if may_nest => state.transitions.push(transition(child)?),
            "onentry" if !kind.is_history() => state.on_enter.extend(block(child)?),
            "onexit" if !kind.is_history() => state.on_exit.extend(block(child)?),
            "state" | "parallel" | "final" | "history" if may_nest => {
                add_state(child, &name, states)?
            }
            "initial" if kind == StateKind::Plain => match &child.children[..] {
                [only] if only.name == "transition" => set_initial(only, &mut state)?,
                _ => return Err(child.refusal("needs exactly one <transition>")),
            },
            _ => return Err(unsupported(child, element)),
        }
    }
    states[at] = state;
    Ok(())
}

/// The one transition of an `initial` or a `history`.
fn set_initial(element: &Element, state: &mut ChartState) -> Result<(), String> {
    element.allow(&["target", "type"])?;
    if !state.initial.is_empty() {
        return Err(element.refusal("gives a second initial state"));
    }
    state.initial = list(Some(element.require("target")?));
    state.on_initial = actions(element)?;
    Ok(())
}

fn transition(element: &Element) -> Result<ChartTransition, String> {
    element.allow(&["event", "cond", "target", "type"])?;
    let when = element.get("cond").unwrap_or_default();
    if !formula::only_asks_for_states(when) {
        return Err(element.refusal(format!(
            "has cond=\"{when}\", which is not supported. It may combine In('state') with !, && and ||"
        )));
    }
    let internal = match element.get("type") {
        None | Some("external") => false,
        Some("internal") => true,
        Some(_) => return Err(element.refusal("needs the type internal or external")),
    };
    Ok(ChartTransition {
        on: list(element.get("event")),
        when: when.to_owned(),
        to: list(element.get("target")),
        internal,
        actions: actions(element)?,
        ..ChartTransition::default()
    })
}

fn block(element: &Element) -> Result<Vec<Action>, String> {
    element.allow(&[])?;
    actions(element)
}

fn actions(parent: &Element) -> Result<Vec<Action>, String> {
    let mut actions = Vec::new();
    for element in &parent.children {
        match element.name.as_str() {
            "log" => (),
            "raise" => {
                element.allow(&["event"])?;
                actions.push(Action::Raise { event: element.require("event")?.to_owned() });
            }
            "cancel" => {
                element.allow(&["sendid"])?;
                actions.push(Action::Cancel { id: element.require("sendid")?.to_owned() });
            }
            "send" => actions.push(send(element)?),
            _ => return Err(unsupported(element, parent)),
        }
        if let Some(child) = element.children.first() {
            return Err(unsupported(child, element));
        }
    }
    Ok(actions)
}

fn send(element: &Element) -> Result<Action, String> {
    element.allow(&["event", "delay", "id", "target", "type"])?;
    let event = element.require("event")?.to_owned();
    if element.get("type").is_some_and(|kind| kind != OWN_PROCESSOR && kind != "scxml") {
        return Err(element.refusal("has a type that is not supported"));
    }
    let after = match element.get("delay") {
        Some(delay) => {
            seconds(delay).ok_or_else(|| element.refusal("needs a delay such as 2s or 500ms"))?
        }
        None => String::new(),
    };
    match element.get("target") {
        None => {
            Ok(Action::Send { event, after, id: element.get("id").unwrap_or_default().to_owned() })
        }
        Some("#_internal") if after.is_empty() => Ok(Action::Raise { event }),
        Some(_) => Err(element.refusal("has a target that is not supported")),
    }
}

/// A time such as `500ms`, in seconds.
fn seconds(time: &str) -> Option<String> {
    let (number, in_a_second) = match time.strip_suffix("ms") {
        Some(number) => (number, 1000.0),
        None => (time.strip_suffix('s')?, 1.0),
    };
    let seconds = number.trim().parse::<f64>().ok()? / in_a_second;
    (0.0..=f64::from(f32::MAX)).contains(&seconds).then(|| seconds.to_string())
}
