//! Records as bytes, both ways. A record is a tag, a length and a payload; format 1 had no length.

use super::bytes::{Bytes, put_number, put_text};
use crate::input::{ANALOGS, Event, FINGERS, FileContent, Key, PLAYERS, Screen, TouchPhase};
use glam::Vec2;

/// A step's events come first, then the `Steps` that ends it.
pub(super) enum Record {
    Event(Event),
    /// Ends this many steps, of which only the first has events.
    Steps(u8),
    /// The checksum after the step just ended.
    Check(u64),
    End,
    /// One that a later engine wrote, and that the game does not depend on.
    Note,
    /// One that a later engine wrote, and without which the run would go another way.
    Unknown,
}

pub(super) const END: u8 = 0;
pub(super) const STEPS: u8 = 1;
pub(super) const CHECK: u8 = 2;
/// Tags from here up are [`Record::Note`]s.
const FIRST_NOTE: u8 = 128;

pub(super) fn put_record(out: &mut Vec<u8>, tag: u8, pieces: &[&[u8]]) {
    out.push(tag);
    put_number(out, pieces.iter().map(|piece| piece.len() as u64).sum());
    for piece in pieces {
        out.extend(*piece);
    }
}

/// The tags are part of the format, and [`decode`] has the same numbers.
pub(super) fn put_event(out: &mut Vec<u8>, event: &Event) {
    let mut put = |tag: u8, pieces: &[&[u8]]| put_record(out, tag, pieces);
    let point =
        |v: &Vec2| (u64::from(v.x.to_bits()) | u64::from(v.y.to_bits()) << 32).to_le_bytes();
    let character = |c: &char| u32::from(*c).to_le_bytes();
    let text = |text: &str| {
        let mut bytes = Vec::new();
        put_text(&mut bytes, text);
        bytes
    };
    let optional = |value: &Option<String>| match value {
        Some(value) => [&[1], &*text(value)].concat(),
        None => vec![0],
    };
    match event {
        Event::Key { player, key, down } => put(3 + u8::from(*down), &[&[*player, *key as u8]]),
        Event::Analog { player, channel, value } => put(5, &[&[*player, *channel, *value as u8]]),
        Event::Pad { player, connected } => put(6, &[&[*player, u8::from(*connected)]]),
        Event::Text(c) => put(7, &[&character(c)[..3]]),
        Event::Label(key, c) => put(8, &[&[*key as u8], &character(c)[..3]]),
        Event::Pointer(v) => put(9, &[&point(v)]),
        Event::Motion(v) => put(10, &[&point(v)]),
        Event::Wheel(v) => put(11, &[&point(v)]),
        Event::View(v) => put(12, &[&point(v)]),
        Event::Focus(on) => put(13, &[&[u8::from(*on)]]),
        Event::Fullscreen(on) => put(14, &[&[u8::from(*on)]]),
        Event::Release => put(15, &[]),
        Event::Close => put(16, &[]),
        Event::Answer(answer) => put(40, &[answer]),
        Event::Job(number) => put(17, &[&number.to_le_bytes()]),
        Event::Dropped(path) => put(18, &[&text(path)]),
        Event::File { name, content, reload } => {
            let (kind, bytes): (u8, &[u8]) = match content {
                FileContent::Unreadable(why) => (0, why.as_bytes()),
                FileContent::Whole(bytes) => (1, bytes),
                FileContent::Delta(bytes) => (2, bytes),
            };
            let length = (bytes.len() as u32).to_le_bytes();
            put(19, &[&[u8::from(*reload), kind], &text(name), &length, bytes]);
        }
        Event::Saved { key, value } => put(20, &[&text(key), &optional(value)]),
        Event::SaveError(error) => put(21, &[&optional(error)]),
        Event::Composing(composed) => put(22, &[&text(composed)]),
        Event::Finger(on) => put(23, &[&[u8::from(*on)]]),
        Event::FirstRelease => put(24, &[]),
        Event::PointerLeft => put(27, &[]),
        Event::Touch { finger, phase, position } => {
            put(25, &[&[*finger, *phase as u8], &point(position)]);
        }
        Event::Screen(Screen { point: size, insets: [near, far], has_keyboard }) => {
            put(26, &[&size.to_le_bytes(), &point(near), &point(far), &[u8::from(*has_keyboard)]]);
        }
    }
}

