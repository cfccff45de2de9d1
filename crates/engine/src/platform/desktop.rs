//! What a window has on a desktop and not in a page.

use super::watched::Watched;
use crate::base::error::{Error, Result, warn};
use crate::content::Image;
use crate::driver::Run;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::window::{Fullscreen, Icon, WindowAttributes};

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
    let mut attributes = attributes.with_inner_size(size).with_fullscreen(fullscreen);
    let config = &driver.simulation.cx.config.window_config;
    if let Some(least) = config.min_size {
        // A smaller `--size` is the player's own wish.
        let least = least.min(driver.pixels);
        attributes = attributes.with_min_inner_size(LogicalSize::new(least.x, least.y));
    }
    match config.icon.map(icon) {
        Some(Ok(icon)) => attributes = with_icon(attributes, icon),
        Some(Err(error)) => warn(error.in_file("the icon of `Config::icon`")),
        None => {}
    }
    let Some(place) = watched.and_then(Watched::last_place) else { return attributes };
    driver.pause_if(place.paused);
    place.apply(attributes)
}

fn icon(file: &[u8]) -> Result<Icon> {
    let image = Image::decode(file)?;
    let rgba = bytemuck::cast_slice(image.pixels()).to_vec();
    Icon::from_rgba(rgba, image.width(), image.height()).map_err(Error::new)
}

/// Windows has a second icon, for the taskbar and Alt+Tab.
fn with_icon(attributes: WindowAttributes, icon: Icon) -> WindowAttributes {
    #[cfg(windows)]
    use winit::platform::windows::WindowAttributesExtWindows;
    #[cfg(windows)]
    let attributes = attributes.with_taskbar_icon(Some(icon.clone()));
    attributes.with_window_icon(Some(icon))
}
