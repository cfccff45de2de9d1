//! Rigid bodies, with y up as in the peer's scenes.

use crate::{arena::Lcg, median_ms, trial::DT};
use physics::{Body, Collider, ContactEvent, Result, Shape, Vec2, World, vec2};

const GRAVITY: Vec2 = vec2(0.0, -981.0);
const AWAKE: Body = Body::DYNAMIC.can_sleep(false);

fn block(centre: Vec2, half: Vec2) -> Result<Collider> {
    Ok(Collider::new(Shape::rect(2.0 * half)?).at(centre))
}

/// 2,000 alternating circles and boxes, 20 px across, dropped into a 1,200 px bin.
pub fn pile() -> Result<()> {
    let (mut rng, mut world) = (Lcg(1), World::new(GRAVITY));
    world.insert(block(vec2(0.0, -50.0), vec2(700.0, 50.0))?, Body::STATIC)?;
    for x in [-650.0, 650.0] {
        world.insert(block(vec2(x, 1000.0), vec2(50.0, 1000.0))?, Body::STATIC)?;
    }
    let shapes = [Shape::circle(10.0)?, Shape::rect(vec2(20.0, 20.0))?];
    for (column, row) in (0..2000).map(|i| (i % 50, i / 50)) {
        let at =
            vec2((column as f32 - 24.5) * 23.0 + rng.range(-1.0, 1.0), 20.0 + row as f32 * 23.0);
        world.insert(Collider::new(shapes[(column + row) % 2]).at(at), AWAKE)?;
    }
    let mut touching = 0;
    let mut step = || {
        world.simulate(DT);
        let change =
            |event: &ContactEvent| if matches!(event, ContactEvent::Began(_)) { 1 } else { -1 };
        touching += world.events().iter().map(change).sum::<i32>();
    };
    let (early, late) = (median_ms(300, &mut step), median_ms(300, &mut step));
    println!("pile first_300_ms={early:.3} last_300_ms={late:.3} touching_pairs={touching}");
    Ok(())
}

/// A 20-row pyramid that starts exactly in contact, at two box sizes.
pub fn pyramid() -> Result<()> {
    for size in [20.0, 100.0] {
        let mut world = World::new(GRAVITY);
        let mut top =
            world.insert(block(vec2(0.0, -50.0), vec2(20.0 * size, 50.0))?, Body::STATIC)?;
        for (row, column) in (0..20).flat_map(|row| (0..20 - row).map(move |column| (row, column)))
        {
            let at = vec2(column as f32 - (19 - row) as f32 / 2.0, row as f32 + 0.5) * size;
            top = world.insert(block(at, Vec2::splat(size / 2.0))?, AWAKE)?;
        }
        let place = |world: &World| world.scene().get(top).map_or(Vec2::NAN, |top| top.position);
        let start = place(&world);
        let step_ms = median_ms(600, || world.simulate(DT));
        let Vec2 { x, y } = place(&world) - start;
        println!("pyramid box_px={size} step_ms={step_ms:.3} drift_x={x:.3} drift_y={y:.3}");
    }
    Ok(())
}
