//! The walls and the pieces, as bodies in a physics world.

use super::machines::GRAVITY;
use super::{Design, FENCE, FIELD, Kind, Level, Motion, TICK};
use engine::{Checksum, State};
use physics::{
    Body, Collider, ColliderId, ContactEvent, Hit, JointId, Result, Shape, Vec2, World, vec2,
};
use serde::{Deserialize, Serialize};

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
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board {
    pub(super) world: World,
    pub(super) back_wall: ColliderId,
    fence: ColliderId,
    /// A broken piece leaves a gap.
    pub(super) pieces: Vec<Option<Piece>>,
    bricks: usize,
}

impl Board {
    pub(super) fn new(level: &Level) -> Result<Self> {
        let hangs = level.pieces.iter().any(|(design, _)| design.motion == Motion::Hangs);
        let mut world = World::new(if hangs { GRAVITY } else { Vec2::ZERO });
        let mut edge = |from: Vec2, to: Vec2, layer| {
            let mut edge = Collider::new(Shape::segment(from, to)?).layers(layer).tag(EDGE);
            edge.one_way = (layer == layer::SHIELD).then_some(Vec2::Y);
            world.insert(edge, Body::STATIC)
        };
        let side = FIELD.x / 2.0;
        for x in [-side, side] {
            edge(vec2(x, -100.0), vec2(x, FIELD.y), layer::WALL)?;
        }
        let mut across = |y, layer| edge(vec2(-side, y), vec2(side, y), layer);
        let fence = across(FENCE, layer::FENCE)?;
        across(SHIELD_Y, layer::SHIELD)?;
        let back_wall = across(FIELD.y, layer::WALL)?;

        let mut pieces = Vec::new();
        for (&(design, position), place) in level.pieces.iter().zip(0..) {
            let tag = if design.breaks() { place | BREAKS } else { place };
            let collider = design.collider(position)?.layers(layer::PIECE).tag(tag);
            let id = world.insert(collider, body(&design))?;
            if let Some(mass) = design.mass {
                // At the first density of 1, its mass is its area.
                let area = world.mass(id).unwrap_or(1.0);
                world.edit(id, |_, body| body.density = mass as f32 / area)?;
            }
            let Design { hits, angle, .. } = design;
            pieces.push(Some(Piece {
                design,
                hits,
                position,
                angle,
                before: position,
                angle_before: angle,
                cord: None,
                home: position,
                struck: None,
                id,
                joint: None,
            }));
        }
        let bricks = level.pieces.iter().filter(|(design, _)| design.breaks()).count();
        let mut board = Self { world, back_wall, fence, pieces, bricks };
        for place in 0..board.pieces.len() {
            board.join(place)?;
        }
        Ok(board)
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
        self.bricks -= usize::from(piece.design.breaks());
        Some(piece)
    }

    /// The hanging pieces that came down on the fence in the last step.
    pub(super) fn fallen(&self) -> Vec<ColliderId> {
        let on_fence = self.world.events().iter().filter_map(|event| match event {
            ContactEvent::Began(contact) if contact.a == self.fence => Some(contact.b),
            ContactEvent::Began(contact) if contact.b == self.fence => Some(contact.a),
            _ => None,
        });
        let hangs = |piece: &Piece| piece.design.motion == Motion::Hangs;
        on_fence.filter(|&id| self.piece(id).is_some_and(hangs)).collect()
    }

    /// Moves the bodies on to a tick of the level, and gives those that knocked hard against something.
    pub(super) fn step(&mut self, tick: u32) -> Result<Vec<ColliderId>> {
        for piece in self.pieces.iter().flatten().filter(|piece| piece.design.mass.is_some()) {
            if self.world.get(piece.id).is_some_and(|body| body.velocity.length() > FASTEST) {
                self.world.edit(piece.id, |_, body| {
                    body.velocity = body.velocity.clamp_length_max(FASTEST)
                })?;
            }
        }
        self.drive(tick)?;
        self.world.step(TICK)?;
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
        let knocks = self.world.events().iter().filter_map(|event| match event {
            ContactEvent::Began(contact) if contact.speed > HARD_KNOCK => {
                Some([contact.a, contact.b])
            }
            _ => None,
        });
        Ok(knocks
            .filter(|pair| pair.iter().all(|&id| self.piece(id).is_some()))
            .filter(|&pair| !self.are_linked(pair))
            .flatten()
            .collect())
    }

    fn place(&self, id: ColliderId) -> Option<usize> {
        let collider = self.world.scene().get(id)?;
        (collider.layers == layer::PIECE).then_some((collider.tag % BREAKS) as usize)
    }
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
            if let Some(body) = piece.design.mass.and_then(|_| self.world.get(piece.id)) {
                sum.add(&(piece.angle, body.velocity, body.spin, self.world.is_asleep(piece.id)));
            } else if piece.design.motion.is_driven() {
                sum.add(&piece.angle);
            }
        }
    }
}
