//! Draws the on-screen stick and buttons.

use crate::draw::keycap::{arrow_named, draw_arrow, draw_pause_sign};
use crate::input::{ControlKind, THROW, TouchControl, WAYS};
use crate::{Color, Font, Frame, Rect};
use glam::Vec2;

impl Frame<'_> {
    /// The part of the view that no notch, rounded corner or phone's keyboard hides.
    pub fn safe_area(&self) -> Rect {
        self.input().safe_area()
    }

    /// The logical units in a point, as
    /// [`Context::units_per_point`](crate::Context::units_per_point) gives them.
    pub fn units_per_point(&self) -> f32 {
        self.input().units_per_point()
    }

    /// Draws what [`Input::touch_controls`](crate::Input::touch_controls) declared in the last tick,
    /// if the player uses touch. Call it outside any camera.
    pub fn touch_controls(&mut self) {
        for (control, finger) in self.input().shown_controls() {
            match control.kind {
                ControlKind::Stick => stick(self, control, finger),
                ControlKind::Button | ControlKind::Pause => button(self, control, finger.is_some()),
                ControlKind::Tap => {}
            }
        }
    }
}

/// Dark with a light rim, so that it shows on any picture and hides little of it.
fn plate(frame: &mut Frame, rect: Rect, lit: bool) {
    let radius = rect.size().min_element() / 2.0;
    let rim = 2.0 * frame.units_per_point();
    let fill = if lit { Color::WHITE.alpha(0.4) } else { Color::BLACK.alpha(0.35) };
    frame.rect(rect).rounded(radius).color(fill);
    frame.rect(rect).rounded(radius).outline(rim).color(Color::WHITE.alpha(0.55));
}

fn stick(frame: &mut Frame, control: &TouchControl, finger: Option<Vec2>) {
    let center = control.rect.center();
    let radius = control.rect.size().min_element() / 2.0;
    plate(frame, Rect::centered(center, Vec2::splat(2.0 * radius)), false);
    let steers_freely = control.actions.iter().all(String::is_empty);
    for (way, action) in WAYS.into_iter().zip(&control.actions) {
        if steers_freely || !action.is_empty() {
            let place = center + way * 0.72 * radius;
            draw_arrow(frame, place, way, 0.36 * radius, Color::WHITE.alpha(0.7));
        }
    }
    let lean = finger.map_or(Vec2::ZERO, |finger| control.lean(finger));
    let color = Color::WHITE.alpha(if finger.is_some() { 0.8 } else { 0.5 });
    frame.circle(center + lean * THROW * radius, 0.42 * radius).color(color);
}

fn button(frame: &mut Frame, control: &TouchControl, held: bool) {
    let rect = control.rect;
    let ink = Color::WHITE.alpha(0.9);
    let side = rect.size().min_element();
    plate(frame, rect, held);
    if control.kind == ControlKind::Pause {
        draw_pause_sign(frame, rect.center(), 0.65 * side, ink);
    } else if let Some(way) = arrow_named(&control.label) {
        draw_arrow(frame, rect.center(), way, 0.65 * side, ink);
    } else {
        let size = 18.0 * frame.units_per_point();
        let label = frame.text(&control.label, rect.center()).font(Font::BOLD).size(size);
        label.fit(rect.size() * 0.8).centered().color(ink);
    }
}
