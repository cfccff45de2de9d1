//! Every run's record of itself.

use super::{Header, MAGIC, REPLAY_BYTES, VERSION, codec, seal};
use crate::input::Event;

/// The replay of the run so far, in memory. It only ever grows at the end, so a file can follow it.
pub(crate) struct Journal {
    sealed: Vec<u8>,
    /// Records that are not in a part yet.
    open: Vec<u8>,
    /// Whether `open` ends with a `Steps` record, to which a step without events can be added.
    idle: bool,
    full: bool,
}

impl Journal {
    pub fn new(header: &Header) -> Self {
        let sealed = [MAGIC, &VERSION.to_le_bytes()].concat();
        let mut journal = Self { sealed, open: Vec::new(), idle: false, full: false };
        codec::put_header(&mut journal.open, header);
        journal.close_part();
        journal
    }

    /// Whether the limit is reached, after which nothing more is recorded.
    pub fn is_full(&self) -> bool {
        self.full
    }

    pub fn step(&mut self, events: &[Event]) {
        // A record's fixed fields take up to 11 bytes, and two checksums and the ending under 64.
        let needed: usize = events.iter().map(|event| 11 + text_bytes(event)).sum();
        self.full |= self.sealed.len() + self.open.len() + needed + 64 > REPLAY_BYTES;
        if self.full {
            return;
        }
        match self.open.last_mut() {
            Some(count) if self.idle && events.is_empty() && *count < u8::MAX => *count += 1,
            _ => {
                events.iter().for_each(|event| codec::put_event(&mut self.open, event));
                self.open.extend([codec::STEPS, 1]);
                self.idle = true;
            }
        }
    }

    /// Notes the checksum after the last step, and closes a part.
    pub fn check(&mut self, checksum: u64) {
        if !self.is_full() {
            self.open.push(codec::CHECK);
            self.open.extend(checksum.to_le_bytes());
            self.close_part();
        }
    }

    /// The whole parts so far.
    pub fn sealed(&self) -> &[u8] {
        &self.sealed
    }

    /// What must follow [`Self::sealed`] to end the replay here.
    pub fn ending(&self) -> Vec<u8> {
        let mut out = Vec::new();
        put_part(&mut out, &[&self.open[..], &[codec::END]].concat());
        out
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [self.sealed(), &self.ending()].concat()
    }

    fn close_part(&mut self) {
        put_part(&mut self.sealed, &self.open);
        self.open.clear();
        self.idle = false;
    }
}

fn text_bytes(event: &Event) -> usize {
    match event {
        Event::Dropped(path) => path.len(),
        Event::File { name, text: Ok(text) | Err(text), .. } => name.len() + text.len(),
        _ => 0,
    }
}

/// The length stands twice, so that a damaged one is not mistaken for a file cut short.
pub(super) fn put_part(out: &mut Vec<u8>, payload: &[u8]) {
    let length = payload.len() as u32;
    // Growing to a power of two never passes the limit, as doubling any other size would.
    let needed = out.len() + payload.len() + 12;
    if needed > out.capacity() {
        out.reserve_exact(needed.next_power_of_two() - out.len());
    }
    out.extend(length.to_le_bytes());
    out.extend((!length).to_le_bytes());
    out.extend(payload);
    out.extend(seal(payload));
}
