//! Plain values that every other module uses. Nothing here knows a device.
//!
//! [`rng`], [`checksum`] and [`math`] give the same bits on every platform, which replays rest on.
//! [`handle`] has the table behind a `Texture` or a `Sound`.

pub(crate) mod checksum;
pub(crate) mod color;
pub(crate) mod error;
pub(crate) mod handle;
pub(crate) mod map;
pub mod math;
pub(crate) mod profile;
pub(crate) mod rect;
pub(crate) mod rng;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use std::time::{Instant, SystemTime};
#[cfg(target_arch = "wasm32")]
pub(crate) use web_time::{Instant, SystemTime};

/// A `Debug` that gives only the name, so that a game which holds the type can derive its own.
macro_rules! opaque_debug {
    ($type:ident $(<$parameter:ident>)?) => {
        impl$(<$parameter>)? std::fmt::Debug for $type$(<$parameter>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($type)).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use opaque_debug;
