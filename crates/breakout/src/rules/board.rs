//! The walls and the pieces, as bodies in a physics world.

use super::machines::GRAVITY;
use super::{Design, FENCE, FIELD, Kind, Level, Motion, TICK};
use engine::{Checksum, State};
use physics::{Body, Collider, ColliderId, ContactEvent, Hit, JointId, Shape, Vec2, World, vec2};

/// The collision layers.
pub(super) mod layer {
    pub const WALL: u32 = 1;
    pub const PIECE: u32 = 2;
    pub const PADDLE: u32 = 4;
    /// Balls meet it only while the power-up lasts.
    pub const SHIELD: u32 = 8;
    /// Only loose pieces meet it.
    pub const FENCE: u32 = 16;
}

/// A piece's tag is its place in the board's list, with this bit set if it breaks.
const BREAKS: u64 = 1 << 32;
/// The tag of the walls and the shield.
const EDGE: u64 = 1 << 33;

/// The height of the shield above the bottom of the field.
pub const SHIELD_Y: f32 = 12.0;
/// A loose piece that meets another faster than this damages both, in units a second.
const HARD_KNOCK: f32 = 110.0;
/// Blasts add up, and a piece that flew faster than this would be seen to sink into what it hit.
const FASTEST: f32 = 750.0;

/// A piece in play.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece {
    /// What it was when whole.
    pub design: Design,
    /// The hit points that it has left.
    pub hits: u32,
    /// Its centre.
    pub position: Vec2,
    /// Anticlockwise, in radians.
    pub angle: f32,
    /// Its centre a tick ago.
    pub before: Vec2,
    /// Its angle a tick ago.
    pub angle_before: f32,
    /// The upper and the lower end of the cord that it hangs by.
    pub cord: Option<[Vec2; 2]>,
    /// Its centre when the level began.
    pub home: Vec2,
    /// The tick of the level at which it was last struck.
    pub struck: Option<u32>,
    pub(super) id: ColliderId,
    pub(super) joint: Option<JointId>,
}

impl Piece {
    /// Where its hinge is, if it is a gate.
    pub fn hinge(&self) -> Option<Vec2> {
        Some(self.home + self.design.hinge()?)
    }

    pub(super) fn moves(&self) -> bool {
        self.design.mass.is_some() || self.design.motion.is_driven()
    }
}

/// Everything that a ball can hit but the paddle.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub struct Board {
    pub(super) world: World,
    pub(super) back_wall: ColliderId,
    fence: ColliderId,
    /// A broken piece leaves a gap.
    pub(super) pieces: Vec<Option<Piece>>,
    bricks: usize,
}

impl Board {
    pub(super) fn new(level: &Level) -> Self {
        // The table lies flat, so only what hangs feels any gravity.
        let hangs = level.pieces.iter().any(|(design, _)| design.motion == Motion::Hangs);
        let mut world = World::new(if hangs { GRAVITY } else { Vec2::ZERO });

        // The side walls reach below the field, so that a ball cannot slip round their ends.
        let side = FIELD.x / 2.0;
        for x in [-side, side] {
            world.add(edge(vec2(x, -100.0), vec2(x, FIELD.y), layer::WALL), Body::STATIC);
        }
        let across = |y, layer| edge(vec2(-side, y), vec2(side, y), layer);
        let fence = world.add(across(FENCE, layer::FENCE), Body::STATIC);
        world.add(across(SHIELD_Y, layer::SHIELD).one_way(Vec2::Y), Body::STATIC);
        let back_wall = world.add(across(FIELD.y, layer::WALL), Body::STATIC);

        let mut board = Self { world, back_wall, fence, pieces: Vec::new(), bricks: 0 };
        for &(design, position) in &level.pieces {
            board.add(design, position);
        }
        // A piece may hang from any other, so the joints come last.
        for place in 0..board.pieces.len() {
            board.join(place);
        }
        board
    }

    fn add(&mut self, design: Design, position: Vec2) {
        let mut tag = self.pieces.len() as u64;
        if design.breaks() {
            tag |= BREAKS;
            self.bricks += 1;
        }
        let collider = design.collider(position).layers(layer::PIECE).tag(tag);
        let id = self.world.add(collider, body(&design));
        if let Some(mass) = design.mass {
            // At the first density of 1, its mass is its area.
            let area = self.world.mass(id).unwrap_or(1.0);
            self.world.modify(id, |_, body| body.density = mass as f32 / area);
        }
        self.pieces.push(Some(Piece {
            design,
            hits: design.hits,
            position,
            angle: design.angle,
            before: position,
            angle_before: design.angle,
            cord: None,
            home: position,
            struck: None,
            id,
            joint: None,
        }));
    }

