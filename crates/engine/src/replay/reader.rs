//! Checks a replay file, and keeps the steps that come before any damage.

use super::records::{Record, take_record};
use super::{Bytes, Cursor, Header, MAGIC, VERSION, take_chunk};
use crate::base::error::{Error, Result};
use crate::input::{Event, MOST_EVENTS};
use std::collections::BTreeSet;

/// Different data files. Each is kept, at several times the size of its record.
const MOST_FILES: usize = 1 << 16;

/// How a file ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    Whole,
    /// It stops too soon, as after a kill.
    Cut,
    Damaged(&'static str),
    /// It holds an event that this engine does not know.
    Newer,
}

pub(crate) struct Replay {
    pub header: Header,
    /// How many can be played: the load and the ticks.
    pub steps: u64,
    pub ending: Ending,
    format: u16,
    /// The payloads of the chunks after the header, joined.
    records: Vec<u8>,
}

impl Replay {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| Error::new("this is not a replay"))?;
        let mut rest = Bytes(rest);
        let format = u16::from_le_bytes(rest.array().ok_or_else(|| unplayable(Ending::Cut))?);
        if format == 0 {
            return Err(unplayable(Ending::Damaged("its format version is 0")));
        }
        if format > VERSION {
            return Err(Error::new(format_args!(
                "the replay has the newer format {format}, and this build reads up to {VERSION}; \
                 play it with a newer build"
            )));
        }
        let header = Header::decode(take_chunk(&mut rest).map_err(unplayable)?, format)
            .ok_or_else(|| unplayable(Ending::Damaged("its header makes no sense")))?;
        let records = Vec::with_capacity(rest.0.len());
        let mut replay = Self { header, steps: 0, ending: Ending::Whole, format, records };
        if let Err(ending) = replay.read_chunks(rest) {
            replay.ending = ending;
        }
        if replay.steps == 0 {
            return Err(unplayable(replay.ending));
        }
        Ok(replay)
    }

    fn read_chunks(&mut self, mut rest: Bytes) -> Result<(), Ending> {
        let mut files = BTreeSet::new();
        loop {
            let payload = take_chunk(&mut rest)?;
            let (steps, is_last) = self.check_chunk(payload, &mut files)?;
            self.steps += steps;
            self.records.extend(payload);
            if is_last && rest.0.is_empty() {
                return Ok(());
            } else if is_last {
                return Err(Ending::Damaged("something follows its end"));
            }
        }
    }

    /// Gives the steps in a chunk, and whether it ends the replay. A chunk holds whole steps.
    fn check_chunk(
        &self,
        payload: &[u8],
        files: &mut BTreeSet<String>,
    ) -> Result<(u64, bool), Ending> {
        const NONSENSE: Ending = Ending::Damaged("a record makes no sense");
        let mut bytes = Bytes(payload);
        let mut steps = 0;
        let mut events = 0;
        while !bytes.0.is_empty() {
            match take_record(&mut bytes, self.format).ok_or(NONSENSE)? {
                Record::Event(event) => {
                    if let Event::File { name, .. } = event {
                        files.insert(name);
                    }
                    events += 1;
                }
                Record::Steps(count) => {
                    steps += u64::from(count);
                    events = 0;
                }
                Record::Check(_) if events == 0 && self.steps + steps > 0 => {}
                Record::End if events == 0 && bytes.0.is_empty() => return Ok((steps, true)),
                Record::Check(_) | Record::End => return Err(NONSENSE),
                Record::Note => {}
                Record::Unknown => return Err(Ending::Newer),
            }
            if events > MOST_EVENTS || files.len() > MOST_FILES {
                return Err(NONSENSE);
            }
        }
        if events == 0 { Ok((steps, false)) } else { Err(NONSENSE) }
    }

    /// Adds the events of the step at `cursor` to `events`, moves past it, and gives the checksum
    /// that should follow it.
    pub fn read(&self, cursor: &mut Cursor, events: &mut Vec<Event>) -> Option<u64> {
        let is_first = cursor.offset == 0;
        let checksum = cursor.next(&self.records, self.format, events);
        // Format 1 was played with the menus of release 0.1.0, and `FirstRelease` asks for those. A
        // `Release` turns them off, since it marks a player who takes over. Within such a file it is
        // from a rewind or a resume under that release, so they are turned on again.
        if self.format == 1 && (is_first || events.contains(&Event::Release)) {
            events.push(Event::FirstRelease);
        }
        checksum
    }

    /// What to tell the player about a replay that does not play to its end.
    pub fn warning(&self) -> Option<String> {
        let trouble = match self.ending {
            Ending::Whole => return None,
            Ending::Cut => "the recording was cut short".into(),
            ending => unplayable(ending).to_string(),
        };
        Some(format!("{trouble}, and plays up to tick {}", self.steps - 1))
    }
}

fn unplayable(ending: Ending) -> Error {
    match ending {
        Ending::Damaged(why) => Error::new(format_args!("the replay is damaged: {why}")),
        Ending::Newer => Error::new("the replay holds input that only a newer build can play"),
        Ending::Cut | Ending::Whole => {
            Error::new("the replay is damaged: it ends before its first step")
        }
    }
}
