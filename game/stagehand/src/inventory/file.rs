//! Item and bag files: RON text, as the editor writes it and as people type it.

use crate::files;
use fyrox::{
    asset::{
        io::ResourceIo, manager::ResourceManager, state::LoadError, Resource, TypedResourceData,
    },
    core::uuid::Uuid,
};
use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::{de::DeserializeOwned, Serialize};
use std::{error::Error, path::Path};

/// The largest item or bag file that is read.
pub const MAX_FILE_BYTES: u64 = 1 << 20;

/// The newest format of item and bag files.
pub(super) const VERSION: u32 = 1;

const BACKSLASH_ADVICE: &str = "Write paths with / in place of backslashes";

fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(16)
}

pub(super) async fn read<T: DeserializeOwned>(
    path: &Path,
    io: &dyn ResourceIo,
) -> Result<T, LoadError> {
    if std::fs::metadata(path).is_ok_and(|file| file.len() > MAX_FILE_BYTES) {
        return Err(LoadError::new(files::larger_than(MAX_FILE_BYTES)));
    }
    let bytes = io.load_file(path).await.map_err(LoadError::new)?;
    let text = files::text_of(&bytes).map_err(LoadError::new)?;
    options().from_str(text).map_err(|error| {
        let is_escape = matches!(error.code, ron::Error::InvalidEscape(_));
        let advice = if is_escape { format!(". {BACKSLASH_ADVICE}") } else { String::new() };
        LoadError::new(format!("line {}: {}{advice}", error.span.start.line, error.code))
    })
}

pub(super) fn check_version(version: u32) -> Result<(), LoadError> {
    let newer = || {
        LoadError::new(format!("field version is {version}, and this build reads up to {VERSION}"))
    };
    (version <= VERSION).then_some(()).ok_or_else(newer)
}

pub(super) fn write(path: &Path, value: &impl Serialize) -> Result<(), Box<dyn Error>> {
    let text = options().to_string_pretty(value, PrettyConfig::default().new_line("\n"))?;
    Ok(crate::files::write_atomically(path, format!("{text}\n").as_bytes())?)
}

/// How a file refers to other files: by path, which people type, or by the UUID in the `.meta`
/// file, which survives a move. Each reference is written back as it was read.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct References(Vec<(Uuid, String)>);

impl References {
    /// Starts loading the file that `text` refers to. One that is not there becomes a failed resource.
    pub fn resolve<T: TypedResourceData>(
        &mut self,
        text: Option<&str>,
        resources: &ResourceManager,
    ) -> Option<Resource<T>> {
        let text = text?;
        // Requesting a path that the registry lacks would add it to the registry's file.
        let registry = resources.state().resource_registry.clone();
        let typed = text.replace('\\', "/");
        let uuid = text
            .parse()
            .ok()
            .or_else(|| registry.lock().path_to_uuid(Path::new(typed.trim_start_matches("./"))));
        let path = uuid.and_then(|uuid| resources.uuid_to_resource_path(uuid));
        let resource = path.and_then(|path| resources.try_request(path)).unwrap_or_else(|| {
            let cause = LoadError::new(if text.contains(char::is_control) {
                format!(
                    "{} has backslashes that were read as escapes. {BACKSLASH_ADVICE}",
                    text.escape_debug()
                )
            } else {
                format!("{text} is missing, or is the wrong kind of file")
            });
            Resource::new_load_error(
                fyrox::asset::untyped::ResourceKind::External,
                text.into(),
                cause,
            )
        });
        self.0.push((resource.resource_uuid(), text.to_owned()));
        Some(resource)
    }

    pub fn text<T: TypedResourceData>(&self, resource: &Option<Resource<T>>) -> Option<String> {
        let uuid = resource.as_ref()?.resource_uuid();
        let typed = self.0.iter().find(|(known, _)| *known == uuid);
        Some(typed.map_or_else(|| uuid.to_string(), |(_, text)| text.clone()))
    }
}

/// The mistake in a field whose file did not load.
pub(super) fn broken<T: TypedResourceData>(
    field: &str,
    resource: &Option<Resource<T>>,
) -> Option<String> {
    match &resource.as_ref()?.header().state {
        fyrox::asset::state::ResourceState::LoadError { error, .. } => {
            Some(format!("field {field}: {error}."))
        }
        _ => None,
    }
}

/// Makes `$data` a resource that the editor can create and save, through its `to_file` and `from_file`.
macro_rules! text_resource {
    ($data:ident, $loader:ident, $extension:literal) => {
        impl fyrox::asset::ResourceData for $data {
            fn type_uuid(&self) -> Uuid {
                <Self as TypeUuidProvider>::type_uuid()
            }

            fn save(&mut self, path: &std::path::Path) -> Result<(), Box<dyn std::error::Error>> {
                super::file::write(path, &self.to_file())
            }

            fn can_be_saved(&self) -> bool {
                true
            }

            fn try_clone_box(&self) -> Option<Box<dyn fyrox::asset::ResourceData>> {
                Some(Box::new(self.clone()))
            }
        }

        pub(super) struct $loader(pub fyrox::asset::manager::ResourceManager);

        impl fyrox::asset::loader::ResourceLoader for $loader {
            fn extensions(&self) -> &[&str] {
                &[$extension]
            }

            fn data_type_uuid(&self) -> Uuid {
                <$data as TypeUuidProvider>::type_uuid()
            }

            fn load(
                &self,
                path: std::path::PathBuf,
                io: std::sync::Arc<dyn fyrox::asset::io::ResourceIo>,
            ) -> fyrox::asset::loader::BoxedLoaderFuture {
                let resources = self.0.clone();
                Box::pin(async move {
                    let loaded = async {
                        $data::from_file(super::file::read(&path, &*io).await?, &resources).await
                    };
                    // What the engine logs does not name the file.
                    let log = |cause: &fyrox::asset::state::LoadError| {
                        fyrox::core::log::Log::err(format!(
                            "Cannot load {}: {cause}",
                            path.display()
                        ))
                    };
                    loaded.await.inspect_err(log).map(fyrox::asset::loader::LoaderPayload::new)
                })
            }
        }
    };
}
pub(super) use text_resource;
