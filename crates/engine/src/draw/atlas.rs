//! Packs textures into shared pages, so that sprites of different textures share a draw call.

use super::quad::pack;
use crate::assets::{Assets, Pixels, TEXTURE_SIDE};
use crate::base::handle::{Id, Texture};
use glam::{UVec2, Vec2, uvec2};

/// The side of a page, which is the least that WebGL2 allows.
pub(crate) const PAGE: u32 = 2048;
/// A texture with a longer side than this is drawn by itself.
const PACKED_SIDE: u32 = 1024;

/// Places rectangles in rows of similar height, on as many pages as it takes.
#[derive(Default)]
pub(super) struct Shelves {
    shelves: Vec<Shelf>,
    pub pages: u16,
    /// Where the next shelf of the last page starts.
    top: u32,
}

struct Shelf {
    page: u16,
    next: UVec2,
    height: u32,
}

impl Shelves {
    pub fn place(&mut self, size: UVec2) -> (u16, UVec2) {
        let height = size.y.next_multiple_of((size.y.next_power_of_two() / 4).max(4));
        let fits = |shelf: &Shelf| shelf.height == height && shelf.next.x + size.x <= PAGE;
        let index = self.shelves.iter().rposition(fits).unwrap_or_else(|| {
            if self.pages == 0 || self.top + height > PAGE {
                (self.pages, self.top) = (self.pages + 1, 0);
            }
            self.shelves.push(Shelf { page: self.pages - 1, next: uvec2(0, self.top), height });
            self.top += height;
            self.shelves.len() - 1
        });
        let shelf = &mut self.shelves[index];
        shelf.next.x += size.x;
        (shelf.page, shelf.next - uvec2(size.x, 0))
    }
}

/// Where a texture's pixels are.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub texture: Texture,
    revision: u64,
    /// `None` for a texture that is drawn by itself.
    pub page: Option<u16>,
    pub corner: UVec2,
    pub size: UVec2,
    /// The same two again, as a sprite needs them.
    pub texels: [u32; 2],
    pub extent: Vec2,
}

/// That of a texture which cannot be drawn.
const NOWHERE: Placement = Placement {
    texture: Texture(Id { index: u32::MAX, generation: 0 }),
    revision: 0,
    page: None,
    corner: UVec2::ZERO,
    size: UVec2::ZERO,
    texels: [0; 2],
    extent: Vec2::ZERO,
};

#[derive(Default)]
pub(crate) struct Atlas {
    /// By the index of the texture's handle.
    placements: Vec<Placement>,
    shelves: Shelves,
    /// The area of textures that have left.
    wasted: u64,
    /// What the renderer has yet to copy into the pages.
    pub uploads: Vec<Placement>,
}

impl Atlas {
    pub fn pages(&self) -> u16 {
        self.shelves.pages
    }

    /// Catches up with textures that were changed or freed.
    pub fn refresh(&mut self, assets: &Assets) {
        let area = |placement: &Placement| match placement.page {
            Some(_) => u64::from(placement.size.element_product()),
            None => 0,
        };
        let mut used = 0;
        for placement in &mut self.placements {
            match assets.textures.get(placement.texture.0) {
                Some(now) if now.value.size() == placement.size => {
                    used += area(placement);
                    if std::mem::replace(&mut placement.revision, now.revision) != now.revision {
                        self.uploads.retain(|waiting| waiting.texture != placement.texture);
                        self.uploads.push(*placement);
                    }
                }
                _ => self.wasted += area(&std::mem::replace(placement, NOWHERE)),
            }
        }
        if self.wasted > used.max(u64::from(PAGE * PAGE) / 4) {
            *self = Self::default();
        }
    }

    #[inline(always)]
    pub fn locate(&mut self, assets: &Assets, texture: Texture) -> &Placement {
        let index = texture.0.index as usize;
        let known =
            self.placements.get(index).is_some_and(|placement| placement.texture == texture);
        if known || self.place(assets, texture).is_some() {
            &self.placements[index]
        } else {
            &NOWHERE
        }
    }

    #[cold]
    fn place(&mut self, assets: &Assets, texture: Texture) -> Option<()> {
        let pixels = assets.textures.get(texture.0)?;
        let size = pixels.value.size();
        if size.min_element() == 0 || size.max_element() > TEXTURE_SIDE {
            return None;
        }
        let (page, corner) = match pixels.value {
            Pixels::Image(_) if size.max_element() <= PACKED_SIDE => {
                let (page, corner) = self.shelves.place(size);
                (Some(page), corner)
            }
            _ => (None, UVec2::ZERO),
        };
        let (texels, extent) = ([corner, corner + size].map(pack), size.as_vec2());
        let placement =
            Placement { texture, revision: pixels.revision, page, corner, size, texels, extent };
        let index = texture.0.index as usize;
        self.placements.resize(self.placements.len().max(index + 1), NOWHERE);
        self.placements[index] = placement;
        self.uploads.push(placement);
        Some(())
    }
}
