//! A list of quads or instances that, when it is very long, goes to the GPU while it is written.
//!
//! An ordinary list is written in `draw`, and copied for the GPU afterwards. One of several
//! megabytes has left the processor's cache by then, so each byte goes to main memory, comes back,
//! and goes out again. A [`Stream`] that was so long in the last frame instead keeps only its latest
//! few items, and sends each handful straight on into memory that the GPU can read.
//!
//! That memory cannot be read back. So whatever may have to change an item later, as sorting does,
//! calls [`Stream::hold`] first.

use std::any::Any;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// A list of more bytes than this is long. It is about what a core's second-level cache holds.
pub(crate) const LONG_BYTES: usize = 1 << 20;
/// Items are sent so many at a time. With few, the processor still waits for the last ones to be
/// stored while it works out the next, so the two overlap. With fewer, the calls cost more than that.
/// In `stress`, 20 to 24 measure best.
const HANDFUL: usize = 24;

/// Memory that the GPU can read, which the renderer lends to the canvas. A `Frame` holds it, and so
/// would lose any of these bounds that it lacked.
pub(crate) trait MappedMemory: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Adds bytes to the end of one of the frame's streams, which are numbered from zero.
    fn append(&mut self, stream: usize, bytes: &[u8]);
}

/// Where a frame's streams send their items.
#[derive(Default)]
pub(crate) struct Outlet {
    /// The renderer puts it here after a long frame, and takes it back to render the next.
    pub memory: Option<Box<dyn MappedMemory>>,
    /// How many streams have sent something in this frame.
    streams: usize,
}

impl Outlet {
    pub(super) fn begin_frame(&mut self) {
        if self.is_used() {
            // The last frame was never rendered, and its items would be taken for this one's.
            *self = Self::default();
        }
    }

    /// Whether any of this frame has been sent.
    pub(super) fn is_used(&self) -> bool {
        self.streams > 0
    }

    /// Gives the memory back, with all that was sent to it.
    pub fn take(&mut self) -> Option<Box<dyn MappedMemory>> {
        std::mem::take(self).memory
    }
}

/// A list that grows at its end. Indices count from its first item, sent or not.
pub(crate) struct Stream<T> {
    /// The items that have not been sent, which are the last ones.
    pub(super) kept: Vec<T>,
    sent: usize,
    /// The length of `kept` at which it is sent.
    send_at: usize,
    /// Its number in the outlet, once it has sent something.
    number: Option<usize>,
}

impl<T> Default for Stream<T> {
    fn default() -> Self {
        Self { kept: Vec::new(), sent: 0, send_at: usize::MAX, number: None }
    }
}

impl<T: bytemuck::Pod> Stream<T> {
    pub fn len(&self) -> usize {
        self.sent + self.kept.len()
    }

    /// Empties it for the next frame, which is likely to be as long as this one.
    pub fn clear(&mut self) {
        let was_long = self.bytes().len() > LONG_BYTES;
        self.send_at = if was_long { HANDFUL } else { usize::MAX };
        self.kept.clear();
        self.sent = 0;
        self.number = None;
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.kept.push(item);
    }

    /// Whether it has a handful to send. The calls that games make by the thousand ask before each
    /// `push`.
    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.kept.len() >= self.send_at
    }

    /// It counts as cold, since even the longest list comes here for only one item of each handful.
    #[cold]
    #[inline(never)]
    pub fn send(&mut self, outlet: &mut Outlet) {
        let Some(memory) = &mut outlet.memory else { return self.hold() };
        let number = *self.number.get_or_insert(outlet.streams);
        outlet.streams = outlet.streams.max(number + 1);
        memory.append(number, bytemuck::cast_slice(&self.kept));
        self.sent += self.kept.len();
        self.kept.clear();
    }

    /// Sends nothing more in this frame, so that all items from here on can still be changed.
    pub fn hold(&mut self) {
        self.send_at = usize::MAX;
    }

    /// Some of the items, unless they have been sent.
    pub fn get(&self, range: Range<usize>) -> Option<&[T]> {
        let start = range.start.checked_sub(self.sent)?;
        self.kept.get(start..range.end - self.sent)
    }

    /// The items from `first` on, which must have been held.
    pub fn held(&mut self, first: usize) -> &mut [T] {
        &mut self.kept[first - self.sent..]
    }

    /// Removes the items from `first` on, which must have been held.
    pub fn truncate(&mut self, first: usize) {
        self.kept.truncate(first - self.sent);
    }

    pub fn bytes(&self) -> Bytes<'_> {
        let kept = bytemuck::cast_slice(&self.kept);
        Bytes { stream: self.number, sent: self.sent * size_of::<T>(), kept }
    }
}

/// A list as the renderer needs it: `sent` bytes that are in the outlet, and then those of `kept`.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Bytes<'a> {
    /// Its number in the outlet.
    pub stream: Option<usize>,
    pub sent: usize,
    pub kept: &'a [u8],
}

impl<'a> Bytes<'a> {
    /// Those of an ordinary list.
    pub fn of<T: bytemuck::Pod>(items: &'a [T]) -> Self {
        Self { stream: None, sent: 0, kept: bytemuck::cast_slice(items) }
    }

    pub fn len(self) -> usize {
        self.sent + self.kept.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl MappedMemory for Vec<u8> {
        fn append(&mut self, _: usize, bytes: &[u8]) {
            self.extend(bytes);
        }
    }

    #[test]
    fn a_list_is_sent_only_after_a_long_frame_and_until_it_is_held() {
        const COUNT: usize = (LONG_BYTES / 4).next_multiple_of(HANDFUL) + 3;
        let mut stream = Stream::<u32>::default();
        let mut sent_by_frame = |held_from: usize| {
            let mut outlet = Outlet { memory: Some(Box::new(Vec::new())), streams: 0 };
            stream.clear();
            for index in 0..COUNT {
                if index == held_from {
                    stream.hold();
                }
                if stream.is_due() {
                    stream.send(&mut outlet);
                }
                stream.push(index as u32);
            }
            let memory: Box<dyn Any> = outlet.take().unwrap();
            let sent = memory.downcast::<Vec<u8>>().unwrap();
            let all: Vec<u8> = (0..COUNT as u32).flat_map(u32::to_ne_bytes).collect();
            assert!([&sent[..], stream.bytes().kept].concat() == all);
            sent.len() / 4
        };
        assert_eq!(sent_by_frame(COUNT), 0);
        assert_eq!(sent_by_frame(COUNT), COUNT - 3);
        assert_eq!(sent_by_frame(HANDFUL + 1), HANDFUL);
    }
}
