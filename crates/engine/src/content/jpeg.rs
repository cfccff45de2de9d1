//! JPEG files, through zune-jpeg.

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Image, SIDE, check_sides};
use crate::base::color::Color;
use crate::base::error::{Error, Result};

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    // The limit holds too for a file that gives its height only after its pixels.
    let options = DecoderOptions::default()
        .jpeg_set_out_colorspace(ColorSpace::RGB)
        .set_max_width(SIDE as usize)
        .set_max_height(SIDE as usize);
    let unlimited = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut header = JpegDecoder::new_with_options(ZCursor::new(bytes), unlimited);
    header.decode_headers().map_err(damaged)?;
    let (width, height) = header.dimensions().unwrap_or_default();
    check_sides(width as u32, height as u32)?;

    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    // This makes a cut file an error, where it would end in grey. Strict mode would too, but it also
    // refuses the harmless oddities of cameras' files.
    decoder.set_incremental_mode(true);
    let rgb = decoder.decode().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let pixels: &[[u8; 3]] = rgb.as_chunks().0;
    if pixels.is_empty() || pixels.len() < width * height {
        return Err(Error::new("the JPEG file has too few pixels; export it again"));
    }

    // EXIF numbers the eight ways to turn and mirror a picture.
    let orientation = decoder.exif().and_then(|exif| orientation(exif)).unwrap_or(1);
    let transposed = matches!(orientation, 5..=8);
    let mirror_x = matches!(orientation, 2 | 3 | 7 | 8);
    let mirror_y = matches!(orientation, 3 | 4 | 6 | 7);
    let size = if transposed { [height, width] } else { [width, height] };
    Ok(Image::from_fn(size[0] as u32, size[1] as u32, |x, y| {
        let [x, y] = if transposed { [y as usize, x as usize] } else { [x as usize, y as usize] };
        let x = if mirror_x { width - 1 - x } else { x };
        let y = if mirror_y { height - 1 - y } else { y };
        let [r, g, b] = pixels[y * width + x];
        Color::rgb(r, g, b)
    }))
}

/// EXIF data is a TIFF header and a table of 12-byte entries: tag, type, count and value.
fn orientation(exif: &[u8]) -> Option<u16> {
    const ORIENTATION: u16 = 0x0112;
    let big_endian = exif.starts_with(b"MM");
    let word = |at: usize| {
        let bytes = *exif.get(at..)?.first_chunk()?;
        Some(if big_endian { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) })
    };
    // A JPEG's EXIF data is under 64 KiB, so the low half of the table's offset is all of it.
    let table = usize::from(word(if big_endian { 6 } else { 4 })?);
    let mut entries = (0..usize::from(word(table)?)).map(|index| table + 2 + 12 * index);
    word(entries.find(|&entry| word(entry) == Some(ORIENTATION))? + 8)
}

fn damaged(cause: DecodeErrors) -> Error {
    if cause.is_recoverable_eof() {
        return Error::new("the JPEG file is truncated; export it again");
    }
    let cause = cause.to_string();
    Error::new(format!(
        "the JPEG file is damaged or of a rare kind ({}); export it as an ordinary 8-bit JPEG",
        cause.trim().trim_matches('"')
    ))
}
