//! One machine's view of its connection to another: the ping, the silence, and whose clock is ahead.
//!
//! GGRS measures these too, but by the wall clock, which a test cannot hurry.

use crate::packet::Pulse;
use std::collections::VecDeque;
use std::time::Duration;

/// The ping is the median of this many round trips, so that one hitch does not show.
const SAMPLES: usize = 15;
/// With fewer there is no ping yet.
const MIN_SAMPLES: usize = 3;
/// How much of each new lead goes into the mean.
const SMOOTHING: f32 = 0.2;
/// In ticks. A greater lead comes from a stall, and would take long to leave the mean.
const MAX_LEAD: f32 = 24.0;

pub struct Connection {
    /// When they were last heard from.
    heard: Duration,
    /// The newest pulse, and when it came.
    newest: Option<(Pulse, Duration)>,
    round_trips: VecDeque<u16>,
    /// Our tick less theirs, as their pulses arrive, so it includes the way here.
    lead: f32,
    /// When their match last moved on.
    pub advanced: Duration,
}

impl Connection {
    pub fn new(now: Duration) -> Self {
        Self { heard: now, newest: None, round_trips: VecDeque::new(), lead: 0.0, advanced: now }
    }

    /// `present` is our own epoch and tick.
    pub fn pulse(&self, now: Duration, present: Option<(u32, u32)>) -> Pulse {
        // Adding the time for which we have held their pulse takes that out of their round trip.
        let echo = |(pulse, came): (Pulse, Duration)| {
            pulse.sent.saturating_add((now - came).as_millis() as u64)
        };
        Pulse {
            sent: now.as_millis() as u64,
            echo: self.newest.map(echo),
            present,
            lead: (self.lead * 16.0) as i16,
        }
    }

    /// Takes a pulse, and tells whether it is news, and not one that is repeated or overtaken.
    pub fn hear(&mut self, pulse: Pulse, now: Duration, present: Option<(u32, u32)>) -> bool {
        let before = self.newest.map(|(before, _)| before);
        if before.is_some_and(|before| before.sent >= pulse.sent) {
            return false;
        }
        self.heard = now;
        self.newest = Some((pulse, now));
        if before.is_none_or(|before| before.present != pulse.present) {
            self.advanced = now;
        }

        // Their echo is a time on our own clock, so the two clocks need not agree.
        if let Some(trip) = pulse.echo.and_then(|echo| (now.as_millis() as u64).checked_sub(echo)) {
            self.round_trips.truncate(SAMPLES - 1);
            self.round_trips.push_front(trip.try_into().unwrap_or(u16::MAX));
        }

        // The lead is an exponential moving average. Ticks of different epochs cannot be compared.
        match present.zip(pulse.present) {
            Some(((epoch, ours), (same, theirs))) if epoch == same => {
                let lead = (i64::from(ours) - i64::from(theirs)) as f32;
                self.lead += (lead.clamp(-MAX_LEAD, MAX_LEAD) - self.lead) * SMOOTHING;
            }
            _ => self.lead = 0.0,
        }
        true
    }

    pub fn silence(&self, now: Duration) -> Duration {
        now - self.heard
    }

    /// In milliseconds.
    pub fn ping(&self) -> Option<u16> {
        let mut sorted = Vec::from(self.round_trips.clone());
        sorted.sort_unstable();
        (sorted.len() >= MIN_SAMPLES).then(|| sorted[sorted.len() / 2])
    }

    /// By how many ticks our clock is ahead of theirs. Each side's lead is the time on the way plus
    /// or minus that, so it is half their difference, as in GGPO.
    pub fn ahead(&self) -> f32 {
        let theirs = self.newest.map_or(0.0, |(pulse, _)| f32::from(pulse.lead) / 16.0);
        (self.lead - theirs.clamp(-MAX_LEAD, MAX_LEAD)) / 2.0
    }
}
