//! How the subject is looked at.

use engine::Blend;
use engine::glam::FloatExt;
use engine::prelude::*;

/// The side of a square behind a picture.
const CHECK: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// How far it has been dragged, which turns a model and shifts a picture.
    pub offset: Vec2,
    /// At 1, all of it just fits.
    pub zoom: f32,
}

impl Pose {
    pub const HOME: Self = Self { offset: Vec2::ZERO, zoom: 1.0 };

    /// The zoom after so many lines of the wheel.
    pub fn zoomed(self, wheel: f32) -> f32 {
        (self.zoom * math::pow(1.15, wheel)).clamp(0.25, 64.0)
    }

    /// Draws something flat that covers `bounds`, over a chequerboard that shows what is clear.
    /// `draw` is given the filter that suits the zoom.
    pub fn show(
        self,
        frame: &mut Frame,
        checks: Texture,
        bounds: Rect,
        draw: impl FnOnce(&mut Frame, Filter),
    ) {
        let view = frame.view();
        let size = bounds.size();
        let scale = ((view.size() - vec2(80.0, 150.0)) / size).min_element() * self.zoom;
        let filter = if scale >= 2.0 { Filter::Nearest } else { Filter::Linear };
        let center = view.center() + self.offset;
        let behind = frame.sprite(checks, center).centered().size(size * scale / CHECK);
        behind.scale(CHECK).repeat(Vec2::ZERO).filter(Filter::Nearest);
        let corner = center - bounds.center() * scale;
        let transform = Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, corner);
        frame.transform(transform, |frame| draw(frame, filter));
    }
}

impl Blend for Pose {
    fn blend(self, other: Self, t: f32) -> Self {
        Self { offset: self.offset.lerp(other.offset, t), zoom: self.zoom.lerp(other.zoom, t) }
    }
}

/// The texture that [`Pose::show`] needs.
pub fn checks(cx: &mut Context) -> Texture {
    let shade = |x, y| Color::hex(if x == y { 0x9a9ea8 } else { 0x74787f });
    cx.add(Image::from_fn(2, 2, shade))
}
