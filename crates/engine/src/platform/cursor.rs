//! The mouse pointer over the window: its picture, and whether it shows or is locked.

use crate::base::error::{Error, Result, warn};
use crate::simulation::{Context, Cursor, CursorImage};
use winit::dpi::PhysicalPosition;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, CursorIcon, CustomCursor, CustomCursorSource, Window};

/// Chromium and Firefox ignore a larger picture.
const LONGEST_SIDE: u32 = 128;

#[derive(Default)]
pub(super) struct MouseCursor {
    /// What the game last asked for.
    pub mode: Cursor,
    /// Whether the system was asked to hold the pointer.
    grabbed: bool,
    /// The picture that shows, and its texture's revision.
    image: Option<(CursorImage, u64)>,
    /// What waits for [`Self::show`].
    next_visible: Option<bool>,
    next_picture: Option<winit::window::Cursor>,
}

impl MouseCursor {
    /// Locks the pointer or lets it go, and tells whether it is locked.
    pub fn apply(&mut self, window: &Window, focused: bool) -> bool {
        let locked = focused && self.mode == Cursor::Locked;
        self.next_visible = Some(self.mode == Cursor::Visible || !focused);
        if locked && can_lock() {
            // These two hold the pointer where it is, which after Alt+Tab may be outside the window.
            if cfg!(any(windows, target_os = "macos")) {
                let size = window.inner_size();
                let centre = PhysicalPosition::new(size.width / 2, size.height / 2);
                _ = window.set_cursor_position(centre);
            }
            // X11 can only confine the pointer, and macOS only lock it.
            let modes = [CursorGrabMode::Locked, CursorGrabMode::Confined];
            self.grabbed = modes.into_iter().any(|mode| window.set_cursor_grab(mode).is_ok());
        } else if std::mem::take(&mut self.grabbed) {
            _ = window.set_cursor_grab(CursorGrabMode::None);
        }
        locked
    }

    /// Changes how the pointer looks. Call it only in a redraw: in a browser, winit runs the loop
    /// from its resize observer with the canvas borrowed, and these two calls would panic there.
    pub fn show(&mut self, window: &Window) {
        if let Some(picture) = self.next_picture.take() {
            window.set_cursor(picture);
        }
        if let Some(visible) = self.next_visible.take() {
            window.set_cursor_visible(visible);
        }
    }

    /// Prepares the picture that the game has asked for, also after its file was saved.
    pub fn follow_image(&mut self, events: &ActiveEventLoop, cx: &Context) {
        let with_revision =
            |image: CursorImage| Some((image, cx.assets.textures.get(image.texture.0)?.revision));
        let wanted = cx.window.cursor_image.and_then(with_revision);
        if self.image == wanted {
            return;
        }
        self.image = wanted;
        self.next_picture = Some(CursorIcon::Default.into());
        if let Some((image, _)) = wanted {
            match picture(image, cx) {
                Ok(picture) => {
                    self.next_picture = Some(events.create_custom_cursor(picture).into())
                }
                Err(error) => warn(error),
            }
        }
    }
}

fn picture(cursor: CursorImage, cx: &Context) -> Result<CustomCursorSource> {
    let sides = 1..=LONGEST_SIDE;
    let image = cx.assets.image(cursor.texture);
    let Some(image) =
        image.filter(|it| sides.contains(&it.width()) && sides.contains(&it.height()))
    else {
        return Err(Error::new(format_args!(
            "the pointer's picture must be an image of 1 to {LONGEST_SIDE} pixels a side"
        )));
    };
    let size = glam::uvec2(image.width(), image.height());
    let tip = cursor.hotspot.min(size - 1);
    let rgba: &[u8] = bytemuck::cast_slice(image.pixels());
    CustomCursor::from_rgba(rgba, size.x as u16, size.y as u16, tip.x as u16, tip.y as u16)
        .map_err(Error::new)
}

/// Safari on iOS has no pointer lock, and winit calls it without looking.
fn can_lock() -> bool {
    #[cfg(target_arch = "wasm32")]
    return super::browser::can_lock_pointer();
    #[cfg(not(target_arch = "wasm32"))]
    true
}
