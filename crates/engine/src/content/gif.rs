//! Records frames as a looping GIF, each holding only what changed.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::Image;
use super::palette::Quantizer;
use crate::base::color::Color;
use crate::base::error::{Error, Result};

pub(crate) struct GifCapture {
    path: PathBuf,
    file: File,
    /// Begins with the first frame, which sets the size.
    stream: Option<Stream>,
}

struct Stream {
    encoder: Encoder<BufWriter<File>>,
    quantizer: Quantizer,
    previous: Image,
    /// Held back, since its delay grows for as long as the picture stays the same.
    held: Frame<'static>,
}

impl GifCapture {
    pub fn create(path: &Path) -> Result<Self> {
        let file = File::create(path).map_err(|cause| failed(path, cause))?;
        Ok(Self { path: path.to_owned(), file, stream: None })
    }

    /// Appends a frame. Alpha is ignored, and an image of another size is scaled to the first's.
    pub fn add(&mut self, image: &Image, centiseconds: u16) -> Result<()> {
        let added = match &mut self.stream {
            Some(stream) => stream.add(image, centiseconds),
            None if image.pixels().is_empty() || image.width().max(image.height()) > 0xffff => {
                return Err(failed(&self.path, "a frame must be 1 to 65535 pixels a side"));
            }
            None => Stream::begin(&self.file, image, centiseconds).map(|s| self.stream = Some(s)),
        };
        added.map_err(|cause| failed(&self.path, cause))
    }

    pub fn finish(self) -> Result<()> {
        let stream = self.stream.ok_or_else(|| failed(&self.path, "no frame was drawn"))?;
        stream.finish().map_err(|cause| failed(&self.path, cause))
    }
}

impl Stream {
    fn begin(file: &File, image: &Image, delay: u16) -> Result<Self, EncodingError> {
        let (width, height) = (image.width() as u16, image.height() as u16);
        let mut encoder = Encoder::new(BufWriter::new(file.try_clone()?), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        let mut quantizer = Quantizer::default();
        let pixels = image.pixels().iter().map(|&pixel| Some(pixel));
        let held = Frame { width, height, delay, ..frame(&mut quantizer, pixels) };
        Ok(Self { encoder, quantizer, previous: image.clone(), held })
    }

    fn add(&mut self, image: &Image, delay: u16) -> Result<(), EncodingError> {
        let (width, height) = (self.previous.width(), self.previous.height());
        // The window may have been resized.
        if (image.width(), image.height()) != (width, height) {
            let scale = |at: u32, to: u32, from: u32| (at as u64 * to as u64 / from as u64) as u32;
            let nearest = |x, y| {
                image.pixel(scale(x, image.width(), width), scale(y, image.height(), height))
            };
            return self.add(&Image::from_fn(width, height, nearest), delay);
        }
        // If nothing has changed, the frame before simply shows for longer.
        let area = changed_area(&self.previous, image);
        if let (None, Some(longer)) = (area, self.held.delay.checked_add(delay)) {
            self.held.delay = longer;
            return Ok(());
        }
        self.encoder.write_frame(&self.held)?;

        // The new frame covers only the area that changed. Within it, pixels that stay the same are
        // transparent, which compresses well and leaves the palette to the others.
        let [left, top, right, bottom] = area.unwrap_or([0, 0, 1, 1]);
        let rows = rows(&self.previous, image).take(bottom).skip(top);
        let pairs = rows.flat_map(|(old, new)| old[left..right].iter().zip(&new[left..right]));
        let pixels = pairs.map(|(old, new)| if old == new { None } else { Some(*new) });
        self.held = Frame {
            left: left as u16,
            top: top as u16,
            width: (right - left) as u16,
            height: (bottom - top) as u16,
            delay,
            ..frame(&mut self.quantizer, pixels)
        };
        self.previous.pixels_mut().copy_from_slice(image.pixels());
        Ok(())
    }

    fn finish(mut self) -> Result<(), EncodingError> {
        self.encoder.write_frame(&self.held)?;
        Ok(self.encoder.into_inner()?.flush()?)
    }
}

/// A frame with no size yet, in which a pixel of `None` shows the frame before.
fn frame(quantizer: &mut Quantizer, pixels: impl Iterator<Item = Option<Color>>) -> Frame<'static> {
    let (palette, indices) = quantizer.reduce(pixels);
    Frame {
        dispose: DisposalMethod::Keep,
        transparent: Some(0),
        palette: Some(palette),
        buffer: indices.into(),
        ..Frame::default()
    }
}

fn rows<'a>(old: &'a Image, new: &'a Image) -> impl Iterator<Item = (&'a [Color], &'a [Color])> {
    let width = old.width() as usize;
    old.pixels().chunks(width).zip(new.pixels().chunks(width))
}

/// Left, top, right and bottom of the pixels that differ; the last two are exclusive.
fn changed_area(old: &Image, new: &Image) -> Option<[usize; 4]> {
    let mut area = None;
    for (y, (old, new)) in rows(old, new).enumerate() {
        // As integers, whole rows compare at the speed of memory.
        let old: &[u32] = bytemuck::cast_slice(old);
        let new: &[u32] = bytemuck::cast_slice(new);
        if old == new {
            continue;
        }
        let differs = |x: &usize| old[*x] != new[*x];
        let first = (0..old.len()).find(differs)?;
        let end = (0..old.len()).rfind(differs)? + 1;
        let [left, top, right, _] = area.unwrap_or([first, y, end, y]);
        area = Some([left.min(first), top, right.max(end), y + 1]);
    }
    area
}

fn failed(path: &Path, cause: impl Display) -> Error {
    Error::new(format!("cannot write the GIF: {cause}")).in_file(path.display())
}
