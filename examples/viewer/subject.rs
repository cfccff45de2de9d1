//! What is on show. Each kind of file has a module of its own.

use crate::pose::Pose;
use crate::{effect, font, map, model, picture, sheet, sound};
use engine::prelude::*;
use std::path::Path;

pub const KINDS: &str = "PNG, JPEG, Aseprite, sprite sheets' JSON, Tiled, LDtk, OBJ, glTF, GLB, \
    WAV, Ogg Vorbis, MP3, TTF, OTF, BMFont and WGSL";

pub trait Subject {
    fn update(&mut self, _: &mut Context) {}

    /// The pose after a drag, and so many lines of the wheel.
    fn steer(&self, pose: Pose, drag: Vec2, wheel: f32) -> Pose {
        let zoom = pose.zoomed(wheel);
        Pose { offset: pose.offset * (zoom / pose.zoom) + drag, zoom }
    }

    fn draw(&self, frame: &mut Frame, pose: Pose);

    /// The line beneath the file's name.
    fn caption(&self) -> String;

    /// What the action `next` does, if anything.
    fn next(&self) -> Option<&'static str> {
        None
    }

    fn summary(&self, _: &mut Summary) {}

    /// The extension and the bytes of the file that `--export` writes.
    fn export(&self, _: &mut Context) -> Result<(&'static str, Vec<u8>)> {
        Err(Error::usage(
            "it has no picture of its own; try --headless --ticks 1 --screenshot FILE",
        ))
    }

    fn free(&self, cx: &mut Context);
}

/// The part of a file that the command line asks for.
#[derive(Default)]
pub struct Choice {
    pub frame: Option<usize>,
    pub level: Option<String>,
    pub clip: Option<String>,
    pub time: Option<f32>,
}

pub fn load(cx: &mut Context, path: &Path, choice: Choice) -> Result<Box<dyn Subject>> {
    Ok(match &*extension(path) {
        "png" | "jpg" | "jpeg" | "jfif" => Box::new(picture::Picture::load(cx, path)?),
        "ttf" | "otf" | "ttc" | "otb" | "fnt" => Box::new(font::Specimen::load(cx, path)?),
        "obj" | "gltf" | "glb" => Box::new(model::Solid::load(cx, path, &choice)?),
        "wav" | "ogg" | "oga" | "mp3" => Box::new(sound::Recording::load(cx, path)?),
        "wgsl" => Box::new(effect::Trial::load(cx, path)?),
        "aseprite" | "ase" => Box::new(sheet::Sheet::load(cx, path, choice.frame)?),
        "json" if is_sheet(cx, path) => Box::new(sheet::Sheet::load(cx, path, choice.frame)?),
        "tmx" | "tmj" | "tsx" | "tsj" | "tx" | "tj" | "world" | "ldtk" | "ldtkl" | "json"
        | "xml" => {
            let frame = choice.frame.unwrap_or(0);
            Box::new(map::Atlas::load(cx, path, choice.level.as_deref(), frame)?)
        }
        _ => {
            return Err(
                Error::new(format_args!("the viewer shows {KINDS}")).in_file(path.display())
            );
        }
    })
}

/// Tiled and LDtk also write JSON, and their files name the size of their tiles.
fn is_sheet(cx: &mut Context, path: &Path) -> bool {
    let has = |text: &str, key: &str| text.contains(&format!("\"{key}\""));
    let is_sheet =
        |text: &str| Ok(has(text, "frames") && !has(text, "tilewidth") && !has(text, "pxWid"));
    cx.read(path, is_sheet).unwrap_or(false)
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// "1 frame" or "2 frames".
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
