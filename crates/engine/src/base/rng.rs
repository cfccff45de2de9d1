//! Seeded random numbers.

use super::checksum::{Checksum, State};
use glam::Vec2;
use std::ops::{Range, RangeInclusive};

/// SplitMix64's step: 2^64 divided by the golden ratio. It is odd, so a counter that adds it passes
/// through every 64-bit value before it repeats.
pub(super) const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// A random generator that gives the same numbers from the same seed on every platform, and in
/// every release.
///
/// ```
/// let mut rng = engine::Rng::new(7);
/// let angle = rng.range(0.0..90.0);
/// let die = rng.range_inclusive(1..=6);
/// assert!(angle < 90.0 && die <= 6);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rng(u64);

impl Rng {
    /// A generator that starts from `seed`.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// 64 random bits, by SplitMix64.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        scramble(self.0)
    }

    /// A number from `range`, of integers or floats. An empty range gives its start.
    #[inline]
    pub fn range<T: Random>(&mut self, range: Range<T>) -> T {
        T::between(range.start, range.end, self.bits())
    }

    /// The same for a range that includes its end, such as `1..=6` for a die.
    #[inline]
    pub fn range_inclusive<T: Random>(&mut self, range: RangeInclusive<T>) -> T {
        T::up_to(*range.start(), *range.end(), self.bits())
    }

    /// True with the given probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.range(0.0..1.0) < probability
    }

    /// A vector of length 1.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.range(0.0..std::f32::consts::TAU))
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts `items` in a random order, each as likely as any other.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // Fisher and Yates: each place, from the end, takes one of the items not yet placed.
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..last + 1));
        }
    }
}

impl State for Rng {
    fn feed(&self, sum: &mut Checksum) {
        sum.add(&self.0);
    }
}

/// A seed that differs from run to run.
pub(crate) fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    // In a browser the hasher's keys are fixed, and the clock does the work.
    RandomState::new().hash_one(super::SystemTime::now())
}

/// SplitMix64's finaliser: a bijection in which every bit of `z` reaches every bit of the result.
#[inline]
pub(crate) fn scramble(z: u64) -> u64 {
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// The numbers that [`Rng::range`] gives: `f32` and the integers up to 64 bits.
pub trait Random: Copy {
    #[doc(hidden)]
    fn between(low: Self, high: Self, bits: u64) -> Self;

    /// With `high` included. A float is so seldom any one value that it makes no difference there.
    #[doc(hidden)]
    fn up_to(low: Self, high: Self, bits: u64) -> Self {
        Self::between(low, high, bits)
    }
}

impl Random for f32 {
    #[inline]
    fn between(low: f32, high: f32, bits: u64) -> f32 {
        // An `f32` has 24 bits of precision, so the top 24 give every fraction equally often.
        let value = low + (high - low) * ((bits >> 40) as f32 / (1 << 24) as f32);
        // Rounding can reach the excluded end.
        if low <= value && value < high { value } else { low }
    }
}

/// Lemire's multiply and shift: `bits / 2^64` is a fraction from 0 up to 1, and that fraction of
/// the span is the answer. It needs no division, and its bias is at most `span / 2^64`.
#[inline]
fn integer_between(low: i128, end: i128, bits: u64) -> i128 {
    let span = (end - low).max(0) as u128;
    low + ((span * u128::from(bits)) >> 64) as i128
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Random for $int {
            #[inline]
            fn between(low: Self, high: Self, bits: u64) -> Self {
                integer_between(low as i128, high as i128, bits) as Self
            }

            #[inline]
            fn up_to(low: Self, high: Self, bits: u64) -> Self {
                integer_between(low as i128, high as i128 + 1, bits) as Self
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 usize i8 i16 i32 i64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_splitmix64_reference() {
        let mut rng = Rng::new(0);
        assert_eq!([rng.bits(), rng.bits()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn ranges_are_even_and_keep_their_bounds() {
        let mut rng = Rng::new(1);
        let mut counts = [0; 6];
        for _ in 0..60_000 {
            counts[(rng.range(-3..3) + 3) as usize] += 1;
            assert!((1e6..1e6 + 0.125).contains(&rng.range(1e6..1e6 + 0.125)));
        }
        assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
        assert_eq!(rng.range(5..5), 5);
        assert_eq!(rng.pick::<u8>(&[]), None);
    }

    #[test]
    fn an_inclusive_range_reaches_its_end_even_at_the_limit_of_its_type() {
        let mut rng = Rng::new(1);
        let mut twin = rng.clone();
        assert!((0..100).all(|_| rng.range_inclusive(1..=6) == twin.range(1..7)));
        let bytes: Vec<u8> = (0..100).map(|_| rng.range_inclusive(254..=255)).collect();
        assert!(bytes.contains(&254) && bytes.contains(&255));
        assert_eq!(rng.clone().range_inclusive(0..=u64::MAX), rng.bits());
        assert_eq!(rng.range_inclusive(2.5..=2.5), 2.5);
    }
}
