//! A game's own struct in a file, kept as text, so that a build that does not know it loses nothing.

use super::options;
use fyrox::core::visitor::prelude::*;
use ron::{ser::PrettyConfig, value::RawValue};
use serde::{de, de::DeserializeOwned, ser, Deserialize, Deserializer, Serialize, Serializer};
use std::{collections::BTreeSet, fmt};

/// One field, with its value in RON.
#[derive(Visit, Debug, Clone, Default, PartialEq)]
pub(crate) struct RawField {
    pub name: String,
    pub value: String,
}

impl RawField {
    /// The struct `T` with only this field given, or why the value does not fit it.
    pub fn read_alone<T: DeserializeOwned>(&self) -> Result<T, String> {
        Fields(vec![self.clone()]).read()
    }

    /// Every piece of text in the value, at any depth.
    pub fn texts(&self) -> Vec<String> {
        let mut texts = Vec::new();
        if !self.value.contains('"') {
            return texts;
        }
        let mut waiting: Vec<ron::Value> = options().from_str(&self.value).into_iter().collect();
        while let Some(value) = waiting.pop() {
            match value {
                ron::Value::String(text) => texts.push(text),
                ron::Value::Option(inner) => waiting.extend(inner.map(|inner| *inner)),
                ron::Value::Seq(parts) => waiting.extend(parts),
                ron::Value::Map(map) => waiting.extend(map.into_iter().map(|(_, part)| part)),
                _ => (),
            }
        }
        texts
    }
}

/// The fields of a struct, in the order that they were written.
#[derive(Visit, Debug, Clone, Default, PartialEq)]
pub(crate) struct Fields(pub Vec<RawField>);

impl Fields {
    pub fn of(value: &impl Serialize) -> Result<Self, String> {
        let one_line = PrettyConfig::default().depth_limit(0);
        let text =
            options().to_string_pretty(value, one_line).map_err(|error| error.to_string())?;
        options().from_str(&text).map_err(|error| error.code.to_string())
    }

    /// The fields that `text` starts with, and the rest of it.
    pub fn read_start_of(text: &str) -> Result<(Self, &str), String> {
        let mut reader = ron::Deserializer::from_str_with_options(text, &options())
            .map_err(|error| error.code.to_string())?;
        let fields = Self::deserialize(&mut reader).map_err(|error| error.to_string())?;
        Ok((fields, reader.remainder()))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        options().from_str(&self.to_string()).map_err(|error| error.code.to_string())
    }

    pub fn get(&self, name: &str) -> Option<&RawField> {
        self.0.iter().find(|field| field.name == name)
    }

    pub fn set(&mut self, new: RawField) {
        match self.0.iter_mut().find(|field| field.name == new.name) {
            Some(field) => *field = new,
            None => self.0.push(new),
        }
    }
}

impl fmt::Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |RawField { name, value }: &RawField| {
            let is_plain = name.starts_with(|first: char| !first.is_numeric())
                && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            format!("{}{name}: {value}", if is_plain { "" } else { "r#" })
        };
        write!(f, "({})", self.0.iter().map(spell).collect::<Vec<_>>().join(", "))
    }
}

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_ron(&self.to_string()).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("", &[], FieldsReader)
    }
}

struct FieldsReader;

impl<'de> de::Visitor<'de> for FieldsReader {
    type Value = Fields;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("fields in round brackets, such as (amount: 5)")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Fields, A::Error> {
        let mut fields = Vec::new();
        let mut names = BTreeSet::new();
        while let Some((name, value)) = map.next_entry::<String, Box<RawValue>>()? {
            if !names.insert(name.clone()) {
                return Err(de::Error::custom(format!("field {name} is given twice")));
            }
            fields.push(RawField { name, value: value.trim().get_ron().to_owned() });
        }
        Ok(Fields(fields))
    }
}
