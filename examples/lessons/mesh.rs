//! Bends a texture over a mesh of triangles, to make a flag wave.
//!
//! Controls: none.

use engine::{Vertex2d, prelude::*};

/// The flag is this many upright strips, each of two triangles.
const STRIPS: u32 = 48;

pub struct Flag {
    cloth: Texture,
}

impl Game for Flag {
    fn load(cx: &mut Context) -> Result<Self> {
        let image = Image::from_fn(480, 280, |x, y| {
            let distance = vec2(x as f32, y as f32).distance(vec2(170.0, 140.0));
            Color::hex([0xffc857, 0xfff4e0, 0xff6b6b, 0x35295a][(distance / 60.0) as usize % 4])
        });
        Ok(Self { cloth: cx.add(image) })
    }

    fn update(&mut self, _cx: &mut Context) {}

    fn draw(&self, frame: &mut Frame) {
        frame.gradient(frame.view(), Color::hex(0x2f7fd0), Color::hex(0xbfe6f5));

        // A vertex has a place, a point of the texture from 0 to 1, and a colour to tint it.
        let mut vertices = Vec::new();
        for edge in 0..=STRIPS {
            let u = edge as f32 / STRIPS as f32;
            let phase = u * 10.0 - frame.time() * 4.0;
            let top = vec2(230.0 + u * 540.0, 80.0 + u * (20.0 + 32.0 * math::sin(phase)));
            // The cosine is the slope of the wave, and the slope decides how much light it gets.
            let shade = Color::WHITE.mix(Color::GRAY, 0.3 + 0.3 * math::cos(phase));
            vertices.push(Vertex2d::new(top, vec2(u, 0.0), shade));
            vertices.push(Vertex2d::new(top + vec2(0.0, 300.0), vec2(u, 1.0), shade));
        }

        // Each three indices name the corners of one triangle.
        let mut indices = Vec::new();
        for strip in 0..STRIPS {
            let first = strip * 2;
            indices.extend([first, first + 1, first + 2, first + 2, first + 1, first + 3]);
        }
        frame.mesh(&vertices, &indices).texture(self.cloth);

        frame.line(vec2(224.0, 60.0), vec2(224.0, 540.0)).width(14.0).color(Color::hex(0x35295a));
        frame.circle(vec2(224.0, 58.0), 15.0).color(Color::hex(0xffc857));
    }
}

pub fn config() -> Config {
    Config::new("Mesh")
}

fn main() -> ExitCode {
    engine::run::<Flag>(config())
}
