//! Box2D 3.1.1 on scenes with the sizes of its own benchmark: metres, y up, 1/60 s, 4 substeps, one thread.
//!
//! `bench-box2d SCENE` prints `SCENE step_ms=MEAN bodies=N top=Y`, where `top` is the highest body at the end.
//! A scene with joints adds a line with the widest gap in any of them, in millimetres.
//!
//! Build it with `CFLAGS=-D_GNU_SOURCE`, which Box2D's timer needs on Linux.

use oxybox_sys::*;
use std::f32::consts::TAU;
use std::time::Instant;

const UPRIGHT: b2Rot = b2Rot { c: 1.0, s: 0.0 };
const STATIC: b2BodyType = b2BodyType_b2_staticBody;
const DYNAMIC: b2BodyType = b2BodyType_b2_dynamicBody;

fn at(x: f32, y: f32) -> b2Vec2 {
    b2Vec2 { x, y }
}

struct Scene {
    world: b2WorldId,
    shape: b2ShapeDef,
    bodies: Vec<b2BodyId>,
    hinges: Vec<b2RevoluteJointDef>,
}

// Every call below passes ids of the one live world, and pointers to values that outlast the call.
impl Scene {
    fn new(gravity: f32, sleep: bool) -> Self {
        let def = b2WorldDef { gravity: at(0.0, -gravity), enableSleep: sleep, ..unsafe { b2DefaultWorldDef() } };
        Self { world: unsafe { b2CreateWorld(&def) }, shape: unsafe { b2DefaultShapeDef() }, bodies: Vec::new(), hinges: Vec::new() }
    }

    fn body(&mut self, kind: b2BodyType, position: b2Vec2) -> b2BodyId {
        let id = unsafe { b2CreateBody(self.world, &b2BodyDef { type_: kind, position, ..b2DefaultBodyDef() }) };
        self.bodies.push(id);
        id
    }

    fn block(&self, body: b2BodyId, width: f32, height: f32, offset: b2Vec2) {
        unsafe { b2CreatePolygonShape(body, &self.shape, &b2MakeOffsetBox(width / 2.0, height / 2.0, offset, UPRIGHT)) };
    }

    fn square(&mut self, side: f32, position: b2Vec2) -> b2BodyId {
        let body = self.body(DYNAMIC, position);
        self.block(body, side, side, at(0.0, 0.0));
        body
    }

    fn circle(&self, body: b2BodyId, radius: f32) {
        unsafe { b2CreateCircleShape(body, &self.shape, &b2Circle { center: at(0.0, 0.0), radius }) };
    }

    /// A motor is a speed and the most torque.
    fn hinge(&mut self, a: b2BodyId, b: b2BodyId, pivot: b2Vec2, motor: Option<(f32, f32)>) {
        let mut def = unsafe { b2DefaultRevoluteJointDef() };
        (def.bodyIdA, def.bodyIdB) = (a, b);
        def.localAnchorA = unsafe { b2Body_GetLocalPoint(a, pivot) };
        def.localAnchorB = unsafe { b2Body_GetLocalPoint(b, pivot) };
        def.enableMotor = motor.is_some();
        (def.motorSpeed, def.maxMotorTorque) = motor.unwrap_or_default();
        unsafe { b2CreateRevoluteJoint(self.world, &def) };
        self.hinges.push(def);
    }

    fn pyramid(&mut self, base: u32, left: f32, floor: f32) {
        for row in 0..base {
            for column in 0..base - row {
                self.square(1.0, at(left + 0.5 * (row + 1) as f32 + column as f32, floor + row as f32 + 0.5));
            }
        }
    }
}

fn large_pyramid() -> (Scene, u32) {
    let mut scene = Scene::new(10.0, false);
    let ground = scene.body(STATIC, at(0.0, -1.0));
    scene.block(ground, 200.0, 2.0, at(0.0, 0.0));
    scene.pyramid(100, -50.0, 0.0);
    (scene, 500)
}

fn many_pyramids() -> (Scene, u32) {
    let mut scene = Scene::new(10.0, false);
    let ground = scene.body(STATIC, at(0.0, 0.0));
    for floor in (0..20).map(|row| 11.0 * row as f32) {
        let line = b2Segment { point1: at(-220.0, floor), point2: at(220.0, floor) };
        unsafe { b2CreateSegmentShape(ground, &scene.shape, &line) };
        for column in 0..20 {
            scene.pyramid(10, -110.0 + 11.0 * column as f32, floor);
        }
    }
    (scene, 200)
}

fn joint_grid() -> (Scene, u32) {
    let mut scene = Scene::new(10.0, false);
    scene.shape.filter.maskBits = 0;
    for (column, row) in (0..10_000).map(|index| (index / 100, index % 100)) {
        let (x, y) = (column as f32, -(row as f32));
        let pinned = row == 0 && (47..=53).contains(&column);
        let body = scene.body(if pinned { STATIC } else { DYNAMIC }, at(x, y));
        scene.circle(body, 0.4);
        let index = scene.bodies.len() - 1;
        if row > 0 {
            scene.hinge(scene.bodies[index - 1], body, at(x, y + 0.5), None);
        }
        if column > 0 {
            scene.hinge(scene.bodies[index - 100], body, at(x - 0.5, y), None);
        }
    }
    (scene, 500)
}

