//! A ball fired around an arena under the judge's eye. Needs `arena` and `judge` beside it.

use super::arena::{Arena, Lcg, corners};
use super::judge::Judge;
use physics::{Ball, Response, Vec2};
use std::f32::consts::TAU;

pub const DT: f32 = 1.0 / 60.0;

#[derive(Debug, Default)]
pub struct Outcome {
    pub escapes: u64,
    pub bounces: u64,
    pub max_overlap: f64,
    /// Final speed over launch speed.
    pub speed_ratio: f64,
    /// The length of the path over speed times time.
    pub distance_ratio: f64,
}

/// Runs one ball for `steps`. `timed` wraps each call of the sweep, and none of the judging.
pub fn run(
    arena: &Arena,
    speed: f32,
    radius: f32,
    steps: u32,
    mut timed: impl FnMut(&mut dyn FnMut()),
) -> Outcome {
    let scene = arena.scene().expect("an arena is finite");
    let polygons = arena.boxes.iter().map(|corners| &corners[..]).chain([&arena.boundary[..]]);
    let mut judge = Judge::new(polygons, arena.start, radius);
    let mut ball = Ball::new(arena.start, arena.direction * speed, radius);
    ball.max_hits = 10_000_000;
    let (mut path, mut bounces) = (Vec::new(), 0);
    for _ in 0..steps {
        timed(&mut || {
            let report = scene.move_ball(&mut ball, DT, |hit| {
                path.push(hit.position);
                Response::Bounce
            });
            bounces += u64::from(report.hits);
        });
        path.drain(..).chain([ball.position]).for_each(|point| judge.visit(point));
    }
    Outcome {
        escapes: judge.escapes,
        bounces,
        max_overlap: judge.max_overlap,
        speed_ratio: ball.velocity.as_dvec2().length() / f64::from(speed),
        distance_ratio: judge.distance / (f64::from(speed) * f64::from(steps) * f64::from(DT)),
    }
}

/// One small random arena: a spiky star with a few boxes, from 0.001 to a million units across
/// and up to 1,000 times that from the origin. Half the balls have no radius, and half are aimed
/// at a corner. Returns the outcome, and the overlap that rounding to `f32` accounts for.
pub fn soak(seed: u32) -> (Outcome, f64) {
    let mut rng = Lcg(seed.wrapping_mul(0x9E37_79B9));
    let scale = libm::exp10f(rng.range(-3.0, 6.0));
    let centre = rng.direction() * scale * libm::exp10f(rng.range(-2.0, 3.0));
    let sides = rng.range(5.0, 14.0) as u32;
    let mut corner = |i: u32| {
        let angle = (i as f32 + rng.range(0.0, 0.9)) * TAU / sides as f32;
        centre
            + Vec2::from_angle(angle)
                * scale
                * if rng.range(0.0, 1.0) < 0.2 { 6.0 } else { rng.range(0.6, 1.5) }
    };
    let boundary: Vec<_> = (0..sides).map(&mut corner).collect();
    let mut next_box = |_| {
        let place = centre + rng.direction() * scale * rng.range(0.5, 1.0);
        corners(place, rng.direction(), (rng.point(0.2) + 0.01) * scale)
    };
    let boxes = (0..seed / 4 % 4).map(&mut next_box).collect();
    let direction =
        if seed & 1 == 0 { (boundary[0] - centre).normalize() } else { rng.direction() };
    let radius = if seed & 2 == 0 { 0.0 } else { scale * libm::exp10f(rng.range(-6.0, -1.0)) };
    let speed = (scale * libm::exp10f(rng.range(2.0, 4.5))).min(1e11);
    let rounding = f64::from((centre.abs().max_element() + 6.0 * scale) * f32::EPSILON);
    (
        run(&Arena { boundary, boxes, start: centre, direction }, speed, radius, 20, |sweep| {
            sweep()
        }),
        rounding,
    )
}
