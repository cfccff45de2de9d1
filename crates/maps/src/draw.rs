//! Drawing a map. Only the cells that can be seen are looked at.
//!
//! Start at `Painter::paint`. A layer whose tiles each fill just their own cell goes the quick way,
//! straight from its cells to [`Frame::tiles`], and into a static batch if it is large. Every other
//! layer goes the general way, as the stamps of `stamps.rs`.

use crate::grid::{bounds_of, corners};
use crate::map::{LayerStyle, Palette};
use crate::picture::color_of;
use crate::stamps::{Clock, Stamp};
use crate::{Figure, Layer, Map, Object, Orientation, Text, Tile};
use engine::glam::{Affine2, IVec2, UVec2, Vec2, Vec4, vec2};
use engine::{Color, Filter, Font, Frame, Rect, Texture, TileSprite};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

/// A layer of plain tiles is walked once for each of its tile sets, if it has no more than this.
const MAX_PASSES: usize = 4;
/// A picture that repeats more often than this is repeated by the GPU.
const MAX_COPIES: f32 = 64.0;

/// With at least so many cells in view, a layer of plain tiles is worth a static batch, and with it
/// a draw call of its own.
const RECORDED_CELLS: f32 = 1024.0;
/// The batch holds so many cells more than can be seen, so that it lasts while the camera moves.
const SPARE_CELLS: i32 = 8;

impl Map {
    /// Draws its visible layers, with its top left at the origin and one unit to a pixel. Call it
    /// inside [`Frame::camera`].
    pub fn draw<'m, 'f, 'a>(&'m self, frame: &'f mut Frame<'a>) -> MapDraw<'m, 'f, 'a> {
        let options = Options {
            clock: milliseconds(frame.time()),
            parallax: true,
            sorted: false,
            filter: None,
        };
        MapDraw { map: self, layers: Ok(&self.layers), frame, options }
    }
}

/// The options of [`Map::draw`]. It draws at the end of the statement.
pub struct MapDraw<'m, 'f, 'a> {
    map: &'m Map,
    layers: engine::Result<&'m [Layer]>,
    frame: &'f mut Frame<'a>,
    options: Options,
}

#[derive(Clone, Copy)]
struct Options {
    clock: Clock,
    parallax: bool,
    sorted: bool,
    filter: Option<Filter>,
}

impl MapDraw<'_, '_, '_> {
    /// Draws only this layer or group. A wrong name shows its error in the layer's place.
    pub fn layer(mut self, name: &str) -> Self {
        self.layers = self.map.family(name);
        self
    }

    /// Gives each tile and object the y of its bottom edge as a [sort key](Frame::sort_key), so that
    /// sprites whose key is the y of their feet pass in front of it and behind it.
    pub fn sort_by_y(mut self) -> Self {
        self.options.sorted = true;
        self
    }

    /// Shows animated tiles at this time, and not at [`Frame::time`].
    pub fn time(mut self, seconds: f32) -> Self {
        self.options.clock = milliseconds(seconds);
        self
    }

    /// Turns parallax off or on, as for a minimap.
    pub fn parallax(mut self, on: bool) -> Self {
        self.options.parallax = on;
        self
    }

    /// Chooses the filter.
    pub fn filter(mut self, filter: Filter) -> Self {
        self.options.filter = Some(filter);
        self
    }
}

impl Drop for MapDraw<'_, '_, '_> {
    fn drop(&mut self) {
        let Self { map, options, .. } = *self;
        let seen = self.frame.visible();
        let layers = match &self.layers {
            Ok(layers) => *layers,
            Err(error) => {
                let text = self.frame.text(error, seen.min).size(seen.height() / 24.0);
                text.wrap(seen.width()).color(Color::RED);
                return;
            }
        };
        for layer in layers {
            let style = map.style(layer);
            if !style.visible || style.color.w <= 0.0 || !seen.size().is_finite() {
                continue;
            }
            let mut transform = Affine2::from_translation(style.offset);
            if options.parallax {
                // A far layer follows the camera part of the way, and may shrink about the origin.
                let origin = map.parallax_origin;
                let shift = (seen.center() - origin) * (1.0 - style.parallax)
                    + origin * (1.0 - layer.scale);
                transform.translation += shift;
                transform.matrix2 *= layer.scale;
            }
            self.frame.transform(transform, |frame| {
                let seen = frame.visible();
                let mut painter = Painter {
                    map,
                    layer,
                    style,
                    options,
                    seen,
                    transform,
                    run: None,
                    tiles: Vec::new(),
                };
                match layer.blend {
                    // Left alone, so that the caller's own blend mode applies.
                    engine::BlendMode::Normal => painter.paint(frame),
                    mode => frame.blend(mode, |frame| painter.paint(frame)),
                }
            });
        }
    }
}

