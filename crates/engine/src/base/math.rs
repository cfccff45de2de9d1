//! Functions that give the same bits on every platform, unlike the methods of `f32`.
//!
//! Use them for whatever feeds a game's state. Arithmetic, `sqrt` and all of [`glam`] are already
//! the same everywhere.

use std::f32::consts::{PI, TAU};

/// The sine of an angle in radians.
pub fn sin(angle: f32) -> f32 {
    libm::sinf(angle)
}

/// The cosine of an angle in radians.
pub fn cos(angle: f32) -> f32 {
    libm::cosf(angle)
}

/// The tangent of an angle in radians.
pub fn tan(angle: f32) -> f32 {
    libm::tanf(angle)
}

/// The angle whose sine is `x`, from -π/2 to π/2.
pub fn asin(x: f32) -> f32 {
    libm::asinf(x)
}

/// The angle whose cosine is `x`, from 0 to π.
pub fn acos(x: f32) -> f32 {
    libm::acosf(x)
}

/// The angle whose tangent is `x`, from -π/2 to π/2.
pub fn atan(x: f32) -> f32 {
    libm::atanf(x)
}

/// The angle of the point (`x`, `y`), from -π to π.
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

/// The angle that is `t` of the way from one to another, in radians, going the short way round.
///
/// The answer is not wrapped, so at `t` = 1 it may differ from `to` by whole turns.
pub fn lerp_angle(from: f32, to: f32, t: f32) -> f32 {
    // Whole turns change nothing, and more than half a turn is shorter the other way.
    let mut turn = (to - from) % TAU;
    if turn.abs() > PI {
        turn -= TAU.copysign(turn);
    }
    from + turn * t
}

/// e to the power of `x`.
pub fn exp(x: f32) -> f32 {
    libm::expf(x)
}

/// The natural logarithm.
pub fn ln(x: f32) -> f32 {
    libm::logf(x)
}

/// `base` to the power of `exponent`.
pub fn pow(base: f32, exponent: f32) -> f32 {
    libm::powf(base, exponent)
}
