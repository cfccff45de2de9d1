//! Resampling: a voice's place in its sound, and the sound's conversion to the mixer's rate.
//!
//! Each frame of output moves the position in the source by a *step* of
//! `source rate × pitch / mixer's rate` frames. So a change of pitch and a change of rate are the
//! same thing. The position mostly falls between two source frames, and [`resample`] estimates the
//! wave there from the four nearest. Start at [`Playhead::mix`].

use super::channel::{BLOCK, Block, add};
use super::samples::{LoopRange, Reader};
use super::{Samples, Stereo};

/// One source frame. Positions are fixed-point numbers with 32 bits of fraction, since adding up
/// integers gathers no rounding errors, however long a sound plays.
const ONE: u64 = 1 << 32;

/// What one block is played with.
#[derive(Clone, Copy)]
pub(super) struct BlockParams {
    /// The mixer's frames a second.
    pub rate: u32,
    pub pitch: f32,
    pub repeats: Option<LoopRange>,
    /// The gains at the block's start and end.
    pub from: Stereo,
    pub to: Stereo,
}

impl BlockParams {
    /// How far one of the mixer's frames moves a position in a sound of this rate.
    fn step(&self, rate: u32) -> u64 {
        let frames = f64::from(rate) * f64::from(self.pitch) / f64::from(self.rate);
        // `round` is a library call on x86-64, and this runs for every block of every voice.
        (frames * ONE as f64 + 0.5) as u64
    }
}

/// The intro, the sound and each lap of its loop are read as one run of frames, so interpolation
/// sees no seam between them.
pub(super) struct Playhead {
    reader: Box<dyn Reader>,
    rate: u32,
    intro: Option<Intro>,
    /// The source frames around the position: the one before, its own and two after.
    near: [Stereo; 4],
    /// How far the position is past `near[1]`.
    fraction: u64,
    passed_end: bool,
}

struct Intro {
    /// It is `None` for an intro that rings on, whose sound comes from another playhead.
    reader: Option<Box<dyn Reader>>,
    rate: u32,
    /// Its frames that have yet to be read.
    unread: u64,
    /// Its frames from `near[1]` on.
    unplayed: u64,
}

impl Playhead {
    /// A playhead at `seconds` from the start of `intro`. Of an intro that rings on, it plays only
    /// the silence of its length, and leaves the sound to a playhead of its own.
    pub fn new(
        intro: Option<&Samples>,
        samples: &Samples,
        seconds: f64,
        params: &BlockParams,
    ) -> Self {
        // A time as a whole frame and a fraction.
        let split = |seconds: f64, rate: u32| {
            let frames = seconds.max(0.0) * f64::from(rate);
            if params.step(rate) == ONE {
                // On whole frames, a sound at the mixer's own rate needs no interpolation.
                (frames.round() as u64, 0)
            } else {
                (frames as u64, (frames.fract() * ONE as f64) as u64)
            }
        };
        let intro_seconds = intro.map_or(0.0, |it| it.frames as f64 / f64::from(it.rate));
        let (frame, fraction) = split(seconds - intro_seconds, samples.rate);
        let frame = params.repeats.map_or(frame, |range| range.wrap(frame));
        let mut playhead = Self {
            reader: samples.source.clone().open(frame.min(samples.frames + samples.tail)),
            rate: samples.rate,
            intro: None,
            near: [[0.0; 2]; 4],
            fraction,
            passed_end: false,
        };
        // If the time falls within the intro, that is read first.
        if let Some(intro) = intro
            && let (frame, fraction) = split(seconds, intro.rate)
            && frame < intro.frames
        {
            let reader = (intro.tail == 0).then(|| intro.source.clone().open(frame));
            let left = intro.frames - frame;
            playhead.intro = Some(Intro { reader, rate: intro.rate, unread: left, unplayed: left });
            playhead.fraction = fraction;
        }
        // The frame before the first is taken to be silent.
        let mut near = playhead.near;
        playhead.read(&mut near[1..], params.repeats);
        Self { near, ..playhead }
    }

    /// Adds the next block to `out`, and says whether there is more. `window` is scratch space.
    pub fn mix(&mut self, out: &mut Block, params: &BlockParams, window: &mut Vec<Stereo>) -> bool {
        let step = params.step(self.intro.as_ref().map_or(self.rate, |intro| intro.rate));
        let start = self.fraction;
        let end = start + step * BLOCK as u64;
        // The position at which the intro ends.
        let seam = self.intro.as_ref().map_or(u64::MAX, |it| it.unplayed.saturating_mul(ONE));
        if end >= seam {
            let block = self.cross_seam(seam, step, params, window);
            add(out, &block, params.from, params.to);
        } else {
            self.advance(end, params, window);
            if step == ONE && start == 0 {
                // Every position is on a source frame, so there is nothing to interpolate.
                add(out, &window[1..=BLOCK], params.from, params.to);
            } else {
                add(out, &resample(window, start, step), params.from, params.to);
            }
        }
        // The last frames of the sound still count until they have left the interpolator.
        !self.passed_end || self.near != [[0.0; 2]; 4]
    }

