//! The pictures of the kit's files in the asset browser and in its pickers.

use fyrox::{
    asset::{
        manager::ResourceManager,
        untyped::{ResourceKind, UntypedResource},
    },
    core::{color::Color, futures::executor::block_on, pool::Handle, uuid::Uuid, TypeUuidProvider},
    engine::Engine,
    graph::SceneGraph,
    resource::texture::{
        CompressionOptions, TextureImportOptions, TextureResource, TextureResourceExtension,
    },
    scene::{camera::Camera, node::Node, Scene},
};
use fyrox_stagehand::{
    chart::Statechart,
    feel::CueList,
    input::InputMap,
    inventory::{Bag, Item, LootTable, Recipe, Shop},
    text::Words,
};
use fyroxed_base::{
    asset::{
        item::AssetItem,
        preview::{cache::IconRequest, AssetPreviewGenerator, AssetPreviewTexture},
    },
    Editor,
};

pub(crate) fn register(editor: &mut Editor) {
    add::<Item>(include_bytes!("../tiles/item.png"), editor);
    add::<Bag>(include_bytes!("../tiles/bag.png"), editor);
    add::<Recipe>(include_bytes!("../tiles/recipe.png"), editor);
    add::<LootTable>(include_bytes!("../tiles/loot.png"), editor);
    add::<Shop>(include_bytes!("../tiles/shop.png"), editor);
    add::<Statechart>(include_bytes!("../tiles/chart.png"), editor);
    add::<InputMap>(include_bytes!("../tiles/input.png"), editor);
    add::<Words>(include_bytes!("../tiles/words.png"), editor);
    add::<CueList>(include_bytes!("../tiles/feedback.png"), editor);
}

fn add<T: TypeUuidProvider>(png: &[u8], editor: &mut Editor) {
    let options =
        TextureImportOptions::default().with_compression(CompressionOptions::NoCompression);
    let tile =
        TextureResource::load_from_memory(Uuid::new_v4(), ResourceKind::Embedded, png, options);
    if let Ok(tile) = tile {
        editor.asset_browser.preview_generators.add(T::type_uuid(), Tile(tile));
    }
}

/// Draws the browser's items again, since an edit of one may change the icons of those based on it.
pub(crate) fn refresh_items(editor: &Editor) {
    for (widget, node) in editor.engine.user_interfaces.first().pair_iter() {
        let is_item = |asset: &&AssetItem| asset.path.extension().is_some_and(|it| it == "item");
        if let Some(asset) = node.cast::<AssetItem>().filter(is_item) {
            let item = editor.engine.resource_manager.request_untyped(&asset.path);
            let _ = editor.asset_browser.preview_sender.send(IconRequest::new(widget, item, true));
        }
    }
}

/// The picture for one kind of file. An item with an icon shows that instead.
struct Tile(TextureResource);

fn icon_of(file: &UntypedResource) -> Option<TextureResource> {
    let icon = file.try_cast::<Item>()?.state().data_ref()?.icon.clone()?;
    block_on(icon).ok()
}

impl AssetPreviewGenerator for Tile {
    fn generate_scene(
        &mut self,
        _: &UntypedResource,
        _: &ResourceManager,
        _: &mut Scene,
        _: Handle<Camera>,
    ) -> Handle<Node> {
        Handle::NONE
    }

    fn generate_preview(
        &mut self,
        file: &UntypedResource,
        engine: &mut Engine,
    ) -> Option<AssetPreviewTexture> {
        let texture = self.simple_icon(file, &engine.resource_manager)?;
        Some(AssetPreviewTexture { texture, flip_y: false, color: Color::WHITE })
    }

    fn simple_icon(&self, file: &UntypedResource, _: &ResourceManager) -> Option<TextureResource> {
        Some(icon_of(file).unwrap_or_else(|| self.0.clone()))
    }
}
