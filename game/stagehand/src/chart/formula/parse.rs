//! Reading a formula, finding its names and checking its types.

use super::{split, Comparison, Flag, Formula, Inputs, Number, Operator, Text, Word};
use crate::{chart::Value, text_file::Fields};
use std::collections::VecDeque;

/// The most brackets and signs that lie one inside the other.
const MOST_LEVELS: usize = 32;

/// What the names in a formula stand for.
pub(in crate::chart) trait Names {
    fn variable(&self, name: &str) -> Option<(usize, &Value)>;

    fn state(&self, name: &str) -> Option<usize>;

    /// Notes that the formula asks one of the game's guards, and returns its place in the list.
    fn add_guard(&mut self, name: &str, fields: Fields) -> usize;
}

pub(in crate::chart) fn parse(
    text: &str,
    names: &mut dyn Names,
) -> Result<(Formula, Inputs), String> {
    let words = split(text)?.into_iter().map(|(word, place)| (word, &text[place])).collect();
    let mut parser = Parser { words, names, inputs: Inputs::default(), level: 0 };
    let formula = parser.either()?;
    match parser.words.front() {
        Some((_, text)) => Err(format!("{text} is not expected there")),
        None => Ok((formula, parser.inputs)),
    }
}

impl Formula {
    pub fn into_number(self) -> Result<Number, String> {
        match self {
            Self::Number(number) => Ok(number),
            other => Err(format!("it has {} where a number belongs", other.type_name())),
        }
    }

    pub fn into_flag(self) -> Result<Flag, String> {
        match self {
            Self::Flag(flag) => Ok(flag),
            other => Err(format!("it has {} where true or false belongs", other.type_name())),
        }
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Flag(_) => "a flag",
            Self::Text(_) => "text",
        }
    }
}

struct Parser<'a> {
    /// Each with its text.
    words: VecDeque<(Word<'a>, &'a str)>,
    names: &'a mut dyn Names,
    inputs: Inputs,
    level: usize,
}

