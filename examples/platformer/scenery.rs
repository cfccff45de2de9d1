//! Draws the sky and the hills behind the level. Farther ones scroll more slowly: parallax.

use engine::prelude::*;

/// The height for which the distance is laid out. A taller area gets more sky.
const HEIGHT: f32 = 270.0;
const ZENITH: Color = Color::hex(0x2c3484);
const SKY: Color = Color::hex(0x5a62b8);

/// A picture that repeats along the horizon.
#[derive(Clone)]
struct Backdrop {
    texture: Texture,
    /// How far it moves when the camera moves by one.
    nearness: f32,
    /// Its top in the view, with the camera at the bottom of the level.
    top: f32,
    /// The colour that goes on beneath it.
    below: Color,
}

#[derive(Clone)]
pub struct Scenery {
    backdrops: Vec<Backdrop>,
}

impl Scenery {
    pub fn new(cx: &mut Context) -> Result<Self> {
        let mut backdrop = |name, nearness, top, below| -> Result<_> {
            Ok(Backdrop { texture: cx.load(name)?, nearness, top, below })
        };
        let backdrops = vec![
            backdrop("clouds.png", 0.04, 4.0, Color::CLEAR)?,
            backdrop("mountains.png", 0.08, 66.0, Color::CLEAR)?,
            backdrop("far-woods.png", 0.2, 106.0, Color::hex(0x7468aa))?,
            backdrop("near-woods.png", 0.4, 140.0, Color::hex(0x4c4c88))?,
        ];
        Ok(Self { backdrops })
    }

    /// `scroll` is how far the camera is from the bottom left of the level.
    pub fn draw_distance(&self, frame: &mut Frame, area: Rect, scroll: Vec2) {
        let lowered = Affine2::from_translation(Vec2::Y * (area.height() - HEIGHT).round());
        // It is put together at the size of the art, and enlarged only once.
        frame.clip(area, |frame| {
            frame.pixelated(|frame| {
                frame.clear(ZENITH);
                frame.transform(lowered, |frame| self.paint_distance(frame, area.width(), scroll));
            });
        });
    }

    fn paint_distance(&self, frame: &mut Frame, width: f32, scroll: Vec2) {
        let width = width.ceil();
        let bottom = HEIGHT + 1.0;
        frame.rect(Rect::new(0.0, 140.0, width, bottom - 140.0)).color(Color::hex(0xffd2a0));
        frame.gradient(Rect::new(0.0, -160.0, width, 160.0), ZENITH, SKY);
        frame.gradient(Rect::new(0.0, 0.0, width, 85.0), SKY, Color::hex(0xd890bc));
        frame.gradient(
            Rect::new(0.0, 85.0, width, 55.0),
            Color::hex(0xd890bc),
            Color::hex(0xffd2a0),
        );
        for (radius, alpha) in [(52.0, 0.1), (36.0, 0.16), (24.0, 1.0)] {
            frame
                .circle(vec2(width / 2.0 + 22.0, 96.0), radius)
                .color(Color::hex(0xfff4d0).alpha(alpha));
        }
        for &Backdrop { texture, nearness, top, below } in &self.backdrops {
            let shift = scroll * nearness;
            let height = frame.assets().size(texture).y;
            let corner = vec2(0.0, (top - shift.y.max(-200.0 * nearness)).round());
            frame
                .sprite(texture, corner)
                .size(vec2(width, height))
                .repeat(vec2(shift.x.round(), 0.0));
            frame
                .rect(Rect { min: corner + Vec2::Y * height, max: vec2(width, bottom) })
                .color(below);
        }
    }
}
