//! The per-entity machine against `statig`, on one shape:
//! `Alive { Calm { Idle }, Fight { Attack } }`, for 1,000 entities.
//!
//! - `update` calls the three active states.
//! - `transition` is a change asked from outside: two exits and two enters.
//! - `update_into_transition` is a change asked by the innermost state. That is seven calls for us
//!   and five for `statig`, which asks that state first and then skips its parents.
//!
//! Every call does the same small sum. Only our machine also keeps time in state.

use crate::{heap::allocations, meter::measure};
use criterion::Criterion;
use std::hint::black_box;

const ENTITIES: usize = 1_000;

mod ours {
    use fyrox_stagehand::machine::{Behaviour, State, Tick};

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Enemy {
        Alive,
        Calm,
        Idle,
        Fight,
        Attack,
    }

    impl State for Enemy {
        fn parent(self) -> Option<Self> {
            match self {
                Self::Alive => None,
                Self::Calm | Self::Fight => Some(Self::Alive),
                Self::Idle => Some(Self::Calm),
                Self::Attack => Some(Self::Fight),
            }
        }
    }

    pub struct Brain<'a> {
        pub work: &'a mut u64,
        pub change: bool,
    }

    impl Behaviour<Enemy> for Brain<'_> {
        fn enter(&mut self, state: Enemy) {
            super::work(self.work, state as u64);
        }

        fn update(&mut self, state: Enemy, _: Tick) -> Option<Enemy> {
            super::work(self.work, state as u64);
            match state {
                Enemy::Idle if self.change => Some(Enemy::Attack),
                Enemy::Attack if self.change => Some(Enemy::Idle),
                _ => None,
            }
        }

        fn exit(&mut self, state: Enemy) {
            super::work(self.work, state as u64);
        }
    }
}

pub mod theirs {
    use statig::prelude::*;

    #[derive(Default)]
    pub struct Enemy {
        work: u64,
    }

    #[derive(Clone, Copy)]
    pub enum Event {
        Update { change: bool },
        Change,
    }

    #[state_machine(initial = "State::idle()")]
    impl Enemy {
        #[superstate]
        fn alive(&mut self) -> Outcome<State> {
            super::work(&mut self.work, 0);
            Handled
        }

        #[superstate(superstate = "alive", entry_action = "cross_calm", exit_action = "cross_calm")]
        fn calm(&mut self) -> Outcome<State> {
            super::work(&mut self.work, 1);
            Super
        }

        #[state(superstate = "calm", entry_action = "cross_idle", exit_action = "cross_idle")]
        fn idle(&mut self, event: &Event) -> Outcome<State> {
            if let Event::Update { change } = *event {
                super::work(&mut self.work, 2);
                if !change {
                    return Super;
                }
            }
            Transition(State::attack())
        }

        #[superstate(
            superstate = "alive",
            entry_action = "cross_fight",
            exit_action = "cross_fight"
        )]
        fn fight(&mut self) -> Outcome<State> {
            super::work(&mut self.work, 3);
            Super
        }

        #[state(superstate = "fight", entry_action = "cross_attack", exit_action = "cross_attack")]
        fn attack(&mut self, event: &Event) -> Outcome<State> {
            if let Event::Update { change } = *event {
                super::work(&mut self.work, 4);
                if !change {
                    return Super;
                }
            }
            Transition(State::idle())
        }

        #[action]
        fn cross_calm(&mut self) {
            super::work(&mut self.work, 1);
        }

        #[action]
        fn cross_idle(&mut self) {
            super::work(&mut self.work, 2);
        }

        #[action]
        fn cross_fight(&mut self) {
            super::work(&mut self.work, 3);
        }

        #[action]
        fn cross_attack(&mut self) {
            super::work(&mut self.work, 4);
        }
    }
}

/// Opaque, or the compiler would fold a whole machine into one addition.
fn work(total: &mut u64, state: u64) {
    *total += black_box(state);
}

pub fn machine(c: &mut Criterion) -> Vec<String> {
    use fyrox_stagehand::machine::Machine;
    use ours::{Brain, Enemy};
    use statig::prelude::IntoStateMachineExt;
    use theirs::Event;

    let mut lines = Vec::new();
    for (name, event) in [
        ("update", Event::Update { change: false }),
        ("transition", Event::Change),
        ("update_into_transition", Event::Update { change: true }),
    ] {
        let mut entities = vec![(Machine::default(), 0); ENTITIES];
        let change_all = |entities: &mut [(Machine<Enemy>, u64)], to| {
            for (machine, work) in entities {
                machine.change(to, &mut Brain { work, change: false }).unwrap();
            }
        };
        let mut targets = [Enemy::Idle, Enemy::Attack];
        change_all(&mut entities, targets[0]);
        let mut work = || match black_box(event) {
            Event::Update { change } => {
                let dt = black_box(1.0 / 60.0);
                for (machine, work) in black_box(&mut entities) {
                    machine.update(dt, &mut Brain { work, change }).unwrap();
                }
            }
            Event::Change => {
                targets.reverse();
                change_all(black_box(&mut entities), black_box(targets[0]));
            }
        };
        let heap = allocations(&mut work);
        let ours = measure(c, &format!("machine/{name}/stagehand"), work) / ENTITIES as f64;

        let start = |_| theirs::Enemy::default().uninitialized_state_machine().init();
        let mut entities: Vec<_> = (0..ENTITIES).map(start).collect();
        let theirs = measure(c, &format!("machine/{name}/statig"), || {
            let event = black_box(event);
            for machine in black_box(&mut entities) {
                machine.handle(&event);
            }
        }) / ENTITIES as f64;
        lines.push(format!(
            "machine {name}: {ours:.1} ns, statig {theirs:.1} ns ({:.2}x); {heap} allocations",
            ours / theirs
        ));
    }
    lines
}
