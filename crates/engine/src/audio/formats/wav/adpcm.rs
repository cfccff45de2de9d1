//! IMA's and Microsoft's ADPCM, by the "Multimedia Standards Update" of 1994.
//!
//! Four bits give each sample's difference from a prediction, in steps that grow and shrink with the
//! sound. Every block opens with the state of each channel.

use super::chunks::Fields;
use super::pcm::from_i16;

#[rustfmt::skip]
const IMA_STEPS: [i16; 89] = [
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73,
    80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494,
    544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499,
    2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442,
    11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
/// How far a code's size moves the index into those steps.
const IMA_MOVES: [isize; 8] = [-1, -1, -1, -1, 2, 4, 6, 8];
/// What a code's size multiplies Microsoft's step by, in 256ths.
const MICROSOFT_GROWTH: [i64; 9] = [230, 230, 230, 230, 307, 409, 512, 614, 768];
/// The weights of the last two samples in a prediction, in 256ths, unless the file has its own.
const MICROSOFT_WEIGHTS: [[i16; 2]; 7] =
    [[256, 0], [512, -256], [0, 0], [192, 64], [240, 0], [460, -208], [392, -232]];

#[derive(Clone)]
pub(super) struct Codec {
    is_ima: bool,
    channels: usize,
    /// A block may have room for more frames than it uses.
    most_frames: usize,
    weights: Vec<[i16; 2]>,
}

impl Codec {
    pub fn read(is_ima: bool, chunk: Fields, channels: usize) -> Self {
        // The format chunk goes on with the frames in a block, and then Microsoft's pairs of weights.
        let most_frames = chunk.u16(18).filter(|&it| it > 1).map_or(usize::MAX, usize::from);
        let pair = |at| Some([chunk.u16(at)? as i16, chunk.u16(at + 2)? as i16]);
        let count = chunk.u16(20).unwrap_or(0).min(256).into();
        let own: Option<Vec<_>> = (0..count).map(|index: usize| pair(22 + 4 * index)).collect();
        let weights = own.filter(|it| !it.is_empty()).unwrap_or(MICROSOFT_WEIGHTS.into());
        Self { is_ima, channels, most_frames, weights }
    }

    /// The frames in a block, or in the start of one.
    pub fn frames_in(&self, bytes: usize) -> usize {
        let frames = if self.is_ima {
            // The channels take turns of four bytes, the first of which holds one sample.
            (bytes / (4 * self.channels) * 8).saturating_sub(7)
        } else {
            // A header of seven bytes for each channel holds two samples, and each later byte two more.
            bytes.checked_sub(7 * self.channels).map_or(0, |codes| 2 + 2 * codes / self.channels)
        };
        frames.min(self.most_frames)
    }

    pub fn decode(&self, block: &[u8]) -> Vec<f32> {
        let mut samples = vec![0.0; self.frames_in(block.len()) * self.channels];
        for channel in 0..self.channels.min(samples.len()) {
            let out = samples[channel..].iter_mut().step_by(self.channels);
            if self.is_ima {
                self.decode_ima(block, channel, out);
            } else {
                self.decode_microsoft(block, channel, out);
            }
        }
        samples
    }

    /// IMA predicts that a sample equals the one before.
    fn decode_ima(&self, block: &[u8], channel: usize, mut out: Channel) -> Option<()> {
        // The header has the first sample and the first index into the steps.
        let head = &block[4 * channel..];
        let mut sample = i16::from_le_bytes([head[0], head[1]]);
        let mut index = usize::from(head[2]);
        if index >= IMA_STEPS.len() {
            index = 0;
        }
        *out.next()? = from_i16(sample);

        // The channels take turns of four bytes, and the low half of a byte comes first.
        for &byte in head.chunks(4).step_by(self.channels).skip(1).flatten() {
            for code in [byte & 15, byte >> 4] {
                // A code is a sign and three bits of size. The change is the step times
                // (size + 1/2) / 4, with each term rounded down as the standard does.
                let step = i32::from(IMA_STEPS[index]);
                let term = |bit: u8, shift: u8| if code & bit == 0 { 0 } else { step >> shift };
                let size = term(4, 0) + term(2, 1) + term(1, 2) + (step >> 3);
                let change = if code & 8 == 0 { size } else { -size };
                sample = saturate((i32::from(sample) + change).into());
                *out.next()? = from_i16(sample);

                index = index.saturating_add_signed(IMA_MOVES[usize::from(code & 7)]);
                index = index.min(IMA_STEPS.len() - 1);
            }
        }
        Some(())
    }

    /// Microsoft predicts a weighted sum of the two samples before.
    fn decode_microsoft(&self, block: &[u8], channel: usize, mut out: Channel) -> Option<()> {
        // The header has a byte for each channel that picks the weights, and then three rows of
        // 16-bit words: the first step, the second sample and the first sample.
        let channels = self.channels;
        let word = |row: usize| {
            let at = channels + 2 * (row * channels + channel);
            i16::from_le_bytes([block[at], block[at + 1]])
        };
        let weights = self.weights.get(usize::from(block[channel])).unwrap_or(&self.weights[0]);
        let weights = weights.map(i64::from);
        let mut step = i64::from(word(0));
        let mut last = word(1);
        let mut before_last = word(2);
        *out.next()? = from_i16(before_last);
        *out.next()? = from_i16(last);

        // The channels take turns of half a byte, and the high half comes first.
        let codes = &block[7 * channels..];
        for at in (channel..2 * codes.len()).step_by(channels) {
            // Shifting down as an `i8` gives the four bits their sign.
            let in_high_half =
                if at.is_multiple_of(2) { codes[at / 2] } else { codes[at / 2] << 4 };
            let code = in_high_half as i8 >> 4;
            let predicted =
                (i64::from(last) * weights[0] + i64::from(before_last) * weights[1]) >> 8;
            before_last = last;
            last = saturate(predicted + i64::from(code) * step);
            *out.next()? = from_i16(last);

            step = (step * MICROSOFT_GROWTH[usize::from(code.unsigned_abs())]) >> 8;
            step = step.clamp(16, i32::MAX.into());
        }
        Some(())
    }
}

/// The places of one channel among interleaved samples. Decoding stops when they run out.
type Channel<'a> = std::iter::StepBy<std::slice::IterMut<'a, f32>>;

fn saturate(sample: i64) -> i16 {
    sample.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}
