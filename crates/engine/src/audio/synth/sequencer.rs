//! Starts each note at its time, and sums the notes and their echoes.
//!
//! A [`Score`] is a song's data, which never changes. Each voice that plays it has a [`Sequencer`],
//! with a [`Player`] for each part. Start at [`Sequencer::synthesise`].

use std::sync::Arc;

use super::notation::{Note, Notes};
use super::patch::Patch;
use super::tone::Tone;
use super::{BLOCK, RATE, Synth};
use crate::audio::Stereo;
use crate::audio::samples::{LoopRange, Reader, Source};

/// The most notes of one part that sound at once. Past that, the oldest is cut off.
const POLYPHONY: usize = 24;
/// Frames that are played unheard before a start in mid-song, to fill the echoes. More would hold
/// up the mixer's thread.
const PRE_ROLL: u64 = RATE as u64;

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

    /// A note and its step in the song. Notes are numbered on through the repeats of the track.
    fn note(&self, number: u64) -> Option<(Note, u64)> {
        let count = self.track.notes.len() as u64;
        let note = self.track.notes[number.checked_rem(count)? as usize];
        Some((note, number / count * u64::from(self.track.steps) + u64::from(note.step)))
    }

    /// The number of the first note at or after a step of the song.
    fn first_note_from(&self, step: u64) -> u64 {
        let Notes { notes, steps } = &*self.track;
        let steps = u64::from(*steps);
        let earlier = notes.partition_point(|note| u64::from(note.step) < step % steps);
        step / steps * notes.len() as u64 + earlier as u64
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

    pub fn loop_from(&self, step: u32) -> Option<LoopRange> {
        (step < self.steps).then(|| LoopRange { start: self.frame(step.into()), end: self.frames })
    }

    /// The frame at which a step begins.
    fn frame(&self, step: u64) -> u64 {
        (step as f64 * self.step_frames) as u64
    }

    /// The first step that begins at or after a frame.
    fn first_step_from(&self, frame: u64) -> u64 {
        // Dividing rounds down, which gives the step that the frame lies in.
        let step = (frame as f64 / self.step_frames.max(1.0)) as u64;
        if self.frame(step) < frame { step + 1 } else { step }
    }
}

impl Source for Score {
    fn open(self: Arc<Self>, frame: u64) -> Box<dyn Reader> {
        let is_over = frame >= self.frames + self.tail;
        let pre_roll = if is_over { 0 } else { PRE_ROLL };
        let from = frame.saturating_sub(pre_roll) / BLOCK as u64 * BLOCK as u64;
        let step = self.first_step_from(from).min(self.steps.into());
        let players = self.parts.iter().map(|part| Player::new(part, step)).collect();
        let mut block = [[0.0; 2]; BLOCK];
        let mut sequencer = Sequencer { score: self, players, next_block: from, block, unread: 0 };
        // The pre-roll is played and thrown away.
        for at in (from..frame).step_by(BLOCK) {
            sequencer.fill(&mut block[..(frame - at).min(BLOCK as u64) as usize], None);
        }
        Box::new(sequencer)
    }
}

struct Sequencer {
    score: Arc<Score>,
    players: Vec<Player>,
    /// The frame of the song at which the next block begins.
    next_block: u64,
    block: [Stereo; BLOCK],
    /// Frames at the end of `block` that have yet to be read.
    unread: usize,
}

impl Sequencer {
    /// Notes and echoes ring on into the next lap, so a loop has no seam.
    fn synthesise(&mut self, repeats: Option<LoopRange>) {
        let score = &*self.score;
        let end = repeats.map_or(score.frames, |range| range.end);
        let now = repeats.map_or(self.next_block, |range| range.wrap(self.next_block));
        self.block = [[0.0; 2]; BLOCK];
        for (player, part) in self.players.iter_mut().zip(&score.parts) {
            player.start_notes(score, part, self.next_block, end);
            let has_wrapped = now != self.next_block;
            if has_wrapped && let Some(range) = repeats {
                player.go_back(part, score.first_step_from(range.start));
                player.start_notes(score, part, now, end);
            }
            player.mix(&part.patch, &mut self.block);
        }
        self.next_block = now + BLOCK as u64;
        self.unread = BLOCK;
    }
}

