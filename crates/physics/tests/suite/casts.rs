//! Casts, overlaps and the index behind them.

use crate::{arena::Lcg, pieces::*};
use physics::{ALL_LAYERS, Collider, Result, Scene, Shape, Vec2, vec2};

#[test]
fn the_index_finds_what_asking_each_collider_finds() -> Result<()> {
    let (mut rng, mut scene, mut ids) = (Lcg(5), Scene::new(), Vec::new());
    let mut hits = 0;
    for round in 0..12 {
        // Sizes change by orders of magnitude, and some colliders are huge or far away.
        let size = [8.0, 0.3, 60.0][round / 4];
        for i in 0..60 {
            let shape = any_shape(&mut rng, if i % 20 == 0 { 300.0 } else { size });
            let at = rng.point(1000.0) + if i == 7 { 1e4 } else { -500.0 };
            ids.push(scene.insert(Collider::new(shape).at(at).angle(rng.range(0.0, 7.0)))?);
        }
        for _ in 0..20 {
            assert!(
                scene.remove(ids.swap_remove(rng.range(0.0, ids.len() as f32) as usize)).is_some()
            );
            scene.set_target_position(
                ids[rng.range(0.0, ids.len() as f32) as usize],
                rng.point(1000.0) - 500.0,
            );
        }
        scene.step();
        let alone: Vec<_> =
            scene.iter().map(|(id, &collider)| (id, scene_of([collider]))).collect();
        for i in 0..60 {
            let shape = if i % 2 == 0 { Shape::circle(0.0)? } else { any_shape(&mut rng, 20.0) };
            let (from, motion) =
                (rng.point(1400.0) - 700.0, rng.direction() * [9.0, 300.0, 1e5][i % 3]);
            let (mut first, mut touched) = (None::<f32>, Vec::new());
            for (id, single) in &alone {
                let time = single.shape_cast(&shape, from, motion, ALL_LAYERS).map(|hit| hit.time);
                first = first.into_iter().chain(time).reduce(f32::min);
                touched.extend(single.overlap_shape(&shape, from, ALL_LAYERS).iter().map(|_| *id));
            }
            assert_eq!(scene.overlap_shape(&shape, from, ALL_LAYERS), touched);
            if touched.is_empty() {
                let found = scene.shape_cast(&shape, from, motion, ALL_LAYERS).map(|hit| hit.time);
                assert!(
                    (found.unwrap_or(2.0) - first.unwrap_or(2.0)).abs() < 1e-5,
                    "{found:?} {first:?}"
                );
                hits += usize::from(found.is_some());
            }
        }
    }
    assert!(hits > 80, "{hits}");
    Ok(())
}

#[test]
fn a_long_ray_that_grazes_an_end_is_stopped_at_any_offset_or_scale() -> Result<()> {
    let mut rng = Lcg(3);
    for (offset, scale) in [(0.0, 1.0), (4e6, 1.0), (-3e5, 1.0 / 1024.0), (2e4, 65536.0)] {
        // Whole numbers times a power of two are exact, so each ray truly meets its target.
        let place = |point: Vec2| (point.round() + offset) * scale;
        let (mut scene, mut ends) = (Scene::new(), Vec::new());
        for i in 0..400 {
            let end = rng.point(8000.0).round();
            let along = [Vec2::X, Vec2::Y, Vec2::ONE][i % 3] * 12.0;
            scene.insert(Shape::segment(place(end), place(end + along))?)?;
            ends.push(place(end));
        }
        for i in 0..4000 {
            let way = (rng.direction() * [300.0, 9e3, 1e6][i / 400 % 3]).round() * scale;
            let hit = scene.raycast(ends[i % 400] - way, 2.0 * way, ALL_LAYERS);
            assert!(hit.is_some_and(|hit| hit.time <= 0.5), "{offset} {scale} {i}: {hit:?}");
        }
    }
    Ok(())
}

#[test]
fn a_ray_that_leaves_a_floor_cannot_slip_past_a_distant_joint() -> Result<()> {
    let (from, joint) = (Vec2::ZERO, vec2(700.0, -30.0));
    let mut scene = Scene::new();
    scene.insert(Shape::segment(vec2(-9.0, 0.0), vec2(9.0, 0.0))?)?;
    for end in [vec2(690.0, -90.0), vec2(690.0, 90.0)] {
        scene.insert(Shape::segment(joint, end)?)?;
    }
    for i in -200..200 {
        let aim = joint + vec2(0.0, i as f32 * 2e-6);
        assert!(scene.raycast(from, aim * 2.0, ALL_LAYERS).is_some(), "{aim}");
    }
    Ok(())
}

