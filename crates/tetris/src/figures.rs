//! Numbers as the player reads them.

use crate::rules::SECOND;
use std::fmt::{Display, from_fn};

/// Such as `12,400`.
pub fn points(value: u64) -> impl Display {
    from_fn(move |f| {
        let groups = value.max(1).ilog10() / 3;
        write!(f, "{}", value / 1000_u64.pow(groups))?;
        (0..groups)
            .rev()
            .try_for_each(|group| write!(f, ",{:03}", value / 1000_u64.pow(group) % 1000))
    })
}

/// Such as `1:05`.
pub fn clock(ticks: u32) -> impl Display {
    from_fn(move |f| write!(f, "{}:{:02}", ticks / SECOND / 60, ticks / SECOND % 60))
}

/// Such as `1:05.37`.
pub fn stopwatch(ticks: u32) -> impl Display {
    from_fn(move |f| write!(f, "{}.{:02}", clock(ticks), ticks % SECOND * 100 / SECOND))
}

/// Such as `167 ms`.
pub fn milliseconds(ticks: u32) -> impl Display {
    from_fn(move |f| write!(f, "{} ms", (ticks * 1000 + SECOND / 2) / SECOND))
}
