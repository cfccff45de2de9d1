//! GSM 06.10, the speech codec of early mobile phones and of Windows's Sound Recorder.
//!
//! A frame of 160 samples is a sparse run of pulses, plus an echo of what came a pitch period before,
//! sent through a filter that stands for the mouth. The steps and tables are those of section 4.3 of
//! the standard, in its 16-bit fixed point.

use super::pcm::from_i16;

/// WAV packs two frames into a block, lowest bit first.
pub(super) const BLOCK_BYTES: usize = 65;
pub(super) const BLOCK_FRAMES: u64 = 320;
/// Its state carries over from block to block, and dies away within about a second.
pub(super) const BLOCKS_TO_SETTLE: u64 = 25;

/// For each of the filter's eight log-area ratios: its bits, its offset and the inverse of its scale.
const RATIO_BITS: [usize; 8] = [6, 6, 5, 5, 4, 4, 3, 3];
const RATIO_OFFSETS: [i16; 8] = [0, 0, 2048, -2560, 94, -1792, -341, -1144];
const RATIO_SCALES: [i16; 8] = [13107, 13107, 13107, 13107, 19223, 17476, 31454, 29708];
const ECHO_GAINS: [i16; 4] = [3277, 11469, 21299, 32767];
const DE_EMPHASIS: i16 = 28180;

pub(super) struct Decoder {
    /// The last 120 samples that went into the filter, and then the 40 being made.
    excitation: [i16; 160],
    lag: usize,
    ratios: [i16; 8],
    lattice: [i16; 9],
    last: i16,
}

impl Decoder {
    pub fn new() -> Self {
        Self { excitation: [0; 160], lag: 40, ratios: [0; 8], lattice: [0; 9], last: 0 }
    }

    pub fn decode(&mut self, bytes: &[u8]) -> Vec<f32> {
        let mut out = Vec::new();
        for block in bytes.as_chunks::<BLOCK_BYTES>().0 {
            let mut bits = block.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1));
            let mut read = |count: usize| {
                bits.by_ref().take(count).zip(0..).map(|(bit, at)| i16::from(bit) << at).sum()
            };
            self.frame(&mut read, &mut out);
            self.frame(&mut read, &mut out);
        }
        out
    }

    fn frame(&mut self, read: &mut dyn FnMut(usize) -> i16, out: &mut Vec<f32>) {
        let before = self.ratios;
        for (i, bits) in RATIO_BITS.into_iter().enumerate() {
            let code = (read(bits) - (1 << (bits - 1))) << 10;
            let half = multiply(RATIO_SCALES[i], code.saturating_sub(2 * RATIO_OFFSETS[i]));
            self.ratios[i] = half.saturating_mul(2);
        }
        for at in 0..160 {
            if at % 40 == 0 {
                self.excite(read);
            }
            // Over its first 40 samples, a frame's filter takes over from the one before.
            let blend = |old: i16, new: i16| match at {
                0..13 => (old >> 2) + (new >> 2) + (old >> 1),
                13..27 => (old >> 1) + (new >> 1),
                27..40 => (old >> 2) + (new >> 2) + (new >> 1),
                _ => new,
            };
            let mut sample = self.excitation[120 + at % 40];
            for i in (0..8).rev() {
                let reflection = reflection(blend(before[i], self.ratios[i]));
                sample = sample.saturating_sub(multiply(reflection, self.lattice[i]));
                self.lattice[i + 1] = self.lattice[i].saturating_add(multiply(reflection, sample));
            }
            self.lattice[0] = sample;
            self.last = sample.saturating_add(multiply(self.last, DE_EMPHASIS));
            // The codec has 13 bits.
            out.push(from_i16(self.last.saturating_mul(2) & !7));
        }
    }

    /// Makes the next 40 samples for the filter.
    fn excite(&mut self, read: &mut dyn FnMut(usize) -> i16) {
        if let lag @ 40..=120 = read(7) as usize {
            self.lag = lag;
        }
        let gain = ECHO_GAINS[read(2) as usize];
        let first_pulse = read(2) as usize;

        // The height of the pulses is a small float, which is brought to a mantissa of 8 to 15.
        let height = read(6);
        let mut exponent = ((height >> 3) - 1).max(0);
        let mut mantissa = height - (exponent << 3);
        while mantissa < 8 {
            mantissa = 2 * mantissa + 1;
            exponent -= 1;
        }
        let scale = mantissa * 2048 + 2047;
        let shift = 6 - exponent;

        self.excitation.copy_within(40.., 0);
        for at in 120..160 {
            self.excitation[at] = multiply(gain, self.excitation[at - self.lag]);
        }
        for sample in self.excitation[120 + first_pulse..].iter_mut().step_by(3).take(13) {
            let pulse = multiply(scale, (2 * read(3) - 7) << 12);
            *sample = sample.saturating_add(pulse.saturating_add(1 << shift >> 1) >> shift);
        }
    }
}

/// The rounded product of two fractions of 32,768.
fn multiply(a: i16, b: i16) -> i16 {
    ((i32::from(a) * i32::from(b) + 16384) >> 15).min(i16::MAX.into()) as i16
}

/// A log-area ratio as a reflection coefficient, by three straight lines.
fn reflection(ratio: i16) -> i16 {
    let size = match ratio.saturating_abs() {
        size @ ..11059 => 2 * size,
        size @ 11059..20070 => size + 11059,
        size => (size >> 2).saturating_add(26112),
    };
    size * ratio.signum()
}
