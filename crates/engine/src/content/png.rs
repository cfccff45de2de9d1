//! PNG files, through the png crate.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, EncodingError, Transformations};

use super::Image;
use crate::base::color::Color;
use crate::base::error::{Error, Result};

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    super::check_sides(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut image = Image::new(width, height, Color::CLEAR);
    let out: &mut [u8] = bytemuck::cast_slice_mut(image.pixels_mut());
    if reader.next_frame(out).map_err(damaged)?.color_type == ColorType::GrayscaleAlpha {
        // Grey pixels fill only the first half of the image. Widening them from the end backwards
        // overwrites none that is yet to be read, so no second buffer is needed.
        for at in (0..out.len() / 4).rev() {
            let gray = out[2 * at];
            let alpha = out[2 * at + 1];
            out[4 * at..][..4].copy_from_slice(&[gray, gray, gray, alpha]);
        }
    }
    Ok(image)
}

pub(super) fn encode(image: &Image) -> Result<Vec<u8>, EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, image.width(), image.height());
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bytemuck::cast_slice(image.pixels()))?;
    writer.finish()?;
    Ok(bytes)
}

fn damaged(cause: DecodingError) -> Error {
    match cause {
        // Reading from memory fails only at its end.
        DecodingError::IoError(_) => Error::new("the PNG file is truncated; export it again"),
        cause => Error::new(format!("the PNG file is damaged ({cause}); export it again")),
    }
}
