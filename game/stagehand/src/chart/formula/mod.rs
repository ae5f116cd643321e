//! The formulas of guards, delays and `Set`, such as `health < 0.3 and not in(Hurt)`.

mod parse;
mod words;

pub(super) use parse::{parse, Names};

use words::{split, Word};

/// The longest formula, in bytes.
const MOST_BYTES: usize = 1000;

/// Words that cannot name a variable.
const RESERVED: [&str; 9] = ["and", "or", "not", "true", "false", "time", "in", "chance", "random"];

/// A formula whose names have been found and whose types fit.
#[derive(Debug, Clone)]
pub(super) enum Formula {
    Number(Number),
    Flag(Flag),
    Text(Text),
}

#[derive(Debug, Clone)]
pub(super) enum Number {
    Constant(f64),
    Variable(usize),
    /// Seconds in the state that the formula belongs to.
    Time,
    Random(Box<[Number; 2]>),
    Arithmetic(Operator, Box<[Number; 2]>),
}

#[derive(Debug, Clone)]
pub(super) enum Flag {
    Constant(bool),
    Variable(usize),
    In(usize),
    Chance(Number),
    /// One of the game's guards, by its place in the program's list.
    Own(usize),
    Not(Box<Flag>),
    And(Box<[Flag; 2]>),
    Or(Box<[Flag; 2]>),
    Compare(Comparison, [Number; 2]),
    Same(Box<[Flag; 2]>),
    SameText([Text; 2]),
}

#[derive(Debug, Clone)]
pub(super) enum Text {
    Constant(String),
    Variable(usize),
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Comparison {
    Below,
    AtMost,
    Equal,
}

/// What a formula depends on.
#[derive(Debug, Clone, Default)]
pub(super) struct Inputs {
    pub variables: Vec<usize>,
    /// It may change with nothing but time passing: it asks for the time, a chance, or the game.
    pub is_restless: bool,
}

/// Whether a variable may be called this.
pub(super) fn is_variable_name(name: &str) -> bool {
    matches!(split(name).as_deref(), Ok([(Word::Name(whole), _)]) if *whole == name && !RESERVED.contains(whole))
}

/// Whether it has nothing but `In()`, `true`, `false` and logic, which is what an import accepts.
pub(super) fn only_asks_for_states(text: &str) -> bool {
    let is_allowed = |(word, _): &(Word, _)| {
        matches!(
            word,
            Word::In(_) | Word::Name("true" | "false") | Word::Sign("!" | "&&" | "||" | "(" | ")")
        )
    };
    split(text).is_ok_and(|words| words.iter().all(is_allowed))
}

pub(super) fn rename_state(text: &str, old: &str, new: &str) -> String {
    let is_plain = new.chars().all(|letter| letter.is_alphanumeric() || " _.-".contains(letter));
    let quote = if is_plain {
        ""
    } else if new.contains('"') {
        "'"
    } else {
        "\""
    };
    replace(text, &Word::In(old), &format!("in({quote}{new}{quote})"))
}

pub(super) fn rename_variable(text: &str, old: &str, new: &str) -> String {
    replace(text, &Word::Name(old), new)
}

fn replace(text: &str, old: &Word, new: &str) -> String {
    let mut changed = text.to_owned();
    for (word, place) in split(text).unwrap_or_default().into_iter().rev() {
        if word == *old {
            changed.replace_range(place, new);
        }
    }
    changed
}
