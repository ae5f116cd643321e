//! A guard's states. Dying is handled once, by the state that the others are nested in.

use fyrox_stagehand::machine::{Behaviour, Machine, State, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Guard {
    Alive,
    Idle,
    Patrol,
    Dead,
}

impl State for Guard {
    fn parent(self) -> Option<Self> {
        matches!(self, Self::Idle | Self::Patrol).then_some(Self::Alive)
    }
}

struct Brain {
    health: u32,
}

impl Behaviour<Guard> for Brain {
    fn update(&mut self, state: Guard, tick: Tick) -> Option<Guard> {
        match state {
            Guard::Alive if self.health == 0 => Some(Guard::Dead),
            Guard::Idle if tick.time_in_state >= 1.0 => Some(Guard::Patrol),
            _ => None,
        }
    }
}

/// Runs the example.
pub fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut machine = Machine::default();
    machine.change(Guard::Idle, &mut Brain { health: 3 })?;
    for (health, state) in [(3, Guard::Patrol), (0, Guard::Dead)] {
        machine.update(1.0, &mut Brain { health })?;
        println!("With {health} health the guard is in {state:?}.");
        assert!(machine.is_in(state));
    }
    Ok(())
}