impl Reader for Sequencer {
    fn read(&mut self, out: &mut [Stereo], repeats: Option<LoopRange>) -> usize {
        if self.unread == 0 {
            if repeats.is_none() && self.next_block >= self.score.frames + self.score.tail {
                return 0;
            }
            self.synthesise(repeats);
        }
        let count = out.len().min(self.unread);
        out[..count].copy_from_slice(&self.block[BLOCK - self.unread..][..count]);
        self.unread -= count;
        count
    }
}

/// The state of one part.
#[derive(Default)]
struct Player {
    /// The number of the next note.
    next: u64,
    /// How many notes have started. It seeds each one's noise.
    played: u32,
    tones: Vec<Tone>,
    /// A delay line: a ring in which each frame is read one echo's time after it was written.
    echo: Vec<Stereo>,
    echo_at: usize,
    /// The echo after a gentle low-pass, which makes each repeat duller.
    dulled: Stereo,
}

impl Player {
    /// It begins with the notes before `step` that may still sound there.
    fn new(part: &Part, step: u64) -> Self {
        let Patch { echo_seconds, echo_feedback, .. } = part.patch;
        let frames = if echo_feedback > 0.0 { (echo_seconds * RATE as f32) as usize } else { 0 };
        let next = part.first_note_from(step).saturating_sub(POLYPHONY as u64);
        Self { next, played: next as u32, echo: vec![[0.0; 2]; frames], ..Self::default() }
    }

    /// Begins a lap at `step`, with any chord that is held across it.
    fn go_back(&mut self, part: &Part, step: u64) {
        self.next = part.first_note_from(step);
        while let Some((note, start)) = self.next.checked_sub(1).and_then(|it| part.note(it))
            && start + u64::from(note.steps) > step
        {
            self.next -= 1;
        }
    }

    /// Starts the notes that are due by the frame `now`. None starts or is held past `end`.
    fn start_notes(&mut self, score: &Score, part: &Part, now: u64, end: u64) {
        while let Some((note, step)) = part.note(self.next) {
            let start = score.frame(step);
            if start > now || start >= end || step >= u64::from(score.steps) {
                return;
            }
            let frames = (f64::from(note.steps) * score.step_frames).min((end - start) as f64);
            // A note with no pitch, such as a drum's, keeps the instrument's frequency and length.
            let mut frequency = part.patch.frequency;
            let mut held = part.patch.held();
            if let Some(pitch) = note.frequency {
                frequency = pitch * part.interval;
                held = (frames / f64::from(RATE)) as f32;
            }
            let mut tone = Tone::new(&part.patch, frequency, note.volume, held, self.played);
            if now - start >= BLOCK as u64 {
                tone.skip(&part.patch, (now - start) / BLOCK as u64);
            }
            if self.tones.len() == POLYPHONY {
                self.tones.remove(0);
            }
            self.tones.push(tone);
            self.played = self.played.wrapping_add(1);
            self.next += 1;
        }
    }

    fn mix(&mut self, patch: &Patch, out: &mut [Stereo; BLOCK]) {
        if self.echo.is_empty() {
            self.tones.retain_mut(|tone| tone.mix(patch, out));
            return;
        }
        let mut dry = [[0.0; 2]; BLOCK];
        self.tones.retain_mut(|tone| tone.mix(patch, &mut dry));
        for (out, dry) in out.iter_mut().zip(dry) {
            let slot = &mut self.echo[self.echo_at];
            for side in 0..2 {
                // Going half way to each new sample is a one-pole low-pass filter. The tiny constant
                // keeps a dying echo out of the subnormal numbers, on which many CPUs are slow.
                let echo = slot[side] * patch.echo_feedback;
                self.dulled[side] += (echo - self.dulled[side]) * 0.5 + 1e-20;
                out[side] += dry[side] + self.dulled[side];
            }
            // This is a ping-pong delay: a note enters on the left, and every repeat changes sides.
            *slot = [(dry[0] + dry[1]) * 0.5 + self.dulled[1], self.dulled[0]];
            self.echo_at = if self.echo_at + 1 == self.echo.len() { 0 } else { self.echo_at + 1 };
        }
    }
}
