//! The data that one stack carries.

use serde::{de::DeserializeOwned, Deserialize, Serialize, Serializer};
use serde_json::Value;
use std::{collections::BTreeMap, fmt, str::FromStr, sync::Arc};

/// The most that one stack's data takes as JSON.
pub const MAX_STACK_DATA_BYTES: usize = 4096;

/// How deep lists and structs may nest in one field.
const MOST_LEVELS: usize = 16;

/// Every whole number up to this is exact as a float.
const LARGEST_EXACT_FLOAT: f64 = (1_u64 << 53) as f64;

/// Named values that belong to one stack, such as its wear. Cloning it does not allocate.
///
/// ```
/// use fyrox_stagehand::inventory::{Inventory, ItemKind, SlotIndex, StackData};
///
/// let sword = ItemKind::new("sword", 1)?;
/// let rolled = StackData::default().with("damage", 7)?.with("name", "Sting")?;
/// let mut inventory = Inventory::new(4, 4)?;
/// inventory.add_exactly(&sword.clone().with_data(rolled), 1)?;
///
/// assert_eq!(inventory.count(&sword), 1);
/// let damage = inventory.get(SlotIndex(0)).and_then(|stack| stack.data().get::<u32>("damage"));
/// assert_eq!(damage, Some(7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "BTreeMap<String, Value>")]
pub struct StackData(
    /// A JSON object in one fixed spelling, so that equal data is equal text. `None` has no fields.
    Option<Arc<str>>,
);

/// Why a value cannot be a stack's data, or be read from it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StackDataError {
    /// It takes this many bytes, which is more than [`MAX_STACK_DATA_BYTES`].
    #[error("the stack's data takes {0} bytes, and the limit is {MAX_STACK_DATA_BYTES}")]
    TooLarge(usize),
    /// This field has too many levels of lists and structs.
    #[error("field {0} of the stack's data nests more than {MOST_LEVELS} levels")]
    TooDeep(String),
    /// It is not a set of named values, or not of the type that was asked for.
    #[error("the stack's data has the wrong form: {0}")]
    WrongForm(String),
}

impl From<serde_json::Error> for StackDataError {
    fn from(error: serde_json::Error) -> Self {
        Self::WrongForm(error.to_string())
    }
}

impl StackData {
    /// The fields of a struct or a map.
    pub fn of(fields: &impl Serialize) -> Result<Self, StackDataError> {
        serde_json::to_string(fields)?.parse()
    }

    /// The same data with one field set. `None`, NaN and infinity remove the field.
    pub fn with(&self, name: &str, value: impl Serialize) -> Result<Self, StackDataError> {
        let mut fields = self.fields();
        // By way of text, so that an `f32` of 0.1 stays 0.1.
        fields.insert(name.to_owned(), serde_json::from_str(&serde_json::to_string(&value)?)?);
        Self::try_from(fields)
    }

    /// One field, if it is there and of this type.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.fields().remove(name)?).ok()
    }

    /// All the fields as a struct.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, StackDataError> {
        Ok(serde_json::from_str(self.json())?)
    }

    /// Whether it has no fields.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn fields(&self) -> BTreeMap<String, Value> {
        self.read().unwrap_or_default()
    }

    fn json(&self) -> &str {
        self.0.as_deref().unwrap_or("{}")
    }
}

/// Gives equal values one spelling. Returns whether `value` has at most `levels` levels.
fn normalise(value: &mut Value, levels: usize) -> bool {
    match value {
        Value::Number(number) => {
            let is_whole = |float: &f64| float.fract() == 0.0 && float.abs() < LARGEST_EXACT_FLOAT;
            if let Some(whole) = number.as_f64().filter(is_whole) {
                *value = Value::from(whole as i64);
            }
            true
        }
        Value::Array(list) => levels > 0 && list.iter_mut().all(|part| normalise(part, levels - 1)),
        Value::Object(map) => {
            map.sort_keys();
            levels > 0 && map.values_mut().all(|part| normalise(part, levels - 1))
        }
        _ => true,
    }
}

impl TryFrom<BTreeMap<String, Value>> for StackData {
    type Error = StackDataError;

    fn try_from(mut fields: BTreeMap<String, Value>) -> Result<Self, StackDataError> {
        fields.retain(|_, value| !value.is_null());
        if fields.is_empty() {
            return Ok(Self(None));
        }
        for (name, value) in &mut fields {
            if !normalise(value, MOST_LEVELS) {
                return Err(StackDataError::TooDeep(name.clone()));
            }
        }
        let json = serde_json::to_string(&fields)?;
        if json.len() > MAX_STACK_DATA_BYTES {
            return Err(StackDataError::TooLarge(json.len()));
        }
        Ok(Self(Some(json.into())))
    }
}

/// Reads a JSON object.
impl FromStr for StackData {
    type Err = StackDataError;

    fn from_str(json: &str) -> Result<Self, StackDataError> {
        Self::try_from(serde_json::from_str::<BTreeMap<String, Value>>(json)?)
    }
}

/// Writes a JSON object.
impl fmt::Display for StackData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.json())
    }
}

impl fmt::Debug for StackData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.json())
    }
}

impl Serialize for StackData {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fields().serialize(serializer)
    }
}
