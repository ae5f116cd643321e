//! What the renderer gets of a swarm.
//!
//! The blocks are copied into a texture as they are, and `assets/swarm.shader` makes each quad from
//! that. The mesh only numbers the corners, so it changes only when the swarm outgrows it.

use super::{
    flock::{Block, Flock},
    lanes::LANES,
    Facing, Look,
};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{
        algebra::{Vector2, Vector4},
        log::Log,
        math::TriangleDefinition,
        uuid::{uuid, Uuid},
    },
    graphics::ElementRange,
    material::{
        shader::{ShaderResource, ShaderResourceExtension},
        Material, MaterialResource,
    },
    renderer::bundle::SurfaceInstanceData,
    resource::texture::{
        Texture, TextureKind, TextureMagnificationFilter, TextureMinificationFilter,
        TexturePixelKind, TextureResource,
    },
    scene::mesh::{
        buffer::{
            BytesStorage, TriangleBuffer, VertexAttributeDataType, VertexAttributeDescriptor,
            VertexAttributeUsage, VertexBuffer,
        },
        surface::{SurfaceData, SurfaceResource},
    },
};
use std::{cell::RefCell, fmt, sync::LazyLock};

/// Texels across the blocks' texture. The shader has this number too.
const WIDTH: usize = 2048;
const ROW_BYTES: usize = WIDTH * 16;
const BLOCKS_A_ROW: usize = ROW_BYTES / size_of::<Block>();
/// Colours that the gradient is sampled at. The shader has this number too.
const SHADES: u32 = 256;

static SHADER: LazyLock<Option<ShaderResource>> = LazyLock::new(|| {
    let (id, text) =
        (uuid!("3f0c6f0e-51b7-4b53-9a55-6f1d0a7ca005"), include_str!("../../assets/swarm.shader"));
    let shader = ShaderResource::from_str(id, text, ResourceKind::Embedded);
    shader.inspect_err(|cause| Log::err(format!("Swarms are not drawn: {cause}"))).ok()
});

/// Made when the swarm is first drawn. A copy of the node makes its own.
#[derive(Default)]
pub(super) struct LazyDrawing(RefCell<Option<Drawing>>);

struct Drawing {
    material: MaterialResource,
    surface: SurfaceResource,
    blocks: TextureResource,
    rows: usize,
    /// What the material has been set to.
    look: Option<Look>,
}

impl LazyDrawing {
    /// Brings the resources up to date, and hands them to `draw`.
    pub fn with(
        &self,
        flock: &Flock,
        look: &Look,
        draw: impl FnOnce(&SurfaceResource, &MaterialResource, SurfaceInstanceData),
    ) {
        let mut drawing = self.0.borrow_mut();
        let rows = flock.blocks.len().div_ceil(BLOCKS_A_ROW);
        if drawing.as_ref().is_none_or(|drawing| drawing.rows < rows) {
            *drawing = Drawing::new(rows + rows / 3);
        }
        let Some(drawing) = &mut *drawing else { return };
        if drawing.look.as_ref() != Some(look) {
            dress(&mut drawing.material.data_ref(), look);
            drawing.look = Some(look.clone());
        }
        let bytes: &[u8] = bytemuck::cast_slice(&flock.blocks);
        drawing.blocks.data_ref().modify().data_mut()[..bytes.len()].copy_from_slice(bytes);
        let element_range = ElementRange::Specific { offset: 0, count: 2 * flock.extras.len() };
        let instance = SurfaceInstanceData { element_range, ..SurfaceInstanceData::default() };
        draw(&drawing.surface, &drawing.material, instance);
    }
}

impl Clone for LazyDrawing {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for LazyDrawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LazyDrawing")
    }
}

impl Drawing {
    fn new(rows: usize) -> Option<Self> {
        let size = TextureKind::Rectangle { width: WIDTH as u32, height: rows as u32 };
        let blocks = table(size, TexturePixelKind::RGBA32F, vec![0; rows * ROW_BYTES])?;
        let mut material = Material::from_shader(SHADER.clone()?);
        material.bind("blocks", blocks.clone());
        Some(Self {
            material: MaterialResource::new_embedded(material),
            surface: quads((rows * BLOCKS_A_ROW * LANES) as u32)?,
            blocks,
            rows,
            look: None,
        })
    }
}

/// A texture that is read texel by texel.
fn table(size: TextureKind, pixels: TexturePixelKind, bytes: Vec<u8>) -> Option<TextureResource> {
    let mut texture = Texture::from_bytes(size, pixels, bytes)?;
    texture.set_minification_filter(TextureMinificationFilter::Nearest);
    texture.set_magnification_filter(TextureMagnificationFilter::Nearest);
    Some(TextureResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, texture))
}

/// Each vertex holds only its own number.
fn quads(count: u32) -> Option<SurfaceResource> {
    let layout = [VertexAttributeDescriptor {
        usage: VertexAttributeUsage::Custom0,
        data_type: VertexAttributeDataType::F32,
        size: 1,
        divisor: 0,
        shader_location: 0,
        normalized: false,
    }];
    let numbers: Vec<f32> = (0..4 * count).map(|number| number as f32).collect();
    let vertices =
        VertexBuffer::new_with_layout(&layout, numbers.len(), BytesStorage::new(numbers));
    let halves = |quad: u32| {
        [[0, 1, 2], [2, 1, 3]].map(|half| TriangleDefinition(half.map(|corner| 4 * quad + corner)))
    };
    let triangles = TriangleBuffer::new((0..count).flat_map(halves).collect());
    Some(SurfaceResource::new_embedded(SurfaceData::new(vertices.ok()?, triangles)))
}

fn dress(material: &mut Material, look: &Look) {
    let shade = |at: u32| {
        let color = look.color.get_color(at as f32 / (SHADES - 1) as f32);
        [color.r, color.g, color.b, color.a]
    };
    let size = TextureKind::Rectangle { width: SHADES, height: 1 };
    material.bind(
        "shades",
        table(size, TexturePixelKind::RGBA8, (0..SHADES).flat_map(shade).collect()),
    );
    material.bind("diffuseTexture", look.texture.clone());
    let (corner, extent) = (look.region.position, look.region.size);
    material.set_property("region", Vector4::new(corner.x, corner.y, extent.x, extent.y));
    material.set_property("frames", Vector2::new(look.columns, look.rows).cast::<f32>());
    material.set_property("framesPerSecond", look.frames_per_second);
    material.set_property("size", look.size);
    material.set_property("endScale", look.end_scale);
    material.set_property("glow", look.glow);
    material.set_property("followsMotion", look.facing == Facing::Motion);
    material.set_property("isDisc", look.texture.is_none());
}
