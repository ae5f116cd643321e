//! The structs that a game has registered for its files, for `check` and for the inspector.

use super::{FileStruct, OpenStruct};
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
pub struct StructTypes(Arc<Mutex<BTreeMap<String, DataType>>>);

/// The value with the default in each field that is wrong, and a line for each of those.
type Reading = (Box<dyn DynType>, Vec<String>);

#[derive(Debug, Clone)]
struct DataType {
    id: Uuid,
    /// The engine takes the type out of this before it unloads the code of the functions below.
    engines_list: Weak<DynTypeConstructorContainer>,
    default_fields: Fields,
    read: fn(&OpenStruct) -> Reading,
    write: fn(Box<dyn Any>) -> Option<OpenStruct>,
    /// By the function that registered it for each role.
    builders: BTreeMap<String, Builder>,
}

/// Makes what a role needs of an entry.
type Builder = fn(&OpenStruct) -> Box<dyn Any>;

/// What a struct is registered as. One struct may have several roles.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Role {
    /// The field of a file that names such structs.
    pub field: &'static str,
    /// The function that registers one.
    pub registrar: &'static str,
}

impl StructTypes {
    pub(crate) fn register<T: FileStruct>(
        role: Role,
        builder: Builder,
        ctx: &PluginRegistrationContext,
    ) {
        let types = Self::of(ctx.resource_manager);
        let mut builders = types.get(T::NAME).map(|known| known.builders).unwrap_or_default();
        builders.insert(role.registrar.to_owned(), builder);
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
            write: |value| OpenStruct::new::<T>(*value.downcast().ok()?).ok(),
            builders,
        };
        types.0.lock().insert(T::NAME.to_owned(), data_type);
    }

    /// What the builder of its role makes of `entry`.
    pub(crate) fn build(&self, entry: &OpenStruct, role: Role) -> Option<Box<dyn Any>> {
        Some(self.get(entry.name())?.builders.get(role.registrar)?(entry))
    }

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
    pub fn editable(&self, entry: &OpenStruct) -> Option<Box<dyn DynType>> {
        Some((self.get(entry.name())?.read)(entry).0)
    }

    /// What `entry` becomes when the inspector has made `value` of it. `None` if that is not registered.
    pub fn edited(&self, entry: &OpenStruct, value: Box<dyn DynType>) -> Option<OpenStruct> {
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
    pub(crate) fn mistakes(&self, entry: &OpenStruct) -> Vec<String> {
        self.get(entry.name()).map(|known| (known.read)(entry).1).unwrap_or_default()
    }

    /// A line for each struct or field that this build does not know. Play ignores those, but each may
    /// be a slip of the keys.
    pub(crate) fn unknown(&self, entry: &OpenStruct, role: Role) -> Vec<String> {
        let name = entry.name();
        let Role { field, registrar } = role;
        let Some(known) = self.get(name).filter(|known| known.builders.contains_key(registrar))
        else {
            let advice = format!("Correct the name, or add the struct with {registrar}");
            return vec![format!("field {field}: the game has no struct {name}. {advice}.")];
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
impl ResourceLoader for StructTypes {
    fn extensions(&self) -> &[&str] {
        &[]
    }

    fn data_type_uuid(&self) -> Uuid {
        <OpenStruct as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, _: PathBuf, _: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async { Err(LoadError::new("a struct is not a file")) })
    }
}