    /// The block in which the intro ends. The step changes at `seam`, since the rates may differ.
    fn cross_seam(
        &mut self,
        seam: u64,
        step: u64,
        params: &BlockParams,
        window: &mut Vec<Stereo>,
    ) -> Block {
        let start = self.fraction;
        let next_step = params.step(self.rate);
        // So many frames of output come before the seam. The next lands past it by a part of a step,
        // and the same part of the new step gives the first position in the sound itself.
        let before = (seam - start).div_ceil(step);
        let overshoot = (start + before * step - seam) as f64 / step as f64;
        let next_start = seam + (overshoot * next_step as f64).round() as u64;

        // Each side is resampled for a whole block, of which only a part is kept.
        let farthest = next_start + step.max(next_step) * BLOCK as u64;
        window.resize(window.len().max((farthest / ONE) as usize + 4), [0.0; 2]);
        self.advance(next_start + (BLOCK as u64 - before) * next_step, params, window);
        self.intro = None;
        let before = before as usize;
        let mut block = resample(window, start, step);
        block[before..].copy_from_slice(&resample(window, next_start, next_step)[..BLOCK - before]);
        block
    }

    /// Moves the position to `end`, and leaves in `window` the frames on the way.
    fn advance(&mut self, end: u64, params: &BlockParams, window: &mut Vec<Stereo>) {
        let frames = (end / ONE) as usize;
        window.resize(window.len().max(frames + 4), [0.0; 2]);
        window[..4].copy_from_slice(&self.near);
        self.read(&mut window[4..frames + 4], params.repeats);
        self.near.copy_from_slice(&window[frames..frames + 4]);
        self.fraction = end % ONE;
        if let Some(intro) = &mut self.intro {
            intro.unplayed = intro.unplayed.saturating_sub(frames as u64);
        }
    }

    fn read(&mut self, mut out: &mut [Stereo], repeats: Option<LoopRange>) {
        if let Some(intro) = &mut self.intro {
            let count = intro.unread.min(out.len() as u64) as usize;
            match &mut intro.reader {
                Some(reader) => _ = reader.fill(&mut out[..count], None),
                None => out[..count].fill([0.0; 2]),
            }
            intro.unread -= count as u64;
            out = &mut out[count..];
        }
        self.passed_end |= self.reader.fill(out, repeats);
    }
}

/// A block of frames at `position`, `position + step` and so on, counted from `window[1]`.
///
/// This is Catmull-Rom interpolation. Between the frames p1 and p2, with t from 0 to 1, it takes
/// the cubic that passes through both, with the slopes that their neighbours suggest:
/// (p2 - p0) / 2 at p1, and (p3 - p1) / 2 at p2. Those four conditions fix its four coefficients:
///
/// ```text
/// p1 + t (p2 - p0)/2 + t² (2 p0 - 5 p1 + 4 p2 - p3)/2 + t³ (3 p1 - p0 - 3 p2 + p3)/2
/// ```
///
/// Gathering the terms by frame gives the four weights below, which add up to 1. A straight line
/// between two frames would be cheaper, but its corners are heard as a hiss.
fn resample(window: &[Stereo], mut position: u64, step: u64) -> Block {
    // The weights have a loop of their own, which the compiler turns into vector instructions.
    let mut weights = [[0.0; BLOCK]; 4];
    let mut fraction = position as u32;
    #[expect(clippy::needless_range_loop, reason = "the index is that of the inner arrays")]
    for i in 0..BLOCK {
        // An `f32` holds the top 24 bits of the fraction exactly.
        let t = (fraction >> 8) as i32 as f32 / (1 << 24) as f32;
        weights[0][i] = t * (t * (1.0 - 0.5 * t) - 0.5);
        weights[1][i] = t * t * (1.5 * t - 2.5) + 1.0;
        weights[2][i] = t * (t * (2.0 - 1.5 * t) + 0.5);
        weights[3][i] = t * t * (0.5 * t - 0.5);
        fraction = fraction.wrapping_add(step as u32);
    }
    let mut block = [[0.0; 2]; BLOCK];
    for i in 0..BLOCK {
        let at = (position / ONE) as usize;
        let near = &window[at..at + 4];
        let [a, b, c, d] = [weights[0][i], weights[1][i], weights[2][i], weights[3][i]];
        block[i] = [
            (near[0][0] * a + near[2][0] * c) + (near[1][0] * b + near[3][0] * d),
            (near[0][1] * a + near[2][1] * c) + (near[1][1] * b + near[3][1] * d),
        ];
        position += step;
    }
    block
}
