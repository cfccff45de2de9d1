//! What a game asks of its window, or of its page. The platform reads it after each frame.

use super::{Config, Context};
use crate::base::handle::Texture;
use crate::files::address;
use glam::{UVec2, Vec2, uvec2};
use std::sync::Arc;

/// Below this a frame would have more ticks than the pacer catches up with.
pub(crate) const LOWEST_FRAME_CAP: u32 = 15;
/// Among the data files, which is how the page's address gets into replays.
const ADDRESS_KEY: &str = "page:address";

/// The part of a [`Config`] that only a window or a page heeds.
#[derive(Clone)]
pub(crate) struct WindowConfig {
    /// The bytes of an image file.
    pub icon: Option<&'static [u8]>,
    /// In points.
    pub min_size: Option<UVec2>,
    pub vsync: bool,
    pub frame_cap: Option<u32>,
    pub web_address: Option<Arc<str>>,
}

impl Default for WindowConfig {
    fn default() -> Self {
        Self { icon: None, min_size: None, vsync: true, frame_cap: None, web_address: None }
    }
}

/// The part of a [`Context`] that the window follows.
#[derive(Clone, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct WindowState {
    pub title: Option<String>,
    pub cursor_image: Option<CursorImage>,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct CursorImage {
    pub texture: Texture,
    /// The pixel of the texture that points.
    pub hotspot: UVec2,
}

impl Config {
    /// Sets the icon of the window or the browser's tab, from the bytes of a square PNG file:
    /// `.icon(include_bytes!("../icon.png"))`. `carom pack` takes the same file, `icon.png` beside
    /// `Cargo.toml`. macOS shows only the icon of a packed game, and Wayland none.
    pub fn icon(mut self, png: &'static [u8]) -> Self {
        self.window_config.icon = Some(png);
        self
    }

    /// Keeps the player from making the window smaller than this, in the units of
    /// [`window`](Self::window). A page is as small as the browser makes it.
    pub fn min_window(mut self, width: u32, height: u32) -> Self {
        self.window_config.min_size = Some(uvec2(width, height));
        self
    }

    /// Sets what [`Settings::vsync`](crate::Settings::vsync) is until the player changes it.
    pub fn vsync(mut self, vsync: bool) -> Self {
        self.window_config.vsync = vsync;
        self
    }

    /// Sets what [`Settings::frame_cap`](crate::Settings::frame_cap) is until the player changes it.
    pub fn frame_cap(mut self, frames_a_second: u32) -> Self {
        self.window_config.frame_cap = Some(frames_a_second.max(LOWEST_FRAME_CAP));
        self
    }

    /// Says where the game's web build is hosted, so that [`Context::link`] works on a desktop too.
    pub fn web_address(mut self, address: &str) -> Self {
        self.window_config.web_address = Some(address.into());
        self
    }
}

impl Context {
    /// Changes the title of the window or the browser's tab. The saves stay where they are.
    pub fn set_title(&mut self, title: &str) {
        if self.window.title.as_deref() != Some(title) {
            self.window.title = Some(title.into());
        }
    }

    /// Shows a texture as the mouse pointer, with its pixel at `hotspot` as the tip. The system
    /// draws it, so it does not lag as a sprite would. It may be up to 128 pixels a side, which is
    /// the most that browsers take; 32 is usual.
    pub fn set_cursor_image(&mut self, texture: Texture, hotspot: Vec2) {
        self.window.cursor_image = Some(CursorImage { texture, hotspot: hotspot.as_uvec2() });
    }

    /// Brings back the system's own mouse pointer.
    pub fn reset_cursor_image(&mut self) {
        self.window.cursor_image = None;
    }

    /// An address that opens the game in a browser with these flags, for a player to share.
    ///
    /// In a browser it leads to the page that is playing. Elsewhere it leads to
    /// [`Config::web_address`], and is `None` without one. Replays note the address.
    ///
    /// ```
    /// # use engine::prelude::*;
    /// # fn share(cx: &mut Context, code: &str) {
    /// let link = cx.link(&["--join", code]); // https://example.org/game/?args=--join+CODE
    /// # }
    /// ```
    pub fn link(&mut self, arguments: &[&str]) -> Option<String> {
        let hosted = &self.config.window_config.web_address;
        let fetch = || {
            let page = address::of_page().or_else(|| hosted.as_deref().map(String::from));
            Ok(page.unwrap_or_default().into_bytes().into())
        };
        let page = String::from_utf8_lossy(self.data.get(ADDRESS_KEY, fetch).ok()?);
        if page.is_empty() { None } else { Some(address::link(&page, arguments)) }
    }
}
