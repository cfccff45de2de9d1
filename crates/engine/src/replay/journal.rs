//! Every run's record of itself. It is always on, which gives rewinds and a replay of a panic.
//! Start at [`Journal::step`].

use super::records::{CHECK, END, STEPS, put_event, put_record};
use super::{CHUNK_OVERHEAD, Cursor, Header, MAGIC, REPLAY_BYTES, VERSION, put_chunk};
use crate::base::checksum::Checksum;
use crate::input::Event;

/// Room for what may still follow the last step: its own end, two checksums and the file's ending.
const RESERVE: usize = 64;

/// The steps of the run so far, in memory. It can be read from any step, and cut back to one.
///
/// Each checksum closes a chunk. A recording gets whole chunks as they close, and they also serve
/// as an index, so that finding a step reads one chunk and not the whole run.
pub(crate) struct Journal {
    header: Header,
    /// The start of the file, up to the end of the header.
    head: Vec<u8>,
    records: Vec<u8>,
    /// The end of each closed chunk.
    chunks: Vec<Mark>,
    steps: u64,
    digest: Checksum,
    /// Whether the records end with a `Steps`, to which a step without events can be added.
    idle: bool,
    full: bool,
}

/// How the journal stood at the end of a chunk.
#[derive(Clone, Default)]
struct Mark {
    offset: usize,
    steps: u64,
    digest: Checksum,
}

impl Journal {
    pub fn new(header: Header) -> Self {
        let mut journal = Self {
            header: Header::default(),
            head: Vec::new(),
            records: Vec::new(),
            chunks: Vec::new(),
            steps: 0,
            digest: Checksum::default(),
            idle: false,
            full: false,
        };
        journal.set_header(header);
        journal
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Call it before a file follows the journal.
    pub fn set_header(&mut self, header: Header) {
        self.head = [MAGIC, &VERSION.to_le_bytes()].concat();
        put_chunk(&mut self.head, &header.encode());
        self.header = header;
    }

    /// How many it holds: the load and the ticks.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// A hash of the run and of all its events. It tells whether a checkpoint belongs here.
    pub fn digest(&self) -> u64 {
        self.digest.clone().add(&self.header.run()).add(&self.steps).value()
    }

    /// Whether the limit is reached, after which nothing more is recorded.
    pub fn is_full(&self) -> bool {
        self.full
    }

    /// Adds a step with these events.
    pub fn step(&mut self, events: &[Event]) {
        if self.full {
            return;
        }
        let start = self.records.len();
        for event in events {
            put_event(&mut self.records, event);
        }

        // A step that would take the file past its limit is taken back, and ends the recording.
        let framing = self.head.len() + self.chunks.len() * CHUNK_OVERHEAD + RESERVE;
        if framing + self.records.len() > REPLAY_BYTES {
            self.records.truncate(start);
            self.records.shrink_to_fit();
            self.full = true;
            return;
        }
        if !events.is_empty() {
            self.digest.add(&self.steps).add(&self.records[start..]);
        }

        // Most ticks have no events. Such a one only adds 1 to the count that ends the last record.
        match self.records.last_mut() {
            Some(count) if self.idle && events.is_empty() && *count < u8::MAX => *count += 1,
            _ => put_record(&mut self.records, STEPS, &[&[1]]),
        }
        self.idle = true;
        self.steps += 1;
    }

    /// Notes the checksum after the last step, unless it has one, and closes a chunk.
    pub fn check(&mut self, checksum: u64) {
        if self.full || !self.idle {
            return;
        }
        put_record(&mut self.records, CHECK, &[&checksum.to_le_bytes()]);
        let offset = self.records.len();
        self.chunks.push(Mark { offset, steps: self.steps, digest: self.digest.clone() });
        self.idle = false;
    }

    /// The place just before a step.
    pub fn cursor(&self, step: u64) -> Cursor {
        let start = self.start_of(self.chunks_before(step));
        let mut cursor = Cursor { offset: start.offset, idle: 0 };
        for _ in start.steps..step {
            self.read(&mut cursor, &mut Vec::new());
        }
        cursor
    }

    /// Adds the events of the step at `cursor` to `events`, moves past it, and gives the checksum
    /// that should follow it.
    pub fn read(&self, cursor: &mut Cursor, events: &mut Vec<Event>) -> Option<u64> {
        cursor.next(&self.records, VERSION, events)
    }

    /// Forgets all but the first `steps`.
    pub fn truncate(&mut self, steps: u64) {
        if steps > self.steps {
            return;
        }
        // The chunk in which the cut falls is opened again, and its steps up to there are noted
        // anew.
        let chunks = self.chunks_before(steps);
        let start = self.start_of(chunks);
        let rest = self.records.split_off(start.offset);
        self.chunks.truncate(chunks);
        self.steps = start.steps;
        self.digest = start.digest;
        self.idle = false;
        self.full = false;
        let mut cursor = Cursor::default();
        while self.steps < steps {
            let mut events = Vec::new();
            cursor.next(&rest, VERSION, &mut events);
            self.step(&events);
        }
        debug_assert_eq!(self.steps, steps);
    }

    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// How many chunks are closed.
    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// The length of a file that holds the head and the closed chunks.
    pub fn closed_length(&self) -> u64 {
        let records = self.start_of(self.chunks.len()).offset;
        (self.head.len() + records + self.chunks.len() * CHUNK_OVERHEAD) as u64
    }

    /// The closed chunks from the `first` on, as a file holds them.
    pub fn closed_chunks(&self, first: usize) -> Vec<u8> {
        let mut out = Vec::new();
        for index in first..self.chunks.len() {
            let records = self.start_of(index).offset..self.chunks[index].offset;
            put_chunk(&mut out, &self.records[records]);
        }
        out
    }

    /// What must follow the closed chunks to end the replay here.
    pub fn ending(&self) -> Vec<u8> {
        let mut payload = self.records[self.start_of(self.chunks.len()).offset..].to_vec();
        put_record(&mut payload, END, &[]);
        let mut out = Vec::new();
        put_chunk(&mut out, &payload);
        out
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [self.head(), &self.closed_chunks(0), &self.ending()].concat()
    }

    /// How many chunks lie wholly before a step.
    fn chunks_before(&self, step: u64) -> usize {
        self.chunks.partition_point(|end| end.steps <= step)
    }

    fn start_of(&self, chunk: usize) -> Mark {
        if chunk == 0 { Mark::default() } else { self.chunks[chunk - 1].clone() }
    }
}
