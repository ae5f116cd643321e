//! The per-entity state machine.

use fyrox_stagehand::machine::{Behaviour, Machine, NestingError, State, Tick, MAX_DEPTH};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use Enemy::*;

/// `Alive { Idle, Fight { Attack, Throw } }` and `Dead`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Enemy {
    Alive,
    Idle,
    Fight,
    Attack,
    Throw,
    Dead,
}

impl State for Enemy {
    fn parent(self) -> Option<Self> {
        match self {
            Idle | Fight => Some(Alive),
            Attack | Throw => Some(Fight),
            Alive | Dead => None,
        }
    }

    fn initial_child(self) -> Option<Self> {
        (self == Fight).then_some(Attack)
    }
}

#[derive(Default)]
struct Brain {
    wants: Vec<(Enemy, Enemy)>,
    calls: Vec<(&'static str, Enemy)>,
    times: Vec<f32>,
}

impl Brain {
    fn tick(&mut self, call: &'static str, state: Enemy, tick: Tick) -> Option<Enemy> {
        self.calls.push((call, state));
        self.times.push(tick.time_in_state);
        self.wants.iter().find(|want| want.0 == state).map(|want| want.1)
    }

    fn log(&mut self) -> String {
        let calls = self.calls.drain(..).map(|(call, state)| format!("{call} {state:?}"));
        calls.collect::<Vec<_>>().join(", ")
    }
}

impl Behaviour<Enemy> for Brain {
    fn enter(&mut self, state: Enemy) {
        self.calls.push(("enter", state));
    }
    fn update(&mut self, state: Enemy, tick: Tick) -> Option<Enemy> {
        self.tick("update", state, tick)
    }
    fn fixed_update(&mut self, state: Enemy, tick: Tick) -> Option<Enemy> {
        self.tick("fixed", state, tick)
    }
    fn exit(&mut self, state: Enemy) {
        self.calls.push(("exit", state));
    }
}

fn started_in(state: Enemy) -> (Machine<Enemy>, Brain) {
    let mut machine = Machine::default();
    machine.change(state, &mut Brain::default()).unwrap();
    (machine, Brain::default())
}

#[test]
fn a_machine_can_be_a_field_of_a_script() {
    fn field<T: Clone + std::fmt::Debug + Send + Default>() {}
    field::<Machine<Enemy>>();
}

#[test]
fn enter_runs_outside_in_and_exit_inside_out() {
    let (mut machine, mut brain) = started_in(Dead);
    machine.change(Throw, &mut brain).unwrap();
    assert_eq!(brain.log(), "exit Dead, enter Alive, enter Fight, enter Throw");
    assert!(machine.is_in(Fight) && !machine.is_in(Attack));
    machine.stop(&mut brain);
    assert_eq!(brain.log(), "exit Throw, exit Fight, exit Alive");
}

#[test]
fn a_stopped_machine_calls_nothing() {
    let (mut machine, mut brain) = (Machine::default(), Brain::default());
    machine.update(1.0, &mut brain).unwrap();
    machine.fixed_update(1.0, &mut brain).unwrap();
    machine.stop(&mut brain);
    assert_eq!(brain.log(), "");
    assert_eq!((machine.current(), machine.time_in_state()), (None, 0.0));
}

#[test]
fn a_shared_parent_stays_and_an_initial_child_is_entered() {
    let (mut machine, mut brain) = started_in(Idle);
    machine.change(Fight, &mut brain).unwrap();
    assert_eq!(brain.log(), "exit Idle, enter Fight, enter Attack");
    assert_eq!(machine.current(), Some(Attack));
}

#[test]
fn a_change_to_an_active_state_enters_it_again() {
    let (mut machine, mut brain) = started_in(Throw);
    machine.change(Throw, &mut brain).unwrap();
    assert_eq!(brain.log(), "exit Throw, enter Throw");
    machine.change(Fight, &mut brain).unwrap();
    assert_eq!(brain.log(), "exit Throw, exit Fight, enter Fight, enter Attack");
}

#[test]
fn a_parents_transition_beats_a_childs() {
    let (mut machine, mut brain) = started_in(Idle);
    brain.wants = vec![(Idle, Attack), (Alive, Dead)];
    machine.clone().update(0.1, &mut brain).unwrap();
    assert_eq!(brain.log(), "update Alive, exit Idle, exit Alive, enter Dead");
    machine.fixed_update(0.1, &mut brain).unwrap();
    assert_eq!(brain.log(), "fixed Alive, exit Idle, exit Alive, enter Dead");
}

#[test]
fn time_in_state_restarts_on_entry_at_each_level() {
    let (mut machine, mut brain) = started_in(Idle);
    machine.update(2.0, &mut Brain::default()).unwrap();
    machine.change(Throw, &mut brain).unwrap();
    machine.update(1.0, &mut Brain::default()).unwrap();
    machine.change(Throw, &mut brain).unwrap();
    assert_eq!(machine.time_in_state(), 0.0);
    machine.update(0.5, &mut brain).unwrap();
    assert_eq!(brain.times, [3.5, 1.5, 0.5]);
    assert_eq!((machine.time_in(Fight), machine.time_in(Idle)), (Some(1.5), None));
}

#[test]
fn fixed_steps_and_senseless_frames_add_no_time() {
    let (mut machine, mut brain) = started_in(Idle);
    machine.fixed_update(1.0, &mut brain).unwrap();
    for dt in [f32::NAN, f32::INFINITY, -1.0, 0.25] {
        machine.update(dt, &mut brain).unwrap();
    }
    assert_eq!(machine.time_in_state(), 0.25);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Odd {
    Level(usize),
    Endless(usize),
    Cycle,
    Stray,
}

impl State for Odd {
    fn parent(self) -> Option<Self> {
        match self {
            Self::Level(level) => level.checked_sub(1).map(Self::Level),
            Self::Endless(level) => level.checked_sub(1).map(Self::Endless),
            Self::Cycle => Some(Self::Cycle),
            Self::Stray => None,
        }
    }

    fn initial_child(self) -> Option<Self> {
        match self {
            Self::Endless(level) => Some(Self::Endless(level + 1)),
            Self::Stray => Some(Self::Stray),
            _ => None,
        }
    }
}

#[test]
fn cycles_and_nesting_past_the_limit_are_refused_and_change_nothing() {
    struct Inert;
    impl Behaviour<Odd> for Inert {}

    let (mut machine, deepest) = (Machine::default(), Odd::Level(MAX_DEPTH - 1));
    machine.change(deepest, &mut Inert).unwrap();
    for to in [Odd::Level(MAX_DEPTH), Odd::Cycle, Odd::Endless(0)] {
        let refused = machine.change(to, &mut Inert);
        assert!(matches!(refused, Err(NestingError::TooDeep(_))), "{to:?}");
    }
    let refused = machine.change(Odd::Stray, &mut Inert);
    assert!(matches!(refused, Err(NestingError::StrayChild { .. })));
    assert_eq!(machine.current(), Some(deepest));
}

fn any_state() -> impl Strategy<Value = Enemy> {
    prop::sample::select(vec![Alive, Idle, Fight, Attack, Throw, Dead])
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_enter_has_exactly_one_exit(
        steps in prop::collection::vec((0..7, any_state(), any_state()), 0..60),
    ) {
        let (mut machine, mut brain) = (Machine::default(), Brain::default());
        for (step, from, to) in steps {
            brain.wants = vec![(from, to)];
            match step {
                0 => machine.stop(&mut brain),
                1 | 2 => machine.change(to, &mut brain).unwrap(),
                3 | 4 => machine.update(0.1, &mut brain).unwrap(),
                _ => machine.fixed_update(0.1, &mut brain).unwrap(),
            }
        }
        machine.stop(&mut brain);

        let mut open = Vec::new();
        for (call, state) in brain.calls {
            match call {
                "enter" => {
                    prop_assert_eq!(open.last().copied(), state.parent());
                    open.push(state);
                }
                "exit" => prop_assert_eq!(open.pop(), Some(state)),
                _ => prop_assert!(open.contains(&state)),
            }
        }
        prop_assert!(open.is_empty());
    }
}
