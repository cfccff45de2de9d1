//! Pixels on the GPU. All whose alpha counts are premultiplied, so that filtering leaves no dark rim.

use super::{GpuContext, bindings::Cache, mipmaps::Mipmaps};
use crate::assets::{Assets, Pixels};
use crate::base::{color::Color, error::warn, handle::Texture, map::FastMap};
use crate::content::Image;
use crate::draw::atlas::PAGE;
use crate::draw::{Canvas, layer::TextureSource, scene3d_list::LIST_WIDTH};
use glam::{UVec2, Vec4, uvec2};
use wgpu::{TextureFormat, TextureUsages, TextureView};

pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;

/// What a transient texture is for. Two that are needed at once differ in this or in size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    Scene,
    Multisampled,
    Depth { samples: u32 },
    Shadow,
    Post { depth: usize, second: bool },
    Mask { depth: usize },
    PixelArt { depth: usize },
    LightMap,
    Blur(u32),
    Picture,
    Palette { scene: u16 },
}

struct Standalone {
    revision: u64,
    view: TextureView,
}

pub(super) struct Textures {
    gpu: GpuContext,
    pub white: TextureView,
    pub clear: TextureView,
    pub no_shadow: TextureView,
    pub mipmaps: Mipmaps,
    /// The size of the targets that follow the screen.
    pub screen: UVec2,
    atlas: Vec<TextureView>,
    glyphs: Vec<TextureView>,
    color_glyphs: Vec<TextureView>,
    standalone: FastMap<Texture, Standalone>,
    transient: Cache<(Purpose, UVec2), TextureView>,
    premultiplied: Vec<Color>,
}

impl Textures {
    pub fn new(gpu: &GpuContext) -> Self {
        let white = create(gpu, UVec2::ONE, TextureFormat::Rgba8Unorm, UPLOADED, 1, 1);
        write(gpu, &white, 0, UVec2::ZERO, UVec2::ONE, &[255; 4]);
        Self {
            gpu: gpu.clone(),
            white,
            clear: create(gpu, UVec2::ONE, TextureFormat::Rgba8Unorm, UPLOADED, 1, 1),
            no_shadow: create(gpu, UVec2::ONE, DEPTH, DRAWN, 1, 1),
            mipmaps: Mipmaps::default(),
            screen: UVec2::ZERO,
            atlas: Vec::new(),
            glyphs: Vec::new(),
            color_glyphs: Vec::new(),
            standalone: FastMap::default(),
            transient: Cache::default(),
            premultiplied: Vec::new(),
        }
    }

    /// Copies what the frame has newly placed into the shared pages.
    pub fn upload(&mut self, canvas: &mut Canvas, assets: &Assets) {
        let page = |format| create(&self.gpu, UVec2::splat(PAGE), format, UPLOADED, 1, 1);
        self.atlas.resize_with(canvas.atlas.pages().into(), || page(TextureFormat::Rgba8Unorm));
        self.glyphs.resize_with(canvas.glyphs.pages().into(), || page(TextureFormat::R8Unorm));
        let color_pages = canvas.glyphs.color_pages().into();
        self.color_glyphs.resize_with(color_pages, || page(TextureFormat::Rgba8Unorm));
        for (_, placed) in canvas.atlas.uploads.drain() {
            if let (Some(page), Some(Pixels::Image(image))) =
                (placed.page, assets.textures.get(placed.texture.0).map(|it| &it.value))
                && uvec2(image.width(), image.height()) == placed.size
            {
                let page = &self.atlas[usize::from(page)];
                self.mipmaps.invalidate(page);
                premultiply(image, &mut self.premultiplied);
                let bytes = bytemuck::cast_slice(&self.premultiplied);
                write(&self.gpu, page, 0, placed.corner, placed.size, bytes);
            }
        }
        for glyph in canvas.glyphs.uploads.drain(..) {
            let pages = if glyph.colored { &self.color_glyphs } else { &self.glyphs };
            let page = &pages[usize::from(glyph.page)];
            write(&self.gpu, page, 0, glyph.corner, glyph.size, &glyph.bytes);
        }
    }

    pub fn drop_freed(&mut self, assets: &Assets) {
        self.standalone.retain(|texture, _| assets.textures.get(texture.0).is_some());
    }

    pub fn end_frame(&mut self) {
        self.transient.end_frame();
        self.mipmaps.end_frame();
    }

