//! A game's icon, at any size.

use super::package::Game;
use crate::{Result, read};
use png::{ColorType, Decoder, Encoder, Transformations};
use std::io::Cursor;
use std::ops::Range;

const LONGEST_SIDE: u32 = 4096;

pub struct Icon {
    side: u32,
    /// Red, green, blue and straight alpha, row by row.
    pixels: Vec<[u8; 4]>,
}

impl Icon {
    /// A game without one gets a warning.
    pub fn of(game: &Game) -> Result<Option<Self>> {
        let Some(path) = &game.icon else {
            let name = &game.name;
            eprintln!("warning: {name} has no icon; put a square icon.png beside its Cargo.toml");
            return Ok(None);
        };
        let icon = Self::decode(&read(path)?).map_err(|why| {
            format!("{}: {why}; an icon is a square PNG, best of 256 pixels", path.display())
        })?;
        Ok(Some(icon))
    }

    fn decode(file: &[u8]) -> Result<Self> {
        let mut decoder = Decoder::new(Cursor::new(file));
        decoder
            .set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let unreadable = |why| format!("it cannot be read as a PNG file ({why})");
        let (side, height) = decoder.read_header_info().map_err(unreadable)?.size();
        if side != height {
            return Err(format!("it is {side} by {height} pixels").into());
        }
        if side > LONGEST_SIDE {
            return Err(format!("it is over {LONGEST_SIDE} pixels a side").into());
        }
        let mut bytes = vec![0; (side * side * 4) as usize];
        let frame = decoder.read_info().and_then(|mut reader| reader.next_frame(&mut bytes));
        let frame = frame.map_err(unreadable)?;
        let pixels = if frame.color_type == ColorType::GrayscaleAlpha {
            let pairs = bytes[..frame.buffer_size()].as_chunks().0.iter();
            pairs.map(|&[gray, alpha]| [gray, gray, gray, alpha]).collect()
        } else {
            bytes.as_chunks().0.to_vec()
        };
        Ok(Self { side, pixels })
    }

    /// A PNG file of it at this size. A larger one repeats pixels, which keeps pixel art sharp.
    pub fn png(&self, side: u32) -> Result<Vec<u8>> {
        let covered = |at: u32| {
            let start = at * self.side / side;
            start..((at + 1) * self.side / side).max(start + 1)
        };
        let mut bytes = Vec::new();
        for y in 0..side {
            bytes.extend((0..side).flat_map(|x| self.mean(covered(x), covered(y))));
        }
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, side, side);
        encoder.set_color(ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        writer.finish()?;
        Ok(file)
    }

    /// A box filter. Each colour is weighted by its alpha, so that clear pixels leave no fringe.
    fn mean(&self, columns: Range<u32>, rows: Range<u32>) -> [u8; 4] {
        let count = (columns.len() * rows.len()) as u64;
        let mut sum = [0; 4];
        for y in rows {
            for x in columns.clone() {
                let [r, g, b, a] = self.pixels[(y * self.side + x) as usize].map(u64::from);
                sum = [sum[0] + r * a, sum[1] + g * a, sum[2] + b * a, sum[3] + a];
            }
        }
        let weight = sum[3].max(1);
        [sum[0] / weight, sum[1] / weight, sum[2] / weight, sum[3] / count].map(|it| it as u8)
    }
}
