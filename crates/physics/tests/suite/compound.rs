//! Bodies of several shapes, outlines, and the upkeep of a world that changes.

use crate::bodies::{GRAVITY, floored, place, run, velocity, world_of};
use crate::{arena::Lcg, pieces::*, trial::DT};
use physics::{Body, BodyKind, Collider, ContactEvent, Error, Result, Shape, Vec2, World, vec2};

fn area(points: &[Vec2]) -> f64 {
    let sides = points.iter().zip(points.iter().cycle().skip(1));
    sides.map(|(a, b)| a.as_dvec2().perp_dot(b.as_dvec2())).sum::<f64>().abs() / 2.0
}

#[test]
fn two_halves_have_the_mass_and_motion_of_the_whole() -> Result<()> {
    let mut world = World::new(Vec2::ZERO);
    let whole = world.insert(block(0.0, 100.0, 40.0, 10.0), Body::DYNAMIC)?;
    let left = world.insert(block(-10.0, 0.0, 20.0, 10.0), Body::DYNAMIC)?;
    let right = world.attach(left, block(10.0, 0.0, 20.0, 10.0), Body::DYNAMIC);
    assert_eq!(world.body_of(right), Some(left));
    assert_near(world.center_of_mass(left).unwrap(), Vec2::ZERO, 1e-6);
    assert_eq!(
        (world.mass(right), world.inertia(right)),
        (world.mass(whole), world.inertia(whole))
    );
    for _ in 0..60 {
        world.add_torque(right, world.inertia(left).unwrap());
        world.simulate(DT);
    }
    assert!((world.get(right).unwrap().spin - 1.0).abs() < 1e-4);
    assert_near(place(&world, right), Vec2::from_angle(0.502) * 10.0, 0.01);

    world.modify(right, |_, body| body.density = 3.0);
    world.modify(left, |collider, _| *collider = collider.at(vec2(-10.0, 50.0)).angle(0.0));
    assert_near(world.center_of_mass(left).unwrap(), vec2(5.0, 50.0), 1e-3);
    assert!(world.remove(right).is_some() && world.mass(left) == Some(200.0));
    let again = world.attach(left, disc(0.0, 0.0, 3.0), Body::DYNAMIC);
    assert!(world.remove(left).is_some() && world.scene().get(again).is_none());
    assert_eq!(
        world.insert_compound(Vec::<Collider>::new(), Body::DYNAMIC),
        Err(Error::NoColliders)
    );
    Ok(())
}

#[test]
fn a_thrown_cup_lands_holds_a_ball_and_sleeps() -> Result<()> {
    let cup = [(0, 0), (6, 0), (6, 34), (54, 34), (54, 0), (60, 0), (60, 40), (0, 40)];
    let pieces = Shape::concave(&cup.map(|(x, y)| vec2(x as f32, y as f32)))?;
    let mut world = world_of(GRAVITY, [line(-999.0, 0.0, 999.0, 0.0)]);
    let placed = pieces.into_iter().map(|piece| Collider::new(piece).at(vec2(0.0, -200.0)));
    let cup = world.insert_compound(placed, Body::DYNAMIC.velocity(vec2(0.0, 9000.0)))?;
    let ball = world.insert(disc(30.0, -400.0, 8.0), Body::DYNAMIC.damping(0.5))?;
    let mut met = false;
    for _ in 0..400 {
        world.simulate(DT);
        met |= world
            .events()
            .iter()
            .any(|event| matches!(event, ContactEvent::Began(c) if (c.body_a, c.b) == (cup, ball)));
    }
    assert!(
        met && world.is_asleep(cup) && (place(&world, ball).y + 14.0).abs() < 0.3,
        "{}",
        place(&world, ball)
    );
    Ok(())
}

