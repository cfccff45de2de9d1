//! Shows any file that the engine or `maps` loads, named on the command line or dropped on the
//! window. A file that is saved again is shown anew.
//!
//! ```sh
//! cargo run --example viewer -- assets/platformer/level.tmx
//! cargo run --example viewer -- assets/platformer/fox.json --frame 9 --export fox.png
//! cargo run --example viewer -- assets/islands/hero.glb --clip run
//! ```

mod effect;
mod font;
mod map;
mod model;
mod picture;
mod pose;
mod sheet;
mod sound;
mod subject;
#[cfg(test)]
mod tests;

use engine::prelude::*;
use pose::Pose;
use std::path::{Path, PathBuf};
use subject::{Choice, KINDS, Subject, extension};

const DIM: Color = Color::hex(0xc3cbde);

struct Viewer {
    /// The file's name, and what it holds.
    shown: Option<(String, Box<dyn Subject>)>,
    pose: Smooth<Pose>,
    /// Why the latest file that was dropped is not shown.
    refusal: Option<Error>,
}

impl Game for Viewer {
    fn load(cx: &mut Context) -> Result<Self> {
        cx.bind("next", &[Key::Tab, Key::PadX]);
        let mut viewer = Self { shown: None, pose: Smooth::new(Pose::HOME), refusal: None };
        if let Some(path) = cx.option::<PathBuf>("FILE")? {
            let choice = Choice {
                frame: cx.option("frame")?,
                level: cx.option("level")?,
                clip: cx.option("clip")?,
                time: cx.option("time")?,
            };
            viewer.open(cx, &path, choice)?;
        }
        if let Some(path) = cx.option::<PathBuf>("export")? {
            viewer.export(cx, &path)?;
            cx.quit();
        }
        Ok(viewer)
    }

    fn update(&mut self, cx: &mut Context) {
        if let Some(path) = cx.dropped().map(PathBuf::from) {
            self.refusal = self.open(cx, &path, Choice::default()).err();
        }
        let Some((_, subject)) = &mut self.shown else { return };
        subject.update(cx);
        let dragged = cx.input.held(Key::MouseLeft) && !cx.input.pressed(Key::MouseLeft);
        let drag = if dragged { cx.input.motion() } else { cx.input.direction() * 300.0 * cx.dt };
        let moved = subject.steer(self.pose.get(), drag, cx.input.wheel().y);
        self.pose.set(cx, if cx.input.confirmed() { Pose::HOME } else { moved });
    }

    fn draw(&self, frame: &mut Frame) {
        let view = frame.view();
        frame.gradient(view, Color::hex(0x3a4563), Color::hex(0x596685));
        if let Some((name, subject)) = &self.shown {
            subject.draw(frame, self.pose.at(frame));
            frame.text(name, vec2(20.0, 12.0)).size(24.0).font(Font::BOLD);
            frame.text(subject.caption(), vec2(20.0, 44.0)).size(18.0).color(DIM);
            let next = subject.next().map_or(String::new(), |next| format!("    [next] {next}"));
            let help = &format!("Drag to move, scroll to zoom    [confirm] Reset{next}");
            frame
                .prompt(help, vec2(view.max.x - 20.0, 30.0))
                .origin(vec2(1.0, 0.5))
                .size(16.0)
                .color(DIM);
        } else {
            frame.rect(view.grow(-40.0)).rounded(24.0).outline(2.0).color(DIM.alpha(0.4));
            frame.text("Drop a file here", view.center() - vec2(0.0, 20.0)).centered().size(36.0);
            frame.text(KINDS, view.center() + vec2(0.0, 40.0)).wrap(520.0).centered().color(DIM);
        }
        if let Some(error) = &self.refusal {
            let width = view.size().x - 40.0;
            let height = frame.text(error, Vec2::ZERO).size(16.0).wrap(width).measure().y + 24.0;
            let banner = Rect::new(0.0, view.max.y - height, view.size().x, height);
            frame.rect(banner).color(Color::hex(0x8f1d2c));
            frame.text(error, banner.min + vec2(20.0, 12.0)).size(16.0).wrap(width);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        let Pose { offset, zoom } = self.pose.get();
        sum.add(&(offset, zoom));
    }

    fn summary(&self, summary: &mut Summary) {
        if let Some((_, subject)) = &self.shown {
            subject.summary(summary);
        }
    }
}

impl Viewer {
    /// A file that cannot be read leaves all as it was.
    fn open(&mut self, cx: &mut Context, path: &Path, choice: Choice) -> Result<()> {
        let name = path.file_name().unwrap_or_default().display().to_string();
        if let Some((_, old)) = self.shown.replace((name, subject::load(cx, path, choice)?)) {
            old.free(cx);
        }
        self.pose.teleport(Pose::HOME);
        Ok(())
    }

    fn export(&self, cx: &mut Context, path: &Path) -> Result<()> {
        let (name, subject) = self.shown.as_ref().ok_or(Error::usage("--export needs a FILE"))?;
        let (kind, bytes) = subject.export(cx).map_err(|why| why.in_file(name))?;
        if extension(path) != kind {
            return Err(Error::usage(format_args!(
                "{name} exports to a file that ends in .{kind}"
            )));
        }
        std::fs::write(path, bytes).map_err(|why| {
            Error::new(format_args!("cannot be written: {why}")).in_file(path.display())
        })
    }
}

fn config() -> Config {
    Config::new("Viewer")
        .scale(Scale::Expand)
        .argument("FILE", "A picture, sprite sheet, map, model, sound, font or effect")
        .option("export", "OUT", "Write its picture as a PNG or its sound as a WAV, and quit")
        .option("frame", "N", "The frame of a sheet, or of a map's animated tiles, from 0")
        .option("level", "NAME", "The level of an LDtk project or a Tiled world")
        .option("text", "TEXT", "What to write in a font")
        .option("clip", "N", "The animation of a model, by its name or its number from 0")
        .option("time", "SECONDS", "Hold the model still at this time in its animation")
        .flag("sky", "Light a model with a sky, which shows its metal and roughness")
        .flag("print", "Print a model's bounds, or a text's glyphs from left to right, and quit")
}

fn main() -> ExitCode {
    engine::run::<Viewer>(config())
}
