//! What is on show. Each kind of file has a module of its own.

use crate::pose::Pose;
use crate::{font, model, picture};
use engine::prelude::*;
use std::path::Path;

pub trait Subject {
    /// The pose after a drag, and so many lines of the wheel.
    fn steer(&self, pose: Pose, drag: Vec2, wheel: f32) -> Pose {
        let zoom = pose.zoomed(wheel);
        Pose { offset: pose.offset * (zoom / pose.zoom) + drag, zoom }
    }

    fn draw(&self, frame: &mut Frame, pose: Pose);

    /// The line beneath the file's name.
    fn caption(&self) -> String;

    fn summary(&self, _: &mut Summary) {}

    fn free(&self, cx: &mut Context);
}

pub fn load(cx: &mut Context, path: &Path) -> Result<Box<dyn Subject>> {
    Ok(match &*extension(path) {
        "png" => Box::new(picture::Picture::load(cx, path)?),
        "ttf" | "otf" | "ttc" | "otb" | "fnt" => Box::new(font::Specimen::load(cx, path)?),
        _ => Box::new(model::Solid::load(cx, path)?),
    })
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// "1 frame" or "2 frames".
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
