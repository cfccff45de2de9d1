//! Things that are joined together. A collider's tag is its colour.

use physics::{
    ALL_LAYERS, Body, BodyKind, Collider, ColliderId, Joint, JointId, Shape, Vec2, World, vec2,
};

pub const SIZE: Vec2 = vec2(1120.0, 630.0);
const EARTH: u64 = 0x4f7a4a;
const WOOD: u64 = 0xc98d4f;
const IRON: u64 = 0x66708a;
const RUBBER: u64 = 0x2b2e3a;
const RED: u64 = 0xe8503f;
const BLUE: u64 = 0x3f7fe8;
const SKIN: u64 = 0xf3c59a;

#[derive(Clone)]
pub struct Yard {
    pub world: World,
    pub car: ColliderId,
    pub doll: ColliderId,
    axles: Vec<JointId>,
    lift: JointId,
    hand: Option<JointId>,
}

fn block(at: Vec2, size: Vec2, color: u64) -> Collider {
    Shape::new_rect(size).at(at).tag(color)
}

fn disc(at: Vec2, radius: f32, color: u64) -> Collider {
    Shape::new_circle(radius).at(at).tag(color)
}

fn limb(from: Vec2, to: Vec2, radius: f32, color: u64) -> Collider {
    Shape::new_capsule(Vec2::ZERO, to - from, radius).at(from).tag(color)
}

/// One body that fills an outline.
fn solid(
    world: &mut World,
    at: Vec2,
    outline: &[(i16, i16)],
    color: u64,
    body: Body,
) -> ColliderId {
    let corners: Vec<_> = outline.iter().map(|&(x, y)| vec2(x.into(), y.into())).collect();
    let pieces = Shape::concave(&corners).expect("no outline here touches itself").into_iter();
    world.add_compound(pieces.map(|piece| piece.at(at).tag(color)), body)
}

/// A chassis on two sprung wheels.
fn car(world: &mut World, at: Vec2) -> (ColliderId, Vec<JointId>) {
    let outline =
        [(-48, 8), (-48, -10), (-32, -12), (-22, -30), (8, -30), (22, -12), (48, -6), (48, 8)];
    let chassis = solid(world, at, &outline, RED, Body::DYNAMIC.density(0.6));
    let window = [vec2(-24.0, -13.0), vec2(-18.0, -26.0), vec2(6.0, -26.0), vec2(16.0, -13.0)];
    world.attach(
        chassis,
        Shape::new_polygon(&window).at(at).tag(0xcfeaff),
        Body::DYNAMIC.density(0.0),
    );
    let mut axles = Vec::new();
    for x in [-30.0, 30.0] {
        let hub = at + vec2(x, 14.0);
        let wheel = world.add(disc(hub, 15.0, RUBBER), Body::DYNAMIC.friction(2.5));
        axles.push(world.add_joint(Joint::wheel(chassis, wheel, hub, Vec2::Y).limits(-8.0, 6.0)));
    }
    (chassis, axles)
}

/// Planks on hinges, which give way if they are pulled hard enough.
fn bridge(world: &mut World, ground: ColliderId, from: Vec2, planks: u8) {
    let mut previous = ground;
    let span = f32::from(planks);
    // The hinges start on a parabola, so that the bridge has some slack.
    let pivot =
        |i: u8| from + vec2(25.0 * f32::from(i), 0.4 * f32::from(i) * (span - f32::from(i)));
    for i in 0..=planks {
        let mut next = ground;
        if i < planks {
            next = world.add(
                limb(pivot(i), pivot(i + 1), 5.0, WOOD),
                Body::DYNAMIC.density(1.5).damping(0.5),
            );
        }
        world.add_joint(Joint::hinge(previous, next, pivot(i)).breaks_at(7e7, f32::INFINITY));
        previous = next;
    }
}

/// Links on hinges, with a heavy ball at the end.
fn chain(world: &mut World, ground: ColliderId, hook: Vec2) {
    let step = vec2(-15.0, 13.0);
    let mut previous = ground;
    for i in 0..12 {
        let pivot = hook + step * i as f32;
        let link = world.add(limb(pivot, pivot + step, 3.5, IRON), Body::DYNAMIC.density(4.0));
        world.add_joint(Joint::hinge(previous, link, pivot));
        previous = link;
    }
    world.attach(previous, disc(hook + step * 13.0, 24.0, RUBBER), Body::DYNAMIC.density(2.0));
}

