//! Where things go in a window of any shape.
//!
//! The table is always seen from the same place, in a picture of a fixed size. What is drawn over
//! it in 2D is in that picture's units, and one 2D camera fits both to the window.

use crate::rules::{Ball, FENCE, FIELD, Paddle};
use engine::prelude::*;

/// The picture of the table. One of its units is about one of the field's.
pub const PICTURE: Rect = Rect::centered(Vec2::ZERO, vec2(744.0, 640.0));
/// The width of a column of figures beside the table, and the height of a row above it.
const COLUMN: f32 = 160.0;
const ROW: f32 = 58.0;
/// The size of the logo, and the height of the menu beneath it.
const LOGO: Vec2 = vec2(300.0, 138.0);
const MENU: f32 = 346.0;
/// The height of that menu for a finger, in points.
const TOUCH_MENU: f32 = 292.0;
/// The height of the two rows of figures above the table on an upright phone, before they are enlarged.
const TALL_ROWS: f32 = 118.0;

/// The view of the table: steep and from far away, so that angles look true.
pub fn table_camera() -> Camera3d {
    let target = vec3(0.0, FIELD.y / 2.0 - 16.0, 0.0);
    let mut camera = Camera3d::perspective(target + vec3(0.0, -370.0, 1450.0), target, 0.43);
    camera.near = 800.0;
    camera.far = 1800.0;
    camera
}

/// Where a point of the field is in the picture, at the height of a ball's centre.
pub fn to_picture(point: Vec2) -> Vec2 {
    table_camera().project(point.extend(Ball::RADIUS), PICTURE).unwrap_or_default()
}

/// The point of the field that shows at a point of the picture. It is the inverse of [`to_picture`].
pub fn to_field(point: Vec2) -> Option<Vec2> {
    let ray = table_camera().ray(point, PICTURE);
    Some(ray.at(ray.plane(Vec3::Z * Ball::RADIUS, Vec3::Z)?).truncate())
}

/// The part of the picture in which pieces can be, with the rail round it.
pub fn map_picture() -> Rect {
    let corner = to_picture(vec2(FIELD.x / 2.0 + 20.0, FENCE));
    Rect::from_corners(vec2(-corner.x, to_picture(vec2(0.0, FIELD.y + 26.0)).y), corner)
}

/// What a layout needs to know of the screen. It is the same in `update` and in `draw`.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub view: Rect,
    /// The part of the view that no notch or keyboard covers.
    pub safe: Rect,
    /// Logical units in a point.
    pub point: f32,
    /// Whether the player is using touch.
    pub touch: bool,
}

impl Viewport {
    pub fn of(cx: &Context) -> Self {
        Self {
            view: cx.view(),
            safe: cx.safe_area(),
            point: cx.units_per_point(),
            touch: cx.input.using_touch(),
        }
    }

    pub fn of_frame(frame: &Frame) -> Self {
        let touch = frame.input().using_touch();
        Self { view: frame.view(), safe: frame.safe_area(), point: frame.units_per_point(), touch }
    }

    /// How much larger than usual text must be, to be read on a phone.
    pub fn scale(self) -> f32 {
        if self.touch { (self.point * 0.9).clamp(1.0, 1.6) } else { 1.0 }
    }
}

/// The parts of the view.
pub struct Layout {
    /// Whether the figures stand beside the table, rather than above and below it.
    pub(super) wide: bool,
    /// Whether there is room above it for two rows of figures, and below it for a finger.
    pub(super) tall: bool,
    pub(super) table: Rect,
    /// For the score and for the power-ups, and how much their contents are enlarged.
    pub(super) panels: [Rect; 2],
    pub(super) panel_scale: f32,
    pub(super) viewport: Viewport,
    /// Where a finger pauses the game.
    pub pause: Rect,
    pub(super) logo: Rect,
    pub title_menu: Rect,
    /// How far the table moves to make way for the title, and whether that is not enough.
    aside: Vec2,
    pub(super) title_covers_table: bool,
}