/// Takes a record off `bytes`. `None` means that it makes no sense.
pub(super) fn take_record(bytes: &mut Bytes, format: u16) -> Option<Record> {
    let tag = bytes.byte()?;
    if format == 1 {
        decode(tag, bytes).filter(|record| !matches!(record, Record::Note | Record::Unknown))
    } else {
        // What is left of the payload belongs to fields that a later engine added.
        decode(tag, &mut Bytes(bytes.bytes()?))
    }
}

fn decode(tag: u8, bytes: &mut Bytes) -> Option<Record> {
    let key = |bytes: &mut Bytes| Key::from_code(bytes.byte()?);
    let optional = |bytes: &mut Bytes| match bytes.flag()? {
        true => bytes.text().map(Some),
        false => Some(None),
    };
    Some(Record::Event(match tag {
        END => return Some(Record::End),
        STEPS => return bytes.byte().filter(|&count| count > 0).map(Record::Steps),
        CHECK => return Some(Record::Check(u64::from_le_bytes(bytes.array()?))),
        3 | 4 => Event::Key { player: bytes.below(PLAYERS)?, key: key(bytes)?, down: tag == 4 },
        5 => Event::Analog {
            player: bytes.below(PLAYERS)?,
            channel: bytes.below(ANALOGS)?,
            value: bytes.byte()? as i8,
        },
        6 => Event::Pad { player: bytes.below(PLAYERS)?, connected: bytes.flag()? },
        7 => Event::Text(bytes.character()?),
        8 => Event::Label(key(bytes)?, bytes.character()?),
        9 => Event::Pointer(bytes.point()?),
        10 => Event::Motion(bytes.point()?),
        11 => Event::Wheel(bytes.point()?),
        12 => Event::View(bytes.point().filter(|size| size.min_element() > 0.0)?),
        13 => Event::Focus(bytes.flag()?),
        14 => Event::Fullscreen(bytes.flag()?),
        15 => Event::Release,
        16 => Event::Close,
        40 => Event::Answer(bytes.take(bytes.0.len())?.into()),
        17 => Event::Job(u32::from_le_bytes(bytes.array()?)),
        18 => Event::Dropped(bytes.text()?),
        19 => {
            let reload = bytes.flag()?;
            let kind = bytes.byte()?;
            let name = bytes.text()?;
            let length = u32::from_le_bytes(bytes.array()?);
            let payload = bytes.take(length as usize)?;
            let content = match kind {
                0 => FileContent::Unreadable(str::from_utf8(payload).ok()?.into()),
                1 => FileContent::Whole(payload.into()),
                2 => FileContent::Delta(payload.into()),
                _ => return None,
            };
            Event::File { name, content, reload }
        }
        20 => Event::Saved { key: bytes.text()?, value: optional(bytes)? },
        21 => Event::SaveError(optional(bytes)?),
        22 => Event::Composing(bytes.text()?),
        23 => Event::Finger(bytes.flag()?),
        24 => Event::FirstRelease,
        25 => Event::Touch {
            finger: bytes.below(FINGERS)?,
            phase: *TouchPhase::ALL.get(usize::from(bytes.byte()?))?,
            position: bytes.point()?,
        },
        26 => {
            let point = f32::from_le_bytes(bytes.array()?);
            let insets = [bytes.point()?, bytes.point()?];
            let screen = Screen { point, insets, has_keyboard: bytes.flag()? };
            if !screen.makes_sense() {
                return None;
            }
            Event::Screen(screen)
        }
        27 => Event::PointerLeft,
        FIRST_NOTE.. => return Some(Record::Note),
        _ => return Some(Record::Unknown),
    }))
}

/// A place between two steps, in records that are known to make sense.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    pub(super) offset: usize,
    /// Steps without events that are left of the last `Steps` record.
    pub(super) idle: u8,
}

impl Cursor {
    /// Adds the next step's events to `events`, and gives the checksum that should follow it.
    pub(super) fn next(
        &mut self,
        records: &[u8],
        format: u16,
        events: &mut Vec<Event>,
    ) -> Option<u64> {
        let mut bytes = Bytes(&records[self.offset..]);
        // Unless steps without events are left over, read up to the record that ends this step.
        while self.idle == 0 {
            match take_record(&mut bytes, format)? {
                Record::Event(event) => events.push(event),
                Record::Steps(count) => self.idle = count,
                _ => {}
            }
        }
        self.idle -= 1;
        self.offset = records.len() - bytes.0.len();

        // A checksum belongs to the last of the steps that a record ends.
        if self.idle == 0
            && bytes.0.first() == Some(&CHECK)
            && let Some(Record::Check(checksum)) = take_record(&mut bytes, format)
        {
            self.offset = records.len() - bytes.0.len();
            return Some(checksum);
        }
        None
    }
}
