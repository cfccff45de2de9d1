//! Comparing a frame with a stored picture.

use super::Harness;
use crate::base::color::Color;
use crate::base::error::{Error, Result};
use crate::content::{IMAGE_BYTES, Image};
use crate::files::{read_file, unwritable};
use crate::simulation::Game;
use std::path::Path;

const ACCEPT: &str = "CAROM_ACCEPT";

#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    levels: u8,
    share: f32,
}

impl Default for Tolerance {
    fn default() -> Self {
        Self { levels: 12, share: 0.002 }
    }
}

impl<G: Game> Harness<G> {
    /// Lets a `share` of the pixels, from 0 to 1, differ from a golden image by more than `levels`
    /// in some channel. It starts at 12 and 0.002, which allows for other drivers.
    ///
    /// That share is 259 pixels of an image of 480 by 270, which is more than a small digit has. To
    /// pin such a detail, assert on the game's state, or pass a `share` of 0 with generous `levels`:
    /// drivers shade most pixels nearly alike, while those of a wrong digit differ by much.
    pub fn tolerance(&mut self, levels: u8, share: f32) -> &mut Self {
        self.tolerance = Tolerance { levels, share };
        self
    }

    /// Compares the frame with a PNG file. With `CAROM_ACCEPT=1` in the environment, a frame that
    /// differs becomes the new file.
    ///
    /// # Panics
    /// If they differ, after writing `NAME.actual.png` and `NAME.diff.png` beside the file; or if
    /// there is no GPU or software driver.
    #[track_caller]
    pub fn assert_frame(&mut self, golden: impl AsRef<Path>) -> &mut Self {
        let accept =
            std::env::var_os(ACCEPT).is_some_and(|value| !value.is_empty() && value != "0");
        if let Err(error) =
            self.image().and_then(|actual| check(&actual, golden.as_ref(), self.tolerance, accept))
        {
            panic!("{error}");
        }
        self
    }
}

fn check(actual: &Image, path: &Path, tolerance: Tolerance, accept: bool) -> Result<()> {
    let [actual_path, diff_path] =
        ["actual.png", "diff.png"].map(|ending| path.with_extension(ending));
    for stale in [&actual_path, &diff_path] {
        _ = std::fs::remove_file(stale);
    }
    let (problem, diff) = match read_file(path, IMAGE_BYTES).and_then(|bytes| Image::decode(&bytes))
    {
        Ok(golden) => match compare(actual, &golden, tolerance) {
            Some((problem, diff)) => (problem, Some(diff)),
            None => return Ok(()),
        },
        Err(error) => (error.message().into(), None),
    };
    if accept {
        return save(actual, path);
    }
    save(actual, &actual_path)?;
    if let Some(diff) = diff {
        save(&diff, &diff_path)?;
    }
    let advice = format_args!(
        "{problem}; look at {}, and set {ACCEPT}=1 to accept it",
        actual_path.display()
    );
    Err(Error::new(advice).in_file(path.display()))
}

/// If they differ: how, and the frame in grey with the differing pixels in magenta.
fn compare(
    actual: &Image,
    golden: &Image,
    Tolerance { levels, share }: Tolerance,
) -> Option<(String, Image)> {
    let size = (actual.width(), actual.height());
    let wanted = (golden.width(), golden.height());
    if size != wanted {
        let problem = format!("the frame is {}x{}, not {}x{}", size.0, size.1, wanted.0, wanted.1);
        return Some((problem, Image::new(size.0, size.1, Color::MAGENTA)));
    }

    let mut wrong = 0_usize;
    let diff = Image::from_fn(size.0, size.1, |x, y| {
        let a = actual.pixel(x, y);
        let b = golden.pixel(x, y);
        if a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b)) <= levels {
            return Color::rgb(a.g / 3, a.g / 3, a.g / 3);
        }
        wrong += 1;
        Color::MAGENTA
    });
    let all = actual.pixels().len();
    if wrong as f32 > share * all as f32 {
        Some((format!("{wrong} of {all} pixels differ by more than {levels}"), diff))
    } else {
        None
    }
}

fn save(image: &Image, path: &Path) -> Result<()> {
    let png = image.encode()?;
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(unwritable(path))?;
    }
    std::fs::write(path, png).map_err(unwritable(path))
}
