//! Follows a finger. Whether it means to press, to scroll or to slide shows only when it moves or
//! lifts, so a press counts then.

use super::{Kind, Menu, Mode};
use crate::{Context, Touch, math};
use glam::Vec2;

/// The time in which a flung list loses half of its speed. It is about that of iOS.
const FLING_HALF_LIFE: f32 = 0.3;
/// In points a second: a list that is slower stops, and a finger that catches one that is faster
/// means only to stop it.
const RESTING_SPEED: f32 = 20.0;
const CATCHING_SPEED: f32 = 150.0;

/// The finger that has hold of the menu.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Grip {
    id: u32,
    /// How far the list was scrolled when it came down.
    scroll: f32,
    role: Role,
    /// Whether lifting it in place is a press.
    may_press: bool,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Role {
    Undecided,
    Scrolling,
    /// It drags a slider or a game's own widget.
    Sliding,
    /// It was dragged where there is nothing to drag.
    Stray,
}

impl Menu {
    /// Takes a finger that has just come down on the menu. A page that has just `opened` has no
    /// place yet, and takes any.
    pub(super) fn take_finger(&mut self, cx: &Context, opened: bool) {
        let panel = self.mirror(self.dialog.as_ref().map_or(self.panel, |dialog| dialog.panel));
        let mut new = cx.input.touches().filter(|touch| touch.began);
        let Some(touch) = new.find(|touch| opened || panel.contains(touch.start)) else { return };
        let catches =
            std::mem::take(&mut self.pointer.fling).abs() > CATCHING_SPEED * cx.units_per_point();
        let may_press = !catches && self.accept_click(cx, touch.start);
        let scroll = self.scroll_to;
        self.pointer.grip = Some(Grip { id: touch.id, scroll, role: Role::Undecided, may_press });
    }

    /// Tells whether it presses in this tick.
    pub(super) fn follow_finger(&mut self, cx: &Context, mut grip: Grip) -> bool {
        self.pointer.grip = None;
        let Some(touch) = cx.input.touches().find(|touch| touch.id == grip.id) else {
            return false;
        };
        let mut presses = false;
        if grip.role == Role::Undecided {
            grip.role = self.role_of(touch);
            let taps = grip.role == Role::Undecided && touch.lifted();
            presses = grip.may_press && (taps || grip.role == Role::Sliding);
        }
        self.pointer.position = if presses { touch.start } else { touch.position };
        self.pointer.held = (grip.role == Role::Sliding && !touch.cancelled) || presses;
        if grip.role == Role::Scrolling {
            self.scroll_to = grip.scroll + touch.start.y - touch.position.y;
            self.pointer.fling = if touch.lifted() { -touch.velocity.y } else { 0.0 };
        }
        if !touch.ended {
            self.pointer.grip = Some(grip);
        } else if presses && let Some((tick, _)) = &mut self.last_click {
            // The time to a double tap counts from when the finger lifted.
            *tick = cx.input.tick;
        }
        presses
    }

    fn role_of(&self, touch: &Touch) -> Role {
        let start = self.mirror_point(touch.start);
        let on_list = self.dialog.is_none() && self.list.contains(start);
        let scrolls = on_list && self.overflow > 0.0;
        let row = if on_list { self.row_under(start) } else { None };
        let kind = row.map(|row| self.rows[row].kind);
        let slides =
            self.mode == Mode::Browse && matches!(kind, Some(Kind::Slider(_) | Kind::Widget(_)));
        let Vec2 { x: across, y: along } = (touch.position - touch.start).abs();
        // In a list that scrolls, only a sideways drag works a slider.
        if slides && (!scrolls || (touch.dragging && across > along)) {
            Role::Sliding
        } else if !touch.dragging {
            Role::Undecided
        } else if scrolls {
            Role::Scrolling
        } else {
            Role::Stray
        }
    }

    /// Where a finger rests that will press when it lifts, as laid out.
    pub(super) fn resting_finger(&self) -> Option<Vec2> {
        let grip = self.pointer.grip?;
        let rests = grip.role == Role::Undecided && grip.may_press;
        rests.then(|| self.mirror_point(self.pointer.position))
    }

    /// Lets a list that was flung run out.
    pub(super) fn coast(&mut self, cx: &Context) {
        let fling = &mut self.pointer.fling;
        let has_room = (0.0..=self.overflow).contains(&self.scroll_to);
        if fling.abs() < RESTING_SPEED * cx.units_per_point() || !has_room {
            *fling = 0.0;
            return;
        }
        self.scroll_to += *fling * cx.dt;
        *fling *= math::pow(0.5, cx.dt / FLING_HALF_LIFE);
        if !(0.0..=self.overflow).contains(&self.scroll_to) {
            *fling = 0.0;
        }
    }
}
