//! Scenes that the other engines' programs do not have.

use crate::scene::{HEIGHT, Item, WIDTH};
use engine::{TileSprite, glam::uvec2, prelude::*};

pub const SCENES: [&str; 7] =
    ["static", "tiles", "sorted", "lights", "polygon", "uploads", "models"];
const FLASH: &str = "fn fragment(in: Pixel) -> vec4f { return in.color + sprite_data(); }";
/// The scene `lights` has a light for every so many walls.
const WALLS_A_LIGHT: usize = 20;
/// From one thing to the next in the scene `static`.
const SPACING: f32 = 10.0;

pub struct Features {
    sheet: Texture,
    flash: Effect,
    /// For the scene `polygon`.
    circle: Vec<Vec2>,
    /// For the scene `uploads`.
    changing: Vec<Texture>,
    /// For the scene `models`.
    model: Option<Mesh>,
}

impl Features {
    pub fn load(cx: &mut Context, scene: &str, count: usize) -> Result<Self> {
        let count_for = |wanted| if scene == wanted { count } else { 0 };
        let on_circle = |step: usize| {
            let way = Vec2::from_angle(step as f32 / count as f32 * std::f32::consts::TAU);
            vec2(WIDTH, HEIGHT) / 2.0 + way * 300.0
        };
        let file = cx.option::<std::path::PathBuf>("model")?;
        if scene == "models" && file.is_none() {
            return Err(Error::usage("the scene `models` needs --model FILE"));
        }
        Ok(Self {
            model: file.map(|file| cx.load(file)).transpose()?,
            sheet: cx.add(Image::from_fn(64, 16, |x, y| Color::rgb(x as u8 * 4, y as u8 * 16, 99))),
            flash: cx.add(Shader::new("flash", FLASH)?),
            circle: (0..count_for("polygon")).map(on_circle).collect(),
            changing: (0..count_for("uploads"))
                .map(|_| cx.add(Image::new(4, 4, Color::RED)))
                .collect(),
        })
    }

    pub fn update(&self, cx: &mut Context) {
        let color = Color::hsv(cx.ticks() as f32 / 60.0, 1.0, 1.0);
        for &texture in &self.changing {
            if let Some(image) = cx.assets.image_mut(texture) {
                image.set_pixel(0, 0, color);
            }
        }
    }

    /// Kept apart, so that it does not change how the compiler treats the other scenes.
    #[inline(never)]
    pub fn draw(&self, frame: &mut Frame, scene: &str, items: &[Item]) {
        let places = items.iter().map(|item| vec2(item.x, item.y));
        match scene {
            "static" => self.draw_field(frame, items.len() as u32),
            "tiles" => {
                // Rows of 80, in as many layers of 45 rows as it takes.
                let tiles = (0..items.len() as u32).map(|index| {
                    let position = uvec2(index % 80, index / 80 % 45).as_vec2() * 16.0;
                    TileSprite::new(position, uvec2(index % 4 * 16, 0)).flip(index % 8 == 0, false)
                });
                frame.tiles(self.sheet, uvec2(16, 16), tiles);
            }
            "sorted" => frame.effect(self.flash, |frame| {
                for at in places {
                    let sprite = frame.sprite(self.sheet, at).source(Rect::new(0.0, 0.0, 8.0, 8.0));
                    sprite.sort_key(at.y).data(Vec4::X * at.x / WIDTH);
                }
            }),
            "lights" => {
                frame.clear(Color::WHITE);
                frame.lights(Color::hex(0x101020), |lights| {
                    for (at, item) in places.zip(items) {
                        lights.segment(at, at + vec2(item.dx, item.dy));
                    }
                    for item in &items[..items.len() / WALLS_A_LIGHT] {
                        lights.point(vec2(WIDTH - item.x, item.y), 200.0).color(Color::ORANGE);
                    }
                });
            }
            "polygon" => _ = frame.polygon(&self.circle),
            "uploads" => places.zip(&self.changing).for_each(|(at, &it)| _ = frame.sprite(it, at)),
            "models" => self.draw_crowd(frame, items.len()),
            _ => {}
        }
    }

    /// A square of sprites and circles in a static batch, under a camera that drifts and zooms.
    fn draw_field(&self, frame: &mut Frame, count: u32) {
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
                        frame.sprite(self.sheet, at).source(Rect::new(40.0, 4.0, 8.0, 8.0));
                    }
                }
            });
        });
    }

    /// A square of models that cast shadows, all in view, each at its own time in one of its clips.
    fn draw_crowd(&self, frame: &mut Frame, count: usize) {
        let Some((mesh, model)) = self.model.and_then(|it| Some((it, frame.assets().model(it)?)))
        else {
            return;
        };
        let (min, max) = model.bounds();
        let columns = count.isqrt() + 1;
        let side = columns as f32;
        let scale = Vec3::splat(1.0 / (max - min).max_element());
        let camera = Camera3d::perspective(vec3(0.0, side, side), Vec3::ZERO, 0.9);
        let time = frame.time();
        frame.scene(frame.view(), &camera, |scene| {
            scene.shadows(Vec3::ZERO, side);
            for (index, clip) in (0..count).zip(model.clips().iter().cycle()) {
                let place = vec2((index % columns) as f32, (index / columns) as f32) - side / 2.0;
                let pose = clip.at(time + index as f32 * 0.137);
                scene.mesh(mesh, vec3(place.x, 0.0, place.y)).scale(scale).pose(&pose);
            }
        });
    }
}