#[test]
fn a_cast_stops_where_the_outlines_first_meet() -> Result<()> {
    let mut rng = Lcg(9);
    let mut hits = 0;
    for _ in 0..600 {
        let (obstacle, probe) = (any_shape(&mut rng, 10.0), any_shape(&mut rng, 10.0));
        let scene = scene_of([Collider::new(obstacle).angle(rng.range(0.0, 7.0))]);
        let from = rng.direction() * 40.0;
        let motion = (rng.point(24.0) - 12.0 - from) * 2.0;
        let crossing = |time: f32| {
            let lines: Vec<_> = scene.outlines().map(|(_, line)| line).collect();
            probe.outline().any(|mut line| {
                (line.a, line.b) = (line.a + from + motion * time, line.b + from + motion * time);
                lines.iter().any(|other| other.intersect(line).is_some())
            })
        };
        let Some(hit) = scene.shape_cast(&probe, from, motion, ALL_LAYERS) else {
            assert!(!(0..20).any(|i| crossing(i as f32 / 20.0)));
            continue;
        };
        hits += 1;
        assert!(
            !crossing(hit.time - 1e-4)
                && hit.normal.is_normalized()
                && hit.normal.dot(motion) < 0.0
        );
        assert!(scene.shape(hit.collider).unwrap().distance(hit.point) < 1e-3);
        assert!(probe.distance(hit.point - hit.position) < 1e-3);
        assert!(
            scene.overlap_shape(&probe, hit.position + hit.normal * 1e-3, ALL_LAYERS).is_empty()
        );
        assert_eq!(
            scene.overlap_shape(&probe, hit.position - hit.normal * 1e-3, ALL_LAYERS),
            [hit.collider]
        );
    }
    assert!(hits > 300);
    Ok(())
}

#[test]
fn a_ray_cannot_slip_through_a_joint() -> Result<()> {
    let mut rng = Lcg(2);
    for _ in 0..2000 {
        let joint = rng.point(100.0).round();
        let (a, b) =
            (joint + vec2(-9.0, rng.range(-3.0, 3.0)), joint + vec2(9.0, rng.range(-3.0, 3.0)));
        let scene = scene_of([line(a.x, a.y, joint.x, joint.y), line(joint.x, joint.y, b.x, b.y)]);
        let offset = vec2(rng.range(-9.0, 9.0), 30.0).round();
        assert!(scene.raycast(joint - offset, offset * 2.0, ALL_LAYERS).is_some());
    }
    Ok(())
}

#[test]
fn from_contact_or_slight_overlap_only_inward_casts_are_blocked() -> Result<()> {
    for (size, sunk) in [(1.0, 0.0), (1.0, 0.05), (32.0, 0.0), (32.0, 0.05)] {
        let scene = scene_of(tiles(size));
        for shape in [Shape::circle(4.0)?, Shape::rect(vec2(8.0, 8.0))?] {
            let cast =
                |motion| scene.shape_cast(&shape, vec2(28.0, sunk - 4.0), motion, ALL_LAYERS);
            for free in [vec2(60.0 * size, 0.0), vec2(-20.0, 0.0), vec2(9.0, -1.0), Vec2::ZERO] {
                assert_eq!(cast(free), None);
            }
            let hit = cast(vec2(9.0, 1.0)).unwrap();
            assert_eq!((hit.time, hit.normal), (0.0, Vec2::NEG_Y));
        }
    }
    Ok(())
}

#[test]
fn layers_sensors_and_tags() -> Result<()> {
    let scene = scene_of([
        disc(10.0, 0.0, 1.0).sensor(),
        disc(20.0, 0.0, 1.0).layers(2).tag(2),
        disc(30.0, 0.0, 1.0).tag(3),
    ]);
    let first = |mask| scene.raycast(Vec2::ZERO, vec2(50.0, 0.0), mask).map(|hit| hit.tag);
    assert_eq!([first(3), first(1), first(4)], [Some(2), Some(3), None]);
    assert_eq!(scene.overlap_shape(&Shape::circle(25.0)?, Vec2::ZERO, 1).len(), 1);
    Ok(())
}

#[test]
fn a_removed_id_never_names_its_successor() -> Result<()> {
    let mut scene = Scene::new();
    let old = scene.insert(disc(0.0, 0.0, 1.0))?;
    scene.set_target_position(old, vec2(9.0, 9.0));
    assert!(scene.remove(old).is_some());
    let new = scene.insert(disc(5.0, 0.0, 1.0))?;
    scene.step();
    assert_eq!((scene.get(old).copied(), scene.remove(old)), (None, None));
    scene.set_target_position(old, Vec2::ZERO);
    scene.modify(old, |collider| collider.position = Vec2::ZERO);
    scene.step();
    assert_eq!(scene.get(new).unwrap().position, vec2(5.0, 0.0));
    Ok(())
}