fn smash() -> (Scene, u32) {
    let mut scene = Scene::new(0.0, true);
    for (column, row) in (0..9600).map(|index| (index / 80, index % 80)) {
        let body = scene.square(0.4, at(30.0 + 0.4 * column as f32, 0.4 * (row - 40) as f32));
        unsafe { b2Body_SetAwake(body, false) };
    }
    scene.shape.density = 8.0;
    let ram = scene.square(8.0, at(-20.0, 0.0));
    unsafe { b2Body_SetLinearVelocity(ram, at(40.0, 0.0)) };
    (scene, 300)
}

fn spinner() -> (Scene, u32) {
    let mut scene = Scene::new(10.0, true);
    let ground = scene.body(STATIC, at(0.0, 0.0));
    let angles = (0..360).map(|degree| -TAU * degree as f32 / 360.0);
    let points: Vec<_> = angles.map(|angle| at(40.0 * angle.cos(), 32.0 + 40.0 * angle.sin())).collect();
    let material = b2SurfaceMaterial { friction: 0.1, ..scene.shape.material };
    let mut chain = unsafe { b2DefaultChainDef() };
    (chain.points, chain.count, chain.isLoop) = (points.as_ptr(), 360, true);
    (chain.materials, chain.materialCount) = (&material, 1);
    unsafe { b2CreateChain(ground, &chain) };

    let bar = scene.body(DYNAMIC, at(0.0, 12.0));
    scene.shape.material.friction = 0.0;
    unsafe { b2CreatePolygonShape(bar, &scene.shape, &b2MakeRoundedBox(0.4, 20.0, 0.2)) };
    scene.hinge(ground, bar, at(0.0, 12.0), Some((5.0, 40_000.0)));

    scene.shape.material = b2SurfaceMaterial { restitution: 0.1, ..material };
    scene.shape.density = 0.25;
    for index in 0..3038 {
        let body = scene.body(DYNAMIC, at((index % 49 - 24) as f32, (index / 49 + 2) as f32));
        let capsule = b2Capsule { center1: at(-0.25, 0.0), center2: at(0.25, 0.0), radius: 0.25 };
        match index % 3 {
            0 => _ = unsafe { b2CreateCapsuleShape(body, &scene.shape, &capsule) },
            1 => scene.circle(body, 0.35),
            _ => scene.block(body, 0.7, 0.7, at(0.0, 0.0)),
        }
    }
    (scene, 1400)
}

fn tumbler() -> (Scene, u32) {
    let mut scene = Scene::new(10.0, true);
    for (column, row) in (0..2025).map(|index| (index % 45, index / 45)) {
        scene.square(0.25, at(-9.0 + 0.4 * column as f32, 1.0 + 0.4 * row as f32));
    }
    let ground = scene.body(STATIC, at(0.0, 0.0));
    let drum = scene.body(DYNAMIC, at(0.0, 10.0));
    scene.shape.density = 50.0;
    for side in [-10.0, 10.0] {
        scene.block(drum, 1.0, 20.0, at(side, 0.0));
        scene.block(drum, 20.0, 1.0, at(0.0, side));
    }
    scene.hinge(ground, drum, at(0.0, 10.0), Some((25_f32.to_radians(), 1e8)));
    (scene, 750)
}

fn main() {
    let name = std::env::args().nth(1).unwrap_or_default();
    let (scene, steps) = match name.as_str() {
        "large_pyramid" => large_pyramid(),
        "many_pyramids" => many_pyramids(),
        "joint_grid" => joint_grid(),
        "smash" => smash(),
        "spinner" => spinner(),
        "tumbler" => tumbler(),
        _ => panic!("name a scene: large_pyramid, many_pyramids, joint_grid, smash, spinner or tumbler"),
    };
    let start = Instant::now();
    for _ in 0..steps {
        unsafe { b2World_Step(scene.world, 1.0 / 60.0, 4) };
    }
    let step_ms = start.elapsed().as_secs_f64() * 1e3 / f64::from(steps);
    let top = scene.bodies.iter().map(|&body| unsafe { b2Body_GetPosition(body) }.y).fold(f32::MIN, f32::max);
    println!("{name} step_ms={step_ms:.3} bodies={} top={top:.2}", scene.bodies.len());
    let gap = |def: &b2RevoluteJointDef| {
        let a = unsafe { b2Body_GetWorldPoint(def.bodyIdA, def.localAnchorA) };
        let b = unsafe { b2Body_GetWorldPoint(def.bodyIdB, def.localAnchorB) };
        (a.x - b.x).hypot(a.y - b.y)
    };
    if let Some(widest) = scene.hinges.iter().map(gap).reduce(f32::max) {
        println!("{name} stretch_mm={:.2}", widest * 1e3);
    }
}
