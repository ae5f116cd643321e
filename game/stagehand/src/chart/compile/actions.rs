//! Finding the names and the files that actions use.

use super::Compiler;
use crate::{
    chart::{
        formula::{Formula, Names},
        own::ACTION,
        program::Step,
        Action, ChartProblem, Value,
    },
    feel::Feedback,
    text_file::{broken, OpenStruct, Role, StructTypes},
};
use fyrox::asset::{Resource, TypedResourceData};

impl Compiler<'_> {
    pub(super) fn steps(&mut self, actions: &[Action], list: &str) -> Vec<Step> {
        let step =
            |(row, action): (usize, &Action)| self.step(action, &format!("{list} row {}", row + 1));
        actions.iter().enumerate().filter_map(step).collect()
    }

    fn step(&mut self, action: &Action, field: &str) -> Option<Step> {
        Some(match action {
            Action::Set { variable, to } => self.set(variable.trim(), to, field)?,
            Action::Raise { event } => Step::Raise(self.event(event, field)?),
            Action::Send { event, after, id } => Step::Send {
                event: self.event(event, field)?,
                after: self.formula(after, field, Formula::into_number).map(|(seconds, _)| seconds),
                id: id.trim().into(),
            },
            Action::Cancel { id } => Step::Cancel(self.given(id, "an id", field)?.to_owned()),
            Action::Ready => Step::Ready,
            Action::Release => Step::Release,
            Action::Own { action } => {
                self.given(action.name(), "a struct", field)?;
                Step::Own(self.add_own(action.clone(), ACTION))
            }
            Action::Animate { animation } => {
                self.given(animation, "an animation", field)?;
                Step::InScene(action.clone().into())
            }
            Action::Effect { prefab } | Action::Spawn { prefab, .. } => {
                self.check_file(prefab, field);
                Step::InScene(action.clone().into())
            }
            Action::Sound { sound, .. } => {
                self.check_file(sound, field);
                Step::InScene(action.clone().into())
            }
            Action::Play { feedback } => {
                self.check_file(feedback, field);
                Step::InScene(action.clone().into())
            }
            Action::Feedback { list } => {
                for entry in list {
                    match entry {
                        Feedback::Sound { sound, .. } => self.check_file(sound, field),
                        Feedback::Effect { prefab, .. } => self.check_file(prefab, field),
                        _ => (),
                    }
                }
                Step::InScene(action.clone().into())
            }
        })
    }

    fn set(&mut self, name: &str, to: &str, field: &str) -> Option<Step> {
        self.given(name, "a variable", field)?;
        let Some((variable, value)) = self.variable(name).map(|(at, value)| (at, value.clone()))
        else {
            self.mistake(format!("field {field}: there is no variable \"{name}\"."));
            return None;
        };
        self.given(to, "a value", field)?;
        let fits = |formula: Formula| match (&value, &formula) {
            (Value::Number(_) | Value::Whole(_), Formula::Number(_))
            | (Value::Flag(_), Formula::Flag(_))
            | (Value::Text(_), Formula::Text(_)) => Ok(formula),
            _ => Err(format!(
                "\"{name}\" is a {}, and cannot take {}",
                value.as_ref(),
                formula.type_name()
            )),
        };
        Some(Step::Set(variable, self.formula(to, field, fits)?.0))
    }

    fn event(&mut self, name: &str, field: &str) -> Option<usize> {
        let name = self.given(name, "an event", field)?;
        Some(self.program.events.number(name))
    }

    /// A row that has just been added is empty, and must not stop a running chart.
    fn given<'t>(&mut self, text: &'t str, what: &str, field: &str) -> Option<&'t str> {
        if text.trim().is_empty() {
            self.warn(&format!("field {field}: it does nothing, as it lacks {what}."));
            return None;
        }
        Some(text.trim())
    }

    fn check_file<T: TypedResourceData>(&mut self, file: &Option<Resource<T>>, field: &str) {
        if let Some(line) = broken(field, file) {
            self.warn(&line);
        } else if file.is_none() && self.files.is_some() {
            self.warn(&format!("field {field}: it does nothing, as it lacks a file."));
        }
    }

    /// Adds one of the game's own structs to the program's list, and returns its place there.
    pub(super) fn add_own(&mut self, own: OpenStruct, role: Role) -> usize {
        if let Some(types) = self.files.map(|files| StructTypes::of(&files.resources)) {
            for line in types.mistakes(&own).into_iter().chain(types.unknown(&own, role)) {
                self.warn(&line);
            }
        }
        self.program.own.push(own);
        self.program.own.len() - 1
    }

    fn warn(&mut self, text: &str) {
        self.problems.push(ChartProblem::new(self.chart, self.state, self.transition, false, text));
    }
}
