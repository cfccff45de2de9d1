//! Times the ordinary drawing calls: `stress SCENE COUNT FRAMES`.
//!
//! The scenes here are those of the other engines' programs in `benches/`, and `features` has more.

mod features;
#[path = "../../benches/scene.rs"]
#[expect(dead_code, reason = "the engine parses the arguments and times the frames")]
mod scene;

use engine::{Stats, prelude::*};
use features::Features;
use scene::{Args, HEIGHT, Item, TEXT, TEXTURES, WARM_UP_FRAMES, WIDTH};
use std::cell::RefCell;

const SCENES: [&str; 7] =
    ["sprites", "sprites_mixed", "lines", "circles", "text", "cubes", "empty"];

struct Stress {
    args: Args,
    items: Vec<Item>,
    colors: Vec<Color>,
    textures: Vec<Texture>,
    features: Option<Features>,
    /// Timings depend on the machine, so the engine shows them only to `draw`.
    timings: RefCell<Vec<Stats>>,
}

impl Game for Stress {
    fn load(cx: &mut Context) -> Result<Self> {
        let given = (cx.option::<String>("SCENE")?, cx.option("COUNT")?, cx.option("FRAMES")?);
        let args = match given {
            (Some(scene), Some(count @ ..=10_000_000), Some(frames @ 1..))
                if SCENES.contains(&&*scene) || features::SCENES.contains(&&*scene) =>
            {
                Args { scene, count, frames }
            }
            _ => {
                return Err(Error::usage(format_args!(
                    "give a SCENE ({}), a COUNT up to ten million, and FRAMES",
                    [&SCENES[..], &features::SCENES].concat().join(", ")
                )));
            }
        };
        let items = scene::spawn(&args);
        let colors = items
            .iter()
            .map(|item| item.color.map(|c| (c * 255.0) as u8))
            .map(|[r, g, b, a]| Color::rgba(r, g, b, a))
            .collect();
        let textures = (0..TEXTURES)
            .map(|index| Ok(cx.add(Image::from_rgba(8, 8, &scene::texture_pixels(index))?)));
        Ok(Self {
            textures: textures.collect::<Result<_>>()?,
            features: if SCENES.contains(&&*args.scene) {
                None
            } else {
                Some(Features::load(cx, &args.scene, args.count)?)
            },
            args,
            items,
            colors,
            timings: RefCell::default(),
        })
    }

    fn update(&mut self, cx: &mut Context) {
        scene::advance(&mut self.items);
        if let Some(features) = &self.features {
            features.update(cx);
        }
        // Each frame reports on the one before, so the last is timed by one more.
        if cx.ticks() > (WARM_UP_FRAMES + self.args.frames) as u64 {
            cx.quit();
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.time(frame.stats());
        let items = self
            .items
            .iter()
            .zip(&self.colors)
            .map(|(item, &color)| (item, vec2(item.x, item.y), color));
        match &*self.args.scene {
            "sprites" => {
                for (_, position, color) in items {
                    frame.sprite(self.textures[0], position).color(color);
                }
            }
            "sprites_mixed" => {
                for (index, (_, position, color)) in items.enumerate() {
                    frame.sprite(self.textures[index % TEXTURES], position).color(color);
                }
            }
            "lines" => {
                for (item, position, color) in items {
                    frame.line(position, position + vec2(item.dx, item.dy)).width(2.0).color(color);
                }
            }
            "circles" => {
                for (_, position, color) in items {
                    frame.circle(position, 4.0).color(color);
                }
            }
            "text" => {
                for (_, position, color) in items {
                    frame.text(TEXT, position).size(TEXT_SIZE).color(color);
                }
            }
            "cubes" => {
                let camera =
                    Camera3d::perspective(vec3(0.0, 0.0, 90.0), Vec3::ZERO, 45_f32.to_radians());
                frame.scene(frame.view(), &camera, |scene| {
                    for (item, _, color) in items {
                        // Unlit, as macroquad's are.
                        let solid = Color { a: 255, ..color };
                        scene
                            .mesh(Mesh::CUBE, item.position_3d().into())
                            .scale(Vec3::splat(0.5))
                            .color(solid)
                            .unlit();
                    }
                });
            }
            other => {
                if let Some(features) = &self.features {
                    features.draw(frame, other, &self.items);
                }
            }
        }
    }
}

/// The size at which the ink of the text spans as much area as that of macroquad's does at its 16.
const TEXT_SIZE: f32 = 12.4;

impl Stress {
    fn time(&self, last: Stats) {
        let mut timings = self.timings.borrow_mut();
        timings.push(last);
        let Args { scene, count, frames } = &self.args;
        if timings.len() == 1 + WARM_UP_FRAMES + frames {
            let median = |field: fn(&Stats) -> f32| {
                let timed = timings[1 + WARM_UP_FRAMES..].iter();
                scene::median(&mut timed.map(|stats| field(stats).into()).collect::<Vec<_>>())
            };
            println!(
                "engine=carom scene={scene} count={count} frame_ms={:.3} record_ms={:.3} cpu_ms={:.3} draw_calls={}",
                median(|stats| stats.frame_ms),
                median(|stats| stats.record_ms),
                median(|stats| stats.cpu_ms),
                last.draw_calls,
            );
        }
    }
}

fn main() -> ExitCode {
    let config = Config::new("Stress")
        .size(WIDTH, HEIGHT)
        .argument("SCENE", "Such as sprites, text, cubes, tiles or lights; give none for the list")
        .argument("COUNT", "Items to draw")
        .argument("FRAMES", "Frames to time, after ten to warm up")
        .option("model", "FILE", "An animated glTF file, for the scene `models`");
    engine::run::<Stress>(config.unpaced())
}
