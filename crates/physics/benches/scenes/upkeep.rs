//! Whether a world's cost follows what moves and what is there now.

use crate::{arena::Lcg, median_ms, trial::DT};
use physics::{ALL_LAYERS, Body, Collider, Result, Scene, Shape, Vec2, World, vec2};
use std::{f32::consts::TAU, hint::black_box, time::Instant};

fn ms(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1e3
}

pub fn upkeep() -> Result<()> {
    for count in [2_000, 200_000] {
        let mut world = World::new(vec2(0.0, 980.0));
        let tile = Collider::new(Shape::rect(Vec2::splat(16.0))?);
        for i in 0..count {
            world.insert(tile.at(vec2((i % 500) as f32, (i / 500) as f32) * 16.0), Body::STATIC)?;
        }
        let ball = Collider::new(Shape::circle(8.0)?).at(vec2(20.0, -16.0));
        world.insert(ball, Body::DYNAMIC.velocity(vec2(200.0, 0.0)))?;
        let step_us = median_ms(600, || world.simulate(DT)) * 1e3;
        println!("upkeep kind=one_ball tiles={count} step_us={step_us:.2}");
    }
    for count in [2_000, 20_000] {
        let mut world = World::new(vec2(0.0, 980.0));
        world.insert(Shape::segment(Vec2::ZERO, vec2(11.0 * count as f32, 0.0))?, Body::STATIC)?;
        let square = Collider::new(Shape::rect(Vec2::splat(10.0))?);
        let add = |i| world.insert(square.at(vec2(10.0 * i as f32 + 5.0, -5.0)), Body::DYNAMIC);
        let ids = (0..count).map(add).collect::<Result<Vec<_>>>()?;
        world.simulate(DT);
        let start = Instant::now();
        ids.into_iter().for_each(|id| _ = world.remove(id));
        println!("upkeep kind=removal bodies={count} ms={:.2}", ms(start));
    }
    for (kind, size, distance) in [("none", 0.0, 0.0), ("huge", 1e6, 0.0), ("far", 10.0, 1e9)] {
        let (mut rng, mut scene) = (Lcg(1), Scene::new());
        let odd = Collider::new(Shape::rect(Vec2::splat(size))?).at(Vec2::splat(distance));
        let odd = (0..20).map(|_| scene.insert(odd)).collect::<Result<Vec<_>>>()?;
        for _ in 0..10_000 {
            let from = rng.point(4000.0);
            scene.insert(Shape::segment(from, from + rng.direction() * 16.0)?)?;
        }
        odd.into_iter().for_each(|id| _ = scene.remove(id));
        let start = Instant::now();
        for _ in 0..100_000 {
            black_box(scene.raycast(rng.point(4000.0), rng.direction() * 300.0, ALL_LAYERS));
        }
        println!("upkeep kind=casts removed={kind} ms={:.1} skin={}", ms(start), scene.skin());
    }
    for count in [2_000, 20_000] {
        let mut rng = Lcg(1);
        let corner = |i| Vec2::from_angle(TAU * i as f32 / count as f32) * rng.range(500.0, 1000.0);
        let outline: Vec<_> = (0..count).map(corner).collect();
        let start = Instant::now();
        let pieces = Shape::concave(&outline)?;
        let cut_ms = ms(start);
        let mut world = World::new(vec2(0.0, 980.0));
        world.insert_compound(pieces, Body::DYNAMIC.spin(1.0))?;
        let insert_ms = ms(start) - cut_ms;
        let step_ms = median_ms(30, || world.simulate(DT));
        println!(
            "upkeep kind=outline points={count} cut_ms={cut_ms:.1} insert_ms={insert_ms:.1} step_ms={step_ms:.2}"
        );
    }
    Ok(())
}
