//! How a game's logical units map to pixels.

use crate::base::rect::Rect;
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
}

impl Scale {
    /// The view that a game of this logical size has in a window.
    pub(crate) fn view_size(self, logical: Vec2, pixels: UVec2) -> Vec2 {
        let pixels = pixels.as_vec2();
        match self {
            Self::Expand if pixels.min_element() > 0.0 => {
                (pixels / (pixels / logical).min_element()).max(logical)
            }
            _ => logical,
        }
    }
}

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
        let scale = if mode == Scale::Integer && fits >= 1.0 { fits.floor() } else { fits };
        let extent = (size * scale).round().max(Vec2::ONE);
        let corner = room.min + ((room.size() - extent) / 2.0).floor().max(Vec2::ZERO);
        Self { size, scale, area: Rect::at(corner, extent), pixels }
    }

    pub fn whole(size: Vec2, mode: Scale, pixels: UVec2) -> Self {
        Self::fit(size, mode, Rect::at(Vec2::ZERO, pixels.as_vec2()), pixels)
    }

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
    }

    #[test]
    fn a_window_without_area_gives_no_nan() {
        for pixels in [uvec2(0, 0), uvec2(800, 0), uvec2(1, 1)] {
            for mode in [Scale::Letterbox, Scale::Integer, Scale::Expand] {
                let view = View::whole(mode.view_size(SIZE, pixels), mode, pixels);
                assert!(view.to_logical(Vec2::ONE).is_finite() && view.size.is_finite());
            }
        }
    }
}