#[test]
fn outlines_are_filled_exactly_or_refused() -> Result<()> {
    let mut rng = Lcg(4);
    for count in [5, 12, 40, 3000] {
        let mut corner = |i| {
            Vec2::from_angle(std::f32::consts::TAU * i as f32 / count as f32)
                * rng.range(100.0, 1000.0)
        };
        let star: Vec<_> = (0..count).map(&mut corner).collect();
        let pieces = Shape::concave(&star)?;
        let sum: f64 = pieces.iter().map(|piece| area(piece.points())).sum();
        assert!((sum / area(&star) - 1.0).abs() < 1e-9 && pieces.len() < count);
    }
    // Points of a small lattice are often in line, repeated, or on another edge.
    let mut filled = 0;
    for trial in 0..30_000 {
        let mut ring: Vec<_> = (0..3 + trial % 6).map(|_| rng.point(5.0).floor()).collect();
        ring.dedup();
        if ring.first() == ring.last() {
            continue;
        }
        let sides: Vec<_> = crate::arena::edges(&ring).collect();
        let apart = |i: usize, j: usize| match sides[i].intersect(sides[j]) {
            Some(physics::Intersection::Point(_)) => i == j + 1 || i - j == ring.len() - 1,
            other => other.is_none(),
        };
        let simple = (0..ring.len()).all(|i| (0..i).all(|j| apart(i, j)));
        let sum = Shape::concave(&ring)
            .map(|pieces| pieces.iter().map(|piece| area(piece.points())).sum());
        assert_eq!(sum, if simple { Ok(area(&ring)) } else { Err(Error::BadOutline) }, "{ring:?}");
        filled += u32::from(simple);
    }
    assert!(filled > 3000);
    Ok(())
}

#[test]
fn a_conveyor_carries_a_body_whose_rotation_is_fixed() -> Result<()> {
    let mut world = world_of(GRAVITY, [block(0.0, 5.0, 900.0, 10.0).conveyor(80.0)]);
    let id = world.insert(disc(0.0, -10.0, 10.0), Body::DYNAMIC.fixed_rotation(true).spin(3.0))?;
    run(&mut world, 60);
    assert_near(velocity(&world, id), vec2(80.0, 0.0), 0.1);
    assert_eq!((world.scene().get(id).unwrap().angle, world.inertia(id)), (0.0, None));
    Ok(())
}

#[test]
fn a_force_lasts_one_step_on_any_body() -> Result<()> {
    for kind in [Body::STATIC, Body::KINEMATIC] {
        let mut world = World::new(Vec2::ZERO);
        let id = world.insert(block(0.0, 0.0, 10.0, 10.0), kind)?;
        for tick in 0..=600 {
            world.add_force(id, vec2(6000.0, 0.0));
            if tick == 600 {
                world.modify(id, |_, body| body.kind = BodyKind::Dynamic);
            }
            world.simulate(DT);
        }
        assert_near(velocity(&world, id), vec2(1.0, 0.0), 1e-4);
    }
    Ok(())
}

#[test]
fn any_edit_of_a_floor_wakes_what_sleeps_on_it() -> Result<()> {
    let edits: [fn(&mut Collider, &mut Body); 7] = [
        |collider, _| collider.sensor = true,
        |collider, _| collider.layers = 0,
        |collider, _| collider.one_way = Some(Vec2::Y),
        |collider, _| collider.conveyor = 99.0,
        |collider, _| collider.shape = Shape::circle(1.0).unwrap(),
        |_, body| body.mask = 0,
        |_, body| body.kind = BodyKind::Dynamic,
    ];
    for (edit, start_asleep) in edits.into_iter().flat_map(|edit| [(edit, false), (edit, true)]) {
        let mut world = floored();
        let floor = world.scene().iter().next().unwrap().0;
        let stack = [-10.0, -30.0].map(|y| {
            world
                .insert(block(0.0, y, 20.0, 20.0), Body::DYNAMIC.start_asleep(start_asleep))
                .unwrap()
        });
        run(&mut world, if start_asleep { 1 } else { 60 });
        assert!(world.is_asleep(stack[0]) && world.is_asleep(stack[1]));
        world.modify(floor, edit);
        run(&mut world, 30);
        assert!(place(&world, stack[1]).distance(vec2(0.0, -30.0)) > 5.0);
    }
    Ok(())
}

#[test]
fn the_skin_shrinks_when_a_far_collider_goes() -> Result<()> {
    let mut scene = scene_of(room(800.0, 600.0));
    let skin = scene.skin();
    let far = scene.insert(disc(1e9, 0.0, 1.0))?;
    assert!(scene.skin() > 100.0);
    scene.remove(far);
    assert_eq!(scene.skin(), skin);
    assert!(scene.raycast(vec2(400.0, 300.0), vec2(1e4, 9.0), 1).is_some());
    Ok(())
}
