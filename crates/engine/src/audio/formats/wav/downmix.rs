//! Mixes surround sound down to stereo, with the gains of ITU-R BS.775.

use std::f32::consts::FRAC_1_SQRT_2 as HALF_POWER;

use crate::audio::Stereo;

/// What each channel gives to the left and the right. The channels come in the order of the bits of
/// `speakers`, which are those of WAVEFORMATEXTENSIBLE.
pub(super) fn gains(channels: usize, speakers: u32) -> Vec<Stereo> {
    let speakers = match (speakers, channels) {
        // A file that names no speakers is taken to be quadraphonic, 5.0, or a part of 7.1.
        (0, 4) => 0x33,
        (0, 5) => 0x37,
        (0, _) => 0x63f,
        _ => speakers,
    };
    let named = (0..32).filter(|bit| speakers >> bit & 1 == 1).map(|bit| match bit {
        // Front left and front right.
        0 => [1.0, 0.0],
        1 => [0.0, 1.0],
        // The subwoofer.
        3 => [0.0, 0.0],
        // The other speakers on the left, those on the right, and those in the middle.
        4 | 6 | 9 | 12 | 15 => [HALF_POWER, 0.0],
        5 | 7 | 10 | 14 | 17 => [0.0, HALF_POWER],
        _ => [HALF_POWER; 2],
    });
    named.chain(std::iter::repeat([HALF_POWER; 2])).take(channels).collect()
}

pub(super) fn to_stereo(samples: &[f32], gains: &[Stereo]) -> Vec<f32> {
    let side = |frame: &[f32], side: usize| -> f32 {
        frame.iter().zip(gains).map(|(sample, gain)| sample * gain[side]).sum()
    };
    samples.chunks_exact(gains.len()).flat_map(|frame| [side(frame, 0), side(frame, 1)]).collect()
}
