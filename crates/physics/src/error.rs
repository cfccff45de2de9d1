//! Checks on input, so that no NaN ever enters a scene.
//!
//! Inside the crate, every check gives a [`Result`]. The calls that build from outside data hand it
//! on. The calls that a game makes in a tick turn it into a panic, with [`OrPanic`].

use glam::Vec2;
use std::fmt;

/// The largest magnitude accepted. Its square and cube are still finite in `f32`.
pub(crate) const LIMIT: f32 = 1e12;

/// Why a call was refused. A refused call changes nothing. The calls that return no `Result` panic
/// with the same message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The named value is NaN, infinite or beyond ±10¹².
    NotFinite(&'static str),
    /// The named value is below zero.
    Negative(&'static str),
    /// The named value is zero or less.
    NotPositive(&'static str),
    /// The points are not the corners of a convex polygon, in order.
    NotConvex,
    /// A polygon has more than [`Shape::MAX_POINTS`](crate::Shape::MAX_POINTS) corners.
    TooManyPoints,
    /// A dynamic body has no area, or a mass too small or too great to compute with.
    BadMass,
    /// Only a kinematic body can be moved to a target.
    NotKinematic,
    /// The collider was removed.
    Removed,
    /// An outline has no area, or touches or crosses itself.
    BadOutline,
    /// A body was to be made of no colliders.
    NoColliders,
    /// The joint was removed, or broke.
    JointRemoved,
    /// A joint cannot be as asked, for the reason given.
    BadJoint(&'static str),
}

/// The result of a call that may be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotFinite(name) => write!(f, "{name} must be a number within ±{LIMIT:e}"),
            Self::Negative(name) => write!(f, "{name} must not be negative"),
            Self::NotPositive(name) => write!(f, "{name} must be above zero"),
            Self::NotConvex => f.write_str(
                "a polygon must be convex and have an area; see `Shape::concave` for others",
            ),
            Self::TooManyPoints => write!(
                f,
                "a polygon has at most {} corners; `Shape::concave` splits bigger ones",
                crate::Shape::MAX_POINTS
            ),
            Self::BadMass => f.write_str(
                "a dynamic body needs a mass between 1e-12 and 1e12; change its size or density",
            ),
            Self::NotKinematic => {
                f.write_str("only a kinematic body has a target; push this one, or edit its place")
            }
            Self::Removed => f.write_str("the collider was removed; drop its id"),
            Self::BadOutline => {
                f.write_str("an outline must enclose an area, and must not touch or cross itself")
            }
            Self::NoColliders => f.write_str("a body needs at least one collider"),
            Self::JointRemoved => f.write_str("the joint was removed or broke; drop its id"),
            Self::BadJoint(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for Error {}

/// Treats a refusal as a mistake in the program. The panic points at the game's own line.
pub(crate) trait OrPanic<T> {
    fn or_panic(self) -> T;

    /// Gives `None` for a stale id. Bodies are removed and joints break in ordinary play, so a
    /// game may well hold such an id for a tick longer.
    fn or_panic_unless_removed(self) -> Option<T>;
}

impl<T> OrPanic<T> for Result<T> {
    #[inline]
    #[track_caller]
    fn or_panic(self) -> T {
        match self {
            Ok(value) => value,
            Err(error) => panic_with(error),
        }
    }

    #[inline]
    #[track_caller]
    fn or_panic_unless_removed(self) -> Option<T> {
        match self {
            Ok(value) => Some(value),
            Err(Error::Removed | Error::JointRemoved) => None,
            Err(error) => panic_with(error),
        }
    }
}

#[cold]
#[track_caller]
fn panic_with(error: Error) -> ! {
    panic!("physics: {error}")
}

#[inline]
pub(crate) fn finite(name: &'static str, value: f32) -> Result<()> {
    if value.abs() <= LIMIT { Ok(()) } else { Err(Error::NotFinite(name)) }
}

#[inline]
pub(crate) fn finite_vector(name: &'static str, value: Vec2) -> Result<()> {
    finite(name, value.x).and(finite(name, value.y))
}

#[inline]
pub(crate) fn not_negative(name: &'static str, value: f32) -> Result<()> {
    finite(name, value)?;
    if value >= 0.0 { Ok(()) } else { Err(Error::Negative(name)) }
}

/// Also refuses values so small that dividing by them would overflow.
#[inline]
pub(crate) fn positive(name: &'static str, value: f32) -> Result<()> {
    finite(name, value)?;
    if value >= 1.0 / LIMIT { Ok(()) } else { Err(Error::NotPositive(name)) }
}

/// Cuts a computed value off at the limit of what may be put in. Overflow gives 0.
#[inline]
pub(crate) fn bounded(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-LIMIT, LIMIT) }
}
