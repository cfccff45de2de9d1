//! What the reader of each format gives, which is all of a sheet but its pixels, and how that
//! becomes a [`SpriteSheet`].

use super::{Clip, SheetFrame, SliceTrack, SpriteSheet};
use crate::base::{handle::Texture, rect::Rect};
use glam::Vec2;

pub(super) struct Layout {
    /// There is at least one.
    pub frames: Vec<Cell>,
    pub tags: Vec<Tag>,
    pub slices: Vec<SliceTrack>,
    pub warnings: Vec<String>,
}

/// A frame that has no texture yet.
pub(super) struct Cell {
    pub name: String,
    pub source: Rect,
    pub pivot: Option<Vec2>,
    pub milliseconds: u32,
}

/// Aseprite's word for a named range of frames, which becomes a [`Clip`].
pub(super) struct Tag {
    pub name: String,
    /// In playing order. There is at least one.
    pub frames: Vec<usize>,
    pub ping_pong: bool,
    /// How many times it plays. With 0 it loops.
    pub repeats: u16,
}

#[cfg(any(feature = "aseprite", feature = "sheet-json"))]
impl Layout {
    /// The most frames in all of a sheet's clips together.
    const STEPS: usize = 1 << 20;

    pub fn new(frames: Vec<Cell>) -> Self {
        Self { frames, tags: Vec::new(), slices: Vec::new(), warnings: Vec::new() }
    }

    pub fn add_slice(&mut self, mut track: SliceTrack) {
        track.keys.sort_by_key(|&(frame, _)| frame);
        self.slices.push(track);
    }

    /// Adds one of Aseprite's tags. Directions count from 0: forward, reverse, ping-pong, and
    /// ping-pong in reverse. `steps` counts the frames in the tags so far.
    pub fn add_tag(
        &mut self,
        name: String,
        [from, to]: [usize; 2],
        direction: u8,
        repeats: u16,
        steps: &mut usize,
    ) -> crate::Result<()> {
        // Some of Aseprite's export options drop frames and leave the tags as they were.
        let last = self.frames.len() - 1;
        let mut frames: Vec<_> = (from..=to.min(last)).collect();
        if frames.is_empty() || to > last {
            let fate = if frames.is_empty() { "left out" } else { "cut short" };
            self.warnings.push(format!(
                "the tag {name:?} is {fate}: it has frames {from} to {to}, and the last is {last}"
            ));
        }
        *steps += frames.len();
        crate::content::check_limit(*steps, Self::STEPS, "frames in the tags")?;
        if direction % 2 == 1 {
            frames.reverse();
        }
        if !frames.is_empty() {
            self.tags.push(Tag { name, frames, ping_pong: direction >= 2, repeats });
        }
        Ok(())
    }
}

impl Layout {
    pub fn into_sheet(mut self, name: &str, texture: Texture) -> SpriteSheet {
        let pivots = pivot_track(&self.slices);
        let frame = |(index, cell): (usize, &Cell)| {
            let of_slice = pivots.and_then(|track| track.at(index)?.pivot);
            // A slice's pivot is in pixels, and a frame's is a fraction of its size.
            let pivot = cell.pivot.or(of_slice.map(|pixel| pixel / cell.source.size()));
            SheetFrame {
                index,
                texture,
                source: cell.source,
                pivot: pivot.unwrap_or_default(),
                milliseconds: cell.milliseconds.max(1),
            }
        };
        let frames: Vec<_> = self.frames.iter().enumerate().map(frame).collect();
        if self.tags.is_empty() {
            let frames = (0..frames.len()).collect();
            self.tags.push(Tag { name: "all".into(), frames, ping_pong: false, repeats: 0 });
        }
        SpriteSheet {
            name: name.into(),
            clips: self.tags.iter().map(|tag| Clip::new(tag, &frames)).collect(),
            frames: frames.into(),
            frame_names: self.frames.into_iter().map(|cell| cell.name).collect(),
            slices: self.slices.into(),
        }
    }
}

/// Aseprite keeps pivots in slices. The frames take that of the slice called `pivot`, or of the only
/// slice that has one.
fn pivot_track(slices: &[SliceTrack]) -> Option<&SliceTrack> {
    let has_pivot = |track: &&SliceTrack| track.keys.iter().any(|key| key.1.pivot.is_some());
    let tracks: Vec<_> = slices.iter().filter(has_pivot).collect();
    match tracks[..] {
        [only] => Some(only),
        _ => tracks.into_iter().find(|track| track.name.eq_ignore_ascii_case("pivot")),
    }
}
