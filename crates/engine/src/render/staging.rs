//! Staging memory: the CPU writes a frame's bytes there, and the GPU copies them into its own buffers.
//!
//! Most frames are written here in one go, by [`Staging::upload`]. After a long one, the canvas is
//! lent the memory, and [its streams](crate::draw::stream) write to it while the game draws.

use super::GpuContext;
use crate::draw::stream::Bytes;
use std::panic::{RefUnwindSafe, UnwindSafe};
use wgpu::{Buffer, BufferSize, BufferViewMut, CommandEncoder, util::StagingBelt};

/// The most bytes in a piece. All of the belt's buffers have this size, so any can be used again
/// whatever the size of the next frame.
const PIECE: usize = 1 << 20;

/// A stretch of staging memory that is being filled.
struct Piece {
    /// It must be dropped before the belt unmaps the buffer.
    mapped: BufferViewMut,
    filled: usize,
    buffer: Buffer,
    offset: u64,
}

/// Bytes that follow one another in the GPU's buffer, in as many pieces as they take.
#[derive(Default)]
struct Run(Vec<Piece>);

impl Run {
    /// A new piece gets `piece_size` bytes. On a lost device there are none, and nothing is written.
    fn append(&mut self, belt: &mut StagingBelt, mut bytes: &[u8], piece_size: usize) {
        while !bytes.is_empty() {
            match self.0.last_mut() {
                Some(piece) if piece.filled < piece.mapped.len() => {
                    let count = bytes.len().min(piece.mapped.len() - piece.filled);
                    let (now, later) = bytes.split_at(count);
                    piece.mapped.slice(piece.filled..piece.filled + count).copy_from_slice(now);
                    piece.filled += count;
                    bytes = later;
                }
                _ => {
                    let Some(piece) = allocate(belt, piece_size) else { return };
                    self.0.push(piece);
                }
            }
        }
    }

    /// Has the GPU copy it to `at` in `target`, as far as it fits, and empties it.
    fn copy_out(&mut self, encoder: &mut CommandEncoder, target: &Buffer, mut at: u64) {
        for piece in self.0.drain(..) {
            let size = target.size().saturating_sub(at).min(piece.filled as u64);
            if size > 0 {
                encoder.copy_buffer_to_buffer(&piece.buffer, piece.offset, target, at, size);
            }
            at += size;
        }
    }
}

#[cold]
fn allocate(belt: &mut StagingBelt, size: usize) -> Option<Piece> {
    // The belt's own `write_buffer` would panic on a lost device.
    let slice = belt.allocate(BufferSize::new(size as u64)?, BufferSize::MIN);
    let mapped = slice.get_mapped_range_mut().ok()?;
    Some(Piece { mapped, filled: 0, buffer: slice.buffer().clone(), offset: slice.offset() })
}

pub(super) struct Staging {
    /// What each of the canvas's streams has sent.
    streams: Vec<Run>,
    /// Lists that are neighbours in a buffer are joined here, so that one command copies them all.
    joined: Run,
    /// It hands out mapped buffers, and maps each again once the GPU has read it.
    belt: StagingBelt,
}

impl Staging {
    pub fn new(gpu: &GpuContext) -> Self {
        let belt = StagingBelt::new(gpu.device.clone(), PIECE as u64);
        Self { streams: Vec::new(), joined: Run::default(), belt }
    }

    /// Puts `lists` one after another at the start of `target`, as far as they fit.
    pub fn upload<'a>(
        &mut self,
        encoder: &mut CommandEncoder,
        target: &Buffer,
        lists: impl Iterator<Item = Bytes<'a>> + Clone,
    ) {
        let mut unwritten: usize = lists.clone().map(|list| list.kept.len()).sum();
        let mut joined_start = 0;
        let mut list_start = 0;
        for list in lists {
            if let Some(sent) = list.stream.and_then(|number| self.streams.get_mut(number)) {
                self.joined.copy_out(encoder, target, joined_start);
                sent.copy_out(encoder, target, list_start);
                joined_start = list_start + list.sent as u64;
            }
            self.joined.append(&mut self.belt, list.kept, unwritten.min(PIECE));
            unwritten -= list.kept.len();
            list_start += list.len() as u64;
        }
        self.joined.copy_out(encoder, target, joined_start);
    }

    /// Call it after a frame's last upload.
    pub fn finish(&mut self, encoder: &CommandEncoder) {
        self.streams.clear();
        self.belt.finish_and_recall_on_submit(encoder);
    }
}

// A panic in a game's `draw` can leave no more here than part of a frame, which is thrown away.
impl UnwindSafe for Staging {}
impl RefUnwindSafe for Staging {}

/// In a browser, mapped memory is only a copy that is copied again, so lending it would gain nothing.
#[cfg(not(target_arch = "wasm32"))]
impl crate::draw::stream::MappedMemory for Staging {
    fn append(&mut self, stream: usize, bytes: &[u8]) {
        if stream >= self.streams.len() {
            self.streams.resize_with(stream + 1, Run::default);
        }
        self.streams[stream].append(&mut self.belt, bytes, PIECE);
    }
}
