//! Triangles, meshes, polygons and polylines.

use crate::support::*;
use engine::{Vertex2d, prelude::*};
use std::f32::consts::TAU;

const MIDDLE: Vec2 = vec2(50.0, 50.0);

fn pixels() -> impl Iterator<Item = (u32, u32, Vec2)> {
    (0..10_000).map(|i| (i % 100, i / 100, ivec2(i as i32 % 100, i as i32 / 100).as_vec2() + 0.5))
}

fn on_circle(center: Vec2, step: usize, steps: usize) -> Vec2 {
    center + Vec2::from_angle(step as f32 * TAU / steps as f32) * 40.0
}

#[test]
fn a_fan_of_triangles_is_flat_however_it_is_drawn() {
    type Slice = fn(&mut Frame, [Vec2; 3], Color);
    let slices: [Slice; 3] = [
        |frame, points, color| _ = frame.triangle(points).color(color),
        |frame, [a, b, c], color| _ = frame.polygon(&[a, c, b]).color(color),
        |frame, points, color| {
            frame.mesh(&points.map(|at| Vertex2d::new(at, Vec2::ZERO, color)), &[0, 1, 2]);
        },
    ];
    let mut test = easel();
    for slice in slices {
        for center in [MIDDLE, MIDDLE + 0.5, vec2(50.37, 49.81)] {
            for additive in [true, false] {
                let image = paint(&mut test, move |frame| {
                    let color = if additive { Color::GRAY } else { Color::WHITE.alpha(0.5) };
                    let fan = |frame: &mut Frame| {
                        for step in 0..96 {
                            let rim = [step, step + 1].map(|step| on_circle(center, step, 96));
                            slice(frame, [center, rim[0], rim[1]], color);
                        }
                    };
                    if additive { frame.additive(fan) } else { fan(frame) }
                });
                for (x, y, at) in pixels() {
                    let level = image.pixel(x, y).g;
                    assert!(
                        level == 128 || level < 128 && at.distance(center) > 39.0,
                        "{level} at {at}"
                    );
                }
            }
        }
    }
}

#[test]
fn slivers_cover_their_own_area() {
    const TRIANGLE: [Vec2; 3] = [vec2(10.0, 20.3), vec2(90.0, 40.0), vec2(90.0, 40.5)];
    const QUAD: [Vec2; 4] =
        [vec2(10.0, 20.3), vec2(90.0, 40.0), vec2(90.0, 40.25), vec2(10.0, 20.55)];
    let mut test = easel();
    for points in [&TRIANGLE[..], &QUAD] {
        let area = ink(&paint(&mut test, move |frame| _ = frame.polygon(points)));
        assert!((area - 20.0).abs() < 1.5, "{area}");
    }
}

/// Draws a line half opaque and then solid, and checks each pixel that is not on its edge.
/// `outside` gives a point's distance from the line, which is negative inside it.
fn check_stroke(
    test: &mut Harness<Sketch>,
    draw: impl Fn(&mut Frame, Color) + Clone + 'static,
    outside: impl Fn(Vec2) -> f32,
) {
    let distances: Vec<_> = pixels().map(|(x, y, at)| (x, y, outside(at))).collect();
    for opacity in [128, 255] {
        let draw = draw.clone();
        let image = paint(test, move |frame| draw(frame, Color::rgba(255, 255, 255, opacity)));
        for &(x, y, distance) in &distances {
            let level = image.pixel(x, y).g;
            let right = match distance {
                ..-0.9 => level == opacity,
                0.9.. => level == 0,
                _ => level <= opacity,
            };
            assert!(right, "{level} of {opacity} at {x}, {y}, which is {distance} outside");
        }
    }
}

#[test]
fn a_line_that_doubles_back_is_its_longer_leg() {
    let mut test = easel();
    for join in [Join::Miter, Join::Bevel] {
        for back in [vec2(60.0, 50.0), vec2(89.9, 50.0), vec2(10.0, 50.0)] {
            let points = [vec2(10.0, 50.0), vec2(90.0, 50.0), back];
            check_stroke(
                &mut test,
                move |frame, color| _ = frame.polyline(&points).width(20.0).join(join).color(color),
                |at| ((at - MIDDLE).abs() - vec2(40.0, 10.0)).max_element() * 2.0,
            );
        }
    }
}

#[test]
fn a_round_line_covers_once_all_that_is_within_half_its_width() {
    let mut test = easel();
    let mut rng = Rng::new(2);
    for round in 0..48 {
        let stride = [0.3, 3.0, 15.0, 45.0][round % 4];
        let width: f32 = rng.range(2.0..24.0);
        let closed = round % 3 == 0;
        let mut points = vec![MIDDLE];
        let mut heading = 0.0;
        for _ in 0..rng.range(2..12) {
            heading += if round % 8 < 4 { rng.range(-3.2..3.2) } else { rng.range(0.3..1.1) };
            points.push(points[points.len() - 1] + Vec2::from_angle(heading) * stride);
        }
        let mut ends = points.clone();
        if closed {
            ends.push(MIDDLE);
        }
        let distance = |at: Vec2, from: Vec2, to: Vec2| {
            let along = (at - from).dot(to - from) / from.distance_squared(to);
            at.distance(from.lerp(to, along.clamp(0.0, 1.0)))
        };
        check_stroke(
            &mut test,
            move |frame, color| {
                let path = if closed { frame.polygon(&points) } else { frame.polyline(&points) };
                path.width(width).join(Join::Round).cap(Cap::Round).color(color);
            },
            |at| {
                ends.windows(2).map(|end| distance(at, end[0], end[1])).fold(1e9, f32::min)
                    - width / 2.0
            },
        );
    }
}

