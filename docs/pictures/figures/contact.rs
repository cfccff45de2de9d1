//! A real contact between two boxes, with the names that the solver's formulas use.

use crate::{sheet::Sheet, style::*};
use engine::prelude::*;
use physics::{Body, ContactEvent, Shape, World};

const LOWER: Rect = Rect::centered(vec2(270.0, 258.0), vec2(400.0, 84.0));
const UPPER: Rect = Rect::centered(vec2(290.0, 96.0), vec2(230.0, 110.0));
const TILT: f32 = 0.42;

pub fn figure() -> Result<Image> {
    // The upper box drifts down until it touches.
    let mut world = World::new(Vec2::ZERO);
    world.add(Shape::new_rect(LOWER.size()).at(LOWER.center()), Body::DYNAMIC);
    let upper = Shape::new_rect(UPPER.size()).at(UPPER.center()).angle(TILT);
    let mut falling = Body::DYNAMIC;
    falling.velocity = vec2(0.0, 30.0);
    let upper = world.add(upper, falling);
    let contact = loop {
        world.simulate(1.0 / 60.0);
        if let Some(ContactEvent::Began(contact)) = world.events().first() {
            break *contact;
        }
    };
    let upper = *world.scene().get(upper).ok_or(Error::new("the box is gone"))?;

    Sheet::new(324)?.draw(move |frame| {
        let point = contact.point;
        // The normal is drawn from A to B, whichever the contact names first.
        let normal = contact.normal * contact.normal.dot(upper.position - point).signum();
        block(frame, LOWER, 0.0, GREY);
        block(frame, Rect::centered(upper.position, UPPER.size()), upper.angle, BLUE);
        let bodies = [
            ("A", LOWER.center(), GREY, vec2(4.0, 18.0)),
            ("B", upper.position, BLUE, vec2(16.0, -12.0)),
        ];
        for (name, center, color, beside) in bodies {
            dot(frame, center, color);
            label_before(frame, name, center - vec2(12.0, 0.0), INK);
            arrow(frame, center, point + (center - point).normalize() * 6.0, color);
            label_on(frame, format_args!("r{name}"), center.midpoint(point) + beside, color);
        }
        arrow(frame, point, point + normal * 160.0, ORANGE);
        label_on(frame, "n", point + normal * 174.0, ORANGE);
        dot(frame, point, ORANGE);

        let foot = vec2(point.x, upper.position.y);
        dashed(frame, upper.position, foot, INK);
        label_on(frame, "arm", upper.position.midpoint(foot) - vec2(0.0, 14.0), INK);

        title(frame, "An impulse λ along n", vec2(540.0, 100.0));
        label(frame, "changes B's velocity by λ / mass,", vec2(540.0, 136.0), INK);
        label(frame, "and its spin by λ × arm / inertia.", vec2(540.0, 164.0), INK);
        label(frame, "A gets the opposite impulse.", vec2(540.0, 204.0), INK);
    })
}
