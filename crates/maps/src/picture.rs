//! A whole map as one image, painted without a GPU.

use crate::Map;
use crate::grid::{bounds_of, corners};
use crate::stamps::{Clock, Stamp};
use engine::glam::{Affine2, Vec2, Vec4, vec2};
use engine::{Assets, BlendMode, Color, Error, Image, Rect, Result};

/// The most pixels in a picture, which take 1 GiB.
const MAX_PIXELS: f32 = (1 << 28) as f32;

impl Map {
    /// Its visible layers on a clear background, one pixel to a pixel, framed as its editor exports
    /// it. Each animated tile shows the frame with this index. Parallax and text are left out.
    ///
    /// The limit is 2²⁸ pixels.
    pub fn to_image(&self, assets: &Assets, frame: usize) -> Result<Image> {
        let bounds = self.export_bounds();
        let size = bounds.size();
        if !(0.0..=MAX_PIXELS).contains(&size.element_product()) {
            let message =
                format!("the map is {}x{} pixels; a picture has at most 2²⁸", size.x, size.y);
            return Err(Error::new(message));
        }
        let mut image = Image::new(size.x as u32, size.y as u32, Color::CLEAR);
        let clock = Clock::Frame(frame);
        for layer in &self.layers {
            let style = self.style(layer);
            if !style.visible {
                continue;
            }
            let seen = bounds.shift(-style.offset);
            let mut paint = |stamp: Stamp| {
                let transform = Affine2::from_translation(-seen.min) * stamp.transform;
                let color = style.color.with_w(style.color.w * stamp.opacity);
                if let Some(texture) = assets.image(stamp.look.texture) {
                    paint(&mut image, texture, stamp.look.source, transform, color, layer.blend);
                }
            };
            if let Some(backdrop) = &layer.backdrop {
                backdrop.stamps(seen).for_each(&mut paint);
            }
            self.tile_stamps(layer, seen, clock, &mut paint);
            self.loose_stamps(layer, seen, clock, &mut paint);
            for object in layer.shown_objects(|object| object.tile.is_some()) {
                if let Some(stamp) = self.object_stamp(object, clock) {
                    paint(stamp);
                }
            }
        }
        Ok(image)
    }
}

/// Paints the `source` part of `texture`. Each pixel of `image` takes the texel under its middle.
fn paint(
    image: &mut Image,
    texture: &Image,
    source: Rect,
    transform: Affine2,
    tint: Vec4,
    blend: BlendMode,
) {
    let own = Rect::at(Vec2::ZERO, source.size());
    let covered = bounds_of(corners(own).map(|corner| transform.transform_point2(corner)));
    let min = covered.min.floor().as_uvec2();
    let max = covered.max.ceil().as_uvec2();
    let inverse = transform.inverse();
    for y in min.y..max.y.min(image.height()) {
        for x in min.x..max.x.min(image.width()) {
            // A middle that lies on an edge goes to the texel above and to the left, as in Tiled.
            let point = inverse.transform_point2(vec2(x as f32, y as f32) + 0.499);
            if own.contains(point) {
                let texel = (source.min + point.floor()).as_uvec2();
                let above = texture.pixel(texel.x, texel.y);
                if above.a == 255 && tint == Vec4::ONE && blend == BlendMode::Normal {
                    image.set_pixel(x, y, above);
                } else if above.a > 0 {
                    image.set_pixel(x, y, over(unit(image.pixel(x, y)), unit(above) * tint, blend));
                }
            }
        }
    }
}

/// One colour over another, both with straight alpha. The formulas are those of
/// <https://www.w3.org/TR/compositing-1/>.
fn over(below: Vec4, above: Vec4, blend: BlendMode) -> Color {
    let mixed = match blend {
        BlendMode::Add => (below + above).min(Vec4::ONE),
        BlendMode::Multiply => below * above,
        BlendMode::Screen => below + above - below * above,
        BlendMode::Replace => return color_of(above),
        BlendMode::Erase => return color_of(below.with_w(below.w * (1.0 - above.w))),
        _ => above,
    };
    // The blend mode counts for as much as there is something below.
    let color = above.lerp(mixed, below.w);
    let alpha = above.w + below.w * (1.0 - above.w);
    color_of(below.lerp(color, above.w / alpha).with_w(alpha))
}

fn unit(color: Color) -> Vec4 {
    Vec4::from([color.r, color.g, color.b, color.a].map(f32::from)) / 255.0
}

pub(crate) fn color_of(unit: Vec4) -> Color {
    let [r, g, b, a] = (unit * 255.0 + 0.5).to_array().map(|channel| channel as u8);
    Color::rgba(r, g, b, a)
}
