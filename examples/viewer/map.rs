//! A Tiled map or tile set, or the levels of an LDtk project, with their objects outlined.

use crate::pose::{Pose, checks};
use crate::subject::{Subject, count};
use engine::{Format, Loader, Source, prelude::*};
use maps::{Figure, Grid, Layer, LayerKind, Levels, Map, Object, Orientation, Tile, Tileset};
use std::path::{Path, PathBuf};

/// The maps that a file makes.
#[derive(Clone)]
struct Maps(Vec<Map>);

impl Format for Maps {
    fn read(loader: &mut Loader, source: &Source) -> Result<Self> {
        if ["tsx", "tsj"].contains(&&*source.extension()) {
            return Ok(Self(vec![lay_out(loader.load(source)?)]));
        }
        Ok(Self(loader.load::<Levels>(source)?.all().into()))
    }
}

/// A map that has each tile of a set once.
fn lay_out(tileset: Tileset) -> Map {
    let sources =
        (0..tileset.count()).filter_map(|number| Some((number, tileset.source(number)?.1)));
    let sources: Vec<_> = sources.collect();
    let cell = sources.iter().fold(Vec2::ONE, |cell, (_, source)| cell.max(source.size()));
    // A sheet keeps its rows, and a collection of images makes a square.
    let first_row = sources.iter().filter(|(_, source)| source.min.y == sources[0].1.min.y);
    let is_sheet = sources.iter().any(|(_, source)| source.min != Vec2::ZERO);
    let columns = if is_sheet { first_row.count() } else { sources.len().isqrt() }.max(1);
    let size = ivec2(columns as i32, sources.len().div_ceil(columns).max(1) as i32);
    let mut map = Map::new(Grid::new(Orientation::Orthogonal, cell), size);
    map.name = tileset.name.clone();
    let first = map.add_tileset(tileset);
    let layer = map.add_layer("tiles", LayerKind::Tiles);
    for (place, (number, _)) in (0..).zip(sources) {
        layer.set_tile(ivec2(place % size.x, place / size.x), Tile::new(first + number));
    }
    map
}

pub struct Atlas {
    path: PathBuf,
    maps: Maps,
    level: usize,
    /// The frame of its animated tiles that is exported.
    frame: usize,
    checks: Texture,
}

impl Atlas {
    pub fn load(cx: &mut Context, path: &Path, level: Option<&str>, frame: usize) -> Result<Self> {
        let maps: Maps = cx.load(path)?;
        let mut index = 0;
        if let Some(name) = level {
            let is = |map: &Map| {
                [&map.name, &map.id, &format!("{}/{}", map.world, map.name)]
                    .iter()
                    .any(|it| *it == name)
            };
            index = maps.0.iter().position(is).ok_or_else(|| {
                let names: Vec<_> = maps.0.iter().map(|map| &map.name).collect();
                let message = format!("there is no level called {name:?}; there are {names:?}");
                Error::usage(message).in_file(path.display())
            })?;
        }
        Ok(Self { path: path.into(), maps, level: index, frame, checks: checks(cx) })
    }

    fn map(&self) -> &Map {
        &self.maps.0[self.level]
    }
}

impl Subject for Atlas {
    fn update(&mut self, cx: &mut Context) {
        if let Some(maps) = cx.reload(&self.path) {
            self.maps = maps;
        }
        if cx.input.pressed("next") {
            self.level += 1;
        }
        // A reloaded file may have fewer levels, too.
        self.level %= self.maps.0.len();
    }

    fn draw(&self, frame: &mut Frame, pose: Pose) {
        let map = self.map();
        let bounds = map.bounds();
        // The width of an outline, in the map's units, which stays thin at any zoom.
        let hair = bounds.size().max_element() / 600.0 / pose.zoom;
        pose.show(frame, self.checks, bounds, |frame, filter| {
            if let Some(color) = map.background {
                frame.rect(bounds).color(color);
            }
            map.draw(frame).parallax(false).filter(filter);
            for layer in map.layers().iter().filter(|layer| layer.visible) {
                frame.transform(Affine2::from_translation(map.layer_offset(layer)), |frame| {
                    draw_numbers(frame, layer);
                    for object in layer.objects() {
                        draw_outline(frame, object, hair);
                    }
                });
            }
        });
        if let Some(first) = map.warnings().first() {
            let first = first.to_string();
            let all = count(map.warnings().len(), "warning");
            let line = format_args!("{all}: {}", first.lines().next().unwrap_or_default());
            let corner = vec2(20.0, frame.view().max.y - 12.0);
            let width = frame.view().width() - 40.0;
            frame.text(line, corner).origin(Vec2::Y).size(14.0).wrap(width).color(Color::GOLD);
        }
    }

    fn caption(&self) -> String {
        let map = self.map();
        let size = format!(
            "{} × {} cells, {}",
            map.size.x,
            map.size.y,
            count(map.layers().len(), "layer")
        );
        match self.maps.0.len() {
            1 => size,
            levels => format!("Level {} of {levels}: {}; {size}", self.level + 1, map.name),
        }
    }

    fn next(&self) -> Option<&'static str> {
        (self.maps.0.len() > 1).then_some("Next level")
    }

    fn summary(&self, summary: &mut Summary) {
        let map = self.map();
        summary.add("levels", self.maps.0.len()).add("layers", map.layers().len());
        summary.add("objects", map.objects().count());
        summary.add("width", map.bounds().width()).add("height", map.bounds().height());
    }

    fn export(&self, cx: &mut Context) -> Result<(&'static str, Vec<u8>)> {
        let mut map = self.map().clone();
        // Only LDtk's levels are in a named world, and it exports nothing of them but their tiles.
        if !map.world.is_empty() {
            for layer in map.layers_mut() {
                layer.visible &= matches!(layer.kind, LayerKind::Tiles | LayerKind::IntGrid);
            }
        }
        Ok(("png", map.to_image(&cx.assets, self.frame)?.encode()?))
    }

    fn free(&self, cx: &mut Context) {
        for map in &self.maps.0 {
            map.free(cx);
        }
        cx.free(self.checks);
    }
}

/// Shows an IntGrid that has no tiles as a colour for each number.
fn draw_numbers(frame: &mut Frame, layer: &Layer) {
    if layer.kind == LayerKind::IntGrid && layer.tiles().next().is_none() {
        for (cell, value) in layer.values() {
            let color = Color::hsv(value as f32 * 0.382, 0.5, 0.9).alpha(0.6 * layer.opacity);
            frame.rect(Rect::centered(layer.grid.center(cell), layer.grid.cell_size)).color(color);
        }
    }
}

fn draw_outline(frame: &mut Frame, object: &Object, width: f32) {
    let mut points = object.outline();
    match object.figure {
        _ if object.tile.is_some() || !object.visible => {}
        Figure::Point => _ = frame.circle(object.position, 3.0 * width).color(Color::CYAN),
        _ => {
            if !matches!(object.figure, Figure::Polyline(_)) {
                points.extend(points.first().copied());
            }
            for &[from, to] in points.array_windows() {
                frame.line(from, to).width(width).color(Color::CYAN);
            }
        }
    }
}
