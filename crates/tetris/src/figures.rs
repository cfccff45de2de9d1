//! Numbers as the player reads them.

use crate::rules::SECOND;
use std::fmt::{Display, from_fn};

/// Such as `12,400`.
pub fn points(value: u64) -> impl Display {
    engine::thousands(value as i64)
}

/// Such as `1:05`.
pub fn clock(ticks: u32) -> impl Display {
    engine::stopwatch(ticks as f32 / SECOND as f32)
}

/// Such as `1:05.37`.
pub fn stopwatch(ticks: u32) -> impl Display {
    from_fn(move |f| write!(f, "{:.2}", clock(ticks)))
}

/// Such as `167 ms`. Adding half of the divisor rounds to the nearest.
pub fn milliseconds(ticks: u32) -> impl Display {
    from_fn(move |f| write!(f, "{} ms", (ticks * 1000 + SECOND / 2) / SECOND))
}
