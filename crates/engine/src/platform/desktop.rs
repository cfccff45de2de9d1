//! What a window has on a desktop and not in a page.

use super::watched::Watched;
use crate::driver::Run;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::window::{Fullscreen, WindowAttributes};

/// `--size` is in pixels. The game's own size is in points, so it looks the same on a dense display.
pub(super) fn attributes(
    attributes: WindowAttributes,
    watched: Option<&Watched>,
    run: &mut Run,
) -> WindowAttributes {
    let driver = &mut *run.driver;
    let (width, height) = driver.pixels.into();
    let size: Size = if driver.options.size.is_some() {
        PhysicalSize::new(width, height).into()
    } else {
        LogicalSize::<u32>::new(width, height).into()
    };
    let by_setting = driver.simulation.cx.settings.fullscreen && driver.options.replay.is_none();
    let fullscreen =
        (driver.options.fullscreen || by_setting).then_some(Fullscreen::Borderless(None));
    let attributes = attributes.with_inner_size(size).with_fullscreen(fullscreen);
    let Some(place) = watched.and_then(Watched::last_place) else { return attributes };
    driver.pause_if(place.paused);
    place.apply(attributes)
}
