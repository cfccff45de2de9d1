//! The axes and angles of the view, and what a sprite's origin does.

use crate::{art, sheet::Sheet, style::*};
use engine::prelude::*;

const ORIGINS: [(&str, Vec2); 3] = [
    ("by default", vec2(0.0, 0.0)),
    (".centered()", vec2(0.5, 0.5)),
    (".origin(\nvec2(0.5, 1.0))", vec2(0.5, 1.0)),
];

pub fn figure() -> Result<Image> {
    let mut sheet = Sheet::new(340)?;
    let tree = sheet.context().add(art::tree());
    sheet.draw(move |frame| {
        view(frame);
        origins(frame, tree);
    })
}

fn view(frame: &mut Frame) {
    const ANGLE: f32 = 0.8;
    title(frame, "The view", vec2(24.0, 30.0));
    let view = Rect::new(50.0, 84.0, 320.0, 200.0);
    frame.rect(view).color(pale(GREY));
    arrow(frame, view.min, view.min + vec2(345.0, 0.0), BLUE);
    arrow(frame, view.min, view.min + vec2(0.0, 228.0), BLUE);
    label_on(frame, "x", view.min + vec2(338.0, -20.0), BLUE);
    label_on(frame, "y", view.min + vec2(-20.0, 216.0), BLUE);
    dot(frame, view.min, BLUE);
    label_on(frame, "(0, 0)", view.min - vec2(0.0, 20.0), BLUE);
    dot(frame, view.max, BLUE);
    label_before(frame, "(width, height)", view.max + vec2(20.0, 20.0), BLUE);

    let pivot = view.min + vec2(70.0, 56.0);
    dashed(frame, pivot, pivot + vec2(130.0, 0.0), GREY);
    line(frame, pivot, pivot + Vec2::from_angle(ANGLE) * 130.0, INK);
    let turn = [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0];
    let turn = turn.map(|part| pivot + Vec2::from_angle(ANGLE * part) * 84.0);
    bent_arrow(frame, &turn, ORANGE);
    label(frame, "a positive angle\nturns clockwise", pivot + vec2(102.0, 44.0), ORANGE);
}

fn origins(frame: &mut Frame, tree: Texture) {
    const SIDE: f32 = 72.0;
    const Y: f32 = 160.0;
    title(frame, "A sprite, drawn at the dot", vec2(460.0, 30.0));
    rule(frame, vec2(460.0, Y), vec2(876.0, Y), FAINT);
    for (index, (call, origin)) in ORIGINS.into_iter().enumerate() {
        let middle = 525.0 + index as f32 * 142.0;
        let point = vec2(middle + (origin.x - 0.5) * SIDE, Y);
        let size = Vec2::splat(SIDE);
        frame.sprite(tree, point).size(size).origin(origin).filter(Filter::Nearest);
        frame.rect(Rect::at(point - size * origin, size)).outline(1.0).color(GREY);
        frame.circle(point, 8.0).color(PAPER);
        frame.circle(point, 6.0).color(ORANGE);
        label_on(frame, call, vec2(middle, 272.0), INK);
    }
}
