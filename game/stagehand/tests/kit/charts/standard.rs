//! Random charts and events.

use super::{naive::*, signed};
use fyrox::rand::{seq::SliceRandom, Rng, SeedableRng};
use fyrox_stagehand::chart::{Action, ChartTrace, Hold, Statechart, Variable};
use rand_pcg::Pcg32;
use std::collections::BTreeSet;

const EVENTS: [&str; 5] = ["a", "b", "b.x", "c", "bb"];

fn grow(parent: usize, depth: u32, states: &mut Vec<State>, random: &mut Pcg32) {
    let first = states.len();
    for _ in 0..random.gen_range(2..=3) {
        let (at, has_children) = (states.len(), depth < 3 && random.gen_bool(0.45));
        let may_end = parent != 0 && states[parent].kind == Kind::Plain;
        let kind = match random.gen_range(0..10) {
            0..=3 if has_children => Kind::Parallel,
            0..=1 if may_end => Kind::Final,
            _ => Kind::Plain,
        };
        states.push(State { parent, kind, ..State::default() });
        if has_children {
            grow(at, depth + 1, states, random);
        }
    }
    let inside: Vec<usize> = (first..states.len())
        .filter(|&it| !matches!(states[it].kind, Kind::History | Kind::DeepHistory))
        .collect();
    if states[parent].kind == Kind::Plain && random.gen_bool(0.3) {
        states[parent].initial = inside.choose(random).copied();
    }
    if parent != 0 && random.gen_bool(0.4) {
        let kind = if random.gen() { Kind::History } else { Kind::DeepHistory };
        states.push(State {
            parent,
            kind,
            initial: inside.choose(random).copied(),
            ..State::default()
        });
    }
}

fn random_states(random: &mut Pcg32) -> Vec<State> {
    let mut states = vec![State::default()];
    grow(0, 0, &mut states, random);
    let count = states.len();
    let raised = |random: &mut Pcg32| {
        random.gen_bool(0.08).then(|| EVENTS.choose(random).unwrap().to_string())
    };
    for (source, state) in states
        .iter_mut()
        .enumerate()
        .skip(1)
        .filter(|(_, it)| matches!(it.kind, Kind::Plain | Kind::Parallel))
    {
        (state.raise_on_enter, state.raise_on_exit) = (raised(random), raised(random));
        for row in 0..random.gen_range(0..3) {
            let events = match random.gen_range(0..30) {
                0 => Vec::new(),
                1 => vec!["*".to_owned()],
                2..=4 => vec![format!("done.state.s{source}")],
                choice => EVENTS
                    .choose_multiple(random, 1 + choice % 2)
                    .map(|it| it.to_string())
                    .collect(),
            };
            state.transitions.push(Transition {
                source,
                row,
                guard: (events.is_empty() || random.gen_bool(0.2))
                    .then(|| (random.gen_range(1..count), events.is_empty() || random.gen())),
                events,
                target: random.gen_bool(0.9).then(|| random.gen_range(1..count)),
                internal: random.gen_bool(0.2),
                raise: raised(random),
            });
        }
    }
    states
}

fn scxml(at: usize, states: &[State]) -> String {
    let state = &states[at];
    let raise = |event: &Option<String>| {
        event.as_ref().map(|it| format!("<raise event='{it}'/>")).unwrap_or_default()
    };
    let attribute = |name: &str, state: Option<usize>| {
        state.map(|it| format!(" {name}='s{it}'")).unwrap_or_default()
    };
    let mut inside: String = (1..states.len())
        .filter(|&it| states[it].parent == at)
        .map(|it| scxml(it, states))
        .collect();
    for it in &state.transitions {
        let events = if it.events.is_empty() {
            String::new()
        } else {
            format!(" event='{}'", it.events.join(" "))
        };
        let guard = it.guard.map(|(state, wanted)| {
            format!(" cond=\"{}In('s{state}')\"", if wanted { "" } else { "!" })
        });
        let kind = if it.internal { "internal" } else { "external" };
        inside += &format!(
            "<transition{events}{}{} type='{kind}'>{}</transition>",
            guard.unwrap_or_default(),
            attribute("target", it.target),
            raise(&it.raise)
        );
    }
    let actions = format!(
        "<onentry>{}</onentry><onexit>{}</onexit>",
        raise(&state.raise_on_enter),
        raise(&state.raise_on_exit)
    );
    let initial = attribute("initial", state.initial);
    match state.kind {
        _ if at == 0 => format!("<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'{initial}>{inside}</scxml>"),
        Kind::Plain => format!("<state id='s{at}'{initial}>{actions}{inside}</state>\n"),
        Kind::Parallel => format!("<parallel id='s{at}'>{actions}{inside}</parallel>\n"),
        Kind::Final => format!("<final id='s{at}'/>\n"),
        kind => {
            let depth = if kind == Kind::History { "shallow" } else { "deep" };
            format!("<history id='s{at}' type='{depth}'><transition{}/></history>\n", attribute("target", state.initial))
        }
    }
}

