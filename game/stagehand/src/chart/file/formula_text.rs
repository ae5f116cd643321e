//! A formula in a file. A plain number or flag needs no quotes.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number, true, false, or a formula in double quotes")]
enum Written {
    Flag(bool),
    Whole(i64),
    Number(f32),
    Text(String),
}

impl Written {
    fn into_text(self) -> String {
        match self {
            Self::Flag(flag) => flag.to_string(),
            Self::Whole(whole) => whole.to_string(),
            Self::Number(number) => format!("{number:?}"),
            Self::Text(text) => text,
        }
    }
}

pub(super) fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    if let Ok(flag) = text.parse() {
        return Written::Flag(flag).serialize(serializer);
    }
    // Only what would be read back as the same text.
    if let Some(whole) = text.parse::<i64>().ok().filter(|whole| whole.to_string() == text) {
        return Written::Whole(whole).serialize(serializer);
    }
    match text.parse::<f32>() {
        Ok(number) if number.is_finite() && format!("{number:?}") == text => {
            Written::Number(number).serialize(serializer)
        }
        _ => text.serialize(serializer),
    }
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(Written::deserialize(deserializer)?.into_text())
}
