//! A world that is larger than the view, and what a real camera shows of it.

use crate::{art, sheet::Sheet, style::*};
use engine::prelude::*;

const WORLD: Rect = Rect::new(0.0, 0.0, 1000.0, 600.0);
const HERO: Vec2 = vec2(600.0, 330.0);
const TREES: [(f32, f32); 11] = [
    (90.0, 110.0),
    (240.0, 250.0),
    (130.0, 460.0),
    (330.0, 510.0),
    (400.0, 90.0),
    (490.0, 380.0),
    (690.0, 280.0),
    (760.0, 400.0),
    (880.0, 110.0),
    (910.0, 330.0),
    (860.0, 520.0),
];
const SCREEN: Rect = Rect::new(556.0, 90.0, 320.0, 228.0);
/// The whole world is shown at this corner, and at this scale.
const MAP_CORNER: Vec2 = vec2(24.0, 54.0);
const MAP_SCALE: f32 = 0.5;

pub fn figure() -> Result<Image> {
    let mut sheet = Sheet::new(380)?;
    let tree = sheet.context().add(art::tree());
    let hero = sheet.context().add(art::hero());
    let world = move |frame: &mut Frame| {
        frame.rect(WORLD).color(Color::hex(0xe6efdc));
        for place in TREES {
            art::draw(frame, tree, place.into(), 6.0);
        }
        art::draw(frame, hero, HERO, 4.0);
    };

    sheet.draw(move |frame| {
        title(frame, "The world", vec2(24.0, 30.0));
        let map =
            Affine2::from_translation(MAP_CORNER) * Affine2::from_scale(Vec2::splat(MAP_SCALE));
        frame.transform(map, world);
        let seen = Rect::centered(map.transform_point2(HERO), SCREEN.size() * MAP_SCALE);
        frame.rect(seen).outline(2.0).color(ORANGE);
        let beneath = vec2(seen.center().x, seen.max.y + 26.0);
        arrow(frame, beneath, seen.center() + vec2(0.0, 14.0), ORANGE);
        label_on(frame, "camera.center", beneath + vec2(0.0, 14.0), ORANGE);
        dashed(frame, vec2(seen.max.x, seen.min.y), SCREEN.min, ORANGE);
        dashed(frame, seen.max, vec2(SCREEN.min.x, SCREEN.max.y), ORANGE);

        title(frame, "The screen", vec2(SCREEN.min.x, 30.0));
        frame.viewport(SCREEN, &Camera::new(HERO), world);
        frame.rect(SCREEN).outline(2.0).color(ORANGE);
        card(frame, Rect::at(SCREEN.min + 12.0, vec2(110.0, 32.0)), "Score 120", BLUE);
        label(frame, "drawn outside the camera: it stays put", SCREEN.min - vec2(0.0, 24.0), BLUE);
        arrow(frame, SCREEN.min + vec2(66.0, -12.0), SCREEN.min + vec2(66.0, 10.0), BLUE);
    })
}
