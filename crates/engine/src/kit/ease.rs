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
        let cube = |x: f32| x * x * x;
        let left = 1.0 - t;
        match self {
            _ if t <= 0.0 || t.is_nan() => 0.0,
            _ if t >= 1.0 => 1.0,
            Self::Linear => t,
            Self::In => cube(t),
            Self::Out => 1.0 - cube(left),
            // Two cubics, each squeezed into half of the time and the way: (2t)³ / 2 = 4t³.
            Self::InOut if t < 0.5 => 4.0 * cube(t),
            Self::InOut => 1.0 - 4.0 * cube(left),
            // Robert Penner's curve, 1 + s x² - (s + 1) x³ in the time left. With s = 1.7 it peaks
            // at 1.1.
            Self::Back => 1.0 + left * left * (1.7 - 2.7 * left),
            // Three swings, whose width falls with the fourth power of the time left.
            Self::Elastic => 1.0 - cube(left) * left * math::cos(t * 3.0 * TAU),
            Self::Bounce => {
                // A ball falls for 1 unit of time, and then bounces for 1 and for 0.5. So it is at
                // the top of an arc at 0, 1.5 and 2.25, and at rest at 2.5. From a top it falls by
                // the square of the time, and an arc that lasts 2 * half is half² high.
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