#[test]
fn a_circle_of_very_many_points_keeps_its_area() {
    let mut test = easel();
    for count in [100, 10_000, 100_000] {
        let points: Vec<_> = (0..count).map(|step| on_circle(MIDDLE, step, count)).collect();
        let area = ink(&paint(&mut test, move |frame| _ = frame.polygon(&points)));
        assert!((area - 800.0 * TAU).abs() < 10.0, "{area}");
    }
}

#[test]
fn an_effect_sees_uv_run_across_the_whole_shape() {
    const AREA: Rect = Rect::new(10.0, 20.0, 80.0, 60.0);
    const CORNERS: [Vec2; 4] = [AREA.min, vec2(90.0, 20.0), AREA.max, vec2(10.0, 80.0)];
    const LINE: [Vec2; 4] =
        [vec2(10.0, 50.0), vec2(55.0, 50.0), vec2(90.0, 50.0), vec2(70.0, 50.0)];
    let mut test = easel();
    let show = "fn fragment(in: Pixel) -> vec4f { return vec4f(in.uv, 1.0, 1.0); }";
    let show = test.context().add(Shader::new("uv", show).unwrap());
    let panel = test.context().add(Image::new(9, 9, Color::WHITE));
    let shapes: [fn(&mut Frame, Texture); 7] = [
        |frame, _| _ = frame.rect(AREA),
        |frame, _| frame.gradient(AREA, Color::RED, Color::BLUE),
        |frame, _| _ = frame.polygon(&CORNERS),
        |frame, _| _ = frame.triangle([CORNERS[1], CORNERS[2], CORNERS[3]]),
        |frame, _| _ = frame.polyline(&LINE[..3]).width(60.0),
        |frame, _| _ = frame.polyline(&LINE).width(60.0),
        |frame, panel| _ = frame.sprite(panel, AREA.min).size(AREA.size()).nine_slice(4),
    ];
    for shape in shapes {
        let image = paint(&mut test, move |frame| frame.effect(show, |frame| shape(frame, panel)));
        let inside: Vec<_> = pixels().filter(|&(x, y, _)| image.pixel(x, y).b == 255).collect();
        assert!(inside.len() > 2000);
        for (x, y, at) in inside {
            let uv = (at - AREA.min) / AREA.size() * 255.0;
            assert_near(image.pixel(x, y), Color::rgb(uv.x as u8, uv.y as u8, 255), 2);
        }
    }
}

#[test]
fn a_mesh_has_a_texture_and_colours_and_shares_a_draw_call_in_order() {
    let mut test = easel();
    let halves = Image::from_fn(8, 8, |x, _| if x < 4 { Color::YELLOW } else { Color::CYAN });
    let halves = test.context().add(halves);
    let square = move |frame: &mut Frame, repeats: f32, color: Color| {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        let shade = |at: Vec2| if at.y > 0.0 { color } else { Color::WHITE };
        let vertices = corners.map(|at| Vertex2d::new(at * 80.0, at * repeats, shade(at)));
        frame.mesh(&vertices, &[0, 1, 2, 0, 2, 3]).texture(halves).filter(Filter::Nearest);
    };
    let image = paint(&mut test, move |frame| {
        frame.sprite(halves, vec2(76.0, 0.0)).color(Color::BLUE);
        square(frame, 1.0, Color::BLACK);
        frame.circle(vec2(20.0, 20.0), 3.0).color(Color::RED);
    });
    assert_eq!(test.stats().draw_calls, 1);
    for ((x, y), wanted) in [
        ((0, 0), Color::YELLOW),
        ((79, 0), Color::CYAN),
        ((80, 0), Color::BLUE),
        ((39, 40), Color::rgb(126, 126, 0)),
        ((40, 40), Color::rgb(0, 126, 126)),
        ((20, 20), Color::RED),
    ] {
        assert_near(image.pixel(x, y), wanted, 2);
    }

    // Long runs of plain quads on both sides of it get draw calls of their own.
    let image = paint(&mut test, move |frame| {
        (0..3000).for_each(|_| _ = frame.rect(Rect::new(0.0, 0.0, 9.0, 9.0)));
        square(frame, 2.0, Color::WHITE);
        (0..3000).for_each(|_| _ = frame.rect(Rect::new(70.0, 0.0, 9.0, 9.0)));
    });
    assert_eq!(
        [5, 25, 45, 65, 75].map(|x| image.pixel(x, 5)),
        [Color::YELLOW, Color::CYAN, Color::YELLOW, Color::CYAN, Color::WHITE]
    );

    test.game.0 = Box::new(|frame| _ = frame.mesh(&[], &[0, 1, 2]));
    assert!(test.draw()[0].to_string().contains("less than the 0 vertices"));
}
