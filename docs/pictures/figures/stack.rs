//! The same stack under a heavy box, really simulated with more and more substeps.

use crate::{sheet::Sheet, style::*};
use engine::prelude::*;
use physics::{Body, Collider, Shape, World};

const SUBSTEPS: [u8; 4] = [2, 4, 8, 16];
const BOXES: u32 = 5;
const SIDE: f32 = 52.0;
/// The top box's density. That of the others is 1.
const HEAVY: f32 = 20.0;
const SECONDS: u32 = 5;
const GROUND: f32 = 330.0;

pub fn figure() -> Result<Image> {
    let mut stacks = Vec::new();
    for substeps in SUBSTEPS {
        stacks.push(settle(substeps));
    }

    Sheet::new(390)?.draw(move |frame| {
        let full_height = GROUND - BOXES as f32 * SIDE;
        dashed(frame, vec2(120.0, full_height), vec2(876.0, full_height), GREY);
        label_before(frame, "if it were\nrigid", vec2(108.0, full_height), GREY);
        for (index, boxes) in stacks.iter().enumerate() {
            let x = 210.0 + index as f32 * 190.0;
            title(frame, format_args!("{} substeps", SUBSTEPS[index]), vec2(x - 48.0, 30.0));
            frame.transform(Affine2::from_translation(vec2(x, 0.0)), |frame| stack(frame, boxes));
            let sunk = boxes[boxes.len() - 1].position.y - SIDE / 2.0 - full_height;
            label_on(frame, format_args!("sinks {sunk:.1} pixels"), vec2(x, 362.0), ORANGE);
        }
    })
}

/// Gives the boxes from the bottom up, as they lie in the end.
fn settle(substeps: u8) -> Vec<Collider> {
    let mut world = World::new(vec2(0.0, 980.0));
    world.substeps = substeps;
    world.add(Shape::new_segment(vec2(-500.0, GROUND), vec2(500.0, GROUND)), Body::STATIC);
    let square = Shape::new_rect(Vec2::splat(SIDE));
    let mut ids = Vec::new();
    for level in 1..=BOXES {
        let center = vec2(0.0, GROUND - (level as f32 - 0.5) * SIDE);
        let density = if level == BOXES { HEAVY } else { 1.0 };
        ids.push(world.add(square.at(center), Body::DYNAMIC.density(density)));
    }
    for _ in 0..SECONDS * 60 {
        world.simulate(1.0 / 60.0);
    }
    ids.into_iter().filter_map(|id| world.scene().get(id).copied()).collect()
}

fn stack(frame: &mut Frame, boxes: &[Collider]) {
    frame.rect(Rect::new(-76.0, GROUND, 152.0, 14.0)).color(FAINT);
    line(frame, vec2(-75.0, GROUND), vec2(75.0, GROUND), INK);
    for (index, collider) in boxes.iter().enumerate() {
        let is_heavy = index + 1 == boxes.len();
        let color = if is_heavy { ORANGE } else { BLUE };
        // The boxes are translucent, so that their overlaps show darker.
        let square = Rect::centered(collider.position, Vec2::splat(SIDE));
        frame.rect(square).rotate(collider.angle).color(color.alpha(0.22));
        frame.rect(square).rotate(collider.angle).outline(1.5).color(color);
        label_on(frame, if is_heavy { HEAVY } else { 1.0 }, collider.position, INK);
    }
}
