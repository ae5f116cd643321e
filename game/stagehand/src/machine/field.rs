//! What makes a machine a plain field of a script: it is saved, and the debugger can read it.

use super::{Machine, State, MAX_DEPTH};
use fyrox::core::{reflect::Reflect, visitor::prelude::*};
use std::{any::type_name, fmt};

/// The active states, outermost first, and the time in the innermost.
impl<S: fmt::Debug> fmt::Debug for Machine<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.active().iter().map(|state| format!("{state:?}")).collect();
        match self.depth {
            0 => f.write_str("stopped"),
            depth => write!(f, "{} for {:.1} s", names.join(" > "), self.time_at(depth - 1)),
        }
    }
}

impl<S: State + Visit + Default + 'static> Visit for Machine<S> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        let mut states = self.active().to_vec();
        let mut entered_at = self.entered_at[..self.depth].to_vec();
        states.visit("States", &mut region)?;
        entered_at.visit("EnteredAt", &mut region)?;
        self.clock.visit("Clock", &mut region)?;
        if region.is_reading() {
            let mut slots = [S::default(); MAX_DEPTH];
            self.depth = 0;
            for (level, (state, time)) in
                states.into_iter().zip(entered_at).take(MAX_DEPTH).enumerate()
            {
                (slots[level], self.entered_at[level], self.depth) = (state, time, level + 1);
            }
            self.states = (self.depth > 0).then_some(slots);
        }
        Ok(())
    }
}

/// Whether a field of a script is a machine, of any states. It is public for the editor's crate.
pub fn is_machine(field: &dyn Reflect) -> bool {
    field.type_name().starts_with(type_name::<Machine<()>>().trim_end_matches("()>"))
}
