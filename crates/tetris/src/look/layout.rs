//! Where things go in a view of any shape: a desktop's window, or a phone upright or on its side.

use super::well::{CELL, WELL};
use super::{logo, panels};
use engine::prelude::*;

/// The screen that there is to lay things out on, in logical units.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Viewport {
    pub view: Rect,
    /// The part of the view that is clear of notches and system bars.
    pub safe: Rect,
    /// The side of the smallest square that a finger can hit, if fingers are in use.
    pub finger: Option<f32>,
}

/// A place for what is drawn in units of its own: where its origin lies, and how large it is.
#[derive(Clone, Copy)]
pub struct Placement {
    pub origin: Vec2,
    pub scale: f32,
}

/// What a finger needs to know of the player's board, in logical units.
#[derive(Clone, Copy)]
pub struct Targets {
    pub(super) well: Placement,
    /// The box that holds a piece when it is tapped.
    pub hold: Rect,
    /// The pause button.
    pub pause: Rect,
}

/// The parts of the title screen.
pub struct TitleLayout {
    pub logo: Placement,
    /// The menu's area, and where in that it stands, as for [`Ui::place`].
    pub menu: (Rect, f32),
    /// The well that plays itself, unless there is no room for it.
    pub well: Option<Placement>,
}

/// The well of the title, with room for a piece over it.
const DEMO: Rect = Rect::new(-136.0, -294.0, 272.0, 560.0);
/// A round with panels on both sides. Its middle is above the well's, for a piece over the well.
const WIDE_ROUND: Rect = Rect::centered(vec2(0.0, -14.0), vec2(600.0, 600.0));
const MENU_WIDTH: f32 = 350.0;
/// The height of a row of a menu, unless a finger needs more.
const ROW: f32 = 42.0;

impl Targets {
    /// The middle of the well.
    pub fn middle(self) -> Vec2 {
        self.well.origin
    }

    /// The side of a cell of the well.
    pub fn cell(self) -> f32 {
        CELL * self.well.scale
    }
}

impl Placement {
    /// Makes `bounds` as large as fits in `area`. `align` is 0 for the area's top and 1 for its bottom.
    pub fn fit(bounds: Rect, area: Rect, align: f32) -> Self {
        let scale = (area.size() / bounds.size()).min_element().max(0.01);
        let slack = area.size() - bounds.size() * scale;
        Self { origin: area.min + slack * vec2(0.5, align) - bounds.min * scale, scale }
    }

    pub fn point(self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    pub fn rect(self, rect: Rect) -> Rect {
        Rect { min: self.point(rect.min), max: self.point(rect.max) }
    }

    /// A place that is given in this one's units.
    pub fn then(self, inner: Self) -> Self {
        Self { origin: self.point(inner.origin), scale: self.scale * inner.scale }
    }

    pub fn transform(self) -> Affine2 {
        Affine2::from_scale_angle_translation(Vec2::splat(self.scale), 0.0, self.origin)
    }

    /// The camera that shows the world's origin here.
    pub fn camera(self, view: Rect) -> Camera {
        let mut camera = Camera::new((view.center() - self.origin) / self.scale);
        camera.zoom = self.scale;
        camera
    }
}

impl Viewport {
    pub fn of(cx: &Context) -> Self {
        // 44 points is the least size of a target in Apple's guidelines.
        let finger = if cx.input.using_touch() { Some(44.0 * cx.units_per_point()) } else { None };
        Self { view: cx.view(), safe: cx.safe_area(), finger }
    }

    /// Whether the screen is so tall that one column of panels lets the well be larger.
    pub fn upright(self) -> bool {
        self.safe.height() > 1.15 * self.safe.width()
    }

    /// A rectangle that is grown about its middle, if need be, until a finger can hit it.
    pub fn target(self, rect: Rect) -> Rect {
        Rect::centered(rect.center(), rect.size().max(Vec2::splat(self.finger.unwrap_or(0.0))))
    }

