//! The pieces that move by themselves or on a joint: turning bars, moving rows, gates and chains.

use super::board::layer;
use super::{Board, Design, FIELD, Motion, Piece, SECOND};
use engine::math;
use physics::{ColliderId, Hit, Joint, Vec2, vec2};
use std::f32::consts::TAU;

/// Pulls what hangs towards the paddle, in units a second squared.
pub(super) const GRAVITY: Vec2 = vec2(0.0, -520.0);

/// How far a gate opens either way, in radians. It is a little over a right angle.
const GATE_SWING: f32 = 1.75;
/// The spring that shuts it, in swings a second, and its damping ratio. Both count the inertia about
/// the gate's centre. That about its hinge is four times as much, which halves them: it flaps.
const GATE_HERTZ: f32 = 1.1;
const GATE_DAMPING: f32 = 0.9;
/// A ball pushes on through a gate of up to this mass, and bounces off a heavier one.
const LIGHT_GATE: u32 = 3;
/// It also bounces if its lever about the hinge is shorter than this, or if the gate comes at it
/// faster than this many units a second.
const LEAST_LEVER: f32 = 14.0;
const ONCOMING: f32 = 150.0;

/// A cord is tied this far inside a piece, so that even one between neighbours has some length.
const KNOT: f32 = 4.0;

/// The step at which a path is tried against a piece. The thinnest is 14 across.
const PROBE: f32 = 2.0;

/// A light gate, as it stands in this tick.
pub(super) struct Gate {
    id: ColliderId,
    hinge: Vec2,
    /// How far it is open and how fast it turns, both anticlockwise.
    open: f32,
    spin: f32,
}

impl Gate {
    /// Whether a hit is on this gate, and would swing it out of the ball's way.
    pub fn yields_to(&self, hit: &Hit) -> bool {
        // The torque of a unit push against the normal. Times the spin, it is also the speed at
        // which that point of the gate draws back.
        let lever = (hit.point - self.hinge).perp_dot(-hit.normal);
        hit.collider == self.id
            && lever.abs() > LEAST_LEVER
            && self.open * lever.signum() < GATE_SWING - 0.2
            && self.spin * lever > -ONCOMING
    }
}

impl Board {
    /// Gives a gate its hinge, and a hanging piece its cord. All pieces must be in the world.
    pub(super) fn join(&mut self, place: usize) {
        let Some(piece) = self.pieces[place] else { return };
        let joint = if let Some(hinge) = piece.hinge() {
            Joint::hinge(self.back_wall, piece.id, hinge)
                .limits(-GATE_SWING, GATE_SWING)
                .spring(GATE_HERTZ, GATE_DAMPING)
        } else if piece.design.motion == Motion::Hangs {
            self.cord_for(&piece)
        } else {
            return;
        };
        let joint = Some(self.world.add_joint(joint.collide()));
        let cord = self.cord(&Piece { joint, ..piece });
        self.pieces[place] = Some(Piece { joint, cord, ..piece });
    }

    /// A rope from the top of a piece to whatever is straight above its centre.
    fn cord_for(&self, piece: &Piece) -> Joint {
        let scene = self.world.scene();
        let up = Vec2::Y * FIELD.y;
        // One ray goes up to find the support, and another comes back down to find the piece's top.
        let above =
            scene.raycast_filtered(piece.position, up, layer::PIECE, |id, _| id != piece.id);
        let (support, underside) = match above {
            Some(hit) => (hit.collider, hit.point),
            None => (self.back_wall, piece.position.with_y(FIELD.y)),
        };
        let top = scene.raycast_filtered(underside, -up, layer::PIECE, |id, _| id == piece.id);
        let lower = top.map_or(piece.position, |hit| hit.point - Vec2::Y * KNOT);
        let upper = match self.piece(support) {
            // On the rim of a turning piece the cord would be wound up, so it is tied to the axle.
            Some(it) if matches!(it.design.motion, Motion::Turns(_)) => it.position,
            _ => underside + Vec2::Y * KNOT,
        };
        Joint::rope(support, piece.id, upper, lower, upper.distance(lower))
    }

    /// The two ends of the cord that a piece hangs by, unless that has been cut.
    pub(super) fn cord(&self, piece: &Piece) -> Option<[Vec2; 2]> {
        if piece.design.motion != Motion::Hangs {
            return None;
        }
        Some(self.world.joint(piece.joint?)?.anchors)
    }

    /// Whether one of two pieces hangs from the other.
    pub(super) fn are_linked(&self, [a, b]: [ColliderId; 2]) -> bool {
        let hangs_from = |lower, upper| {
            let joint = self.piece(lower).and_then(|piece| self.world.joint(piece.joint?));
            joint.is_some_and(|joint| joint.a == upper)
        };
        hangs_from(a, b) || hangs_from(b, a)
    }

    /// Sends each piece that turns or slides to where it is due at a tick of the level.
    pub(super) fn drive(&mut self, tick: u32) {
        for piece in self.pieces.iter().flatten().filter(|piece| piece.design.motion.is_driven()) {
            let (offset, angle) = pose(&piece.design, tick);
            self.world.set_target_transform(piece.id, piece.home + offset, angle);
        }
    }

    /// Whether a point that went straight along `path` in the last tick went through a moving piece,
    /// other than one that breaks if it is `piercing`.
    pub(super) fn is_crossed(&self, [from, to]: [Vec2; 2], piercing: bool) -> bool {
        for piece in self.pieces() {
            if !piece.moves() || (piercing && piece.design.breaks()) {
                continue;
            }
            // The piece has moved too, so the path is taken as it looks from the piece.
            let turn = Vec2::from_angle(piece.angle - piece.angle_before);
            let from = turn.rotate(from - piece.before);
            let to = to - piece.position;
            let design = Design { angle: piece.angle, ..piece.design };

            // A path that ends further from the piece than it is long cannot have touched it.
            let length = from.distance(to);
            if design.distance(to) < length {
                let steps = (length / PROBE).ceil();
                let is_inside = |step| design.distance(from.lerp(to, step as f32 / steps)) <= 0.0;
                if (1..steps as u32).any(is_inside) {
                    return true;
                }
            }
        }
        false
    }

    /// The gates that a ball can push through.
    pub(super) fn light_gates(&self) -> Vec<Gate> {
        self.pieces().filter_map(|piece| self.light_gate(piece)).collect()
    }

    fn light_gate(&self, piece: &Piece) -> Option<Gate> {
        if piece.design.mass? > LIGHT_GATE {
            return None;
        }
        Some(Gate {
            id: piece.id,
            hinge: piece.hinge()?,
            open: self.world.joint_reading(piece.joint?)?.position,
            spin: self.world.get(piece.id)?.spin,
        })
    }
}

/// How far a driven piece is from where it began, and its angle. Both follow from the whole number
/// of ticks within one cycle, so a row keeps its shape however long it runs.
fn pose(design: &Design, tick: u32) -> (Vec2, f32) {
    match design.motion {
        Motion::Turns(rate) => {
            // Degrees a second, times ticks, are sixtieths of a degree.
            let sixtieths = i64::from(rate) * i64::from(tick) % i64::from(360 * SECOND);
            (Vec2::ZERO, design.angle + (sixtieths as f32 / SECOND as f32).to_radians())
        }
        Motion::Slides(.., period) => {
            // Simple harmonic motion, which slows towards either end.
            let cycle = period * SECOND;
            let phase = (tick % cycle) as f32 / cycle as f32 * TAU;
            (design.motion.travel() * (1.0 - math::cos(phase)) / 2.0, design.angle)
        }
        _ => (Vec2::ZERO, design.angle),
    }
}
