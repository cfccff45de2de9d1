//! Shorthand for building scenes.

use crate::arena::{Lcg, edges};
use physics::{Collider, Scene, Shape, Vec2, vec2};

pub fn block(x: f32, y: f32, width: f32, height: f32) -> Collider {
    Collider::new(Shape::rect(vec2(width, height)).unwrap()).at(vec2(x, y))
}

pub fn disc(x: f32, y: f32, radius: f32) -> Collider {
    Collider::new(Shape::circle(radius).unwrap()).at(vec2(x, y))
}

pub fn line(ax: f32, ay: f32, bx: f32, by: f32) -> Collider {
    Shape::segment(vec2(ax, ay), vec2(bx, by)).unwrap().into()
}

/// Four walls with a corner at the origin.
pub fn room(width: f32, height: f32) -> Vec<Collider> {
    let corners = [Vec2::ZERO, vec2(width, 0.0), vec2(width, height), vec2(0.0, height)];
    edges(&corners).map(|wall| line(wall.a.x, wall.a.y, wall.b.x, wall.b.y)).collect()
}

/// 100 flush tiles from x = 0, with their tops at y = 0.
pub fn tiles(size: f32) -> impl Iterator<Item = Collider> {
    (0..100).map(move |i| block((i as f32 + 0.5) * size, size / 2.0, size, size))
}

pub fn scene_of(colliders: impl IntoIterator<Item = Collider>) -> Scene {
    let mut scene = Scene::new();
    for collider in colliders {
        scene.insert(collider).unwrap();
    }
    scene
}

/// A circle, capsule, box or triangle that reaches about `size` from its origin.
pub fn any_shape(rng: &mut Lcg, size: f32) -> Shape {
    let (a, b) = (rng.range(0.4, 1.0) * size, rng.range(0.4, 1.0) * size);
    let shape = match rng.range(0.0, 4.0) as u8 {
        0 => Shape::circle(a),
        1 => Shape::capsule(vec2(-a, 0.0), vec2(a, 0.0), b / 2.0),
        2 => Shape::rect(vec2(a, b) * 1.5),
        _ => Shape::polygon(&[vec2(-a, -b / 2.0), vec2(a, 0.0), vec2(0.0, b)]),
    };
    shape.unwrap()
}

#[track_caller]
pub fn assert_near(found: Vec2, expected: Vec2, tolerance: f32) {
    assert!(found.distance(expected) <= tolerance, "{found} is not {expected}");
}
