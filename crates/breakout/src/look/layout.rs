//! Where things go in a window of any shape.
//!
//! The table is always seen from the same place, in a picture of a fixed size. What is drawn over
//! it in 2D is in that picture's units, and one 2D camera fits both to the window.

use crate::rules::{Ball, FIELD, Paddle};
use engine::prelude::*;

/// The picture of the table. One of its units is about one of the field's.
pub const PICTURE: Rect = Rect::centered(Vec2::ZERO, vec2(744.0, 640.0));
/// The width of a column of figures beside the table, and the height of a row above it.
const COLUMN: f32 = 160.0;
const ROW: f32 = 58.0;
/// The size of the logo, and the height of the menu beneath it.
const LOGO: Vec2 = vec2(300.0, 138.0);
const MENU: f32 = 312.0;

/// The view of the table: steep and from far away, so that angles look true.
pub fn eye() -> Camera3d {
    let target = vec3(0.0, FIELD.y / 2.0 - 16.0, 0.0);
    let mut camera = Camera3d::perspective(target + vec3(0.0, -370.0, 1450.0), target, 0.43);
    (camera.near, camera.far) = (800.0, 1800.0);
    camera
}

/// Where a point of the field is in the picture, at the height of a ball's centre.
pub fn spot(point: Vec2) -> Vec2 {
    eye().project(point.extend(Ball::RADIUS), PICTURE).unwrap_or_default()
}

/// The parts of the view.
pub struct Layout {
    view: Rect,
    /// Whether the figures stand beside the table, rather than above and below it.
    pub(super) wide: bool,
    pub(super) table: Rect,
    /// For the score and for the power-ups.
    pub(super) panels: [Rect; 2],
    pub(super) logo: Rect,
    pub title_menu: Rect,
    /// How far the table moves to make way for the title, and whether that is not enough.
    aside: Vec2,
    pub(super) title_covers_table: bool,
}

impl Layout {
    pub fn new(view: Rect) -> Self {
        let (size, centre) = (view.size(), view.center());
        let fit = |room: Vec2| PICTURE.size() * (room / PICTURE.size()).min_element();
        let (beside, between) =
            (fit(size - vec2(2.0 * COLUMN, 0.0)), fit(size - vec2(0.0, 2.0 * ROW)));
        let wide = beside.x >= between.x;
        let table = Rect::centered(centre, if wide { beside } else { between });

        let (panels, title, aside) = if wide {
            let column = |x| Rect::new(x, table.min.y, COLUMN, table.size().y).grow(-12.0);
            let title = vec2(table.min.x + 4.0, centre.y - (LOGO.y + MENU) / 2.0);
            (
                [column(table.min.x - COLUMN + 8.0), column(table.max.x - 4.0)],
                title,
                vec2(COLUMN, 0.0),
            )
        } else {
            let row = |y| Rect::new(centre.x - 276.0, y, 552.0, ROW);
            // The title goes above the table if both fit, and otherwise as far above as it can.
            let spare = size.y - table.size().y - LOGO.y - MENU;
            let down = (LOGO.y + MENU + spare.min(0.0)) / 2.0;
            let title = vec2(centre.x, (spare / 2.0 - 10.0).max(32.0));
            ([row(table.min.y - ROW), row(table.max.y)], title, vec2(0.0, down))
        };
        let logo = Rect::at(title - vec2(LOGO.x / 2.0, 0.0), LOGO);
        let title_menu = Rect::new(logo.min.x - 4.0, logo.max.y + 22.0, LOGO.x + 8.0, MENU);
        let title_covers_table = logo.overlaps(table.shift(aside));
        Self { view, wide, table, panels, logo, title_menu, aside, title_covers_table }
    }

    /// Aims a camera so that the picture fills the table's place, or has moved `aside` from 0 to 1.
    pub(super) fn frame_table(&self, mut camera: Camera, aside: f32) -> Camera {
        camera.zoom = self.table.size().y / PICTURE.size().y;
        camera.center = -self.aside * aside / camera.zoom;
        camera
    }

    /// The x of the field at which the paddle lies straight above or below the pointer.
    pub fn paddle_x(&self, pointer: Vec2) -> Option<f32> {
        let pointer = self.frame_table(Camera::new(Vec2::ZERO), 0.0).to_world(pointer, self.view);
        let ray = eye().ray(spot(vec2(0.0, Paddle::Y)).with_x(pointer.x), PICTURE);
        Some(ray.at(ray.plane(Vec3::Z * Ball::RADIUS, Vec3::Z)?).x)
    }
}
