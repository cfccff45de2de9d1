//! Easing curves.

use crate::math;
use std::f32::consts::TAU;

/// How a motion starts and ends.
///
/// ```
/// assert_eq!(engine::Ease::In.at(0.5), 0.125);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// Starts slowly.
    In,
    /// Ends slowly.
    Out,
    /// Starts and ends slowly.
    InOut,
    /// Overshoots by a tenth and comes back.
    Back,
    /// Swings about the end like a spring.
    Elastic,
    /// Falls to the end and bounces twice.
    Bounce,
}

impl Ease {
    /// How much of the way is covered after `t` of the time. It is exactly 0 up to a `t` of 0, and
    /// exactly 1 from 1 on.
    pub fn at(self, t: f32) -> f32 {
        let (cube, left) = (|x: f32| x * x * x, 1.0 - t);
        match self {
            _ if t <= 0.0 || t.is_nan() => 0.0,
            _ if t >= 1.0 => 1.0,
            Self::Linear => t,
            Self::In => cube(t),
            Self::Out => 1.0 - cube(left),
            Self::InOut if t < 0.5 => 4.0 * cube(t),
            Self::InOut => 1.0 - 4.0 * cube(left),
            Self::Back => 1.0 + left * left * (1.7 - 2.7 * left),
            Self::Elastic => 1.0 - cube(left) * left * math::cos(t * 3.0 * TAU),
            Self::Bounce => {
                // Parabolas under one gravity, each half as long as the one before. The fall is
                // half of the first, so in its units they peak at 0, 1.5 and 2.25, and end at 2.5.
                let time = t * 2.5;
                let (peak, half) = match time {
                    ..1.0 => (0.0, 1.0),
                    ..2.0 => (1.5, 0.5),
                    _ => (2.25, 0.25),
                };
                1.0 - half * half + (time - peak) * (time - peak)
            }
        }
    }
}
