//! Encodings in which each sample stands alone: integers, floats, A-law and μ-law.

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Unsigned,
    /// Any bits that are not used are the lowest.
    Signed,
    /// 24 bits in the low three bytes of four.
    SignedLow24,
    Float,
    ALaw,
    MuLaw,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub kind: Kind,
    /// The bytes of a sample, from 1 to 8.
    pub width: usize,
    pub big_endian: bool,
}

impl Layout {
    /// For a header that speaks of 24 bits in 32. The standard puts them at the top, ALSA's recorder
    /// puts them at the bottom, and some files are packed and have a wrong block size. Only the
    /// data can tell: a byte of padding is 0, or at the top it may repeat the sign.
    pub fn find_padding(self, data: &[u8]) -> Self {
        let padded = Self { width: 4, ..self };
        let words = || data.chunks_exact(4).map(|bytes| (padded.top_aligned(bytes) >> 32) as i32);
        if words().all(|word| word & 0xff == 0) {
            padded
        } else if words().all(|word| word >> 24 == 0 || word >> 23 == -1) {
            Self { kind: Kind::SignedLow24, ..padded }
        } else {
            self
        }
    }

    pub fn decode(self, bytes: &[u8]) -> Vec<f32> {
        let samples = bytes.chunks_exact(self.width).map(|bytes| self.top_aligned(bytes));
        // With its bits at the top of a word, an integer of any width has the same full scale, 2³¹.
        let scale = |word: u64| (word >> 32) as i32 as f32 / 2_147_483_648.0;
        let top_byte = |word: u64| (word >> 56) as u8;
        match self.kind {
            // Silence is the middle of the range, so flipping the top bit makes it signed.
            Kind::Unsigned => samples.map(|word| scale(word ^ 1 << 63)).collect(),
            Kind::Signed => samples.map(scale).collect(),
            Kind::SignedLow24 => samples.map(|word| scale(word << 8)).collect(),
            Kind::Float if self.width == 4 => {
                samples.map(|word| f32::from_bits((word >> 32) as u32)).collect()
            }
            Kind::Float => samples.map(|word| f64::from_bits(word) as f32).collect(),
            Kind::ALaw => samples.map(|word| from_i16(a_law(top_byte(word)))).collect(),
            Kind::MuLaw => samples.map(|word| from_i16(mu_law(top_byte(word)))).collect(),
        }
    }

    /// A sample's bytes as the highest of a 64-bit word.
    fn top_aligned(self, bytes: &[u8]) -> u64 {
        let push = |word: u64, byte: &u8| word >> 8 | u64::from(*byte) << 56;
        if self.big_endian { bytes.iter().rfold(0, push) } else { bytes.iter().fold(0, push) }
    }
}

pub(super) fn from_i16(sample: i16) -> f32 {
    f32::from(sample) / 32768.0
}

/// By ITU-T G.711, a code is a sign, a 3-bit exponent and a 4-bit mantissa. A-law inverts every
/// other bit. The value is the middle of the code's interval.
fn a_law(code: u8) -> i16 {
    let code = i16::from(code ^ 0x55);
    let exponent = code >> 4 & 7;
    let mantissa = (code & 15) * 16 + 8;
    let size = if exponent == 0 { mantissa } else { (mantissa + 256) << (exponent - 1) };
    if code & 0x80 == 0 { -size } else { size }
}

/// μ-law inverts every bit, and has a bias that makes its intervals double from the first.
fn mu_law(code: u8) -> i16 {
    const BIAS: i16 = 132;
    let code = i16::from(!code);
    let size = (((code & 15) * 8 + BIAS) << (code >> 4 & 7)) - BIAS;
    if code & 0x80 == 0 { size } else { -size }
}
