//! Fingers, and a phone to put them on.

use super::Harness;
use crate::base::rect::Rect;
use crate::draw::view::Display;
use crate::input::{Event, FINGERS, TouchPhase};
use crate::simulation::Game;
use glam::{Vec2, vec2};

const PIXEL_RATIO: u32 = 2;

impl<G: Game> Harness<G> {
    /// Makes the window the screen of a phone, of this size in points, with touch in use. It has
    /// two pixels to a point, a keyboard of its own, and a notch and a home bar outside its safe
    /// area. 390 by 844 is a usual phone upright.
    pub fn phone(&mut self, width: u32, height: u32) -> &mut Self {
        // These are the insets of an iPhone 14.
        let (near, far) = if width < height {
            (vec2(0.0, 47.0), vec2(0.0, 34.0))
        } else {
            (vec2(47.0, 0.0), vec2(47.0, 21.0))
        };
        let ratio = PIXEL_RATIO as f32;
        self.resize(width.saturating_mul(PIXEL_RATIO), height.saturating_mul(PIXEL_RATIO));
        let safe = Rect { min: near * ratio, max: self.driver.pixels.as_vec2() - far * ratio };
        let screen = self.driver.view().screen(Display { ratio, safe, has_keyboard: true });
        self.send(Event::Screen(screen)).send(Event::Finger(true))
    }

    /// Puts a finger, from 0 to 9, down at a place in logical units, or moves it there.
    pub fn touch(&mut self, finger: usize, position: Vec2) -> &mut Self {
        self.take_over();
        let finger = slot(finger);
        let is_down = self.driver.queue.finger(finger).is_some();
        let phase = if is_down { TouchPhase::Move } else { TouchPhase::Down };
        self.send(Event::Touch { finger, phase, position })
    }

    /// Lifts it.
    pub fn lift(&mut self, finger: usize) -> &mut Self {
        self.end_touch(slot(finger), TouchPhase::Up)
    }

    /// Has the system take it away, as for a call or a gesture of its own.
    pub fn cancel_touch(&mut self, finger: usize) -> &mut Self {
        self.end_touch(slot(finger), TouchPhase::Cancel)
    }

    fn end_touch(&mut self, finger: u8, phase: TouchPhase) -> &mut Self {
        let position = self.driver.queue.finger(finger).unwrap_or_default();
        self.send(Event::Touch { finger, phase, position })
    }

    /// Runs a tick with a spare finger down and one with it lifted.
    #[track_caller]
    pub fn tap_at(&mut self, position: Vec2) -> &mut Self {
        self.drag(position, position, 0)
    }

    /// Puts a spare finger down for a tick, moves it evenly for `ticks`, and lifts it for one. From
    /// 300 points a second, that is a swipe.
    #[track_caller]
    pub fn drag(&mut self, from: Vec2, to: Vec2, ticks: u32) -> &mut Self {
        self.draw_lines(&[(from, to)], ticks)
    }

    /// The same with two fingers side by side, whose distance goes from `from` to `to`.
    #[track_caller]
    pub fn pinch(&mut self, center: Vec2, from: f32, to: f32, ticks: u32) -> &mut Self {
        let line = |side: f32| (center + Vec2::X * side * from, center + Vec2::X * side * to);
        self.draw_lines(&[line(-0.5), line(0.5)], ticks)
    }

    #[track_caller]
    fn draw_lines(&mut self, lines: &[(Vec2, Vec2)], ticks: u32) -> &mut Self {
        self.take_over();
        let spare = (0..FINGERS).filter(|&finger| self.driver.queue.finger(slot(finger)).is_none());
        let fingers: Vec<_> = spare.zip(lines).collect();
        assert_eq!(fingers.len(), lines.len(), "too many fingers are down already");
        // A finger that is to move needs a tick to do it in.
        let moves = lines.iter().any(|(from, to)| from != to);
        let ticks = if moves { ticks.max(1) } else { ticks };
        for step in 0..=ticks {
            for &(finger, &(from, to)) in &fingers {
                self.touch(finger, from + (to - from) * step as f32 / ticks.max(1) as f32);
            }
            self.ticks(1);
        }
        for (finger, _) in fingers {
            self.lift(finger);
        }
        self.ticks(1)
    }
}

fn slot(finger: usize) -> u8 {
    finger.min(FINGERS - 1) as u8
}
