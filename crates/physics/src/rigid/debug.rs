//! A picture of a world, as coloured lines.

use super::{BodyKind, World};
use crate::Segment;
use glam::{Vec2, vec2};

const STATIC: u32 = 0x7fd18b;
const KINEMATIC: u32 = 0x6fa8ff;
const DYNAMIC: u32 = 0xffb3c7;
const ASLEEP: u32 = 0x8d93a5;
const SENSOR: u32 = 0xe8d8a0;
const JOINT: u32 = 0x4de3e0;
const CONTACT: u32 = 0xff5040;

impl World {
    /// Calls `line` with the ends and the colour, as `0xRRGGBB`, of lines that show every collider,
    /// joint and contact. In the engine that is:
    ///
    /// ```text
    /// world.debug_draw(|a, b, rgb| _ = frame.line(a, b).color(Color::hex(rgb)));
    /// ```
    ///
    /// Static colliders are green, kinematic ones blue, dynamic ones pink or, asleep, grey, and
    /// sensors sand. Joints are cyan. A contact is a red cross with its normal.
    pub fn debug_draw(&self, mut line: impl FnMut(Vec2, Vec2, u32)) {
        let size = 0.03 * self.meter;
        for (id, collider) in self.scene.iter() {
            let state = self.owner_state(id.index);
            let shape = &self.scene.slots[id.index as usize].shape;
            let color = match state.body.kind {
                _ if collider.sensor => SENSOR,
                BodyKind::Static => STATIC,
                BodyKind::Kinematic => KINEMATIC,
                BodyKind::Dynamic if state.awake => DYNAMIC,
                BodyKind::Dynamic => ASLEEP,
            };
            for Segment { a, b } in shape.outline() {
                line(a, b, color);
            }
            // A spoke shows a circle's angle.
            if let &[centre] = shape.points() {
                let spoke = self.states[id.index as usize].rotation * shape.radius();
                line(centre, centre + spoke, color);
            }
        }

        for (_, joint) in self.joints() {
            line(joint.anchors[0], joint.anchors[1], JOINT);
            for (body, anchor) in [joint.a, joint.b].into_iter().zip(joint.anchors) {
                let state = self.owner_state(body.index);
                if state.is_dynamic() && (joint.a != joint.b || anchor == joint.anchors[1]) {
                    line(state.centre, anchor, JOINT);
                }
                for corner in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                    line(anchor + corner * size, anchor + corner.perp() * size, JOINT);
                }
            }
        }

        for pair in self.pairs.iter().filter(|pair| pair.touching) {
            for at in pair.manifold.points().iter().map(|point| point.position) {
                line(at, at + pair.manifold.normal * (3.0 * size), CONTACT);
                for arm in [vec2(0.7, 0.7) * size, vec2(0.7, -0.7) * size] {
                    line(at - arm, at + arm, CONTACT);
                }
            }
        }
    }
}
