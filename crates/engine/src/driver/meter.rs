//! What the latest frames cost, for `--stats`, `Frame::stats` and the overlay's graph.

use crate::base::{Instant, profile::milliseconds};
use crate::draw::Stats;
use crate::simulation::Summary;
use std::collections::VecDeque;

/// The latest frames that are kept, for the overlay's graph and the summary's medians.
const KEPT: usize = 600;

#[derive(Default)]
pub(crate) struct Meter {
    /// Of the frame under way.
    pub current: Stats,
    pub history: VecDeque<Stats>,
    ended: Option<Instant>,
}

impl Meter {
    pub fn end_frame(&mut self) {
        self.current.frame_ms = match self.ended.replace(Instant::now()) {
            Some(last_end) => milliseconds(last_end),
            None => self.current.cpu_ms,
        };
        if self.history.len() == KEPT {
            self.history.pop_front();
        }
        // All of the room is taken at once, so that no later frame allocates.
        self.history.reserve(KEPT - self.history.len());
        self.history.push_back(self.current);
    }

    /// The frame was not rendered, so the next one must not count its time.
    pub fn skip_frame(&mut self) {
        self.ended = Some(Instant::now());
    }

    pub fn last(&self) -> Stats {
        self.history.back().copied().unwrap_or_default()
    }

    pub fn summarise(&self, summary: &mut Summary) {
        let median = |field: fn(&Stats) -> f32| {
            let mut values: Vec<_> = self.history.iter().map(field).collect();
            values.sort_by(f32::total_cmp);
            values.get(values.len() / 2).copied().unwrap_or_default()
        };
        summary
            .add("frame_ms", format_args!("{:.3}", median(|stats| stats.frame_ms)))
            .add("cpu_ms", format_args!("{:.3}", median(|stats| stats.cpu_ms)))
            .add("draw_calls", median(|stats| stats.draw_calls as f32));
    }
}
