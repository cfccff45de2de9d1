//! Balls and casts among scattered segments.

use crate::arena::{Lcg, edges};
use crate::{median_ms, trial::DT};
use physics::{ALL_LAYERS, Ball, Response, Result, Scene, Shape, Vec2};
use std::{hint::black_box, time::Instant};

/// The side of the square that holds the segments.
const FIELD: f32 = 4000.0;
const CASTS: usize = 200_000;

fn scatter(rng: &mut Lcg, count: usize, length: f32, field: f32) -> Result<Scene> {
    let mut scene = Scene::new();
    for _ in 0..count {
        let a = rng.point(field);
        scene.insert(Shape::segment(a, a + rng.direction() * length)?)?;
    }
    Ok(scene)
}

/// 10,000 balls at 600 px/s among 996 segments of 40 px and 4 walls.
pub fn balls() -> Result<()> {
    let mut rng = Lcg(1);
    let mut scene = scatter(&mut rng, 996, 40.0, FIELD)?;
    let (low, high) = (-50.0, FIELD + 50.0);
    for wall in edges(&[(low, low), (high, low), (high, high), (low, high)].map(Vec2::from)) {
        scene.insert(Shape::segment(wall.a, wall.b)?)?;
    }
    let mut balls: Vec<_> =
        (0..10_000).map(|_| Ball::new(rng.point(FIELD), rng.direction() * 600.0, 4.0)).collect();
    let mut step = || {
        for ball in &mut balls {
            scene.move_ball(ball, DT, |_| Response::Bounce);
        }
    };
    median_ms(30, &mut step);
    let step_ms = median_ms(100, &mut step);
    let outside =
        |ball: &&Ball| ball.position.min_element() < low || ball.position.max_element() > high;
    println!("balls step_ms={step_ms:.3} escaped={}", balls.iter().filter(outside).count());
    Ok(())
}

/// A minute of 10,000 elastic balls of radius 4 at 300 px/s, which fill a fifth of a box.
pub fn gas() -> Result<()> {
    let (mut rng, mut scene) = (Lcg(1), Scene::new());
    let side = (10_000.0 * 16.0 * std::f32::consts::PI * 5.0).sqrt();
    for wall in edges(&[(0.0, 0.0), (side, 0.0), (side, side), (0.0, side)].map(Vec2::from)) {
        scene.insert(Shape::segment(wall.a, wall.b)?)?;
    }
    let place = |i: u32| (Vec2::new((i % 100) as f32, (i / 100) as f32) + 0.5) * (side / 100.0);
    let mut balls: Vec<_> =
        (0..10_000).map(|i| Ball::new(place(i), rng.direction() * 300.0, 4.0)).collect();
    let energy = |balls: &[Ball]| {
        balls.iter().map(|ball| ball.velocity.as_dvec2().length_squared()).sum::<f64>()
    };
    let before = energy(&balls);
    let step_ms = median_ms(3600, || _ = scene.move_balls(&mut balls, DT, |_, _| Response::Bounce));
    let drift = (energy(&balls) / before - 1.0).abs();
    let inside = |ball: &Ball| {
        ball.position.min_element() >= 4.0 && ball.position.max_element() <= side - 4.0
    };
    let escaped = balls.iter().filter(|ball| !inside(ball)).count();
    let pairs = balls.iter().enumerate().flat_map(|(i, a)| balls[..i].iter().map(move |b| (a, b)));
    let overlaps = pairs.filter(|(a, b)| a.position.distance(b.position) < 8.0).count();
    println!(
        "gas step_ms={step_ms:.3} energy_drift={drift:.1e} escaped={escaped} overlaps={overlaps}"
    );
    Ok(())
}

/// The kind, reach, rate and number of hits of each sort of cast among segments of 16 px.
fn casts(count: usize, field: f32) -> Result<Vec<(&'static str, f32, f64, usize)>> {
    let mut rng = Lcg(1);
    let scene = scatter(&mut rng, count, 16.0, field)?;
    let rays: Vec<_> = (0..CASTS).map(|_| (rng.point(field), rng.direction())).collect();
    let (ball, mut results) = (Shape::circle(4.0)?, Vec::new());
    for (reach, kind) in [(10.0, "ray"), (10.0, "ball"), (1000.0, "ray"), (1000.0, "ball")] {
        let (start, mut hits) = (Instant::now(), 0);
        for &(from, direction) in &rays {
            let hit = match kind {
                "ray" => scene.raycast(from, direction * reach, ALL_LAYERS),
                _ => scene.shape_cast(&ball, from, direction * reach, ALL_LAYERS),
            };
            hits += usize::from(black_box(hit).is_some());
        }
        results.push((kind, reach, CASTS as f64 / start.elapsed().as_secs_f64(), hits));
    }
    Ok(results)
}

pub fn queries() -> Result<()> {
    for (kind, reach, rate, hits) in casts(10_000, FIELD)? {
        println!("queries kind={kind} reach={reach} per_second={rate:.0} hits={hits}/{CASTS}");
    }
    Ok(())
}

/// What ten times the segments costs a cast: spread as thinly, and crowded into the same field.
pub fn scaling() -> Result<()> {
    for count in [1_000, 10_000] {
        let base = casts(count, FIELD)?;
        for (same, field) in [("density", FIELD * 10f32.sqrt()), ("field", FIELD)] {
            for (few, many) in base.iter().zip(casts(10 * count, field)?) {
                let (kind, reach, ratio) = (few.0, few.1, few.2 / many.2);
                println!(
                    "scaling from={count} same={same} kind={kind} reach={reach} time_ratio={ratio:.2}"
                );
            }
        }
    }
    Ok(())
}
