//! What happened in a tick, for the sounds and the sparks.

use super::{Capsule, Piece};
use physics::Vec2;

/// Something that the player should see or hear. A bare point is where it happened.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "checkpoints", derive(serde::Serialize, serde::Deserialize))]
pub enum Event {
    /// A ball left the paddle that held it.
    Served(Vec2),
    /// A ball met the paddle.
    Returned(Vec2),
    /// A ball met a wall or the shield.
    Bounced(Vec2),
    /// Two balls met.
    Met(Vec2),
    /// A bumper kicked a ball.
    Bumped(Piece),
    /// A ball went out at the bottom.
    Dropped(Vec2),
    /// A trapped ball was taken back to the paddle.
    Recalled(Vec2),
    /// A piece was hit, and is still there.
    Struck {
        /// The piece, after the hit.
        piece: Piece,
        /// Where it was hit.
        point: Vec2,
    },
    /// A piece broke.
    Broke {
        /// The piece, as it last was.
        piece: Piece,
        /// What it scored.
        points: u32,
        /// How many broke before it since a ball last met the paddle.
        streak: u32,
    },
    /// An explosive piece went off.
    Exploded {
        /// Where it was.
        centre: Vec2,
        /// How far the damage reached.
        radius: f32,
    },
    /// Lightning struck a brick.
    Lightning(Vec2),
    /// The laser fired.
    Fired(Vec2),
    /// The paddle caught a power-up.
    Collected(Capsule),
    /// In Classic, a ball reached the back wall and the paddle halved.
    Halved,
    /// The last ball was dropped.
    LifeLost,
    /// The last brick broke.
    Cleared,
}
