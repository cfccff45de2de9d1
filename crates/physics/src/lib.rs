#![doc = include_str!("../README.md")]

mod bitset;
mod deprecated;
mod error;
mod geometry;
mod rigid;
mod roomy;
mod scene;

pub use error::{Error, Result};
pub use geometry::{Intersection, Segment, Shape, crossings, reflect};
pub use glam::{Vec2, vec2};
pub use rigid::{Body, BodyKind, Contact, ContactEvent, World};
pub use rigid::{Joint, JointId, JointKind, JointMotor, JointReading, JointSpring};
pub use scene::{ALL_LAYERS, Ball, Bounced, Character, Collider, ColliderId, Hit, Response, Scene};
pub use scene::{BallContact, BouncedTogether};

/// Keeps the manual's examples compiling and passing.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/physics.md")]
struct Manual;
