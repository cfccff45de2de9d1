//! A bit for each cell, set if it is open.

use std::sync::Arc;

/// Rows, or columns. A border of walls goes all round, so that a scan needs no other end.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Bits(Arc<Vec<Arc<[u64]>>>);

impl Bits {
    pub fn new(lines: i32, length: i32, open: impl Fn(usize, usize) -> bool) -> Self {
        let line = |line: i32| {
            let mut words = vec![0; (length as usize).div_ceil(64) + 2];
            if (0..lines).contains(&line) {
                for at in 0..length as usize {
                    words[at / 64 + 1] |= u64::from(open(line as usize, at)) << (at % 64);
                }
            }
            words.into()
        };
        Self(Arc::new((-1..=lines).map(line).collect()))
    }

    /// A line's words. The first and the last are the border.
    #[inline]
    pub fn line(&self, line: i32) -> &[u64] {
        &self.0[(line + 1) as usize]
    }

    pub fn toggle(&mut self, line: i32, at: i32) {
        let words = &mut Arc::make_mut(&mut self.0)[(line + 1) as usize];
        Arc::make_mut(words)[at as usize / 64 + 1] ^= 1 << (at % 64);
    }

    /// Goes along a line from the cell after `from`, in a `direction`, which is 1 or -1. It
    /// stops at the first wall, or just past the end of a wall in a line beside it.
    ///
    /// It gives the place, and whether that is open.
    #[inline]
    pub fn scan(&self, line: i32, from: i32, direction: i32) -> (i32, bool) {
        let [before, own, after] = [line - 1, line, line + 1].map(|line| self.line(line));
        let start = (from + direction + 64) as usize;
        let mut word = start / 64;
        // In the first word, only the bits from the start on count.
        let mut ahead = if direction > 0 { !0 << (start % 64) } else { !0 >> (63 - start % 64) };
        loop {
            // The cells of a line beside that are open, and whose cell one step back is not.
            let openings = |side: &[u64]| match direction {
                1 => side[word] & !(side[word] << 1 | side[word - 1] >> 63),
                _ => side[word] & !(side[word] >> 1 | side[word + 1] << 63),
            };
            let stops = (!own[word] | openings(before) | openings(after)) & ahead;
            if stops != 0 {
                let bit = if direction > 0 { stops.trailing_zeros() } else { stops.ilog2() };
                return (word as i32 * 64 + bit as i32 - 64, own[word] >> bit & 1 == 1);
            }
            word = word.wrapping_add_signed(direction as isize);
            ahead = !0;
        }
    }
}
