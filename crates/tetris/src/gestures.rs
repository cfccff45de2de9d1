//! From fingers to the buttons of the rules.

use crate::look::Targets;
use crate::rules::{Button, Buttons, Round};
use engine::{Touch, prelude::*};

/// The least speed of a flick down as the finger lifts, in points a second. It is more than a swipe
/// needs, since a hard drop that was meant as a soft one cannot be taken back.
const FLICK_SPEED: f32 = 500.0;
/// The part of a cell that a finger must cover for the piece to move a whole one. It is over a
/// half, so that a finger which trembles between two columns leaves the piece in one.
const STEP: f32 = 0.6;

/// The fingers that came down on the piece in play.
#[derive(Clone, Default)]
pub struct Gestures {
    fingers: Vec<Finger>,
    /// Tells one piece from the next: the count of locked pieces changes at a lock, and
    /// `Round::can_hold` at a hold.
    piece: (u32, bool),
}

#[derive(Clone)]
struct Finger {
    id: u32,
    position: Vec2,
    /// How far it is ahead of the piece, in cells.
    lead: Vec2,
}

/// Whether a finger has tapped in `rect` in this tick.
pub fn tapped(cx: &Context, rect: Rect) -> bool {
    cx.input.touches().any(|touch| touch.tapped() && rect.contains(touch.start))
}

impl Gestures {
    /// Lets go of the fingers that are down. They do nothing more until they lift.
    pub fn forget(&mut self) {
        self.fingers.clear();
    }

    /// Adds what the fingers do in this tick to `buttons`.
    pub fn add(
        &mut self,
        cx: &Context,
        round: &Round,
        targets: Targets,
        mut buttons: Buttons,
    ) -> Buttons {
        let piece = (round.tally.pieces, round.can_hold);
        if piece != self.piece {
            // A gesture must not spill on to the next piece.
            self.piece = piece;
            self.forget();
        }
        for touch in cx.input.touches() {
            if touch.began {
                self.fingers.push(Finger { id: touch.id, position: touch.start, lead: Vec2::ZERO });
            }
            let Some(finger) = self.fingers.iter_mut().find(|it| it.id == touch.id) else {
                continue;
            };
            if touch.dragging && !touch.cancelled {
                let cells = finger.drag(touch, targets.cell());
                buttons = buttons.drag(cells.x, cells.y);
            }
            if let Some(button) = lifted(cx, touch, targets) {
                buttons = buttons.press(button);
            }
        }
        self.fingers.retain(|it| cx.input.touches().any(|touch| touch.id == it.id && !touch.ended));
        buttons
    }
}

impl Finger {
    /// Follows the touch, and gives the columns and rows by which it moves the piece.
    fn drag(&mut self, touch: &Touch, cell: f32) -> IVec2 {
        let moved = (touch.position - self.position) / cell;
        self.position = touch.position;
        // A thumb moves in arcs. Only its main way counts, or a flick would stray into the next column.
        let heading = if touch.velocity == Vec2::ZERO { moved } else { touch.velocity };
        if heading.x.abs() > heading.y.abs() {
            self.lead.x += moved.x;
        } else {
            // A piece cannot go up, so a finger that does builds up no lead to work off.
            self.lead.y = (self.lead.y + moved.y).max(STEP - 1.0);
        }
        // Adding `1 - STEP` before cutting off the fraction makes a lead of `STEP` a whole cell.
        let cells = (self.lead + self.lead.signum() * (1.0 - STEP)).trunc();
        self.lead -= cells;
        cells.as_ivec2()
    }
}

/// The button that a finger presses by a tap or a flick, if it does so in this tick.
fn lifted(cx: &Context, touch: &Touch, targets: Targets) -> Option<Button> {
    if touch.tapped() {
        return match touch.start {
            at if targets.pause.contains(at) => None,
            at if targets.hold.contains(at) => Some(Button::Hold),
            at if at.x < targets.middle().x => Some(Button::Anticlockwise),
            _ => Some(Button::Clockwise),
        };
    }
    match touch.swiped()? {
        IVec2::NEG_Y => Some(Button::Hold),
        IVec2::Y if touch.velocity.y >= FLICK_SPEED * cx.units_per_point() => {
            Some(Button::HardDrop)
        }
        _ => None,
    }
}