#[test]
fn a_chart_enters_and_leaves_what_the_standards_algorithm_does_in_its_order() {
    let (mut steps, mut changes) = (0, 0);
    for seed in 0..1500 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let states = random_states(random);
        let text = scxml(0, &states);
        let mut ours = ChartTrace::start(&Statechart::from_scxml(&text).unwrap(), 0).unwrap();
        let mut naive = Naive::start(&states);
        ours.changes();
        naive.log.clear();
        for step in 0..25 {
            if naive.is_endless {
                break;
            }
            assert_eq!(signed(ours.changes()), naive.log, "seed {seed}, step {step}:\n{text}");
            assert_eq!(ours.current(), naive.leaves(), "seed {seed}, step {step}:\n{text}");
            (steps, changes) = (steps + 1, changes + naive.log.len());
            naive.log.clear();
            let event = EVENTS.choose(random).unwrap();
            ours.send(event);
            naive.send(event);
        }
    }
    assert!(steps > 25_000 && changes > 50_000, "{steps} {changes}");
}

/// With what the standard lacks: delays, holds, chances and variables.
fn rich_chart(random: &mut Pcg32) -> Statechart {
    let mut chart = Statechart::from_scxml(&scxml(0, &random_states(random))).unwrap();
    chart.variables.push(Variable::new("count", 0));
    for state in chart.states.iter_mut().filter(|state| !state.kind.is_history()) {
        state.hold = if random.gen_bool(0.15) { Hold::UntilReady } else { Hold::Never };
        if random.gen_bool(0.2) {
            state.on_enter.push(Action::Send {
                event: "b.x".into(),
                after: "random(0.1, 1)".into(),
                id: "late".into(),
            });
            state.on_exit.push(Action::Set { variable: "count".into(), to: "count + 1".into() });
        }
        for transition in &mut state.transitions {
            match random.gen_range(0..10) {
                0..=1 => {
                    (transition.on, transition.after) = (String::new(), "random(0.1, 2)".into())
                }
                2 => transition.when = "chance(0.5) and time > 0.2 or count == 3".into(),
                3 => transition.actions.push(Action::Cancel { id: "late".into() }),
                _ => transition.force = random.gen_bool(0.2),
            }
        }
    }
    chart
}

fn poke(trace: &mut ChartTrace, choice: usize) {
    match choice {
        0..=4 => trace.send(EVENTS[choice]),
        5 => trace.ready(),
        _ => trace.advance(0.13 * (choice - 5) as f64),
    }
}

#[test]
fn every_entry_has_one_exit_and_a_restored_chart_goes_on_as_the_original() {
    for seed in 0..400 {
        let random = &mut Pcg32::seed_from_u64(seed);
        let chart = rich_chart(random);
        let mut original = ChartTrace::start(&chart, seed).unwrap();
        let mut restored = ChartTrace::start(&chart, 999).unwrap();
        let mut active = BTreeSet::new();
        for step in 0..=30 {
            let changes = signed(original.changes());
            // An endless chain overflows a listener, and so do events that multiply.
            if !original.take_errors().is_empty() || changes.len() > 1000 {
                break;
            }
            for change in &changes {
                let (sign, name) = change.split_at(1);
                assert!(
                    if sign == "+" { active.insert(name.to_owned()) } else { active.remove(name) },
                    "seed {seed}: {change}"
                );
            }
            if step > 10 && step < 30 {
                assert_eq!(
                    (signed(restored.changes()), restored.snapshot()),
                    (changes, original.snapshot()),
                    "seed {seed}"
                );
            } else if step == 10 {
                restored.restore(
                    &serde_json::from_str(&serde_json::to_string(&original.snapshot()).unwrap())
                        .unwrap(),
                );
                restored.changes();
            }
            let choice = random.gen_range(0..10);
            match step {
                29 => original.stop(),
                30 => assert_eq!(active, BTreeSet::new(), "seed {seed}"),
                _ => {
                    [&mut original, &mut restored].into_iter().for_each(|trace| poke(trace, choice))
                }
            }
        }
    }
}