    /// Where a round for one player goes.
    pub fn round(self) -> Targets {
        if self.upright() {
            // What is left over goes mostly beneath the well, where a thumb hides nothing.
            let well = Placement::fit(panels::UPRIGHT, self.safe, 0.3);
            let hold = self.target(well.rect(panels::UPRIGHT_HOLD));
            let pause = self.target(well.rect(panels::UPRIGHT_PAUSE));
            return Targets { well, hold, pause };
        }
        let well = Placement::fit(WIDE_ROUND, self.safe, 0.5);
        let pause =
            self.pause_button(well.rect(WIDE_ROUND), well.point(vec2(panels::COLUMN, 16.0)));
        Targets { well, hold: self.target(well.rect(panels::HOLD)), pause }
    }

    /// The pause button goes in the top right corner, where no thumb taps to turn a piece. If that
    /// overlaps `taken`, its middle is `otherwise`.
    pub(super) fn pause_button(self, taken: Rect, otherwise: Vec2) -> Rect {
        let size = Vec2::splat(self.finger.unwrap_or(0.0).max(56.0));
        let corner = Rect::at(vec2(self.safe.max.x - size.x - 16.0, self.safe.min.y + 16.0), size);
        if corner.overlaps(taken) { Rect::centered(otherwise, size) } else { corner }
    }

    pub fn title(self) -> TitleLayout {
        let row = self.finger.unwrap_or(0.0).max(ROW);
        if self.upright() {
            self.title_in_a_column(row)
        } else if row > 1.1 * ROW || self.safe.width() > 1.9 * self.safe.height() {
            self.title_in_a_row()
        } else {
            self.title_beside_the_well()
        }
    }

    /// The logo over the menu, and the well to their right.
    fn title_beside_the_well(self) -> TitleLayout {
        let center = self.safe.center();
        let width = (self.safe.width() - 32.0).min(690.0);
        let menu = Rect::at(center - vec2(width / 2.0, 108.0), vec2(MENU_WIDTH, 400.0));
        let well_width = WELL.width() + 12.0;
        let scale = ((width - MENU_WIDTH - 16.0) / well_width).min(1.0);
        let origin = center + vec2((width - well_width * scale) / 2.0, 14.0 * scale);
        TitleLayout {
            logo: Placement { origin: vec2(menu.center().x, menu.min.y - 92.0), scale: 1.0 },
            menu: (menu, 0.0),
            well: Some(Placement { origin, scale }),
        }
    }

    /// The logo, the menu and the well side by side, so that the menu has the whole height.
    fn title_in_a_row(self) -> TitleLayout {
        let size = (self.safe.size() - 20.0).min(vec2(1180.0, f32::MAX));
        let area = Rect::centered(self.safe.center(), size);
        let part = |from: f32, to: f32| {
            Rect::at(area.min + vec2(from * size.x, 0.0), vec2((to - from) * size.x, size.y))
        };
        TitleLayout {
            logo: Placement::fit(logo::BOUNDS, part(0.0, 0.34), 0.4),
            menu: (part(0.36, 0.73), 0.5),
            well: Some(Placement::fit(DEMO, part(0.76, 1.0), 0.5)),
        }
    }

    /// The logo at the top, the menu within a thumb's reach, and the well between them.
    fn title_in_a_column(self, row: f32) -> TitleLayout {
        let area = self.safe.grow(-24.0);
        let band =
            |from: f32, to: f32| Rect { min: area.min.with_y(from), max: area.max.with_y(to) };
        // The menu has seven rows and a hint, and for keys a line of prompts.
        let prompts = if self.finger.is_some() { 0.0 } else { ROW };
        let menu_top = area.max.y - (7.0 * row + 85.0 + prompts);

        // The logo gets from 130 to 210 units, and the well shows only if enough is left for it.
        let logo_bottom = menu_top.clamp(area.min.y + 130.0, area.min.y + 210.0);
        let between = band(logo_bottom + 10.0, menu_top - 10.0);
        let has_well = between.height() > 240.0;
        let logo = if has_well { logo_bottom } else { logo_bottom.max(menu_top) };
        TitleLayout {
            logo: Placement::fit(logo::BOUNDS, band(area.min.y, logo), 0.5),
            menu: (band(logo_bottom, area.max.y), 1.0),
            well: if has_well { Some(Placement::fit(DEMO, between, 0.5)) } else { None },
        }
    }
}
