//! What a `Visitor` holds, as a tree that can be compared and edited.
//!
//! The engine keeps its own tree private, and its text format mangles backslashes. So this goes by way
//! of its binary format.

use base64::{engine::general_purpose::STANDARD as BASE64, Engine};
use fyrox::core::visitor::{Visitor, CURRENT_VERSION};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The fields and regions in a region, by name.
pub(crate) type Fields = BTreeMap<String, Tree>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Tree {
    /// A type and a value, such as `vec2f32 0.5 1`.
    Leaf(String),
    Region(Fields),
}

impl Tree {
    /// The type and the value of a leaf.
    pub fn leaf(&self) -> Option<(&str, &str)> {
        match self {
            Self::Leaf(text) => Some(text.split_once(' ').unwrap_or((text, ""))),
            Self::Region(_) => None,
        }
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        match self {
            Self::Leaf(_) => None,
            Self::Region(fields) => fields.get(name),
        }
    }

    pub fn change_leaves(&mut self, change: &mut impl FnMut(&str, &str) -> Option<String>) {
        if let Self::Region(fields) = self {
            fields.values_mut().for_each(|field| field.change_leaves(change));
        } else if let Some(text) = self.leaf().and_then(|(kind, value)| change(kind, value)) {
            *self = Self::Leaf(text);
        }
    }
}

const BYTES: u8 = 14;
const UUID: u8 = 19;
const POD_ARRAY: u8 = 21;
const TEXT: u8 = 50;

/// The format's types, in the order of their numbers, from 1.
const TYPES: [&str; 50] = [
    "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f32", "f64", "vec3f32", "quat", "mat4",
    "bytes", "bool", "mat3", "vec2f32", "vec4f32", "uuid", "complex", "array", "mat2", "vec2f64",
    "vec3f64", "vec4f64", "vec2i8", "vec3i8", "vec4i8", "vec2u8", "vec3u8", "vec4u8", "vec2i16",
    "vec3i16", "vec4i16", "vec2u16", "vec3u16", "vec4u16", "vec2i32", "vec3i32", "vec4i32",
    "vec2u32", "vec3u32", "vec4u32", "vec2i64", "vec3i64", "vec4i64", "vec2u64", "vec3u64",
    "vec4u64", "text",
];

/// How many numbers a type has, and of what type they are.
fn numbers_of(kind: &str) -> (usize, &str) {
    match kind {
        "complex" => (2, "f32"),
        "quat" | "mat2" => (4, "f32"),
        "mat3" => (9, "f32"),
        "mat4" => (16, "f32"),
        "bool" => (1, "u8"),
        _ => match kind.strip_prefix("vec").map(|rest| rest.split_at(1)) {
            Some((count, number)) => (count.parse().unwrap_or(1), number),
            None => (1, kind),
        },
    }
}

/// Evaluates `$body` with `$number` as the type that `$name` names.
macro_rules! with_number {
    ($name:expr, $number:ident => $body:expr) => {
        with_number!($name, $number => $body; u8 i8 u16 i16 u32 i32 u64 i64 f32 f64)
    };
    ($name:expr, $number:ident => $body:expr; $($each:ident)*) => {
        match $name {
            $(stringify!($each) => {
                type $number = $each;
                $body
            })*
            _ => return None,
        }
    };
}

/// All that has been written to `visitor`.
pub(crate) fn fields_of(visitor: &Visitor) -> Option<Fields> {
    let bytes = visitor.save_binary_to_vec().ok()?;
    // The magic number and the version come first.
    Some(Reader(bytes.get(8..)?).region()?.1)
}

/// A visitor that reads `fields`. `None` if a leaf is not as this module writes them.
pub(crate) fn visitor_of(fields: &Fields) -> Option<Visitor> {
    let mut bytes = Visitor::MAGIC_BINARY_CURRENT.as_bytes().to_vec();
    bytes.extend(CURRENT_VERSION.to_le_bytes());
    write_region("__ROOT__", fields, &mut bytes)?;
    Visitor::load_binary_from_memory(&bytes).ok()
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn count(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.array()?) as usize)
    }

    fn counted_bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.count()?;
        self.0.split_off(..length)
    }

    fn text(&mut self) -> Option<&'a str> {
        std::str::from_utf8(self.counted_bytes()?).ok()
    }

    fn region(&mut self) -> Option<(String, Fields)> {
        let name = self.text()?.to_owned();
        let mut fields = Fields::new();
        for _ in 0..self.count()? {
            fields.insert(self.text()?.to_owned(), Tree::Leaf(self.leaf()?));
        }
        for _ in 0..self.count()? {
            let (name, inside) = self.region()?;
            fields.insert(name, Tree::Region(inside));
        }
        Some((name, fields))
    }

    fn leaf(&mut self) -> Option<String> {
        let [id] = self.array()?;
        let kind = *TYPES.get(usize::from(id).checked_sub(1)?)?;
        let value = match id {
            TEXT => self.text()?.to_owned(),
            BYTES => BASE64.encode(self.counted_bytes()?),
            UUID => fyrox::core::uuid::Uuid::from_bytes(self.array()?).to_string(),
            POD_ARRAY => {
                // Its element's type and size, and then its length.
                let length = u64::from_le_bytes(self.0.get(5..13)?.try_into().ok()?);
                BASE64.encode(self.0.split_off(..13 + length as usize)?)
            }
            _ => {
                let (count, number) = numbers_of(kind);
                let mut words = Vec::new();
                for _ in 0..count {
                    words.push(
                        with_number!(number, N => N::from_le_bytes(self.array()?).to_string()),
                    );
                }
                words.join(" ")
            }
        };
        Some(format!("{kind} {value}"))
    }
}

fn write_count(count: usize, bytes: &mut Vec<u8>) {
    bytes.extend((count as u32).to_le_bytes());
}

fn write_counted(data: &[u8], bytes: &mut Vec<u8>) {
    write_count(data.len(), bytes);
    bytes.extend(data);
}

fn write_region(name: &str, fields: &Fields, bytes: &mut Vec<u8>) -> Option<()> {
    write_counted(name.as_bytes(), bytes);
    let leaves = fields.iter().filter_map(|(name, field)| Some((name, field.leaf()?)));
    let leaf_count = leaves.clone().count();
    write_count(leaf_count, bytes);
    for (name, (kind, value)) in leaves {
        write_counted(name.as_bytes(), bytes);
        write_leaf(kind, value, bytes)?;
    }
    write_count(fields.len() - leaf_count, bytes);
    for (name, field) in fields {
        if let Tree::Region(inside) = field {
            write_region(name, inside, bytes)?;
        }
    }
    Some(())
}

fn write_leaf(kind: &str, value: &str, bytes: &mut Vec<u8>) -> Option<()> {
    let id = TYPES.iter().position(|known| *known == kind)? as u8 + 1;
    bytes.push(id);
    match id {
        TEXT => write_counted(value.as_bytes(), bytes),
        BYTES => write_counted(&BASE64.decode(value).ok()?, bytes),
        UUID => bytes.extend(value.parse::<fyrox::core::uuid::Uuid>().ok()?.as_bytes()),
        POD_ARRAY => bytes.extend(BASE64.decode(value).ok()?),
        _ => {
            let (count, number) = numbers_of(kind);
            let mut words = value.split(' ');
            for _ in 0..count {
                let word = words.next()?;
                with_number!(number, N => bytes.extend(word.parse::<N>().ok()?.to_le_bytes()));
            }
        }
    }
    Some(())
}
