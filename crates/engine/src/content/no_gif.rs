//! What stands for GIF capture when its feature is off: a type that cannot be made.

use std::path::Path;

use super::{Image, needs_feature};
use crate::base::error::Result;

pub(crate) enum GifCapture {}

impl GifCapture {
    pub fn create(path: &Path) -> Result<Self> {
        Err(needs_feature("gif").in_file(path.display()))
    }

    pub fn add(&mut self, _: &Image, _: u16) -> Result<()> {
        match *self {}
    }

    pub fn finish(self) -> Result<()> {
        match self {}
    }
}
