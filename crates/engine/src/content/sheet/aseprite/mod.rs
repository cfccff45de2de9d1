//! Aseprite's own files: <https://github.com/aseprite/aseprite/blob/main/docs/ase-file-specs.md>
//!
//! `file.rs` splits a file into chunks. This module reads those that make the layout, and
//! `paint.rs` those that hold pixels. Where a reader takes bytes and ignores them, the specification
//! has padding or a field for the editor.
//!
//! The crates that read these files inflate without a limit, or lack z-indices or tilemaps.

mod blend;
mod file;
mod paint;

use super::layout::{Cell, Layout};
use super::{Slice, SliceTrack};
use crate::base::error::{Error, Result, warn};
use crate::base::{color::Color, rect::Rect};
use crate::content::{Image, SIDE};
use file::{Bytes, File, chunk};
use glam::{UVec2, Vec2, uvec2, vec2};

pub(super) fn layout(bytes: &[u8]) -> Result<Layout> {
    let file = File::read(bytes)?;
    let columns = columns(&file)?;
    let cell = |(index, frame): (u32, &file::Frame)| Cell {
        name: index.to_string(),
        source: Rect::at(corner(&file, columns, index).as_vec2(), file.size.as_vec2()),
        pivot: None,
        milliseconds: frame.milliseconds.into(),
    };
    let mut layout = Layout::new((0..).zip(&file.frames).map(cell).collect());
    let mut steps = 0;
    for &(kind, mut data) in file.frames.iter().flat_map(|frame| &frame.chunks) {
        match kind {
            chunk::TAGS => read_tags(&mut data, &mut layout, &mut steps)?,
            chunk::SLICE => layout.add_slice(read_slice(&mut data)?),
            _ => {}
        }
    }
    Ok(layout)
}

/// Every frame, with its layers merged.
pub(in crate::content) fn picture(name: &str, bytes: &[u8]) -> Result<Image> {
    let file = File::read(bytes)?;
    let columns = columns(&file)?;
    let size = uvec2(columns, (file.frames.len() as u32).div_ceil(columns)) * file.size;
    let mut painter = paint::Painter::new(&file);
    let mut whole = Image::new(size.x, size.y, Color::CLEAR);
    for (index, frame) in (0..).zip(&file.frames) {
        let pixels = painter.paint(frame)?;
        let corner = corner(&file, columns, index);
        for (y, row) in (corner.y..).zip(pixels.chunks(file.size.x as usize)) {
            let start = (y * size.x + corner.x) as usize;
            whole.pixels_mut()[start..start + row.len()].copy_from_slice(row);
        }
    }
    for warning in painter.warnings {
        warn(Error::new(warning).in_file(name));
    }
    Ok(whole)
}

/// How many frames go in a row of the texture: all of them if that is short, or enough for a square.
fn columns(file: &File) -> Result<u32> {
    let count = file.frames.len() as u32;
    let UVec2 { x: width, y: height } = file.size;
    // The texture is square if columns × width = count / columns × height.
    let for_square = (count * height).div_ceil(width).isqrt() + 1;
    // With any fewer columns than this, it would be too tall.
    let to_fit = count.div_ceil(SIDE / height);
    let columns = for_square.max(1024 / width).max(to_fit).min(SIDE / width).min(count);
    if columns < to_fit {
        return Err(Error::new(format!(
            "{count} frames of {width}x{height} take over {SIDE}x{SIDE} pixels; split the file"
        )));
    }
    Ok(columns)
}

fn corner(file: &File, columns: u32, index: u32) -> UVec2 {
    uvec2(index % columns, index / columns) * file.size
}

fn read_tags(data: &mut Bytes, layout: &mut Layout, steps: &mut usize) -> Result<()> {
    let count = data.u16()?;
    data.take(8)?;
    for _ in 0..count {
        let range = [data.u16()?, data.u16()?].map(usize::from);
        let direction = data.u8()?;
        if direction > 3 {
            return Err(data.damaged("a tag has an unknown direction"));
        }
        let repeats = data.u16()?;
        data.take(10)?;
        layout.add_tag(data.text()?, range, direction, repeats, steps)?;
    }
    Ok(())
}

fn read_slice(data: &mut Bytes) -> Result<SliceTrack> {
    const NINE_SLICE: u32 = 1;
    const PIVOT: u32 = 2;
    let point = |data: &mut Bytes| -> Result<Vec2> {
        Ok(vec2(data.u32()? as i32 as f32, data.u32()? as i32 as f32))
    };
    let count = data.u32()?;
    let flags = data.u32()?;
    data.take(4)?;
    let mut track = SliceTrack { name: data.text()?, keys: Vec::new() };
    for _ in 0..count {
        let frame = data.u32()? as usize;
        let bounds = Rect::at(point(data)?, point(data)?);
        let mut slice = Slice { bounds, center: None, pivot: None };
        if flags & NINE_SLICE != 0 {
            slice.center = Some(Rect::at(bounds.min + point(data)?, point(data)?));
        }
        if flags & PIVOT != 0 {
            slice.pivot = Some(bounds.min + point(data)?);
        }
        track.keys.push((frame, slice));
    }
    Ok(track)
}
