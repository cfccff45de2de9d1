//! Checks a replay whole, then deals out its steps.

use super::codec::{Bytes, Record};
use super::{Header, MAGIC, VERSION, seal};
use crate::base::error::{Error, Result};
use crate::input::{Event, MOST_EVENTS};
use std::collections::BTreeSet;

/// More than the saved data and a command line can take. The header is copied several times.
const HEADER_BYTES: usize = 8 << 20;
/// Different data files. Each is kept, at several times the size of its record.
const MOST_FILES: usize = 1 << 16;

pub(crate) struct Replay {
    pub header: Header,
    /// The load and the ticks.
    pub steps: u64,
    /// Whether the recording stops without its ending, as after a kill.
    pub cut: bool,
    /// The payloads of the parts after the header, joined.
    records: Vec<u8>,
    at: usize,
    idle: u8,
}

impl Replay {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut rest =
            Bytes(bytes.strip_prefix(MAGIC).ok_or_else(|| Error::new("this is not a replay"))?);
        let too_short = || Error::new("the replay is damaged: it ends before its first step");
        match u16::from_le_bytes(rest.array().ok_or_else(too_short)?) {
            VERSION => {}
            0 => return Err(damaged("its format version is 0")),
            newer => {
                return Err(Error::new(format_args!(
                    "the replay has the newer format {newer}, and this build reads up to \
                     {VERSION}; play it with a newer build"
                )));
            }
        }
        let header = part(&mut rest)?.ok_or_else(too_short)?;
        let header = (header.len() <= HEADER_BYTES).then(|| Bytes(header).header()).flatten();
        let header = header.ok_or_else(|| damaged("its header makes no sense"))?;
        let records = Vec::with_capacity(rest.0.len());
        let mut replay = Self { header, steps: 0, cut: true, records, at: 0, idle: 0 };
        let mut files = BTreeSet::new();
        while replay.cut
            && let Some(payload) = part(&mut rest)?
        {
            replay.count(payload, &mut files).ok_or_else(|| damaged("a record makes no sense"))?;
            replay.records.extend(payload);
        }
        if !replay.cut && !rest.0.is_empty() {
            return Err(damaged("something follows its end"));
        }
        if replay.steps == 0 { Err(too_short()) } else { Ok(replay) }
    }

    fn count(&mut self, payload: &[u8], files: &mut BTreeSet<String>) -> Option<()> {
        let (mut bytes, mut events) = (Bytes(payload), 0);
        while !bytes.0.is_empty() {
            match bytes.record().filter(|_| self.cut && events <= MOST_EVENTS)? {
                Record::Event(Event::File { name, .. }) => {
                    files.insert(name);
                    events = (files.len() <= MOST_FILES).then_some(events + 1)?;
                }
                Record::Event(_) => events += 1,
                Record::Steps(count) => (self.steps, events) = (self.steps + u64::from(count), 0),
                Record::Check(_) if events == 0 && self.steps > 0 => {}
                Record::Check(_) => return None,
                Record::End => self.cut = false,
            }
        }
        (events == 0).then_some(())
    }

    pub fn restart(&mut self) {
        (self.at, self.idle) = (0, 0);
    }

    /// Adds the next step's events to `events`, and gives the checksum that should follow it.
    pub fn next(&mut self, events: &mut Vec<Event>) -> Option<u64> {
        while self.idle == 0 {
            match self.take(|_| true)? {
                Record::Event(event) => events.push(event),
                Record::Steps(count) => self.idle = count,
                Record::Check(_) | Record::End => {}
            }
        }
        self.idle -= 1;
        let ended = self.idle == 0;
        match self.take(|record| ended && matches!(record, Record::Check(_)))? {
            Record::Check(checksum) => Some(checksum),
            _ => None,
        }
    }

    fn take(&mut self, wanted: impl Fn(&Record) -> bool) -> Option<Record> {
        let mut bytes = Bytes(&self.records[self.at..]);
        let record = bytes.record().filter(wanted)?;
        self.at = self.records.len() - bytes.0.len();
        Some(record)
    }
}

fn damaged(why: &str) -> Error {
    Error::new(format_args!("the replay is damaged: {why}"))
}

/// The next part's payload, or `None` if the file ends before the part does.
fn part<'a>(rest: &mut Bytes<'a>) -> Result<Option<&'a [u8]>> {
    let (Some(length), Some(inverse)) = (rest.array(), rest.array()) else { return Ok(None) };
    let length = u32::from_le_bytes(length);
    if length != !u32::from_le_bytes(inverse) {
        return Err(damaged("the length of a part is wrong"));
    }
    let Some(payload) = rest.0.split_off(..length as usize) else { return Ok(None) };
    match rest.array() {
        Some(stored) if stored != seal(payload) => Err(damaged("a part fails its check")),
        stored => Ok(stored.map(|_| payload)),
    }
}
