//! What makes a type a resource that the engine loads, and the editor creates and saves.

use super::ProjectFiles;
use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
        untyped::UntypedResource,
        TypedResourceData,
    },
    core::{futures::executor::block_on, log::Log, uuid::Uuid, TypeUuidProvider},
};
use serde::{de::DeserializeOwned, Serialize};
use std::{
    future::Future,
    marker::PhantomData,
    path::{Path, PathBuf},
    sync::Arc,
};

/// What the engine asks of a loader's future. On the web its resource manager is not `Send`.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) trait LoaderSend: Send {}
#[cfg(not(target_arch = "wasm32"))]
impl<T: Send> LoaderSend for T {}

#[cfg(target_arch = "wasm32")]
pub(crate) trait LoaderSend {}
#[cfg(target_arch = "wasm32")]
impl<T> LoaderSend for T {}

pub(crate) trait TextResource: TypedResourceData + Clone {
    const EXTENSION: &'static [&'static str];

    /// Levels of brackets that are spread over lines. With 2, each row of a list takes one line.
    const OPEN_LEVELS: usize = 2;

    /// What the file holds.
    type File: Serialize + DeserializeOwned + Send;

    fn to_file(&self) -> Self::File;

    fn from_file(
        file: Self::File,
        path: &Path,
        files: &ProjectFiles,
    ) -> impl Future<Output = Result<Self, LoadError>> + LoaderSend;

    /// Undoes what the inspector has allowed and a file at this path cannot hold.
    fn before_saving(&mut self, _path: &Path) {}

    fn options() -> ron::Options {
        super::options()
    }

    fn parse(text: &str, _path: &Path) -> Result<Self::File, LoadError> {
        super::parse_with(Self::options(), text)
    }

    /// Why it cannot be written to this file, if it cannot.
    fn refusal_to_save(_path: &Path) -> Option<&'static str> {
        None
    }
}

/// Gives a [`TextResource`] the engine's trait, which cannot be implemented for all of them at once.
macro_rules! text_resource {
    ($data:ident) => {
        impl fyrox::asset::ResourceData for $data {
            fn type_uuid(&self) -> Uuid {
                <Self as TypeUuidProvider>::type_uuid()
            }

            fn save(&mut self, path: &std::path::Path) -> Result<(), Box<dyn std::error::Error>> {
                self.before_saving(path);
                crate::text_file::write(path, self)
            }

            fn can_be_saved(&self) -> bool {
                true
            }

            fn try_clone_box(&self) -> Option<Box<dyn fyrox::asset::ResourceData>> {
                Some(Box::new(self.clone()))
            }
        }
    };
}
pub(crate) use text_resource;

/// Lets the engine load files of this kind, and the asset browser create them.
pub(crate) fn register<T: TextResource>(resources: &ResourceManager) {
    resources.add_loader(Loader::<T>(resources.clone(), PhantomData));
    resources.state().constructors_container.add::<T>();
}

/// Works out again what a resource takes from other files, if it is a `T`.
pub(crate) fn rebuild<T: TextResource>(resource: &UntypedResource, resources: &ResourceManager) {
    let (Some(resource), Some(path)) =
        (resource.try_cast::<T>(), resources.resource_path(resource))
    else {
        return;
    };
    let Some(file) = resource.state().data_ref().map(T::to_file) else { return };
    match block_on(T::from_file(file, &path, &ProjectFiles::loading(resources))) {
        Ok(rebuilt) => *resource.data_ref() = rebuilt,
        Err(cause) => Log::err(format!("{}: {cause}", path.display())),
    }
}

struct Loader<T>(ResourceManager, PhantomData<fn() -> T>);

impl<T: TextResource> ResourceLoader for Loader<T> {
    fn extensions(&self) -> &[&str] {
        T::EXTENSION
    }

    fn data_type_uuid(&self) -> Uuid {
        <T as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let files = ProjectFiles::loading(&self.0);
        Box::pin(async move {
            let loaded =
                async { T::from_file(super::read::<T>(&path, &*io).await?, &path, &files).await };
            // What the engine logs does not name the file.
            let log =
                |cause: &LoadError| Log::err(format!("Cannot load {}: {cause}", path.display()));
            loaded.await.inspect_err(log).map(LoaderPayload::new)
        })
    }
}
