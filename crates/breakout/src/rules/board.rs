//! The walls and the pieces, as bodies in a physics world.

use super::{Design, FENCE, FIELD, Level, TICK};
use engine::{Checksum, State};
use physics::{Body, Collider, ColliderId, ContactEvent, Hit, Result, Shape, Vec2, World, vec2};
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
    /// The tick of the level at which it was last struck.
    pub struck: Option<u32>,
    id: ColliderId,
}

/// Everything that a ball can hit but the paddle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board {
    pub(super) world: World,
    pub(super) back_wall: ColliderId,
    /// A broken piece leaves a gap.
    pieces: Vec<Option<Piece>>,
    bricks: usize,
}

impl Board {
    pub(super) fn new(level: &Level) -> Result<Self> {
        let mut world = World::new(Vec2::ZERO);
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
        across(FENCE, layer::FENCE)?;
        across(SHIELD_Y, layer::SHIELD)?;
        let back_wall = across(FIELD.y, layer::WALL)?;

        let mut pieces = Vec::new();
        for (&(design, position), place) in level.pieces.iter().zip(0..) {
            let tag = if design.breaks() { place | BREAKS } else { place };
            let collider = design.collider(position)?.layers(layer::PIECE).tag(tag);
            let id = match design.mass {
                Some(mass) => insert_loose(&mut world, collider, mass as f32)?,
                None => world.insert(collider, Body::STATIC)?,
            };
            let Design { hits, angle, .. } = design;
            pieces.push(Some(Piece {
                design,
                hits,
                position,
                angle,
                before: position,
                struck: None,
                id,
            }));
        }
        let bricks = level.pieces.iter().filter(|(design, _)| design.breaks()).count();
        Ok(Self { world, back_wall, pieces, bricks })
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
        self.world.remove(id);
        self.bricks -= 1;
        self.pieces[place].take()
    }

    /// Moves the bodies on by a tick, and gives those that knocked hard against something.
    pub(super) fn step(&mut self) -> Result<Vec<ColliderId>> {
        for piece in self.pieces.iter().flatten().filter(|piece| piece.design.mass.is_some()) {
            if self.world.get(piece.id).is_some_and(|body| body.velocity.length() > FASTEST) {
                self.world.edit(piece.id, |_, body| {
                    body.velocity = body.velocity.clamp_length_max(FASTEST)
                })?;
            }
        }
        self.world.step(TICK)?;
        for piece in self.pieces.iter_mut().flatten().filter(|piece| piece.design.mass.is_some()) {
            if let Some(now) = self.world.scene().get(piece.id) {
                (piece.before, piece.position, piece.angle) =
                    (piece.position, now.position, now.angle);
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
            .flatten()
            .collect())
    }

    fn place(&self, id: ColliderId) -> Option<usize> {
        let collider = self.world.scene().get(id)?;
        (collider.layers == layer::PIECE).then_some((collider.tag % BREAKS) as usize)
    }
}

/// There is no gravity, so damping stands for the friction of the cloth.
fn insert_loose(world: &mut World, collider: Collider, mass: f32) -> Result<ColliderId> {
    let meets = layer::WALL | layer::PIECE | layer::FENCE;
    let id = world
        .insert(collider, Body::DYNAMIC.damping(1.8).restitution(0.5).friction(0.2).mask(meets))?;
    // At the first density of 1, its mass is its area.
    let area = world.mass(id).unwrap_or(1.0);
    world.edit(id, |_, body| body.density = mass / area)?;
    Ok(id)
}

impl State for Board {
    fn feed(&self, sum: &mut Checksum) {
        for piece in self.pieces() {
            sum.add(&(piece.position.x, piece.position.y, piece.hits, piece.struck));
            if let Some(body) = piece.design.mass.and_then(|_| self.world.get(piece.id)) {
                sum.add(&(piece.angle, body.velocity, body.spin, self.world.is_asleep(piece.id)));
            }
        }
    }
}