/// Limbs on hinges with limits. A weak motor that stands still gives each some friction.
fn doll(world: &mut World, hips: Vec2) -> ColliderId {
    let torso = world.add(limb(hips, hips - vec2(0.0, 30.0), 10.0, BLUE), Body::DYNAMIC);
    let mut join = |parent, collider: Collider, pivot, range: f32| {
        let child = world.add(collider, Body::DYNAMIC);
        world.add_joint(Joint::hinge(parent, child, pivot).limits(-range, range).motor(0.0, 3e5));
        child
    };
    join(torso, disc(hips - vec2(0.0, 52.0), 11.0, SKIN), hips - vec2(0.0, 40.0), 0.6);
    for side in [-1.0, 1.0] {
        let arm = (vec2(11.0, -32.0), vec2(17.0, 10.0), [BLUE, SKIN], 1.8);
        let leg = (vec2(6.0, 7.0), vec2(4.0, 23.0), [RUBBER; 2], 1.0);
        for (root, bone, colors, range) in [arm, leg] {
            let [top, middle, end] =
                [0.0, 1.0, 2.0].map(|i| hips + (root + bone * i) * vec2(side, 1.0));
            let upper = join(torso, limb(top, middle, 4.5, colors[0]), top, range);
            join(upper, limb(middle, end, 4.0, colors[1]), middle, range);
        }
    }
    torso
}

impl Yard {
    pub fn new() -> Self {
        let mut world = World::new(vec2(0.0, 980.0));
        // The land, with a gorge in the middle and a pit for the lift.
        let land = [
            (-99, -900),
            (0, -900),
            (0, 480),
            (190, 480),
            (270, 455),
            (320, 455),
            (350, 600),
            (590, 600),
            (620, 455),
            (670, 455),
            (760, 490),
            (990, 490),
            (990, 502),
            (1120, 502),
            (1120, -900),
            (1220, -900),
            (1220, 720),
            (-99, 720),
        ];
        let ground = solid(&mut world, Vec2::ZERO, &land, EARTH, Body::STATIC.friction(0.9));
        world.add(block(vec2(560.0, -950.0), vec2(1400.0, 100.0), EARTH), Body::STATIC);
        let (car, axles) = car(&mut world, vec2(90.0, 448.0));
        bridge(&mut world, ground, vec2(320.0, 460.0), 12);
        chain(&mut world, ground, vec2(800.0, 110.0));

        // A ball on a rope, which snaps with a good tug.
        let ball = world.add(disc(vec2(340.0, 220.0), 18.0, RED), Body::DYNAMIC.restitution(0.6));
        let rope = Joint::rope(ground, ball, vec2(440.0, 110.0), vec2(352.0, 207.0), 135.0);
        world.add_joint(rope.collide().breaks_at(1e7, f32::INFINITY));
        // The doll drops onto a seat that hangs from two springs.
        let doll = doll(&mut world, vec2(170.0, 190.0));
        let seat = world.add(block(vec2(170.0, 262.0), vec2(170.0, 20.0), WOOD), Body::DYNAMIC);
        for x in [100.0, 240.0] {
            world.add_joint(
                Joint::distance(ground, seat, vec2(x, 110.0), vec2(x, 254.0))
                    .spring(1.5, 0.1)
                    .collide(),
            );
        }
        world.add(block(vec2(480.0, 104.0), vec2(760.0, 12.0), IRON), Body::STATIC.mask(0));

        // A tower of light crates to drive into, and the lift.
        for (column, row) in (0..10).map(|i| (i % 2, i / 2)) {
            let at = vec2(860.0 + 31.0 * column as f32, 475.0 - 30.0 * row as f32);
            world.add(block(at, Vec2::splat(30.0), WOOD), Body::DYNAMIC.density(0.2));
        }
        let at = vec2(1055.0, 496.0);
        let platform = world.add(block(at, vec2(126.0, 12.0), BLUE), Body::DYNAMIC);
        let lift =
            world.add_joint(Joint::slider(ground, platform, at, Vec2::NEG_Y).limits(0.0, 260.0));
        Self { world, car, doll, axles, lift, hand: None }
    }

    /// Takes hold of the loose body at `point`, if there is one.
    pub fn grab(&mut self, point: Vec2) {
        self.let_go();
        let under = self.world.scene().overlap_shape(&Shape::new_circle(6.0), point, ALL_LAYERS);
        let is_loose = |&id: &ColliderId| {
            self.world.get(id).is_some_and(|body| body.kind == BodyKind::Dynamic)
        };
        if let Some(id) = under.into_iter().find(is_loose) {
            self.hand =
                Some(self.world.add_joint(Joint::mouse(id, point, 4e7).anchor_spring(8.0, 1.0)));
        }
    }

    pub fn let_go(&mut self) {
        if let Some(hand) = self.hand.take() {
            self.world.remove_joint(hand);
        }
    }

    /// `drive` runs from -1 to 1.
    pub fn step(&mut self, pointer: Vec2, drive: f32, raise_lift: bool, dt: f32) {
        if let Some(hand) = self.hand {
            self.world
                .modify_joint(hand, |joint| joint.anchors[0] = pointer.clamp(Vec2::ZERO, SIZE));
        }
        for &axle in &self.axles {
            let torque = if drive == 0.0 { 3e6 } else { 1.6e7 };
            self.world.modify_joint(axle, |joint| *joint = joint.motor(24.0 * drive, torque));
        }
        let speed = if raise_lift { 160.0 } else { -160.0 };
        self.world.modify_joint(self.lift, |joint| *joint = joint.motor(speed, 2e7));
        self.world.simulate(dt);
    }
}
