//! What many tests share: a game that draws whatever it is given, and some ways to judge results.

use engine::{Harness, prelude::*};
use std::panic::{AssertUnwindSafe, catch_unwind};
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

/// A sketch of 100 by 100 units, one to a pixel.
pub fn easel() -> Harness<Sketch> {
    easel_with(&[])
}

pub fn easel_with(arguments: &[&str]) -> Harness<Sketch> {
    Harness::new(Config::new("Sketch").size(100.0, 100.0), arguments).unwrap()
}

pub fn paint(test: &mut Harness<Sketch>, draw: impl Fn(&mut Frame) + 'static) -> Image {
    test.game.0 = Box::new(draw);
    test.image().unwrap()
}

#[track_caller]
pub fn assert_near(found: Color, wanted: Color, levels: u8) {
    let gap =
        found.r.abs_diff(wanted.r).max(found.g.abs_diff(wanted.g)).max(found.b.abs_diff(wanted.b));
    assert!(gap <= levels, "found {found:?}, wanted {wanted:?}");
}

/// The area that white covers on black, in pixels.
pub fn ink(image: &Image) -> f32 {
    image.pixels().iter().map(|pixel| f32::from(pixel.g) / 255.0).sum()
}

/// The message with which `test` panics.
pub fn failure(test: impl FnOnce()) -> String {
    let panic = catch_unwind(AssertUnwindSafe(test)).expect_err("it should panic");
    match panic.downcast_ref::<&str>() {
        Some(text) => text.to_string(),
        None => *panic.downcast().unwrap(),
    }
}

/// An empty folder of the test's own.
pub fn scratch(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("engine").join(name);
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// Numbers that make no sense as arguments, and then six that might.
pub const ODD: [f32; 12] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    -1e30,
    1e9,
    -5.0,
    0.0,
    1e-30,
    1.0,
    30.0,
    70.0,
];
