//! Writes a shader in WGSL, which turns a mirrored sprite into a rippling reflection.
//!
//! Controls: hold Space or the mouse button for higher waves.
//! Needs: the folder `assets/platformer`.

use engine::prelude::*;

/// An effect is one function that gives the colour of a pixel. The engine supplies the rest.
/// In a file, it would be `cx.load("ripple.wgsl")?`, and would reload whenever it is saved.
const RIPPLE: &str = "
struct Params { height: f32 }
@group(1) @binding(0) var<uniform> params: Params;

fn fragment(in: Pixel) -> vec4f {
    // `uv` runs from 0 to 1 across the sprite, and `source` reads the sprite at any such place.
    let wave = sin(in.position.y * 0.25 - scene.time * 4.0) * params.height;
    let color = source(in.uv + vec2f(wave, 0.0));
    return vec4f(mix(color.rgb, vec3f(0.1, 0.3, 0.7), 0.35), color.a);
}";

pub struct Lake {
    mountains: Texture,
    ripple: Effect,
    height: f32,
}

impl Game for Lake {
    fn load(cx: &mut Context) -> Result<Self> {
        // A mistake in the WGSL is an error here, with its line and its column.
        let ripple = cx.add(Shader::new("ripple", RIPPLE)?);
        Ok(Self { mountains: cx.load("mountains.png")?, ripple, height: 0.008 })
    }

    fn update(&mut self, cx: &mut Context) {
        let stormy = cx.input.held(Key::Space) || cx.input.held(Key::MouseLeft);
        let wanted = if stormy { 0.04 } else { 0.008 };
        self.height += (wanted - self.height) * 4.0 * cx.dt;
    }

    fn draw(&self, frame: &mut Frame) {
        let glow = Color::hex(0xffd2a0);
        frame.gradient(Rect::new(0.0, 0.0, 960.0, 300.0), Color::hex(0x5a62b8), glow);
        frame.gradient(Rect::new(0.0, 300.0, 960.0, 240.0), glow, Color::hex(0x3c58b0));
        frame.sprite(self.mountains, Vec2::ZERO).scale(2.0).filter(Filter::Nearest);

        // A parameter is set by its name. All that the closure draws goes through the effect.
        frame.set(self.ripple, "height", self.height);
        frame.effect(self.ripple, |frame| {
            let below = frame.sprite(self.mountains, vec2(0.0, 300.0));
            below.size(vec2(960.0, 220.0)).flip(false, true);
        });
        frame.prompt("Hold [Space] for a storm", vec2(30.0, 490.0)).size(24.0);
    }
}

pub fn config() -> Config {
    Config::new("Effect").assets(engine::assets!("$CARGO_MANIFEST_DIR/assets/platformer"))
}

fn main() -> ExitCode {
    engine::run::<Lake>(config())
}
