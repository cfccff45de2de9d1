//! Packs textures into shared pages, so that sprites of different textures share a draw call.
//!
//! [`Atlas::locate`] places a texture when it is first drawn, and [`Shelves`] finds the room. Nothing
//! is ever taken off a shelf: when too much is wasted, the atlas starts afresh.

use super::canvas::complain;
use super::quad::{feature, pack};
use super::view::View;
use crate::assets::{Assets, Pixels, TEXTURE_SIDE};
use crate::base::error::Error;
use crate::base::handle::{Id, Texture};
use crate::base::map::FastMap;
use glam::{UVec2, Vec2, uvec2};

/// The side of a page, which is the least that WebGL2 allows.
pub(crate) const PAGE: u32 = 2048;
/// A texture with a longer side than this is drawn by itself.
const PACKED_SIDE: u32 = 1024;
/// A texture's corner lies on a texel of the page's first few mipmaps, which it can therefore use
/// without its neighbours showing.
const ALIGNMENT: u32 = 16;

/// A shelf packer: it places rectangles in rows of similar height, on as many pages as it takes.
#[derive(Default)]
pub(super) struct Shelves {
    shelves: Vec<Shelf>,
    pub pages: u16,
    /// Where the next shelf of the last page starts.
    top: u32,
}

struct Shelf {
    page: u16,
    /// The corner of the next rectangle to be put on it.
    next: UVec2,
    height: u32,
}

impl Shelves {
    pub fn place(&mut self, size: UVec2) -> (u16, UVec2) {
        self.place_aligned(size, 1)
    }

    /// Gives the page and the corner. That lies at a multiple of `alignment`, or of less if the
    /// rectangle is small.
    fn place_aligned(&mut self, size: UVec2, alignment: u32) -> (u16, UVec2) {
        debug_assert!(size.max_element() <= PAGE, "the callers leave out what fits no page");
        // Heights are rounded up to 12, 16, 24, 32, 48 and so on. With so few, rectangles of nearly
        // the same height share a shelf, and each wastes under a third of its room.
        let step = (size.y.next_power_of_two() / 4).max(4);
        let height = size.y.next_multiple_of(step);
        let alignment = alignment.min(step);
        let width = size.x.next_multiple_of(alignment);

        let fits = |shelf: &Shelf| shelf.height == height && shelf.next.x + width <= PAGE;
        let index = match self.shelves.iter().rposition(fits) {
            Some(index) => index,
            None => self.add_shelf(height, alignment),
        };
        let shelf = &mut self.shelves[index];
        let corner = shelf.next;
        shelf.next.x += width;
        (shelf.page, corner)
    }

    /// Starts a shelf under the last one, or else on a new page, and gives its index.
    fn add_shelf(&mut self, height: u32, alignment: u32) -> usize {
        self.top = self.top.next_multiple_of(alignment);
        if self.pages == 0 || self.top + height > PAGE {
            self.pages += 1;
            self.top = 0;
        }
        self.shelves.push(Shelf { page: self.pages - 1, next: uvec2(0, self.top), height });
        self.top += height;
        self.shelves.len() - 1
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
    /// Texels to a unit. It is 1, but for a target that follows the screen.
    pub density: f32,
    /// What a sprite of it may need from the shader, at any scale.
    pub features: u16,
}

/// The placement of a texture that cannot be drawn.
const NOWHERE: Placement = Placement {
    texture: Texture(Id { index: u32::MAX, generation: 0 }),
    revision: 0,
    page: None,
    corner: UVec2::ZERO,
    size: UVec2::ZERO,
    texels: [0; 2],
    // A quad with a NaN in it is never seen, so a sprite needs no test of its own for this.
    extent: Vec2::NAN,
    density: 1.0,
    features: 0,
};

/// Finds out which textures a static batch uses, at no cost to any other sprite. All placements are
/// put aside, so the first use of each texture takes the slow way, which notes it.
#[derive(Default)]
struct Watch {
    put_aside: Vec<Placement>,
    asked: Vec<Texture>,
}

#[derive(Default)]
pub(crate) struct Atlas {
    /// By the index of the texture's handle.
    placements: Vec<Placement>,
    /// There while a static batch is recorded.
    watch: Option<Watch>,
    shelves: Shelves,
    /// The area of textures that have left.
    wasted: u64,
    /// The view's size in pixels, and its pixels to a unit.
    screen: (UVec2, f32),
    /// What the renderer has yet to copy into the pages, by the index of the texture's handle.
    pub uploads: FastMap<u32, Placement>,
}

impl Atlas {
    pub fn pages(&self) -> u16 {
        self.shelves.pages
    }

