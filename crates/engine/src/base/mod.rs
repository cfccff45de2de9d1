//! Plain values that every other module uses. Nothing here knows a device.

pub(crate) mod checksum;
pub(crate) mod color;
pub(crate) mod error;
pub(crate) mod handle;
pub(crate) mod map;
pub(crate) mod rect;
pub(crate) mod rng;
pub mod trig;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use std::time::{Instant, SystemTime};
#[cfg(target_arch = "wasm32")]
pub(crate) use web_time::{Instant, SystemTime};