    /// A texture that lasts from frame to frame.
    pub fn page(&mut self, page: TextureSource, assets: &Assets) -> Option<TextureView> {
        match page {
            TextureSource::None => Some(self.white.clone()),
            TextureSource::Atlas(index) => self.atlas.get(usize::from(index)).cloned(),
            TextureSource::Glyphs(index) => self.glyphs.get(usize::from(index)).cloned(),
            TextureSource::ColorGlyphs(index) => self.color_glyphs.get(usize::from(index)).cloned(),
            TextureSource::Standalone(texture) => self.standalone(texture, assets, false),
            TextureSource::Scene(_)
            | TextureSource::Screen
            | TextureSource::Transient(_)
            | TextureSource::LightMap(_) => None,
        }
    }

    /// A texture by itself. `mipmapped` asks for the smaller copies that a far surface needs.
    pub fn standalone(
        &mut self,
        texture: Texture,
        assets: &Assets,
        mipmapped: bool,
    ) -> Option<TextureView> {
        let pixels = assets.textures.get(texture.0)?;
        let size = pixels.value.size_on(self.screen);
        let levels =
            if mipmapped && matches!(pixels.value, Pixels::Image(_)) { levels(size) } else { 1 };

        // The old one serves if it is up to date. If only its pixels are not, it is filled again.
        let mut reused = None;
        if let Some(old) = self.standalone.get(&texture) {
            let is_stand_in = old.view == self.white;
            let suits =
                size_of(&old.view) == size && old.view.texture().mip_level_count() >= levels;
            if old.revision == pixels.revision && (suits || is_stand_in) {
                return Some(old.view.clone());
            }
            if suits && !is_stand_in && old.view.texture().usage() == UPLOADED {
                reused = Some(old.view.clone());
            }
        }

        let view = match &pixels.value {
            _ if !self.fits(size) => self.white.clone(),
            Pixels::Target(_) => create(&self.gpu, size, self.gpu.format, DRAWN, 1, 1),
            Pixels::Image(image) => {
                let view = reused.unwrap_or_else(|| {
                    create(&self.gpu, size, TextureFormat::Rgba8Unorm, UPLOADED, levels, 1)
                });
                self.fill(&view, image, true);
                view
            }
        };
        self.standalone
            .insert(texture, Standalone { revision: pixels.revision, view: view.clone() });
        Some(view)
    }

    /// No pass can read the texture that it draws `into`, so there that counts as clear.
    pub fn readable(&self, view: TextureView, into: Option<&TextureView>) -> TextureView {
        if Some(&view) == into { self.clear.clone() } else { view }
    }

    /// A model's own texture.
    pub fn create(&mut self, image: &Image, premultiplied: bool) -> TextureView {
        let size = uvec2(image.width(), image.height());
        if !self.fits(size) {
            return self.white.clone();
        }
        let view = create(&self.gpu, size, TextureFormat::Rgba8Unorm, UPLOADED, levels(size), 1);
        self.fill(&view, image, premultiplied);
        view
    }

    /// Vectors for a shader to read by number, in rows. With a `purpose`, they last for one frame.
    pub fn list(&mut self, vectors: &[Vec4], purpose: Option<Purpose>) -> TextureView {
        if vectors.is_empty() {
            return self.white.clone();
        }
        let rows = vectors.len().div_ceil(LIST_WIDTH) as u32;
        let size = |rows| uvec2(LIST_WIDTH as u32, rows);
        let view = match purpose {
            // Rounding up spares a new texture whenever a model comes into view.
            Some(purpose) => self.transient(purpose, size(rows.next_power_of_two())),
            None => create(&self.gpu, size(rows), TextureFormat::Rgba32Float, UPLOADED, 1, 1),
        };
        let (whole, rest) = vectors.split_at(vectors.len() / LIST_WIDTH * LIST_WIDTH);
        let whole_rows = (whole.len() / LIST_WIDTH) as u32;
        if !whole.is_empty() {
            write(&self.gpu, &view, 0, UVec2::ZERO, size(whole_rows), bytemuck::cast_slice(whole));
        }
        if !rest.is_empty() {
            let size = uvec2(rest.len() as u32, 1);
            write(&self.gpu, &view, 0, uvec2(0, whole_rows), size, bytemuck::cast_slice(rest));
        }
        view
    }

