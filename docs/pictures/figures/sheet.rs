//! Runs the engine without a window, to get a picture out of it.

use crate::style::{PAPER, WIDTH};
use engine::prelude::*;

/// A game with no rules, whose `draw` is a closure.
struct Still(Box<dyn Fn(&mut Frame)>);

impl Game for Still {
    fn load(_: &mut Context) -> Result<Self> {
        Ok(Self(Box::new(|_| {})))
    }

    fn update(&mut self, _: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        frame.clear(PAPER);
        (self.0)(frame);
    }
}

/// A blank sheet of paper, on which one unit is one pixel.
pub struct Sheet(Harness<Still>);

impl Sheet {
    /// A sheet as wide as every figure.
    pub fn new(height: u32) -> Result<Self> {
        Self::sized(WIDTH, height)
    }

    pub fn sized(width: u32, height: u32) -> Result<Self> {
        let config = Config::new("Figure").size(width as f32, height as f32);
        Ok(Self(Harness::new(config, &["--size", &format!("{width}x{height}")])?))
    }

    /// For adding textures and fonts.
    pub fn context(&mut self) -> &mut Context {
        self.0.context()
    }

    pub fn draw(&mut self, draw: impl Fn(&mut Frame) + 'static) -> Result<Image> {
        self.0.game = Still(Box::new(draw));
        self.0.image()
    }
}