    /// Forgets the sizes of the targets that follow the screen, if that has changed.
    pub fn follow_screen(&mut self, view: &View) {
        let screen = (view.area.size().as_uvec2(), view.scale);
        if self.screen == screen {
            return;
        }
        self.screen = screen;
        for placement in &mut self.placements {
            if placement.page.is_none() {
                *placement = NOWHERE;
            }
        }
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
                Some(now) if now.value.size_on(self.screen.0) == placement.size => {
                    used += area(placement);
                    if placement.revision != now.revision {
                        placement.revision = now.revision;
                        self.uploads.insert(placement.texture.0.index, *placement);
                    }
                }
                _ => {
                    self.wasted += area(placement);
                    *placement = NOWHERE;
                }
            }
        }
        // Starting afresh uploads all that is in use again, so it waits until it would free more.
        if self.wasted > used.max(u64::from(PAGE * PAGE) / 4) {
            *self = Self { screen: self.screen, ..Self::default() };
        }
    }

    /// Starts to note which textures are asked for.
    pub(super) fn watch(&mut self) {
        let put_aside = std::mem::take(&mut self.placements);
        self.watch = Some(Watch { put_aside, asked: Vec::new() });
    }

    /// Gives those textures, and where they are.
    pub(super) fn end_watch(&mut self) -> Vec<(Texture, Placement)> {
        let Watch { put_aside: mut all, mut asked } = self.watch.take().unwrap_or_default();
        all.resize(all.len().max(self.placements.len()), NOWHERE);
        // One that cannot be drawn is asked for at each call.
        asked.sort_unstable_by_key(|texture| (texture.0.index, texture.0.generation));
        asked.dedup();
        let mut used = Vec::new();
        for texture in asked {
            let placement = known(&self.placements, texture);
            if let Some(placement) = placement {
                all[texture.0.index as usize] = placement;
            }
            used.push((texture, placement.unwrap_or(NOWHERE)));
        }
        self.placements = all;
        used
    }

    /// Where a texture is. Every sprite asks, so all but the first time is one look into a list.
    #[inline(always)]
    pub fn locate(
        &mut self,
        assets: &Assets,
        texture: Texture,
        problems: &mut Vec<Error>,
    ) -> &Placement {
        let index = texture.0.index as usize;
        let known =
            self.placements.get(index).is_some_and(|placement| placement.texture == texture);
        if known {
            return &self.placements[index];
        }
        let placed = self.place(assets, texture, problems);
        placed.and(self.placements.get(index)).unwrap_or(&NOWHERE)
    }

    /// Gives `None` if the texture cannot be drawn.
    #[cold]
    fn place(
        &mut self,
        assets: &Assets,
        texture: Texture,
        problems: &mut Vec<Error>,
    ) -> Option<()> {
        if let Some(Watch { put_aside, asked }) = &mut self.watch {
            if asked.last() != Some(&texture) {
                asked.push(texture);
            }
            if let Some(placement) = known(put_aside, texture) {
                self.keep(placement);
                return Some(());
            }
        }

        let pixels = assets.textures.get(texture.0)?;
        let size = pixels.value.size_on(self.screen.0);
        if size.max_element() > TEXTURE_SIDE {
            let UVec2 { x, y } = size;
            let problem =
                format_args!("a texture of {x}x{y} is not drawn: a side may be {TEXTURE_SIDE}");
            complain(problems, Error::new(problem));
            return None;
        }
        if size.min_element() == 0 {
            return None;
        }

        let (page, corner) = match pixels.value {
            Pixels::Image(_) if size.max_element() <= PACKED_SIDE => {
                let (page, corner) = self.shelves.place_aligned(size, ALIGNMENT);
                (Some(page), corner)
            }
            _ => (None, UVec2::ZERO),
        };
        let follows_screen = pixels.value.follows_screen();
        let density = if follows_screen { self.screen.1 } else { 1.0 };
        let placement = Placement {
            texture,
            revision: pixels.revision,
            page,
            corner,
            size,
            texels: [corner, corner + size].map(pack),
            extent: size.as_vec2() / density,
            density,
            features: if follows_screen { feature::MINIFIED } else { 0 },
        };
        self.keep(placement);
        self.uploads.insert(texture.0.index, placement);
        Some(())
    }

    fn keep(&mut self, placement: Placement) {
        let index = placement.texture.0.index as usize;
        self.placements.resize(self.placements.len().max(index + 1), NOWHERE);
        self.placements[index] = placement;
    }
}

fn known(placements: &[Placement], texture: Texture) -> Option<Placement> {
    placements.get(texture.0.index as usize).filter(|it| it.texture == texture).copied()
}
