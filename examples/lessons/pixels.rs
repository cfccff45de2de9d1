//! Makes a texture in code, and changes its pixels in every tick: a fire.
//!
//! Controls: hold the mouse button to light more.

use engine::prelude::*;

const WIDTH: usize = 120;
const HEIGHT: usize = 68;
/// From cold to hot.
const COLORS: [u32; 6] = [0x140c24, 0x5c1a3c, 0xc8323c, 0xff8a2a, 0xffd84a, 0xfffff0];

pub struct Pixels {
    /// From 0 to 1 for each pixel, row by row. Beneath them lies an unseen row of embers.
    heat: Vec<f32>,
    texture: Texture,
}

impl Game for Pixels {
    fn load(cx: &mut Context) -> Result<Self> {
        let texture = cx.add(Image::new(WIDTH as u32, HEIGHT as u32, Color::BLACK));
        Ok(Self { heat: vec![0.0; WIDTH * (HEIGHT + 1) + 1], texture })
    }

    fn update(&mut self, cx: &mut Context) {
        // Now and then a few embers flare up or die down.
        let ember = WIDTH * HEIGHT + cx.rng.range(0..WIDTH - 6);
        self.heat[ember..ember + 8].fill(if cx.rng.chance(0.6) { 1.0 } else { 0.3 });

        // Each pixel takes the mean heat of the three below it, and loses a little.
        for index in 0..WIDTH * HEIGHT {
            let below: f32 = self.heat[index + WIDTH - 1..=index + WIDTH + 1].iter().sum();
            self.heat[index] = (below / 3.0 - cx.rng.range(-0.03..0.056)).clamp(0.0, 1.0);
        }
        if cx.input.held(Key::MouseLeft) && cx.view().grow(-24.0).contains(cx.input.pointer()) {
            let cell = cx.input.pointer() / 8.0;
            let index = cell.y as usize * WIDTH + cell.x as usize;
            self.heat[index - 2..=index + 2].fill(1.0);
        }

        // The engine sends the changed image to the GPU before it is next drawn.
        let image = cx.assets.image_mut(self.texture).expect("it is an image, and is never freed");
        for (pixel, heat) in image.pixels_mut().iter_mut().zip(&self.heat) {
            *pixel = Color::hex(COLORS[(heat * 5.5) as usize]);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.sprite(self.texture, Vec2::ZERO).scale(8.0).filter(Filter::Nearest);
        frame.text("Hold the mouse button to light more", vec2(480.0, 40.0)).size(24.0).centered();
    }
}

pub fn config() -> Config {
    Config::new("Pixels")
}

fn main() -> ExitCode {
    engine::run::<Pixels>(config())
}
