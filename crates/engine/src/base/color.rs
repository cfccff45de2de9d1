//! Colours, as written in sRGB.

use glam::Vec4;

/// An sRGB colour with straight alpha, 8 bits a channel. It appears on screen as written.
///
/// ```
/// use engine::Color;
/// assert_eq!(Color::hex(0x55a09e), Color::rgb(85, 160, 158));
/// assert_eq!(Color::WHITE.alpha(0.5).a, 128);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C, align(4))]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is clear and 255 is solid.
    pub a: u8,
}

/// The named colours are those of CSS, so the brightest green is [`Color::LIME`].
#[expect(missing_docs, reason = "the names say it all")]
impl Color {
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const GRAY: Self = Self::hex(0x808080);
    pub const RED: Self = Self::hex(0xff0000);
    pub const GREEN: Self = Self::hex(0x008000);
    pub const LIME: Self = Self::hex(0x00ff00);
    pub const BLUE: Self = Self::hex(0x0000ff);
    pub const YELLOW: Self = Self::hex(0xffff00);
    pub const CYAN: Self = Self::hex(0x00ffff);
    pub const MAGENTA: Self = Self::hex(0xff00ff);
    pub const ORANGE: Self = Self::hex(0xffa500);
    pub const GOLD: Self = Self::hex(0xffd700);
    pub const PURPLE: Self = Self::hex(0x800080);
}

impl Color {
    /// A solid colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// A solid colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// A solid colour from hue, saturation and value, each from 0 to 1. The hue wraps.
    pub fn hsv(hue: f32, saturation: f32, value: f32) -> Self {
        // Round the hue circle's six sectors, a channel is full for two, falls for one, is least
        // for two and rises for one. `min(k, 4 - k)`, clamped, is how far it has fallen, and the
        // three channels run that course two sectors apart.
        let channel = |sector: f32| {
            let k = (sector + hue * 6.0).rem_euclid(6.0);
            byte(value - value * saturation * k.min(4.0 - k).clamp(0.0, 1.0))
        };
        Self::rgb(channel(5.0), channel(3.0), channel(1.0))
    }

    /// This colour with its opacity multiplied by `factor`.
    #[inline]
    #[must_use]
    pub const fn alpha(self, factor: f32) -> Self {
        Self { a: (self.a as f32 * factor + 0.5) as u8, ..self }
    }

    /// The colour `t` of the way from this one to `other`, for `t` from 0 to 1.
    #[inline]
    #[must_use]
    pub fn mix(self, other: Self, t: f32) -> Self {
        // Each channel is (a * (256 - t) + b * t + 128) / 256, with t from 0 to 256; the 128 rounds.
        // That sum fits in 16 bits, so two channels that lie 16 bits apart share one multiplication:
        // first red and blue, and then green and alpha.
        const EVEN: u32 = 0x00ff_00ff;
        let t = ((t * 256.0) as u32).min(256);
        let [from, to]: [u32; 2] = bytemuck::cast([self, other]);
        let blend = |a: u32, b: u32| (a & EVEN) * (256 - t) + (b & EVEN) * t + 0x0080_0080;
        let red_and_blue = (blend(from, to) >> 8) & EVEN;
        let green_and_alpha = blend(from >> 8, to >> 8) & !EVEN;
        bytemuck::cast(red_and_blue | green_and_alpha)
    }

    /// Each channel times the opacity, rounded to the nearest.
    pub(crate) fn premultiplied(self) -> Self {
        let scale = |channel: u8| ((u16::from(channel) * u16::from(self.a) + 127) / 255) as u8;
        Self::rgba(scale(self.r), scale(self.g), scale(self.b), self.a)
    }

    /// The channels as numbers from 0 to 1, still in sRGB.
    pub(crate) fn to_vec4(self) -> Vec4 {
        Vec4::from([self.r, self.g, self.b, self.a].map(f32::from)) / 255.0
    }

    /// The channels in linear light, with alpha as it is. The curve is the sRGB standard's: a short
    /// straight piece near black, and then a power of 2.4.
    pub(crate) fn to_linear(self) -> Vec4 {
        let decode =
            |c: f32| if c <= 0.04045 { c / 12.92 } else { libm::powf((c + 0.055) / 1.055, 2.4) };
        let srgb = self.to_vec4();
        srgb.truncate().map(decode).extend(srgb.w)
    }

    /// The inverse of [`Self::to_linear`], clamped.
    #[cfg(feature = "gltf")]
    pub(crate) fn from_linear(linear: Vec4) -> Self {
        let encode = |c: f32| {
            byte(if c <= 0.003_130_8 {
                c * 12.92
            } else {
                1.055 * libm::powf(c, 1.0 / 2.4) - 0.055
            })
        };
        Self::rgba(encode(linear.x), encode(linear.y), encode(linear.z), byte(linear.w))
    }
}

fn byte(unit: f32) -> u8 {
    (unit * 255.0 + 0.5) as u8
}
