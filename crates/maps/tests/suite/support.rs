//! A game that draws whatever a test gives it, and small files for it to load.

use engine::{Format, Harness, prelude::*};
use maps::{Grid, LayerKind, Map, Orientation, Tile, Tileset};
use std::path::PathBuf;

pub struct Sketch(pub Box<dyn Fn(&mut Frame)>);

impl Game for Sketch {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self(Box::new(|_| {})))
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        self.0(frame);
    }
}

/// A sketch of 96 by 96 units, one to a pixel, and its folder of assets.
pub struct Desk {
    pub test: Harness<Sketch>,
    pub folder: PathBuf,
}

impl Desk {
    /// The folder starts with `tiles.png`.
    pub fn new(name: &str) -> Self {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("maps").join(name);
        _ = std::fs::remove_dir_all(&folder);
        std::fs::create_dir_all(&folder).unwrap();
        let config = Config::new("Sketch").size(96.0, 96.0);
        let test = Harness::new(config, &["--assets", folder.to_str().unwrap()]).unwrap();
        let desk = Self { test, folder };
        desk.save("tiles.png", tiles().encode().unwrap());
        desk
    }

    pub fn save(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn open<T: Format>(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<T> {
        self.save(name, bytes);
        // Within one tick, a file has one content.
        self.test.ticks(1).context().load(name)
    }

    pub fn paint(&mut self, draw: impl Fn(&mut Frame) + 'static) -> Image {
        self.test.game.0 = Box::new(draw);
        self.test.image().unwrap()
    }

    pub fn picture(&mut self, map: &Map) -> Image {
        map.to_image(&self.test.context().assets, 0).unwrap()
    }

    /// A map of 8-pixel cells with one layer, `ground`. A digit is that tile of `tiles.png`.
    pub fn map(&mut self, rows: &str) -> Map {
        let rows: Vec<_> = rows.split(' ').collect();
        let size = ivec2(rows[0].len() as i32, rows.len() as i32);
        let mut map = Map::new(Grid::new(Orientation::Orthogonal, Vec2::splat(8.0)), size);
        map.add_tileset(self.tileset());
        let layer = map.add_layer("ground", LayerKind::Tiles);
        for (y, row) in (0..).zip(rows) {
            for (x, symbol) in (0..).zip(row.chars()) {
                layer.set_tile(ivec2(x, y), symbol.to_digit(10).map(Tile::new));
            }
        }
        map
    }

    pub fn tileset(&mut self) -> Tileset {
        let cx = self.test.context();
        let texture = cx.load("tiles.png").unwrap();
        Tileset::new(&cx.assets, texture, Vec2::splat(8.0), 0.0, 0.0)
    }
}

/// Four tiles of 8 pixels in a row. Each pixel's colour tells where in the picture it is.
pub fn tiles() -> Image {
    Image::from_fn(32, 8, texel)
}

pub fn texel(x: u32, y: u32) -> Color {
    Color::rgb(x as u8 * 8, y as u8 * 32, 200)
}

pub const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>"#;

/// A TMX file of 3 by 2 cells, with further attributes and its tile sets and layers.
pub fn tmx(attributes: &str, body: &str) -> String {
    format!(
        "<map width=\"3\" height=\"2\" tilewidth=\"8\" tileheight=\"8\" {attributes}>\n{body}\n</map>"
    )
}

/// A layer of that size. `data` has the element's attributes, a `>` and its content.
pub fn layer(data: &str) -> String {
    format!(r#"<layer name="ground" width="3" height="2"><data {data}</data></layer>"#)
}

/// How many pixels differ by more than `levels`, with their alpha multiplied in.
pub fn differing(a: &Image, b: &Image, levels: u32) -> usize {
    assert_eq!((a.width(), a.height()), (b.width(), b.height()));
    let channels = |c: &Color| [c.r, c.g, c.b, 255].map(|it| u32::from(it) * u32::from(c.a) / 255);
    let differ = |(a, b): &(&Color, &Color)| {
        a != b && channels(a).into_iter().zip(channels(b)).any(|(a, b)| a.abs_diff(b) > levels)
    };
    a.pixels().iter().zip(b.pixels()).filter(differ).count()
}
