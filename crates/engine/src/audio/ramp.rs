//! A number on its way to a target.

/// Moves in a straight line. The game advances its copy by ticks and a mixer its own by blocks, so
/// one command serves for a whole fade.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Ramp {
    /// A long fade's steps are too small for `f32`.
    value: f64,
    target: f32,
    seconds_left: f64,
}

impl Ramp {
    pub fn new(value: f32) -> Self {
        Self { value: value.into(), target: value, seconds_left: 0.0 }
    }

    pub fn value(&self) -> f32 {
        self.value as f32
    }

    /// Sets out for `target`, unless it is bound there already.
    pub fn aim(&mut self, target: f32, seconds: f32) {
        if target != self.target {
            self.target = target;
            self.seconds_left = seconds.into();
            self.advance(0.0);
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        if seconds >= self.seconds_left {
            *self = Self::new(self.target);
        } else {
            self.value += (f64::from(self.target) - self.value) * seconds / self.seconds_left;
            self.seconds_left -= seconds;
        }
    }
}
