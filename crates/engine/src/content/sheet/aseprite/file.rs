//! The file's skeleton: a header, and frames that are lists of chunks.

use crate::base::error::{Error, Result};
use crate::content::{check_limit, check_sides};
use glam::{UVec2, uvec2};

/// The most chunks in a file. Each layer, cel and slice is one.
const CHUNKS: usize = 1 << 20;

/// The kinds of chunk that matter here.
pub(super) mod chunk {
    pub const OLD_PALETTE: u16 = 0x0004;
    pub const OLDEST_PALETTE: u16 = 0x0011;
    pub const LAYER: u16 = 0x2004;
    pub const CEL: u16 = 0x2005;
    pub const COLOR_PROFILE: u16 = 0x2007;
    pub const TAGS: u16 = 0x2018;
    pub const PALETTE: u16 = 0x2019;
    pub const SLICE: u16 = 0x2022;
    pub const TILESET: u16 = 0x2023;
    /// Precise bounds of cels, external files' names, masks, paths and user data.
    pub const FOR_THE_EDITOR: [u16; 5] = [0x2006, 0x2008, 0x2016, 0x2017, 0x2020];
}

pub(super) struct File<'a> {
    pub size: UVec2,
    /// 1 for indexed colour, 2 for grey and 4 for RGBA.
    pub pixel_bytes: usize,
    pub layers_have_opacity: bool,
    /// Whether a group is merged by itself first, and then has an opacity and a blend mode.
    pub groups_are_merged: bool,
    pub transparent_index: u8,
    pub square_pixels: bool,
    /// There is at least one.
    pub frames: Vec<Frame<'a>>,
}

pub(super) struct Frame<'a> {
    pub milliseconds: u16,
    pub chunks: Vec<(u16, Bytes<'a>)>,
}

impl<'a> File<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut rest = Bytes { rest: bytes, at: 0 };
        let mut header = rest.part(128)?;
        // The file's length and its signature.
        header.take(6)?;
        let frame_count = header.u16()?;
        let size = uvec2(header.u16()?.into(), header.u16()?.into());
        check_sides(size.x, size.y)?;
        let depth = header.u16()?;
        if frame_count == 0 || size.min_element() == 0 || ![8, 16, 32].contains(&depth) {
            return Err(header.damaged("its size, frame count or colour depth makes no sense"));
        }
        let flags = header.u32()?;
        // Old files have one duration for all their frames.
        let speed = header.u16()?;
        header.take(8)?;
        let transparent_index = header.u8()?;
        header.take(5)?;
        let ratio = [header.u8()?, header.u8()?];

        let mut frames = Vec::new();
        let mut chunks = 0;
        for _ in 0..frame_count {
            let frame = Frame::read(rest.sized_part()?, speed)?;
            chunks += frame.chunks.len();
            check_limit(chunks, CHUNKS, "layers, cels and slices")?;
            frames.push(frame);
        }
        Ok(Self {
            size,
            pixel_bytes: usize::from(depth / 8),
            layers_have_opacity: flags & 1 != 0,
            groups_are_merged: flags & 2 != 0,
            transparent_index,
            square_pixels: ratio[0] == ratio[1] || ratio.contains(&0),
            frames,
        })
    }
}

impl<'a> Frame<'a> {
    fn read(mut data: Bytes<'a>, speed: u16) -> Result<Self> {
        const SIGNATURE: u16 = 0xf1fa;
        if data.u16()? != SIGNATURE {
            return Err(data.damaged("a frame does not start as it should"));
        }
        let old_count = data.u16()?;
        let milliseconds = data.u16()?;
        data.take(2)?;
        let count = match data.u32()? {
            0 => old_count.into(),
            count => count,
        };
        check_limit(count as usize, CHUNKS, "layers, cels and slices")?;
        let mut chunks = Vec::new();
        for _ in 0..count {
            let mut chunk = data.sized_part()?;
            chunks.push((chunk.u16()?, chunk));
        }
        Ok(Self { milliseconds: if milliseconds == 0 { speed } else { milliseconds }, chunks })
    }
}

/// A part of the file that is yet to be read. Numbers are little-endian.
#[derive(Clone, Copy)]
pub(super) struct Bytes<'a> {
    pub rest: &'a [u8],
    /// Where it starts in the file.
    at: usize,
}

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.rest.split_off(..count).ok_or_else(|| self.damaged("it is cut short"))?;
        self.at += count;
        Ok(taken)
    }

    pub fn u8(&mut self) -> Result<u8> {
        Ok(self.take(1)?[0])
    }

    pub fn u16(&mut self) -> Result<u16> {
        Ok(u16::from_le_bytes([self.u8()?, self.u8()?]))
    }

    pub fn u32(&mut self) -> Result<u32> {
        Ok(u32::from(self.u16()?) | u32::from(self.u16()?) << 16)
    }

    pub fn text(&mut self) -> Result<String> {
        let length = self.u16()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into())
    }

    fn part(&mut self, count: usize) -> Result<Self> {
        let at = self.at;
        Ok(Self { rest: self.take(count)?, at })
    }

    /// A part that starts with its length, which counts itself.
    fn sized_part(&mut self) -> Result<Self> {
        let length = self.u32()? as usize;
        self.part(length.saturating_sub(4))
    }

    pub fn damaged(&self, cause: &str) -> Error {
        let at = self.at;
        Error::new(format!("the Aseprite file is damaged at byte {at}: {cause}; save it again"))
    }
}
