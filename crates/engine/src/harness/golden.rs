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
    /// Lets a `share` of the pixels, from 0 to 1, differ from a golden image by more than `levels` in
    /// some channel. It starts at 12 and 0.002, which allows for other drivers.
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
    diff.iter().try_for_each(|diff| save(diff, &diff_path))?;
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
    let (size, wanted, mut wrong) =
        ((actual.width(), actual.height()), (golden.width(), golden.height()), 0);
    let diff = Image::from_fn(size.0, size.1, |x, y| {
        let (a, b) = (actual.pixel(x, y), (size == wanted).then(|| golden.pixel(x, y)));
        let close = b.is_some_and(|b| {
            a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b)) <= levels
        });
        wrong += usize::from(!close);
        if close { Color::rgb(a.g / 3, a.g / 3, a.g / 3) } else { Color::MAGENTA }
    });
    if size != wanted {
        return Some((
            format!("the frame is {}x{}, not {}x{}", size.0, size.1, wanted.0, wanted.1),
            diff,
        ));
    }
    let all = actual.pixels().len();
    (wrong as f32 > share * all as f32)
        .then(|| (format!("{wrong} of {all} pixels differ by more than {levels}"), diff))
}

fn save(image: &Image, path: &Path) -> Result<()> {
    let png = image.encode()?;
    path.parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| std::fs::write(path, png))
        .map_err(unwritable(path))
}
