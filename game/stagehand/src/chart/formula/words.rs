//! Splitting a formula into its words.

use super::MOST_BYTES;
use crate::text_file::Fields;
use std::ops::Range;

/// Longer ones come first.
const SIGNS: [&str; 16] =
    ["&&", "||", "==", "!=", "<=", ">=", "<", ">", "!", "+", "-", "*", "/", "(", ")", ","];

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Word<'a> {
    Number(f64),
    Name(&'a str),
    Text(&'a str),
    Sign(&'static str),
    /// `in(state)`.
    In(&'a str),
    /// One of the game's guards with its fields, such as `Sees(range: 5)`.
    Own(&'a str, Fields),
}

/// Each word, with its place in `text`.
pub(super) fn split(text: &str) -> Result<Vec<(Word<'_>, Range<usize>)>, String> {
    if text.len() > MOST_BYTES {
        return Err(format!("it is longer than {MOST_BYTES} bytes"));
    }
    let mut words = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let (word, after) = match first {
            '0'..='9' | '.' => number(rest)?,
            '\'' | '"' => quoted(rest).map(|(inside, after)| (Word::Text(inside), after))?,
            _ if first.is_alphabetic() || first == '_' => name(rest)?,
            _ => sign(rest, first)?,
        };
        words.push((word, text.len() - rest.len()..text.len() - after.len()));
        rest = after.trim_start();
    }
    Ok(words)
}

fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|letter| !belongs(letter)).unwrap_or(text.len()))
}

fn number(text: &str) -> Result<(Word<'_>, &str), String> {
    let in_number = |letter: char| letter.is_alphanumeric() || letter == '.';
    let (mut digits, mut after) = split_while(text, in_number);
    if digits.ends_with(['e', 'E']) && after.starts_with(['-', '+']) {
        after = split_while(&after[1..], in_number).1;
        digits = &text[..text.len() - after.len()];
    }
    // Variables are `f32`, and 0.3 in a formula must equal 0.3 in one of them.
    let number =
        digits.parse::<u32>().map(f64::from).or_else(|_| digits.parse::<f32>().map(f64::from));
    let number = number.ok().filter(|number| number.is_finite());
    Ok((Word::Number(number.ok_or_else(|| format!("{digits} is not a number"))?), after))
}

/// What is between the quotes that `text` starts with, and what follows.
fn quoted(text: &str) -> Result<(&str, &str), String> {
    let (quote, rest) = text.split_at(1);
    rest.split_once(quote).ok_or_else(|| format!("a closing {quote} is missing"))
}

fn name(text: &str) -> Result<(Word<'_>, &str), String> {
    let (name, after) = split_while(text, |letter| letter.is_alphanumeric() || letter == '_');
    let Some(inside) = after.trim_start().strip_prefix('(').map(str::trim_start) else {
        return Ok((Word::Name(name), after));
    };
    if name == "in" || name == "In" {
        let (state, rest) = match inside.starts_with(['\'', '"']) {
            true => quoted(inside)?,
            false => split_while(inside, |letter| letter != ')'),
        };
        let rest = rest.trim_start().strip_prefix(')').ok_or("a ) is missing after the state")?;
        return Ok((Word::In(state.trim()), rest));
    }
    if name.starts_with(char::is_uppercase) {
        let (fields, rest) =
            Fields::read_start_of(after).map_err(|cause| format!("{name}: {cause}"))?;
        return Ok((Word::Own(name, fields), rest));
    }
    Ok((Word::Name(name), after))
}

fn sign(text: &str, first: char) -> Result<(Word<'_>, &str), String> {
    match SIGNS.iter().find(|sign| text.starts_with(**sign)) {
        Some(sign) => Ok((Word::Sign(sign), &text[sign.len()..])),
        None if first == '=' => Err("write == to compare".to_owned()),
        None => Err(format!("{first} has no meaning here")),
    }
}
