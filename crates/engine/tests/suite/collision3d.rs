//! Rays, swept spheres and characters against meshes.

use crate::support::ODD;
use engine::{Character3d, MeshCollider, Ray, prelude::*};

const DT: f32 = 1.0 / 60.0;

fn point(rng: &mut Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| rng.range(-1.0..1.0)))
}

/// A closed, lumpy room, all of whose walls can be seen from its centre. Its corners are shared
/// exactly, and lie from 4 to 10 from there.
fn room(rng: &mut Rng, center: Vec3) -> Vec<[Vec3; 3]> {
    let turn = Quat::from_scaled_axis(point(rng) * 3.0);
    let (rings, sides) = (6, 9);
    let mut corner = |ring: usize, side: usize| {
        let way = Quat::from_rotation_y(side as f32 / sides as f32 * std::f32::consts::TAU)
            * Quat::from_rotation_x(ring as f32 / rings as f32 * std::f32::consts::PI);
        center + turn * way * Vec3::Y * rng.range(4.0..10.0)
    };
    let mut grid: Vec<Vec<Vec3>> =
        (0..=rings).map(|ring| (0..sides).map(|side| corner(ring, side)).collect()).collect();
    for pole in [0, rings] {
        grid[pole] = vec![grid[pole][0]; sides];
    }
    let mut triangles = Vec::new();
    for (above, below) in grid.iter().zip(&grid[1..]) {
        for side in 0..sides {
            let next = (side + 1) % sides;
            triangles.push([above[side], below[side], below[next]]);
            triangles.push([above[side], below[next], above[next]]);
        }
    }
    triangles
}

/// A corner, a point of an edge or a point of a face.
fn target(rng: &mut Rng, triangles: &[[Vec3; 3]]) -> Vec3 {
    let [a, b, c] = *rng.pick(triangles).unwrap();
    let on_edge = a.lerp(b, rng.range(0.0..1.0));
    [a, on_edge, on_edge.lerp(c, rng.range(0.0..1.0))][rng.range(0..3)]
}

/// A floor of 20 by 20 tiles about the origin.
fn tiles(transform: Mat4) -> MeshCollider {
    let tile = Model::plane(Vec2::ONE);
    let at = |index: i32| vec3((index % 20) as f32 - 9.5, 0.0, (index / 20) as f32 - 9.5);
    MeshCollider::placed(
        (0..400).map(|index| (&tile, transform * Mat4::from_translation(at(index)))),
    )
}

fn walk(mesh: &MeshCollider, hero: &mut Character3d, way: Vec3, ticks: usize) {
    for _ in 0..ticks {
        hero.velocity = way.with_y(hero.velocity.y - 20.0 * DT);
        mesh.slide(hero, DT);
    }
}

#[test]
fn a_ray_gives_distance_normal_point_and_triangle_from_either_side() {
    let model = Model::cuboid(Vec3::splat(2.0));
    let cube = MeshCollider::new(&model);
    let hit = Ray { origin: vec3(5.0, 0.5, 0.25), direction: Vec3::NEG_X }.mesh(&cube).unwrap();
    assert_eq!((hit.distance, hit.normal, hit.point), (4.0, Vec3::X, vec3(1.0, 0.5, 0.25)));
    assert_eq!(model.vertices()[model.indices()[hit.triangle * 3] as usize].normal, Vec3::X);
    let inside = Ray { origin: Vec3::ZERO, direction: Vec3::Y }.mesh(&cube).unwrap();
    assert_eq!((inside.distance, inside.normal), (1.0, Vec3::NEG_Y));
    assert_eq!(Ray { origin: Vec3::X * 5.0, direction: Vec3::X }.mesh(&cube), None);
    // This one runs along a face, and so along the side of a box in the tree.
    let along = Ray { origin: vec3(5.0, 1.0, 1.0), direction: Vec3::NEG_X };
    assert_eq!(along.mesh(&cube).unwrap().distance, 4.0);
}

#[test]
fn a_sphere_stops_at_a_face_an_edge_and_a_corner() {
    let cube = MeshCollider::new(&Model::cuboid(Vec3::splat(2.0)));
    for touched in [Vec3::X, vec3(1.0, 1.0, 0.0), Vec3::ONE] {
        let hit = cube.sweep(touched * 5.0, 0.5, touched * -1e6).unwrap();
        assert!((hit.distance - (touched.length() * 4.0 - 0.5)).abs() < 1e-5);
        assert!(
            hit.point.abs_diff_eq(touched, 1e-5)
                && hit.normal.abs_diff_eq(touched.normalize(), 1e-5)
        );
    }
    // It passes 0.3 above the top, so it touches the edge from 0.4 away.
    assert!(
        (cube.sweep(vec3(5.0, 1.3, 0.0), 0.5, Vec3::X * -9.0).unwrap().distance - 3.6).abs() < 1e-5
    );
    assert_eq!(cube.sweep(vec3(5.0, 1.51, 0.0), 0.5, Vec3::X * -9.0), None);
    assert_eq!(cube.sweep(Vec3::X * 5.0, 0.5, Vec3::X * -3.4), None);
    assert_eq!(cube.sweep(Vec3::X * 5.0, 0.0, Vec3::X * -9.0).unwrap().distance, 4.0);
    assert_eq!(cube.nearest(Vec3::X * 5.0, 4.5).unwrap().point, Vec3::X);
}

