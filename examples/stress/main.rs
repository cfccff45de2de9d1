//! Times the drawing calls: `stress SCENE COUNT FRAMES`.
//!
//! The scenes in this file are those that every engine in `benches/` draws. `features` has a scene
//! for each of the engine's other ways to draw, and `timings` prints the result.

mod features;
#[path = "../../benches/map_scene.rs"]
mod map_scene;
#[path = "../../benches/scene.rs"]
#[expect(dead_code, reason = "the engine parses the arguments and times the frames")]
mod scene;
mod timings;

use engine::{hatch::Gpu, prelude::*};
use features::Feature;
use scene::{Args, HEIGHT, Item, TEXT, TEXTURES, WARM_UP_FRAMES, WIDTH};
use std::cell::RefCell;
use timings::Timings;

const SCENES: [&str; 7] =
    ["sprites", "sprites_mixed", "lines", "circles", "text", "cubes", "empty"];

/// The size at which the ink of the text spans as much area as that of macroquad's does at its 16.
const TEXT_SIZE: f32 = 12.4;

struct Stress {
    args: Args,
    items: Vec<Item>,
    /// One for each item.
    colors: Vec<Color>,
    textures: Vec<Texture>,
    /// The scene, if it is not one of [`SCENES`].
    feature: Option<Feature>,
    /// Timings depend on the machine, so the engine shows them only to `draw`, which takes `&self`.
    timings: RefCell<Timings>,
}

fn read_arguments(cx: &mut Context) -> Result<Args> {
    let names = [&SCENES[..], &features::SCENES].concat();
    match (cx.option::<String>("SCENE")?, cx.option("COUNT")?, cx.option("FRAMES")?) {
        (Some(scene), Some(count @ ..=10_000_000), Some(frames @ 1..))
            if names.contains(&scene.as_str()) =>
        {
            Ok(Args { scene, count, frames })
        }
        _ => Err(Error::usage(format_args!(
            "give a SCENE ({}), a COUNT up to ten million, and FRAMES",
            names.join(", ")
        ))),
    }
}

impl Game for Stress {
    fn load(cx: &mut Context) -> Result<Self> {
        let args = read_arguments(cx)?;
        let items = scene::spawn(&args);
        let mut colors = Vec::new();
        for item in &items {
            let [r, g, b, a] = item.color.map(|channel| (channel * 255.0) as u8);
            colors.push(Color::rgba(r, g, b, a));
        }
        let mut textures = Vec::new();
        for index in 0..TEXTURES {
            textures.push(cx.add(Image::from_rgba(8, 8, &scene::texture_pixels(index))?));
        }
        let feature = Feature::load(cx, &args.scene, args.count)?;
        Ok(Self { args, items, colors, textures, feature, timings: RefCell::default() })
    }

    fn update(&mut self, cx: &mut Context) {
        scene::advance(&mut self.items);
        if let Some(feature) = &self.feature {
            feature.update(cx);
        }
        // Each frame reports on the one before, so the last is timed by one more.
        if cx.ticks() > (WARM_UP_FRAMES + self.args.frames) as u64 {
            cx.quit();
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.timings.borrow_mut().add(frame.stats(), &self.args);
        if let Some(feature) = &self.feature {
            return feature.draw(frame, &self.items, &self.colors);
        }
        let items = self.items.iter().zip(&self.colors);
        match self.args.scene.as_str() {
            "sprites" => {
                for (item, &color) in items {
                    frame.sprite(self.textures[0], place(item)).color(color);
                }
            }
            "sprites_mixed" => {
                for (index, (item, &color)) in items.enumerate() {
                    frame.sprite(self.textures[index % TEXTURES], place(item)).color(color);
                }
            }
            "lines" => {
                for (item, &color) in items {
                    frame.line(place(item), line_end(item)).width(2.0).color(color);
                }
            }
            "circles" => {
                for (item, &color) in items {
                    frame.circle(place(item), 4.0).color(color);
                }
            }
            "text" => {
                for (item, &color) in items {
                    frame.text(TEXT, place(item)).size(TEXT_SIZE).color(color);
                }
            }
            "cubes" => self.draw_cubes(frame),
            _ => {}
        }
    }

    fn render(&self, gpu: &mut Gpu) {
        self.timings.borrow_mut().note_gpu(gpu);
    }
}

impl Stress {
    /// They are unlit, as the other engines' are.
    fn draw_cubes(&self, frame: &mut Frame) {
        let camera = Camera3d::perspective(vec3(0.0, 0.0, 90.0), Vec3::ZERO, 45_f32.to_radians());
        frame.scene(frame.view(), &camera, |scene| {
            for (item, &color) in self.items.iter().zip(&self.colors) {
                let position = Vec3::from(item.position_3d());
                let solid = Color { a: 255, ..color };
                scene.mesh(Mesh::CUBE, position).scale(Vec3::splat(0.5)).color(solid).unlit();
            }
        });
    }
}

fn place(item: &Item) -> Vec2 {
    vec2(item.x, item.y)
}

fn line_end(item: &Item) -> Vec2 {
    place(item) + vec2(item.dx, item.dy)
}

fn main() -> ExitCode {
    let config = Config::new("Stress")
        .size(WIDTH, HEIGHT)
        .argument("SCENE", "Such as sprites, text, cubes, map or lights; give none for the list")
        .argument("COUNT", "Items to draw, or the cells along a side of the map")
        .argument("FRAMES", "Frames to time, after ten to warm up")
        .option("model", "FILE", "An animated glTF file, for the scenes of models");
    engine::run::<Stress>(config.unpaced())
}