impl Layout {
    pub fn new(viewport: Viewport) -> Self {
        let safe = viewport.safe;
        let size = safe.size();
        let centre = safe.center();

        // The figures go beside the table or above and below it, whichever leaves it larger.
        let fit = |room: Vec2| PICTURE.size() * (room / PICTURE.size()).min_element().max(0.01);
        let beside = fit(size - vec2(2.0 * COLUMN, 0.0));
        let between = fit(size - vec2(0.0, 2.0 * ROW));
        let wide = beside.x >= between.x;
        let tall = !wide && size.y - between.y > 400.0;
        let mut table = Rect::centered(centre, if wide { beside } else { between });
        // The pause button starts in the top right corner. 48 points are enough for a finger.
        let mut pause = Rect::at(safe.min, Vec2::splat(48.0 * viewport.point));
        pause = pause.shift(vec2(size.x - pause.width() - 10.0, 10.0));

        let mut panel_scale = 1.0;
        let panels = if wide {
            // A column on each side. For a finger, the right one starts below the pause button.
            panel_scale = ((size.x - table.width()) / 2.0 / COLUMN).min(viewport.scale());
            let width = COLUMN * panel_scale;
            let column = |x| Rect::new(x, table.min.y, width, table.height()).grow(-12.0);
            let mut right = column(table.max.x - 4.0);
            if viewport.touch {
                right.min.y = pause.max.y;
            }
            [column(table.min.x - width + 8.0), right]
        } else if tall {
            // The table stands high, and leaves the bottom of the screen to a thumb.
            panel_scale = 1.4;
            let rows = TALL_ROWS * panel_scale;
            let top = safe.min.y + rows + (size.y - table.height() - rows) * 0.16;
            table = table.shift(vec2(0.0, top - table.min.y));
            let row = |y| Rect::new(centre.x - 276.0, y, 552.0, rows);
            pause = pause.shift(vec2(centre.x + 276.0 - pause.max.x, top - rows - pause.min.y));
            [row(top - rows), row(table.max.y + 8.0)]
        } else {
            // One row above and one below. If the first is in its way, the button goes to the bottom.
            let row = |y| Rect::new(centre.x - 276.0, y, 552.0, ROW);
            let first = row(table.min.y - ROW);
            if viewport.touch && first.overlaps(pause) {
                pause = pause.shift(vec2(0.0, size.y - pause.height() - 20.0));
            }
            [first, row(table.max.y)]
        };

        let (logo, title_menu) = title(viewport, wide, table);
        let aside = if wide {
            // The table moves right until it clears the menu, or meets the edge.
            let shift = (title_menu.max.x - table.min.x).min(safe.max.x - table.max.x);
            vec2(shift.max(COLUMN), 0.0)
        } else {
            // It goes below the title if both fit, and otherwise as far down as it can.
            vec2(0.0, title_menu.max.y.min(safe.max.y - table.height()) - table.min.y)
        };
        let title_covers_table = logo.overlaps(table.shift(aside));
        Self {
            wide,
            tall,
            table,
            panels,
            panel_scale,
            viewport,
            pause,
            logo,
            title_menu,
            aside,
            title_covers_table,
        }
    }

    /// The room below the table and the power-ups, in which a thumb hides nothing.
    pub(super) fn thumb_rest(&self) -> Option<Rect> {
        if !(self.tall && self.viewport.touch) {
            return None;
        }
        let below = self.panels[1];
        let corner = vec2(below.max.x, self.viewport.safe.max.y - 12.0);
        Some(Rect::from_corners(below.min + vec2(0.0, 100.0), corner))
    }

    /// Aims a camera so that the picture fills the table's place, or has moved `aside` from 0 to 1.
    pub(super) fn frame_table(&self, mut camera: Camera, aside: f32) -> Camera {
        camera.zoom = self.table.size().y / PICTURE.size().y;
        let off_centre = self.table.center() - self.viewport.view.center();
        camera.center = -(off_centre + self.aside * aside) / camera.zoom;
        camera
    }

    /// The x of the field at which the paddle lies straight above or below the pointer.
    pub fn paddle_x(&self, pointer: Vec2) -> Option<f32> {
        let pointer =
            self.frame_table(Camera::new(Vec2::ZERO), 0.0).to_world(pointer, self.viewport.view);
        Some(to_field(to_picture(vec2(0.0, Paddle::Y)).with_x(pointer.x))?.x)
    }
}

/// The places of the logo and of the menu beneath it.
fn title(viewport: Viewport, wide: bool, table: Rect) -> (Rect, Rect) {
    const GAP: f32 = 22.0;
    let safe = viewport.safe;
    let menu = if viewport.touch {
        vec2(300.0, TOUCH_MENU) * viewport.point
    } else {
        vec2(LOGO.x + 8.0, MENU)
    };
    let menu = menu.max(vec2(LOGO.x + 8.0, 300.0)).min(safe.size() - 16.0);
    // The logo gives way to the menu.
    let room = safe.height() - menu.y - GAP - 16.0;
    let logo = LOGO * (room / LOGO.y).clamp(0.4, viewport.scale().min(menu.x / LOGO.x).max(0.4));
    let height = logo.y + GAP + menu.y;

    // This is the middle of the logo's top edge: left of the table, or above it.
    let top = if wide {
        let x = table.min.x + 4.0 - (menu.x - LOGO.x - 8.0) / 2.0;
        vec2(x.max(safe.min.x + menu.x / 2.0), safe.center().y - height / 2.0)
    } else {
        let spare = safe.height() - table.height() - height;
        vec2(safe.center().x, safe.min.y + (spare / 2.0 - 10.0).max(16.0))
    };
    let logo = Rect::at(top - vec2(logo.x / 2.0, 0.0), logo);
    (logo, Rect::at(vec2(top.x - menu.x / 2.0, logo.max.y + GAP), menu))
}
