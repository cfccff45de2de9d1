//! The window and the devices: winit and gilrs end here.

mod app;
mod devices;
mod keys;
#[cfg(feature = "gamepad")]
mod pads;
mod screen;
mod window;

pub(crate) use app::run;