fn milliseconds(seconds: f32) -> Clock {
    Clock::Milliseconds((f64::from(seconds) * 1000.0).round() as u64)
}

/// Draws one layer.
struct Painter<'m> {
    map: &'m Map,
    layer: &'m Layer,
    style: LayerStyle,
    options: Options,
    /// In the layer's pixels.
    seen: Rect,
    /// From the layer's pixels to the map's.
    transform: Affine2,
    /// Upright stamps wait in `tiles` for as long as they have all of `run` in common.
    run: Option<Run>,
    tiles: Vec<TileSprite>,
}

/// What stamps must have in common to be drawn by one call.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    texture: Texture,
    texels: UVec2,
    size: Vec2,
    opacity: f32,
    base: f32,
}

impl Painter<'_> {
    /// Draws the layer's picture, its tiles and then its objects.
    fn paint(&mut self, frame: &mut Frame) {
        let Self { map, layer, seen, .. } = *self;
        let clock = self.options.clock;
        if let Some(backdrop) = &layer.backdrop {
            let spread = backdrop.spread(seen);
            if (spread.size() / backdrop.area.size()).element_product() <= MAX_COPIES {
                backdrop.stamps(seen).for_each(|stamp| self.stamp(frame, stamp));
            } else {
                let sprite = frame.sprite(backdrop.look.texture, spread.min).size(spread.size());
                let sprite = sprite.repeat(Vec2::ZERO).color(self.color(1.0));
                if let Some(filter) = self.options.filter {
                    sprite.filter(filter);
                }
            }
        }

        if !self.paint_plain_tiles(frame) {
            map.tile_stamps(layer, seen, clock, |stamp| self.stamp(frame, stamp));
        }
        map.loose_stamps(layer, seen, clock, |stamp| self.stamp(frame, stamp));

        let shows =
            |object: &Object| object.tile.is_some() || matches!(object.figure, Figure::Text(_));
        for object in layer.shown_objects(|object| shows(object) && map.may_reach(object, seen)) {
            if let Some(stamp) = map.object_stamp(object, clock) {
                self.stamp(frame, stamp);
            } else if let Figure::Text(text) = &object.figure {
                self.flush(frame);
                let base = object.position.y + object.local_box().max.y;
                self.with_sort_key(frame, base, |frame| self.paint_text(frame, object, text));
            }
        }
        self.flush(frame);
    }

    /// The quick way, for tiles that each fill just their own cell, so that their order does not
    /// matter. It says whether the layer is of that kind.
    fn paint_plain_tiles(&self, frame: &mut Frame) -> bool {
        let palette = &*self.map.palette;
        let grid = self.layer.grid;

        // The tile sets from that of its lowest id to that of its highest.
        let [first, last] =
            self.layer.ids.map(|id| palette.sets.partition_point(|set| set.0 <= id));
        let sets = first.saturating_sub(1)..last;
        let fits = |set: usize| palette.sheets[set].is_some_and(|(_, size)| size == grid.cell_size);
        if self.layer.tiles.chunks() == 0 {
            return true;
        }
        if self.options.sorted
            || grid.orientation != Orientation::Orthogonal
            || grid.cell_size.x != grid.cell_size.y && self.layer.transposes
            || sets.len() > MAX_PASSES
            || !sets.clone().all(fits)
        {
            return false;
        }

        let [min, max] = grid.cover(self.seen);
        // This follows from the view's size alone, so it stays the same as the camera moves.
        let span = (self.seen.size() / grid.cell_size + 0.01).ceil();
        if !(RECORDED_CELLS..1e9).contains(&span.element_product()) {
            self.paint_cells(frame, sets, [min, max]);
            return true;
        }

        // The batch starts at a multiple of `SPARE_CELLS`, so it is recorded again only when the
        // camera has moved that far.
        let corner = min.div_euclid(IVec2::splat(SPARE_CELLS)) * SPARE_CELLS;
        let cells = [corner, corner.saturating_add(span.as_ivec2() + SPARE_CELLS - 1).max(max)];
        let version = self.version(sets.clone(), cells);
        frame.static_batch(&self.layer.name, version, |frame| {
            self.paint_cells(frame, sets.clone(), cells);
        });
        true
    }

    /// A hash of all that [`paint_cells`](Self::paint_cells) reads.
    fn version(&self, sets: Range<usize>, cells: [IVec2; 2]) -> u64 {
        let Self { layer, options, .. } = *self;
        let palette = &*self.map.palette;
        let mut hasher = DefaultHasher::new();
        let place =
            [layer.grid.origin, layer.grid.cell_size].map(|it| it.to_array().map(f32::to_bits));
        let filter = options.filter.map(|filter| filter == Filter::Nearest);
        (layer.tiles.fingerprint(), palette.fingerprint, cells, place).hash(&mut hasher);
        (self.color(1.0), filter).hash(&mut hasher);
        for (texture, _) in palette.sheets[sets].iter().flatten() {
            texture.hash(&mut hasher);
        }
        let [lowest, highest] = layer.ids;
        for &id in palette.animated.iter().filter(|id| (lowest..=highest).contains(id)) {
            (id, palette.shown(id, options.clock)).hash(&mut hasher);
        }
        hasher.finish()
    }

    fn paint_cells(&self, frame: &mut Frame, sets: Range<usize>, cells: [IVec2; 2]) {
        let runs: Vec<_> = self.layer.tiles.runs(cells).collect();
        // This is a prefetch. A large map's cells are seldom in the processor's cache, and reading
        // the ends of all the runs first lets it wait for them together and not one by one.
        let ends = runs.iter().map(|(_, run)| run[0] ^ run[run.len() - 1]);
        std::hint::black_box(ends.fold(0, u32::wrapping_add));
        for set in sets {
            self.paint_set::<false>(frame, set, &runs);
            if self.layer.flips {
                self.paint_set::<true>(frame, set, &runs);
            }
        }
    }

    /// Draws either the flipped tiles of one set, or the others. Most tiles are not flipped, and a
    /// loop for those alone compiles to far fewer instructions.
    fn paint_set<const FLIPPED: bool>(
        &self,
        frame: &mut Frame,
        set: usize,
        runs: &[(IVec2, &[u32])],
    ) {
        let palette = &*self.map.palette;
        let Some((texture, size)) = palette.sheets[set] else { return };
        let origin = self.layer.grid.origin;
        let start = palette.sets[set].0;
        let end = palette.sets.get(set + 1).map_or(palette.next_id(), |next| next.0);
        let corners = &palette.corners[start as usize..end as usize];
        let animated = &AnimationCache::new(palette, self.options.clock);
        let tiles = runs.iter().flat_map(|&(first, run)| {
            let y = origin.y + first.y as f32 * size.y;
            run.iter().enumerate().filter_map(move |(step, &bits)| {
                let tile = Tile(bits);
                if FLIPPED && bits == tile.id() {
                    return None;
                }
                // An empty cell or a tile of another set is out of range, and so are bits with a flip.
                let id = if FLIPPED { tile.id() } else { bits };
                let mut corner = *corners.get(id.wrapping_sub(start) as usize)?;
                if corner.x == Palette::ANIMATED.x {
                    corner = animated.corner(id);
                }
                let x = origin.x + (first.x + step as i32) as f32 * size.x;
                let sprite = TileSprite::new(vec2(x, y), corner);
                let (flip_x, flip_y) = tile.flipped();
                Some(if FLIPPED {
                    sprite.transpose(tile.transposed()).flip(flip_x, flip_y)
                } else {
                    sprite
                })
            })
        });
        let draw = frame.tiles(texture, size.as_uvec2(), tiles).color(self.color(1.0));
        if let Some(filter) = self.options.filter {
            draw.filter(filter);
        }
    }

    /// Draws a stamp. One that is upright joins the present run, and a turned one is a sprite.
    fn stamp(&mut self, frame: &mut Frame, stamp: Stamp) {
        let Stamp { look, transform, opacity, base } = stamp;
        let [x, y] = [transform.matrix2.x_axis, transform.matrix2.y_axis];
        let transposed = x.x == 0.0 && y.y == 0.0;
        if !transposed && (x.y != 0.0 || y.x != 0.0) {
            self.flush(frame);
            return self.with_sort_key(frame, base, |frame| {
                frame.transform(transform, |frame| {
                    let sprite = frame.sprite(look.texture, Vec2::ZERO).source(look.source);
                    let sprite = sprite.color(self.color(opacity));
                    if let Some(filter) = self.options.filter {
                        sprite.filter(filter);
                    }
                });
            });
        }

        let own = Rect::at(Vec2::ZERO, look.source.size());
        let covered = bounds_of(corners(own).map(|corner| transform.transform_point2(corner)));
        if !covered.overlaps(self.seen) {
            return;
        }
        let run = Run {
            texture: look.texture,
            texels: (look.source.size() + 0.01).as_uvec2(),
            size: if transposed { vec2(covered.height(), covered.width()) } else { covered.size() },
            opacity,
            base: if self.options.sorted { base } else { 0.0 },
        };
        if self.run != Some(run) {
            self.flush(frame);
            self.run = Some(run);
        }
        let tile = TileSprite::new(covered.min, look.source.min.as_uvec2()).transpose(transposed);
        // An axis that points left or up is a flip.
        self.tiles.push(tile.flip(x.x + y.x < 0.0, x.y + y.y < 0.0));
    }

    /// Draws the run that has been collected.
    fn flush(&mut self, frame: &mut Frame) {
        let Some(run) = self.run.take() else { return };
        self.with_sort_key(frame, run.base, |frame| {
            let tiles = frame.tiles(run.texture, run.texels, self.tiles.iter().copied());
            let tiles = tiles.size(run.size).color(self.color(run.opacity));
            if let Some(filter) = self.options.filter {
                tiles.filter(filter);
            }
        });
        self.tiles.clear();
    }

    fn paint_text(&self, frame: &mut Frame, object: &Object, text: &Text) {
        let Color { r, g, b, a } = text.color;
        let own = Vec4::from([r, g, b, a].map(f32::from)) / 255.0;
        let color = color_of(own * self.style.color).alpha(object.opacity);
        let rect = object.local_box();
        frame.transform(object.transform(), |frame| {
            let draw =
                frame.text(&text.text, rect.min + rect.size() * text.align).origin(text.align);
            let font = if text.bold { Font::BOLD } else { Font::REGULAR };
            let draw = draw.size(text.size).color(color).font(font);
            if text.wrap {
                draw.wrap(rect.width());
            }
        });
    }

    /// Draws something that stands at the layer's `base`.
    fn with_sort_key(&self, frame: &mut Frame, base: f32, draw: impl FnOnce(&mut Frame)) {
        if self.options.sorted {
            frame.sort_key(self.transform.transform_point2(vec2(0.0, base)).y, draw);
        } else {
            draw(frame);
        }
    }

    fn color(&self, opacity: f32) -> Color {
        color_of(self.style.color.with_w(self.style.color.w * opacity))
    }
}

/// Remembers what animated tiles show in this frame, since a lake is thousands of the same few.
struct AnimationCache<'m> {
    palette: &'m Palette,
    clock: Clock,
    /// An id and its corner, in the place that the id's low bits give.
    known: [std::cell::Cell<(u32, UVec2)>; 32],
}

impl<'m> AnimationCache<'m> {
    fn new(palette: &'m Palette, clock: Clock) -> Self {
        Self { palette, clock, known: Default::default() }
    }

    #[inline(never)]
    fn corner(&self, id: u32) -> UVec2 {
        let known = &self.known[id as usize % self.known.len()];
        if known.get().0 != id {
            let look = self.palette.look(self.palette.shown(id, self.clock));
            // A corner outside the texture draws nothing.
            known.set((id, look.map_or(UVec2::MAX, |look| look.source.min.as_uvec2())));
        }
        known.get().1
    }
}
