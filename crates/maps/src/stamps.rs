//! Turns a layer into *stamps*: parts of textures, each with its place. Drawing and exporting both
//! start from these, so the two cannot disagree.

use crate::grid::{bounds_of, corners};
use crate::layer::LayerImage;
use crate::map::Palette;
use crate::tileset::TileImage;
use crate::{Layer, Map, Object, Orientation, Tile};
use engine::Rect;
use engine::glam::{Affine2, IVec2, Vec2, ivec2};

/// Which frame an animated tile shows.
#[derive(Clone, Copy)]
pub(crate) enum Clock {
    Milliseconds(u64),
    Frame(usize),
}

/// A part of a texture, placed in a layer.
pub(crate) struct Stamp<'a> {
    pub look: &'a TileImage,
    /// From the part's own pixels to the layer's.
    pub transform: Affine2,
    pub opacity: f32,
    /// The y at which it stands, for sorting.
    pub base: f32,
}

impl Palette {
    /// The id of the tile that `id` shows at a time.
    #[inline]
    pub fn shown(&self, id: u32, clock: Clock) -> u32 {
        let animated = self.corners.get(id as usize) == Some(&Self::ANIMATED);
        if animated { self.animate(id, clock) } else { id }
    }

    fn animate(&self, id: u32, clock: Clock) -> u32 {
        let Some(((first, _), info)) = self.set_of(id).zip(self.info(id)) else { return id };
        let frames = &info.animation;
        let index = match clock {
            _ if frames.is_empty() => return id,
            Clock::Frame(index) => index % frames.len(),
            Clock::Milliseconds(time) => {
                let period: u64 = frames.iter().map(|&(_, duration)| u64::from(duration)).sum();
                // The first frame that ends after this time in the period.
                let time = time % period.max(1);
                let mut end = 0;
                let is_current = |&(_, duration): &(u32, u32)| {
                    end += u64::from(duration);
                    end > time
                };
                frames.iter().position(is_current).unwrap_or(0)
            }
        };
        first.saturating_add(frames[index].0)
    }
}

impl Map {
    /// The range of cells whose tiles may reach into `area`.
    pub(crate) fn cells_near(&self, layer: &Layer, area: Rect) -> [IVec2; 2] {
        let cell = layer.grid.cell_size;
        let offset = self.palette.farthest.max(self.palette.farthest_in_cells * cell.max_element());
        let overhang = (self.palette.longest - cell).max(Vec2::ZERO);
        // A large tile reaches up and to the right. Loose, turned and skewed ones reach any way.
        let tidy = layer.loose.is_empty() && layer.grid.orientation == Orientation::Orthogonal;
        let any_way = if tidy { 0.0 } else { self.palette.longest.max(cell.max_element()) };
        let area = area.grow(offset + any_way);
        layer.grid.cover(Rect {
            min: area.min - overhang.with_y(0.0),
            max: area.max + overhang.with_x(0.0),
        })
    }

    /// Gives `visit` the plain tiles of a layer that may show in `area`, in the order of drawing.
    pub(crate) fn tile_stamps(
        &self,
        layer: &Layer,
        area: Rect,
        clock: Clock,
        visit: impl FnMut(Stamp),
    ) {
        let range = self.cells_near(layer, area);
        let mut plain = Vec::new();
        for (start, run) in layer.tiles.runs(range) {
            let tiles = (start.x..).zip(run).filter(|&(_, &bits)| bits != 0);
            plain.extend(tiles.map(|(x, &bits)| (ivec2(x, start.y), Tile(bits))));
        }

        // Tiles that overlap are drawn from the back to the front: the painter's algorithm.
        match layer.grid.orientation {
            Orientation::Isometric => plain.sort_by_key(|(cell, _)| (cell.x + cell.y, cell.x)),
            Orientation::Staggered(stagger) | Orientation::Hexagonal(stagger, _) => {
                if stagger.by_columns() {
                    plain.sort_by_key(|(cell, _)| (cell.y, stagger.moves(cell.x)));
                }
            }
            _ => plain
                .sort_by_key(|(cell, _)| (cell.y * self.draw_order.y, cell.x * self.draw_order.x)),
        }
        let plain = plain.into_iter().map(|(cell, tile)| (cell, tile, Vec2::ZERO, 1.0));
        self.stamp_each(layer, plain, clock, visit);
    }