#[test]
fn no_ray_slips_between_triangles() {
    for seed in 0..20 {
        let rng = &mut Rng::new(seed);
        let center = point(rng) * [0.0, 1000.0][seed as usize % 2];
        let triangles = room(rng, center);
        let mesh = MeshCollider::from(triangles.clone());
        for _ in 0..300 {
            let aim = target(rng, &triangles) - center;
            let hit = Ray { origin: center, direction: aim.normalize() }.mesh(&mesh);
            assert!(hit.is_some_and(|hit| (hit.distance - aim.length()).abs() < 0.01), "{seed}");
        }
    }
    // Here each ray meets an edge or a corner exactly.
    let floor = tiles(Mat4::IDENTITY);
    for index in 0..41 * 41 {
        let origin = vec3((index % 41) as f32 / 2.0 - 10.0, 3.0, (index / 41) as f32 / 2.0 - 10.0);
        assert_eq!(Ray { origin, direction: Vec3::NEG_Y }.mesh(&floor).unwrap().distance, 3.0);
    }
}

/// The judge: whether a point is in the room, by the solid angle that the walls fill around it
/// (Van Oosterom and Strackee's formula). It shares no code with the engine.
fn is_inside(point: Vec3, triangles: &[[Vec3; 3]]) -> bool {
    let half_angle = |corners: &[Vec3; 3]| {
        let [a, b, c] = corners.map(|corner| (corner.as_dvec3() - point.as_dvec3()).normalize());
        a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    triangles.iter().map(half_angle).sum::<f64>().abs() > std::f64::consts::PI
}

#[test]
fn no_sphere_or_character_leaves_a_closed_room_at_any_speed() {
    for seed in 0..12 {
        let rng = &mut Rng::new(seed);
        let center = point(rng) * [0.0, 300.0][seed as usize % 2];
        let triangles = room(rng, center);
        let mesh = MeshCollider::from(triangles.clone());
        let radius = [0.01, 0.3, 1.5][seed as usize % 3];
        let (mut ball, mut hero) = (center, Character3d::new(center, radius));
        let mut stops = 0;
        for _ in 0..150 {
            // Each move starts where the last was stopped, which is in contact.
            let speed = math::pow(10.0, rng.range(-3.0..12.0));
            let way = (target(rng, &triangles) - ball).normalize_or(Vec3::X);
            let hit = mesh.sweep(ball, radius, way * speed);
            stops += usize::from(hit.is_some());
            ball += way * hit.map_or(speed, |hit| hit.distance);
            hero.velocity = (target(rng, &triangles) - hero.position) * speed;
            mesh.slide(&mut hero, DT);
            for at in [ball, hero.position] {
                assert!(is_inside(at, &triangles), "seed {seed}");
                assert_eq!(mesh.nearest(at, radius * 0.85), None, "seed {seed}");
            }
        }
        assert!(stops > 50);
    }
}

#[test]
fn the_tree_finds_what_trying_every_triangle_finds() {
    let rng = &mut Rng::new(1);
    let scrap = |rng: &mut Rng| {
        let center = point(rng) * 8.0;
        [(); 3].map(|()| center + point(rng) * 2.0)
    };
    let triangles: Vec<_> = (0..150).map(|_| scrap(rng)).collect();
    let each: Vec<MeshCollider> = triangles.iter().map(|&it| vec![it].into()).collect();
    let all = MeshCollider::from(triangles);
    let mut hits = 0;
    for _ in 0..150 {
        let (start, motion) = (point(rng).normalize() * 19.0, point(rng) * 6.0);
        for radius in [0.0, 0.4] {
            let distance = |mesh: &MeshCollider| {
                Some(mesh.sweep(start, radius, (motion - start) * 2.0)?.distance)
            };
            assert_eq!(distance(&all), each.iter().filter_map(distance).reduce(f32::min));
            hits += usize::from(distance(&all).is_some());
        }
    }
    assert!((100..300).contains(&hits), "{hits}");
}

#[test]
fn from_a_touching_start_only_inward_motion_is_blocked() {
    for turn in [Quat::IDENTITY, Quat::from_scaled_axis(vec3(0.3, 0.7, -0.4))] {
        let floor = tiles(Mat4::from_quat(turn));
        for height in [0.5, 0.49] {
            let sweep =
                |motion: Vec3| floor.sweep(turn * vec3(-8.0, height, 0.0), 0.5, turn * motion);
            assert_eq!([Vec3::X * 15.0, vec3(7.0, 0.0, 7.0), Vec3::Y].map(sweep), [None; 3]);
            let hit = sweep(vec3(1.0, -0.1, 0.0)).unwrap();
            assert!(hit.distance < 1e-4 && hit.normal.abs_diff_eq(turn * Vec3::Y, 1e-3));
        }
    }
    // Nor does it creep through by moves that are each too small to count.
    let (floor, mut center) = (tiles(Mat4::IDENTITY), Vec3::Y * 0.5);
    for _ in 0..3000 {
        center.y -= floor.sweep(center, 0.5, Vec3::Y * -4e-5).map_or(4e-5, |hit| hit.distance);
    }
    assert!(center.y > 0.449);
}

#[test]
fn a_character_crosses_seams_at_full_speed_and_keeps_to_slopes() {
    for slope in [0.0, 0.6] {
        let floor = tiles(Mat4::from_rotation_z(slope));
        let mut hero = Character3d::new(Vec3::Y, 0.5);
        walk(&floor, &mut hero, Vec3::ZERO, 60);
        assert_eq!(hero.position.with_y(0.0), Vec3::ZERO);
        for way in [vec3(6.0, 0.0, 2.0), vec3(-6.0, 0.0, -2.0)] {
            let start = hero.position;
            for _ in 0..60 {
                walk(&floor, &mut hero, way, 1);
                assert!(hero.ground.is_some() && hero.wall.is_none() && hero.velocity.y == 0.0);
            }
            assert!((hero.position - start).with_y(0.0).abs_diff_eq(way, 1e-3));
        }
        hero.velocity.y = 6.0;
        walk(&floor, &mut hero, Vec3::ZERO, 1);
        assert_eq!(hero.ground, None);
    }
}

#[test]
fn a_character_slides_along_walls_stops_in_corners_and_climbs_nothing_steep() {
    let room = MeshCollider::new(&Model::cuboid(vec3(10.0, 4.0, 10.0)));
    let mut hero = Character3d::new(vec3(4.5, -1.7, 0.0), 0.5);
    walk(&room, &mut hero, vec3(3.0, 0.0, 3.0), 30);
    assert!(hero.position.abs_diff_eq(vec3(4.5, -1.5, 1.5), 2e-3), "{hero:?}");
    assert_eq!((hero.wall.unwrap().normal, hero.velocity), (Vec3::NEG_X, Vec3::Z * 3.0));
    walk(&room, &mut hero, vec3(3.0, 0.0, 3.0), 90);
    assert!(hero.position.abs_diff_eq(vec3(4.5, -1.5, 4.5), 2e-3) && hero.ground.is_some());
    hero.velocity.y = 900.0;
    walk(&room, &mut hero, vec3(3.0, 0.0, 3.0), 1);
    assert!(hero.ceiling.is_some() && hero.velocity.y.abs() < 1e-3, "{hero:?}");

    let plane = Model::plane(Vec2::splat(40.0));
    let cliff =
        MeshCollider::placed([(&plane, Mat4::IDENTITY), (&plane, Mat4::from_rotation_z(1.1))]);
    let mut hero = Character3d::new(vec3(0.0, 3.0, 0.0), 0.5);
    walk(&cliff, &mut hero, vec3(8.0, 0.0, 0.0), 120);
    assert!((hero.position.y - 0.5).abs() < 2e-3 && hero.ground.is_some(), "{hero:?}");
    walk(&cliff, &mut hero, vec3(8.0, 0.0, 3.0), 60);
    assert!((hero.position.z - 3.0).abs() < 0.01 && hero.position.y < 0.502, "{hero:?}");

    let gully =
        MeshCollider::placed([1.1, -1.1].map(|angle| (&plane, Mat4::from_rotation_z(angle))));
    let mut hero = Character3d::new(vec3(0.3, 4.0, 0.0), 0.5);
    walk(&gully, &mut hero, Vec3::ZERO, 120);
    assert!(hero.ground.is_some() && hero.velocity.length() < 0.5, "{hero:?}");
}

#[test]
fn numbers_and_triangles_that_make_no_sense_do_no_harm() {
    let rng = &mut Rng::new(1);
    let mut odd = || Vec3::from([(); 3].map(|()| *rng.pick(&ODD).unwrap()));
    let mut triangles: Vec<_> = (0..300).map(|_| [odd(), odd(), odd()]).collect();
    triangles.extend([[Vec3::X, Vec3::Y, Vec3::Z]; 99]);
    for mesh in [MeshCollider::from(triangles), MeshCollider::from(Vec::new())] {
        for _ in 0..200 {
            let (from, way, radius) = (odd(), odd(), odd().x);
            let hits =
                [Ray { origin: from, direction: way }.mesh(&mesh), mesh.sweep(from, radius, way)];
            assert!(
                hits.iter().flatten().all(|hit| hit.distance >= 0.0 && hit.normal.is_normalized())
            );
            let mut hero = Character3d::new(from, radius);
            hero.velocity = way;
            mesh.slide(&mut hero, DT);
        }
    }
}
