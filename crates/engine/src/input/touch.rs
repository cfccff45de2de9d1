//! Fingers on the screen, and the gestures that they make. The mouse makes two of them as well: it
//! clicks and it drags.

use super::touch_controls::Claim;
use super::{Controller, Input, TouchPhase};
use crate::base::math;
use glam::{IVec2, Vec2};

/// How far a finger may slip and still tap, in points. Android allows 8, and iOS about 10.
const SLOP: f32 = 10.0;
/// The longest tap. Past this, Android and iOS see a long press.
const TAP_SECONDS: f32 = 0.5;
/// The least length of a swipe, in points, and its least speed at the end, in points a second.
const SWIPE_LENGTH: f32 = 24.0;
const SWIPE_SPEED: f32 = 300.0;
/// About how far back a finger's velocity looks. It evens out a screen that reports less often
/// than the game ticks.
const VELOCITY_SECONDS: f32 = 0.05;

/// One finger, from the tick in which it comes down to that in which it lifts. Lengths are in
/// logical units. [`Input::dragged`] describes a drag of the mouse by one as well.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Touch {
    /// No other touch of the run has it.
    pub id: u32,
    /// Where it is.
    pub position: Vec2,
    /// Where it came down.
    pub start: Vec2,
    /// How far it moved in this tick.
    pub motion: Vec2,
    /// How fast it has been moving over the last few ticks, in units a second.
    pub velocity: Vec2,
    /// How long it has been down.
    pub seconds: f32,
    /// Whether it came down in this tick.
    pub began: bool,
    /// Whether it lifted in this tick, or was cancelled.
    pub ended: bool,
    /// Whether the system took it away, or the window lost the focus. It should then choose nothing.
    pub cancelled: bool,
    /// Whether it has been more than 10 points from its start, which makes it no tap.
    pub dragging: bool,
    /// Whether it is no tap or swipe, because it was part of a pinch or has been used up.
    spent: bool,
    /// Whether it came down on a menu, which makes it no click or drag for the game.
    #[cfg_attr(feature = "serde", serde(default))]
    on_menu: bool,
    /// Logical units in a point.
    point: f32,
}

impl Touch {
    /// Whether it lifted in this tick, within half a second and without dragging.
    pub fn tapped(&self) -> bool {
        self.lifted() && !self.dragging && self.seconds <= TAP_SECONDS
    }

    /// If it lifted in this tick while moving fast: which of the four ways, with y down.
    pub fn swiped(&self) -> Option<IVec2> {
        let is_long = self.position.distance(self.start) >= SWIPE_LENGTH * self.point;
        let is_fast = self.velocity.length() >= SWIPE_SPEED * self.point;
        if !(self.lifted() && is_long && is_fast) {
            return None;
        }
        let Vec2 { x, y } = self.velocity;
        let way = if x.abs() > y.abs() { (x.signum() as i32, 0) } else { (0, y.signum() as i32) };
        Some(way.into())
    }

    /// Whether it ended in this tick, and means something by itself.
    pub(crate) fn lifted(&self) -> bool {
        self.ended && !self.cancelled && !self.spent
    }
}

/// What two fingers did together in one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pinch {
    /// The point between them.
    pub center: Vec2,
    /// How far that point moved.
    pub motion: Vec2,
    /// Their distance, divided by what it was. Multiply a zoom by it.
    pub scale: f32,
    /// How far they turned, in radians, clockwise on screen.
    pub rotation: f32,
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Finger {
    /// What events call it. A later finger may have the same.
    slot: u8,
    pub touch: Touch,
    /// The on-screen control on which it came down.
    pub claim: Option<Claim>,
    /// Whether it stands in for the mouse.
    pub is_pointer: bool,
}

#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Fingers {
    /// In the order in which they came down.
    pub all: Vec<Finger>,
    count: u32,
}

impl Fingers {
    pub fn begin_tick(&mut self, dt: f32) {
        self.all.retain(|finger| !finger.touch.ended);
        for Finger { touch, .. } in &mut self.all {
            touch.began = false;
            touch.motion = Vec2::ZERO;
            touch.seconds += dt;
        }
    }

    /// Takes in an event, and gives the finger as it then is. One that came down while the window
    /// had no focus, or before a rewind, is not known.
    pub fn apply(
        &mut self,
        slot: u8,
        phase: TouchPhase,
        position: Vec2,
        claim: Option<Claim>,
        point: f32,
    ) -> Option<Finger> {
        let is_down = |finger: &Finger| !finger.touch.ended;
        let known = self.all.iter().position(|finger| finger.slot == slot && is_down(finger));
        let Some(index) = known else {
            let is_new = phase == TouchPhase::Down;
            return if is_new { Some(self.add(slot, position, claim, point)) } else { None };
        };
        let touch = &mut self.all[index].touch;
        touch.ended = matches!(phase, TouchPhase::Up | TouchPhase::Cancel);
        touch.cancelled = phase == TouchPhase::Cancel;
        // A browser gives a cancelled touch the place (0, 0).
        if !touch.cancelled {
            touch.motion += position - touch.position;
            touch.position = position;
        }
        if !touch.dragging && touch.position.distance(touch.start) > SLOP * touch.point {
            touch.dragging = true;
            self.notice_pinch(index);
        }
        Some(self.all[index])
    }

