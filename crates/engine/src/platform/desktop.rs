//! What a window has on a desktop and not in a page.

use crate::run::Runner;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::window::{Fullscreen, WindowAttributes};

/// `--size` is in pixels. The game's own size is in points, so it looks the same on a dense display.
pub(super) fn dress(attributes: WindowAttributes, runner: &Runner) -> WindowAttributes {
    let (cx, options, (width, height)) =
        (&runner.session.cx, &runner.session.options, runner.pixels.into());
    let size: Size = if options.size.is_some() {
        PhysicalSize::new(width, height).into()
    } else {
        LogicalSize::<u32>::new(width, height).into()
    };
    let fullscreen = options.fullscreen || cx.settings.fullscreen && options.replay.is_none();
    attributes
        .with_inner_size(size)
        .with_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)))
}