/// From what binds least to what binds most.
impl Parser<'_> {
    fn either(&mut self) -> Result<Formula, String> {
        let mut left = self.both()?;
        while self.take(&["or", "||"]).is_some() {
            left =
                Formula::Flag(Flag::Or(Box::new([left.into_flag()?, self.both()?.into_flag()?])));
        }
        Ok(left)
    }

    fn both(&mut self) -> Result<Formula, String> {
        let mut left = self.negation()?;
        while self.take(&["and", "&&"]).is_some() {
            let right = self.negation()?;
            left = Formula::Flag(Flag::And(Box::new([left.into_flag()?, right.into_flag()?])));
        }
        Ok(left)
    }

    fn negation(&mut self) -> Result<Formula, String> {
        if self.take(&["not", "!"]).is_none() {
            return self.comparison();
        }
        Ok(Formula::Flag(not(self.nested(Self::negation)?.into_flag()?)))
    }

    fn comparison(&mut self) -> Result<Formula, String> {
        let left = self.sum()?;
        let Some(sign) = self.take(&["==", "!=", "<", "<=", ">", ">="]) else { return Ok(left) };
        let right = self.sum()?;
        Ok(Formula::Flag(match sign {
            "==" => equal(left, right)?,
            "!=" => not(equal(left, right)?),
            "<" => Flag::Compare(Comparison::Below, numbers(left, right)?),
            "<=" => Flag::Compare(Comparison::AtMost, numbers(left, right)?),
            ">" => Flag::Compare(Comparison::Below, numbers(right, left)?),
            _ => Flag::Compare(Comparison::AtMost, numbers(right, left)?),
        }))
    }

    fn sum(&mut self) -> Result<Formula, String> {
        let mut left = self.product()?;
        while let Some(sign) = self.take(&["+", "-"]) {
            let operator = if sign == "+" { Operator::Add } else { Operator::Subtract };
            left = arithmetic(operator, left, self.product()?)?;
        }
        Ok(left)
    }

    fn product(&mut self) -> Result<Formula, String> {
        let mut left = self.term()?;
        while let Some(sign) = self.take(&["*", "/"]) {
            let operator = if sign == "*" { Operator::Multiply } else { Operator::Divide };
            left = arithmetic(operator, left, self.term()?)?;
        }
        Ok(left)
    }

    fn term(&mut self) -> Result<Formula, String> {
        let (word, text) = self.words.pop_front().ok_or("it ends too soon")?;
        self.inputs.is_restless |=
            matches!(word, Word::Own(..) | Word::Name("time" | "chance" | "random"));
        Ok(match word {
            Word::Number(number) => Formula::Number(Number::Constant(number)),
            Word::Text(text) => Formula::Text(Text::Constant(text.to_owned())),
            Word::In(name) => {
                let state = self
                    .names
                    .state(name)
                    .ok_or_else(|| format!("there is no state \"{name}\""))?;
                Formula::Flag(Flag::In(state))
            }
            Word::Own(name, fields) => Formula::Flag(Flag::Own(self.names.add_guard(name, fields))),
            Word::Name(name @ ("true" | "false")) => Formula::Flag(Flag::Constant(name == "true")),
            Word::Name("time") => Formula::Number(Number::Time),
            Word::Name("chance") => match self.argument("(", true)? {
                Number::Constant(share) if share > 1.0 => {
                    return Err(format!("chance({share}) needs a share from 0 to 1"))
                }
                share => Formula::Flag(Flag::Chance(share)),
            },
            Word::Name("random") => {
                let ends = [self.argument("(", false)?, self.argument(",", true)?];
                Formula::Number(Number::Random(Box::new(ends)))
            }
            Word::Name(name) => self.variable(name)?,
            Word::Sign("-") => {
                let zero = Formula::Number(Number::Constant(0.0));
                arithmetic(Operator::Subtract, zero, self.nested(Self::term)?)?
            }
            Word::Sign("(") => {
                let inside = self.nested(Self::either)?;
                self.expect(")")?;
                inside
            }
            Word::Sign(_) => return Err(format!("{text} is not expected there")),
        })
    }

    fn variable(&mut self, name: &str) -> Result<Formula, String> {
        let (at, value) =
            self.names.variable(name).ok_or_else(|| format!("there is no variable \"{name}\""))?;
        if !self.inputs.variables.contains(&at) {
            self.inputs.variables.push(at);
        }
        Ok(match value {
            Value::Number(_) | Value::Whole(_) => Formula::Number(Number::Variable(at)),
            Value::Flag(_) => Formula::Flag(Flag::Variable(at)),
            Value::Text(_) => Formula::Text(Text::Variable(at)),
        })
    }

    fn argument(&mut self, before: &'static str, is_last: bool) -> Result<Number, String> {
        self.expect(before)?;
        let number = self.nested(Self::sum)?.into_number()?;
        if is_last {
            self.expect(")")?;
        }
        Ok(number)
    }

    fn nested(
        &mut self,
        read: fn(&mut Self) -> Result<Formula, String>,
    ) -> Result<Formula, String> {
        if self.level == MOST_LEVELS {
            return Err(format!("it nests more than {MOST_LEVELS} deep"));
        }
        self.level += 1;
        let formula = read(self);
        self.level -= 1;
        formula
    }

    /// Takes the next word if it is one of these.
    fn take(&mut self, wanted: &[&'static str]) -> Option<&'static str> {
        let (_, next) = self.words.front()?;
        let found = wanted.iter().find(|word| *word == next)?;
        self.words.pop_front();
        Some(found)
    }

    fn expect(&mut self, sign: &'static str) -> Result<(), String> {
        self.take(&[sign]).map(|_| ()).ok_or_else(|| format!("a {sign} is missing"))
    }
}

fn not(flag: Flag) -> Flag {
    match flag {
        Flag::Constant(constant) => Flag::Constant(!constant),
        other => Flag::Not(Box::new(other)),
    }
}

fn numbers(left: Formula, right: Formula) -> Result<[Number; 2], String> {
    Ok([left.into_number()?, right.into_number()?])
}

fn arithmetic(operator: Operator, left: Formula, right: Formula) -> Result<Formula, String> {
    Ok(Formula::Number(Number::Arithmetic(operator, Box::new(numbers(left, right)?))))
}

fn equal(left: Formula, right: Formula) -> Result<Flag, String> {
    match (left, right) {
        (Formula::Number(left), Formula::Number(right)) => {
            Ok(Flag::Compare(Comparison::Equal, [left, right]))
        }
        (Formula::Flag(left), Formula::Flag(right)) => Ok(Flag::Same(Box::new([left, right]))),
        (Formula::Text(left), Formula::Text(right)) => Ok(Flag::SameText([left, right])),
        (left, right) => {
            Err(format!("it compares {} with {}", left.type_name(), right.type_name()))
        }
    }
}
