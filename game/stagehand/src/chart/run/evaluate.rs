//! Working out formulas, and doing actions. `state` is the one that they belong to.

use super::{timers::Due, Stepper};
use crate::chart::{
    formula::{Comparison, Flag, Formula, Number, Operator, Text},
    program::Step,
    Value,
};
use fyrox::rand::{Rng, RngCore, SeedableRng};
use rand_pcg::Pcg32;

/// `time` is rounded to this many parts of a second, as steps do not add up exactly.
const TIME_PARTS: f64 = 1e5;

impl Stepper<'_> {
    #[inline]
    pub(super) fn perform(&mut self, steps: &[Step], state: usize) {
        for step in steps {
            self.perform_one(step, state);
        }
    }

    fn perform_one(&mut self, step: &Step, state: usize) {
        match step {
            Step::Set(variable, formula) => self.assign(*variable, formula, state),
            Step::Raise(event) => self.run.raise(*event),
            Step::Send { event, after, id } => {
                let seconds = after.as_ref().map_or(0.0, |after| self.number(after, state));
                if seconds > 0.0 {
                    self.run.schedule_after(
                        self.run.now,
                        seconds,
                        Due::Event { event: *event, id: id.clone() },
                    );
                } else {
                    self.run.queue(*event);
                }
            }
            Step::Cancel(id) => self.run.cancel(id),
            Step::Ready => self.run.end_holds(),
            Step::Release => self.run.wants_release = true,
            Step::Own(own) => self.host.perform_own(*own, self.program, self.run),
            Step::InScene(action) => self.host.perform(&action.lock()),
        }
    }

    fn assign(&mut self, variable: usize, formula: &Formula, state: usize) {
        let value = match formula {
            Formula::Flag(flag) => Value::Flag(self.flag(flag, state)),
            Formula::Text(text) => Value::Text(self.text(text).to_owned()),
            Formula::Number(number) => {
                let number = self.number(number, state);
                match self.run.variables[variable] {
                    Value::Whole(_) if number.is_finite() => Value::Whole(number.floor() as i32),
                    _ => Value::Number(number as f32),
                }
            }
        };
        match self.run.variables[variable].accept(value) {
            Ok(value) => self.run.variables[variable] = value,
            Err(cause) => {
                let (state, variable) =
                    (&self.program.states[state].name, &self.program.variables[variable].name);
                self.run
                    .errors
                    .push(format!("state \"{state}\" did not set \"{variable}\": {cause}."));
            }
        }
    }

    pub(super) fn flag(&mut self, flag: &Flag, state: usize) -> bool {
        match flag {
            Flag::Constant(constant) => *constant,
            Flag::Variable(variable) => self.run.variables[*variable] == Value::Flag(true),
            Flag::In(other) => self.run.slots[*other].is_active,
            Flag::Chance(share) => self.number(share, state) > self.roll(),
            Flag::Own(own) => self.host.ask_own(*own, self.program, self.run),
            Flag::Not(inner) => !self.flag(inner, state),
            Flag::And(both) => self.flag(&both[0], state) && self.flag(&both[1], state),
            Flag::Or(either) => self.flag(&either[0], state) || self.flag(&either[1], state),
            Flag::Same(pair) => self.flag(&pair[0], state) == self.flag(&pair[1], state),
            Flag::SameText([left, right]) => self.text(left) == self.text(right),
            Flag::Compare(comparison, [left, right]) => {
                let (left, right) = (self.number(left, state), self.number(right, state));
                match comparison {
                    Comparison::Below => left < right,
                    Comparison::AtMost => left <= right,
                    Comparison::Equal => left == right,
                }
            }
        }
    }

    pub(super) fn number(&mut self, number: &Number, state: usize) -> f64 {
        match number {
            Number::Constant(constant) => *constant,
            Number::Variable(variable) => self.run.variables[*variable].as_number().unwrap_or(0.0),
            Number::Time => {
                let seconds = self.run.now - self.run.slots[state].entered_at;
                f64::from(((seconds * TIME_PARTS).round() / TIME_PARTS) as f32)
            }
            Number::Random(ends) => {
                let (low, high) = (self.number(&ends[0], state), self.number(&ends[1], state));
                low + (high - low) * self.roll()
            }
            Number::Arithmetic(operator, pair) => {
                let (left, right) = (self.number(&pair[0], state), self.number(&pair[1], state));
                match operator {
                    Operator::Add => left + right,
                    Operator::Subtract => left - right,
                    Operator::Multiply => left * right,
                    Operator::Divide => left / right,
                }
            }
        }
    }

    fn text<'t>(&'t self, text: &'t Text) -> &'t str {
        match text {
            Text::Constant(constant) => constant,
            Text::Variable(variable) => match &self.run.variables[*variable] {
                Value::Text(text) => text,
                _ => "",
            },
        }
    }

    /// From 0 to just below 1. One number holds all that decides the next, so a save can.
    fn roll(&mut self) -> f64 {
        let mut random = Pcg32::seed_from_u64(self.run.dice);
        self.run.dice = random.next_u64();
        random.gen()
    }
}