    /// A texture that holds nothing from one frame to the next.
    pub fn transient(&mut self, purpose: Purpose, size: UVec2) -> TextureView {
        self.transient.get((purpose, size), || {
            let (format, usage, samples) = match purpose {
                Purpose::Multisampled => {
                    (self.gpu.format, TextureUsages::RENDER_ATTACHMENT, super::pipelines::SAMPLES)
                }
                Purpose::Depth { samples } => (DEPTH, TextureUsages::RENDER_ATTACHMENT, samples),
                Purpose::Palette { .. } => (TextureFormat::Rgba32Float, UPLOADED, 1),
                Purpose::Shadow => (DEPTH, DRAWN, 1),
                _ => (self.gpu.format, DRAWN, 1),
            };
            let most = UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d);
            create(&self.gpu, size.clamp(UVec2::ONE, most), format, usage, 1, samples)
        })
    }

    /// Whether the GPU can hold a texture of this size. It warns of one that is too large.
    fn fits(&self, size: UVec2) -> bool {
        let most = self.gpu.device.limits().max_texture_dimension_2d;
        if size.max_element() > most {
            warn(format_args!(
                "a texture of {}x{} is drawn blank: this GPU allows sides of {most}",
                size.x, size.y
            ));
        }
        size.min_element() > 0 && size.max_element() <= most
    }

    /// Writes an image into a texture, and a half as large one into each further level.
    fn fill(&mut self, view: &TextureView, image: &Image, premultiplied: bool) {
        self.mipmaps.invalidate(view);
        let pixels = &mut self.premultiplied;
        let mut size = size_of(view);
        if premultiplied {
            premultiply(image, pixels);
        } else {
            pixels.clear();
            pixels.extend(image.pixels());
        }
        for level in 0..view.texture().mip_level_count() {
            if level > 0 {
                size = halve(pixels, size);
            }
            write(&self.gpu, view, level, UVec2::ZERO, size, bytemuck::cast_slice(pixels));
        }
        // The memory of one huge image is not kept for ever.
        pixels.clear();
        pixels.shrink_to(1 << 20);
    }
}

const UPLOADED: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);
pub(super) const DRAWN: TextureUsages =
    UPLOADED.union(TextureUsages::RENDER_ATTACHMENT).union(TextureUsages::COPY_SRC);

pub(super) fn size_of(view: &TextureView) -> UVec2 {
    uvec2(view.texture().width(), view.texture().height())
}

/// How many mipmap levels it takes to halve a texture down to one texel, the first included.
pub(super) fn levels(size: UVec2) -> u32 {
    size.max_element().max(1).ilog2() + 1
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

pub(super) fn create(
    gpu: &GpuContext,
    size: UVec2,
    format: TextureFormat,
    usage: TextureUsages,
    mip_level_count: u32,
    sample_count: u32,
) -> TextureView {
    // Not every backend can copy depth.
    let usage = if format == DEPTH {
        usage - TextureUsages::COPY_DST - TextureUsages::COPY_SRC
    } else {
        usage
    };
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    gpu.device.create_texture(&descriptor).create_view(&Default::default())
}

fn write(
    gpu: &GpuContext,
    view: &TextureView,
    mip_level: u32,
    corner: UVec2,
    size: UVec2,
    bytes: &[u8],
) {
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(bytes.len() as u32 / size.y),
        ..Default::default()
    };
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { mip_level, origin, ..view.texture().as_image_copy() },
        bytes,
        layout,
        extent(size),
    );
}

fn premultiply(image: &Image, out: &mut Vec<Color>) {
    out.clear();
    out.extend(image.pixels().iter().map(|&pixel| pixel.premultiplied()));
}

/// Averages blocks of four in place, and gives the new size.
fn halve(pixels: &mut Vec<Color>, size: UVec2) -> UVec2 {
    let half = (size / 2).max(UVec2::ONE);
    for index in 0..half.element_product() {
        let corner = uvec2(index % half.x, index / half.x) * 2;
        let at = |x: u32, y: u32| {
            let texel = (corner + uvec2(x, y)).min(size - 1);
            pixels[(texel.y * size.x + texel.x) as usize]
        };
        pixels[index as usize] = at(0, 0).mix(at(1, 0), 0.5).mix(at(0, 1).mix(at(1, 1), 0.5), 0.5);
    }
    pixels.truncate(half.element_product() as usize);
    half
}
