//! Numbers and texts as bytes, both ways.

use glam::{Vec2, vec2};

/// Writes a number as LEB128: seven bits a byte, lowest first, with the top bit set on every byte
/// but the last. Most lengths then take one byte.
pub(crate) fn put_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// Writes bytes with their length before them.
pub(crate) fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_number(out, bytes.len() as u64);
    out.extend(bytes);
}

/// Writes a text with a length of four bytes, as format 1 did.
pub(super) fn put_text(out: &mut Vec<u8>, text: &str) {
    out.extend((text.len() as u32).to_le_bytes());
    out.extend(text.as_bytes());
}

/// Takes values off the front of a slice. `None` means that the bytes make no sense.
pub(crate) struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// What [`put_number`] wrote.
    pub fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    /// What [`put_bytes`] wrote.
    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?.try_into().ok()?;
        self.take(length)
    }

    /// What [`put_text`] wrote.
    pub fn text(&mut self) -> Option<String> {
        let length = u32::from_le_bytes(self.array()?) as usize;
        str::from_utf8(self.take(length)?).ok().map(String::from)
    }

    pub fn below(&mut self, limit: usize) -> Option<u8> {
        self.byte().filter(|&byte| usize::from(byte) < limit)
    }

    pub fn flag(&mut self) -> Option<bool> {
        self.below(2).map(|byte| byte == 1)
    }

    pub fn character(&mut self) -> Option<char> {
        let [a, b, c] = self.array()?;
        char::from_u32(u32::from_le_bytes([a, b, c, 0]))
    }

    pub fn point(&mut self) -> Option<Vec2> {
        let point = vec2(f32::from_le_bytes(self.array()?), f32::from_le_bytes(self.array()?));
        point.is_finite().then_some(point)
    }
}
