//! Sprite sheets with named clips.
//!
//! A sheet's file is read twice over. Its *layout* is what `update` can see, and goes into replays.
//! Its *picture* is a texture like any other, in which every frame is whole and upright.
//! `aseprite` and `json.rs` each give both. Start at [`SpriteSheet::parse`].

#[cfg(feature = "aseprite")]
mod aseprite;
mod clip;
#[cfg(feature = "sheet-json")]
mod json;
#[cfg_attr(not(any(feature = "aseprite", feature = "sheet-json")), allow(dead_code))]
mod layout;

pub use clip::Clip;

use super::Image;
use crate::base::error::{Error, Result};
use crate::base::{handle::Texture, rect::Rect};
use glam::Vec2;
use layout::Layout;
use std::sync::Arc;

/// Frames, clips and slices, from an Aseprite file or the JSON that Aseprite or TexturePacker exports.
///
/// ```
/// # use engine::prelude::*;
/// # fn load(cx: &mut Context, frame: &mut Frame) -> Result<()> {
/// let fox: engine::SpriteSheet = cx.load("fox.aseprite")?;
/// let run = fox.clip("run")?;
/// // And in `draw`:
/// run.at(frame.time()).draw(frame, vec2(100.0, 80.0));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SpriteSheet {
    name: Arc<str>,
    frames: Arc<[SheetFrame]>,
    frame_names: Arc<[String]>,
    clips: Arc<[Clip]>,
    slices: Arc<[SliceTrack]>,
}

/// One picture of a [`SpriteSheet`], at its full size even if the file had it trimmed or turned.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SheetFrame {
    /// Its place in the sheet, counted from 0.
    pub index: usize,
    /// The sheet's texture.
    pub texture: Texture,
    /// Its pixels there.
    pub source: Rect,
    /// The point by which it is placed: (0, 0) is its top left and (1, 1) its bottom right.
    pub pivot: Vec2,
    /// How long it shows.
    pub milliseconds: u32,
}

/// A named part of a frame, such as a hit box, in the frame's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Slice {
    /// All of it.
    pub bounds: Rect,
    /// The part that stretches, if it is a nine-slice.
    pub center: Option<Rect>,
    /// Its pivot, if it has one.
    pub pivot: Option<Vec2>,
}

/// A slice through time.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(not(any(feature = "aseprite", feature = "sheet-json")), allow(dead_code))]
struct SliceTrack {
    name: String,
    /// In order. Each holds from its frame until the next one's, and one with no area hides it.
    keys: Vec<(usize, Slice)>,
}

impl SliceTrack {
    fn at(&self, frame: usize) -> Option<Slice> {
        let begun = self.keys.partition_point(|key| key.0 <= frame);
        let slice = self.keys[begun.checked_sub(1)?].1;
        if slice.bounds.size().min_element() > 0.0 { Some(slice) } else { None }
    }
}

impl SpriteSheet {
    /// Reads the layout in `bytes`. `picture` loads the texture, once the layout is known to be sound.
    pub(crate) fn parse(
        name: &str,
        bytes: &[u8],
        picture: impl FnOnce() -> Result<Texture>,
    ) -> Result<Self> {
        let layout = if is_json(bytes) { json_layout(bytes)? } else { aseprite_layout(bytes)? };
        for warning in &layout.warnings {
            crate::base::error::warn(Error::new(warning).in_file(name));
        }
        Ok(layout.into_sheet(name, picture()?))
    }

    /// A sheet from the bytes of its file, for a texture that is loaded already. That is the sheet's
    /// picture or, if it has trimmed or turned frames, the sheet's own file loaded as a texture.
    pub fn with_texture(bytes: &[u8], texture: Texture) -> Result<Self> {
        Self::parse("the sprite sheet", bytes, || Ok(texture))
    }

    /// The texture that holds every frame. Freeing it frees the sheet.
    pub fn texture(&self) -> Texture {
        self.frames[0].texture
    }

    /// Every frame, in the file's order. There is at least one.
    pub fn frames(&self) -> &[SheetFrame] {
        &self.frames
    }

    /// The frame that a JSON file calls `name`. The error lists the names that there are.
    pub fn frame(&self, name: &str) -> Result<SheetFrame> {
        let names = self.frame_names.iter().map(String::as_str);
        Ok(self.frames[self.find("frame", name, names)?])
    }

    /// Every clip, in the file's order. A file that names none has one called `all`.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The clip called `name`. The error lists the names that there are.
    pub fn clip(&self, name: &str) -> Result<Clip> {
        Ok(self.clips[self.find("clip", name, self.clips.iter().map(Clip::name))?].clone())
    }

    /// The slices that show in the frame with this index, and their names, in the file's order.
    pub fn slices(&self, frame: usize) -> impl Iterator<Item = (&str, Slice)> {
        self.slices.iter().filter_map(move |track| Some((&*track.name, track.at(frame)?)))
    }

    /// The slice called `name`, if it shows in the frame with this index.
    pub fn slice(&self, name: &str, frame: usize) -> Option<Slice> {
        self.slices.iter().filter(|track| track.name == name).find_map(|track| track.at(frame))
    }

    fn find<'a>(
        &self,
        thing: &str,
        wanted: &str,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<usize> {
        names.clone().position(|name| name == wanted).ok_or_else(|| {
            let known: Vec<_> = names.take(40).collect();
            let message = format!("has no {thing} called {wanted:?}; it has {known:?}");
            Error::new(message).in_file(&self.name)
        })
    }
}

/// Reads any file that makes a texture. `sibling` reads a file that is named relative to it.
pub(crate) fn read_picture(
    name: &str,
    bytes: &[u8],
    sibling: &mut dyn FnMut(&str) -> Result<Image>,
) -> Result<Image> {
    if is_json(bytes) {
        json_picture(bytes, sibling)
    } else if is_aseprite(bytes) {
        aseprite_picture(name, bytes)
    } else {
        Image::decode(bytes)
    }
}

fn is_json(bytes: &[u8]) -> bool {
    // An Aseprite file starts with its length, whose first byte may be a brace.
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    text.trim_ascii_start().starts_with(b"{") && !is_aseprite(bytes)
}

fn is_aseprite(bytes: &[u8]) -> bool {
    matches!(bytes, [_, _, _, _, 0xe0, 0xa5, ..])
}

fn aseprite_layout(bytes: &[u8]) -> Result<Layout> {
    if !is_aseprite(bytes) {
        return Err(Error::new("a sprite sheet must be an Aseprite file, or JSON in UTF-8"));
    }
    #[cfg(feature = "aseprite")]
    return aseprite::layout(bytes);
    #[cfg(not(feature = "aseprite"))]
    Err(crate::files::needs_feature("aseprite"))
}

#[cfg(feature = "aseprite")]
pub(super) use aseprite::picture as aseprite_picture;
#[cfg(feature = "sheet-json")]
use json::{layout as json_layout, picture as json_picture};

#[cfg(not(feature = "aseprite"))]
pub(super) fn aseprite_picture(_: &str, _: &[u8]) -> Result<Image> {
    Err(crate::files::needs_feature("aseprite"))
}

#[cfg(not(feature = "sheet-json"))]
fn json_layout(_: &[u8]) -> Result<Layout> {
    Err(crate::files::needs_feature("sheet-json"))
}

#[cfg(not(feature = "sheet-json"))]
fn json_picture(_: &[u8], _: &mut dyn FnMut(&str) -> Result<Image>) -> Result<Image> {
    Err(crate::files::needs_feature("sheet-json"))
}
