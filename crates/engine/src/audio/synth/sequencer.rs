//! Starts each note at its time, and sums the notes and their echoes.

use std::sync::Arc;

use super::notation::{Note, Notes};
use super::patch::Patch;
use super::tone::Tone;
use super::{BLOCK, RATE, Synth};
use crate::audio::Stereo;
use crate::audio::samples::{Reader, Source};

/// Notes of one part that sound at once. Past it, the oldest is cut.
const POLYPHONY: usize = 24;

/// One layer of one track.
#[derive(Clone, Debug)]
pub(super) struct Part {
    patch: Patch,
    /// The layer's frequency over that of the first layer.
    interval: f32,
    track: Arc<Notes>,
}

impl Part {
    pub fn all(synth: &Synth, notes: Notes) -> impl Iterator<Item = Self> {
        let track = Arc::new(notes);
        synth.patches().map(move |patch| Self {
            patch,
            interval: patch.frequency / synth.patch.frequency,
            track: track.clone(),
        })
    }
}

pub(super) struct Score {
    parts: Vec<Part>,
    step_frames: f64,
    steps: u32,
    pub frames: u64,
    /// Frames for which the last notes may ring on.
    pub tail: u64,
}

impl Score {
    pub fn new(parts: Vec<Part>, step_frames: f64) -> Self {
        let steps = parts.iter().map(|part| part.track.steps).max().unwrap_or(0);
        let ring = |patch: &Patch| patch.span(patch.held());
        let tail = parts.iter().map(|part| ring(&part.patch)).fold(0.0, f32::max);
        let frames = (f64::from(steps) * step_frames).round() as u64;
        Self { parts, step_frames, steps, frames, tail: (tail * RATE as f32) as u64 }
    }
}

impl Source for Score {
    fn open(self: Arc<Self>) -> Box<dyn Reader> {
        let players = self.parts.iter().map(|part| Player::new(&part.patch)).collect();
        Box::new(Sequencer { score: self, players, now: 0, block: [[0.0; 2]; BLOCK] })
    }
}

struct Sequencer {
    score: Arc<Score>,
    players: Vec<Player>,
    /// Frames read, over all laps.
    now: u64,
    block: [Stereo; BLOCK],
}

impl Reader for Sequencer {
    fn read(&mut self, out: &mut [Stereo], looping: bool) -> usize {
        let score = &*self.score;
        if score.frames == 0 || !looping && self.now >= score.frames + score.tail {
            return 0;
        }
        let at = (self.now % BLOCK as u64) as usize;
        if at == 0 {
            self.block = [[0.0; 2]; BLOCK];
            for (player, part) in self.players.iter_mut().zip(&score.parts) {
                player.start_notes(score, part, self.now, looping);
                player.mix(&part.patch, &mut self.block);
            }
        }
        let count = out.len().min(BLOCK - at);
        out[..count].copy_from_slice(&self.block[at..at + count]);
        self.now += count as u64;
        count
    }
}

/// The state of one part. Notes and echoes ring on into the next lap, so a loop has no seam.
#[derive(Default)]
struct Player {
    /// Times that the song has ended.
    lap: u64,
    /// The step at which this repeat of the track began.
    offset: u32,
    /// The index of the next note.
    next: usize,
    played: u32,
    tones: Vec<Tone>,
    echo: Vec<Stereo>,
    echo_at: usize,
    /// The echo after a gentle low-pass, which makes each repeat duller.
    dulled: Stereo,
}

impl Player {
    fn new(patch: &Patch) -> Self {
        let frames = if patch.echo.1 > 0.0 { (patch.echo.0 * RATE as f32) as usize } else { 0 };
        Self { echo: vec![[0.0; 2]; frames], ..Self::default() }
    }

    fn start_notes(&mut self, score: &Score, part: &Part, now: u64, looping: bool) {
        while let Some(&Note { step, steps, frequency, volume }) = part.track.notes.get(self.next) {
            let step = self.offset + step;
            if step >= score.steps {
                (self.lap, self.offset, self.next) = (self.lap + 1, 0, 0);
                continue;
            }
            let start = self.lap * score.frames + (f64::from(step) * score.step_frames) as u64;
            if start > now || self.lap > 0 && !looping {
                return;
            }
            let seconds = (f64::from(steps.min(score.steps - step)) * score.step_frames
                / f64::from(RATE)) as f32;
            let (frequency, held) = frequency
                .map_or((part.patch.frequency, part.patch.held()), |it| {
                    (it * part.interval, seconds)
                });
            if self.tones.len() == POLYPHONY {
                self.tones.remove(0);
            }
            self.tones.push(Tone::new(&part.patch, frequency, volume, held, self.played));
            self.played = self.played.wrapping_add(1);
            self.next += 1;
            if self.next == part.track.notes.len() {
                (self.offset, self.next) = (self.offset + part.track.steps, 0);
            }
        }
    }

    fn mix(&mut self, patch: &Patch, out: &mut [Stereo; BLOCK]) {
        if self.echo.is_empty() {
            return self.tones.retain_mut(|tone| tone.mix(patch, out));
        }
        let mut dry = [[0.0; 2]; BLOCK];
        self.tones.retain_mut(|tone| tone.mix(patch, &mut dry));
        for (out, dry) in out.iter_mut().zip(dry) {
            let slot = &mut self.echo[self.echo_at];
            for side in 0..2 {
                // The tiny constant keeps a dying echo out of the slow subnormal numbers.
                self.dulled[side] += (slot[side] * patch.echo.1 - self.dulled[side]) * 0.5 + 1e-20;
                out[side] += dry[side] + self.dulled[side];
            }
            // A note enters on the left, and every repeat changes sides.
            *slot = [(dry[0] + dry[1]) * 0.5 + self.dulled[1], self.dulled[0]];
            self.echo_at = if self.echo_at + 1 == self.echo.len() { 0 } else { self.echo_at + 1 };
        }
    }
}
