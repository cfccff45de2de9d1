//! Which snapshots to keep.
//!
//! To reach a tick, the last snapshot before it is restored and the rest is simulated, so the wait
//! is the gap between snapshots times the cost of a tick. Memory allows only so many, and they are
//! spent where a rewind is likeliest to land: close together near the present, and evenly further
//! off.

use crate::simulation::Snapshot;
use std::time::Duration;

/// With a state of 1 MB, this many fit in [`BUDGET`].
const MOST: usize = 224;
const FEWEST: usize = 4;
const BUDGET: usize = 256 << 20;
/// A game's size cannot be asked, so it is guessed from how long it takes to copy. Fresh memory is
/// filled at about 2 GB a second, most of which is the kernel's time in handing out pages.
/// What is behind an `Rc` takes no time to copy, so the guess misses it. A game that keeps replacing
/// such data must set a limit itself.
const BYTES_A_MICROSECOND: usize = 2000;
/// In play, one is taken after this many ticks.
const INTERVAL: u64 = 60;
/// Just before the target of a seek they are this far apart, so that running backwards is smooth.
const FINE_INTERVAL: u64 = 8;
/// Up to this distance in ticks, all gaps are held to the same length.
const NEAR: u64 = 3600;

pub(crate) struct Snapshots<G> {
    /// By tick.
    kept: Vec<Snapshot<G>>,
    /// The guessed size of one.
    bytes: usize,
    /// The most to keep, whatever the guess says.
    limit: usize,
}

impl<G> Snapshots<G> {
    /// `limit` is the game's own, if it has one. The first and the last always stay.
    pub fn new(limit: Option<usize>) -> Self {
        Self { kept: Vec::new(), bytes: 0, limit: limit.unwrap_or(MOST).clamp(2, MOST) }
    }

    /// The last one at or before `tick`.
    pub fn at_or_before(&self, tick: u64) -> Option<&Snapshot<G>> {
        self.kept[..self.count_up_to(tick)].last()
    }

    /// Whether one should be taken at `tick`: in play, or on the way to the `target` of a seek.
    pub fn is_due(&self, tick: u64, target: Option<u64>) -> bool {
        // A long seek takes only those that would be kept, or it would spend its time in copying.
        // The gap is a 32nd of the way that is left, so they close up as the target nears.
        let spacing = |target: u64| {
            let far = (target / MOST as u64).max(INTERVAL);
            (target.saturating_sub(tick) / 32).clamp(FINE_INTERVAL, far)
        };
        let interval = target.map_or(INTERVAL, spacing);
        self.at_or_before(tick).is_none_or(|last| tick - last.tick() >= interval)
    }

    /// Adds one that took `time` to copy, and drops those that are least use around `focus`.
    pub fn insert(&mut self, snapshot: Snapshot<G>, time: Duration, focus: u64) {
        let index = self.count_up_to(snapshot.tick());
        let before = self.kept[..index].last();
        let textures = before.map_or(0, |before| snapshot.texture_bytes_since(before));
        let guess = (time.as_micros() as usize).saturating_mul(BYTES_A_MICROSECOND) + textures;
        // A copy can be slowed by another program but never sped up, so the guess falls at once
        // and rises by only a quarter each time, from at least 1 MiB.
        self.bytes = guess.min(self.bytes.max(1 << 20) / 4 * 5);
        self.kept.insert(index, snapshot);
        debug_assert!(self.kept.is_sorted_by_key(Snapshot::tick));

        let room = (BUDGET / self.bytes.max(1)).max(FEWEST).min(self.limit);
        while self.kept.len() > room {
            let ticks: Vec<_> = self.kept.iter().map(Snapshot::tick).collect();
            self.kept.remove(least_missed(&ticks, focus));
        }
    }

    /// Drops those after `tick`.
    pub fn truncate(&mut self, tick: u64) {
        self.kept.truncate(self.count_up_to(tick));
    }

    fn count_up_to(&self, tick: u64) -> usize {
        self.kept.partition_point(|snapshot| snapshot.tick() <= tick)
    }
}

/// The index of the snapshot whose loss leaves the smallest gap for its distance from `focus`.
/// The first and the last stay.
fn least_missed(ticks: &[u64], focus: u64) -> usize {
    // Past a quarter of the run, distance counts no more, which bounds the longest gap.
    let far = ((ticks[ticks.len() - 1] - ticks[0]) / 4).max(NEAR);
    let loss = |index: usize| {
        let gap = (ticks[index + 1] - ticks[index - 1]) as f64;
        let distance = ticks[index].abs_diff(focus);
        // Those right by the focus count their whole gap, which is so much that they stay.
        if distance <= INTERVAL { gap } else { gap / distance.clamp(NEAR, far) as f64 }
    };
    (1..ticks.len() - 1).min_by(|&a, &b| loss(a).total_cmp(&loss(b))).unwrap_or(0)
}

#[test]
fn after_an_hour_no_gap_is_long_and_those_of_the_last_minute_are_short() {
    let mut ticks = Vec::new();
    for tick in (0..=216_000).step_by(INTERVAL as usize) {
        ticks.push(tick);
        if ticks.len() > MOST {
            ticks.remove(least_missed(&ticks, tick));
        }
    }
    let longest_after = |start| {
        let gaps = ticks.windows(2).filter(|pair| pair[1] > start);
        gaps.map(|pair| pair[1] - pair[0]).max().unwrap()
    };
    // At 0.6 ms a tick, these are 1.6 s and 108 ms.
    assert!(longest_after(0) <= 2700, "{}", longest_after(0));
    assert!(longest_after(216_000 - 3600) <= 180, "{}", longest_after(216_000 - 3600));
}
