//! A game's own words for the sentences on its screens.

use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    graph::SceneGraph,
    gui::{text::Text, UiNode, UserInterface},
};
use std::fmt::Display;

/// The default one replaces nothing.
#[derive(Debug, Default)]
pub(crate) struct Dictionary {
    replacements: FxHashMap<String, String>,
    /// The whole sentences that have values in them, replaced or not. The longest is first.
    patterns: Vec<String>,
}

impl Dictionary {
    /// A row with an empty replacement keeps its sentence.
    pub fn new(rows: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut dictionary = Self::default();
        for (sentence, replacement) in rows {
            if sentence.contains("{0}") && sentence.ends_with('.') {
                dictionary.patterns.push(sentence.clone());
            }
            if !replacement.is_empty() {
                dictionary.replacements.insert(sentence, replacement);
            }
        }
        dictionary.patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.len()));
        dictionary
    }

    pub fn say(&self, sentence: &str, values: &[&dyn Display]) -> String {
        let sentence = self.replacements.get(sentence).map_or(sentence, String::as_str);
        fill_braces(sentence, |number| Some(values.get(number.parse::<usize>().ok()?)?.to_string()))
    }

    /// Errors come as finished sentences, so their values are read back out of them.
    pub fn translate(&self, sentence: &str) -> String {
        if let Some(replacement) = self.replacements.get(sentence) {
            return replacement.clone();
        }
        for pattern in &self.patterns {
            if let Some(values) = values_in(sentence, pattern) {
                let values: Vec<&dyn Display> = values.iter().map(|it| it as _).collect();
                return self.say(pattern, &values);
            }
        }
        sentence.to_owned()
    }

    pub fn replace_texts_below(&self, root: Handle<UiNode>, ui: &UserInterface) {
        for text in ui.traverse_iter(root).filter_map(|(_, widget)| widget.cast::<Text>()) {
            if let Some(replacement) = self.replacements.get(&text.text()) {
                text.formatted_text.borrow_mut().set_text(replacement);
            }
        }
    }
}

/// What `sentence` has in the places of `{0}`, `{1}` and so on, if the rest of it is `pattern`.
fn values_in<'a>(sentence: &'a str, pattern: &str) -> Option<Vec<&'a str>> {
    let (start, mut pattern) = pattern.split_once("{0}")?;
    let mut rest = sentence.strip_prefix(start)?;
    let mut values = Vec::new();
    while let Some((between, after)) = pattern.split_once(&format!("{{{}}}", values.len() + 1)) {
        let (value, remainder) = rest.split_once(between)?;
        values.push(value);
        rest = remainder;
        pattern = after;
    }
    values.push(rest.strip_suffix(pattern)?);
    Some(values)
}

/// Replaces each `{name}` that `value_of` knows. What is put in is not looked at again.
pub(crate) fn fill_braces(text: &str, mut value_of: impl FnMut(&str) -> Option<String>) -> String {
    let mut parts = text.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('}').and_then(|(name, rest)| Some((value_of(name)?, rest))) {
            Some((value, rest)) => filled.extend([value.as_str(), rest]),
            None => filled.extend(["{", part]),
        }
    }
    filled
}
