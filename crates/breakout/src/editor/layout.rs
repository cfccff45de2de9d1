//! Where the editor's buttons and its view of the table go, on a screen of any shape.

use super::buttons::{Button, STAMPS, TOOLS};
use crate::look::{Viewport, map_picture};
use crate::rules::COLORS;
use engine::prelude::*;

/// The side of a button, unless the 44 points that a finger needs are more.
const BUTTON: f32 = 58.0;

#[derive(Clone, Copy)]
enum Edge {
    Top,
    Bottom,
}

#[derive(Clone, Copy, PartialEq)]
enum Flank {
    Left,
    Right,
}

pub struct EditorLayout {
    pub view: Rect,
    /// Where the table shows.
    pub canvas: Rect,
    /// For the level's name and for advice, with the size of their text.
    pub title: Rect,
    pub status: Rect,
    pub text: f32,
    pub buttons: Vec<(Button, Rect)>,
}

impl EditorLayout {
    pub fn new(viewport: Viewport) -> Self {
        let area = viewport.safe;
        // It is the same for a mouse, so that nothing moves from under the first finger to come down.
        let finger = 44.0 * viewport.point;
        let text = (finger * 0.3).max(15.0);
        let palette: Vec<_> =
            (0..STAMPS.len()).map(Button::Stamp).chain([Button::Eraser]).collect();
        let colors: Vec<_> = (0..COLORS.len()).map(Button::Color).collect();
        let nothing = Rect::default();
        let mut layout = Self {
            view: viewport.view,
            canvas: area,
            title: nothing,
            status: nothing,
            text,
            buttons: Vec::new(),
        };

        // Each group of buttons is cut from an edge of the canvas, and the table gets what is left.
        let wide = area.width() > 1.4 * area.height();
        if wide {
            let side = BUTTON.max(finger);
            layout.columns(&palette, side, Flank::Left);
            layout.columns(&TOOLS, side, Flank::Right);
            layout.rows(&colors, finger, 36.0, Edge::Bottom);
        } else {
            let roomy = area.height() > 1.3 * area.width();
            let side = if roomy { BUTTON.max(finger) } else { finger };
            let height = if roomy { side * 1.2 } else { side.max(48.0) };
            layout.rows(&TOOLS, side, height, Edge::Top);
            layout.rows(&colors, finger, 36.0, Edge::Bottom);
            layout.rows(&palette, side, height, Edge::Bottom);
        }
        layout.title = layout.take(text * 1.7, Edge::Top);
        layout.status = layout.take(text * if wide { 1.9 } else { 3.0 }, Edge::Bottom);
        layout
    }

    /// Cuts a strip from the bottom or the top of the canvas.
    fn take(&mut self, height: f32, edge: Edge) -> Rect {
        let mut strip = self.canvas;
        match edge {
            Edge::Top => {
                self.canvas.min.y += height;
                strip.max.y = self.canvas.min.y;
            }
            Edge::Bottom => {
                self.canvas.max.y -= height;
                strip.min.y = self.canvas.max.y;
            }
        }
        strip
    }

    /// Lays buttons across the bottom or the top, in as few rows as give each its least `side`.
    fn rows(&mut self, buttons: &[Button], side: f32, height: f32, edge: Edge) {
        let rows = lines(buttons.len(), self.canvas.width(), side);
        let strip = self.take(rows as f32 * height.max(side), edge);
        self.fill(buttons, strip, buttons.len().div_ceil(rows));
    }

    /// Lays buttons down the right or the left, at least two abreast.
    fn columns(&mut self, buttons: &[Button], side: f32, flank: Flank) {
        let columns = lines(buttons.len(), self.canvas.height(), side).max(2);
        let tallest = buttons.len().div_ceil(columns) as f32 * side * 1.3;
        let size = vec2(columns as f32 * side * 1.1, self.canvas.height().min(tallest));
        let mut corner = self.canvas.min;
        if flank == Flank::Right {
            self.canvas.max.x -= size.x;
            corner.x = self.canvas.max.x;
        } else {
            self.canvas.min.x += size.x;
        }
        self.fill(buttons, Rect::at(corner, size), columns);
    }

    fn fill(&mut self, buttons: &[Button], area: Rect, columns: usize) {
        let size = area.size() / vec2(columns as f32, buttons.len().div_ceil(columns) as f32);
        for (index, &button) in buttons.iter().enumerate() {
            let place = vec2((index % columns) as f32, (index / columns) as f32);
            self.buttons.push((button, Rect::at(area.min + place * size, size)));
        }
    }

    /// Gives the table all of `area` that is above a menu's `panel` or to its left, unless that is
    /// too little to see it in.
    pub fn make_way(&mut self, area: Rect, panel: Rect) {
        let left = Rect::from_corners(area.min, area.max.with_x(panel.min.x));
        let above = Rect::from_corners(area.min, area.max.with_y(panel.min.y));
        if left.size().min_element() > 200.0 {
            self.canvas = left;
        } else if above.size().min_element() > 200.0 {
            self.canvas = above;
        }
    }

    /// The index of the button at a point.
    pub fn button_at(&self, point: Vec2) -> Option<usize> {
        self.buttons.iter().position(|(_, rect)| rect.contains(point))
    }

    /// The index of the button that is next from `from` in the direction `way`, and how far off it
    /// is. A step to the side counts for more than one ahead.
    pub fn next_button(&self, from: Vec2, way: Vec2) -> Option<(usize, f32)> {
        let mut nearest = None;
        for (index, (_, rect)) in self.buttons.iter().enumerate() {
            let offset = rect.center() - from;
            let along = offset.dot(way);
            let is_ahead = along > rect.size().dot(way).abs() / 2.0;
            let distance = along + 2.0 * offset.perp_dot(way).abs();
            if is_ahead && nearest.is_none_or(|(_, least)| distance < least) {
                nearest = Some((index, distance));
            }
        }
        nearest
    }

    /// A camera that fits the map to the canvas, magnifies it by `zoom`, and looks `pan` off its
    /// centre. Room to spare goes to the rest of the table, below the map.
    pub fn camera(&self, zoom: f32, pan: Vec2) -> Camera {
        let map = map_picture();
        let room = self.canvas.size().max(Vec2::ONE);
        let mut camera = Camera::new(Vec2::ZERO);
        camera.zoom = (room / map.size()).min_element() * zoom;
        let spare = (room.y / camera.zoom - map.height()).clamp(0.0, map.height() * 0.6);
        let off_centre = (self.canvas.center() - self.view.center()) / camera.zoom;
        camera.center = map.center() + vec2(0.0, spare / 2.0) + pan - off_centre;
        camera
    }

    /// The furthest that the view can be panned at a zoom, with the map still filling it.
    pub fn pan_limit(&self, zoom: f32) -> Vec2 {
        let seen = self.canvas.size() / self.camera(zoom, Vec2::ZERO).zoom;
        ((map_picture().size() - seen) / 2.0).max(Vec2::ZERO)
    }
}

/// How many lines of a length it takes to hold `count` things of a size.
fn lines(count: usize, length: f32, size: f32) -> usize {
    count.div_ceil(((length / size) as usize).max(1))
}
