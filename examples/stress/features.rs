//! A scene for each way to draw that goes beyond plain sprites, shapes, text and cubes.

use crate::scene::{HEIGHT, Item, WIDTH};
use crate::{TEXT_SIZE, line_end, map_scene, place};
use engine::{TileSprite, Typeface, glam::uvec2, prelude::*};
use maps::{Grid, LayerKind, Map, Orientation, Tile, Tileset};
use std::f32::consts::TAU;
use std::path::PathBuf;

pub const SCENES: [&str; 10] = [
    "static",
    "tiles",
    "map",
    "sorted",
    "lights",
    "shaped",
    "polygon",
    "uploads",
    "models",
    "models_unlit",
];

const FLASH: &str = "fn fragment(in: Pixel) -> vec4f { return in.color + sprite_data(); }";
/// The scene `lights` has a light for every so many walls.
const WALLS_A_LIGHT: usize = 20;
/// From one thing to the next in the scene `static`.
const SPACING: f32 = 10.0;
/// A map of more cells a side would take too much memory.
const LARGEST_MAP: usize = 8192;
/// Words of six letters from the `dungeon` example, whose Arabic font has only its own letters.
const ARABIC_WORDS: [&str; 8] =
    ["الموقد", "الظلام", "القلعة", "الجمرة", "اللصوص", "الثلاث", "الأولى", "الهلام"];

/// A scene, with what it draws.
pub enum Feature {
    Static { sheet: Texture, count: u32 },
    Tiles { sheet: Texture, count: u32 },
    Map { map: Box<Map>, side: usize },
    Sorted { sheet: Texture, flash: Effect },
    Lights,
    Shaped { font: Font, labels: Vec<String> },
    Polygon(Vec<Vec2>),
    Uploads(Vec<Texture>),
    Models { mesh: Mesh, count: usize, lit: bool },
}

impl Feature {
    /// Gives `None` for a scene that is not one of [`SCENES`].
    pub fn load(cx: &mut Context, scene: &str, count: usize) -> Result<Option<Self>> {
        let feature = match scene {
            "static" => Self::Static { sheet: small_sheet(cx), count: count as u32 },
            "tiles" => Self::Tiles { sheet: small_sheet(cx), count: count as u32 },
            "map" => Self::Map { map: Box::new(full_map(cx, count)?), side: count },
            "sorted" => {
                let flash = cx.add(Shader::new("flash", FLASH)?);
                Self::Sorted { sheet: small_sheet(cx), flash }
            }
            "lights" => Self::Lights,
            "shaped" => {
                let file = include_bytes!("../../assets/dungeon/fonts/arabic.ttf");
                Self::Shaped { font: cx.add(Typeface::new(&file[..])?), labels: arabic_labels() }
            }
            "polygon" => {
                let way = |step| Vec2::from_angle(step as f32 / count as f32 * TAU);
                let middle = vec2(WIDTH, HEIGHT) / 2.0;
                Self::Polygon((0..count).map(|step| middle + way(step) * 300.0).collect())
            }
            "uploads" => {
                Self::Uploads((0..count).map(|_| cx.add(Image::new(4, 4, Color::RED))).collect())
            }
            "models" | "models_unlit" => {
                let Some(file) = cx.option::<PathBuf>("model")? else {
                    return Err(Error::usage(format_args!("`{scene}` needs --model FILE")));
                };
                Self::Models { mesh: cx.load(file)?, count, lit: scene == "models" }
            }
            _ => return Ok(None),
        };
        Ok(Some(feature))
    }

    pub fn update(&self, cx: &mut Context) {
        // Each texture that changes must be uploaded again.
        if let Self::Uploads(textures) = self {
            let color = Color::hsv(cx.ticks() as f32 / 60.0, 1.0, 1.0);
            for &texture in textures {
                if let Some(image) = cx.assets.image_mut(texture) {
                    image.set_pixel(0, 0, color);
                }
            }
        }
    }

    /// It is never inlined, so that it does not change how the compiler treats the other scenes.
    #[inline(never)]
    pub fn draw(&self, frame: &mut Frame, items: &[Item], colors: &[Color]) {
        match self {
            Self::Static { sheet, count } => draw_field(frame, *sheet, *count),
            Self::Tiles { sheet, count } => draw_tiles(frame, *sheet, *count),
            Self::Map { map, side } => {
                let camera = Camera::new(Vec2::from(map_scene::camera(*side, frame.time())));
                frame.camera(&camera, |frame| {
                    map.draw(frame);
                });
            }
            Self::Sorted { sheet, flash } => draw_sorted(frame, *sheet, *flash, items),
            Self::Lights => draw_lights(frame, items),
            Self::Shaped { font, labels } => {
                for (index, (item, &color)) in items.iter().zip(colors).enumerate() {
                    let label = labels[index % labels.len()].as_str();
                    frame.text(label, place(item)).font(*font).size(TEXT_SIZE).color(color);
                }
            }
            Self::Polygon(points) => {
                frame.polygon(points);
            }
            Self::Uploads(textures) => {
                for (item, &texture) in items.iter().zip(textures) {
                    frame.sprite(texture, place(item));
                }
            }
            Self::Models { mesh, count, lit } => draw_crowd(frame, *mesh, *count, *lit),
        }
    }
}

