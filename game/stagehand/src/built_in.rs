//! The kit's default screens and prefabs. They are built-in resources of the engine, so the asset
//! browser lists them, and can copy one into a project.

use fyrox::{
    asset::{
        manager::{BuiltInResource, DataSource, ResourceManager},
        untyped::ResourceKind,
        Resource, TypedResourceData,
    },
    core::{
        algebra::Vector2,
        futures::FutureExt,
        uuid::{uuid, Uuid},
        visitor::prelude::*,
    },
    graph::NodeMapping,
    gui::UserInterface,
    plugin::PluginRegistrationContext,
    resource::model::Model,
    scene::SceneLoader,
};
use std::{
    path::Path,
    sync::{mpsc, Arc},
};

pub(crate) struct Asset {
    name: &'static str,
    /// Users' scenes refer to it, so it never changes.
    id: Uuid,
    bytes: &'static [u8],
}

macro_rules! asset {
    ($file:literal, $id:literal) => {
        Asset {
            name: concat!("Stagehand ", $file),
            id: uuid!($id),
            bytes: include_bytes!(concat!("../assets/", $file)),
        }
    };
}

pub(crate) const BAG: Asset = asset!("bag.ui", "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca000");
pub(crate) const HOTBAR: Asset = asset!("hotbar.ui", "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca001");
pub(crate) const NOTICE: Asset = asset!("notice.ui", "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca002");
pub(crate) const AFTERIMAGE_2D: Asset =
    asset!("afterimage_2d.rgs", "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca003");
pub(crate) const AFTERIMAGE_3D: Asset =
    asset!("afterimage_3d.rgs", "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca004");

#[cfg(feature = "menu")]
pub(crate) use menus::*;

#[cfg(feature = "menu")]
mod menus {
    use super::*;

    pub(crate) const TITLE: Asset = asset!("title.ui", "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca010");
    pub(crate) const LOADING: Asset = asset!("loading.ui", "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca011");
    pub(crate) const PAUSE: Asset = asset!("pause.ui", "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca012");
    pub(crate) const SETTINGS: Asset =
        asset!("settings.ui", "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca013");
    pub(crate) const CONTROLS: Asset =
        asset!("controls.ui", "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca014");
    pub(crate) const SAVES: Asset = asset!("saves.ui", "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca015");
    pub(crate) const QUESTION: Asset =
        asset!("question.ui", "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca016");
    pub(crate) const GAME_OVER: Asset =
        asset!("game_over.ui", "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca017");
    pub(crate) const MENU_SCREENS: [Asset; 8] =
        [TITLE, LOADING, PAUSE, SETTINGS, CONTROLS, SAVES, QUESTION, GAME_OVER];
    pub(crate) const MENUS: Asset = asset!("menus.rgs", "3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca018");
}

impl Asset {
    /// What an inspector field holds, or this asset if the field is empty.
    pub fn unless<T: TypedResourceData>(
        &self,
        field: &Option<Resource<T>>,
        resources: &ResourceManager,
    ) -> Option<Resource<T>> {
        let stock =
            || resources.state().built_in_resources.get(Path::new(self.name))?.resource.try_cast();
        field.clone().or_else(stock)
    }

    fn add<T: TypedResourceData>(&self, data: T, resources: &ResourceManager) {
        let resource = Resource::new_ok(self.id, ResourceKind::External, data);
        let source = DataSource::new(self.name, self.bytes);
        resources
            .state()
            .built_in_resources
            .add(BuiltInResource::new(self.name, source, |_| resource));
    }
}

/// The engine's own loader refuses to run until a project has been opened.
pub(crate) fn add_screen(asset: &Asset, ctx: &PluginRegistrationContext) -> VisitResult {
    let mut file = Visitor::load_from_memory(asset.bytes)?;
    let (sender, receiver) = mpsc::channel();
    file.blackboard.register(ctx.widget_constructors.clone());
    file.blackboard.register(ctx.dyn_type_constructors.clone());
    file.blackboard.register(Arc::new(ctx.resource_manager.clone()));
    file.blackboard.register(Arc::new(sender.clone()));
    let mut screen = UserInterface::new_with_channel(sender, receiver, Vector2::repeat(100.0));
    screen.visit("Ui", &mut file)?;
    screen.resolve();
    asset.add(screen, ctx.resource_manager);
    Ok(())
}

/// Its scripts must be registered. It uses only built-in resources, so there is nothing to wait for.
pub(crate) fn add_prefab(asset: &Asset, ctx: &PluginRegistrationContext) -> VisitResult {
    let (scripts, types) = (ctx.serialization_context.clone(), ctx.dyn_type_constructors.clone());
    let mut file = Visitor::load_from_memory(asset.bytes)?;
    let loader =
        SceneLoader::load("Scene", scripts, types, ctx.resource_manager.clone(), &mut file, None)?;
    let scene = loader
        .finish()
        .now_or_never()
        .ok_or_else(|| format!("{} uses another file.", asset.name))?;
    asset.add(Model::new(NodeMapping::UseHandles, scene), ctx.resource_manager);
    Ok(())
}
