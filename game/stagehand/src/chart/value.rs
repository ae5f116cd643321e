//! The variables of a chart.

use crate::macros::derives::*;
use serde::{Deserialize, Serialize};
use std::fmt;
use strum_macros::{AsRefStr, VariantNames};

/// What a variable holds. A variable keeps the type that its chart gives it.
#[derive(
    Visit,
    Reflect,
    Debug,
    Clone,
    PartialEq,
    TypeUuidProvider,
    Serialize,
    Deserialize,
    AsRefStr,
    VariantNames,
)]
#[type_uuid(id = "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb004")]
#[non_exhaustive]
pub enum Value {
    /// Any finite number.
    Number(
        /// The number.
        f32,
    ),
    /// A whole number.
    Whole(
        /// The whole number.
        i32,
    ),
    /// True or false.
    Flag(
        /// Whether it is true.
        bool,
    ),
    /// Text.
    Text(
        /// The text.
        String,
    ),
}

row! {
    /// A named value, which guards compare and scripts read and write.
    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    #[non_exhaustive]
    Variable "3f0c6f0e-51b7-4b53-9a55-6f1d0a7cb005" {
        /// Its name: letters, digits and _.
        #[reflect(tag = "stagehand-variable")]
        name: String,
        /// Its type, and its value at the start.
        value: Value,
    }
}

impl Variable {
    /// A variable that starts with `value`.
    pub fn new(name: &str, value: impl Into<Value>) -> Self {
        Self { name: name.to_owned(), value: value.into() }
    }
}

impl Value {
    /// The number, if it is a `Number` or a `Whole`.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) => Some(number.into()),
            Self::Whole(whole) => Some(whole.into()),
            _ => None,
        }
    }

    /// `new` with this value's type, or why it does not fit.
    pub(super) fn accept(&self, new: Self) -> Result<Self, String> {
        let fitted = match (self, new.as_number()) {
            (Self::Number(_), Some(number)) if number.is_finite() => Self::Number(number as f32),
            (Self::Whole(_), Some(number)) if f64::from(number as i32) == number => {
                Self::Whole(number as i32)
            }
            (Self::Flag(_), _) if matches!(new, Self::Flag(_)) => new,
            (Self::Text(_), _) if matches!(new, Self::Text(_)) => new,
            (_, Some(number)) if !number.is_finite() => {
                return Err(format!("it cannot be {number}"))
            }
            _ => {
                return Err(format!(
                    "it is a {}, and cannot take a {}",
                    self.as_ref(),
                    new.as_ref()
                ))
            }
        };
        Ok(fitted)
    }
}

/// The empty value of the type with this name. The inspector asks for it.
impl std::str::FromStr for Value {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let empties =
            [Self::Number(0.0), Self::Whole(0), Self::Flag(false), Self::Text(String::new())];
        empties
            .into_iter()
            .find(|value| value.as_ref() == name)
            .ok_or_else(|| format!("There is no type {name}."))
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::Number(0.0)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Whole(whole) => whole.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Value {
    fn from(whole: i32) -> Self {
        Self::Whole(whole)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