/// Four tiles of 16 pixels.
fn small_sheet(cx: &mut Context) -> Texture {
    cx.add(Image::from_fn(64, 16, |x, y| Color::rgb(x as u8 * 4, y as u8 * 16, 99)))
}

/// A square map in which every cell of every layer holds a tile.
fn full_map(cx: &mut Context, side: usize) -> Result<Map> {
    if side > LARGEST_MAP {
        return Err(Error::usage(format_args!("a map has up to {LARGEST_MAP} cells a side")));
    }
    let side = side as i32;
    let cell = Vec2::splat(map_scene::TILE as f32);
    let pixels = map_scene::SHEET_SIDE as u32;
    let sheet = cx.add(Image::from_rgba(pixels, pixels, &map_scene::sheet_pixels())?);

    let mut map = Map::new(Grid::new(Orientation::Orthogonal, cell), IVec2::splat(side));
    map.add_tileset(Tileset::new(&cx.assets, sheet, cell, 0.0, 0.0));
    for depth in 0..map_scene::LAYERS {
        let layer = map.add_layer("tiles", LayerKind::Tiles);
        for y in 0..side {
            for x in 0..side {
                // A map counts its tiles from 1, since 0 is an empty cell.
                layer.set_tile(ivec2(x, y), Tile::new(map_scene::tile(x, y, depth) as u32 + 1));
            }
        }
    }
    Ok(map)
}

/// 512 different labels of 20 characters, which is the length of the label in the scene `text`.
fn arabic_labels() -> Vec<String> {
    let mut labels = Vec::new();
    for first in ARABIC_WORDS {
        for second in ARABIC_WORDS {
            for third in ARABIC_WORDS {
                labels.push(format!("{first} {second} {third}"));
            }
        }
    }
    labels
}

/// A square of sprites and circles in a static batch, under a camera that drifts and zooms.
fn draw_field(frame: &mut Frame, sheet: Texture, count: u32) {
    let columns = count.isqrt() + 1;
    let middle = Vec2::splat(columns as f32 * SPACING / 2.0);
    let drift = Vec2::from_angle(frame.time());
    let mut camera = Camera::new(middle + drift * 300.0);
    camera.zoom = 1.0 + drift.y * 0.3;
    frame.camera(&camera, |frame| {
        frame.static_batch("field", count, |frame| {
            for index in 0..count {
                let at = uvec2(index % columns, index / columns).as_vec2() * SPACING;
                if index % 3 == 0 {
                    frame.circle(at + 4.0, 4.0).color(Color::ORANGE);
                } else {
                    frame.sprite(sheet, at).source(Rect::new(40.0, 4.0, 8.0, 8.0));
                }
            }
        });
    });
}

/// Tiles that are recorded anew in each frame: rows of 80, in as many layers of 45 rows as it takes.
fn draw_tiles(frame: &mut Frame, sheet: Texture, count: u32) {
    let tiles = (0..count).map(|index| {
        let position = uvec2(index % 80, index / 80 % 45).as_vec2() * 16.0;
        TileSprite::new(position, uvec2(index % 4 * 16, 0)).flip(index % 8 == 0, false)
    });
    frame.tiles(sheet, uvec2(16, 16), tiles);
}

/// Sprites in the order of their y, each of which flashes red by an amount of its own.
fn draw_sorted(frame: &mut Frame, sheet: Texture, flash: Effect, items: &[Item]) {
    frame.effect(flash, |frame| {
        for item in items {
            let sprite = frame.sprite(sheet, place(item)).source(Rect::new(0.0, 0.0, 8.0, 8.0));
            sprite.sort_key(item.y).data(Vec4::X * item.x / WIDTH);
        }
    });
}

/// Each item is a wall that casts shadows, and the first few also place a light.
fn draw_lights(frame: &mut Frame, items: &[Item]) {
    frame.clear(Color::WHITE);
    frame.lights(Color::hex(0x101020), |lights| {
        for item in items {
            lights.segment(place(item), line_end(item));
        }
        for item in &items[..items.len() / WALLS_A_LIGHT] {
            lights.point(vec2(WIDTH - item.x, item.y), 200.0).color(Color::ORANGE);
        }
    });
}

/// A square of models, all in view, each at its own time in one of its clips. Lit ones cast shadows.
fn draw_crowd(frame: &mut Frame, mesh: Mesh, count: usize, lit: bool) {
    let Some(model) = frame.assets().model(mesh) else { return };
    let (min, max) = model.bounds();
    let scale = Vec3::splat(1.0 / (max - min).max_element());
    let columns = count.isqrt() + 1;
    let side = columns as f32;
    let camera = Camera3d::perspective(vec3(0.0, side, side), Vec3::ZERO, 0.9);
    let time = frame.time();
    frame.scene(frame.view(), &camera, |scene| {
        if lit {
            scene.shadows(Vec3::ZERO, side);
        }
        for (index, clip) in (0..count).zip(model.clips().iter().cycle()) {
            let spot = vec2((index % columns) as f32, (index / columns) as f32) - side / 2.0;
            let pose = clip.at(time + index as f32 * 0.137);
            let posed = scene.mesh(mesh, vec3(spot.x, 0.0, spot.y)).scale(scale).pose(&pose);
            if !lit {
                posed.unlit();
            }
        }
    });
}
