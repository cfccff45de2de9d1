//! Draws the distance.

use engine::prelude::*;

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
    /// They are put together here, at the size of the art, and enlarged only once.
    distance: Texture,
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
        let view = cx.view().size().as_uvec2();
        Ok(Self { backdrops, distance: cx.add(Target::new(view.x, view.y)) })
    }

    /// `scroll` is how far the camera is from the bottom left of the level.
    pub fn draw_distance(&self, frame: &mut Frame, scroll: Vec2) {
        frame.target(self.distance, |frame| self.paint_distance(frame, scroll));
        frame.sprite(self.distance, Vec2::ZERO);
    }

    fn paint_distance(&self, frame: &mut Frame, scroll: Vec2) {
        let width = frame.view().size().x;
        frame.clear(Color::hex(0xffd2a0));
        frame.gradient(
            Rect::new(0.0, 0.0, width, 85.0),
            Color::hex(0x5a62b8),
            Color::hex(0xd890bc),
        );
        frame.gradient(
            Rect::new(0.0, 85.0, width, 55.0),
            Color::hex(0xd890bc),
            Color::hex(0xffd2a0),
        );
        for (radius, alpha) in [(52.0, 0.1), (36.0, 0.16), (24.0, 1.0)] {
            frame.circle(vec2(262.0, 96.0), radius).color(Color::hex(0xfff4d0).alpha(alpha));
        }
        for &Backdrop { texture, nearness, top, below } in &self.backdrops {
            let (shift, height) = (scroll * nearness, frame.assets().size(texture).y);
            let corner = vec2(0.0, (top - shift.y.max(-200.0 * nearness)).round());
            frame
                .sprite(texture, corner)
                .size(vec2(width, height))
                .repeat(vec2(shift.x.round(), 0.0));
            frame.rect(Rect { min: corner + Vec2::Y * height, ..frame.view() }).color(below);
        }
    }
}
