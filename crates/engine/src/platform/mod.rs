//! The window and the devices: winit and gilrs end here.
//!
//! Start at `app`, which is winit's event loop, and go on to `window`, which feeds the driver.
//! `devices` and `pads` turn what the system reports into our events. Files named `page` or
//! `browser` are built only for the web.

mod app;
#[cfg(target_arch = "wasm32")]
pub(crate) mod browser;
mod cursor;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod devices;
mod keys;
#[cfg(feature = "gamepad")]
mod pads;
#[cfg(target_arch = "wasm32")]
pub(crate) mod page;
#[cfg(target_arch = "wasm32")]
mod page_screen;
mod schedule;
mod screen;
#[cfg_attr(target_arch = "wasm32", path = "page_text_entry.rs")]
mod text_entry;
#[cfg(not(target_arch = "wasm32"))]
mod watched;
mod window;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use app::run;
#[cfg(target_arch = "wasm32")]
pub(crate) use app::spawn;
