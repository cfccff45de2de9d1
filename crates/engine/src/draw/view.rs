//! How a game's logical units map to pixels.

use crate::base::rect::Rect;
use crate::input::Screen;
use glam::{UVec2, Vec2};

/// How the game's logical size fits a window of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Scale {
    /// As large as fits, with black bars.
    #[default]
    Letterbox,
    /// The largest whole multiple that fits, with black bars. Sprites are drawn with
    /// [`Filter::Nearest`](crate::Filter::Nearest) unless they ask otherwise.
    Integer,
    /// As large as fits, and the view grows to the right or down to fill the window.
    Expand,
    /// The multiple of `Integer`, and the view grows as with `Expand`, so that there are no bars.
    IntegerExpand,
}

impl Scale {
    pub(crate) fn is_integer(self) -> bool {
        matches!(self, Self::Integer | Self::IntegerExpand)
    }

    /// The view that a game of this logical size has in a window.
    pub(crate) fn view_size(self, logical: Vec2, pixels: UVec2) -> Vec2 {
        let pixels = pixels.as_vec2();
        let fits = (pixels / logical).min_element();
        match self {
            Self::IntegerExpand if fits >= 1.0 => pixels / fits.floor(),
            Self::Expand | Self::IntegerExpand if fits > 0.0 => (pixels / fits).max(logical),
            _ => logical,
        }
    }
}

/// What the system says of the screen that a window is on.
#[derive(Clone, Copy)]
pub(crate) struct Display {
    /// Pixels in a point.
    pub ratio: f32,
    /// The part of the window that nothing hides, in pixels.
    pub safe: Rect,
    /// Whether it shows a keyboard of its own when a finger taps a text field.
    pub has_keyboard: bool,
}

impl Display {
    /// One that hides nothing.
    pub fn plain(ratio: f32) -> Self {
        Self { ratio, safe: Rect { min: Vec2::ZERO, max: Vec2::MAX }, has_keyboard: false }
    }
}

/// Where a game's view lies in a window or a texture.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct View {
    /// In logical units.
    pub size: Vec2,
    /// Pixels to a logical unit.
    pub scale: f32,
    /// In whole pixels.
    pub area: Rect,
    /// The size of the whole texture or window.
    pub pixels: UVec2,
}

impl View {
    /// The pixels in a unit of what the engine draws over a game. It keeps its size in a small
    /// window, and grows with a large one.
    pub fn overlay_scale(&self) -> f32 {
        (self.area.size().y / 600.0).max(1.0)
    }

    /// Centres a view of `size` in `room`, a part of a surface of `pixels`.
    pub fn fit(size: Vec2, mode: Scale, room: Rect, pixels: UVec2) -> Self {
        let fits = (room.size().max(Vec2::ONE) / size).min_element();
        let scale = match mode {
            Scale::Integer if fits >= 1.0 => fits.floor(),
            // The view is the window divided by a whole number, which rounding may have blurred.
            Scale::IntegerExpand if fits >= 0.5 && (fits - fits.round()).abs() < 1e-4 => {
                fits.round()
            }
            _ => fits,
        };
        let extent = (size * scale).round().max(Vec2::ONE);
        let corner = room.min + ((room.size() - extent) / 2.0).floor().max(Vec2::ZERO);
        Self { size, scale, area: Rect::at(corner, extent), pixels }
    }

    pub fn whole(size: Vec2, mode: Scale, pixels: UVec2) -> Self {
        Self::fit(size, mode, Rect::at(Vec2::ZERO, pixels.as_vec2()), pixels)
    }

    /// The display in the game's units. Black bars may keep the view clear of a notch.
    pub fn screen(&self, Display { ratio, safe, has_keyboard }: Display) -> Screen {
        let hidden = [safe.min - self.area.min, self.area.max - safe.max];
        let insets = hidden.map(|pixels| pixels.max(Vec2::ZERO) / self.scale);
        Screen { point: ratio / self.scale, insets, has_keyboard }
    }

    /// Whether it leaves no black bars.
    pub fn fills(&self) -> bool {
        self.area.size() == self.pixels.as_vec2()
    }

    pub fn to_pixels(self, rect: Rect) -> Rect {
        Rect::at(self.area.min + rect.min * self.scale, rect.size() * self.scale)
    }

    pub fn to_logical(self, pixel: Vec2) -> Vec2 {
        (pixel - self.area.min) / self.scale
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::{uvec2, vec2};

    const SIZE: Vec2 = vec2(320.0, 180.0);

    #[test]
    fn each_mode_fits_in_its_own_way() {
        let area = |mode: Scale| {
            let pixels = uvec2(800, 800);
            View::whole(mode.view_size(SIZE, pixels), mode, pixels).area
        };
        assert_eq!(area(Scale::Letterbox), Rect::new(0.0, 175.0, 800.0, 450.0));
        assert_eq!(area(Scale::Integer), Rect::new(80.0, 220.0, 640.0, 360.0));
        assert_eq!(area(Scale::Expand), Rect::new(0.0, 0.0, 800.0, 800.0));
        assert_eq!(area(Scale::IntegerExpand), Rect::new(0.0, 0.0, 800.0, 800.0));
        assert_eq!(Scale::IntegerExpand.view_size(SIZE, uvec2(800, 800)), vec2(400.0, 400.0));
    }

    #[test]
    fn a_window_without_area_gives_no_nan() {
        for pixels in [uvec2(0, 0), uvec2(800, 0), uvec2(1, 1)] {
            for mode in [Scale::Letterbox, Scale::Integer, Scale::Expand, Scale::IntegerExpand] {
                let view = View::whole(mode.view_size(SIZE, pixels), mode, pixels);
                assert!(view.to_logical(Vec2::ONE).is_finite() && view.size.is_finite());
            }
        }
    }
}
