//! Headers and records as bytes, both ways.

use super::Header;
use crate::input::{ANALOGS, Event, Key, PLAYERS};
use glam::{Vec2, vec2};

/// A step is the load or one tick. Its events come first, then the `Steps` that ends it.
pub(super) enum Record {
    Event(Event),
    /// Ends this many steps, of which only the first has events.
    Steps(u8),
    /// The checksum after the step just ended.
    Check(u64),
    End,
}

pub(super) const END: u8 = 0;
pub(super) const STEPS: u8 = 1;
pub(super) const CHECK: u8 = 2;

fn put_text(out: &mut Vec<u8>, text: &str) {
    out.extend((text.len() as u32).to_le_bytes());
    out.extend(text.as_bytes());
}

pub(super) fn put_header(out: &mut Vec<u8>, header: &Header) {
    put_text(out, &header.game);
    put_text(out, &header.version);
    out.extend(header.seed.to_le_bytes());
    put_text(out, &header.saves);
    for (name, value) in &header.flags {
        put_text(out, name);
        put_text(out, value);
    }
}

pub(super) fn put_event(out: &mut Vec<u8>, event: &Event) {
    let mut put = |head: &[u8], tail: &[u8]| out.extend(head.iter().chain(tail));
    let point =
        |v: &Vec2| (u64::from(v.x.to_bits()) | u64::from(v.y.to_bits()) << 32).to_le_bytes();
    let character = |c: &char| u32::from(*c).to_le_bytes();
    match event {
        Event::Key { player, key, down } => put(&[3 + u8::from(*down), *player, *key as u8], &[]),
        Event::Analog { player, channel, value } => put(&[5, *player, *channel, *value as u8], &[]),
        Event::Pad { player, connected } => put(&[6, *player, u8::from(*connected)], &[]),
        Event::Text(c) => put(&[7], &character(c)[..3]),
        Event::Label(key, c) => put(&[8, *key as u8], &character(c)[..3]),
        Event::Pointer(v) => put(&[9], &point(v)),
        Event::Motion(v) => put(&[10], &point(v)),
        Event::Wheel(v) => put(&[11], &point(v)),
        Event::View(v) => put(&[12], &point(v)),
        Event::Focus(on) => put(&[13, u8::from(*on)], &[]),
        Event::Fullscreen(on) => put(&[14, u8::from(*on)], &[]),
        Event::Release => put(&[15], &[]),
        Event::Close => put(&[16], &[]),
        Event::Job(number) => put(&[17], &number.to_le_bytes()),
        Event::Dropped(path) => {
            put(&[18], &[]);
            put_text(out, path);
        }
        Event::File { name, text, reload } => {
            put(&[19, u8::from(*reload), u8::from(text.is_ok())], &[]);
            put_text(out, name);
            put_text(out, text.as_ref().unwrap_or_else(|why| why));
        }
    }
}

/// Takes values off the front of a slice. `None` means that the bytes make no sense.
pub(super) struct Bytes<'a>(pub &'a [u8]);

impl Bytes<'_> {
    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn below(&mut self, limit: usize) -> Option<u8> {
        self.byte().filter(|&byte| usize::from(byte) < limit)
    }

    fn flag(&mut self) -> Option<bool> {
        self.below(2).map(|byte| byte == 1)
    }

    fn key(&mut self) -> Option<Key> {
        Key::from_code(self.byte()?)
    }

    fn character(&mut self) -> Option<char> {
        let [a, b, c] = self.array()?;
        char::from_u32(u32::from_le_bytes([a, b, c, 0]))
    }

    fn point(&mut self) -> Option<Vec2> {
        let point = vec2(f32::from_le_bytes(self.array()?), f32::from_le_bytes(self.array()?));
        point.is_finite().then_some(point)
    }

    fn text(&mut self) -> Option<String> {
        let length = u32::from_le_bytes(self.array()?) as usize;
        str::from_utf8(self.0.split_off(..length)?).ok().map(String::from)
    }

    pub fn header(mut self) -> Option<Header> {
        let (game, version) = (self.text()?, self.text()?);
        let (seed, saves) = (u64::from_le_bytes(self.array()?), self.text()?);
        let mut flags = Vec::new();
        while !self.0.is_empty() && flags.len() < MOST_FLAGS {
            flags.push((self.text()?, self.text()?));
        }
        self.0.is_empty().then_some(Header { game, version, seed, flags, saves })
    }

    pub fn record(&mut self) -> Option<Record> {
        Some(Record::Event(match self.byte()? {
            END => return Some(Record::End),
            STEPS => return self.byte().filter(|&count| count > 0).map(Record::Steps),
            CHECK => return Some(Record::Check(u64::from_le_bytes(self.array()?))),
            tag @ (3 | 4) => {
                Event::Key { player: self.below(PLAYERS)?, key: self.key()?, down: tag == 4 }
            }
            5 => Event::Analog {
                player: self.below(PLAYERS)?,
                channel: self.below(ANALOGS)?,
                value: self.byte()? as i8,
            },
            6 => Event::Pad { player: self.below(PLAYERS)?, connected: self.flag()? },
            7 => Event::Text(self.character()?),
            8 => Event::Label(self.key()?, self.character()?),
            9 => Event::Pointer(self.point()?),
            10 => Event::Motion(self.point()?),
            11 => Event::Wheel(self.point()?),
            12 => Event::View(self.point().filter(|size| size.min_element() > 0.0)?),
            13 => Event::Focus(self.flag()?),
            14 => Event::Fullscreen(self.flag()?),
            15 => Event::Release,
            16 => Event::Close,
            17 => Event::Job(u32::from_le_bytes(self.array()?)),
            18 => Event::Dropped(self.text()?),
            19 => {
                let (reload, ok, name, text) =
                    (self.flag()?, self.flag()?, self.text()?, self.text()?);
                Event::File { name, text: if ok { Ok(text) } else { Err(text) }, reload }
            }
            _ => return None,
        }))
    }
}

const MOST_FLAGS: usize = 1024;
