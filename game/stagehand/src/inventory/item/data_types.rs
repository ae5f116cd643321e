//! The structs that a game has registered as item data, for `check` and for the inspector.

use super::{Item, ItemData, ItemDataEntry};
use crate::text_file::Fields;
use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{
        dyntype::{DynType, DynTypeConstructorContainer},
        parking_lot::Mutex,
        uuid::Uuid,
        TypeUuidProvider,
    },
    plugin::PluginRegistrationContext,
};
use std::{
    any::Any,
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, Weak},
};

/// The registered structs. It is public for the editor's crate.
#[doc(hidden)]
#[derive(Debug, Clone, Default)]
pub struct ItemDataTypes(Arc<Mutex<BTreeMap<String, DataType>>>);

/// The value with the default in each field that is wrong, and a line for each of those.
type Reading = (Box<dyn DynType>, Vec<String>);

#[derive(Debug, Clone)]
struct DataType {
    id: Uuid,
    /// The engine takes the type out of this before it unloads the code of the functions below.
    engines_list: Weak<DynTypeConstructorContainer>,
    default_fields: Fields,
    read: fn(&ItemDataEntry) -> Reading,
    write: fn(Box<dyn Any>) -> Option<ItemDataEntry>,
}

impl Item {
    /// Offers a struct in the inspector of every item, and has `check` and the start of the game verify
    /// it. Call this from the `register` of the game's plugin.
    pub fn register_data<T: ItemData>(ctx: &PluginRegistrationContext) {
        let id = <T as TypeUuidProvider>::type_uuid();
        ctx.dyn_type_constructors.remove(&id);
        ctx.dyn_type_constructors.add::<T, T>(T::NAME);
        let data_type = DataType {
            id,
            engines_list: Arc::downgrade(ctx.dyn_type_constructors),
            default_fields: Fields::of(&T::default()).unwrap_or_default(),
            read: |entry| {
                let (value, mistakes) = entry.read_what_fits::<T>();
                (Box::new(value), mistakes)
            },
            write: |value| ItemDataEntry::new::<T>(*value.downcast().ok()?).ok(),
        };
        ItemDataTypes::of(ctx.resource_manager).0.lock().insert(T::NAME.to_owned(), data_type);
    }
}

impl ItemDataTypes {
    /// The list of this engine. It is kept among the resource loaders, as those are what every plugin
    /// can reach while it registers, in any order.
    pub fn of(resources: &ResourceManager) -> Self {
        let loaders = resources.state().loaders.clone();
        let mut loaders = loaders.lock();
        if let Some(types) = loaders.find::<Self>() {
            return types.clone();
        }
        let types = Self::default();
        loaders.set(types.clone());
        types
    }

    /// The entry as its struct, if this build has that.
    pub fn editable(&self, entry: &ItemDataEntry) -> Option<Box<dyn DynType>> {
        Some((self.get(entry.name())?.read)(entry).0)
    }

    /// What `entry` becomes when the inspector has made `value` of it. `None` if that is not item data.
    pub fn edited(&self, entry: &ItemDataEntry, value: Box<dyn DynType>) -> Option<ItemDataEntry> {
        let id = DynType::type_uuid(&*value);
        let name = self.0.lock().iter().find(|(_, known)| known.id == id)?.0.clone();
        let data_type = self.get(&name)?;
        let after = (data_type.write)(DynType::into_any(value))?;
        if entry.name() != name {
            return Some(after);
        }
        let before = (data_type.write)(DynType::into_any((data_type.read)(entry).0))?;
        let mut edited = entry.clone();
        edited.apply_edit(&before, after);
        Some(edited)
    }

    /// A line for each field whose value is wrong.
    pub(super) fn mistakes(&self, entry: &ItemDataEntry) -> Vec<String> {
        self.get(entry.name()).map(|known| (known.read)(entry).1).unwrap_or_default()
    }

    /// A line for each struct or field that this build does not know. Play ignores those, but each may
    /// be a slip of the keys.
    pub(crate) fn unknown(&self, entry: &ItemDataEntry) -> Vec<String> {
        let name = entry.name();
        let Some(known) = self.get(name) else {
            let advice = "Correct the name, or add the struct with Item::register_data";
            return vec![format!("field data: the game has no struct {name}. {advice}.")];
        };
        let fields = entry.fields().0.iter().map(|field| &field.name);
        let unknown = fields.filter(|field| known.default_fields.get(field).is_none());
        unknown
            .map(|field| format!("field {name}.{field}: the struct has no such field."))
            .collect()
    }

    fn get(&self, name: &str) -> Option<DataType> {
        let known = self.0.lock().get(name)?.clone();
        let is_loaded = known.engines_list.upgrade()?.inner().contains_key(&known.id);
        is_loaded.then_some(known)
    }
}

/// It has no extension, so it is never asked to load anything.
impl ResourceLoader for ItemDataTypes {
    fn extensions(&self) -> &[&str] {
        &[]
    }

    fn data_type_uuid(&self) -> Uuid {
        <ItemDataEntry as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, _: PathBuf, _: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async { Err(LoadError::new("item data is not a file")) })
    }
}
