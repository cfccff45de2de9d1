//! One tick of a fast ball: moved and then tested, and as `Scene::move_ball` really sweeps it.

use crate::{sheet::Sheet, style::*};
use engine::prelude::*;
use physics::{Ball, Hit, Response, Scene, Segment, Shape};

const WALLS: [Segment; 2] = [
    Segment::new(vec2(250.0, 60.0), vec2(250.0, 290.0)),
    Segment::new(vec2(20.0, 290.0), vec2(250.0, 290.0)),
];
const RADIUS: f32 = 16.0;
const START: Vec2 = vec2(60.0, 90.0);
/// How far the ball goes in the tick.
const MOTION: Vec2 = vec2(320.0, 230.0);

pub fn figure() -> Result<Image> {
    let mut scene = Scene::new();
    for wall in WALLS {
        scene.add(Shape::new_segment(wall.a, wall.b));
    }
    let mut ball = Ball::new(START, MOTION * 60.0, RADIUS);
    let mut hits = Vec::new();
    scene.move_ball(&mut ball, 1.0 / 60.0, |hit| {
        hits.push(*hit);
        Response::Bounce
    });

    Sheet::new(360)?.draw(move |frame| {
        frame.transform(Affine2::from_translation(vec2(4.0, 0.0)), tunnel);
        let shift = Affine2::from_translation(vec2(500.0, 0.0));
        frame.transform(shift, |frame| bounce(frame, &hits, ball.position));
    })
}

fn walls_and_start(frame: &mut Frame, name: &str) {
    title(frame, name, vec2(20.0, 30.0));
    for wall in WALLS {
        frame.line(wall.a, wall.b).width(3.0).cap(Cap::Square).color(INK);
    }
    disc(frame, START, RADIUS, BLUE);
    label(frame, "t = 0", START + vec2(26.0, -10.0), BLUE);
}

fn tunnel(frame: &mut Frame) {
    walls_and_start(frame, "Move, then test: it tunnels");
    let end = START + MOTION;
    disc(frame, end, RADIUS, BLUE);
    dashed(frame, START, end, BLUE);
    label_on(frame, "t = 1", end + vec2(16.0, -32.0), BLUE);
    label(frame, "Neither place\ntouches a wall.", vec2(274.0, 150.0), GREY);
}

fn bounce(frame: &mut Frame, hits: &[Hit], end: Vec2) {
    walls_and_start(frame, "Sweep: it meets each wall in turn");
    disc(frame, end, RADIUS, BLUE);
    label_before(frame, "t = 1", end - vec2(24.0, 8.0), BLUE);

    let mut path = vec![START];
    for hit in hits {
        disc(frame, hit.position, RADIUS, ORANGE);
        dot(frame, hit.point, ORANGE);
        // The label goes behind the wall.
        let behind = hit.point - hit.normal * vec2(50.0, 22.0);
        label_on(frame, format_args!("t = {:.2}", hit.time), behind, ORANGE);
        path.push(hit.position);
    }
    path.push(end);
    bent_arrow(frame, &path, BLUE);
}
