//! Two real casts of a ball at a box, and the same casts as rays at the box grown by the radius.

use crate::{sheet::Sheet, style::*};
use engine::prelude::*;
use physics::{ALL_LAYERS, Hit, Scene, Shape};

const BOX: Rect = Rect::centered(vec2(290.0, 190.0), vec2(130.0, 120.0));
const RADIUS: f32 = 30.0;
/// Where each cast starts, and its motion. One meets a corner, and one a face.
const CASTS: [(Vec2, Vec2); 2] =
    [(vec2(60.0, 90.0), vec2(260.0, 36.0)), (vec2(60.0, 262.0), vec2(260.0, -100.0))];

pub fn figure() -> Result<Image> {
    let mut scene = Scene::new();
    scene.add(Shape::new_rect(BOX.size()).at(BOX.center()));
    let mut casts = Vec::new();
    for (from, motion) in CASTS {
        let hit = scene.shape_cast(&Shape::new_circle(RADIUS), from, motion, ALL_LAYERS);
        casts.push((from, hit.ok_or(Error::new("the cast misses the box"))?));
    }

    Sheet::new(316)?.draw(move |frame| {
        balls(frame, &casts);
        frame.transform(Affine2::from_translation(vec2(450.0, 0.0)), |frame| rays(frame, &casts));
    })
}

fn balls(frame: &mut Frame, casts: &[(Vec2, Hit)]) {
    title(frame, "A ball against a box", vec2(24.0, 30.0));
    block(frame, BOX, 0.0, GREY);
    for &(from, hit) in casts {
        disc(frame, from, RADIUS, BLUE);
        disc(frame, hit.position, RADIUS, ORANGE);
        arrow(frame, from, hit.position, BLUE);
        dot(frame, hit.point, ORANGE);
    }
}

fn rays(frame: &mut Frame, casts: &[(Vec2, Hit)]) {
    title(frame, "The same, as a ray against a grown box", vec2(24.0, 30.0));
    frame.rect(BOX.grow(RADIUS)).rounded(RADIUS).color(pale(ORANGE));
    block(frame, BOX, 0.0, GREY);
    for corner in [BOX.min, BOX.max, vec2(BOX.min.x, BOX.max.y), vec2(BOX.max.x, BOX.min.y)] {
        frame.circle(corner, RADIUS).outline(1.0).color(ORANGE.alpha(0.5));
    }
    frame.rect(BOX.grow(RADIUS)).rounded(RADIUS).outline(2.0).color(ORANGE);
    let side = vec2(BOX.max.x, BOX.center().y);
    dimension(frame, side, side + vec2(RADIUS, 0.0), INK);
    label(frame, "r", side + vec2(RADIUS + 8.0, 0.0), INK);

    for &(from, hit) in casts {
        dot(frame, from, BLUE);
        arrow(frame, from, hit.position, BLUE);
        let tip = hit.position + hit.normal * 46.0;
        arrow(frame, hit.position, tip, ORANGE);
        label_on(frame, "n", tip + vec2(-4.0, -15.0), ORANGE);
    }
}