    /// The same for its loose tiles, which are drawn next.
    pub(crate) fn loose_stamps(
        &self,
        layer: &Layer,
        area: Rect,
        clock: Clock,
        visit: impl FnMut(Stamp),
    ) {
        let loose = layer.loose_in(self.cells_near(layer, area)).into_iter();
        let loose = loose.map(|(cell, loose)| (cell, loose.tile, loose.shift, loose.opacity));
        self.stamp_each(layer, loose, clock, visit);
    }

    /// Each of `tiles` has a cell, a tile, a shift and an opacity.
    fn stamp_each(
        &self,
        layer: &Layer,
        tiles: impl Iterator<Item = (IVec2, Tile, Vec2, f32)>,
        clock: Clock,
        mut visit: impl FnMut(Stamp),
    ) {
        let hexagonal = matches!(layer.grid.orientation, Orientation::Hexagonal(..));
        for (cell, tile, shift, opacity) in tiles {
            let shown = self.palette.shown(tile.id(), clock);
            if let Some((own, look)) = self.palette.look(tile.id()).zip(self.palette.look(shown)) {
                let foot = layer.grid.foot(cell) + shift;
                // Every frame of an animation is drawn at the size of the tile that has it.
                let transform = look.place(tile, own.slot(foot, layer.grid.cell_size), hexagonal);
                visit(Stamp { look, transform, opacity, base: foot.y });
            }
        }
    }

    /// Whether an object's tile or text may reach into `area`, however it is turned.
    pub(crate) fn may_reach(&self, object: &Object, area: Rect) -> bool {
        let look = object.tile.and_then(|tile| self.palette.look(tile.id()));
        let offset = look.map_or(Vec2::ZERO, |look| look.offset / look.source.size());
        let sizes = 1.0 + offset.abs().max_element() + object.origin.abs().max_element();
        area.grow(sizes * object.size.abs().element_sum()).contains(object.position)
    }

    /// The tile that an object shows.
    pub(crate) fn object_stamp(&self, object: &Object, clock: Clock) -> Option<Stamp<'_>> {
        let tile = object.tile?;
        let look = self.palette.look(self.palette.shown(tile.id(), clock))?;
        let hexagonal = matches!(self.grid.orientation, Orientation::Hexagonal(..));
        let placed = object.transform();
        let slot = object.local_box();
        Some(Stamp {
            look,
            transform: placed * look.place(tile, slot, hexagonal),
            opacity: object.opacity,
            base: bounds_of(corners(slot).map(|corner| placed.transform_point2(corner))).max.y,
        })
    }
}

impl Layer {
    /// The visible objects that are `wanted`, in the order of drawing.
    pub(crate) fn shown_objects(&self, wanted: impl Fn(&Object) -> bool) -> Vec<&Object> {
        let mut shown: Vec<_> = self.objects.iter().filter(|it| it.visible && wanted(it)).collect();
        if self.top_down {
            // Tiled goes by the y that it stores, which on an isometric map is not the screen's.
            let stored = self.grid.projection().inverse();
            let y = |object: &Object| stored.transform_point2(object.position).y;
            shown.sort_by(|a, b| y(a).total_cmp(&y(b)));
        }
        shown
    }
}

impl LayerImage {
    /// The box that its copies fill in `seen`.
    pub fn spread(&self, seen: Rect) -> Rect {
        let size = self.area.size();
        let first = self.area.min + ((seen.min - self.area.min) / size).floor() * size;
        let end = self.area.min + ((seen.max - self.area.min) / size).ceil() * size;
        Rect {
            min: Vec2::select(self.repeat.into(), first, self.area.min),
            max: Vec2::select(self.repeat.into(), end, self.area.max),
        }
    }

    /// One stamp for each copy in `seen`.
    pub fn stamps(&self, seen: Rect) -> impl Iterator<Item = Stamp<'_>> {
        let size = self.area.size();
        let spread = self.spread(seen);
        let count = (spread.size() / size).round().as_ivec2();
        let copies = (0..count.y).flat_map(move |y| (0..count.x).map(move |x| ivec2(x, y)));
        copies.map(move |copy| {
            let slot = Rect::at(spread.min + copy.as_vec2() * size, size);
            let transform = self.look.place(Tile::new(0), slot, false);
            Stamp { look: &self.look, transform, opacity: 1.0, base: slot.max.y }
        })
    }
}
