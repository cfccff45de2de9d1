//! Three pairs of segments, with the sides and the points that `physics` gives for them.

use crate::{sheet::Sheet, style::*};
use engine::prelude::*;
use physics::{Intersection, Segment};

const FIRST: Segment = Segment::new(vec2(30.0, 190.0), vec2(240.0, 120.0));
const CASES: [(&str, Segment); 3] = [
    ("Signs differ: they cross", Segment::new(vec2(100.0, 86.0), vec2(170.0, 226.0))),
    ("Signs agree: they miss", Segment::new(vec2(60.0, 86.0), vec2(150.0, 122.0))),
    ("A zero: an end touches", Segment::new(vec2(90.0, 86.0), vec2(150.0, 150.0))),
];

pub fn figure() -> Result<Image> {
    Sheet::new(280)?.draw(|frame| {
        for (index, (name, second)) in CASES.into_iter().enumerate() {
            let shift = Affine2::from_translation(vec2(20.0 + index as f32 * 295.0, 0.0));
            frame.transform(shift, |frame| pair(frame, name, second));
        }
    })
}

fn pair(frame: &mut Frame, name: &str, second: Segment) {
    title(frame, name, vec2(4.0, 30.0));

    // The side of the first segment's line on which the sign is positive is shaded.
    let left = FIRST.a.lerp(FIRST.b, -0.125);
    let right = FIRST.a.lerp(FIRST.b, 1.125);
    frame.polygon(&[left, right, vec2(right.x, 260.0), vec2(left.x, 260.0)]).color(pale(BLUE));
    frame.line(FIRST.a, FIRST.b).width(3.0).color(BLUE);
    for (letter, end) in [("a", FIRST.a), ("b", FIRST.b)] {
        dot(frame, end, BLUE);
        label_on(frame, letter, end + vec2(4.0, 20.0), BLUE);
    }

    frame.line(second.a, second.b).width(3.0).color(ORANGE);
    for (letter, end) in [("c", second.a), ("d", second.b)] {
        let (sign, offset) = match FIRST.side(end) {
            1 => ("+", vec2(32.0, 8.0)),
            0 => ("0", vec2(12.0, 28.0)),
            _ => ("−", vec2(6.0, -22.0)),
        };
        dot(frame, end, ORANGE);
        label_on(frame, format_args!("{letter}: {sign}"), end + offset, ORANGE);
    }
    if let Some(Intersection::Point(point)) = FIRST.intersect(second) {
        frame.circle(point, 10.0).outline(2.0).color(INK);
    }
}
