//! The scenes of `benches/box2d`, printing the same lines. Lengths are in metres, with y up.

use crate::trial::DT;
use physics::{Body, Collider, ColliderId, Joint, Result, Shape, Vec2, World, vec2};
use std::{f32::consts::TAU, time::Instant};

/// With Box2D's default friction.
const FIXED: Body = Body::STATIC.friction(0.6);
const LOOSE: Body = Body::DYNAMIC.friction(0.6);

struct Scene {
    world: World,
    bodies: Vec<ColliderId>,
}

fn block(size: Vec2, position: Vec2) -> Result<Collider> {
    Ok(Collider::new(Shape::rect(size)?).at(position))
}

impl Scene {
    fn new(gravity: f32) -> Self {
        let mut world = World::new(vec2(0.0, -gravity));
        world.meter = 1.0;
        Self { world, bodies: Vec::new() }
    }

    fn add(
        &mut self,
        colliders: impl IntoIterator<Item: Into<Collider>>,
        body: Body,
    ) -> Result<ColliderId> {
        let id = self.world.insert_compound(colliders, body)?;
        self.bodies.push(id);
        Ok(id)
    }

    fn square(&mut self, side: f32, position: Vec2, body: Body) -> Result<ColliderId> {
        self.add([block(Vec2::splat(side), position)?], body)
    }

    fn pyramid(&mut self, base: u32, left: f32, floor: f32) -> Result<()> {
        for row in 0..base {
            for column in 0..base - row {
                let at =
                    vec2(left + 0.5 * (row + 1) as f32 + column as f32, floor + row as f32 + 0.5);
                self.square(1.0, at, LOOSE.can_sleep(false))?;
            }
        }
        Ok(())
    }

    fn run(mut self, name: &str, steps: u32) -> Result<()> {
        let start = Instant::now();
        for _ in 0..steps {
            self.world.simulate(DT);
        }
        let step_ms = start.elapsed().as_secs_f64() * 1e3 / f64::from(steps);
        let places = self.bodies.iter().filter_map(|&id| self.world.scene().get(id));
        let top = places.map(|collider| collider.position.y).fold(f32::MIN, f32::max);
        println!("{name} step_ms={step_ms:.3} bodies={} top={top:.2}", self.bodies.len());
        let gaps =
            self.world.joints().map(|(_, joint)| joint.anchors[0].distance(joint.anchors[1]));
        if let Some(widest) = gaps.reduce(f32::max) {
            println!("{name} stretch_mm={:.2}", widest * 1e3);
        }
        Ok(())
    }
}

pub fn large_pyramid() -> Result<()> {
    let mut scene = Scene::new(10.0);
    scene.add([block(vec2(200.0, 2.0), vec2(0.0, -1.0))?], FIXED)?;
    scene.pyramid(100, -50.0, 0.0)?;
    scene.run("large_pyramid", 500)
}

pub fn many_pyramids() -> Result<()> {
    let mut scene = Scene::new(10.0);
    let floors = (0..20).map(|row| 11.0 * row as f32);
    let lines = floors.clone().map(|y| Shape::segment(vec2(-220.0, y), vec2(220.0, y)));
    scene.add(lines.collect::<Result<Vec<_>>>()?, FIXED)?;
    for floor in floors {
        for column in 0..20 {
            scene.pyramid(10, -110.0 + 11.0 * column as f32, floor)?;
        }
    }
    scene.run("many_pyramids", 200)
}

pub fn joint_grid() -> Result<()> {
    let mut scene = Scene::new(10.0);
    let circle = Collider::new(Shape::circle(0.4)?);
    for index in 0..10_000 {
        let (column, row) = (index / 100, index % 100);
        let at = vec2(column as f32, -(row as f32));
        let pinned = row == 0 && (47..=53).contains(&column);
        let body = if pinned { FIXED } else { LOOSE };
        let body = scene.add([circle.at(at)], body.mask(0).can_sleep(false))?;
        if row > 0 {
            scene.world.insert_joint(Joint::hinge(
                scene.bodies[index - 1],
                body,
                at + vec2(0.0, 0.5),
            ))?;
        }
        if column > 0 {
            scene.world.insert_joint(Joint::hinge(
                scene.bodies[index - 100],
                body,
                at - vec2(0.5, 0.0),
            ))?;
        }
    }
    scene.run("joint_grid", 500)
}

pub fn smash() -> Result<()> {
    let mut scene = Scene::new(0.0);
    for (column, row) in (0..9600).map(|index| (index / 80, index % 80)) {
        let at = vec2(30.0 + 0.4 * column as f32, 0.4 * (row - 40) as f32);
        scene.square(0.4, at, LOOSE.start_asleep(true))?;
    }
    scene.square(8.0, vec2(-20.0, 0.0), LOOSE.density(8.0).velocity(vec2(40.0, 0.0)))?;
    scene.run("smash", 300)
}

pub fn spinner() -> Result<()> {
    let mut scene = Scene::new(10.0);
    let angles = (0..=360).map(|degree| -TAU * (degree % 360) as f32 / 360.0);
    let points: Vec<_> =
        angles.map(|angle| vec2(0.0, 32.0) + Vec2::from_angle(angle) * 40.0).collect();
    let ground = scene.add(Shape::chain(&points)?, FIXED.friction(0.1))?;

    // Box2D's bar is a box with rounded corners. This capsule has its width and length.
    let pivot = vec2(0.0, 12.0);
    let bar = Collider::new(Shape::capsule(vec2(0.0, -19.6), vec2(0.0, 19.6), 0.6)?);
    let bar = scene.add([bar.at(pivot)], LOOSE.friction(0.0))?;
    scene.world.insert_joint(Joint::hinge(ground, bar, pivot).motor(5.0, 40_000.0))?;

    let capsule = Shape::capsule(vec2(-0.25, 0.0), vec2(0.25, 0.0), 0.25)?;
    let shapes = [capsule, Shape::circle(0.35)?, Shape::rect(Vec2::splat(0.7))?];
    for index in 0..3038 {
        let at = vec2((index % 49) as f32 - 24.0, (index / 49 + 2) as f32);
        let body = LOOSE.density(0.25).friction(0.1).restitution(0.1);
        scene.add([Collider::new(shapes[index % 3]).at(at)], body)?;
    }
    scene.run("spinner", 1400)
}

pub fn tumbler() -> Result<()> {
    let mut scene = Scene::new(10.0);
    for (column, row) in (0..2025).map(|index| (index % 45, index / 45)) {
        scene.square(0.25, vec2(-9.0 + 0.4 * column as f32, 1.0 + 0.4 * row as f32), LOOSE)?;
    }
    let ground = scene.add([Shape::circle(0.0)?], FIXED.mask(0))?;
    let axle = vec2(0.0, 10.0);
    let mut walls = Vec::new();
    for side in [-10.0, 10.0] {
        for (size, offset) in
            [(vec2(1.0, 20.0), vec2(side, 0.0)), (vec2(20.0, 1.0), vec2(0.0, side))]
        {
            let corners = Shape::rect(size)?
                .points()
                .iter()
                .map(|&corner| corner + offset)
                .collect::<Vec<_>>();
            walls.push(Collider::new(Shape::polygon(&corners)?).at(axle));
        }
    }
    let drum = scene.add(walls, LOOSE.density(50.0))?;
    scene.world.insert_joint(Joint::hinge(ground, drum, axle).motor(25_f32.to_radians(), 1e8))?;
    scene.run("tumbler", 750)
}