    fn add(&mut self, slot: u8, position: Vec2, claim: Option<Claim>, point: f32) -> Finger {
        self.count = self.count.wrapping_add(1);
        let id = self.count;
        let touch = Touch { id, position, start: position, began: true, point, ..Touch::default() };
        let has_pointer = self.all.iter().any(|finger| finger.is_pointer && !finger.touch.ended);
        let finger = Finger { slot, touch, claim, is_pointer: claim.is_none() && !has_pointer };
        self.all.push(finger);
        finger
    }

    /// A finger that starts to drag beside another makes a pinch. One that is dragging already
    /// leaves a second finger free to tap.
    fn notice_pinch(&mut self, moved: usize) {
        let is_free = |finger: &Finger| finger.claim.is_none() && !finger.touch.ended;
        if is_free(&self.all[moved]) && self.all.iter().filter(|it| is_free(it)).count() > 1 {
            for finger in self.all.iter_mut().filter(|finger| is_free(finger)) {
                finger.touch.spent = true;
            }
        }
    }

    pub fn cancel_all(&mut self) {
        for Finger { touch, .. } in self.all.iter_mut().filter(|finger| !finger.touch.ended) {
            touch.ended = true;
            touch.cancelled = true;
        }
    }

    pub fn spend_taps(&mut self) {
        for Finger { touch, .. } in &mut self.all {
            touch.spent |= touch.ended;
        }
    }

    pub fn end_tick(&mut self, dt: f32) {
        for Finger { touch, .. } in &mut self.all {
            // A finger is reported to lift where it last was, which does not mean that it stopped.
            if !touch.ended || touch.motion != Vec2::ZERO {
                // A running average: each tick closes this share of the gap to its own speed.
                let weight = (dt / VELOCITY_SECONDS).min(1.0);
                touch.velocity += (touch.motion / dt - touch.velocity) * weight;
            }
        }
    }
}

impl Input {
    /// Whether the touch screen is what was used last. On a phone it is from the start.
    /// [`device`](Self::device) then gives the mouse, for which the first finger stands in.
    pub fn using_touch(&self) -> bool {
        self.used.last().is_some_and(|used| used.0 == Controller::Touch)
    }

    /// The fingers that are down or have just lifted, oldest first. Those that came down on an
    /// [on-screen control](Self::touch_controls) are not among them, and make no gesture.
    pub fn touches(&self) -> impl Iterator<Item = &Touch> + Clone {
        self.fingers.all.iter().filter(|finger| finger.claim.is_none()).map(|finger| &finger.touch)
    }

    /// Where a finger [tapped](Touch::tapped) in this tick. [`clicked`](Self::clicked) serves the
    /// mouse too.
    pub fn tapped(&self) -> Option<Vec2> {
        self.touches().find(|touch| touch.tapped()).map(|touch| touch.position)
    }

    /// Where the left mouse button or a finger came up in this tick, without having dragged.
    ///
    /// A press that was cancelled is no click, and nor is one that began on a
    /// [`Menu`](crate::Menu). Update the menu first, so that it has seen this tick's presses.
    pub fn clicked(&self) -> Option<Vec2> {
        let click = self.game_presses().find(|touch| touch.lifted() && !touch.dragging)?;
        Some(click.position)
    }

    /// The finger that is being dragged or, while its left button is down, the mouse. A finger of a
    /// pinch is no drag, and nor is a press that began on a [`Menu`](crate::Menu).
    pub fn dragged(&self) -> Option<&Touch> {
        self.game_presses().find(|touch| touch.dragging && !touch.spent && !touch.cancelled)
    }

    /// The fingers and the pressed mouse, but for those that a menu has taken.
    fn game_presses(&self) -> impl Iterator<Item = &Touch> {
        let mouse = self.mouse.all.iter().map(|finger| &finger.touch);
        self.touches().chain(mouse).filter(|touch| !touch.on_menu)
    }

    /// Gives a menu the presses that began in this tick at a place that it `covers`.
    pub(crate) fn give_presses_to_menu(&mut self, covers: &dyn Fn(Vec2) -> bool) {
        for Finger { touch, .. } in self.fingers.all.iter_mut().chain(&mut self.mouse.all) {
            touch.on_menu |= touch.began && covers(touch.start);
        }
    }

    /// Which way a finger [swiped](Touch::swiped) in this tick.
    pub fn swiped(&self) -> Option<IVec2> {
        self.touches().find_map(Touch::swiped)
    }

    /// What the first two fingers did in this tick, while two are down.
    pub fn pinched(&self) -> Option<Pinch> {
        let mut down = self.touches().filter(|touch| !touch.cancelled);
        let one = down.next()?;
        let other = down.next()?;
        let span = other.position - one.position;
        let before = span - (other.motion - one.motion);
        // Fingers in one place have no distance to compare, and no angle.
        let are_apart = span.length().min(before.length()) >= one.point;
        // The cross and dot products are the sine and cosine of the turn, times the same length.
        let rotation = math::atan2(before.perp_dot(span), before.dot(span));
        Some(Pinch {
            center: one.position.midpoint(other.position),
            motion: one.motion.midpoint(other.motion),
            scale: if are_apart { span.length() / before.length() } else { 1.0 },
            rotation: if are_apart { rotation } else { 0.0 },
        })
    }
}
