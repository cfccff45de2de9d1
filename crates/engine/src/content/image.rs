//! A picture in memory.

use std::fmt;

use crate::base::color::Color;
use crate::base::error::{Error, Result};

/// The largest image file that is read.
pub(crate) const IMAGE_BYTES: usize = 64 << 20;

/// Pixels in sRGB with straight alpha, row by row from the top left.
///
/// ```
/// use engine::{Color, Image};
/// let checks = Image::from_fn(8, 8, |x, y| if (x + y) % 2 == 0 { Color::WHITE } else { Color::RED });
/// assert_eq!(checks.pixel(1, 0), Color::RED);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<Color>,
}

impl Image {
    /// An image of one colour.
    pub fn new(width: u32, height: u32, fill: Color) -> Self {
        Self { width, height, pixels: vec![fill; width as usize * height as usize] }
    }

    /// An image whose pixel at `x`, `y` is `color(x, y)`.
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| color(x, y)));
        }
        Self { width, height, pixels }
    }

    /// An image from red, green, blue and alpha bytes. Fails unless there are four for each pixel.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self> {
        let needed = u128::from(width) * u128::from(height) * 4;
        let given = bytes.len();
        if needed != given as u128 {
            let message = format!("a {width}x{height} image needs {needed} bytes, not {given}");
            return Err(Error::new(message));
        }
        let mut image = Self::new(width, height, Color::CLEAR);
        bytemuck::cast_slice_mut(&mut image.pixels).copy_from_slice(bytes);
        Ok(image)
    }

    /// Reads the bytes of a PNG, JPEG or Aseprite file, told apart by content. One over 8192 pixels
    /// a side is refused before it is decoded.
    ///
    /// A JPEG is turned upright as its EXIF data says. An Aseprite file gives all of its frames,
    /// row by row.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        super::check_limit(bytes.len(), IMAGE_BYTES, "bytes")?;
        match bytes {
            #[cfg(feature = "png")]
            [0x89, b'P', b'N', b'G', ..] => super::png::decode(bytes),
            #[cfg(not(feature = "png"))]
            [0x89, b'P', b'N', b'G', ..] => Err(super::needs_feature("png")),
            [_, _, _, _, 0xe0, 0xa5, ..] => {
                super::sheet::aseprite_picture("an Aseprite file", bytes)
            }
            #[cfg(feature = "jpeg")]
            [0xff, 0xd8, ..] => super::jpeg::decode(bytes),
            #[cfg(not(feature = "jpeg"))]
            [0xff, 0xd8, ..] => Err(crate::files::needs_feature("jpeg")),
            _ => Err(Error::new("this is not a PNG file, nor JPEG or Aseprite; save it as PNG")),
        }
    }

    /// The bytes of a PNG file. Fails for an image with no pixels.
    pub fn encode(&self) -> Result<Vec<u8>> {
        #[cfg(feature = "png")]
        return super::png::encode(self).map_err(Error::new);
        #[cfg(not(feature = "png"))]
        Err(super::needs_feature("png"))
    }

    /// Pixels in a row.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The colour at `x`, `y`, or [`Color::CLEAR`] outside the image.
    #[inline]
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        self.index(x, y).map_or(Color::CLEAR, |index| self.pixels[index])
    }

    /// Sets the colour at `x`, `y`. Does nothing outside the image.
    #[inline]
    pub fn set_pixel(&mut self, x: u32, y: u32, color: Color) {
        if let Some(index) = self.index(x, y) {
            self.pixels[index] = color;
        }
    }

    /// All the pixels.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// All the pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [Color] {
        &mut self.pixels
    }

    #[inline]
    fn index(&self, x: u32, y: u32) -> Option<usize> {
        if x < self.width && y < self.height {
            Some(y as usize * self.width as usize + x as usize)
        } else {
            None
        }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}
