//! The digits of π, by the Chudnovsky series with binary splitting.
//!
//! π = 426880 √10005 / Σ aₖ (13591409 + 545140134 k), where a₀ = 1 and aₖ = aₖ₋₁ p(k) / q(k), with
//! p(k) = −(6k − 5)(2k − 1)(6k − 1) and q(k) = k³ 640320³ / 24.

use dashu_int::ops::SquareRoot;
use dashu_int::{IBig, UBig};

/// The most places that may be asked for.
pub const MOST_PLACES: usize = 10_000_000;
/// Places computed beyond the last, so that rounding cannot reach it.
const GUARD: usize = 20;
/// Each term adds a little over this many places.
const PLACES_A_TERM: usize = 14;

/// A run of terms: the products of their p and their q, and their sum multiplied by `q`.
struct Run {
    p: IBig,
    q: IBig,
    t: IBig,
}

/// The first `places` decimals of π, not rounded. `report` hears how much is done, from 0 to 1.
pub fn decimals(places: usize, report: impl Fn(f32)) -> String {
    let terms = ((places + GUARD) / PLACES_A_TERM + 1) as u64;
    // The shares of the stages are roughly those of their times.
    let Run { q, t, .. } = split(0, terms, &|done| report(0.55 * done as f32 / terms as f32));
    let root = (UBig::from(100_u8).pow(places + GUARD) * 10_005_u32).sqrt();
    report(0.7);
    let scaled = q * 426_880_u32 * root / t;
    report(0.85);
    let digits = scaled.to_string();
    report(1.0);
    digits[1..=places].into()
}

/// Sums the terms `from..to` by halves, so that numbers of like size are multiplied.
fn split(from: u64, to: u64, report: &impl Fn(u64)) -> Run {
    if to - from > 1 {
        let middle = from.midpoint(to);
        let left = split(from, middle, report);
        let right = split(middle, to, report);
        // The right half's terms all carry the left half's product, so the sum is
        // left.t / left.q + (left.p / left.q) × (right.t / right.q). Times both q, that is `t`.
        return Run {
            t: left.t * &right.q + &left.p * right.t,
            p: left.p * right.p,
            q: left.q * right.q,
        };
    }
    report(from);
    let k = i128::from(from);
    let (p, q) = match k {
        0 => (1, 1),
        _ => (-(6 * k - 5) * (2 * k - 1) * (6 * k - 1), k.pow(3) * (640_320_i128.pow(3) / 24)),
    };
    Run { p: p.into(), q: q.into(), t: (p * (13_591_409 + 545_140_134 * k)).into() }
}
