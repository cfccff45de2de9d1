//! The portable hash of a game's state.

use super::{
    color::Color,
    rect::Rect,
    rng::{GOLDEN_GAMMA, scramble},
};
use glam::{IVec2, Quat, UVec2, Vec2, Vec3, Vec4};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// A hash of a game's state, the same on every platform.
///
/// Replays compare it to tell whether a run is still the one that was recorded.
///
/// ```
/// use engine::prelude::*;
/// let mut sum = Checksum::default();
/// sum.add(&(vec2(1.0, 2.0), 300_u32)).add(&vec![true, false]);
/// assert_ne!(sum.value(), Checksum::default().value());
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Checksum {
    hash: u64,
    /// Whether -0 and 0 differ, as they did in release 0.1.0 and so still do in its replays.
    #[cfg_attr(feature = "serde", serde(skip))]
    signed_zeros: bool,
}

impl Checksum {
    pub(crate) fn new(signed_zeros: bool) -> Self {
        Self { hash: 0, signed_zeros }
    }

    /// Adds a value. For an enum, add `&(value as u8)` or implement [`State`].
    pub fn add(&mut self, value: &(impl State + ?Sized)) -> &mut Self {
        value.feed(self);
        self
    }

    /// The hash of all that was added.
    pub fn value(&self) -> u64 {
        self.hash
    }

    /// A step of SplitMix64, with the word mixed in. Adding the constant keeps a hash of 0 from
    /// staying 0, so that the number of zeros counts. Replays store the result, so this cannot
    /// change.
    fn word(&mut self, word: u64) {
        self.hash = scramble(self.hash.wrapping_add(GOLDEN_GAMMA) ^ word);
    }

    /// Processors disagree on the bits of a NaN, and on which zero `min` and `max` give of 0 and -0.
    fn float(&mut self, value: f64, bits: u64) {
        if value.is_nan() {
            self.word(u64::MAX);
        } else if value == 0.0 && !self.signed_zeros {
            self.word(0);
        } else {
            self.word(bits);
        }
    }

    /// The length goes first, so that `[1], [2, 3]` and `[1, 2], [3]` differ.
    fn sequence<T: State>(&mut self, items: impl ExactSizeIterator<Item = T>) {
        self.word(items.len() as u64);
        for item in items {
            item.feed(self);
        }
    }
}

/// What a [`Checksum`] takes. It is like `Hash`, but takes floats, and is the same on every
/// platform. Hash maps are left out because their order varies between runs.
pub trait State {
    /// Adds each field that matters to `sum`.
    fn feed(&self, sum: &mut Checksum);
}

/// Each line reads `[generics] types => |value, sum| how to add it;`, and implements [`State`] for
/// each of its types.
macro_rules! state {
    ($([$($generics:tt)*] $($type:ty),+ => |$value:ident, $sum:ident| $body:expr;)*) => {
        $(state!(@each [$($generics)*] |$value, $sum| $body; $($type),+);)*
    };
    (@each $generics:tt |$value:ident, $sum:ident| $body:expr; $($type:ty),+) => {
        $(state!(@one $generics |$value, $sum| $body; $type);)+
    };
    (@one [$($generics:tt)*] |$value:ident, $sum:ident| $body:expr; $type:ty) => {
        impl<$($generics)*> State for $type {
            fn feed(&self, $sum: &mut Checksum) {
                let $value = self;
                $body;
            }
        }
    };
}

state! {
    // Every integer widens to 64 bits, so `usize` hashes alike in the browser.
    [] bool, char, u8, u16, u32, usize, i8, i16, i32, i64, isize => |n, sum| sum.word(*n as u64);
    [] u64 => |n, sum| sum.word(*n);
    [] f32 => |x, sum| sum.float((*x).into(), x.to_bits().into());
    [] f64 => |x, sum| sum.float(*x, x.to_bits());
    [] str, String => |text, sum| sum.sequence(text.bytes());
    [] Vec2, Vec3, Vec4, Quat, IVec2, UVec2 => |v, sum| sum.add(&v.to_array());
    [] Color => |c, sum| sum.add(&[c.r, c.g, c.b, c.a]);
    [] Rect => |rect, sum| sum.add(&[rect.min, rect.max]);
    [T: State + ?Sized] &T, Box<T> => |inner, sum| T::feed(inner, sum);
    [T: State] [T], Vec<T>, VecDeque<T>, BTreeSet<T>, Option<T> => |all, sum| sum.sequence(all.iter());
    [T: State, const N: usize] [T; N] => |all, sum| sum.sequence(all.iter());
    [K: State, V: State] BTreeMap<K, V> => |all, sum| sum.sequence(all.iter());
    [A: State, B: State] (A, B) => |t, sum| sum.add(&t.0).add(&t.1);
    [A: State, B: State, C: State] (A, B, C) => |t, sum| sum.add(&t.0).add(&t.1).add(&t.2);
    [A: State, B: State, C: State, D: State] (A, B, C, D) =>
        |t, sum| sum.add(&(&t.0, &t.1)).add(&(&t.2, &t.3));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(value: impl State) -> u64 {
        Checksum::default().add(&value).value()
    }

    #[test]
    fn order_grouping_and_zeros_all_count() {
        assert_ne!(of((1, 2)), of((2, 1)));
        assert_ne!(of((vec![1], vec![2, 3])), of((vec![1, 2], vec![3])));
        assert_ne!(of(0), of((0, 0)));
    }

    #[test]
    fn what_differs_between_platforms_does_not() {
        assert_eq!(of(7_usize), of(7_u32));
        assert_eq!(of(f32::NAN), of(-f32::NAN));
        assert_eq!(of((0.0_f32, 0.0_f64)), of((-0.0_f32, -0.0_f64)));
        assert_eq!(of(0_u8), 0xe220_a839_7b1d_cdaf);
    }
}
