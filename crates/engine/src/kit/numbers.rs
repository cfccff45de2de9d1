//! Numbers as a player reads them. Neither allocates, and both take a width, as in `{:>8}`.

use std::fmt::{self, Display, Formatter};
use std::io::{Cursor, Write};

/// A number with commas between its thousands.
///
/// ```
/// assert_eq!(engine::thousands(-1_234_567).to_string(), "-1,234,567");
/// ```
pub fn thousands(number: i64) -> impl Display + Copy {
    Thousands(number)
}

/// Seconds as a stopwatch shows them. The precision, up to 3, gives the decimals. It rounds down, so
/// it never shows a time that has not yet passed.
///
/// ```
/// use engine::stopwatch;
/// assert_eq!(stopwatch(65.379).to_string(), "1:05");
/// assert_eq!(format!("{:.2}", stopwatch(65.379)), "1:05.37");
/// assert_eq!(stopwatch(3725.0).to_string(), "1:02:05");
/// ```
pub fn stopwatch(seconds: f32) -> impl Display + Copy {
    Stopwatch(seconds)
}

#[derive(Clone, Copy)]
struct Thousands(i64);

impl Display for Thousands {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let number = self.0.unsigned_abs();
        let groups = number.max(1).ilog10() / 3;
        padded(f, self.0 < 0, |out| {
            write!(out, "{}", number / 1000_u64.pow(groups))?;
            for group in (0..groups).rev() {
                write!(out, ",{:03}", number / 1000_u64.pow(group) % 1000)?;
            }
            Ok(())
        })
    }
}

#[derive(Clone, Copy)]
struct Stopwatch(f32);

impl Display for Stopwatch {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        // As a float, 0.35 is a little less, so it is first rounded to the millisecond.
        let milliseconds = (f64::from(self.0.abs()) * 1000.0).round() as u64;
        let seconds = milliseconds / 1000;
        let decimals = f.precision().unwrap_or(0).min(3);
        padded(f, self.0 < 0.0, |out| {
            if seconds < 3600 {
                write!(out, "{}:{:02}", seconds / 60, seconds % 60)?;
            } else {
                write!(out, "{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)?;
            }
            if decimals > 0 {
                let fraction = milliseconds % 1000 / 10_u64.pow(3 - decimals as u32);
                write!(out, ".{fraction:0decimals$}")?;
            }
            Ok(())
        })
    }
}

/// Gives the digits that `write` writes the sign and the width that an integer would have.
fn padded(
    f: &mut Formatter,
    negative: bool,
    write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> fmt::Result {
    let mut out = Cursor::new([0; 32]);
    write(&mut out).map_err(|_| fmt::Error)?;
    let digits = str::from_utf8(&out.get_ref()[..out.position() as usize]);
    f.pad_integral(!negative, "", digits.map_err(|_| fmt::Error)?)
}