    /// The pieces that are left, solid ones included.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().flatten()
    }

    /// How many pieces are still to be broken.
    pub fn bricks(&self) -> usize {
        self.bricks
    }

    pub(super) fn breaks(hit: &Hit) -> bool {
        hit.tag & BREAKS != 0
    }

    pub(super) fn is_edge(hit: &Hit) -> bool {
        hit.tag == EDGE
    }

    /// The piece that a collider is, unless it is something else or has been broken.
    pub(super) fn piece(&self, id: ColliderId) -> Option<&Piece> {
        self.pieces[self.place(id)?].as_ref()
    }

    /// The lowest of the pieces that are still to be broken.
    pub(super) fn nearest_brick(&self) -> Option<ColliderId> {
        let bricks = self.pieces().filter(|piece| piece.design.breaks());
        bricks.min_by(|a, b| a.position.y.total_cmp(&b.position.y)).map(|piece| piece.id)
    }

    /// Takes hit points from a piece, removes it if it has none left, and gives what became of it.
    pub(super) fn strike(&mut self, id: ColliderId, damage: u32, now: u32) -> Option<Piece> {
        let place = self.place(id)?;
        let piece = self.pieces[place].as_mut()?;
        piece.struck = Some(now);
        if piece.design.breaks() {
            piece.hits = piece.hits.saturating_sub(damage);
        }
        if piece.hits > 0 {
            return Some(*piece);
        }
        self.remove(id)
    }

    /// Takes a piece off the table, even a solid one.
    pub(super) fn remove(&mut self, id: ColliderId) -> Option<Piece> {
        let place = self.place(id)?;
        let piece = self.pieces[place].take()?;
        self.world.remove(id);
        if piece.design.breaks() {
            self.bricks -= 1;
        }
        debug_assert_eq!(self.bricks, self.pieces().filter(|it| it.design.breaks()).count());
        Some(piece)
    }

    /// The hanging pieces that came down on the fence in the last step.
    pub(super) fn fallen(&self) -> Vec<ColliderId> {
        let mut fallen = Vec::new();
        for event in self.world.events() {
            let id = match event {
                ContactEvent::Began(contact) if contact.a == self.fence => contact.b,
                ContactEvent::Began(contact) if contact.b == self.fence => contact.a,
                _ => continue,
            };
            if self.piece(id).is_some_and(|piece| piece.design.motion == Motion::Hangs) {
                fallen.push(id);
            }
        }
        fallen
    }

    /// Moves the bodies on to a tick of the level, and gives those that knocked hard against something.
    pub(super) fn step(&mut self, tick: u32) -> Vec<ColliderId> {
        self.limit_speeds();
        self.drive(tick);
        self.world.simulate(TICK);
        self.follow_bodies();
        self.hard_knocks()
    }

    fn limit_speeds(&mut self) {
        for piece in self.pieces.iter().flatten().filter(|piece| piece.design.mass.is_some()) {
            if self.world.get(piece.id).is_some_and(|body| body.velocity.length() > FASTEST) {
                self.world.modify(piece.id, |_, body| {
                    body.velocity = body.velocity.clamp_length_max(FASTEST);
                });
            }
        }
    }

    /// Copies the new place of each piece that moves from the world, and keeps the old one for drawing.
    fn follow_bodies(&mut self) {
        for place in 0..self.pieces.len() {
            if let Some(piece) = self.pieces[place].as_ref().filter(|piece| piece.moves())
                && let Some(now) = self.world.scene().get(piece.id)
            {
                self.pieces[place] = Some(Piece {
                    before: piece.position,
                    angle_before: piece.angle,
                    position: now.position,
                    angle: now.angle,
                    cord: self.cord(piece),
                    ..*piece
                });
            }
        }
    }

    /// Both pieces of each pair that met fast in the last step. Links of one chain do each other no harm.
    fn hard_knocks(&self) -> Vec<ColliderId> {
        let mut knocked = Vec::new();
        for event in self.world.events() {
            if let ContactEvent::Began(contact) = event
                && contact.speed > HARD_KNOCK
                && self.piece(contact.a).is_some()
                && self.piece(contact.b).is_some()
                && !self.are_linked([contact.a, contact.b])
            {
                knocked.extend([contact.a, contact.b]);
            }
        }
        knocked
    }

    /// Where a collider is in the list of pieces, if it is one.
    fn place(&self, id: ColliderId) -> Option<usize> {
        let collider = self.world.scene().get(id)?;
        if collider.layers == layer::PIECE { Some((collider.tag & !BREAKS) as usize) } else { None }
    }
}

fn edge(from: Vec2, to: Vec2, layer: u32) -> Collider {
    Collider::new(Shape::new_segment(from, to)).layers(layer).tag(EDGE)
}

fn body(design: &Design) -> Body {
    let meets = layer::WALL | layer::PIECE | layer::FENCE;
    let free = Body::DYNAMIC.restitution(0.5).friction(0.2).mask(meets);
    let body = match design.motion {
        Motion::Still if design.mass.is_none() => Body::STATIC,
        // It lies flat, so damping stands for the friction of the cloth.
        Motion::Still => free.damping(1.8).gravity_scale(0.0),
        Motion::Turns(_) | Motion::Slides(..) => Body::KINEMATIC,
        Motion::HingedLeft | Motion::HingedRight => free.gravity_scale(0.0),
        Motion::Hangs => free.damping(0.4),
    };
    if design.kind == Kind::Bumper { body.restitution(1.0) } else { body }
}

impl State for Board {
    fn feed(&self, sum: &mut Checksum) {
        for piece in self.pieces() {
            sum.add(&(piece.position.x, piece.position.y, piece.hits, piece.struck));
            if piece.design.mass.is_some()
                && let Some(body) = self.world.get(piece.id)
            {
                sum.add(&(piece.angle, body.velocity, body.spin, self.world.is_asleep(piece.id)));
            } else if piece.design.motion.is_driven() {
                sum.add(&piece.angle);
            }
        }
    }
}
